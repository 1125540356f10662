//! Atlas definitions, and the size of the celestials atlas.

use super::{Effect, Log, textures};
use crate::Rule;
use crate::diagnostic::{Span, quoted};
use crate::game::sky::{COMMON_MAX_SIDE, MAX_SIDE, stitch, vanilla_sprites};
use crate::pack::atlas::{Source, Sprite, celestial_sprites, read_definition, texture_file};
use crate::pack::{Resource, Stack};

/// The most sprites in the celestials atlas. Laying them out takes the square of their number.
const MAX_SPRITES: usize = 4096;
/// How many missing textures of one definition get a finding each.
const MAX_MISSING: usize = 20;

pub fn check(stack: &Stack, log: &mut Log) {
    for name in log.release.atlases() {
        let path = format!("assets/minecraft/atlases/{name}.json");
        for file in stack.find_all(&path).filter(|file| !file.is_vanilla) {
            check_definition(&file, stack, log);
        }
    }
    if log.release.loader.textures.has_celestials_atlas {
        check_celestials(stack, log);
    }
    textures::check(stack, log);
}

/// `SpriteSourceList.load` logs a definition that it cannot read, and goes on with the others.
fn check_definition(file: &Resource, stack: &Stack, log: &mut Log) {
    let sources = match read_definition(file, log.release) {
        Ok(sources) => sources,
        Err(error) => return log.add(error.under(Rule::Atlas), Effect::Skipped),
    };
    let textures = sources.iter().filter_map(|source| match source {
        Source::Single { resource, .. } | Source::Unstitch { resource, .. } => Some(resource),
        _ => None,
    });
    // With no jar, the game's own textures cannot be looked up.
    let missing: Vec<_> = textures
        .filter(|id| id.namespace != "minecraft" && stack.find(&texture_file(id)).is_none())
        .collect();
    for (index, id) in missing.iter().enumerate().take(MAX_MISSING) {
        let mut warning = Rule::Atlas.warning(format!("there is no `{}`", texture_file(id)));
        if index + 1 == MAX_MISSING && missing.len() > MAX_MISSING {
            let rest = quoted(missing[MAX_MISSING..].iter().map(|id| &id.value), 3);
            warning.message += &format!(", nor {rest}");
        }
        log.add(warning.at(id.span.clone()), Effect::Skipped);
    }
}

fn check_celestials(stack: &Stack, log: &mut Log) {
    let sprites = celestial_sprites(stack);
    if sprites.len() > MAX_SPRITES {
        let message = format!("the celestials atlas has more than {MAX_SPRITES} sprites");
        return log.add(Rule::Limit.error(message), Effect::SomeDevices);
    }
    let drawn = vanilla_sprites();
    let (mut sizes, mut longest_side, mut largest_file) = (Vec::new(), 0, String::new());
    for (id, sprite) in &sprites {
        let is_drawn =
            id.namespace == "minecraft" && drawn.iter().any(|(path, _)| *path == id.path);
        textures::check_sprite(sprite, is_drawn, log);
        let Ok(size) = sprite.size() else { continue };
        if let Sprite::Texture(file, _) = sprite
            && size.max_element() >= longest_side
        {
            (longest_side, largest_file) = (size.max_element(), file.name());
        }
        sizes.push((id.to_string(), size));
    }
    let padding = log.release.sky.paddings.last().copied().unwrap_or(1);
    let stitched = stitch(&sizes, padding, MAX_SIDE);
    let whole = stitched.as_ref().filter(|atlas| {
        atlas.places.iter().all(Option::is_some) && atlas.size.max_element() <= MAX_SIDE
    });
    // `Stitcher.stitch` throws where it has no room, and `SpriteLoader` makes a crash of that.
    let (diagnostic, effect) = match whole {
        Some(atlas) if atlas.size.max_element() <= COMMON_MAX_SIDE => return,
        Some(atlas) => {
            let message =
                format!("the celestials atlas comes to {}×{}", atlas.size.x, atlas.size.y);
            let note = format!("some integrated GPUs stop at {COMMON_MAX_SIDE}");
            (Rule::AtlasSize.warning(message).note(note), Effect::SomeDevices)
        }
        None => {
            let message = format!("the celestials atlas does not fit {MAX_SIDE}×{MAX_SIDE}");
            let effect = if stitched.is_some() { Effect::Skipped } else { Effect::Crash };
            (Rule::AtlasSize.error(message), effect)
        }
    };
    let hint = "the game pads each sprite and rounds the atlas up to powers of two, so stay just below one";
    log.add(diagnostic.at(Span::of_file(largest_file)).hint(hint), effect);
}
