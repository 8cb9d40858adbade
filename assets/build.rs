//! The assets are embedded, so a change to any of them must rebuild the program.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
