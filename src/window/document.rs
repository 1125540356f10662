//! The sky that is being edited: its history, and whether it is saved.

use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui;
use eframe::egui::util::undoer::{Settings, Undoer};

use super::save;
use crate::Result;
use crate::game::sky::Dimension;
use crate::project::{LayerSpec, Opened, Project};

/// Changes that come closer together than this are undone as one, like the steps of a drag.
const PAUSE: Duration = Duration::from_millis(400);

pub struct Document {
    pub opened: Opened,
    /// The project as its file, or the input that it was made from, has it.
    saved: Project,
    history: Undoer<Project>,
}

impl Document {
    pub fn new(opened: Opened) -> Self {
        let settings = Settings { stable_time: PAUSE.as_secs_f32(), ..Settings::default() };
        let mut history = Undoer::with_settings(settings);
        history.add_undo(&opened.project);
        Self { saved: opened.project.clone(), opened, history }
    }

    /// A sky that no one input gives again, and that is lost unless it is saved.
    pub fn unsaved(opened: Opened) -> Self {
        Self { saved: Project::default(), ..Self::new(opened) }
    }

    pub fn is_saved(&self) -> bool {
        self.opened.project == self.saved
    }

    /// The project file, if the sky has one.
    pub fn file(&self) -> Option<&Path> {
        self.opened.origin.as_deref().filter(|_| self.opened.conversion.is_empty())
    }

    pub fn layers(&self, dimension: Dimension) -> &[LayerSpec] {
        match dimension {
            Dimension::Overworld => &self.opened.project.layers,
            Dimension::End => &self.opened.project.end,
        }
    }

    pub fn layers_mut(&mut self, dimension: Dimension) -> &mut Vec<LayerSpec> {
        match dimension {
            Dimension::Overworld => &mut self.opened.project.layers,
            Dimension::End => &mut self.opened.project.end,
        }
    }

    /// Call it on every frame.
    pub fn record_changes(&mut self, context: &egui::Context) {
        self.history.feed_state(context.input(|input| input.time), &self.opened.project);
        if self.history.is_in_flux() {
            context.request_repaint_after(PAUSE);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.has_undo(&self.opened.project)
    }

    pub fn can_redo(&self) -> bool {
        self.history.has_redo(&self.opened.project)
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.history.undo(&self.opened.project) {
            self.opened.project = earlier.clone();
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.history.redo(&self.opened.project) {
            self.opened.project = later.clone();
        }
    }

    /// Takes over what another program saved, as a change that can be undone.
    pub fn reload(&mut self, opened: Opened) {
        self.saved = opened.project.clone();
        self.opened = opened;
    }

    pub fn differs_from_saved(&self, project: &Project) -> bool {
        *project != self.saved
    }

    pub fn save_as(&mut self, file: PathBuf) -> Result<()> {
        if self.file() == Some(&file) && file.exists() {
            save::update(&self.opened.project, &file)?;
        } else {
            save::create(&self.opened, &file)?;
        }
        // What a conversion lost is now in the file's comments.
        self.opened.conversion.clear();
        self.opened.left_out.clear();
        self.opened.origin = Some(file);
        self.saved = self.opened.project.clone();
        Ok(())
    }
}
