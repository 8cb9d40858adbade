//! `render` and `schema`.

use std::{env, fs, path::Path};

use crate::Desk;

#[test]
fn the_format_comes_from_the_flag_or_the_files_ending_and_is_otherwise_markdown() {
    let desk = Desk::new();
    desk.run("island --seed 7 --rooms 7 -o a.json").succeeds();
    for (flags, file, opening) in [
        ("", "a.PDF", &b"%PDF"[..]),
        ("", "a.svg", b"<svg"),
        ("", "a.png", b"\x89PNG"),
        ("", "a.glb", b"glTF"),
        ("", "a.tmx", b"<?xml"),
        ("", "a.txt", b"# "),
        ("--format SVG", "a.map", b"<svg"),
    ] {
        desk.run(&format!("render a.json {flags} -o {file}"))
            .succeeds();
        assert!(desk.read(file).starts_with(opening), "{file}");
    }
    assert_eq!(
        desk.run("render a.json").succeeds().as_bytes(),
        desk.read("a.txt")
    );
    desk.run("render a.json -o a.svg").fails(1, "--force");
    desk.run("render a.json --format pdf -o b.svg")
        .fails(2, "ends in .svg");
    desk.run("render a.json -o b.jpg")
        .fails(2, "writes no .jpg");
    desk.run("render a.json --paper leter").fails(2, "`letter`");
    desk.run("render a.json --paper letter -o b.pdf").succeeds();
    assert!(String::from_utf8_lossy(&desk.read("b.pdf")).contains("0 0 612 792"));
}

#[test]
fn every_format_shows_the_passages_the_bell_and_the_challenges() {
    let desk = Desk::new();
    desk.write("a.json", include_str!("samples/island-v2.json"));
    for (format, words) in [
        (
            "md",
            [
                "A ledge drops to",
                "A bell turns the tide",
                "level 2",
                "the prize",
            ],
        ),
        (
            "svg",
            ["ledge, one way", "tide bell", "higher ground", "challenge"],
        ),
        (
            "tmx",
            [
                "name=\"ledge\"",
                "name=\"bell\"",
                "name=\"level\"",
                "name=\"challenge\"",
            ],
        ),
        (
            "glb",
            ["\"ledge\"", "\"bell\"", "\"level\":2", "\"challenge\":\""],
        ),
    ] {
        desk.run(&format!("render a.json -o a.{format}")).succeeds();
        let bytes = desk.read(&format!("a.{format}"));
        let text = String::from_utf8_lossy(&bytes);
        for words in words {
            assert!(text.contains(words), "{format} lacks {words}");
        }
    }
}

#[test]
fn what_a_record_cannot_become_is_refused_with_what_it_can() {
    let desk = Desk::new();
    desk.run("chart --seed 7 -o sea.json").succeeds();
    desk.run("dungeon --seed 7 -o below.json").succeeds();
    desk.run("island --seed 7 --until beaches -o early.json")
        .succeeds();
    desk.run("island --seed 7 --count 2 -o two.json").succeeds();
    desk.run("render sea.json -o a.glb")
        .fails(1, "md, pdf, svg, png, tmx");
    desk.run("render below.json -o a.tmx")
        .fails(1, "md, pdf, svg, png, glb");
    desk.run("render early.json")
        .fails(1, "stops before the stage `doors`");
    desk.run("render two.json").fails(1, "holds 2 islands");
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 4);
}

#[test]
fn maps_in_one_folder_share_a_tileset_and_one_that_a_user_has_painted_is_kept() {
    let desk = Desk::new();
    desk.run("island --seed 7 -o a.json").succeeds();
    desk.run("render a.json -o a.tmx").succeeds();
    desk.run("render a.json -o b.tmx").succeeds();
    assert_eq!(desk.read("a.tmx"), desk.read("b.tmx"));
    assert!(desk.read("tumbletide-jungle.png").starts_with(b"\x89PNG"));

    desk.write("tumbletide-jungle.png", "painted");
    desk.run("render a.json -o c.tmx")
        .fails(1, "tumbletide-jungle.png already exists");
    assert_eq!(desk.read("tumbletide-jungle.png"), b"painted");
    let alone = desk.run("render a.json --format tmx").succeeds();
    assert!(alone.contains(r#"<data encoding="base64">"#) && !alone.contains("source="));
}

#[test]
fn a_character_that_the_font_lacks_gets_a_warning_and_the_page_is_still_written() {
    let desk = Desk::new();
    desk.run("chart --seed 7 --size 2x2 --name 海 -o sea.json")
        .succeeds();
    desk.run("render sea.json -o sea.pdf")
        .fails(0, "warning: the font lacks 海 (U+6D77)");
    assert!(desk.read("sea.pdf").starts_with(b"%PDF"));
}

/// If the change is meant, run this with `UPDATE_SCHEMAS=1`.
#[test]
fn the_schemas_in_the_docs_are_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/schemas");
    for kind in [
        "island",
        "chart",
        "dungeon",
        "save",
        "logbook",
        "config",
        "dungeon-config",
    ] {
        let (path, fresh) = (
            folder.join(format!("{kind}.json")),
            Desk::new().run(&format!("schema {kind}")).succeeds(),
        );
        if env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(&path, &fresh).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap() == fresh, "{kind}");
    }
}
