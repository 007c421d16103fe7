//! Each folder of the source imports only those that the architecture puts above it.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [(&str, &[&str]); 9] = [
    ("geometry", &[]),
    ("mesh", &["geometry"]),
    ("document", &["geometry", "mesh"]),
    ("scene", &["geometry", "mesh", "document"]),
    ("formats", &["geometry", "mesh", "document", "scene"]),
    (
        "editor",
        &["geometry", "mesh", "document", "scene", "formats"],
    ),
    (
        "render",
        &["geometry", "mesh", "document", "scene", "editor"],
    ),
    (
        "ui",
        &[
            "geometry", "mesh", "document", "scene", "formats", "editor", "render",
        ],
    ),
    ("cli", &["geometry", "mesh", "document", "scene", "formats"]),
];

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files_in(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn no_folder_imports_one_below_it() {
    for (layer, allowed) in LAYERS {
        for file in files_in(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("src")
                .join(layer),
        ) {
            for path in fs::read_to_string(&file).unwrap().split("crate::").skip(1) {
                let folder = path
                    .split(|letter: char| !letter.is_alphabetic())
                    .next()
                    .unwrap();
                assert!(
                    folder == layer || allowed.contains(&folder),
                    "{} imports `{folder}`",
                    file.display()
                );
            }
        }
    }
}
