//! Keeps each folder of `src` to the ones that `docs/architecture.md` puts before it.

use std::{fs, path::Path};

use proc_macro2::{TokenStream, TokenTree};

/// The folders of the table of layers, in order.
fn layers(root: &Path) -> Vec<String> {
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| "));
    let cells = rows.filter_map(|row| row.split('|').nth(2));
    let names = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    names.map(|name| name.replace(".rs", "")).collect()
}

/// Each name that code takes from the crate's root. `depth` counts the modules between the two.
fn taken_from_root(code: TokenStream, depth: usize, found: &mut Vec<String>) {
    let tokens: Vec<_> = code.into_iter().collect();
    let is = |index: usize, text: &str| {
        tokens
            .get(index)
            .is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
    };
    for (index, token) in tokens.iter().enumerate() {
        let climbs = (0..depth)
            .take_while(|step| is(index + 3 * step, "super"))
            .count();
        let steps = if is(index, "crate") { 1 } else { depth };
        if (is(index, "crate") || climbs >= depth) && is(index + 3 * steps - 1, ":") {
            found.extend(first_names(&tokens[index + 3 * steps]));
        }
        if let TokenTree::Group(group) = token {
            let is_module = index >= 2 && is(index - 2, "mod");
            taken_from_root(group.stream(), depth + usize::from(is_module), found);
        }
    }
}

/// Of one path, or of each in a pair of braces.
fn first_names(token: &TokenTree) -> Vec<String> {
    let TokenTree::Group(group) = token else {
        return vec![token.to_string()];
    };
    let tokens: Vec<_> = group.stream().into_iter().collect();
    let paths = tokens.split(|token| token.to_string() == ",");
    paths
        .filter_map(<[_]>::first)
        .flat_map(first_names)
        .collect()
}

fn imports_under(path: &Path, depth: usize, visit: &mut impl FnMut(&Path, String)) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            let entry = entry.unwrap().path();
            imports_under(
                &entry,
                depth + usize::from(!entry.ends_with("mod.rs")),
                visit,
            );
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let mut found = Vec::new();
        taken_from_root(
            fs::read_to_string(path).unwrap().parse().unwrap(),
            depth,
            &mut found,
        );
        for name in found {
            visit(path, name);
        }
    }
}

#[test]
fn no_import_runs_against_the_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (layers, mut against) = (layers(root), Vec::new());
    let rank = |name: &str| layers.iter().position(|layer| layer == name);
    for entry in fs::read_dir(root.join("src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name != "lib" {
            let own = rank(name).unwrap_or_else(|| panic!("`{name}` is in no layer"));
            imports_under(&path, 1, &mut |file, name| {
                if rank(&name).is_none_or(|other| other > own) {
                    against.push(format!("{} uses `{name}`", file.display()));
                }
            });
        }
    }
    assert_eq!(against, [""; 0]);
}

#[test]
fn every_way_of_naming_another_folder_is_seen() {
    let code = "use crate::{a::{x, y}, b}; use super::super::c; use super::near;
        pub(crate) fn f() { call!(crate::d::g()); } // crate::no
        mod inner { use super::super::near; use super::super::super::e; }";
    let mut found = Vec::new();
    taken_from_root(code.parse().unwrap(), 2, &mut found);
    assert_eq!(found, ["a", "b", "c", "d", "e"]);
}
