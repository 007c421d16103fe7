//! Reads an exported glTF as an engine would, from its bytes alone.

use serde_json::Value;
use shapewright::document::Shape;
use shapewright::formats::export::{Export, Format, Settings};

pub struct Glb {
    pub json: Value,
    binary: Vec<u8>,
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

impl Glb {
    pub fn of(shapes: &[Shape], settings: Settings) -> Self {
        let mut bytes = Vec::new();
        Export::of(
            shapes,
            &Settings {
                format: Format::Glb,
                ..settings
            },
        )
        .unwrap()
        .write(&mut bytes, None)
        .unwrap();
        let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        Self {
            json: serde_json::from_slice(&bytes[20..20 + length]).unwrap(),
            binary: bytes[28 + length..].to_vec(),
        }
    }

    /// The item of one of the file's arrays that a number names.
    pub fn get(&self, array: &str, index: &Value) -> &Value {
        &self.json[array][number(index)]
    }

    pub fn view(&self, index: &Value) -> &[u8] {
        let view = self.get("bufferViews", index);
        &self.binary[number(&view["byteOffset"])..][..number(&view["byteLength"])]
    }

    pub fn primitives(&self, mesh: usize) -> &[Value] {
        self.json["meshes"][mesh]["primitives"].as_array().unwrap()
    }

    pub fn is_blended(&self, primitive: &Value) -> bool {
        self.get("materials", &primitive["material"])["alphaMode"] == "BLEND"
    }

    /// An attribute at each corner of each triangle of a primitive with 16-bit indices.
    pub fn corners<const N: usize>(&self, primitive: &Value, attribute: &str) -> Vec<[f32; N]> {
        let bytes = |accessor: &Value| self.view(&self.get("accessors", accessor)["bufferView"]);
        let numbers = bytes(&primitive["attributes"][attribute]).as_chunks().0;
        let numbers: Vec<f32> = numbers
            .iter()
            .map(|&bytes| f32::from_le_bytes(bytes))
            .collect();
        let indices = bytes(&primitive["indices"])
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| u16::from_le_bytes(bytes));
        indices
            .map(|index| numbers.as_chunks().0[usize::from(index)])
            .collect()
    }
}
