//! Opening, saving and exporting. Whatever may take long runs on a thread, and answers by a message.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui::{Context, ViewportCommand};

use super::action::{Action, Purpose};
use super::chooser;
use super::config::Config;
use super::dialogs::{self, Answer};
use super::document::Document;
use super::loader::Step;
use super::opening::{self, Content, Found, Open};
use super::shipping::{self, Destination, Receipt};
use super::state::{State, Tab};
use crate::generate::{Progress, Setting};
use crate::pack::game_folder;
use crate::project::{FILE_NAME, Images, Opened};
use crate::{Diagnostic, Result};

enum Message {
    Progress(Step),
    Opened {
        paths: Vec<PathBuf>,
        found: Result<Found>,
        is_added: bool,
    },
    /// What the inputs hold, now that one of them was saved.
    Reopened {
        paths: Vec<PathBuf>,
        found: Result<Found>,
    },
    Chosen(Purpose, Vec<PathBuf>),
    Shipped(Result<Receipt>),
}

/// What waits until the user has said what becomes of unsaved changes.
enum Leaving {
    Close,
    Open(Vec<PathBuf>, Found),
}

pub struct Editor {
    open: Open,
    context: Context,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    has_started: bool,
    /// Whether the inputs could not be opened when that was last tried.
    has_bad_inputs: bool,
    /// Whether the project file was saved from here, and so holds what any options had added.
    has_saved: bool,
    is_choosing: bool,
    leaving: Option<Leaving>,
    receipt: Option<Receipt>,
}

impl Editor {
    /// Starts to open the inputs.
    pub fn start(config: &Config, state: &mut State, context: Context) -> Self {
        let (sender, messages) = mpsc::channel();
        let editor = Self {
            open: config.open.clone(),
            context,
            sender,
            messages,
            has_started: false,
            has_bad_inputs: false,
            has_saved: false,
            is_choosing: false,
            leaving: None,
            receipt: None,
        };
        editor.open(config.inputs.clone(), false, state);
        editor
    }

    /// Whether it is known what the first inputs hold.
    pub fn has_started(&self) -> bool {
        self.has_started
    }

    /// Handles what the threads have sent, and shows any dialog.
    pub fn update(&mut self, state: &mut State) {
        while let Ok(message) = self.messages.try_recv() {
            if let Err(error) = self.receive(message, state) {
                state.problem = Some(*error);
            }
        }
        if self.context.input(|input| input.viewport().close_requested()) && !state.is_saved() {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leaving = Some(Leaving::Close);
        }
        self.receipt.take_if(|receipt| dialogs::receipt(&self.context, receipt));
        if self.leaving.is_some() && !self.is_choosing {
            match dialogs::ask_about_changes(&self.context, &state.name()) {
                Some(Answer::Save) => self.act(Action::Save, state),
                Some(Answer::Discard) => self.leave(state),
                Some(Answer::Cancel) => self.leaving = None,
                None => {}
            }
        }
    }

    pub fn act(&mut self, action: Action, state: &mut State) {
        match (action, &mut state.document) {
            (Action::Drop(paths), _) => self.open(paths, true, state),
            (Action::Choose(purpose), _) => self.choose(purpose, state),
            (Action::OpenExample, _) => match opening::unpack_example() {
                Ok(folder) => self.open(vec![folder], false, state),
                Err(error) => state.problem = Some(*error),
            },
            (Action::Undo, Some(document)) => document.undo(),
            (Action::Redo, Some(document)) => document.redo(),
            (Action::Save, Some(document)) => match document.file().map(PathBuf::from) {
                Some(file) => state.problem = self.save(file, state).err().map(|error| *error),
                None => self.choose(Purpose::Save, state),
            },
            (Action::Export, Some(document)) => match document.opened.project.pack.output.clone() {
                Some(path) => self.ship(Destination::Export(path), state),
                None => self.choose(Purpose::Export, state),
            },
            (Action::Install, Some(_)) => match game_folder() {
                Some(folder) => {
                    self.ship(Destination::Install(folder.join("resourcepacks")), state)
                }
                None => self.choose(Purpose::Install, state),
            },
            _ => {}
        }
    }

    /// Call it when a file was saved: it may be the project's, or the one that could not be opened.
    pub fn open_again(&self, state: &State) {
        let has_origin =
            state.document.as_ref().is_some_and(|document| document.opened.origin.is_some());
        if has_origin || self.has_bad_inputs {
            let open = if self.has_saved { opening::without_options() } else { self.open.clone() };
            let paths = state.request.inputs.clone();
            self.spawn(move |_| Message::Reopened {
                found: opening::open(&open, &paths, None),
                paths,
            });
        }
    }

    fn spawn(&self, work: impl FnOnce(Progress) -> Message + Send + 'static) {
        let (sender, context) = (self.sender.clone(), self.context.clone());
        std::thread::spawn(move || {
            let send = |message| {
                let _ = sender.send(message);
                context.request_repaint();
            };
            send(work(&|name, share_done| send(Message::Progress(Step { name, share_done }))));
        });
    }

    /// With `adds`, pictures join the sky that is open.
    fn open(&self, paths: Vec<PathBuf>, adds: bool, state: &mut State) {
        let document = state.document.as_ref().filter(|_| adds);
        let layers = document.map(|document| document.layers(state.scene.dimension).to_vec());
        let (open, is_added) = (self.open.clone(), layers.is_some());
        state.errand_step = Some(Step { name: "opening", share_done: 0.0 });
        self.spawn(move |_| Message::Opened {
            found: opening::open(&open, &paths, layers),
            paths,
            is_added,
        });
    }

