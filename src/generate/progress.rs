//! How long work tells of its progress.

/// Told what is being done, and how much of it is done, from 0 to 1.
pub type Progress<'a> = &'a (dyn Fn(&'static str, f32) + Sync);
