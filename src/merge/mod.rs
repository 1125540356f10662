//! One pack from several.

mod text;
