//! What the game's sky pass draws, as plain numbers.

mod rules;

pub use rules::*;
