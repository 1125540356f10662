//! How the window looks.

use eframe::egui::{self, Button, CollapsingHeader, Color32, RichText};

const BLUE: Color32 = Color32::from_rgb(52, 104, 186);
const GREEN: Color32 = Color32::from_rgb(46, 130, 76);

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals.panel_fill = Color32::from_rgb(22, 25, 33);
        style.visuals.selection.bg_fill = BLUE;
        style.visuals.selection.stroke.color = Color32::WHITE;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(185);
        style.visuals.weak_text_alpha = 0.75;
        style.visuals.slider_trailing_fill = true;
        style.spacing.slider_width = 170.0;
        style.spacing.item_spacing = [5.0, 5.0].into();
    });
}

/// A button for the step that most people want next.
pub fn main_button(name: &str) -> Button<'_> {
    Button::new(RichText::new(name).color(Color32::WHITE)).fill(GREEN)
}

/// The title of a part of the panel that can be folded.
pub fn section(title: &str) -> CollapsingHeader<'_> {
    CollapsingHeader::new(RichText::new(title).strong())
}
