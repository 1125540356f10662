//! A pack's GLSL: imports expanded, compiled, reflected and translated for wgpu.

pub mod translate;
