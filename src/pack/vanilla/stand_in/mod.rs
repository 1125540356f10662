//! Files that stand in for the game's, written from the facts in [`crate::game::tables`].

mod json;
mod shader;
mod templates;

use std::sync::{LazyLock, OnceLock};

use crate::game::Release;
use crate::pack::Pack;

pub fn pack(release: &'static Release) -> &'static Pack {
    static PACKS: LazyLock<Vec<OnceLock<Pack>>> =
        LazyLock::new(|| Release::all().map(|_| OnceLock::new()).collect());
    PACKS[release.index()].get_or_init(|| {
        let mut pack = Pack::default();
        for shader in release.shaders() {
            let path = format!("assets/minecraft/shaders/{}", shader.file);
            pack.insert_lazily(path, move || shader::text(shader, release));
        }
        for program in release.programs() {
            let path = format!("assets/minecraft/shaders/{}.json", program.file);
            pack.insert_lazily(path, move || json::program(program, release.loader));
        }
        for effect in release.effects() {
            let folder = release.loader.post.folder;
            let path = format!("assets/minecraft/{folder}{}.json", effect.name);
            pack.insert_lazily(path, move || json::effect(effect, release.loader));
        }
        pack
    })
}
