//! Textures and their `.mcmeta`, as the game reads them.
//!
//! The game decodes with stb_image, which looks at no checksum and wants the file whole.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use glam::UVec2;
use image::{DynamicImage, GrayAlphaImage, RgbaImage};
use png::{DecodingError, Transformations};

use super::Resource;
use super::files::Stamp;
use super::json::{Json, Syntax};
use crate::diagnostic::Span;
use crate::game::Release;
use crate::game::sky::MAX_SIDE;
use crate::sync::lock;
use crate::{Diagnostic, Error, Result};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The signature and the `IHDR` chunk, with room to spare.
const HEADER_BYTES: u64 = 64;
/// How many verdicts on files are remembered.
const MAX_REMEMBERED: usize = 1024;

/// The `animation` section of a `.mcmeta` (`AnimationMetadataSection`).
#[derive(Clone, Debug)]
pub struct Animation {
    width: Option<u32>,
    height: Option<u32>,
    span: Span,
}

impl Animation {
    pub fn read(metadata: &Json) -> Result<Option<Self>> {
        metadata.optional("animation", |json| {
            json.optional("frametime", Json::positive)?;
            json.optional("interpolate", Json::flag)?;
            json.each_of("frames", |frame| {
                if !frame.is_object() {
                    return frame.at_least(0);
                }
                frame.optional("time", Json::positive)?;
                frame.require("index")?.at_least(0)
            })?;
            Ok(Self {
                width: json.optional("width", Json::positive)?,
                height: json.optional("height", Json::positive)?,
                span: json.key_span(),
            })
        })
    }

    /// Fails unless a picture of the size `whole` is cut into whole frames (`SpriteResourceLoader`).
    pub fn frame_size(&self, whole: UVec2) -> Result<UVec2> {
        let size = match (self.width, self.height) {
            (None, None) => UVec2::splat(whole.min_element()),
            (width, height) => UVec2::new(width.unwrap_or(whole.x), height.unwrap_or(whole.y)),
        };
        if whole % size != UVec2::ZERO {
            let message = format!(
                "a picture of {}×{} cannot be cut into frames of {}×{}",
                whole.x, whole.y, size.x, size.y
            );
            return Err(Diagnostic::error(message).at(self.span.clone()).into());
        }
        Ok(size)
    }
}

impl Resource<'_> {
    /// The `.mcmeta` of this texture, if it has one that the game can read.
    pub fn metadata(&self) -> Option<serde_json::Value> {
        Some(self.texture_metadata().ok()??.to_value())
    }

    pub(crate) fn texture_metadata(&self) -> Result<Option<Json>> {
        match (self.metadata_file(), self.release()) {
            (Some(file), Some(release)) => read_metadata(&file, release).map(Some),
            _ => Ok(None),
        }
    }
}

/// Reads a `.mcmeta`, and fails if its `texture` section is bad (`TextureMetadataSection`).
pub fn read_metadata(file: &Resource, release: &Release) -> Result<Json> {
    let metadata = file.json(Syntax::of_metadata(release))?;
    metadata.optional("texture", |texture| {
        texture.optional("blur", Json::flag)?;
        texture.optional("clamp", Json::flag)?;
        // These came in with the celestials atlas.
        if release.loader.textures.has_celestials_atlas {
            let strategies = ["auto", "mean", "cutout", "strict_cutout", "dark_cutout"];
            texture.optional("mipmap_strategy", |json| json.one_of(&strategies))?;
            texture.optional("alpha_cutoff_bias", Json::number)?;
        }
        Ok(())
    })?;
    Ok(metadata)
}

/// The size of a PNG, read from its header.
pub fn size(file: &Resource) -> Result<UVec2> {
    let header = file.start(HEADER_BYTES)?;
    if !header.starts_with(SIGNATURE) {
        let error = match other_format(file) {
            Some(format) => Diagnostic::error(format!("this is a {format} under a PNG's name")),
            None => Diagnostic::error("this is not a PNG"),
        };
        let error = error.at(Span::of_file(file.name()));
        return Err(error.hint("export it as PNG from a picture editor").into());
    }
    let mut decoder = decoder(&header);
    Ok(decoder.read_header_info().map_err(|cause| damaged(file, cause))?.size().into())
}

/// The name of the file's format, if that is another than PNG.
pub fn other_format(file: &Resource) -> Option<String> {
    let format = image::guess_format(&file.start(HEADER_BYTES).ok()?).ok()?;
    (format != image::ImageFormat::Png).then(|| format!("{format:?}").to_uppercase())
}

/// Fails where the game could not decode the file. Decoding a sky takes longer than all the rest
/// of a check, so each saved file is decoded once, and one that we made in memory never.
pub fn verify(file: &Resource) -> Result<()> {
    type Verdict = Arc<OnceLock<Result<(), String>>>;
    static VERDICTS: LazyLock<Mutex<HashMap<Stamp, Verdict>>> = LazyLock::new(Mutex::default);

    let size = size(file)?;
    if size.max_element() > MAX_SIDE {
        return Ok(());
    }
    let Some(stamp) = file.stamp() else { return Ok(()) };
    let verdict = {
        let mut verdicts = lock(&VERDICTS);
        if verdicts.len() >= MAX_REMEMBERED {
            verdicts.clear();
        }
        verdicts.entry(stamp).or_default().clone()
    };
    let outcome = match verdict.get() {
        Some(outcome) => outcome,
        None => {
            // A failure to read is not remembered, as another program may only be holding the file.
            let bytes = file.bytes()?;
            verdict.get_or_init(|| skim(&bytes).map_err(|cause| cause.to_string()))
        }
    };
    outcome.clone().map_err(|cause| damaged(file, cause))
}

/// Decodes a PNG row by row, and keeps nothing.
fn skim(bytes: &[u8]) -> Result<(), DecodingError> {
    let mut reader = decoder(bytes).read_info()?;
    while reader.next_row()?.is_some() {}
    reader.finish()
}

pub fn decode(file: &Resource) -> Result<RgbaImage> {
    let size = size(file)?;
    if size.as_u64vec2().element_product() > u64::from(MAX_SIDE).pow(2) {
        let cause = format!("it has more pixels than {MAX_SIDE}×{MAX_SIDE}");
        return Err(Diagnostic::cannot("read", file.name(), cause).into());
    }
    let bytes = file.bytes()?;
    let mut decoder = decoder(&bytes);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(|cause| damaged(file, cause))?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(|cause| damaged(file, cause))?;
    let picture = match frame.color_type {
        png::ColorType::GrayscaleAlpha => GrayAlphaImage::from_raw(size.x, size.y, pixels)
            .map(|gray| DynamicImage::from(gray).into_rgba8()),
        _ => RgbaImage::from_raw(size.x, size.y, pixels),
    };
    picture.ok_or_else(|| damaged(file, "it holds too few pixels"))
}

fn decoder(bytes: &[u8]) -> png::Decoder<Cursor<&[u8]>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.ignore_checksums(true);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

fn damaged(file: &Resource, cause: impl ToString) -> Error {
    let error = Diagnostic::error("this is not a whole PNG").at(Span::of_file(file.name()));
    error.note(cause.to_string()).into()
}
