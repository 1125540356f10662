//! Files that were meant for the game, and that it never opens for their name or their place.

use super::opened::{Opened, Rooted};
use crate::check::{Effect, Report};
use crate::diagnostic::nearest;
use crate::game::{Release, Releases, Stage};
use crate::pack::{Id, is_legal_path};
use crate::{Diagnostic, Rule};

/// The folders below a namespace whose files `check` has a say in.
const FOLDERS: [&str; 4] = ["/shaders/", "/post_effect/", "/atlases/", "/textures/environment/"];
const EXTENSIONS: [&str; 5] = [".vsh", ".fsh", ".glsl", ".json", ".png"];

pub fn check(opened: &Opened, checked: Releases, report: &mut Report) {
    for path in opened.pack.paths() {
        let Rooted { inside, releases } = opened.rooted(path);
        let mut warn = |warning: Diagnostic, releases: Releases| {
            if !(releases & checked).is_empty() {
                report.add(warning.at(opened.span_of(path)), Effect::Skipped, releases & checked);
            }
        };
        if let Some(message) = bad_name(inside) {
            warn(Rule::FileName.warning(message), releases);
        } else if is_astray(inside) {
            let warning = Rule::UnusedOverride.warning("the game does not look for shaders here");
            warn(warning.hint("they belong in `assets/minecraft/shaders/core`"), releases);
        } else if let Some(definition) = Definition::at(inside) {
            // An overlay cannot take a file away, so one that any declared release reads may stay.
            let declared = releases & opened.declared;
            let is_needed = declared.iter().any(|release| definition.is_read_by(release));
            let suspect = if is_needed { releases - declared } else { releases } & checked;
            let blind: Releases =
                suspect.iter().filter(|release| !definition.is_read_by(release)).collect();
            if let Some(release) = blind.newest() {
                warn(definition.warning(release), blind);
            }
        }
    }
}

/// `FilePackResources.listResources` skips such a file with a line in the log.
fn bad_name(path: &str) -> Option<&'static str> {
    if path.starts_with('/') || path.split(['/', '\\']).any(|part| part == "..") {
        return Some("this path leads outside the pack");
    }
    if is_legal_path(path) {
        return None;
    }
    let meant = path.to_lowercase().replace('\\', "/");
    let matters = meant.starts_with("assets/")
        && !meant.contains("/.")
        && FOLDERS.iter().any(|folder| meant.contains(folder))
        && EXTENSIONS.iter().any(|extension| meant.ends_with(extension));
    matters.then_some(if path.contains('\\') {
        "this zip has `\\` between folders, where the game needs `/`; pack it with another tool"
    } else {
        "a file's path may hold only a-z, 0-9 and _-./"
    })
}

/// A core shader with a folder missing or misspelt above it. A folder that holds `assets` of its
/// own is left alone, since it may be a spare copy.
fn is_astray(path: &str) -> bool {
    let is_near_top = path.starts_with("shaders/") || path.starts_with("assets/");
    is_near_top
        && Stage::of_path(path).is_some()
        && path.contains("/core/")
        && Id::of_file(path, "shaders/", "").is_none()
}

/// A JSON file that some releases read and others do not.
enum Definition {
    /// By the name of a core program.
    CoreProgram(String),
    /// A post effect's program, or an effect in its old place.
    OtherProgram,
    PostEffect,
    Atlas(Id),
}

impl Definition {
    fn at(path: &str) -> Option<Self> {
        let id_in = |folder| Id::of_file(path, folder, ".json");
        if let Some(id) = id_in("shaders/").filter(|id| id.namespace == "minecraft") {
            return Some(match id.path.split_once('/') {
                Some(("core", name)) if !name.contains('/') => Self::CoreProgram(name.into()),
                _ => Self::OtherProgram,
            });
        }
        id_in("post_effect/").map(|_| Self::PostEffect).or(id_in("atlases/").map(Self::Atlas))
    }

    fn is_read_by(&self, release: &Release) -> bool {
        let loader = release.loader;
        match self {
            Self::CoreProgram(name) => {
                loader.program_json.is_some() && release.pipeline(name).is_some()
            }
            Self::OtherProgram => loader.program_json.is_some(),
            Self::PostEffect => loader.post.folder == "post_effect/",
            Self::Atlas(id) => {
                id.namespace == "minecraft" && release.atlases().any(|name| name == id.path)
            }
        }
    }

    fn warning(&self, release: &Release) -> Diagnostic {
        let reading = Releases::such_that(|release| release.loader.program_json.is_some());
        match self {
            Self::CoreProgram(name) if release.loader.program_json.is_some() => {
                let known = release.pipelines().flat_map(|pipeline| pipeline.names.iter());
                let warning = Rule::UnusedOverride
                    .warning(format!("the game has no program `{name}` that a pack can replace"));
                match nearest(name, known.map(String::as_str)) {
                    Some(other) => warning.hint(format!("did you mean `{other}.json`?")),
                    None => warning,
                }
            }
            Self::CoreProgram(_) => Rule::UnusedOverride
                .warning("a program's JSON is no longer read")
                .note(format!("only {reading} read it"))
                .hint("delete it, and name each shader as the game's own is named"),
            Self::OtherProgram => Rule::UnusedOverride
                .warning("JSON among the shaders is no longer read")
                .hint("post effects belong in `post_effect`, and name their shaders themselves"),
            Self::PostEffect => Rule::UnusedOverride
                .warning("this release does not read the folder `post_effect` yet")
                .hint(format!("post effects belong in `{}`", release.loader.post.folder)),
            Self::Atlas(id) => Rule::Atlas
                .warning(format!("the game has no atlas `{id}`"))
                .suggest(&id.path, release.atlases()),
        }
    }
}
