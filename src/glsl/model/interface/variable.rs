//! One input, output or uniform of a compiled stage.

use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// A block goes by the name of its type.
    pub name: String,
    pub ty: String,
    /// Set for an array: its length, or 0 if that cannot be told.
    pub length: Option<u32>,
    pub location: Option<u32>,
    /// In bytes, where a block's member sets its own.
    pub offset: Option<u32>,
    /// Words such as `flat`, and the names within `layout(...)`.
    pub qualifiers: BTreeSet<String>,
    /// Empty unless it is a block.
    pub members: Vec<Variable>,
    /// Whether it is a block whose members are reached through an instance name.
    pub has_instance: bool,
    pub has_value: bool,
    /// Its value, if that is one number.
    pub value: Option<f32>,
    /// Equal for equal types, with their lengths, members and order of matrices.
    pub(super) signature: u64,
    /// How many locations it takes.
    pub slots: u32,
    /// How many numbers it holds.
    pub components: u32,
    /// The line of its name in the unit's text.
    pub line: usize,
    /// The first and last line of its declaration, if that declares nothing else.
    pub statement: Option<[usize; 2]>,
    /// The line of the number in `location = 0`.
    pub location_line: Option<usize>,
    /// The line of its first mention in code that `main` can reach.
    pub first_use: Option<usize>,
    pub is_written: bool,
    /// The outputs that its value can flow into.
    pub feeds: BTreeSet<String>,
    /// Whether its value can do more than flow into outputs, such as place the vertex.
    pub has_effect: bool,
}

impl Variable {
    pub fn has(&self, qualifier: &str) -> bool {
        self.qualifiers.contains(qualifier)
    }

    pub fn is_block(&self) -> bool {
        !self.members.is_empty()
    }

    pub fn is_sampler(&self) -> bool {
        self.ty.trim_start_matches(['i', 'u']).starts_with("sampler")
    }

    /// Whether, as a uniform, it is a value outside any block.
    pub fn is_loose(&self) -> bool {
        let is_attachment = self.ty.contains("subpassInput");
        !self.is_block() && !self.is_sampler() && !is_attachment
    }

    /// Whether the two have one type, with the same length and the same members.
    pub fn is_declared_like(&self, other: &Self) -> bool {
        self.signature == other.signature
    }

    pub fn is_used(&self) -> bool {
        self.first_use.is_some() || self.members.iter().any(Self::is_used)
    }

    /// Its type as written, with any length.
    pub fn full_type(&self) -> String {
        self.length.map_or(self.ty.clone(), |length| format!("{}[{length}]", self.ty))
    }
}
