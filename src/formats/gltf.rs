//! Binary glTF 2.0: a named node for each mesh, unlit if it is flat, with its texture embedded.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::export::{Batch, Export};
use super::files;
use crate::document::Color;
use crate::geometry::Point;
use crate::mesh::IndexType;

const UNLIT: &str = "KHR_materials_unlit";
const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// The bytes of each texture.
#[derive(Debug, Default)]
pub(super) struct Images<'a>(BTreeMap<&'a Path, Vec<u8>>);

fn media_type(bytes: &[u8]) -> Option<&'static str> {
    [(&b"\x89PNG\r\n\x1a\n"[..], "image/png"), (b"\xff\xd8\xff", "image/jpeg")]
        .into_iter()
        .find(|kind| bytes.starts_with(kind.0))
        .map(|kind| kind.1)
}

/// Whether a PNG has an alpha channel or a transparent colour.
fn has_alpha(bytes: &[u8]) -> bool {
    let before_pixels = bytes.array_windows().take_while(|&tag| tag != b"IDAT");
    media_type(bytes) == Some("image/png")
        && (matches!(bytes.get(25), Some(4 | 6)) || before_pixels.into_iter().any(|tag| tag == b"tRNS"))
}

impl<'a> Images<'a> {
    /// Only a PNG or a JPEG is embedded, whatever file a document names.
    pub fn of(batches: &[Batch<'a>]) -> Result<Self, String> {
        let mut images = BTreeMap::new();
        for Batch { parts, .. } in batches {
            if let Some(other) = parts.iter().find(|part| part.texture != parts[0].texture) {
                return Err(format!(
                    "“{}” and “{}” differ in texture, and one glTF draw has one. Export without merging.",
                    parts[0].name, other.name
                ));
            }
            if let Some(path) = parts[0].texture.filter(|path| !images.contains_key(path)) {
                let bytes = if path.is_file() {
                    files::read_bytes(path).map_err(|error| error.to_string())?
                } else {
                    Vec::new()
                };
                media_type(&bytes)
                    .ok_or(format!("The texture {} is missing, or is not a PNG or a JPEG.", path.display()))?;
                images.insert(path, bytes);
            }
        }
        Ok(Self(images))
    }
}

/// The file's arrays by name, and its binary chunk.
#[derive(Default)]
struct Builder {
    arrays: BTreeMap<&'static str, Vec<Value>>,
    binary: Vec<u8>,
}

impl Builder {
    fn add(&mut self, array: &'static str, item: Value) -> usize {
        let items = self.arrays.entry(array).or_default();
        items.push(item);
        items.len() - 1
    }

