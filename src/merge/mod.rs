//! One pack from several.

mod join;
mod layout;
mod metadata;
mod text;
