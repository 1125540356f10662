//! What comes up in front of the picture: the first screen, a receipt, and a question.

use eframe::egui::{self, Align2, Button, Context, Id, Key, Modal, Rect, RichText, Ui};
use indicatif::HumanBytes;

use super::action::{Action, Purpose};
use super::shipping::Receipt;
use super::wording;

const WIDTH: f32 = 460.0;

/// What to do with changes that are not saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Save,
    Discard,
    Cancel,
}

pub fn welcome(context: &Context, picture: Rect, actions: &mut Vec<Action>) {
    let area = egui::Area::new(Id::unique("welcome"))
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(picture.center());
    area.show(context, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(24).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.label(RichText::new("Make a sky").size(26.0).strong());
            ui.add_space(6.0);
            let text = "Drop a sky picture or a folder of six faces on this window. \
                Drop two, and the darker one becomes the night.\n\n\
                You can also drop an OptiFine pack to convert it, or any pack to look at it.";
            ui.label(RichText::new(text).size(15.0));
            ui.add_space(12.0);
            ui.horizontal(|ui| {
                let choices = [
                    ("Open pictures…", Action::Choose(Purpose::Open { is_folder: false })),
                    ("Open a folder…", Action::Choose(Purpose::Open { is_folder: true })),
                    ("Try an example", Action::OpenExample),
                ];
                let chosen = choices.into_iter().filter(|(name, _)| button(ui, name));
                actions.extend(chosen.map(|(_, action)| action));
            });
        });
    });
}

/// Tells whether it was closed.
pub fn receipt(context: &Context, receipt: &Receipt) -> bool {
    let modal = Modal::new(Id::unique("receipt")).show(context, |ui| {
        heading(ui, receipt.title);
        for file in &receipt.files {
            copyable(ui, "Where", &file.path.display().to_string());
            if let Some(download) = &file.download {
                ui.label(format!("Size: {}", HumanBytes(download.bytes)));
                copyable(ui, "SHA-1", &download.sha1);
            }
            ui.separator();
        }
        for advice in &receipt.advice {
            ui.label(*advice);
        }
        let area = egui::ScrollArea::vertical().max_height(200.0);
        area.show(ui, |ui| {
            wording::show_all(ui, &receipt.warnings);
            for line in &receipt.report {
                ui.weak(wording::plain(line));
            }
        });
        button(ui, "OK") || is_entered(ui)
    });
    modal.inner || modal.should_close()
}

pub fn ask_about_changes(context: &Context, name: &str) -> Option<Answer> {
    let modal = Modal::new(Id::unique("changes")).show(context, |ui| {
        heading(ui, &format!("Save the changes to {name}?"));
        ui.label("They will be lost if you do not.");
        let answers =
            [("Save", Answer::Save), ("Do not save", Answer::Discard), ("Cancel", Answer::Cancel)];
        let row =
            ui.horizontal(|ui| answers.map(|(name, answer)| button(ui, name).then_some(answer)));
        row.inner.into_iter().flatten().next().or(is_entered(ui).then_some(Answer::Save))
    });
    modal.inner.or(modal.should_close().then_some(Answer::Cancel))
}

fn heading(ui: &mut Ui, text: &str) {
    ui.set_width(WIDTH);
    ui.heading(RichText::new(text).strong());
    ui.add_space(4.0);
}

fn button(ui: &mut Ui, name: &str) -> bool {
    ui.add(Button::new(name).min_size([150.0, 30.0].into())).clicked()
}

fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter))
}

fn copyable(ui: &mut Ui, name: &str, text: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("{name}:"));
        ui.monospace(text);
        if ui.small_button("Copy").clicked() {
            ui.ctx().copy_text(text.to_owned());
        }
    });
}
