//! What a text declares, and where it mentions and calls those names.

use super::Tokens;

/// A declaration's place in its model, which can be indexed with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeclarationId(pub(super) usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    #[default]
    Variable,
    /// Of a function or a macro.
    Parameter,
    Function,
    Struct,
    /// Such as `uniform Fog { ... }`. An instance name after it is a variable of its own.
    Block,
    /// Of a struct or a block.
    Member,
    Macro,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Storage {
    #[default]
    Plain,
    Const,
    /// Also written `attribute`.
    In,
    Out,
    InOut,
    /// An output of the vertex stage, or an input of the fragment stage.
    Varying,
    Uniform,
    Buffer,
}

#[derive(Clone, Debug, Default)]
pub struct Declaration {
    pub id: DeclarationId,
    pub kind: Kind,
    /// Empty for a struct or a parameter that has none.
    pub name: String,
    /// The token of the name.
    pub token: usize,
    /// The name of its type, or of what a function returns. Empty for structs, blocks and macros.
    pub ty: String,
    /// The struct or block that `ty` names.
    pub shape: Option<DeclarationId>,
    /// A block's members have that of their block.
    pub storage: Storage,
    /// All before the type, such as `layout(location = 0) flat out`.
    pub qualifiers: Tokens,
    /// From `layout(location = ...)`.
    pub location: Option<u32>,
    /// In bytes, from `layout(offset = ...)`.
    pub offset: Option<u32>,
    /// Set for an array: how many elements it has in all, or 0 if that cannot be told.
    pub length: Option<u32>,
    /// How many pairs of square brackets it has, on its type and its name together.
    pub dimensions: u32,
    /// The name, with any length and value: one of the parts of `float a[2], b = 1.0;`.
    pub declarator: Tokens,
    /// From the first qualifier through the `;` or `}`, or a macro's whole directive.
    pub statement: Tokens,
    /// What follows `=`, or what a macro stands for.
    pub value: Option<Tokens>,
    /// The value of a constant or macro that is a whole number.
    pub constant: Option<i32>,
    /// The braces of a function, struct or block, and all between them.
    pub body: Option<Tokens>,
    /// What it is a member, parameter or local variable of.
    pub parent: Option<DeclarationId>,
    /// Members or parameters.
    pub children: Vec<DeclarationId>,
    /// A block's instance name, as in `uniform Info { ... } info;`.
    pub instance: Option<DeclarationId>,
    /// Where its bare name can be used. Empty for a member that needs a `.` before it.
    pub scope: Tokens,
    pub is_global: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Both,
}

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub token: usize,
    /// `None` for what GLSL, the game or another file declares.
    pub target: Option<DeclarationId>,
    /// The function, macro or global's value that it stands in.
    pub within: Option<DeclarationId>,
    pub access: Access,
    /// The variable that its statement assigns to, if that is all that the statement does.
    pub feeds: Option<DeclarationId>,
}

#[derive(Clone, Debug)]
pub struct Call {
    /// The token of the function's name.
    pub token: usize,
    pub arguments: Vec<Tokens>,
    /// From the name through the closing bracket.
    pub tokens: Tokens,
}
