//! The top of the panel: the name, the files, the mode and the release.

use eframe::egui::containers::menu::MenuButton;
use eframe::egui::{Align, Button, ComboBox, Label, Layout, ProgressBar, RichText, Ui, vec2};

use crate::game::Release;
use crate::generate::Mode;
use crate::window::action::{Action, Purpose};
use crate::window::loader::Loaded;
use crate::window::state::{State, Tab};
use crate::window::style;

const HEIGHT: f32 = 22.0;
/// The widths of buttons that fill a row by threes and by fours.
const THIRD: f32 = 102.0;
const QUARTER: f32 = 75.0;

/// The name, and what is being worked on.
pub fn title(ui: &mut Ui, state: &State, frame_rate: Option<f32>) {
    ui.horizontal(|ui| {
        ui.set_height(HEIGHT);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(step) = state.errand_step.or(state.loading_step) {
                ui.add(ProgressBar::new(step.share_done).text(step.name).desired_width(110.0));
            } else {
                ui.weak(frame_rate.map_or(String::new(), |rate| format!("{rate:.0} fps")));
            }
            let name = Label::new(RichText::new(state.title()).heading().strong()).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
        });
    });
}

pub fn files(ui: &mut Ui, state: &mut State) {
    let (document, actions) = (state.document.as_ref(), &mut state.actions);
    let size = vec2(QUARTER, HEIGHT);
    ui.horizontal(|ui| {
        let menu = MenuButton::from_button(Button::new("File").min_size(size));
        menu.ui(ui, |ui| file_menu(ui, document.is_some(), actions));
        let Some(document) = document else { return };
        for (name, works, action) in [
            ("Save", true, Action::Save),
            ("Undo", document.can_undo(), Action::Undo),
            ("Redo", document.can_redo(), Action::Redo),
        ] {
            if ui.add_enabled(works, Button::new(name).min_size(size)).clicked() {
                actions.push(action);
            }
        }
    });
    if document.is_some() {
        ui.horizontal(|ui| {
            ui.add_enabled_ui(state.errand_step.is_none(), |ui| shipping(ui, actions))
        });
    }
}

fn file_menu(ui: &mut Ui, has_sky: bool, actions: &mut Vec<Action>) {
    let open = |is_folder| Action::Choose(Purpose::Open { is_folder });
    for (name, keys, works, action) in [
        ("New sky", "Ctrl+N", true, Action::New),
        ("Open files…", "Ctrl+O", true, open(false)),
        ("Open a folder…", "Ctrl+Shift+O", true, open(true)),
        ("Save as…", "Ctrl+Shift+S", has_sky, Action::Choose(Purpose::Save)),
    ] {
        if ui.add_enabled(works, Button::new(name).shortcut_text(keys)).clicked() {
            actions.push(action);
        }
    }
}

fn shipping(ui: &mut Ui, actions: &mut Vec<Action>) {
    let mut add = |button: Button, quarters: f32, help: &str, action| {
        let width =
            quarters * (QUARTER + ui.spacing().item_spacing.x) - ui.spacing().item_spacing.x;
        if ui.add(button.min_size(vec2(width, HEIGHT))).on_hover_text(help).clicked() {
            actions.push(action);
        }
    };
    add(style::main_button("Install"), 1.0, "Puts the pack in your own game", Action::Install);
    add(Button::new("Export…"), 1.0, "Writes the pack as a zip to share", Action::Export);
    add(
        Button::new("Add to a server pack…"),
        2.0,
        "Makes a copy of your server's pack with this sky in it",
        Action::Choose(Purpose::ServerPack),
    );
}

pub fn mode(ui: &mut Ui, state: &mut State, loaded: &Loaded) {
    let current = match &state.document {
        Some(document) => Ok(document.opened.project.sky.mode),
        None => loaded.mode.clone(),
    };
    ui.horizontal(|ui| {
        for (mode, name, help) in [
            (Mode::Vanilla, "0  Vanilla", "Mode 0: players see the game's own sky"),
            (Mode::Turning, "1  Turning", "Mode 1: the sky turns with the sun"),
            (Mode::Still, "2  Still", "Mode 2: the sky stands still"),
        ] {
            let button = Button::new(name).selected(current == Ok(mode));
            let button = ui.add_enabled(current.is_ok(), button.min_size(vec2(THIRD, HEIGHT)));
            let button = match &current {
                Ok(_) => button.on_hover_text(help),
                Err(reason) => button.on_disabled_hover_text(reason),
            };
            if button.clicked() {
                state.actions.push(Action::SwitchMode(mode));
            }
        }
    });
}

pub fn release(ui: &mut Ui, state: &mut State, loaded: &Loaded) {
    ui.horizontal(|ui| {
        ui.label("Preview in");
        let shown = state.request.release.or(loaded.release);
        let menu = ComboBox::from_id_salt("release").width(THIRD).height(560.0);
        menu.selected_text(shown.map_or("", |release| release.name)).show_ui(ui, |ui| {
            for release in Release::all().rev() {
                let remark = if release.provisional { " (provisional)" } else { "" };
                let name = format!("{release}{remark}");
                if ui.selectable_label(shown == Some(release), name).clicked() {
                    state.request.release = Some(release);
                }
            }
        });
        ui.checkbox(&mut state.request.beside_vanilla, "Beside vanilla");
    });
}

pub fn tabs(ui: &mut Ui, state: &mut State) {
    ui.horizontal(|ui| {
        for (tab, name) in
            [(Tab::Layers, "Layers"), (Tab::Sky, "Sky"), (Tab::Pack, "Pack"), (Tab::View, "View")]
        {
            let button = Button::new(name).selected(state.tab == tab);
            if ui.add_sized([QUARTER, HEIGHT], button).clicked() {
                state.tab = tab;
            }
        }
    });
    ui.add_space(3.0);
}
