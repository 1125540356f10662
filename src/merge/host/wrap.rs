//! Puts the sky's part after another pack's shader, which goes on drawing all but the sky.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::Result;
use crate::game::{Dialect, Pipeline, Release, Stage, attribute_type};
use crate::generate::{Guest, Host};
use crate::glsl::model::Kind;
use crate::glsl::{Interface, Model, Sources, Variable};
use crate::pack::Id;
use crate::rewrite::Rewrite;

/// What the pack's `main` is called once the sky's follows it.
const MAIN: &str = "sw_drawAsThePackDoes";

/// One stage as the compiler sees it, in all the variants that the game compiles.
pub struct Survey {
    pub id: Id,
    text: String,
    /// The first is that of the plainest variant.
    interfaces: Vec<Interface>,
    /// The macros of the pack's files that stand for something, and so could change the sky's words.
    macros: BTreeSet<String>,
}

impl Survey {
    /// `variants` are lists of defines, and there is at least one.
    pub fn of(sources: &Sources, id: Id, stage: Stage, variants: &[Vec<String>]) -> Result<Self> {
        let backend = sources.stack.release.loader.backends[0];
        let mut survey =
            Self { id, text: String::new(), interfaces: Vec::new(), macros: BTreeSet::new() };
        let mut seen = BTreeSet::new();
        for defines in variants {
            let defines: Vec<_> = defines.iter().map(String::as_str).collect();
            let unit = sources.unit(&survey.id, stage, &defines, backend)?;
            survey.text.clone_from(&unit.file().text);
            survey.interfaces.push(Interface::of(&unit.text, stage == Stage::Vertex));
            for file in unit.files() {
                if !file.is_vanilla && seen.insert(file.name.clone()) {
                    survey.macros.extend(macros_with_values(&file.text));
                }
            }
        }
        Ok(survey)
    }

    fn inputs(&self) -> impl Iterator<Item = &Variable> {
        self.interfaces.iter().flat_map(|interface| &interface.inputs)
    }

    fn outputs(&self) -> impl Iterator<Item = &Variable> {
        self.interfaces.iter().flat_map(|interface| &interface.outputs)
    }

    fn declares_uniform(&self, name: &str) -> bool {
        let mut uniforms = self.interfaces.iter().flat_map(|interface| &interface.uniforms);
        uniforms.any(|uniform| {
            let is_bare_member = |member: &Variable| member.name == name && !uniform.has_instance;
            uniform.name == name || uniform.members.iter().any(is_bare_member)
        })
    }

    /// The output that the game takes the colour from.
    fn color_output(&self) -> &str {
        let outputs = &self.interfaces[0].outputs;
        let first = outputs.iter().find(|output| output.location == Some(0)).or(outputs.first());
        first.map_or("gl_FragColor", |output| &output.name)
    }
}

fn macros_with_values(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for global in Model::new(text).globals() {
        let has_value = global.value.as_ref().is_some_and(|value| !value.is_empty());
        if global.kind == Kind::Macro && has_value {
            names.push(global.name.clone());
        }
    }
    names
}

/// A program's two stages.
pub struct Program {
    pub pipeline: &'static Pipeline,
    pub vertex: Survey,
    pub fragment: Survey,
}

impl Program {
    pub fn stage(&self, stage: Stage) -> &Survey {
        if stage == Stage::Vertex { &self.vertex } else { &self.fragment }
    }

    /// The lowest location above all of its varyings.
    fn free_location(&self) -> u32 {
        let varyings = self.vertex.outputs().chain(self.fragment.inputs());
        let ends =
            varyings.filter_map(|varying| Some(varying.location?.saturating_add(varying.slots)));
        ends.max().unwrap_or_default().min(u16::MAX.into())
    }

    /// The text of the stage that `guest` is for, with the guest after it.
    pub fn with_guest(&self, guest: &Guest) -> String {
        let survey = self.stage(guest.stage);
        let mut ending = String::from("#undef main\n");
        for name in &survey.macros {
            let _ = writeln!(ending, "#undef {name}");
        }
        ending += &self.missing_inputs(guest);
        ending += "\n";
        ending += &guest.text(&Host {
            main: MAIN,
            output: survey.color_output(),
            free_location: self.free_location(),
            declares: &|name| survey.declares_uniform(name),
        });
        Rewrite::of(&survey.text, |rewrite| {
            rewrite.raise_version(guest.release.loader.glsl_version);
            // A macro also reaches a `main` that lies in an import, which other shaders may share.
            rewrite.insert_at_top(&format!("#define main {MAIN}"));
            rewrite.append(&ending);
        })
    }

    /// The stage that `guest` is for, where the pack has only the other one.
    pub fn with_own_host(&self, guest: &Guest) -> String {
        let text = guest.after_own_host(self.free_location());
        if guest.stage == Stage::Vertex { text } else { text + &self.missing_inputs(guest) }
    }

    fn missing_inputs(&self, guest: &Guest) -> String {
        match guest.stage {
            Stage::Vertex => self.missing_attributes(guest.release),
            Stage::Fragment => self.missing_varyings(guest.release),
        }
    }

    /// Where the game numbers only the inputs that are declared, one that is left out would shift
    /// the sky's, which come after it (MC-308344).
    fn missing_varyings(&self, release: &Release) -> String {
        let mut text = String::new();
        if release.loader.backends.iter().any(|backend| backend.renumbers_locations()) {
            for output in &self.vertex.interfaces[0].outputs {
                let is_declared = self.fragment.inputs().any(|input| input.name == output.name);
                if output.is_written && !is_declared {
                    let flat = if output.has("flat") { "flat " } else { "" };
                    let _ = writeln!(text, "{flat}in {} {};", output.full_type(), output.name);
                }
            }
        }
        text
    }

    fn missing_attributes(&self, release: &Release) -> String {
        let mut text = String::new();
        for (location, name) in self.pipeline.attributes.iter().enumerate() {
            if self.vertex.inputs().any(|input| input.name == *name) {
                continue;
            }
            if release.loader.dialect == Dialect::Include {
                let _ = write!(text, "layout(location = {location}) ");
            }
            let _ = writeln!(text, "in {} {name};", attribute_type(name));
        }
        text
    }
}
