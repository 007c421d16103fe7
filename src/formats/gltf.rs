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

type ViewWriter<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// The file's arrays by name, and what will write its binary chunk, which comes after them and is never held whole.
#[derive(Default)]
struct Builder<'a> {
    arrays: BTreeMap<&'static str, Vec<Value>>,
    views: Vec<ViewWriter<'a>>,
    binary_length: usize,
}

impl<'a> Builder<'a> {
    fn add(&mut self, array: &'static str, item: Value) -> usize {
        let items = self.arrays.entry(array).or_default();
        items.push(item);
        items.len() - 1
    }

    /// Each item is `COUNT` numbers of `WIDTH` bytes.
    fn view<const WIDTH: usize, const COUNT: usize>(
        &mut self,
        items: impl ExactSizeIterator<Item = [[u8; WIDTH]; COUNT]> + 'a,
        target: Option<u32>,
    ) -> usize {
        let length = WIDTH * COUNT * items.len();
        let mut view = json!({"buffer": 0, "byteOffset": self.binary_length, "byteLength": length});
        target.into_iter().for_each(|target| view["target"] = target.into());
        self.binary_length += length.next_multiple_of(4);
        self.views.push(Box::new(move |out| {
            let mut out = io::BufWriter::with_capacity(length.min(1 << 16), out);
            items.into_iter().try_for_each(|item| out.write_all(item.as_flattened()))?;
            out.write_all(&[0; 3][..length.next_multiple_of(4) - length])?;
            out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
        }));
        self.add("bufferViews", view)
    }

    fn attribute<const N: usize>(&mut self, items: impl ExactSizeIterator<Item = [f32; N]> + 'a) -> usize {
        let (count, view) = (items.len(), self.view(items.map(|item| item.map(f32::to_le_bytes)), Some(ARRAY_BUFFER)));
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": FLOAT, "count": count, "type": format!("VEC{N}")}),
        )
    }

    /// The positions must already be rounded, so that their extremes are exactly the stored values.
    fn positions(&mut self, positions: impl ExactSizeIterator<Item = [f64; 3]> + Clone + 'a) -> usize {
        let accessor = self.attribute(positions.clone().map(|position| position.map(|c| c as f32)));
        for (key, pick) in [("min", f64::min as fn(f64, f64) -> f64), ("max", f64::max)] {
            let extreme = positions.clone().reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis])));
            self.arrays.entry("accessors").or_default()[accessor][key] = json!(extreme);
        }
        accessor
    }

    fn node(&mut self, batch @ Batch { solid, parts, offset }: &'a Batch, images: &Images) -> usize {
        let position = self.positions(solid.positions.iter().copied());
        let mut attributes = json!({"POSITION": position, "TEXCOORD_0": self.attribute(solid.uvs.iter().map(|uv| [uv.x as f32, uv.y as f32]))});
        if !solid.normals.is_empty() {
            attributes["NORMAL"] = self.attribute(solid.normals.iter().copied()).into();
        }
        if !solid.colors.is_empty() {
            attributes["COLOR_0"] = self.attribute(solid.colors.iter().map(|&color| Color(color).linear())).into();
        }
        let (indices, target) = (solid.triangles.iter(), Some(ELEMENT_ARRAY_BUFFER));
        let (kind, view) = match solid.index_type() {
            IndexType::U16 => (
                UNSIGNED_SHORT,
                self.view(indices.map(|three| three.map(|index| (index as u16).to_le_bytes())), target),
            ),
            IndexType::U32 => (UNSIGNED_INT, self.view(indices.map(|three| three.map(u32::to_le_bytes)), target)),
        };
        let indices = self.add(
            "accessors",
            json!({"bufferView": view, "componentType": kind, "count": 3 * solid.triangles.len(), "type": "SCALAR"}),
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
        let view = builder.view(bytes.iter().map(|&byte| [[byte]]), None);
        let image = builder.add("images", json!({"bufferView": view, "mimeType": media_type(bytes)}));
        builder.add("textures", json!({"source": image}));
    }
    let nodes: Vec<usize> = batches.iter().map(|batch| builder.node(batch, images)).collect();
    builder.add("scenes", if nodes.is_empty() { json!({}) } else { json!({"nodes": nodes}) });
    if builder.binary_length > 0 {
        builder.add("buffers", json!({"byteLength": builder.binary_length}));
    }
    let mut root = json!(builder.arrays);
    (root["asset"], root["scene"]) = (json!({"version": "2.0", "generator": "Shapewright"}), 0.into());
    let mut text = root.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');

    let length = |bytes: usize| {
        u32::try_from(bytes).map(u32::to_le_bytes).or(Err(io::Error::other("glTF cannot be larger than 4 GiB")))
    };
    let binary_header =
        if builder.binary_length > 0 { [length(builder.binary_length)?, *b"BIN\0"].concat() } else { Vec::new() };
    let total = length(20 + text.len() + binary_header.len() + builder.binary_length)?;
    out.write_all(&[*b"glTF", 2u32.to_le_bytes(), total, length(text.len())?, *b"JSON"].concat())?;
    out.write_all(&text).and_then(|()| out.write_all(&binary_header))?;
    builder.views.into_iter().try_for_each(|view| view(out))
}
