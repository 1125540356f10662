//! The stable names of all that `check` can find. `docs/rules.md` explains each.

use std::fmt::{self, Display};

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ValueEnum)]
pub enum Rule {
    PackLayout,
    PackMeta,
    PackFormat,
    NoRelease,
    Overlay,
    FileName,
    Symlink,
    UnusedOverride,
    Limit,

    MissingShader,
    MissingImport,
    MalformedImport,
    CommentedImport,
    WrongDialect,
    BlankShader,
    ByteOrderMark,
    VersionPosition,
    Compile,
    IncludeContract,

    UnknownAttribute,
    AttributeType,
    UnknownUniform,
    LooseUniform,
    SamplerType,
    StaleBlock,
    UniformMismatch,
    MissingVarying,
    VaryingType,
    UnsupportedVarying,
    ShiftedLocation,

    GlslVersion,
    Extension,
    LegacyFunction,
    NewerFunction,
    AttributeLocation,

    PostEffect,
    PostTarget,
    Atlas,
    AtlasSize,
    Preview,
}

impl Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}

impl Rule {
    /// An error under this rule.
    pub fn error(self, message: impl Into<String>) -> crate::Diagnostic {
        crate::Diagnostic { rule: Some(self), ..crate::Diagnostic::error(message) }
    }

    /// A warning under this rule.
    pub fn warning(self, message: impl Into<String>) -> crate::Diagnostic {
        crate::Diagnostic { rule: Some(self), ..crate::Diagnostic::warning(message) }
    }
}
