//! Where a pack holds the files that several parts of the generator have to know of.

/// The settings that people may edit by hand.
pub const CONFIG: &str = "assets/minecraft/shaders/include/skybox_config.glsl";

/// A texture that can hold the Overworld's sheet.
pub struct Place {
    pub path: &'static str,
    pub id: &'static str,
}

/// No other pack's sun can take the sheet's place here, but only an atlas can lead to it.
pub const OWN_PLACE: Place =
    Place { path: "assets/skywright/textures/sky/sheet.png", id: "skywright:sky/sheet" };

/// Releases with no atlas for the sun read only this.
pub const SUNS_PLACE: Place = Place {
    path: "assets/minecraft/textures/environment/sun.png",
    id: "minecraft:environment/sun",
};
