//! What packs take from one another when they are stacked. The game uses the top pack's file whole,
//! and picks each stage of a pipeline by itself (`FallbackResourceManager`, `ShaderManager`).

use std::collections::HashSet;

use super::pipelines::{draws_the_sky, stage_paths};
use super::{Effect, Log};
use crate::diagnostic::Span;
use crate::game::sky::vanilla_sprites;
use crate::game::{Api, Pipeline, Stage};
use crate::pack::atlas::{Sprite, celestial_sprites};
use crate::pack::{Id, Resource, Stack};
use crate::{Diagnostic, Rule};

const MERGE: &str = "`skywright merge` makes one pack that keeps the work of both";

pub fn check(stack: &Stack, log: &mut Log) {
    let singles = stack.each_pack_alone();
    if singles.len() < 2 {
        return;
    }
    let mut hidden_paths = HashSet::new();
    for alone in &singles {
        let textures = log.release.loader.textures.plain_sky_textures.iter();
        let textures = textures.map(|name| format!("assets/minecraft/textures/environment/{name}"));
        let mut files = alone.own_files("shaders/");
        files.extend(alone.own_files("post_effect/"));
        files.extend(textures.filter_map(|path| alone.find(&path)).filter(|file| !file.is_vanilla));
        for file in files {
            if check_file(&file, stack, log) {
                hidden_paths.insert(file.path().to_owned());
            }
        }
        if log.release.loader.textures.has_celestials_atlas {
            check_sprites(alone, stack, log);
        }
    }
    for pipeline in log.release.pipelines() {
        let paths = stage_paths(pipeline);
        if !paths.iter().any(|path| hidden_paths.contains(path)) {
            check_pair(pipeline, paths.map(|path| stack.find(&path)), log);
        }
    }
}

/// Tells whether `file` is hidden.
fn check_file(file: &Resource, stack: &Stack, log: &mut Log) -> bool {
    let path = file.path();
    let winner = match stack.find(path) {
        Some(winner) if is_same(file, &winner) => return false,
        Some(winner) => winner.name(),
        None => stack.hider(path).unwrap_or_default(),
    };
    let uses_it = |pipeline: &&Pipeline| {
        Stage::of_path(path).is_some() && stage_paths(pipeline).iter().any(|used| used == path)
    };
    let users: Vec<&Pipeline> = log.release.pipelines().filter(uses_it).collect();
    let loss = if users.iter().any(|pipeline| draws_the_sky(log.release, pipeline)) {
        "what the lower pack does to the sky is lost, and a sky that needs several files breaks"
    } else if !users.is_empty() {
        "whatever the lower pack changes with this shader is lost"
    } else if path.ends_with(".png") {
        "the higher pack's picture is drawn in its place, even by the lower pack's shaders"
    } else if path.ends_with(".json") {
        "what the lower pack defines here is lost"
    } else {
        "every shader that uses it, the lower pack's too, gets the higher pack's text"
    };
    let warning = hidden(file, "a higher pack hides this file", &winner).note(loss).hint(MERGE);
    let names: Vec<String> = users.iter().flat_map(|pipeline| pipeline.names.0.clone()).collect();
    log.add_on(&Api::BOTH, warning, Effect::Hidden, &names);
    true
}

/// Atlas definitions are joined, so any pack may bind a sprite over another's, even from below.
fn check_sprites(alone: &Stack, stack: &Stack, log: &mut Log) {
    let (own, stacked) = (celestial_sprites(alone), celestial_sprites(stack));
    for (name, _) in vanilla_sprites() {
        let id = Id { namespace: "minecraft".into(), path: name };
        let Some(Sprite::Texture(file, _)) = own.get(&id) else { continue };
        let winner = match stacked.get(&id) {
            _ if file.is_vanilla => continue,
            Some(Sprite::Texture(winner, _)) if is_same(file, winner) => continue,
            Some(Sprite::Texture(winner, _)) => winner.name(),
            _ => "a filter".into(),
        };
        let message = format!("another pack takes the sprite `{}` from this picture", id.path);
        let loss = "the other picture is drawn in its place, even by this pack's shaders";
        log.add(hidden(file, &message, &winner).note(loss), Effect::Hidden);
    }
}

fn check_pair(pipeline: &Pipeline, stages: [Option<Resource>; 2], log: &mut Log) {
    let [Some(vertex), Some(fragment)] = stages else { return };
    if vertex.is_vanilla || fragment.is_vanilla || vertex.shares_pack_with(&fragment) {
        return;
    }
    let warning = Rule::HiddenFile
        .warning("this shader is paired with a vertex shader from another pack")
        .at(Span::of_file(fragment.name()))
        .note(format!("that is `{}`", vertex.name()))
        .note("each was written for the game's own partner, so either pack's effect may break");
    log.add_on(&Api::BOTH, warning, Effect::None, &pipeline.names);
}

fn hidden(file: &Resource, message: &str, winner: &str) -> Diagnostic {
    let warning = Rule::HiddenFile.warning(message).at(Span::of_file(file.name()));
    warning.note(format!("the game goes by `{winner}` instead"))
}

/// Nothing is lost to a copy, whatever its line ends.
fn is_same(file: &Resource, other: &Resource) -> bool {
    if file.shares_pack_with(other) {
        return true;
    }
    if file.path().ends_with(".png") {
        return file.has_same_bytes(other);
    }
    let texts = file.text().and_then(|one| Ok([one, other.text()?]));
    texts.is_ok_and(|[one, other]| one.text.lines().eq(other.text.lines()))
}
