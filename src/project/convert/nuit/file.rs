//! A layer's file, and the mod that it is for.

use super::schema::Skybox;
use crate::game::sky::Dimension;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mod {
    Nuit,
    FabricSkyBoxes,
}

pub struct LayerFile {
    pub name: String,
    pub reader: Mod,
    pub dimension: Dimension,
    pub skybox: Skybox,
}
