//! Binary glTF 2.0: a named node for each mesh, unlit if it is flat, with its texture embedded.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::batch::Batch;
use crate::document::Color;
use crate::formats::texture::Embedded;
use crate::geometry::{Point, Triangle};
use crate::mesh::IndexType;

const UNLIT: &str = "KHR_materials_unlit";
const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;

/// The image of each texture.
#[derive(Debug, Default)]
pub(super) struct Images(BTreeMap<PathBuf, Embedded>);

impl Images {
    pub fn of(batches: &[Batch]) -> Result<Self, String> {
        let mut images = BTreeMap::new();
        for Batch { parts, .. } in batches {
            if let Some(other) = parts.iter().find(|part| part.texture != parts[0].texture) {
                return Err(format!(
                    "“{}” and “{}” differ in texture, and one glTF draw has one. Export without merging.",
                    parts[0].name, other.name
                ));
            }
            if let Some(path) = parts[0]
                .texture
                .as_ref()
                .filter(|&path| !images.contains_key(path))
            {
                images.insert(path.clone(), Embedded::open(path)?);
            }
        }
        Ok(Self(images))
    }
}

/// The triangles of a batch that are blended, or those that are not.
///
/// Engines sort blended meshes by distance and write no depth for them, so an opaque triangle that was blended along
/// with its fringe could be hidden by a shape that is behind it.
struct Primitive<'a> {
    is_blended: bool,
    triangles: Cow<'a, [Triangle]>,
    /// How many of them each part has.
    counts: Vec<usize>,
}

impl<'a> Primitive<'a> {
    /// One or two, the opaque one first.
    fn all_of(Batch { solid, parts, .. }: &'a Batch, has_translucent_image: bool) -> Vec<Self> {
        if has_translucent_image || solid.colors.iter().all(|color| color[3] == u8::MAX) {
            let counts = parts.iter().map(|part| part.triangles.len()).collect();
            return vec![Self {
                is_blended: has_translucent_image,
                triangles: Cow::from(&solid.triangles),
                counts,
            }];
        }
        let is_translucent = |triangle: &Triangle| {
            triangle
                .iter()
                .any(|&vertex| solid.colors[vertex as usize][3] < u8::MAX)
        };
        let mut primitives = Vec::new();
        for is_blended in [false, true] {
            let mut triangles = Vec::new();
            let mut counts = Vec::new();
            for part in parts {
                let before = triangles.len();
                let own = solid.triangles[part.triangles.clone()].iter().copied();
                triangles.extend(own.filter(|triangle| is_translucent(triangle) == is_blended));
                counts.push(triangles.len() - before);
            }
            if !triangles.is_empty() {
                primitives.push(Self {
                    is_blended,
                    triangles: triangles.into(),
                    counts,
                });
            }
        }
        primitives
    }
}

/// Where each part's triangles are in each primitive.
fn ranges(batch: &Batch, primitives: &[Primitive]) -> Vec<Value> {
    let mut ranges = Vec::new();
    for (number, primitive) in primitives.iter().enumerate() {
        let mut start = 0;
        for (part, &count) in batch
            .parts
            .iter()
            .zip(&primitive.counts)
            .filter(|(_, count)| **count > 0)
        {
            let mut range = part.range(start..start + count);
            if primitives.len() > 1 {
                range["primitive"] = number.into();
            }
            ranges.push(range);
            start += count;
        }
    }
    ranges
}

