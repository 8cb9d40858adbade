//! What the system can do to a command that is writing.

use std::{
    fs,
    process::{Command, Stdio},
    thread::sleep,
    time::Duration,
};

use crate::{Desk, Run, process::Process};

const WRITERS: [&str; 6] = [
    "island --seed 1",
    "survey --seed 1 --count 99",
    "dungeon",
    "simulate scene.toml",
    "completions bash",
    "tune --seed 1 --target rooms=20 --move room_factor",
];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "scene.toml",
        "tank = [2, 2, 2]\nseconds = 1\nfill = [{ material = 'sand', min = [0, 0, 0], max = [1, 1, 1] }]",
    );
    desk.write("out/old", "precious");
    desk
}

#[track_caller]
fn assert_untouched(desk: &Desk) {
    assert_eq!(desk.read("out/old"), b"precious");
    assert_eq!(fs::read_dir(desk.0.path().join("out")).unwrap().count(), 1);
}

#[test]
fn a_full_disk_is_named_and_the_old_file_stays_whole() {
    let desk = desk();
    for writer in WRITERS {
        // A limit on the size of files stops a write partway, as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {writer} -o out/old --force");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_tumbletide")]);
        Run::of(shell.current_dir(desk.0.path())).fails(1, "can't write out/old: File too large");
        assert_untouched(&desk);
    }
    let full = fs::File::create("/dev/full").unwrap();
    Run::of(desk.command("island").stdout(full)).fails(1, "No space left");
}

#[test]
fn a_folder_that_takes_no_files_is_refused_before_the_work_begins() {
    let desk = desk();
    // Not even the superuser may make a file there. The tuner would otherwise run for minutes.
    let slow = "tune --rooms 200000 --target loops=1";
    for writer in WRITERS.into_iter().chain([slow]) {
        desk.run(&format!("{writer} -o /sys/new"))
            .fails(1, "can't write /sys/new");
    }
    desk.run("island -o out --force").fails(1, "is a directory");
}

#[test]
fn a_pipe_that_is_closed_from_the_start_ends_every_command_quietly() {
    let desk = desk();
    let others = [
        "check scene.toml",
        "play --seed 9 --rooms 7 --autoplay --headless",
        "--help",
    ];
    for command in WRITERS
        .into_iter()
        .chain(others)
        .filter(|&command| command != "dungeon")
    {
        let (_, closed) = std::io::pipe().unwrap();
        let run = Run::of(desk.command(command).stdout(closed));
        assert_eq!((run.status, &*run.errors), (Some(0), ""), "{command}");
    }
}

#[test]
fn a_pipe_can_be_named_as_the_output() {
    let desk = desk();
    let plain = desk.run("island --seed 1").succeeds();
    for pipe in ["/dev/stdout", "/dev/fd/1"] {
        let named = desk.run(&format!("island --seed 1 --force -o {pipe}"));
        assert_eq!(named.succeeds(), plain, "{pipe}");
    }
}

#[test]
fn a_signal_in_mid_write_leaves_the_old_file_and_no_litter() {
    let desk = desk();
    for signal in ["-INT", "-KILL"] {
        // A shell that runs the tests in the background would have them ignore Ctrl-C.
        let child = Command::new("env")
            .args(["--default-signal", env!("CARGO_BIN_EXE_tumbletide")])
            .args("island --count 99999999999 -o out/old --force".split(' '))
            .current_dir(desk.0.path())
            .stdin(Stdio::null())
            .spawn();
        let Process(child) = &mut Process(child.unwrap());
        let has_written = |files: fs::ReadDir| {
            let mut files = files.flatten().filter_map(|file| {
                Some((
                    fs::read_link(file.path()).ok()?,
                    fs::metadata(file.path()).ok()?,
                ))
            });
            files.any(|(path, file)| {
                path.parent().is_some_and(|folder| folder.ends_with("out")) && file.len() > 0
            })
        };
        // The count only keeps a broken command from hanging the tests.
        let is_writing = (0..20_000).any(|_| {
            assert!(child.try_wait().unwrap().is_none());
            sleep(Duration::from_millis(5));
            fs::read_dir(format!("/proc/{}/fd", child.id())).is_ok_and(has_written)
        });
        assert!(is_writing);
        let kill = format!("kill {signal} {}", child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert!(!child.wait().unwrap().success());
        assert_untouched(&desk);
    }
}
