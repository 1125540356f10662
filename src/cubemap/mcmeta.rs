//! A `.mcmeta` that makes a picture a strip of frames.

use std::io::Read;

use glam::{UVec2, uvec2};
use serde::Deserialize;
use serde_json::Value;

use super::shape::layout_of_shape;
use super::strip::{Patch, Strips};
use super::{ImageFile, Layout, MAX_FRAMES};
use crate::Result;
use crate::diagnostic::{SourceFile, shown};
use crate::pack::json::{Json, Syntax};

const MAX_METADATA_BYTES: u64 = 1 << 20;

/// The animation that the `.mcmeta` beside `file` describes, if there is one.
pub fn strip_of(file: &ImageFile, layout: Option<Layout>, is_face: bool) -> Result<Option<Strips>> {
    let Some(animation) = read_metadata(file)? else { return Ok(None) };
    let whole = file.header()?.size();
    let width = animation.width.map_or(whole.x, |Whole(width)| width);
    let heights = match animation.height {
        Some(Whole(height)) => vec![height],
        None if is_face => vec![width],
        None => usual_heights(width, whole.y, layout),
    };
    let size = match heights[..] {
        _ if heights.contains(&whole.y) && width == whole.x => return Ok(None),
        [] if layout_of_shape(whole).is_some() => return Ok(None),
        [height] => uvec2(width, height),
        _ => {
            let error = file.cannot("it is unclear how high each of its frames is");
            return Err(error.hint("add a `height` to the `animation` in its .mcmeta").into());
        }
    };
    if size.min_element() == 0 || whole % size != UVec2::ZERO {
        let cause = format!("it does not divide into frames of {}×{}", size.x, size.y);
        return Err(file.cannot(cause).into());
    }
    let count = (whole / size).as_u64vec2().element_product().min(MAX_FRAMES as u64 + 1) as u32;
    let ticks = animation.frametime.unwrap_or(Whole(1));
    let listed =
        animation.frames.unwrap_or_else(|| (0..count).map(Whole).map(Listed::Number).collect());
    let mut frames = Vec::new();
    for frame in listed {
        let (Whole(index), Whole(ticks)) = match frame {
            Listed::Number(index) => (index, ticks),
            Listed::Timed { index, time } => (index, time.unwrap_or(ticks)),
        };
        // The game passes over the others too (`SpriteContents.createAnimatedTexture`).
        if index < count && ticks > 0 {
            frames.push([index, ticks]);
        }
    }
    let patch = Patch { strip: file.clone(), at: [0, 0], size: size.into(), frames };
    Strips::of_whole_frames(patch, animation.interpolate).map(Some)
}

/// The heights that a sky of `width` can have, in a strip of the height `whole`.
///
/// To the game a frame with no size is square, which a whole sky seldom is.
fn usual_heights(width: u32, whole: u32, asked: Option<Layout>) -> Vec<u32> {
    let height = |shape: UVec2| (u64::from(width) * u64::from(shape.y) / u64::from(shape.x)) as u32;
    let shapes = match asked {
        Some(layout) => vec![layout.usual_shape()],
        None => [Layout::Panorama, Layout::Optifine, Layout::Cross].map(Layout::usual_shape).into(),
    };
    shapes.into_iter().map(height).filter(|&height| whole.is_multiple_of(height)).collect()
}

/// The `animation` of a `.mcmeta` (`AnimationMetadataSection`).
#[derive(Deserialize)]
struct Metadata {
    width: Option<Whole>,
    height: Option<Whole>,
    frametime: Option<Whole>,
    frames: Option<Vec<Listed>>,
    #[serde(default)]
    interpolate: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a frame's number, or its `index` and `time`")]
enum Listed {
    Number(Whole),
    Timed { index: Whole, time: Option<Whole> },
}

/// The game's `JsonOps` takes `3.0` for 3.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
struct Whole(u32);

impl TryFrom<Value> for Whole {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value.as_f64() {
            Some(number) if f64::from(number as u32) == number => Ok(Self(number as u32)),
            _ => Err(format!("expected a whole number from 0 up, not {value}")),
        }
    }
}

fn read_metadata(picture: &ImageFile) -> Result<Option<Metadata>> {
    let Some(file) = picture.metadata_file() else { return Ok(None) };
    let mut bytes = Vec::new();
    let read = file.open()?.take(MAX_METADATA_BYTES).read_to_end(&mut bytes);
    read.map_err(|cause| file.cannot(cause))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    // A still picture needs nothing from its .mcmeta, however broken that is.
    if !text.contains("animation") {
        return Ok(None);
    }
    let source = SourceFile::new(shown(file.path()), text);
    let json = Json::parse(&source, Syntax::Lenient)?.to_value();
    serde_path_to_error::deserialize(&json["animation"]).map_err(|error| {
        let key = format!("animation.{}", error.path());
        let cause = format!("its `{}` is wrong: {}", key.trim_end_matches('.'), error.inner());
        file.cannot(cause).into()
    })
}
