//! The shaders that packs override and that a picture says nothing about.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use super::roles::{self, Role};
use super::showcase::Screen;
use super::transparency::Transparency;
use super::{ground, post};
use crate::Diagnostic;
use crate::diagnostic::Severity;
use crate::game::{Pipeline, Release, Stage, Uniforms};
use crate::glsl::{self, Sources, Unit, translate};
use crate::pack::post::PostEffect;
use crate::pack::{Id, Stack};

/// The packs' shaders, looked for when they are first asked about.
#[derive(Default)]
pub struct Overrides(OnceLock<Vec<Override>>);

struct Override {
    /// The name of its file.
    file: String,
    /// As in `core/text.fsh`.
    id: String,
    /// What would run it, or that nothing does, as the start of a sentence.
    advice: String,
}

/// One way of looking at a pack, and what it draws with.
struct View {
    advice: String,
    pipelines: Vec<Pipeline>,
}

impl Overrides {
    /// `run` holds the names of the files that were run.
    pub fn note(&self, stack: &Stack, run: &HashSet<&str>) -> Option<Diagnostic> {
        let all = self.0.get_or_init(|| find(stack));
        let unrun: Vec<_> = all.iter().filter(|shader| !run.contains(&*shader.file)).collect();
        if unrun.is_empty() {
            return None;
        }
        let message = format!("this view did not run {} of the packs' shaders", unrun.len());
        let mut note = Diagnostic::new(Severity::Note, message);
        for alike in unrun.chunk_by(|one, other| one.advice == other.advice) {
            let ids: Vec<&str> = alike.iter().map(|shader| shader.id.as_str()).collect();
            note = note.note(format!("{} {}", alike[0].advice, ids.join(", ")));
        }
        Some(note)
    }
}

fn find(stack: &Stack) -> Vec<Override> {
    let mut overrides = Vec::new();
    for file in stack.own_files("shaders/") {
        let path = file.path();
        // An include of the pack's own counts with the stages that import it.
        let replaces_include =
            path.ends_with(".glsl") && stack.find_all(path).any(|file| file.is_vanilla);
        if let Some(id) = Id::of_file(path, "shaders/", "")
            && (replaces_include || Stage::of_path(path).is_some())
        {
            overrides.push(Override { file: file.name(), id: short(&id), advice: String::new() });
        }
    }
    if overrides.is_empty() {
        return overrides;
    }
    let release = stack.release;
    let (advice, otherwise) = if release.loader.uniforms == Uniforms::InBlocks {
        (glsl::in_pool(|| advice_by_file(stack)), format!("{release} itself never runs"))
    } else {
        (HashMap::new(), "before 1.21.6 only the sky is drawn, and this one did not need".into())
    };
    for shader in &mut overrides {
        shader.advice = advice.get(&shader.file).unwrap_or(&otherwise).clone();
    }
    overrides.sort_by(|one, other| one.advice.cmp(&other.advice));
    overrides
}

/// The advice of the first view that runs each file.
fn advice_by_file(stack: &Stack) -> HashMap<String, String> {
    let (sources, mut found) = (Sources::new(stack), HashMap::new());
    for view in core_views(stack.release).into_iter().chain(effect_views(stack)) {
        for pipeline in &view.pipelines {
            let files = match translate::units(&sources, pipeline) {
                Ok(units) => {
                    units.iter().flat_map(Unit::files).map(|file| file.name.clone()).collect()
                }
                Err(_) => stage_files(stack, pipeline),
            };
            for file in files {
                found.entry(file).or_insert_with(|| view.advice.clone());
            }
        }
    }
    found
}

/// For a pipeline whose imports cannot be followed.
fn stage_files(stack: &Stack, pipeline: &Pipeline) -> Vec<String> {
    let name = |id: &str, stage: Stage| {
        Some(stack.find(&Id::parse(id)?.file("shaders/", stage.extension()))?.name())
    };
    let names = [name(&pipeline.vertex, Stage::Vertex), name(&pipeline.fragment, Stage::Fragment)];
    names.into_iter().flatten().collect()
}

/// Between them these run every core shader.
fn core_views(release: &'static Release) -> Vec<View> {
    let view = |advice: &str, names: Vec<&str>| {
        let pipelines = names.into_iter().filter_map(|name| release.pipeline(name).cloned());
        View { advice: advice.into(), pipelines: pipelines.collect() }
    };
    let names = |roles: &[Role]| -> Vec<&str> {
        roles.iter().filter_map(|role| Some(role.cast(release)?.0)).collect()
    };
    let mut on_stage = Screen::Game.roles();
    on_stage.extend([roles::LIGHTMAP, roles::CLOUDS]);
    let sky = release.recipe.draws().map(|draw| draw.pipeline).collect();
    let phases = Transparency::Phases.programs(release, &on_stage).unwrap_or_default();
    vec![
        view("`--showcase` runs", names(&on_stage)),
        view("`--ground` runs", names(&ground::ROLES)),
        view("`--screen title` runs", names(&Screen::Title.roles())),
        view("another time of day or the End runs", sky),
        view(
            "`--showcase --post entity_outline` runs",
            names(&[roles::OUTLINE, roles::OUTLINE_BLIT]),
        ),
        view(
            "`--showcase --improved-transparency` runs",
            phases.iter().map(|wanted| wanted.name.as_str()).collect(),
        ),
    ]
}

fn effect_views(stack: &Stack) -> Vec<View> {
    let (release, rules) = (stack.release, stack.release.loader.post);
    let view = |path: String| {
        let id = Id::of_file(&path, rules.folder, ".json")?;
        release.effect_targets(&id.to_string())?;
        let effect = PostEffect::read(&stack.find(&path)?, release).ok()?;
        let pipelines =
            effect.passes.iter().filter_map(|pass| post::pipeline_of(pass, rules.has_position));
        let advice = format!("`--post {}` runs", short(&id));
        Some(View { advice, pipelines: pipelines.collect() })
    };
    stack.list(rules.folder).into_iter().filter_map(view).collect()
}

fn short(id: &Id) -> String {
    id.to_string().trim_start_matches("minecraft:").to_owned()
}