    fn choose(&mut self, purpose: Purpose, state: &State) {
        if !std::mem::replace(&mut self.is_choosing, true) {
            let sky = state.document.as_ref().map(|document| document.opened.clone());
            self.spawn(move |_| Message::Chosen(purpose, chooser::choose(purpose, sky.as_ref())));
        }
    }

    fn ship(&self, destination: Destination, state: &mut State) {
        let Some(document) = state.document.as_ref().filter(|_| state.errand_step.is_none()) else {
            return;
        };
        let opened = document.opened.clone();
        (state.problem, state.errand_step) =
            (None, Some(Step { name: "starting", share_done: 0.0 }));
        self.spawn(move |progress| Message::Shipped(shipping::ship(opened, destination, progress)));
    }

    fn save(&mut self, file: PathBuf, state: &mut State) -> Result<()> {
        let leaving = self.leaving.take();
        let Some(document) = &mut state.document else { return Ok(()) };
        document.save_as(&file)?;
        self.has_saved = true;
        state.notify(format!("Saved {}", file.display()));
        state.set_inputs(vec![file]);
        self.leaving = leaving;
        self.leave(state);
        Ok(())
    }

    fn leave(&mut self, state: &mut State) {
        match self.leaving.take() {
            Some(Leaving::Open(paths, found)) => self.replace(paths, found, state),
            Some(Leaving::Close) => {
                state.document = None;
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
    }

    fn receive(&mut self, message: Message, state: &mut State) -> Result<()> {
        match message {
            Message::Progress(step) => state.errand_step = Some(step),
            Message::Opened { paths, found, is_added } => {
                state.errand_step = None;
                if !std::mem::replace(&mut self.has_started, true) && found.is_err() {
                    self.has_bad_inputs = true;
                    // With no input, it was the project in this folder that failed.
                    state.set_inputs(if paths.is_empty() {
                        vec![FILE_NAME.into()]
                    } else {
                        paths.clone()
                    });
                }
                self.take_opened(paths, found?, is_added, state);
            }
            Message::Reopened { paths, found } if paths == state.request.inputs => {
                self.take_reopened(paths, found?, state);
            }
            Message::Reopened { .. } => {}
            Message::Chosen(purpose, paths) => {
                self.is_choosing = false;
                self.take_chosen(purpose, paths, state)?;
            }
            Message::Shipped(receipt) => {
                state.errand_step = None;
                self.receipt = Some(receipt?);
            }
        }
        Ok(())
    }

    fn take_opened(
        &mut self,
        paths: Vec<PathBuf>,
        found: Found,
        is_added: bool,
        state: &mut State,
    ) {
        state.problem = None;
        match (found, &mut state.document) {
            (Found::Layers(layers), Some(document)) if is_added => {
                (state.tab, state.chosen_layer) = (Tab::Layers, layers.len().saturating_sub(1));
                *document.layers_mut(state.scene.dimension) = layers;
            }
            (found, Some(document)) if !document.is_saved() => {
                self.leaving = Some(Leaving::Open(paths, found))
            }
            (found, _) => self.replace(paths, found, state),
        }
    }

    fn take_reopened(&mut self, paths: Vec<PathBuf>, found: Found, state: &mut State) {
        state.problem = None;
        match (found, &mut state.document) {
            (Found::Whole(Content::Sky(opened)), Some(document)) => {
                state.problem = document.reload(*opened);
            }
            (found, None) => self.replace(paths, found, state),
            _ => {}
        }
    }

    fn replace(&mut self, paths: Vec<PathBuf>, found: Found, state: &mut State) {
        (self.has_bad_inputs, self.has_saved) = (false, false);
        state.document = match found {
            Found::Whole(Content::Packs) => None,
            Found::Whole(Content::Sky(opened)) => Some(Document::new(*opened)),
            Found::Layers(layers) => {
                let name = layers.first().map(|layer| layer.name()).unwrap_or_default();
                let mut opened = Opened { name, ..Opened::default() };
                opened.project.layers = layers;
                Some(Document::unsaved(opened))
            }
        };
        state.show_new(paths);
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
            (Purpose::Open { .. }, _) => self.open(paths, false, state),
            (Purpose::Layers { .. }, _) => self.open(paths, true, state),
            (Purpose::Images { .. }, Some(document)) => {
                if let Some(layer) =
                    document.layers_mut(state.scene.dimension).get_mut(state.chosen_layer)
                {
                    layer.images =
                        if paths.len() == 1 { Images::One(path) } else { Images::List(paths) };
                    // They described the pictures that were there.
                    (layer.layout, layer.set) = (None, None);
                }
            }
            (Purpose::Body(key), Some(document)) => {
                if let Some(setting) = Setting::named(key) {
                    let sky = &mut document.opened.project.sky;
                    setting.set(sky, &path.to_string_lossy()).map_err(Diagnostic::error)?;
                }
            }
            (Purpose::Images { .. } | Purpose::Body(_), None) => {}
            (Purpose::Save, _) => self.save(path, state)?,
            (Purpose::Export, _) => self.ship(Destination::Export(path), state),
            (Purpose::Install, _) => self.ship(Destination::Install(path), state),
            (Purpose::ServerPack, _) => self.ship(Destination::ServerPack(path), state),
        }
        Ok(())
    }
}
