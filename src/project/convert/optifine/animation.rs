//! The files below `anim`, each of which plays a strip of frames on a part of a picture.
//!
//! The rules are those of OptiFine's `custom_animations.txt` and its `TextureAnimations` class.

use std::path::PathBuf;

use super::keys::Keys;
use super::paths::{find_texture, resolve};
use crate::cubemap::{MAX_FRAMES, Patch};
use crate::project::convert::candidate::Candidate;
use crate::project::convert::converter::Converter;
use crate::project::convert::files::{Files, MAX_FILES, Reason};

/// Notes which files animate which pictures. `home` is OptiFine's folder.
pub fn find(converter: &mut Converter, home: &str) {
    let folder = format!("{home}anim/");
    let is_animation = |path: &str| path.starts_with(&folder) && path.ends_with(".properties");
    let paths = converter.files.paths_where(is_animation);
    if paths.len() > MAX_FILES {
        converter.remark("anim", &format!("looked at only the first {MAX_FILES} animations"));
    }
    for path in paths.into_iter().take(MAX_FILES) {
        let keys = converter.files.text(&path).and_then(|text| Keys::parse(&text));
        let Some(target) = keys.ok().and_then(|mut keys| keys.take("to")) else { continue };
        let texture = resolve(&converter.files, home, &path, &target);
        // Other animations are for the game's own textures, which a pack need not hold.
        if texture.contains("/sky/") && !converter.files.contains(&texture) {
            converter.remark(&path, &format!("left out, as there is no `{target}` to animate"));
        } else {
            converter.files.animations.entry(texture).or_default().push(path);
        }
    }
}

/// Gives a layer the animations of its `texture`.
pub fn apply(candidate: &mut Candidate, files: &Files, home: &str, texture: &str) {
    let mut blending = Vec::new();
    for path in files.animations.get(texture).into_iter().flatten() {
        match read(files, home, path, texture) {
            Ok(Animation { patch, blends, remarks }) => {
                candidate.layer.patches.push(patch);
                if blends {
                    blending.push(path);
                }
                candidate
                    .remarks
                    .extend(remarks.iter().map(|remark| format!("in `{path}`, {remark}")));
            }
            Err(reason) => {
                candidate.remark(format!("left out the animation in `{path}`, as {reason}"))
            }
        }
    }
    if !blending.is_empty() && blending.len() == candidate.layer.patches.len() {
        candidate.layer.cross_fade = Some(true);
        return;
    }
    for path in blending {
        candidate
            .remark(format!("ignored `interpolate` in `{path}`, as others on the picture lack it"));
    }
}

struct Animation {
    patch: Patch<PathBuf>,
    blends: bool,
    remarks: Vec<String>,
}

fn read(files: &Files, home: &str, path: &str, texture: &str) -> Result<Animation, Reason> {
    let mut keys = Keys::parse(&files.text(path)?)?;
    keys.take("to");
    // It only spares OptiFine some of the work of interpolating.
    keys.take("skip");
    let strip = find_texture(files, home, path, &keys.take("from").ok_or("it has no `from`")?);
    let mut required =
        |key: &str| number(&mut keys, key).ok_or(format!("its `{key}` is missing or not valid"));
    let (at, size) = ([required("x")?, required("y")?], [required("w")?, required("h")?]);
    let mut patch = Patch { strip: files.image(&strip)?, at, size, frames: Vec::new() };
    let picture = files.image(texture)?;
    let count_frames =
        |patch: &Patch| patch.count_frames_on(&picture).map_err(|error| error.message);

    let mut order: Vec<_> =
        (0..).map_while(|step| number(&mut keys, &format!("tile.{step}"))).collect();
    if order.is_empty() {
        let count = count_frames(&patch)?.min(MAX_FRAMES as u32 + 1);
        order = (0..count)
            .map(|step| number(&mut keys, &format!("tile.{step}")).unwrap_or(step))
            .collect();
    }
    if order.len() > MAX_FRAMES {
        return Err(format!("it has more than {MAX_FRAMES} frames"));
    }
    let usual_ticks = number(&mut keys, "duration").unwrap_or(1);
    for (step, frame) in order.into_iter().enumerate() {
        let ticks = number(&mut keys, &format!("duration.{step}")).unwrap_or(usual_ticks);
        // OptiFine moves on by at most one frame a tick.
        patch.frames.push([frame, ticks.max(1)]);
    }
    count_frames(&patch)?;
    Ok(Animation {
        patch: patch.with_strip(files.picture(&strip)?),
        blends: keys.read("interpolate", |text| text.parse().ok()).unwrap_or(false),
        remarks: keys.into_remarks(|key| format!("ignored the unknown key `{key}`")),
    })
}

fn number(keys: &mut Keys, key: &str) -> Option<u32> {
    keys.read(key, |text| text.parse().ok())
}
