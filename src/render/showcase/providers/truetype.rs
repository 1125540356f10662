//! Glyphs from a TrueType font (`TrueTypeGlyphProvider`). The game draws them with FreeType, so
//! their edges may differ a little from ours.

use std::collections::HashSet;
use std::fmt::Display;

use glam::{DVec2, Vec2};
use image::RgbaImage;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::outline::{HintingInstance, HintingOptions};
use skrifa::{FontRef, MetadataProvider};
use vello_cpu::kurbo::{Affine, BezPath};
use vello_cpu::{Pixmap, RenderContext, Resources, color};

use super::PAGE_SIDE;
use super::glyph::Provided;
use crate::pack::Resource;
use crate::pack::json::Json;
use crate::{Diagnostic, Result};

pub fn read(json: &Json, file: &Resource, wanted: &HashSet<char>) -> Result<Vec<(char, Provided)>> {
    let size = json.optional("size", Json::number)?.unwrap_or(11.0);
    let oversample = json.optional("oversample", Json::number)?.unwrap_or(1.0);
    let shift = json.optional("shift", |shift| shift.numbers(2))?;
    let shift = shift.map_or(DVec2::ZERO, |shift| DVec2::from_slice(&shift)) * oversample;
    let skipped = match json.get("skip") {
        Some(list) if list.is_list() => list.each(Json::string)?.concat(),
        Some(letters) => letters.string()?.to_owned(),
        None => String::new(),
    };

    let unreadable =
        |cause: &dyn Display| Diagnostic::cannot("read", file.name(), cause.to_string());
    let bytes = file.bytes()?;
    let font = FontRef::new(&bytes).map_err(|cause| unreadable(&cause))?;
    let (outlines, letters) = (font.outline_glyphs(), font.charmap());
    let size = Size::new((size * oversample).round() as f32);
    let hinting =
        HintingInstance::new(&outlines, size, LocationRef::default(), HintingOptions::default());
    let hinting = hinting.map_err(|cause| unreadable(&cause))?;
    let metrics = font.glyph_metrics(size, LocationRef::default());

    let mut glyphs = Vec::new();
    for &letter in wanted.iter().filter(|letter| !skipped.contains(**letter)) {
        let Some(id) = letters.map(letter) else { continue };
        let Some(outline) = outlines.get(id) else { continue };
        let mut elements = Vec::new();
        let hinted = outline.draw(&hinting, &mut elements).map_err(|cause| unreadable(&cause))?;
        let advance = hinted.advance_width.or(metrics.advance_width(id)).unwrap_or_default();
        // A font's y runs up, and a picture's down.
        let path = Affine::translate((shift.x, shift.y)) * Affine::FLIP_Y * path_of(&elements);
        let scale = 1.0 / oversample as f32;
        glyphs.extend(fill(&path, scale, advance.round() * scale).map(|glyph| (letter, glyph)));
    }
    Ok(glyphs)
}

fn path_of(elements: &[PathElement]) -> BezPath {
    let mut path = BezPath::new();
    for &element in elements {
        match element {
            PathElement::MoveTo { x, y } => path.move_to((x, y)),
            PathElement::LineTo { x, y } => path.line_to((x, y)),
            PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to((cx0, cy0), (x, y)),
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                path.curve_to((cx0, cy0), (cx1, cy1), (x, y));
            }
            PathElement::Close => path.close_path(),
        }
    }
    path
}

/// `None` if no page could hold it.
fn fill(path: &BezPath, scale: f32, advance: f32) -> Option<Provided> {
    let bounds = path.control_box().expand();
    if bounds.size().max_side() > f64::from(PAGE_SIDE) {
        return None;
    }
    let (width, height) = (bounds.width() as u16, bounds.height() as u16);
    if width == 0 || height == 0 {
        return Some(Provided::space(advance));
    }
    let (mut canvas, mut pixels) = (RenderContext::new(width, height), Pixmap::new(width, height));
    canvas.set_transform(Affine::translate(-bounds.origin().to_vec2()));
    canvas.set_paint(color::palette::css::WHITE);
    canvas.fill_path(path);
    canvas.flush();
    canvas.render(&mut pixels, &mut Resources::new());
    let texels = pixels.data_as_u8_slice().to_vec();
    Some(Provided {
        picture: RgbaImage::from_raw(width.into(), height.into(), texels)?,
        is_grey: true,
        scale,
        bearing: Vec2::new(bounds.x0 as f32, -bounds.y0 as f32) * scale,
        ..Provided::space(advance)
    })
}