    fn view<const N: usize>(&mut self, items: impl Iterator<Item = [u8; N]>, target: Option<u32>) -> usize {
        let start = self.binary.len();
        self.binary.reserve(N * items.size_hint().0);
        items.for_each(|bytes| self.binary.extend_from_slice(&bytes));
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.binary.len() - start});
        target.into_iter().for_each(|target| view["target"] = target.into());
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    fn attribute<const N: usize>(&mut self, items: impl ExactSizeIterator<Item = [f32; N]>) -> usize {
        let (count, view) = (items.len(), self.view(items.flatten().map(f32::to_le_bytes), Some(ARRAY_BUFFER)));
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": FLOAT, "count": count, "type": format!("VEC{N}")}),
        )
    }

    /// The positions must already be rounded, so that their extremes are exactly the stored values.
    fn positions(&mut self, positions: impl ExactSizeIterator<Item = [f64; 3]> + Clone) -> usize {
        let accessor = self.attribute(positions.clone().map(|position| position.map(|c| c as f32)));
        for (key, pick) in [("min", f64::min as fn(f64, f64) -> f64), ("max", f64::max)] {
            let extreme = positions.clone().reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis])));
            self.arrays.entry("accessors").or_default()[accessor][key] = json!(extreme);
        }
        accessor
    }

    fn node(&mut self, batch @ Batch { solid, parts, offset }: &Batch, images: &Images) -> usize {
        let position = self.positions(solid.positions.iter().copied());
        let mut attributes = json!({"POSITION": position, "TEXCOORD_0": self.attribute(solid.uvs.iter().map(|uv| [uv.x as f32, uv.y as f32]))});
        if !solid.normals.is_empty() {
            attributes["NORMAL"] = self.attribute(solid.normals.iter().copied()).into();
        }
        if !solid.colors.is_empty() {
            attributes["COLOR_0"] = self.attribute(solid.colors.iter().map(|&color| Color(color).linear())).into();
        }
        let (indices, target) = (solid.triangles.as_flattened().iter(), Some(ELEMENT_ARRAY_BUFFER));
        let (kind, view) = match solid.index_type() {
            IndexType::U16 => {
                (UNSIGNED_SHORT, self.view(indices.clone().map(|&index| (index as u16).to_le_bytes()), target))
            }
            IndexType::U32 => (UNSIGNED_INT, self.view(indices.clone().map(|index| index.to_le_bytes()), target)),
        };
        let indices = self.add(
            "accessors",
            json!({"bufferView": view, "componentType": kind, "count": indices.len(), "type": "SCALAR"}),
        );

        let material = self.material(batch, images);
        let primitive = json!({"attributes": attributes, "indices": indices, "material": material});
        let mut mesh = json!({"name": batch.name(), "primitives": [primitive]});
        if !solid.targets.is_empty() {
            let shift =
                |(to, from): (&[f64; 3], &[f64; 3])| [0, 1, 2].map(|axis| f64::from((to[axis] - from[axis]) as f32));
            let shifts = solid.targets.iter().map(|target| target.positions.iter().zip(&solid.positions).map(shift));
            mesh["primitives"][0]["targets"] =
                shifts.map(|shifts| json!({"POSITION": self.positions(shifts)})).collect();
            mesh["extras"]["targetNames"] = solid.targets.iter().map(|target| target.name.as_str()).collect();
        }
        let mesh = self.add("meshes", mesh);
        let mut node = json!({"name": batch.name(), "mesh": mesh});
        if *offset != Point::ZERO {
            node["translation"] = json!([offset.x, offset.y, 0.0]);
        }
        if parts.len() > 1 {
            let mut ranges = batch.ranges(None);
            // The image is embedded, and where it was on this computer is nobody else's business.
            ranges
                .as_array_mut()
                .into_iter()
                .flatten()
                .filter_map(Value::as_object_mut)
                .for_each(|range| _ = range.remove("texture"));
            node["extras"] = json!({"ranges": ranges});
        }
        self.add("nodes", node)
    }

    fn material(&mut self, batch @ Batch { solid, parts, .. }: &Batch, images: &Images) -> usize {
        let image = images.0.iter().enumerate().find(|(_, image)| Some(*image.0) == parts[0].texture);
        let base = if solid.colors.is_empty() && image.is_none() { Color::UNSET } else { Color::WHITE };
        let mut material = json!({"name": batch.name(), "pbrMetallicRoughness": {"baseColorFactor": base.linear(), "metallicFactor": 0, "roughnessFactor": 0.9}});
        image
            .iter()
            .for_each(|(number, _)| material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": number}));
        if solid.colors.iter().any(|color| color[3] < u8::MAX) || image.is_some_and(|(_, image)| has_alpha(image.1)) {
            material["alphaMode"] = "BLEND".into();
        }
        if solid.normals.is_empty() {
            material["extensions"] = json!({UNLIT: {}});
            self.arrays.insert("extensionsUsed", vec![UNLIT.into()]);
        }
        self.add("materials", material)
    }
}

pub(super) fn write(out: &mut dyn Write, Export { batches, images, .. }: &Export) -> io::Result<()> {
    let mut builder = Builder::default();
    for bytes in images.0.values() {
        let view = builder.view(bytes.iter().map(|&byte| [byte]), None);
        let image = builder.add("images", json!({"bufferView": view, "mimeType": media_type(bytes)}));
        builder.add("textures", json!({"source": image}));
    }
    let nodes: Vec<usize> = batches.iter().map(|batch| builder.node(batch, images)).collect();
    builder.add("scenes", if nodes.is_empty() { json!({}) } else { json!({"nodes": nodes}) });
    if !builder.binary.is_empty() {
        builder.add("buffers", json!({"byteLength": builder.binary.len()}));
    }
    let mut root = json!(builder.arrays);
    (root["asset"], root["scene"]) = (json!({"version": "2.0", "generator": "Shapewright"}), 0.into());
    let mut text = root.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');

    let chunks = [(b"JSON", text), (b"BIN\0", builder.binary)];
    let chunks = chunks.iter().filter(|chunk| !chunk.1.is_empty());
    let length = |bytes: usize| {
        u32::try_from(bytes).map(u32::to_le_bytes).or(Err(io::Error::other("glTF cannot be larger than 4 GiB")))
    };
    out.write_all(
        &[*b"glTF", 2u32.to_le_bytes(), length(12 + chunks.clone().map(|chunk| 8 + chunk.1.len()).sum::<usize>())?]
            .concat(),
    )?;
    for (kind, bytes) in chunks {
        out.write_all(&[length(bytes.len())?, **kind].concat())?;
        out.write_all(bytes)?;
    }
    Ok(())
}
