//! The sky that is being edited: its history, and whether it is saved.

use std::path::{Path, PathBuf};

use eframe::egui;
use eframe::egui::util::undoer::Undoer;

use super::save;
use crate::Result;
use crate::game::sky::Dimension;
use crate::project::{LayerSpec, Opened, Project};

pub struct Document {
    pub opened: Opened,
    /// The project as its file, or the input that it was made from, has it.
    saved: Project,
    history: Undoer<Project>,
}

impl Document {
    pub fn new(opened: Opened) -> Self {
        let mut history = Undoer::default();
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

    /// Call it at the start of every frame. A whole drag, or all that is typed into a field, is
    /// one step to undo.
    pub fn record_changes(&mut self, context: &egui::Context) {
        let is_typing = context.text_edit_focused();
        context.input(|input| {
            let is_dragging = input.pointer.any_down() || input.pointer.any_released();
            if input.pointer.any_pressed() || !(is_dragging || is_typing) {
                // Only feeding forgets what could be redone.
                self.history.feed_state(input.time, &self.opened.project);
                self.history.add_undo(&self.opened.project);
            }
        });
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
