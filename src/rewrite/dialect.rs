//! Respells a shader of the newest dialect for an older loader.

use super::Rewrite;
use crate::game::{Dialect, Loader};
use crate::glsl::model::{DirectiveKind, Storage};

/// What GLSL 330 needs for a location on a varying.
pub const SEPARATE_OBJECTS: &str = "GL_ARB_separate_shader_objects";

/// `text`, which is written as 26.3 reads it, as `loader` reads it.
///
/// Only the spelling changes: imports, locations, the names of built-in inputs, and `#version 330`
/// where the game's own shaders have a lower one. Varyings have to have one name in both stages.
pub fn respell(text: &str, loader: &Loader) -> String {
    if loader.dialect == Dialect::Include {
        return text.to_owned();
    }
    Rewrite::of(text, |rewrite| {
        rewrite.spell_as_before_include(loader);
        let model = rewrite.model;
        for version in model.directives_of(DirectiveKind::Version) {
            if model.source(version.arguments()) == "330" {
                rewrite.replace(version.arguments(), loader.glsl_version.to_string());
            }
        }
    })
}

impl Rewrite<'_> {
    /// Raises the text's `#version` to `least`, if it has a lower one.
    pub fn raise_version(&mut self, least: u32) {
        if let Some(line) = self.model.directives_of(DirectiveKind::Version).next()
            && self.model.version().is_some_and(|version| version < least)
        {
            self.replace(line.arguments(), least.to_string());
        }
    }

    /// Spells imports, locations and built-in inputs for a loader that has `#moj_import`.
    pub fn spell_as_before_include(&mut self, loader: &Loader) {
        let model = self.model;
        for import in model.imports() {
            let path = match import.path.strip_prefix("minecraft:") {
                Some(path) if !loader.imports.take_namespaces => path,
                _ => import.path,
            };
            // Quotes mean the same as angle brackets to `#include`, but not to `#moj_import`.
            self.replace(import.tokens, format!("{} <{path}>", loader.dialect.directive()));
        }
        for extension in model.directives_of(DirectiveKind::Extension) {
            if model.word(extension.arguments().start) == SEPARATE_OBJECTS {
                self.remove(extension.tokens.clone());
            }
        }
        let ports =
            model.globals().filter(|global| matches!(global.storage, Storage::In | Storage::Out));
        ports.for_each(|port| self.remove_location(port));
        self.rename("gl_VertexIndex", "gl_VertexID");
        self.rename("gl_InstanceIndex", "gl_InstanceID");
    }
}
