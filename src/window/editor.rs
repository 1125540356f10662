//! Opens, saves and exports the sky, and asks before anything is lost.

use std::path::PathBuf;

use eframe::egui::{Context, ViewportCommand};

use super::action::{Action, Purpose};
use super::config::Config;
use super::dialogs::{self, Answer};
use super::document::Document;
use super::errands::{Errands, Message};
use super::opening::{self, Content, Found, Open, Opening};
use super::shipping::{Destination, Receipt};
use super::state::State;
use crate::diagnostic::shown;
use crate::generate::{Color, Setting};
use crate::pack::game_folder;
use crate::project::{FILE_NAME, Images, LayerSpec, Opened};
use crate::{Diagnostic, Result};

/// What a new gradient starts as: a blue sky that pales towards the ground.
const FIRST_COLORS: [Color; 2] = [Color([40, 90, 200, 255]), Color([225, 240, 255, 255])];

/// What waits until the user has said what becomes of unsaved changes.
enum Leaving {
    Close,
    Open(Opening, Found),
}

pub struct Editor {
    context: Context,
    errands: Errands,
    /// Opens what is dropped or chosen.
    open: Open,
    /// Opens the inputs again when one is saved. Plain pictures and packs need none.
    reopen: Option<Open>,
    has_started: bool,
    /// The game's `resourcepacks` folder, if the user had to say where it is.
    install_folder: Option<PathBuf>,
    leaving: Option<Leaving>,
    receipt: Option<Receipt>,
}

impl Editor {
    /// Starts to open the inputs.
    pub fn start(config: &Config, context: Context) -> Self {
        let editor = Self {
            errands: Errands::new(context.clone()),
            context,
            open: config.open.clone(),
            reopen: None,
            has_started: false,
            install_folder: None,
            leaving: None,
            receipt: None,
        };
        editor.errands.open(editor.opening(config.inputs.clone()));
        editor
    }

    /// Whether it is known what the first inputs hold.
    pub fn has_started(&self) -> bool {
        self.has_started
    }

    /// Handles what the threads have sent, and shows any dialog.
    pub fn update(&mut self, state: &mut State) {
        while let Some(message) = self.errands.next_message() {
            if let Err(error) = self.receive(message, state) {
                self.fail(*error, state);
            }
        }
        let would_lose_work = !state.is_saved() || state.errand_step.is_some();
        if would_lose_work && self.context.input(|input| input.viewport().close_requested()) {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leaving = Some(Leaving::Close);
        }
        if self.receipt.is_some() {
            self.receipt.take_if(|receipt| dialogs::receipt(&self.context, receipt));
        } else if self.leaving.is_some() && !self.errands.is_busy() {
            self.ask_before_leaving(state);
        }
    }

    pub fn act(&mut self, action: Action, state: &mut State) {
        if let Err(error) = self.try_to_act(action, state) {
            self.fail(*error, state);
        }
    }

    /// Call it when a file was saved: it may be the project's, or the one that could not be opened.
    pub fn open_again(&self, state: &State) {
        if let Some(open) = self.reopen.clone() {
            self.errands.reopen(Opening { open, paths: state.request.inputs.clone(), onto: None });
        }
    }

    /// The user has to see the error, so whatever was waiting is called off.
    fn fail(&mut self, error: Diagnostic, state: &mut State) {
        self.leaving = None;
        state.problem = Some(error);
    }

