//! Rules that turn a pack into diagnostics.
