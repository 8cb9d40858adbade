//! The `tumbletide` command.

fn main() -> std::process::ExitCode {
    tumbletide::run()
}
