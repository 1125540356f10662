//! Something that a compiler has against a text, before it is known which files that came from.

use crate::Diagnostic;

#[derive(Clone, Debug)]
pub struct Objection {
    /// It has no span yet.
    pub diagnostic: Diagnostic,
    /// In the unit's text.
    pub line: Option<usize>,
    pub who: Who,
    pub detail: Detail,
}

/// Who refuses the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Everyone,
    /// Everyone, once the stage is linked.
    Linker,
    /// Every player on OpenGL, where Vulkan takes it.
    OpenGl,
    Mesa,
    MesaAndAmd,
    /// The specification and glslang, though Mesa lets it pass.
    AllButMesa,
    MacOs,
    SomeDrivers,
}

/// What can be said of an objection once its files are known.
#[derive(Clone, Debug, Default)]
pub enum Detail {
    #[default]
    None,
    /// A name that nothing declares, with the one that may have been meant.
    Unknown { name: String, nearest: Option<String> },
    /// A second place that bears on it.
    Mention { name: String, line: usize, text: &'static str },
    /// The token on this line is to be replaced.
    Replace { line: usize, with: String, title: String },
}

impl Objection {
    pub fn new(diagnostic: Diagnostic, line: usize, who: Who) -> Self {
        Self { diagnostic, line: Some(line), who, detail: Detail::None }
    }

    pub fn with(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Whether no player can get past it.
    pub fn is_final(&self) -> bool {
        matches!(self.who, Who::Everyone | Who::Linker)
    }
}
