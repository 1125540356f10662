//! The two ways in which releases spell a shader.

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
}
