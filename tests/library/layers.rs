//! The shape of the source: what may import what, and one binding to a `let`.

use std::collections::{BTreeMap, BTreeSet};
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

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// A file's code without its comments and its spacing.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.lines()
        .filter(|line| !line.trim().starts_with("//"))
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

/// The first name of a path, or of each path in a group of them.
fn heads(paths: &str) -> Vec<&str> {
    if !paths.starts_with('{') {
        return words(paths).take(1).collect();
    }
    let mut heads = Vec::new();
    let mut depth = 0;
    for (at, letter) in paths.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        if depth == 0 {
            break;
        }
        if depth == 1
            && matches!(letter, '{' | ',')
            && !paths[at + 1..].trim_start().starts_with('}')
        {
            heads.extend(words(&paths[at..]).next());
        }
    }
    heads
}

/// For each file or folder in a folder, the others that it imports.
fn imports_within(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let stem = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let members: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    let root = code(&folder.join("mod.rs"));
    let mut owners: BTreeMap<String, String> = members
        .iter()
        .map(|path| (stem(path), stem(path)))
        .collect();
    for statement in root
        .split(" use ")
        .skip(1)
        .filter_map(|rest| rest.split(';').next())
    {
        let mut names = words(statement).filter(|&word| word != "self");
        let Some(owner) = names
            .next()
            .filter(|&first| members.iter().any(|path| stem(path) == first))
        else {
            continue;
        };
        for name in names {
            owners.entry(name.to_owned()).or_insert(owner.to_owned());
        }
    }
    let segments = folder
        .strip_prefix(source())
        .unwrap()
        .iter()
        .map(|segment| segment.to_str().unwrap());
    let whole_path = format!("crate::{}::", segments.collect::<Vec<_>>().join("::"));
    let mut imports = BTreeMap::new();
    for member in &members {
        let mut imported = BTreeSet::new();
        for file in files_in(member) {
            let text = code(&file);
            let near_path = if stem(member) == "mod" {
                "use self::"
            } else {
                "super::"
            };
            let is_near = file == *member || file == member.join("mod.rs");
            let paths = text
                .split(&whole_path)
                .skip(1)
                .chain(text.split(near_path).skip(1).filter(|_| is_near));
            let reexports = |name: &&str| {
                stem(member) == "mod" && !text.contains(&format!("; use self::{name}"))
            };
            imported.extend(
                paths
                    .flat_map(heads)
                    .filter(|name| !reexports(name))
                    .map(|name| owners.get(name).map_or("mod", String::as_str).to_owned()),
            );
        }
        imported.remove(&stem(member));
        imports.insert(stem(member), imported);
    }
    imports
}

#[test]
fn no_files_of_a_folder_import_each_other() {
    for root in files_in(&source())
        .into_iter()
        .filter(|file| file.ends_with("mod.rs"))
    {
        let mut left = imports_within(root.parent().unwrap());
        while let Some(leaf) = left
            .iter()
            .find(|(_, imported)| imported.iter().all(|name| !left.contains_key(name)))
        {
            left.remove(&leaf.0.clone());
        }
        assert!(
            left.is_empty(),
            "there is a cycle beside {}: {left:?}",
            root.display()
        );
    }
}

#[test]
fn no_let_packs_values_into_a_tuple_only_to_unpack_them() {
    for file in files_in(&source()) {
        let text = code(&file);
        for statement in text.split("let (").skip(1) {
            let value = statement.split_once(" = ").map_or("", |(_, value)| value);
            let mut depth = 0;
            let is_tuple = value.starts_with('(')
                && value
                    .char_indices()
                    .find(|&(_, letter)| {
                        depth += i32::from(letter == '(') - i32::from(letter == ')');
                        depth == 0
                    })
                    .is_some_and(|(end, _)| value[end + 1..].starts_with(';'));
            assert!(!is_tuple, "{}: let ({statement:.80}", file.display());
        }
    }
}
