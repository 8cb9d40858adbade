//! What must hold of the checkout's own files, and no compiler checks.

use std::{fs, path::Path};

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

#[test]
fn every_checkout_has_the_same_line_ends() {
    assert!(
        read(".gitattributes")
            .lines()
            .any(|line| line == "* text=auto eol=lf")
    );
}

#[test]
fn no_smoothstep_runs_backwards_which_is_undefined() {
    let shaders = [
        "src/game/island/material.wgsl",
        "src/game/dungeon/material.wgsl",
    ]
    .map(read)
    .concat();
    let edges = shaders.split("smoothstep(").skip(1).filter_map(|call| {
        let mut numbers = call
            .split(',')
            .map(|number| number.trim().parse::<f32>().ok());
        numbers.next()?.zip(numbers.next()?)
    });
    let edges: Vec<_> = edges.collect();
    assert!(
        edges.len() > 5 && edges.iter().all(|(low, high)| low < high),
        "{edges:?}"
    );
}
