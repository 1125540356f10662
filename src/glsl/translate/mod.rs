//! Compiled GLSL to modules that wgpu can run.
