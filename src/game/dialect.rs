//! The two ways in which releases spell a shader.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dialect {
    /// Up to 26.2: `#moj_import`, with inputs and outputs matched by name.
    MojImport,
    /// From 26.3: `#include`, with inputs and outputs matched by location.
    Include,
}

impl Dialect {
    /// The directive that brings in another file.
    pub fn directive(self) -> &'static str {
        match self {
            Self::MojImport => "#moj_import",
            Self::Include => "#include",
        }
    }

    /// Respells one of our templates, all of which are written in the newest dialect.
    pub fn respell(self, template: &str) -> String {
        static LOCATIONS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                r"#extension GL_ARB_separate_shader_objects.*\r?\n|layout\(location = \d+\) ",
            )
            .expect("the pattern is valid")
        });
        match self {
            Self::Include => template.to_owned(),
            Self::MojImport => LOCATIONS
                .replace_all(template, "")
                .replace("#include ", "#moj_import ")
                .replace("gl_VertexIndex", "gl_VertexID"),
        }
    }
}
