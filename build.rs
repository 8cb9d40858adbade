//! Gives the Windows program its manifest.

fn main() {
    println!("cargo::rerun-if-changed=windows.manifest");
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|it| it == "msvc") {
        let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/windows.manifest");
        println!("cargo::rustc-link-arg-bins=/MANIFEST:EMBED");
        println!("cargo::rustc-link-arg-bins=/MANIFESTINPUT:{manifest}");
        // The same stack as on Linux, where the tests run.
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}
