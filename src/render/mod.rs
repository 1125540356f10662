//! The game's passes on wgpu.
