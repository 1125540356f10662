//! How what is drawn is mixed with what is there (`BlendMode`, then `BlendFunction`).

/// How a draw's colours are mixed with what is on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    pub function: BlendFunction,
    pub color: Factors,
    /// If `None`, the colour's factors hold for alpha too.
    pub alpha: Option<Factors>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Factors {
    pub source: Factor,
    pub destination: Factor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendFunction {
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Factor {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    DestinationColor,
    OneMinusDestinationColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    DestinationAlpha,
    OneMinusDestinationAlpha,
    /// OpenGL refuses it, and the factors stay as they were.
    Unknown,
}
