//! Any sky image to six faces.
//!
//! [`load`] finds the files, decodes them, cuts or resamples them into faces, and arranges those
//! so that their edges meet. Of an animation it does that for one frame, and [`Footage`] then
//! does the same to all.

mod account;
mod batch;
mod canvas;
mod cross;
mod cube;
mod decode;
mod dome;
mod edge;
mod file;
mod film;
mod find;
mod fit;
mod footage;
mod frames;
mod grid;
mod ground;
mod interpret;
mod listing;
mod load;
mod mcmeta;
mod names;
mod numbering;
mod options;
mod panorama;
mod pieces;
mod pixels;
mod placement;
mod recipe;
mod rimmed;
mod seams;
mod shape;
mod sheet;
mod sky;
mod strip;
mod tone;

pub(crate) use canvas::Canvas;
pub use cube::{Cubemap, Face};
pub use file::{ImageFile, PackedImage, is_image_name};
pub(crate) use film::MAX_FILM_PIXELS;
pub use find::{are_frames, find_sky, is_archive_name, list_sets};
pub use footage::{Footage, Motion};
pub use frames::{Frames, MAX_FRAMES};
pub use load::{Loaded, Source, load, load_all};
pub use options::{Layout, MAX_FACE_SIZE, Options, Turn};
pub(crate) use rimmed::RimmedFace;
#[cfg(feature = "gpu")]
pub(crate) use seams::{Seam, visible_seams};
pub use strip::Patch;
