//! Atlas definitions, and the size of the celestials atlas.

use super::{Effect, Log};
use crate::Rule;
use crate::diagnostic::Span;
use crate::game::sky::{COMMON_MAX_SIDE, MAX_SIDE, stitch};
use crate::pack::atlas::{Source, Sprite, celestial_sprites, read_definition, texture_file};
use crate::pack::{Id, Resource, Stack};

pub fn check(stack: &Stack, log: &mut Log) {
    for path in stack.list("atlases/") {
        let Some(id) = Id::of_file(&path, "atlases/", ".json") else { continue };
        for file in stack.find_all(&path).filter(|file| !file.is_vanilla) {
            check_definition(&id, &file, stack, log);
        }
    }
    check_celestials(stack, log);
}

fn check_definition(id: &Id, file: &Resource, stack: &Stack, log: &mut Log) {
    if id.namespace != "minecraft" || !log.release.atlases().any(|name| name == id.path) {
        let warning = Rule::Atlas.warning(format!("the game has no atlas `{id}`"));
        let warning =
            warning.at(Span::of_file(file.name())).suggest(&id.path, log.release.atlases());
        return log.add(warning, Effect::Skipped);
    }
    let sources = match read_definition(file) {
        Ok(definition) => definition.sources,
        Err(error) => return log.add(*error, Effect::Skipped),
    };
    for source in sources {
        let (Source::Single { resource, .. } | Source::Unstitch { resource, .. }) = source else {
            continue;
        };
        // With no jar, the game's own textures cannot be looked up.
        if resource.namespace != "minecraft" && stack.find(&texture_file(&resource)).is_none() {
            let warning = Rule::Atlas.warning(format!("there is no `{}`", texture_file(&resource)));
            let span =
                file.text().map_or(Span::of_file(file.name()), |it| it.find(&resource.to_string()));
            log.add(warning.at(span), Effect::Skipped);
        }
    }
}

fn check_celestials(stack: &Stack, log: &mut Log) {
    let (mut sprites, mut largest) = (Vec::new(), (0, String::new()));
    for (id, sprite) in celestial_sprites(stack) {
        let size = sprite.size();
        if let Sprite::Texture(file, _) = &sprite {
            match &size {
                Ok(size) => largest = largest.max((size.max_element(), file.name())),
                Err(error) => {
                    let error =
                        Rule::Atlas.error("this sprite is not a PNG").note(error.notes.concat());
                    log.add(error.at(Span::of_file(file.name())), Effect::Skipped);
                }
            }
        }
        sprites.extend(size.map(|size| (id.to_string(), size)));
    }
    let padding = log.release.sky.paddings.last().copied().unwrap_or(1);
    let stitched = stitch(&sprites, padding, MAX_SIDE);
    let whole = stitched
        .as_ref()
        .filter(|it| it.places.iter().all(Option::is_some) && it.size.max_element() <= MAX_SIDE);
    let (diagnostic, effect) = match whole {
        Some(stitched) if stitched.size.max_element() <= COMMON_MAX_SIDE => return,
        Some(stitched) => {
            let message =
                format!("the celestials atlas comes to {}×{}", stitched.size.x, stitched.size.y);
            (
                Rule::AtlasSize
                    .warning(message)
                    .note(format!("some integrated GPUs stop at {COMMON_MAX_SIDE}")),
                Effect::SomeDevices,
            )
        }
        None => {
            let error = Rule::AtlasSize
                .error(format!("the celestials atlas does not fit {MAX_SIDE}×{MAX_SIDE}"));
            (error, if stitched.is_some() { Effect::Skipped } else { Effect::Crash })
        }
    };
    let hint = "the game pads each sprite and rounds the atlas up to powers of two, so stay just below one";
    log.add(diagnostic.at(Span::of_file(largest.1)).hint(hint), effect);
}
