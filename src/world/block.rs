//! The kinds of block, and what each does to light.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Block {
    #[default]
    Air,
    Grass,
    Dirt,
    Stone,
    Sand,
    Log,
    Planks,
    Leaves,
    Water,
    Torch,
}

impl Block {
    /// In the order of their numbers.
    pub(super) const ALL: [Self; 10] = [
        Self::Air,
        Self::Grass,
        Self::Dirt,
        Self::Stone,
        Self::Sand,
        Self::Log,
        Self::Planks,
        Self::Leaves,
        Self::Water,
        Self::Torch,
    ];

    /// How many levels of light it takes away. Air takes one too, but from no falling daylight.
    pub fn opacity(self) -> u8 {
        match self {
            Self::Air | Self::Torch => 0,
            Self::Leaves | Self::Water => 1,
            _ => 15,
        }
    }

    pub fn glow(self) -> u8 {
        if self == Self::Torch { 14 } else { 0 }
    }

    /// Whether it fills its cell, and so hides the faces behind it and shades the corners beside it.
    pub fn is_full(self) -> bool {
        !matches!(self, Self::Air | Self::Water | Self::Torch)
    }
}
