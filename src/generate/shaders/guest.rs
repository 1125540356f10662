//! The sky's part of one core file, as text that can follow any shader for that file.

use std::fmt::Write;

use super::includes::import;
use super::role::{DRAW, FOG, Job, Part, Role};
use super::uniforms;
use crate::game::{Dialect, Release, Stage, SunSpace};
use crate::generate::abilities;
use crate::generate::glsl::flag;

/// The includes that only some guests need, each after those that it builds on.
const INCLUDES: &[&str] = &[
    "clock",
    "world",
    "water",
    "poses",
    "anchor",
    "camera",
    "corners",
    "layer",
    "layers",
    "look",
    "frames",
    "air",
    "prepare",
    "functions",
    "cube",
    "paint",
    "overworld",
    "sun",
    "end",
    "disc",
    "outlines",
    "stars",
    "fan",
    "occluder",
];

/// The sky's part of one core file in one release.
#[derive(Clone, Debug)]
pub struct Guest {
    pub release: &'static Release,
    /// The name of its file in `shaders/core/`, without the ending.
    pub shader: &'static str,
    pub stage: Stage,
    roles: Vec<Role>,
}

/// What a guest has to know of the shader that it follows.
pub struct Host<'a> {
    /// What the host's `main` has been renamed to.
    pub main: &'a str,
    /// A fragment stage's colour output.
    pub output: &'a str,
    /// The lowest location above those of the varyings in both of the host's stages.
    pub free_location: u32,
    /// Whether the host has declared one of the game's uniforms.
    pub declares: &'a dyn Fn(&str) -> bool,
}

/// What a guest passes to a host's fragment stage, which then need not fetch it. That spares software
/// drivers, which run the host for the sky's pixels too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handed {
    Nothing,
    Modulator,
    /// One read of the texture serves whichever of the two the pixel belongs to.
    ModulatorAndTexel,
}

impl Guest {
    pub(super) fn new(
        release: &'static Release,
        shader: &'static str,
        stage: Stage,
        roles: Vec<Role>,
    ) -> Self {
        Self { release, shader, stage, roles }
    }

    /// Its file's name, as in `sky.vsh`.
    pub fn file(&self) -> String {
        format!("{}{}", self.shader, self.stage.extension())
    }

    /// Whether it has nothing to do.
    pub fn is_idle(&self) -> bool {
        self.roles.is_empty()
    }

