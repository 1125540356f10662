//! Each kind of JSON that a pack holds.

#![no_main]

use libfuzzer_sys::fuzz_target;
use skywright_fuzz::{check_and_print, pack_of, release_for};

fuzz_target!(|data: &[u8]| {
    let paths = [
        "pack.mcmeta",
        "assets/minecraft/post_effect/blur.json",
        "assets/minecraft/shaders/post/blur.json",
        "assets/minecraft/shaders/core/position_tex.json",
        "assets/minecraft/atlases/celestials.json",
    ];
    check_and_print(pack_of(data, &paths), release_for(data));
});
