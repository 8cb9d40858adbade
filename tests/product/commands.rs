//! The rules that every command keeps, and `island` and `play` without a window.

use std::{io::Read, process::Stdio};

use serde_json::Value;

use crate::Desk;

#[test]
fn a_batch_is_its_seeds_one_by_one_and_wraps_past_the_last() {
    let desk = Desk::new();
    let singly = ["18446744073709551615", "0", "1"]
        .map(|seed| desk.run(&format!("island --seed {seed}")).succeeds());
    assert_eq!(
        desk.run("island --seed 18446744073709551615 --count 3")
            .succeeds(),
        singly.concat()
    );
}

#[test]
fn a_record_holds_all_that_is_needed_to_make_it_again() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        "ruggedness = 0.35\nzone = 'desert'\nrooms = 50",
    );
    let record = desk.record("--config mine.toml --zone SWAMP --difficulty Hard");
    assert_eq!(
        (
            record["inputs"]["zone"].as_str(),
            record["rooms"].as_array().unwrap().len()
        ),
        (Some("swamp"), 50)
    );

    desk.write("again.toml", toml::to_string(&record["inputs"]).unwrap());
    assert_eq!(
        desk.record(&format!(
            "--config again.toml --seed {}",
            record["seed"].as_str().unwrap()
        )),
        record
    );
}

#[test]
fn a_config_reads_the_same_as_windows_saves_it() {
    let desk = Desk::new();
    let saved = "\u{feff}# café\r\n\ttablets\t= 5  \r\n\r\n";
    desk.write(
        "wide.toml",
        saved
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    desk.write("clean.toml", "tablets = 5");
    assert_eq!(
        desk.record("--seed 1 --config wide.toml"),
        desk.record("--seed 1 --config clean.toml")
    );
}

#[test]
fn a_file_is_replaced_only_with_force() {
    let desk = Desk::new();
    desk.write("out.json", "precious");
    desk.run("island --seed 1 -o out.json")
        .fails(1, "add --force");
    assert_eq!(desk.read("out.json"), b"precious");
    assert_eq!(
        desk.run("island --seed 1 -o out.json --force").succeeds(),
        ""
    );
    assert_eq!(
        desk.read("out.json"),
        desk.run("island --seed 1").succeeds().as_bytes()
    );
    desk.run("island -o missing/out.json")
        .fails(1, "can't write missing");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let desk = Desk::new();
    let mut child = desk
        .command("island --count 99999999999")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn wrong_usage_is_status_two_with_the_reason() {
    let desk = Desk::new();
    for (arguments, reason) in [
        ("island --zone glaicer", "the nearest is `glacier`"),
        ("island -o map.PNG", "not a picture"),
        ("island --zone volcano", "The choices are jungle, desert,"),
        ("tune --target dead_ends<4", "as in loops=3.5"),
        ("island --until door", "the nearest is `doors`"),
        ("island --rooms 6", "7..=200000"),
        ("play --headless", "--autoplay"),
        ("play mine.json --seed 1", "cannot be used with"),
        ("play --screenshot mine.json", "must end in .png"),
        ("play --screenshot a.png --after NaN", "from 0 to"),
        ("check", "<FILE>"),
    ] {
        desk.run(arguments).fails(2, reason);
    }
}

#[test]
fn a_record_plays_as_its_seed_does() {
    let desk = Desk::new();
    desk.run("island --seed 9 --rooms 12 -o nine.json")
        .succeeds();
    let line = desk.run("play nine.json --autoplay --headless").succeeds();
    assert_eq!(
        line,
        desk.run("play --seed 9 --rooms 12 --autoplay --headless")
            .succeeds()
    );
    let report: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(
        (report["outcome"].as_str(), report["tablets"].as_u64()),
        (Some("won"), Some(3))
    );
    assert!(report["walked"].as_f64().unwrap() > 100.0 && report["keys"].as_u64().unwrap() > 0);
}

#[test]
fn a_lost_run_prints_its_line_and_exits_with_one() {
    let run = Desk::new().run("play --seed 1 --difficulty hard --autoplay --meek --headless");
    assert!(run.status == Some(1) && run.output.starts_with(r#"{"outcome":"died""#));
}

#[test]
fn play_refuses_a_batch_and_an_unfinished_island() {
    let desk = Desk::new();
    desk.run("island --count 2 -o two.json").succeeds();
    desk.run("play two.json --autoplay --headless")
        .fails(1, "holds 2 islands");
    desk.run("island --until beaches -o half.json").succeeds();
    desk.run("play half.json --autoplay --headless")
        .fails(1, "stops before the stage `doors`");
}

#[test]
fn a_folder_of_assets_adds_a_prefab_that_records_then_hold() {
    let desk = Desk::new();
    desk.write(
        "mine/prefabs/Bare.toml",
        "open = ['s']\nspawns = { tablet = [0, 0], key = [2, 0] }",
    );
    desk.run("island --seed 1 --rooms 200 --assets mine -o out.json")
        .succeeds();
    desk.run("check out.json mine --assets mine").succeeds();
    desk.run("check out.json").succeeds();
    let record: Value = serde_json::from_slice(&desk.read("out.json")).unwrap();
    assert_eq!(record["assets"]["prefabs"]["bare"]["open"][0], "s");

    desk.write("mine/prefab/lost.toml", "");
    desk.run("island --assets mine")
        .fails(1, "the nearest is `prefabs`");
}

#[test]
fn every_command_gives_an_example_of_itself_with_flags_that_it_has() {
    let desk = Desk::new();
    let help = desk.run("--help").succeeds();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .collect();
    assert!(names.contains(&"completions"));
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = desk.run(&format!("{name} --help")).succeeds();
        let example = help.lines().find_map(|line| line.strip_prefix("Example: "));
        let (_, flags) = example
            .unwrap()
            .split_once(&format!("tumbletide {name} "))
            .unwrap();
        let mut flags = flags.split(' ').filter(|word| word.starts_with("--"));
        assert!(
            flags.all(|flag| help.contains(&format!("  {flag} "))),
            "{name}"
        );
    }
    let version = desk.run("--version").succeeds();
    assert_eq!(
        version.trim(),
        concat!("tumbletide ", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_flags_and_names() {
    let desk = Desk::new();
    desk.run("completions Bash -o script").succeeds();
    let complete = |typed: &str| {
        let ask = format!(
            "source ./script; COMP_WORDS=(tumbletide {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _tumbletide tumbletide \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo -n \"${{COMPREPLY[*]}}\""
        );
        let mut bash = std::process::Command::new("bash");
        crate::Run::of(bash.args(["-c", &ask]).current_dir(desk.0.path())).succeeds()
    };
    assert_eq!(complete("dun"), "dungeon");
    assert_eq!(complete("island --diff"), "--difficulty");
    assert_eq!(complete("play --zone gl"), "glacier");
}
