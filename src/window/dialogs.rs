//! What comes up in front of the picture: the first screen, a receipt, and a question.

use eframe::egui::{
    self, Align, Align2, Button, Context, Id, Key, Layout, Modal, Rect, RichText, Ui, Vec2,
};
use indicatif::HumanBytes;

use super::action::{Action, Purpose};
use super::shipping::Receipt;
use super::state::State;
use super::{style, wording};

const WIDTH: f32 = 460.0;
/// Three fill a row.
const BUTTON_SIZE: Vec2 = Vec2::new(150.0, 30.0);
const NAME_WIDTH: f32 = 44.0;

/// What to do with changes that are not saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Save,
    Discard,
    Cancel,
}

pub fn welcome(context: &Context, picture: Rect, state: &mut State) {
    let area = egui::Area::new(Id::unique("welcome"))
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(picture.center());
    area.show(context, |ui| frame(context).show(ui, |ui| welcome_text(ui, state)));
}

fn welcome_text(ui: &mut Ui, state: &mut State) {
    ui.set_width(WIDTH);
    ui.label(RichText::new("Make a sky").size(26.0).strong());
    ui.add_space(6.0);
    let text = "Drop a sky picture or a folder of six faces on this window. \
        Drop two, and the darker one becomes the night.\n\n\
        You can also drop an OptiFine pack to convert it, or any pack to look at it.";
    ui.label(RichText::new(text).size(15.0));
    ui.add_space(12.0);
    ui.horizontal(|ui| {
        if main_button(ui, "Open files…") {
            state.actions.push(Action::Choose(Purpose::Open { is_folder: false }));
        }
        if button(ui, "Open a folder…") {
            state.actions.push(Action::Choose(Purpose::Open { is_folder: true }));
        }
        if button(ui, "Try an example") {
            state.actions.push(Action::OpenExample);
        }
    });
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label("No picture?");
        if ui.link("Start with colours").clicked() {
            state.actions.push(Action::AddColors);
        }
        ui.label("or");
        if ui.link("look at the game's own sky").clicked() {
            state.wants_welcome = false;
        }
    });
}

/// Tells whether it was closed.
pub fn receipt(context: &Context, receipt: &Receipt) -> bool {
    let modal = Modal::new(Id::unique("receipt")).frame(frame(context)).show(context, |ui| {
        heading(ui, receipt.title);
        for advice in &receipt.advice {
            ui.label(RichText::new(*advice).size(15.0));
        }
        for file in &receipt.files {
            ui.separator();
            copyable(ui, "File", &file.path.display().to_string());
            if let Some(download) = &file.download {
                fact(ui, "Size", |ui| _ = ui.label(HumanBytes(download.bytes).to_string()));
                copyable(ui, "SHA-1", &download.sha1);
            }
        }
        ui.separator();
        egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| report(ui, receipt));
        ui.add_space(8.0);
        ui.horizontal(|ui| main_button(ui, "OK")).inner || is_entered(ui)
    });
    modal.inner || modal.should_close()
}

fn report(ui: &mut Ui, receipt: &Receipt) {
    wording::show_all(ui, &receipt.warnings);
    let list = |ui: &mut Ui, lines: &[String]| {
        for line in lines {
            ui.weak(wording::plain(line));
        }
    };
    list(ui, &receipt.report);
    if !receipt.limits.is_empty() {
        ui.collapsing("What some releases cannot do", |ui| list(ui, &receipt.limits));
    }
}

pub fn ask_about_changes(context: &Context, name: &str) -> Option<Answer> {
    let mut answer = None;
    let modal = Modal::new(Id::unique("changes")).frame(frame(context)).show(context, |ui| {
        heading(ui, &format!("Save the changes to {name}?"));
        ui.label(RichText::new("They will be lost if you do not.").size(15.0));
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if main_button(ui, "Save") || is_entered(ui) {
                answer = Some(Answer::Save);
            }
            if button(ui, "Do not save") {
                answer = Some(Answer::Discard);
            }
            if button(ui, "Cancel") {
                answer = Some(Answer::Cancel);
            }
        });
    });
    answer.or(modal.should_close().then_some(Answer::Cancel))
}

fn frame(context: &Context) -> egui::Frame {
    egui::Frame::popup(&context.global_style()).inner_margin(24)
}

fn heading(ui: &mut Ui, text: &str) {
    ui.set_width(WIDTH);
    ui.label(RichText::new(text).size(21.0).strong());
    ui.add_space(4.0);
}

fn button(ui: &mut Ui, name: &str) -> bool {
    ui.add(Button::new(name).min_size(BUTTON_SIZE)).clicked()
}

/// The one that most people want.
fn main_button(ui: &mut Ui, name: &str) -> bool {
    ui.add(style::main_button(name).min_size(BUTTON_SIZE)).clicked()
}

fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter))
}

fn fact(ui: &mut Ui, name: &str, value: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let name = ui.weak(name);
        ui.add_space(NAME_WIDTH - name.rect.width());
        value(ui);
    });
}

fn copyable(ui: &mut Ui, name: &str, text: &str) {
    fact(ui, name, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if ui.small_button("Copy").clicked() {
                ui.ctx().copy_text(text.to_owned());
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| ui.monospace(text));
        });
    });
}
