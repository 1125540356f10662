//! The shaders that packs override and that a picture says nothing about.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::level::Level;
use super::program::Programs;
use super::roles::{self, Role};
use super::showcase::Screen;
use super::transparency::Transparency;
use super::{ground, post};
use crate::Diagnostic;
use crate::diagnostic::Severity;
use crate::game::{Pipeline, Release, Releases, Stage};
use crate::glsl::{self, Sources, Unit, translate};
use crate::pack::post::PostEffect;
use crate::pack::{Id, Stack};

/// The packs' shaders that had not run when they were first asked about.
#[derive(Default)]
pub struct Overrides(OnceLock<Vec<Override>>);

struct Override {
    /// The name of its file.
    file: String,
    /// As in `core/text.fsh`.
    id: String,
    /// What would run it, or why nothing does, as the start of a sentence.
    advice: String,
}

/// One way of looking at a pack, and what it draws with.
struct View {
    advice: String,
    pipelines: Vec<Pipeline>,
}

impl Overrides {
    pub fn note(&self, stack: &Stack, programs: &Programs) -> Option<Diagnostic> {
        let run = programs.files_run();
        let all = self.0.get_or_init(|| glsl::in_pool(|| find(stack, &run, &programs.failed)));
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

/// `run` holds the names of the files that were run.
fn find(stack: &Stack, run: &HashSet<&str>, failed: &[Pipeline]) -> Vec<Override> {
    let mut left = Vec::new();
    for file in stack.own_files("shaders/") {
        let path = file.path();
        // An include of the pack's own counts with the stages that import it.
        let replaces_include =
            path.ends_with(".glsl") && stack.find_all(path).any(|file| file.is_vanilla);
        if let Some(id) = Id::of_file(path, "shaders/", "")
            && (replaces_include || Stage::of_path(path).is_some())
            && !run.contains(&*file.name())
        {
            let id = short(&id);
            left.push(Override { file: file.name(), advice: why_not(stack.release, &id), id });
        }
    }

    // Each gets the advice of the first view that runs it.
    let mut overrides = Vec::new();
    if !left.is_empty() && Level::can_be_drawn_in(stack.release) {
        let sources = Sources::new(stack);
        for view in views(stack, failed) {
            for pipeline in &view.pipelines {
                if left.is_empty() {
                    break;
                }
                let files = files_of(&sources, pipeline);
                for shader in left.extract_if(.., |shader| files.contains(&shader.file)) {
                    overrides.push(Override { advice: view.advice.clone(), ..shader });
                }
            }
        }
    }
    left.sort_by(|one, other| one.advice.cmp(&other.advice));
    overrides.extend(left);
    overrides
}

/// The advice for a shader that no view runs.
fn why_not(release: &Release, id: &str) -> String {
    if !Level::can_be_drawn_in(release) {
        return "before 1.21.6 only the sky is drawn, and this one did not need".into();
    }
    let releases = Releases::from(release);
    let core_name = id.strip_prefix("core/").and_then(|file| file.rsplit_once('.'));
    match core_name.and_then(|(name, _)| release.successor(name)) {
        Some(new) => format!("in {releases} the game has `core/{new}` instead, and never runs"),
        None => format!("in {releases} the game itself never runs"),
    }
}

/// The names of its two stages' files, and of their imports if those can be followed.
fn files_of(sources: &Sources, pipeline: &Pipeline) -> Vec<String> {
    if let Ok(units) = translate::units(sources, pipeline) {
        return units.iter().flat_map(Unit::files).map(|file| file.name.clone()).collect();
    }
    let name = |id: &str, stage: Stage| {
        Some(sources.stack.find(&Id::parse(id)?.file("shaders/", stage.extension()))?.name())
    };
    let names = [name(&pipeline.vertex, Stage::Vertex), name(&pipeline.fragment, Stage::Fragment)];
    names.into_iter().flatten().collect()
}

fn views(stack: &Stack, failed: &[Pipeline]) -> Vec<View> {
    let mut views = vec![View { advice: "an error left out".into(), pipelines: failed.to_vec() }];
    views.extend(core_views(stack.release));
    views.extend(effect_views(stack));
    // A pack may import a file only under a define that none of the showcase's draws has.
    let pipelines = stack.release.pipelines().cloned().collect();
    views.push(View { advice: "only draws that the showcase lacks run".into(), pipelines });
    views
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
