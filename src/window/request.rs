//! What the window wants to show.

use std::path::PathBuf;

use crate::game::Release;
use crate::generate::Mode;
use crate::project::{PackSpec, Project};
use crate::render::Extras;

#[derive(Clone, Default, PartialEq)]
pub struct Request {
    pub source: Source,
    /// What was opened, which is watched even if it could not be read.
    pub inputs: Vec<PathBuf>,
    pub release: Option<&'static Release>,
    /// For a pack that is built already.
    pub mode: Option<Mode>,
    pub ground: bool,
    pub extras: Extras,
    pub beside_vanilla: bool,
}

impl Request {
    pub fn has_same_packs(&self, other: &Self) -> bool {
        let is_built_for_its_release = self.source.project().is_some();
        self.source == other.source
            && self.inputs == other.inputs
            && (self.release == other.release || !is_built_for_its_release)
    }
}

#[derive(Clone, Default, PartialEq)]
pub enum Source {
    /// The game's own sky.
    #[default]
    Nothing,
    /// The inputs, which are packs.
    Packs,
    Sky(Box<Project>),
}

impl Source {
    /// A sky without the settings that matter only when it is exported.
    pub fn of_project(project: &Project) -> Self {
        if project.layers.is_empty() && project.end.is_empty() {
            return Self::Nothing;
        }
        let mut shown = project.clone();
        shown.pack = PackSpec {
            description: None,
            into: None,
            max_size: None,
            output: None,
            smallest: false,
            ..shown.pack
        };
        Self::Sky(shown.into())
    }

    /// Whether a layer is the user's own GLSL.
    pub fn has_function(&self) -> bool {
        let Self::Sky(project) = self else { return false };
        project.layers.iter().chain(&project.end).any(|layer| layer.images.is_function())
    }

    pub fn project(&self) -> Option<&Project> {
        match self {
            Self::Sky(project) => Some(project),
            Self::Nothing | Self::Packs => None,
        }
    }
}
