//! Turns an objection to a unit's text into a diagnostic about the user's own file.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::model::{Kind, Model};
use super::sources::{Sources, include_path};
use super::unit::Unit;
use super::verdict::{Detail, Objection};
use crate::diagnostic::{Edit, Span};
use crate::game::{Pipeline, Uniforms};
use crate::{Diagnostic, Rule};

/// Names that a release or a version of GLSL spells otherwise.
const RENAMED: [Renamed; 6] = [
    Renamed { old: "gl_VertexID", new: "gl_VertexIndex", when: "from 26.3" },
    Renamed { old: "gl_InstanceID", new: "gl_InstanceIndex", when: "from 26.3" },
    Renamed { old: "gl_VertexIndex", new: "gl_VertexID", when: "up to 26.2" },
    Renamed { old: "gl_InstanceIndex", new: "gl_InstanceID", when: "up to 26.2" },
    Renamed { old: "texture2D", new: "texture", when: "in this GLSL" },
    Renamed { old: "texture2DLod", new: "textureLod", when: "in this GLSL" },
];

struct Renamed {
    old: &'static str,
    new: &'static str,
    when: &'static str,
}

/// One of the game's includes, and the blocks that come with it.
#[derive(Clone)]
struct Offer {
    include: &'static str,
    blocks: Vec<String>,
}

/// Explains the objections to the shaders of one release.
pub struct Explainer<'a> {
    sources: &'a Sources<'a>,
    /// The game's includes that declare each name.
    offers: OnceLock<HashMap<String, Vec<Offer>>>,
}

impl<'a> Explainer<'a> {
    pub fn new(sources: &'a Sources<'a>) -> Self {
        Self { sources, offers: OnceLock::new() }
    }

    /// `None` if only some drivers object, and only to the game's own text.
    pub fn explain(
        &self,
        objection: &Objection,
        unit: &Unit,
        pipeline: Option<&Pipeline>,
    ) -> Option<Diagnostic> {
        let Objection { diagnostic, line, detail, .. } = objection;
        let Some(line) = *line else {
            return Some(diagnostic.clone().at(Span::of_file(&unit.file().name)));
        };
        let Some(placed) = unit.blame(diagnostic.clone(), line) else {
            return objection.is_final().then(|| self.blame_include(objection, unit));
        };
        if objection.is_final()
            && let Some(advised) = advise_on_words(&placed, unit, line)
        {
            return Some(advised);
        }
        Some(match detail {
            Detail::None => placed,
            Detail::Mention { line, text, .. } => unit.mention(placed, *line, text),
            Detail::Replace { line, with, title } => match written_span(unit, *line) {
                Some(span) => placed.fix(title, [Edit::new(span, with)]),
                None => placed.hint(title),
            },
            Detail::Unknown { name, nearest } => {
                if let Some(offers) = self.offers().get(name) {
                    self.offer_import(placed, offers, unit, pipeline)
                } else if let Some(advice) = self.advice_if_gone(name) {
                    placed.hint(advice)
                } else if let Some(span) = written_span(unit, line) {
                    placed.respell(span, nearest.as_deref())
                } else {
                    placed.suggest(name, nearest.as_deref())
                }
            }
        })
    }

