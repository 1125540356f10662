//! All that reads a shader after glslang has: its log, the hints, and the rules of linking.

#![no_main]

use libfuzzer_sys::fuzz_target;
use skywright_fuzz::{check_and_print, pack_of, release_for};

fuzz_target!(|data: &[u8]| {
    // Without workers, a shader on which glslang itself crashes ends the run.
    if let Some(program) = std::env::var_os("SKYWRIGHT") {
        skywright::glsl::use_workers(program.as_ref());
    }
    let paths = [
        "assets/minecraft/shaders/core/position_tex.fsh",
        "assets/minecraft/shaders/core/position_tex.vsh",
    ];
    let count = 1 + usize::from(data.contains(&0));
    check_and_print(pack_of(data, &paths[..count]), release_for(data));
});
