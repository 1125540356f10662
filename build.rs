//! Gives the Windows program its icon, its manifest and its stack.

use std::{env, io};

/// What Linux and macOS give the main thread. With the 1 MB of Windows, deeply nested input could
/// overflow the stack there alone.
const STACK_BYTES: usize = 8 << 20;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
    let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg-bins={option}{STACK_BYTES}");

    // The manifest asks Windows 11 24H2 and later to open no console on a double click. On older
    // versions the program closes it.
    winresource::WindowsResource::new()
        .set("ProductName", "Skywright")
        .set("FileDescription", "Skywright")
        .set_icon("assets/icon.ico")
        .set_manifest_file("assets/skywright.manifest")
        .compile_for("skywright")
}
