//! One frame of the window: take what the threads have sent, show everything, and act on the input.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use eframe::egui::{self, ViewportCommand};

use super::action::Action;
use super::command::render_command;
use super::config::Config;
use super::editor::Editor;
use super::faces::Faces;
use super::loader::{Event, Fixed, Loaded, Loader, QUICK, Step};
use super::picture::{self, Picture};
use super::state::{State, Tab};
use super::watching::Saved;
use super::{chooser, controls, dialogs, overlay, panel, style};
use crate::Result;
use crate::diagnostic::shown;
use crate::render::{Gpu, views};

pub struct App {
    state: State,
    editor: Editor,
    loader: Loader,
    events: Receiver<Event>,
    /// Since when the loader has owed a picture.
    waiting_since: Option<Instant>,
    loaded: Loaded,
    picture: Picture,
    faces: Faces,
    screenshots: PathBuf,
    /// As it is in the title bar.
    title: String,
}

impl App {
    pub fn new(creation: &eframe::CreationContext, config: Config) -> Result<Self> {
        let egui =
            creation.wgpu_render_state.clone().ok_or_else(|| Gpu::missing("wgpu is not in use"))?;
        let gpu = Gpu::of(&egui.adapter, egui.device.clone(), egui.queue.clone());
        let context = creation.egui_ctx.clone();
        style::apply(&context);
        let state = State::new(&config);
        let editor = Editor::start(&config, context.clone());
        let fixed = Fixed {
            gpu: gpu.clone(),
            with: config.with,
            options: config.vanilla,
            padding: config.padding,
        };
        let (sender, events) = mpsc::channel();
        let loader = Loader::start(fixed, move |event| {
            let _ = sender.send(event);
            context.request_repaint();
        });
        Ok(Self {
            state,
            editor,
            loader,
            events,
            waiting_since: None,
            loaded: Loaded::default(),
            picture: Picture::new(gpu, &egui, &creation.egui_ctx),
            faces: Faces::default(),
            screenshots: config.screenshots,
            title: String::new(),
        })
    }

    fn receive(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            match event {
                Event::Progress(step) => self.state.loading_step = Some(step),
                Event::Loaded(loaded) => self.take_loaded(*loaded),
                Event::FileSaved(Saved::Picture) => self.faces.outdate(),
                Event::FileSaved(Saved::Other) => self.editor.open_again(&self.state),
            }
        }
    }

    fn take_loaded(&mut self, loaded: Loaded) {
        let is_new_trouble = !self.loaded.may_be_misread() && loaded.may_be_misread();
        self.state.reveals_pictures |= is_new_trouble && self.state.tab == Tab::Layers;
        let address = |loaded: &Loaded| loaded.renderer.as_ref().map(Arc::as_ptr);
        if address(&loaded) != address(&self.loaded) {
            self.picture.outdate();
            self.state.drawing_error = None;
        }
        if loaded.is_animated != self.loaded.is_animated {
            self.state.plays_animations = loaded.is_animated;
        }
        self.loaded = loaded;
        self.waiting_since = None;
        self.state.loading_step = None;
    }

    /// The loader tells only of steps that it has done, and the first may be a long one.
    fn show_long_wait(&mut self, context: &egui::Context) {
        let Some(since) = self.waiting_since else { return };
        match QUICK.checked_sub(since.elapsed()) {
            Some(left) => context.request_repaint_after(left),
            None => _ = self.state.loading_step.get_or_insert(Step::LOADING),
        }
    }

    fn act(&mut self, action: Action, context: &egui::Context) {
        let state = &mut self.state;
        match action {
            Action::SwitchMode(mode) => match (&mut state.document, &self.loaded.mode) {
                (Some(document), _) => document.opened.project.sky.mode = mode,
                (None, Ok(_)) => state.request.mode = Some(mode),
                (None, Err(reason)) => state.notify(reason.clone()),
            },
            Action::Screenshot => {
                let path = chooser::unused_path(&self.screenshots.join("screenshot"), "png");
                match self.picture.read().and_then(|picture| views::save(picture, &path)) {
                    Ok(()) => {
                        let path = std::path::absolute(&path).unwrap_or(path);
                        state.notify(format!("Saved {}", shown(path)));
                    }
                    Err(error) => state.problem = Some(*error),
                }
            }
            Action::CopyCommand if !state.is_saved() => {
                state.notify("Save first, so that the command shows your changes".into());
            }
            Action::CopyCommand => {
                context.copy_text(render_command(state, self.loaded.release, self.picture.size()));
                state.notify("Copied the render command".into());
            }
            Action::Edit { point, block } => self.picture.edit(state, &self.loaded, point, block),
            action => self.editor.act(action, state),
        }
    }

    /// Tells the loader and the title bar of what has changed.
    fn pass_on_changes(&mut self, context: &egui::Context) {
        self.state.show_document();
        if self.editor.has_started() && self.loader.ask(&self.state.request) {
            self.waiting_since.get_or_insert_with(Instant::now);
            context.request_repaint_after(QUICK);
        }
        let title = format!("skywright: {}", self.state.title());
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        if let Some(document) = &mut self.state.document {
            document.record_changes(&context);
        }
        self.receive();
        self.show_long_wait(&context);
        self.editor.update(&mut self.state);
        if self.state.shows_panel && !self.state.shows_welcome() {
            panel::show(ui, &mut self.state, &self.loaded, &mut self.faces, &self.picture);
        }
        let area = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(area, egui::Sense::click_and_drag());
        let views = picture::split(area, self.state.request.beside_vanilla);
        controls::handle(&response, &views, &mut self.state);
        if let Err(error) = self.picture.show(ui, &views, &self.state, &self.loaded) {
            self.state.drawing_error = Some(*error);
        }
        overlay::show(ui, &views, &mut self.state, &self.loaded);
        if self.editor.has_started() && self.state.shows_welcome() {
            dialogs::welcome(&context, area, &mut self.state);
        }
        for action in std::mem::take(&mut self.state.actions) {
            self.act(action, &context);
            context.request_repaint();
        }
        self.pass_on_changes(&context);
    }

    /// The panel's background, which costs less to clear than to draw.
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
