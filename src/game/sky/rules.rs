//! Where the sky pass differs between releases.

#[derive(Clone, Copy, Debug)]
pub struct SkyRules {
    /// Whether `core/sky_occluder` paints fog over the lower sky.
    pub has_occluder: bool,
}

pub const V1_21_11: SkyRules = SkyRules { has_occluder: false };
pub const V26_1: SkyRules = SkyRules { ..V1_21_11 };
pub const V26_2: SkyRules = SkyRules { ..V26_1 };
pub const V26_3: SkyRules = SkyRules { ..V26_2 };
pub const V26_4: SkyRules = SkyRules { has_occluder: true };