type ViewWriter<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// The file's arrays by name, and what will write its binary chunk, which comes after them and is never held whole.
#[derive(Default)]
struct Builder<'a> {
    arrays: BTreeMap<&'static str, Vec<Value>>,
    views: Vec<ViewWriter<'a>>,
    binary_length: usize,
    /// The number of the texture for each image and for whether it repeats along each axis.
    textures: BTreeMap<(usize, [bool; 2]), usize>,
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
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary_length += length.next_multiple_of(4);
        self.views.push(Box::new(move |out| {
            let mut out = io::BufWriter::with_capacity(length.min(1 << 16), out);
            items
                .into_iter()
                .try_for_each(|item| out.write_all(item.as_flattened()))?;
            out.write_all(&[0; 3][..length.next_multiple_of(4) - length])?;
            out.into_inner()
                .map(drop)
                .map_err(io::IntoInnerError::into_error)
        }));
        self.add("bufferViews", view)
    }

    fn attribute<const N: usize>(
        &mut self,
        items: impl ExactSizeIterator<Item = [f32; N]> + 'a,
    ) -> usize {
        let count = items.len();
        let view = self.view(
            items.map(|item| item.map(f32::to_le_bytes)),
            Some(ARRAY_BUFFER),
        );
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": FLOAT, "count": count, "type": format!("VEC{N}")}),
        )
    }

    /// The positions must already be rounded, so that their extremes are exactly the stored values.
    fn positions(
        &mut self,
        positions: impl ExactSizeIterator<Item = [f64; 3]> + Clone + 'a,
    ) -> usize {
        let accessor = self.attribute(positions.clone().map(|position| position.map(|c| c as f32)));
        for (key, pick) in [("min", f64::min as fn(f64, f64) -> f64), ("max", f64::max)] {
            let extreme = positions
                .clone()
                .reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis])));
            self.arrays.entry("accessors").or_default()[accessor][key] = json!(extreme);
        }
        accessor
    }

    fn node(
        &mut self,
        batch @ Batch {
            solid,
            parts,
            offset,
        }: &'a Batch,
        images: &Images,
    ) -> usize {
        let position = self.positions(solid.positions.iter().copied());
        let mut attributes = json!({"POSITION": position, "TEXCOORD_0": self.attribute(solid.uvs.iter().map(|uv| [uv.x as f32, uv.y as f32]))});
        if !solid.normals.is_empty() {
            attributes["NORMAL"] = self.attribute(solid.normals.iter().copied()).into();
        }
        if !solid.colors.is_empty() {
            attributes["COLOR_0"] = self
                .attribute(solid.colors.iter().map(|&color| Color(color).linear()))
                .into();
        }
        let shift = |(to, from): (&[f64; 3], &[f64; 3])| {
            [0, 1, 2].map(|axis| f64::from((to[axis] - from[axis]) as f32))
        };
        let shifts = solid
            .targets
            .iter()
            .map(|target| target.positions.iter().zip(&solid.positions).map(shift));
        let targets: Vec<Value> = shifts
            .map(|shifts| json!({"POSITION": self.positions(shifts)}))
            .collect();

        let image = images
            .0
            .iter()
            .enumerate()
            .find(|(_, (path, _))| Some(*path) == parts[0].texture.as_ref());
        let repeats = [0, 1].map(|axis| parts.iter().any(|part| part.repeats[axis]));
        let texture = image.map(|(number, _)| self.texture(number, repeats));
        let primitives = Primitive::all_of(
            batch,
            image.is_some_and(|(_, (_, image))| image.is_translucent),
        );
        let ranges = (parts.len() > 1).then(|| ranges(batch, &primitives));

        let mut records = Vec::new();
        for Primitive {
            is_blended,
            triangles,
            ..
        } in primitives
        {
            let indices = self.indices(triangles, solid.index_type());
            let material = self.material(batch, texture, is_blended);
            let mut record =
                json!({"attributes": attributes, "indices": indices, "material": material});
            if !targets.is_empty() {
                record["targets"] = json!(targets);
            }
            records.push(record);
        }
        let mut mesh = json!({"name": batch.name(), "primitives": records});
        if !targets.is_empty() {
            mesh["extras"]["targetNames"] = solid
                .targets
                .iter()
                .map(|target| target.name.as_str())
                .collect();
        }
        let mesh = self.add("meshes", mesh);
        let mut node = json!({"name": batch.name(), "mesh": mesh});
        if *offset != Point::ZERO {
            node["translation"] = json!([offset.x, offset.y, 0.0]);
        }
        if let Some(ranges) = ranges {
            node["extras"] = json!({"ranges": ranges});
        }
        self.add("nodes", node)
    }

    fn indices(&mut self, triangles: Cow<'a, [Triangle]>, index_type: IndexType) -> usize {
        let count = triangles.len();
        let triangles = (0..count).map(move |number| triangles[number]);
        let target = Some(ELEMENT_ARRAY_BUFFER);
        let (kind, view) = match index_type {
            IndexType::U16 => (
                UNSIGNED_SHORT,
                self.view(
                    triangles.map(|three| three.map(|index| (index as u16).to_le_bytes())),
                    target,
                ),
            ),
            IndexType::U32 => (
                UNSIGNED_INT,
                self.view(triangles.map(|three| three.map(u32::to_le_bytes)), target),
            ),
        };
        self.add("accessors", json!({"bufferView": view, "componentType": kind, "count": 3 * count, "type": "SCALAR"}))
    }

    fn texture(&mut self, image: usize, repeats: [bool; 2]) -> usize {
        if let Some(&texture) = self.textures.get(&(image, repeats)) {
            return texture;
        }
        let [along_u, along_v] =
            repeats.map(|repeats| if repeats { REPEAT } else { CLAMP_TO_EDGE });
        let sampler = self.add("samplers", json!({"wrapS": along_u, "wrapT": along_v}));
        let texture = self.add("textures", json!({"source": image, "sampler": sampler}));
        self.textures.insert((image, repeats), texture);
        texture
    }

    fn material(
        &mut self,
        batch @ Batch { solid, .. }: &Batch,
        texture: Option<usize>,
        is_blended: bool,
    ) -> usize {
        let base = if solid.colors.is_empty() && texture.is_none() {
            Color::UNSET
        } else {
            Color::WHITE
        };
        let mut shading =
            json!({"baseColorFactor": base.linear(), "metallicFactor": 0, "roughnessFactor": 0.9});
        if let Some(texture) = texture {
            shading["baseColorTexture"] = json!({"index": texture});
        }
        let mut material = json!({"name": batch.name(), "pbrMetallicRoughness": shading});
        if is_blended {
            material["alphaMode"] = "BLEND".into();
        }
        if solid.normals.is_empty() {
            material["extensions"] = json!({UNLIT: {}});
            self.arrays.insert("extensionsUsed", vec![UNLIT.into()]);
        }
        self.add("materials", material)
    }
}

