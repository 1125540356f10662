//! Shaders of our own that draw as the game's do, for the sky to be a guest in.

use super::guest::{Guest, Handed, Host};
use super::includes::{import, template};
use super::uniforms::{self, SAMPLER};
use crate::game::{Dialect, Release, Stage, SunSpace};
use crate::generate::abilities;
use crate::rewrite;

/// What the host's `main` is called when a guest follows it.
const MAIN: &str = "sw_drawAsTheGameDoes";

pub struct OwnHost {
    release: &'static Release,
    /// A file in `templates/sky/host`.
    template: String,
    /// The game's uniforms.
    pub reads: &'static [&'static str],
    varyings: u32,
}

impl Guest {
    /// The core file in which it follows a host of our own. `free_location` is the lowest location
    /// that the other stage leaves free, if that is another pack's.
    pub fn after_own_host(&self, free_location: u32) -> String {
        OwnHost::of(self).text_with(self, free_location)
    }
}

impl OwnHost {
    pub fn of(guest: &Guest) -> Self {
        let release = guest.release;
        // Once the fog is a block, `position` has the same interface as `sky`.
        let shader = match guest.shader {
            "position" if !abilities::has_loose_uniforms(release) => "sky",
            shader => shader,
        };
        let reads: &[&str] = match (shader, guest.stage) {
            ("position", Stage::Vertex) => &["ModelViewMat", "ProjMat", "FogShape"],
            ("position", Stage::Fragment) => &["ColorModulator", "FogStart", "FogEnd", "FogColor"],
            ("sky", Stage::Vertex) => &["ModelViewMat", "ProjMat", "FogColor"],
            ("sky", Stage::Fragment) => &["ColorModulator", "FogColor"],
            ("sky_occluder", _) => &["ColorModulator", "ModelViewMat"],
            (_, Stage::Vertex) => &["ModelViewMat", "ProjMat"],
            (_, Stage::Fragment) => &["ColorModulator", SAMPLER],
        };
        let varyings = if matches!(shader, "sky" | "position_tex_color") { 2 } else { 1 };
        Self { release, template: format!("{shader}{}", guest.stage.extension()), reads, varyings }
    }

    /// The whole core file, with the guest's varyings at `free_location` or above.
    fn text_with(&self, guest: &Guest, free_location: u32) -> String {
        if guest.is_idle() {
            return self.text(guest, "main");
        }
        let host = Host {
            main: MAIN,
            output: "fragColor",
            free_location: free_location.max(self.varyings),
            declares: &|name| self.declares(name),
        };
        format!("{}\n{}", self.text(guest, MAIN), guest.text_handing(guest.can_hand(), &host))
    }

    fn declares(&self, name: &str) -> bool {
        let include = |name| uniforms::include_with(self.release, name);
        let shares_block =
            |&read: &&'static str| include(name).is_some() && include(read) == include(name);
        self.reads.contains(&name) || self.reads.iter().any(shares_block)
    }

    fn text(&self, guest: &Guest, main: &str) -> String {
        let loader = self.release.loader;
        let mut text = format!("#version {}\n", loader.glsl_version);
        if loader.dialect == Dialect::Include {
            text += "#extension GL_ARB_separate_shader_objects : require\n";
        }
        text += "\n";
        if self.template.starts_with("position.") {
            text += &import(self.release, "minecraft", "fog");
        }
        text += &uniforms::declare(self.release, self.reads);

        // These changed along with the sun's vertices, as the game's own shaders of each release show.
        let sun_space = self.release.recipe.sun_space;
        let fog_position = if sun_space == SunSpace::ViewWithInverse {
            "ModelViewMat, Position"
        } else {
            "Position"
        };
        let drops_faint_texels = matches!(sun_space, SunSpace::View | SunSpace::ViewWithInverse);
        let fog_ranges = if guest.shader == "sky" {
            "0.0, FogSkyEnd, FogSkyEnd, FogSkyEnd"
        } else {
            "FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd"
        };
        let read_texel = "texture(Sampler0, texCoord0)";
        let [parameters, modulator, texel] = match guest.can_hand() {
            Handed::Nothing => ["", "ColorModulator", read_texel],
            Handed::Modulator => ["vec4 modulator", "modulator", read_texel],
            Handed::ModulatorAndTexel => ["vec4 modulator, vec4 fetched", "modulator", "fetched"],
        };
        let body = template(&format!("host/{}", self.template))
            .replace("{{main}}", main)
            .replace("{{parameters}}", parameters)
            .replace("{{modulator}}", modulator)
            .replace("{{texel}}", texel)
            .replace("{{fog_position}}", fog_position)
            .replace("{{fog_ranges}}", fog_ranges)
            .replace("{{is_clear}}", if drops_faint_texels { "< 0.1" } else { "== 0.0" });
        format!("{text}\n{}", rewrite::respell(&body, loader))
    }
}
