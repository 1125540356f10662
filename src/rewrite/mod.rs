//! The one engine of edits on a shader's [`Model`](crate::glsl::Model). What it does not edit stays byte for byte.
//!
//! ```
//! use skywright::glsl::Model;
//! use skywright::rewrite::Rewrite;
//!
//! let model = Model::new("void main() { /* main */ }\n");
//! let mut rewrite = Rewrite::new(&model);
//! rewrite.rename("main", "draw");
//! rewrite.append("void main() { draw(); }");
//! assert_eq!(rewrite.finish(), "void draw() { /* main */ }\n\nvoid main() { draw(); }\n");
//! ```

mod declarations;
mod dialect;
mod edits;
mod lines;
mod names;
#[cfg(test)]
mod tests;

pub use dialect::{SEPARATE_OBJECTS, respell};
pub use edits::Rewrite;
pub(crate) use names::free_name;