pub(super) fn write(out: &mut dyn Write, batches: &[Batch], images: &Images) -> io::Result<()> {
    let mut builder = Builder::default();
    for image in images.0.values() {
        let view = builder.view(image.bytes.iter().map(|&byte| [[byte]]), None);
        builder.add(
            "images",
            json!({"bufferView": view, "mimeType": image.format.to_mime_type()}),
        );
    }
    let nodes: Vec<usize> = batches
        .iter()
        .map(|batch| builder.node(batch, images))
        .collect();
    builder.add(
        "scenes",
        if nodes.is_empty() {
            json!({})
        } else {
            json!({"nodes": nodes})
        },
    );
    if builder.binary_length > 0 {
        builder.add("buffers", json!({"byteLength": builder.binary_length}));
    }
    let mut root = json!(builder.arrays);
    root["asset"] = json!({"version": "2.0", "generator": "Shapewright"});
    root["scene"] = 0.into();
    let mut text = root.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');

    let length = |bytes: usize| {
        u32::try_from(bytes)
            .map(u32::to_le_bytes)
            .or(Err(io::Error::other("glTF cannot be larger than 4 GiB")))
    };
    let binary_header = if builder.binary_length > 0 {
        [length(builder.binary_length)?, *b"BIN\0"].concat()
    } else {
        Vec::new()
    };
    let total = length(20 + text.len() + binary_header.len() + builder.binary_length)?;
    out.write_all(
        &[
            *b"glTF",
            2u32.to_le_bytes(),
            total,
            length(text.len())?,
            *b"JSON",
        ]
        .concat(),
    )?;
    out.write_all(&text)
        .and_then(|()| out.write_all(&binary_header))?;
    builder.views.into_iter().try_for_each(|view| view(out))
}