    fn try_to_act(&mut self, action: Action, state: &mut State) -> Result<()> {
        match (action, &mut state.document) {
            (Action::Drop(paths), _) => self.add(paths, state),
            (Action::Choose(purpose @ Purpose::Open { .. }), _)
            | (Action::Choose(purpose), Some(_)) => self.choose(purpose, state),
            (Action::New, _) => {
                self.take_opened(self.opening(Vec::new()), Found::Whole(Content::Packs), state);
                state.wants_welcome = true;
            }
            (Action::AddColors, _) => {
                let onto = state.layers().map(<[_]>::to_vec);
                let mut layers = onto.clone().unwrap_or_default();
                layers.push(LayerSpec::new(Images::Colors { colors: FIRST_COLORS.into() }));
                let opening = Opening { onto, ..self.opening(Vec::new()) };
                self.take_opened(opening, Found::Layers(layers), state);
            }
            (Action::OpenExample, _) => {
                self.errands.open(self.opening(vec![opening::unpack_example()?]));
            }
            (Action::Convert(biome), Some(document)) => {
                let paths = document.opened.origin.iter().cloned().collect();
                self.errands.open(Opening { open: opening::plainly(biome), paths, onto: None });
            }
            (Action::Undo, Some(document)) => document.undo(),
            (Action::Redo, Some(document)) => document.redo(),
            (Action::Save, Some(document)) => match document.file().map(PathBuf::from) {
                Some(file) => self.save(file, state)?,
                None => self.choose(Purpose::Save, state),
            },
            (Action::Export, Some(document)) => match document.opened.project.pack.output.clone() {
                Some(path) => self.ship(Destination::Export(path), state),
                None => self.choose(Purpose::Export, state),
            },
            (Action::Install, Some(_)) => {
                let launchers = game_folder().map(|folder| folder.join("resourcepacks"));
                match launchers.or(self.install_folder.clone()) {
                    Some(folder) => self.ship(Destination::Install(folder), state),
                    None => self.choose(Purpose::Install, state),
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn opening(&self, paths: Vec<PathBuf>) -> Opening {
        Opening { open: self.open.clone(), paths, onto: None }
    }

    /// Pictures join the sky that is open, and anything else takes its place.
    fn add(&self, paths: Vec<PathBuf>, state: &State) {
        let onto = state.layers().map(<[_]>::to_vec);
        self.errands.open(Opening { onto, ..self.opening(paths) });
    }

    fn choose(&mut self, purpose: Purpose, state: &State) {
        self.errands.choose(purpose, state.document.as_ref().map(|sky| sky.opened.clone()));
    }

    fn ship(&mut self, destination: Destination, state: &mut State) {
        if let Some(document) = &state.document {
            state.problem = None;
            self.errands.ship(document.opened.clone(), destination);
        }
    }

    fn save(&mut self, file: PathBuf, state: &mut State) -> Result<()> {
        let Some(document) = &mut state.document else { return Ok(()) };
        document.save_as(&file)?;
        // The file now holds what any options had added.
        self.reopen = Some(opening::plainly(None));
        state.problem = None;
        state.notify(format!("Saved {}", shown(&file)));
        state.set_inputs(vec![file]);
        Ok(())
    }

    fn ask_before_leaving(&mut self, state: &mut State) {
        if state.is_saved() {
            return self.leave(state);
        }
        match dialogs::ask_about_changes(&self.context, &state.name()) {
            Some(Answer::Save) => state.actions.push(Action::Save),
            Some(Answer::Discard) => self.leave(state),
            Some(Answer::Cancel) => self.leaving = None,
            None => {}
        }
    }

    fn leave(&mut self, state: &mut State) {
        match self.leaving.take() {
            Some(Leaving::Open(opening, found)) => self.replace(opening, found, state),
            Some(Leaving::Close) => {
                state.document = None;
                state.errand_step = None;
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
    }

    fn receive(&mut self, message: Message, state: &mut State) -> Result<()> {
        match message {
            Message::Progress(step) => state.errand_step = Some(step),
            Message::Opened(opening, found) => {
                state.errand_step = None;
                if !self.has_started && found.is_err() {
                    self.reopen = Some(opening.open.clone());
                    // With no input, it was the project in this folder that failed.
                    if opening.paths.is_empty() {
                        state.request.inputs.push(FILE_NAME.into());
                    }
                }
                self.has_started = true;
                self.take_opened(opening, found?, state);
            }
            Message::Reopened(opening, found) if opening.paths == state.request.inputs => {
                match (found?, &mut state.document) {
                    (Found::Whole(Content::Sky(opened)), Some(document)) => {
                        state.problem = document.reload(*opened);
                    }
                    (found, None) => self.replace(opening, found, state),
                    _ => {}
                }
            }
            Message::Reopened(..) => {}
            Message::Chosen(purpose, paths) => self.take_chosen(purpose, paths, state)?,
            Message::Shipped(receipt) => {
                state.errand_step = None;
                self.receipt = Some(receipt?);
            }
        }
        Ok(())
    }

    fn take_opened(&mut self, opening: Opening, found: Found, state: &mut State) {
        state.problem = None;
        match found {
            // The layers changed while the pictures were read, and those changes have to stay.
            Found::Layers(_)
                if opening.onto.is_some() && opening.onto.as_deref() != state.layers() =>
            {
                self.add(opening.paths, state);
            }
            Found::Layers(layers) if opening.onto.is_some() => state.set_layers(layers),
            found if state.is_saved() => self.replace(opening, found, state),
            found => self.leaving = Some(Leaving::Open(opening, found)),
        }
    }

    fn replace(&mut self, opening: Opening, found: Found, state: &mut State) {
        let document = match found {
            Found::Whole(Content::Packs) => None,
            Found::Whole(Content::Sky(opened)) => Some(Document::new(*opened)),
            Found::Layers(layers) => {
                let name = layers.first().map(LayerSpec::name).unwrap_or_default();
                let mut opened = Opened { name, ..Opened::default() };
                opened.project.layers = layers;
                Some(Document::unsaved(opened))
            }
        };
        let has_origin = document.as_ref().is_some_and(|sky| sky.opened.origin.is_some());
        self.reopen = has_origin.then_some(opening.open);
        state.show_new(document, opening.paths);
    }

    fn take_chosen(
        &mut self,
        purpose: Purpose,
        paths: Vec<PathBuf>,
        state: &mut State,
    ) -> Result<()> {
        let Some(path) = paths.first().cloned() else {
            self.leaving = None;
            state.notify("No file was chosen".into());
            return Ok(());
        };
        match (purpose, &mut state.document) {
            (Purpose::Open { .. }, _) => self.errands.open(self.opening(paths)),
            (Purpose::Layers { .. }, _) => self.add(paths, state),
            (Purpose::Save, _) => self.save(path, state)?,
            (Purpose::Export, _) => self.ship(Destination::Export(path), state),
            (Purpose::ServerPack, _) => self.ship(Destination::ServerPack(path), state),
            (Purpose::Install, _) => {
                self.install_folder = Some(path.clone());
                self.ship(Destination::Install(path), state);
            }
            (_, None) => {}
            (Purpose::Strip, _) => {
                if let Some(layer) = state.chosen_layer_mut() {
                    layer.patches.push(opening::patch_of(path)?);
                }
            }
            (Purpose::Images { .. }, _) => {
                if let Some(layer) = state.chosen_layer_mut() {
                    layer.images =
                        if paths.len() == 1 { Images::One(path) } else { Images::List(paths) };
                    // They described the pictures that were there.
                    layer.layout = None;
                    layer.set = None;
                }
            }
            (Purpose::Output, Some(document)) => document.opened.project.pack.output = Some(path),
            (Purpose::Into, Some(document)) => document.opened.project.pack.into = Some(path),
            (Purpose::Body { key, .. }, Some(document)) => {
                if let Some(setting) = Setting::named(key) {
                    let sky = &mut document.opened.project.sky;
                    setting.set(sky, &path.to_string_lossy()).map_err(Diagnostic::error)?;
                }
            }
        }
        Ok(())
    }
}
