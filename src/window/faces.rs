//! A layer's faces laid out as a cross, with their broken edges marked.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use eframe::egui::{
    self, Color32, ColorImage, Rect, RichText, Stroke, TextureHandle, Ui, pos2, vec2,
};

use super::wording::sentence;
use crate::cubemap::{self, Face, Options, Seam};
use crate::project::{Images, LayerSpec};

/// Texels along a face, which is enough to judge its edges by.
const FACE_SIZE: u32 = 128;
/// Points along a face on screen.
const CELL: f32 = 64.0;

#[derive(Default)]
pub struct Faces {
    /// What was last sent to be read.
    asked: Option<(Images, Options)>,
    coming: Option<Receiver<Sheet>>,
    sheet: Sheet,
}

#[derive(Default)]
struct Sheet {
    /// One for each of [`Face::ALL`], or none if the images cannot be read.
    textures: Vec<TextureHandle>,
    broken: Vec<Seam>,
    summary: String,
    sets: Vec<String>,
}

impl Faces {
    /// The skies in the layer's folder or zip.
    pub fn sets(&self) -> &[String] {
        &self.sheet.sets
    }

    /// Reads the images again when they are next shown.
    pub fn outdate(&mut self) {
        self.asked = None;
    }

    pub fn show(&mut self, ui: &mut Ui, layer: &LayerSpec) {
        self.keep_up_with(layer, ui.ctx());
        if !self.sheet.textures.is_empty() {
            self.cross(ui);
        }
        let summary = if self.coming.is_some() { "reading…" } else { &self.sheet.summary };
        ui.label(RichText::new(sentence(summary)).size(11.0));
    }

    fn cross(&self, ui: &mut Ui) {
        let (_, area) = ui.allocate_space(vec2(4.0, 3.0) * CELL);
        let cell =
            |face| Rect::from_min_size(area.min + place_in_cross(face) * CELL, vec2(CELL, CELL));
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        for (face, texture) in Face::ALL.into_iter().zip(&self.sheet.textures) {
            ui.painter().rect_filled(cell(face), 0, Color32::from_gray(40));
            ui.painter().image(texture.id(), cell(face), whole, Color32::WHITE);
        }
        for bank in self.sheet.broken.iter().flat_map(|seam| seam.banks) {
            let cell = cell(bank.face).shrink(1.5);
            let corners =
                [cell.left_top(), cell.right_top(), cell.right_bottom(), cell.left_bottom()];
            let ends = [0, 1].map(|end| corners[(bank.side as usize + end) % 4]);
            ui.painter().line_segment(ends, Stroke::new(3.0, Color32::from_rgb(255, 40, 40)));
        }
    }

    /// One layer is read at a time, so dragging a slider never piles up work.
    fn keep_up_with(&mut self, layer: &LayerSpec, context: &egui::Context) {
        match self.coming.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(sheet)) => self.sheet = sheet,
            _ => {}
        }
        self.coming = None;
        let wanted = Some((layer.images.clone(), layer.image_options()));
        if self.asked != wanted {
            let (sender, receiver) = mpsc::channel();
            self.asked = wanted;
            self.coming = Some(receiver);
            let (layer, context) = (layer.clone(), context.clone());
            std::thread::spawn(move || {
                let _ = sender.send(Sheet::read(layer, &context));
                context.request_repaint();
            });
        }
    }
}

/// Its column and row.
fn place_in_cross(face: Face) -> egui::Vec2 {
    match face {
        Face::West => vec2(0.0, 1.0),
        Face::North => vec2(1.0, 1.0),
        Face::East => vec2(2.0, 1.0),
        Face::South => vec2(3.0, 1.0),
        Face::Up => vec2(1.0, 0.0),
        Face::Down => vec2(1.0, 2.0),
    }
}

impl Sheet {
    fn read(layer: LayerSpec, context: &egui::Context) -> Self {
        let sets = match &layer.images {
            Images::One(place) => cubemap::list_sets(place).unwrap_or_default(),
            _ => Vec::new(),
        };
        // Faces that are refused for their edges are the ones that most need to be seen.
        let as_they_are =
            |_| LayerSpec { keep_orientation: true, ..layer.clone() }.load_small(FACE_SIZE);
        let Ok(sky) = layer.load_small(FACE_SIZE).or_else(as_they_are) else {
            return Self { sets, summary: "there are no faces to show".into(), ..Self::default() };
        };
        let texture = |face: Face| {
            let image = sky.cubemap.face(face).to_rgba8();
            let image = ColorImage::from_rgba_unmultiplied([image.width() as usize; 2], &image);
            context.load_texture(face.to_string(), image, egui::TextureOptions::LINEAR)
        };
        // The size is the thumbnails', and not the pack's.
        let remarks = sky.summary.split("; ").filter(|remark| !remark.starts_with("scaled faces"));
        Self {
            textures: Face::ALL.map(texture).into(),
            broken: cubemap::visible_seams(&sky.cubemap),
            summary: remarks.collect::<Vec<_>>().join("; "),
            sets,
        }
    }
}
