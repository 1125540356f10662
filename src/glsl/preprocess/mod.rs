//! GLSL's preprocessor, with the game's defines and 26.3's `#include`.
//!
//! It follows glslang's where shaderc compiles, and both Mesa's and glslang's where a driver does.
//! The tests hold it against those two.

mod branches;
mod code;
mod define;
mod depth;
mod directives;
mod expand;
mod habits;
mod line;
mod literals;
mod macros;
mod read;
mod state;
#[cfg(test)]
mod tests;

pub use directives::{DRAW_PARAMETERS, PACK_420};
pub use habits::{Reader, mesa_offers};
pub use read::place_of_defines;
pub use state::Variant;

use super::sources::Sources;
use super::unit::Unit;
use crate::Result;
use crate::diagnostic::Severity;
use crate::game::{Backend, Stage};
use crate::pack::Id;
use state::Preprocessor;

impl Sources<'_> {
    /// One stage of a pipeline, as `backend` compiles it with `defines`, or its first error.
    pub fn unit(&self, id: &Id, stage: Stage, defines: &[&str], backend: Backend) -> Result<Unit> {
        let variant = Variant::new(stage, backend, defines);
        let unit = self.preprocess(&id.file("shaders/", stage.extension()), variant)?;
        match unit.errors.first() {
            Some(error) => Err(error.clone().into()),
            None => Ok(unit),
        }
    }

    /// Fails only if the file cannot be read. Other errors are in the unit.
    pub(crate) fn preprocess(&self, path: &str, variant: Variant) -> Result<Unit> {
        let source = self.source(path).ok_or_else(|| self.missing_shader(path))??;
        self.spend_tokens(0, &source.file.name)?;
        let mut preprocessor = Preprocessor::new(self, source, variant);
        let errors = source.findings.iter().filter(|finding| finding.severity == Severity::Error);
        preprocessor.unit.errors.extend(errors.cloned());
        preprocessor.unit.is_whole = preprocessor.unit.errors.is_empty();
        if preprocessor.unit.is_whole {
            preprocessor.run(source);
        }
        let Preprocessor { unit, macros, .. } = preprocessor;
        self.spend_tokens(macros.work, &source.file.name)?;
        Ok(Unit { asked: macros.asked, depends_on_driver: macros.habits.depends_on_driver, ..unit })
    }
}
