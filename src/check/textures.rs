//! The pictures that the sky and post effects load, and the `.mcmeta` beside each.

use super::{Effect, Log};
use crate::diagnostic::Severity;
use crate::pack::atlas::Sprite;
use crate::pack::{Stack, texture};
use crate::{Diagnostic, Rule};

/// What stb_image reads besides PNG, as the `image` crate names it.
const OTHER_FORMATS: [&str; 3] = ["JPEG", "BMP", "GIF"];

/// The sky's textures that are in no atlas.
pub fn check(stack: &Stack, log: &mut Log) {
    for name in log.release.loader.textures.plain_sky_textures {
        check_plain(stack, &format!("assets/minecraft/textures/environment/{name}"), log);
    }
}

/// A texture that the game loads by itself.
pub fn check_plain(stack: &Stack, path: &str, log: &mut Log) {
    let rules = log.release.loader.textures;
    let own = |path: &str| stack.find(path).filter(|file| !file.is_vanilla);
    let is_other_format = |file: &_| {
        !rules.checks_png_header
            && texture::other_format(file).is_some_and(|name| OTHER_FORMATS.contains(&&*name))
    };
    let picture = own(path).filter(|file| !is_other_format(file));
    let bad_picture = picture.and_then(|file| texture::verify(&file).err());
    let metadata = own(&format!("{path}.mcmeta"));
    let bad_metadata = metadata.and_then(|file| texture::read_metadata(&file, log.release).err());
    for (fault, if_not_fatal) in
        [(bad_picture, Effect::MissingTexture), (bad_metadata, Effect::Skipped)]
    {
        match fault {
            // `TextureManager.scheduleLoad` lets the failure through (seen in the game).
            Some(error) if rules.bad_texture_is_fatal => {
                let note = "until the game has used this texture, it takes it for missing instead";
                log.add(error.under(Rule::Texture).note(note), Effect::PacksOff);
            }
            Some(error) => log.add(as_warning(*error), if_not_fatal),
            None => {}
        }
    }
}

/// `SpriteResourceLoader` logs a sprite that it cannot read, and leaves it out (seen in the game).
pub fn check_sprite(sprite: &Sprite, is_drawn: bool, log: &mut Log) {
    let verdict = match sprite {
        Sprite::Texture(file, _) if is_drawn && !file.is_vanilla => texture::verify(file),
        _ => Ok(()),
    };
    if let Err(error) = verdict.and_then(|()| sprite.size()) {
        log.add(
            as_warning(*error),
            if is_drawn { Effect::MissingTexture } else { Effect::Skipped },
        );
    }
}

fn as_warning(fault: Diagnostic) -> Diagnostic {
    fault.under(Rule::Texture).with_severity(Severity::Warning)
}
