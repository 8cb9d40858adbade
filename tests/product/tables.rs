//! `roll`, and `check` on tables.

use crate::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "gems.txt",
        ">>Gem\r\nCarnelian^3\r\nJet\r\n>>Find\r\n[Gem]-[Metal]\r\n",
    );
    desk.write("metals.csv", "Metal;Price\nétain;1,5\n");
    desk
}

#[test]
fn a_seed_repeats_its_rolls_and_a_drawn_seed_is_told() {
    let (desk, roll) = (
        desk(),
        "roll [Find] --tables gems.txt --tables metals.csv --count 40",
    );
    let drawn = desk.run(roll);
    let seed = drawn
        .errors
        .trim()
        .strip_prefix("seed ")
        .unwrap()
        .to_owned();
    let results = drawn.succeeds();
    assert_eq!(
        desk.run(&format!("{roll} --seed {seed}")).succeeds(),
        results
    );
    assert_eq!(
        results
            .lines()
            .filter(|line| line.ends_with("-étain"))
            .count(),
        40
    );
}

#[test]
fn rolls_are_the_same_on_every_platform() {
    let rolls =
        desk().run("roll [Gem],[3d6],[1-99],0.5*[a|b] --tables gems.txt --seed gull --count 3");
    assert_eq!(
        rolls.succeeds(),
        "Carnelian,9,95,a\nCarnelian,12,16,a\nJet,4,25,b\n"
    );
}

#[test]
fn too_many_outcomes_are_refused_with_the_offer_of_a_sample() {
    let desk = desk();
    desk.run("roll [d999999] --odds")
        .fails(1, "too many outcomes to list; add `--count");
    let sample = desk
        .run("roll [d999999] --odds --count 4 --seed 0")
        .succeeds();
    assert_eq!(
        sample
            .lines()
            .filter(|line| line.starts_with("0.25\t"))
            .count(),
        4
    );
}

#[test]
fn a_failed_run_writes_no_file_and_no_unique_result() {
    let desk = desk();
    desk.write("old.txt", "old");
    desk.run("roll [6/(d9-1)] --count 999 --seed 0 -o old.txt --force")
        .fails(1, "divides by zero");
    assert_eq!(desk.read("old.txt"), b"old");
    let run = desk.run("roll [Gem] --tables gems.txt --unique --count 3");
    run.fails(1, "there are only 2");
    assert_eq!(run.output, "");
}

#[test]
fn slips_with_inputs_are_pointed_out() {
    let desk = desk();
    desk.run("roll [zone] --set zone=swamp")
        .fails(1, "write `[$zone]`");
    desk.run("roll [Tablet] --set zoen=swamp")
        .fails(0, "unknown input `zoen`; the nearest is `zone`");
    desk.run("roll Tablet").fails(0, "write '[Tablet]'");
    desk.run("roll x --set zone").fails(2, "as in zone=swamp");
}

#[test]
fn check_takes_files_of_tables_together() {
    let desk = desk();
    desk.run("check gems.txt")
        .fails(1, "gems.txt:5: unknown table `Metal`");
    assert_eq!(
        desk.run("check gems.txt metals.csv").succeeds(),
        "gems.txt: sound tables\nmetals.csv: sound tables\n"
    );
    desk.write("notes.txt", "only some words\nand more");
    desk.run("check notes.txt").fails(1, "holds neither tables");
}

#[test]
fn a_folder_of_assets_gives_the_game_its_words() {
    let desk = Desk::new();
    let names = include_str!("../../assets/tables/names.txt");
    desk.write(
        "mine/tables/names.txt",
        names.replace("[Odd name]", "[Odd name]\nMine, in the [$zone]^1000000000"),
    );
    assert_eq!(
        desk.record("--zone swamp --assets mine")["name"],
        "Mine, in the swamp"
    );
    desk.write("mine/tables/names.txt", ">>Island name\n[Gone]");
    desk.run("island --assets mine")
        .fails(1, "names.txt:2: unknown table `Gone`");
}

#[test]
fn what_is_rolled_into_a_spreadsheet_is_never_a_formula() {
    let desk = Desk::new();
    desk.write("a.txt", ">>A\n=cmd()^4\n@sum, \"x\"^3\n-3^2\nJet;=1\n");
    desk.run("roll [A] --tables a.txt --odds -o a.csv")
        .succeeds();
    let rows = "0.4,\"'=cmd()\"\n0.3,\"'@sum, \"\"x\"\"\"\n0.2,-3\n0.1,\"Jet;=1\"\n";
    assert_eq!(String::from_utf8(desk.read("a.csv")).unwrap(), rows);
    desk.run("roll =1+1 --seed 0 -o b.TSV").succeeds();
    assert_eq!(desk.read("b.TSV"), b"\"'=1+1\"\n");
    assert_eq!(desk.run("roll =1+1 --seed 0").succeeds(), "=1+1\n");
}

#[test]
fn each_command_that_reads_an_unclear_file_says_how_it_was_read() {
    let desk = Desk::new();
    desk.write("mine/tables/finds.csv", "Find,Weight\nrope,90\nlamp,9");
    for command in [
        "roll [Find] --tables mine/tables/finds.csv",
        "island --assets mine",
        "check mine",
    ] {
        desk.run(command).fails(
            0,
            "finds.csv:1: the column `Weight` is read as plain values",
        );
    }
    desk.write(
        "bed.txt",
        "#\n*\n*Bed\nSoil -9\n*Bag\nSoil 1\n*Cart\nsoil 9",
    );
    desk.run("balance bed.txt")
        .fails(0, "`soil` is taken to differ from `Soil`");
}
