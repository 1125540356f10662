//! The one reading of GLSL: lossless tokens, declarations with their scopes, and resolved names.
//!
//! It serves a file as its author wrote it, with directives, every `#if` arm and any mistakes, and
//! also the preprocessed text of a [`Unit`](super::Unit). Reading never fails, and takes time in
//! proportion to the text.
//!
//! ```
//! use skywright::glsl::Model;
//!
//! let model = Model::new("in vec4 Color; void main() { gl_Position = Color; }");
//! let color = model.global("Color").unwrap();
//! assert_eq!(model.source(color.statement.clone()), "in vec4 Color;");
//! assert!(model.usage().get(color.id).is_read);
//! ```

mod arms;
mod declaration;
mod directives;
mod interface;
mod maps;
mod names;
mod parser;
mod read;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod usage;

pub use declaration::{Access, Call, Declaration, DeclarationId, Kind, Reference, Storage};
pub use directives::{Condition, Directive, DirectiveKind, Import};
pub use interface::{Extension, Interface, Variable};
pub use names::Model;
pub use tokens::Tokens;
pub use usage::{Usage, Use};