    /// The game's uniforms that it reads, if the release has them.
    pub fn reads(&self) -> Vec<&'static str> {
        let mut reads = distinct(self.parts().flat_map(|part| &part.reads));
        reads.retain(|&name| name != "GameTime" || abilities::knows_age(self.release));
        reads
    }

    /// Its files in `templates/sky/include`, in the order of their imports.
    pub(super) fn includes(&self) -> Vec<&'static str> {
        let is_used = |name: &&str| self.parts().any(|part| part.includes.contains(name));
        ["release", "build", "view"]
            .into_iter()
            .chain(INCLUDES.iter().copied().filter(is_used))
            .collect()
    }

    /// What to put after the text of `host`. It ends in a `main` that calls the host's.
    pub fn text(&self, host: &Host) -> String {
        self.text_handing(Handed::Nothing, host)
    }

    /// What it can hand to a host of our own.
    pub(super) fn can_hand(&self) -> Handed {
        if self.stage == Stage::Vertex || !self.has_job(Job::Sun) {
            Handed::Nothing
        } else if self.release.recipe.sun_space == SunSpace::View {
            // Here a pixel has much to work out before it knows which texel it needs.
            Handed::Modulator
        } else {
            Handed::ModulatorAndTexel
        }
    }

    pub(super) fn text_handing(&self, handed: Handed, host: &Host) -> String {
        let mut text = String::from("// The sky, made with Skywright.\n\n");
        text += &import(self.release, "minecraft", "skybox_config");
        text += &import(self.release, "skywright", "release");
        text += &self.uniforms(host);
        text += &self.switches(handed);
        text += &self.varyings(host.free_location);
        for name in self.includes().into_iter().filter(|&name| name != "release") {
            text += &import(self.release, "skywright", name);
        }
        let body = match self.stage {
            Stage::Vertex => self.vertex_main(host),
            Stage::Fragment => self.fragment_main(handed, host),
        };
        format!("{text}\nvoid main() {{\n{body}}}\n")
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.roles.iter().filter_map(|role| role.part(self.stage))
    }

    fn has_job(&self, job: Job) -> bool {
        self.roles.iter().any(|role| role.job == job)
    }

    fn uniforms(&self, host: &Host) -> String {
        let mut lacking = self.reads();
        lacking.retain(|name| !(host.declares)(name));
        let is_optional = |name: &&str| self.has_job(Job::Sun) && FOG.contains(name);
        let (optional, needed): (Vec<_>, Vec<_>) = lacking.into_iter().partition(is_optional);
        let mut text = uniforms::declare(self.release, &needed);
        let optional = uniforms::declare_fog(self.release, &optional);
        if !optional.is_empty() {
            let _ = write!(text, "#if SW_SUN_SEES_FOG\n{optional}#endif\n");
        }
        text
    }

    /// The macros that tell the includes which file they are in.
    fn switches(&self, handed: Handed) -> String {
        let sees_fog = if self.has_job(Job::Sun) {
            "SW_SUN_SEES_FOG".into()
        } else {
            flag(self.reads().contains(&FOG[0]))
        };
        let mut switches = vec![
            ("SW_IS_VERTEX", flag(self.stage == Stage::Vertex)),
            ("SW_DRAWS_SUN", flag(self.has_job(Job::Sun))),
            ("SW_DRAWS_END", flag(self.has_job(Job::End))),
            ("SW_SEES_FOG", sees_fog),
        ];
        if self.can_hand() != Handed::Nothing {
            switches.push(("SW_SHARES_TEXEL", flag(handed == Handed::ModulatorAndTexel)));
        }
        let lines: String =
            switches.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect();
        format!("\n{lines}\n")
    }

    fn varyings(&self, free_location: u32) -> String {
        let direction = if self.stage == Stage::Vertex { "out" } else { "in" };
        let mut text = String::new();
        let varyings = distinct(self.roles.iter().flat_map(|role| &role.varyings));
        for (location, varying) in (free_location..).zip(varyings) {
            if self.release.loader.dialect == Dialect::Include {
                let _ = write!(text, "layout(location = {location}) ");
            }
            let _ = match varying.strip_prefix("flat ") {
                Some(declaration) => writeln!(text, "flat {direction} {declaration};"),
                None => writeln!(text, "{direction} {varying};"),
            };
        }
        if self.stage == Stage::Fragment {
            for variable in distinct(self.roles.iter().flat_map(|role| &role.per_pixel)) {
                let _ = writeln!(text, "{};", variable.trim_start_matches("flat "));
            }
        }
        if text.is_empty() { text } else { text + "\n" }
    }

    fn vertex_main(&self, host: &Host) -> String {
        let mut body = format!("    {}();\n", host.main);
        if self.roles.iter().any(|role| role.varyings.contains(&DRAW)) {
            body += "    sw_draw = SW_OTHER;\n";
        }
        body.extend(self.parts().map(|part| format!("    {}();\n", part.function)));
        body
    }

    fn fragment_main(&self, handed: Handed, host: &Host) -> String {
        let mut body = String::from("    ");
        if handed == Handed::ModulatorAndTexel {
            body += "sw_readSharedTexel(texCoord0);\n    ";
        }
        let arguments = match handed {
            Handed::Nothing => "",
            Handed::Modulator => "sw_modulator",
            Handed::ModulatorAndTexel => "sw_modulator, sw_sharedTexel",
        };
        for Part { condition, function, .. } in self.parts() {
            let output = host.output;
            let _ =
                write!(body, "if ({condition}) {{\n        {output} = {function}();\n    }} else ");
        }
        format!("{body}{{\n        {}({arguments});\n    }}\n", host.main)
    }
}

/// `names` in their order, without repeats.
fn distinct<'a>(names: impl Iterator<Item = &'a &'static str>) -> Vec<&'static str> {
    let mut known = Vec::new();
    for &name in names {
        if !known.contains(&name) {
            known.push(name);
        }
    }
    known
}
