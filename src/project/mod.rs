//! A sky as its maker describes it: `skywright.toml`, and what converts to one.

mod bodies;
mod budget;
mod build;
mod convert;
mod file;
mod fitting;
mod images;
mod input;
mod layer;
mod location;
mod painted;
mod pictures;
mod reading;
mod spec;
mod subject;
mod template;

pub use budget::FileSize;
pub use build::{Built, Draft};
pub use convert::LeftOut;
pub use file::FILE_NAME;
pub use images::Images;
pub use input::{Opened, is_resource_pack, open, open_in_biome};
pub use layer::LayerSpec;
pub use pictures::Cache;
pub use spec::{PackSpec, Project};
pub use subject::Subject;
