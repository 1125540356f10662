//! Any sky image to six faces.
//!
//! [`load`] finds the files, decodes them, cuts or resamples them into faces, and arranges those
//! so that their edges meet.

mod bottom;
mod cross;
mod cube;
mod decode;
mod edges;
mod file;
mod find;
mod fit;
mod grid;
mod load;
mod names;
mod options;
mod panorama;
mod pixels;
mod sheet;
mod tone;

pub use cube::{Cubemap, Face};
pub use file::{ImageFile, PackedImage, is_image_name};
pub use find::{find_sky, list_sets};
pub use load::{Loaded, Source, load};
pub use options::{Layout, MAX_FACE_SIZE, Options, Turn};
