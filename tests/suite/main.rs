//! Every integration test, in one binary so that it is linked once.

mod check;
mod cli;
#[cfg(target_os = "linux")]
mod compilers;
mod compiling;
mod convert;
mod fuzz;
mod ground;
mod images;
mod layers;
#[cfg(target_os = "linux")]
mod linking;
mod lsp;
mod manual;
mod merge;
#[cfg(target_os = "linux")]
mod mesa;
mod oracle;
mod port;
mod render;
#[cfg(target_os = "linux")]
mod screen;
mod shaders;
mod sky;
mod support;
mod vanilla;
#[cfg(target_os = "linux")]
mod window;
