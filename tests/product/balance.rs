//! `balance`, and `check` on specs.

use serde_json::{Value, json};

use crate::Desk;

const RAFTS: &str = "#\n*\n*Raft\nlift -100\n*Kite\nstrng -1\n*Cask\nlift 5\n*Ball\nstring 3\n";

#[test]
fn a_node_with_no_answer_fails_the_command_but_not_the_other_nodes() {
    let desk = Desk::new();
    desk.write("rafts.txt", RAFTS);
    let run = desk.run("balance rafts.txt --json");
    run.fails(1, "rafts.txt:6: `Kite` has no answer");
    let raft: Value = serde_json::from_str(&run.output).unwrap();
    assert_eq!(
        (&raft["counts"], &raft["net"]),
        (&json!({"Cask": 20}), &json!({"lift": 0}))
    );
    desk.run("check rafts.txt")
        .fails(1, "did you mean `string`?");
    desk.run("balance rafts.txt --node Raf")
        .fails(1, "the nearest is `Raft`");
    desk.run("balance rafts.txt --minimise lfit")
        .fails(1, "the nearest is `lift`");
}

#[test]
fn the_ending_of_the_output_asks_for_a_drawing() {
    let desk = Desk::new();
    desk.write("spec.txt", include_str!("../../examples/lighthouse.txt"));
    assert_eq!(
        desk.run("check spec.txt").succeeds(),
        "spec.txt: sound spec\n"
    );
    desk.run("balance spec.txt -o flows.SVG").succeeds();
    let svg = String::from_utf8(desk.read("flows.SVG")).unwrap();
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .root_element()
            .has_tag_name("svg")
    );
    desk.run("balance spec.txt -o flows.png").fails(2, "`.svg`");
    desk.run("balance spec.txt --time-limit nan")
        .fails(2, "number of seconds");
}