    /// What to do about a function that left the game's includes when uniforms moved into blocks.
    fn advice_if_gone(&self, name: &str) -> Option<&'static str> {
        if self.sources.stack.release.loader.uniforms != Uniforms::InBlocks {
            return None;
        }
        match name {
            "fog_distance" => Some("use `fog_spherical_distance` and `fog_cylindrical_distance`"),
            "linear_fog" => Some("use `apply_fog`"),
            "minecraft_sample_lightmap" => {
                Some("define it yourself or, from 26.1, use `sample_lightmap`")
            }
            _ => None,
        }
    }

    fn offers(&self) -> &HashMap<String, Vec<Offer>> {
        self.offers.get_or_init(|| {
            let (stack, mut offers) = (self.sources.stack, HashMap::<_, Vec<_>>::new());
            for include in stack.release.includes() {
                let path = include_path(&include.name);
                let games = stack.find_all(&path).find(|file| file.is_vanilla);
                let Some(Ok(file)) = games.map(|file| file.text()) else { continue };
                let model = Model::new(file.text.as_str());
                let blocks = model.globals().filter(|global| global.kind == Kind::Block);
                let blocks = blocks.map(|block| block.name.clone()).collect();
                let offer = Offer { include: &include.name, blocks };
                for global in model.globals() {
                    offers.entry(global.name.clone()).or_default().push(offer.clone());
                }
            }
            offers
        })
    }

    /// Names the include that declares an unknown name, of those whose blocks the pipeline has.
    fn offer_import(
        &self,
        error: Diagnostic,
        offers: &[Offer],
        unit: &Unit,
        pipeline: Option<&Pipeline>,
    ) -> Diagnostic {
        let is_supplied = |block: &String| {
            unit.backend.free_blocks().contains(&block.as_str())
                || pipeline.is_none_or(|pipeline| pipeline.uniforms.has(block))
        };
        let Some(offer) = offers.iter().find(|offer| offer.blocks.iter().all(is_supplied)) else {
            let name = offers[0].include;
            return error.note(format!(
                "it is in the game's `{name}.glsl`, which this pipeline does not supply"
            ));
        };
        let loader = self.sources.stack.release.loader;
        let namespace = if loader.imports.take_namespaces { "minecraft:" } else { "" };
        let import = format!("{} <{namespace}{}.glsl>", loader.dialect.directive(), offer.include);
        let file_name = format!("minecraft/shaders/include/{}.glsl", offer.include);
        match unit.files().find(|file| file.name.replace('\\', "/").ends_with(&file_name)) {
            Some(file) if !file.is_vanilla => error.hint(format!(
                "the game's `{}.glsl` declares it, but `{}` takes its place",
                offer.include, file.name
            )),
            Some(_) => {
                error.hint(format!("it is in `{import}`: put that earlier, and outside any `#if`"))
            }
            None if unit.file().is_vanilla => error.hint(format!("add `{import}`")),
            None => error.fix(format!("add `{import}`"), [import_edit(unit, &import)]),
        }
    }

    /// An error in one of the game's shaders is the fault of the pack's include.
    fn blame_include(&self, objection: &Objection, unit: &Unit) -> Diagnostic {
        let own: Vec<_> = unit.files().filter(|file| !file.is_vanilla).collect();
        let name = match &objection.detail {
            Detail::Unknown { name, .. } | Detail::Mention { name, text: "it is declared", .. } => {
                Some(name)
            }
            _ => None,
        };
        let cause = &objection.diagnostic.message;
        let message = match name {
            Some(name) => format!(
                "the game's shaders need `{name}` from this include, but it is missing or different"
            ),
            None => format!("this include breaks the game's own shaders: {cause}"),
        };
        let offers = name.and_then(|name| self.offers().get(name)).into_iter().flatten();
        let wanted: Vec<_> = offers.map(|offer| format!("{}.glsl", offer.include)).collect();
        let replaced = own.iter().find(|file| wanted.iter().any(|name| file.name.ends_with(name)));
        let mentioned = match objection.detail {
            Detail::Mention { line, .. } => {
                Some(unit.span(line)).filter(|span| !span.file.is_vanilla)
            }
            _ => None,
        };
        let whole = replaced.or(own.last()).map(|file| Span::of_file(&file.name));
        let Some(span) = mentioned.or(whole) else {
            return objection.diagnostic.clone().at(Span::of_file(&unit.file().name));
        };
        Rule::IncludeContract
            .error(message)
            .at(span)
            .note(format!("imported by the game's `{}`", unit.file().short_name()))
            .hint("start again from this release's copy of the file")
    }
}

/// Where the token on `line` can be edited: not in the game's files, nor where a macro stands for it.
fn written_span(unit: &Unit, line: usize) -> Option<Span> {
    let is_written = |span: &Span| unit.text.lines().nth(line) == Some(span.text());
    Some(unit.span(line)).filter(|span| !span.file.is_vanilla && is_written(span))
}

/// The advice for an error at, or just after, a word that this compiler does not take as it is.
fn advise_on_words(error: &Diagnostic, unit: &Unit, line: usize) -> Option<Diagnostic> {
    for span in [line, line.saturating_sub(1)].map(|line| unit.span(line)) {
        if span.text() == "sampler" && unit.backend.uses_shaderc() {
            return Some(error.clone().hint("`sampler` is a keyword here, so choose another name"));
        }
        if span.text().ends_with("ARB")
            && span.text().starts_with("gl_")
            && unit.backend.uses_shaderc()
        {
            let hint = "the game's compiler has it only from `#version 440`, with `GL_ARB_shader_draw_parameters`";
            return Some(error.clone().hint(hint));
        }
        let is_about_it = error.message.contains(span.text())
            || span.text() == "texture2D" && unit.backend.uses_shaderc();
        let renamed = RENAMED.iter().find(|renamed| renamed.old == span.text() && is_about_it);
        if let Some(Renamed { new, when, .. }) = renamed {
            return Some(
                error.clone().fix(format!("{when} it is called `{new}`"), [Edit::new(span, *new)]),
            );
        }
    }
    None
}

/// Puts `import` below the `#version` and any `#extension` at the top of the unit's own file.
fn import_edit(unit: &Unit, import: &str) -> Edit {
    let file = unit.file();
    let leading = unit.text.lines().take_while(|line| line.starts_with('#')).count();
    let last = (0..leading).map(|line| unit.span(line)).rfind(|span| span.file.name == file.name);
    let after = last.map_or(0, |span| span.range.end);
    let end = file.text[after..].find('\n').map_or(file.text.len(), |end| after + end + 1);
    let line_break = if file.text.contains("\r\n") { "\r\n" } else { "\n" };
    Edit::new(file.span(end..end), format!("{import}{line_break}"))
}
