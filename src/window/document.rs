//! The sky that is being edited: its history, and whether it is saved.

use std::path::Path;

use eframe::egui;
use eframe::egui::util::undoer::Undoer;

use super::save;
use crate::game::sky::Dimension;
use crate::project::{self, LayerSpec, Opened, Project};
use crate::{Diagnostic, Result};

pub struct Document {
    pub opened: Opened,
    /// The project as it was opened or last saved.
    saved: Project,
    /// The same as it is read from the disk, where a path may be spelt another way.
    on_disk: Project,
    history: Undoer<Project>,
}

impl Document {
    pub fn new(opened: Opened) -> Self {
        let mut history = Undoer::default();
        history.add_undo(&opened.project);
        Self { saved: opened.project.clone(), on_disk: opened.project.clone(), opened, history }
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

    /// Takes over what another program saved, as a change that can be undone. Gives a warning in
    /// place of that if there are unsaved changes here.
    pub fn reload(&mut self, opened: Opened) -> Option<Diagnostic> {
        if opened.project == self.on_disk {
            return None;
        }
        if !self.is_saved() {
            let warning = Diagnostic::warning("the project was changed by another program");
            return Some(warning.note("your changes are kept, and saving will replace the others"));
        }
        self.saved.clone_from(&opened.project);
        self.on_disk.clone_from(&opened.project);
        self.opened = opened;
        None
    }

    pub fn save_as(&mut self, file: &Path) -> Result<()> {
        if self.file() == Some(file) && file.exists() {
            save::update(&self.opened.project, file)?;
        } else {
            save::create(&self.opened, file)?;
        }
        // It takes the file's name. What a conversion lost is now in the file's comments.
        let mut written = project::open(&[file.to_owned()])?;
        self.saved.clone_from(&self.opened.project);
        self.on_disk = std::mem::replace(&mut written.project, self.saved.clone());
        self.opened = written;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Number;
    use crate::project::Images;

    #[test]
    fn only_another_programs_save_counts_as_a_change_on_disk() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("projects/lobby.toml");
        std::fs::create_dir(folder.path().join("projects")).unwrap();
        let read = || project::open(std::slice::from_ref(&file)).unwrap();
        let mut document =
            Document::unsaved(Opened::of_images(Images::One(folder.path().join("lake.png"))));
        document.save_as(&file).unwrap();
        assert_eq!((document.opened.name.as_str(), document.is_saved()), ("lobby", true));

        document.opened.project.sky.roll = Number::ONE;
        assert!(document.reload(read()).is_none());
        std::fs::write(&file, "[[layer]]\nimages = 'sea.png'").unwrap();
        assert!(document.reload(read()).is_some());
        assert_eq!(document.opened.project.sky.roll, Number::ONE);

        document.opened.project.sky.roll = Number::ZERO;
        assert!(document.reload(read()).is_none());
        assert_eq!(document.opened.project.layers[0].name(), "sea");
    }
}
