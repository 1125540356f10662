//! The stable names of all that `check` can find. `docs/reference/rules.md` leads to the meaning of each.

use std::fmt::{self, Display};

macro_rules! rules {
    ($($rule:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $($rule,)*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule,)*];

            /// The name that reports print and `--allow` takes.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$rule => $name,)*
                }
            }
        }
    };
}

rules! {
    PackLayout = "pack-layout",
    PackMeta = "pack-meta",
    PackFormat = "pack-format",
    NoRelease = "no-release",
    UndeclaredRelease = "undeclared-release",
    Overlay = "overlay",
    FileName = "file-name",
    Symlink = "symlink",
    UnusedOverride = "unused-override",
    InactiveRelease = "inactive-release",
    HiddenFile = "hidden-file",
    Limit = "limit",

    ProgramJson = "program-json",
    ProgramBlend = "program-blend",
    MissingShader = "missing-shader",
    MissingImport = "missing-import",
    MalformedImport = "malformed-import",
    CommentedImport = "commented-import",
    LongComment = "long-comment",
    WrongDialect = "wrong-dialect",
    BlankShader = "blank-shader",
    ByteOrderMark = "byte-order-mark",
    VersionPosition = "version-position",
    Compile = "compile",
    DriverCompile = "driver-compile",
    CrossCompile = "cross-compile",
    CompilerCrash = "compiler-crash",
    IncludeContract = "include-contract",

    UnknownAttribute = "unknown-attribute",
    AttributeType = "attribute-type",
    UnknownUniform = "unknown-uniform",
    LooseUniform = "loose-uniform",
    UnlistedUniform = "unlisted-uniform",
    UniformType = "uniform-type",
    SamplerType = "sampler-type",
    StaleBlock = "stale-block",
    UniformMismatch = "uniform-mismatch",
    DuplicateUniform = "duplicate-uniform",
    MissingVarying = "missing-varying",
    VaryingType = "varying-type",
    UnsupportedVarying = "unsupported-varying",
    TooManyVaryings = "too-many-varyings",
    ShiftedLocation = "shifted-location",

    TransparencyPhase = "transparency-phase",
    VertexId = "vertex-id",
    Grayscale = "grayscale",
    FragmentOutputs = "fragment-outputs",
    SwappedLocation = "swapped-location",

    GlslVersion = "glsl-version",
    Extension = "extension",
    LegacyFunction = "legacy-function",
    NewerFunction = "newer-function",
    AttributeLocation = "attribute-location",

    PostEffect = "post-effect",
    PostTarget = "post-target",
    PostFeedback = "post-feedback",
    PostTexture = "post-texture",
    PostUniformOrder = "post-uniform-order",
    Texture = "texture",
    Atlas = "atlas",
    AtlasSize = "atlas-size",
    Preview = "preview",
}

impl Rule {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }
}

impl Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
