//! The game's programs and post effects that no pack has a part in.
//!
//! The old releases have about a hundred JSON files each, which take longer to read than a small
//! pack takes to compile. The tables tell which shaders each of them names.

use std::collections::HashSet;

use crate::game::Stage;
use crate::game::tables::Pass;
use crate::glsl::Sources;

#[derive(Default)]
pub struct Untouched {
    /// Such as `core/particle`.
    pub programs: HashSet<&'static str>,
    /// From `assets/` on.
    pub effect_paths: HashSet<String>,
}

impl Untouched {
    pub fn of(sources: &Sources) -> Self {
        let release = sources.stack.release;
        let has_games_stages = |vertex: &str, fragment: &str| {
            let path = |name, stage: Stage| {
                format!("assets/minecraft/shaders/{name}{}", stage.extension())
            };
            !sources.may_be_touched(&path(vertex, Stage::Vertex))
                && !sources.may_be_touched(&path(fragment, Stage::Fragment))
        };
        let mut untouched = Self::default();
        for program in release.programs() {
            if sources.is_vanilla(&format!("assets/minecraft/shaders/{}.json", program.file))
                && has_games_stages(&program.vertex, &program.fragment)
            {
                untouched.programs.insert(&program.file);
            }
        }
        let is_games_pass = |pass: &Pass| match &pass.shaders.0[..] {
            [program] => untouched.programs.contains(program.as_str()),
            [vertex, fragment] => has_games_stages(vertex, fragment),
            _ => false,
        };
        for effect in release.effects() {
            let path =
                format!("assets/minecraft/{}{}.json", release.loader.post.folder, effect.name);
            if sources.is_vanilla(&path) && effect.passes.iter().all(is_games_pass) {
                untouched.effect_paths.insert(path);
            }
        }
        untouched
    }
}
