//! Biomes as packs name them. Shaders cannot tell them apart, so one stands for all.

use std::fmt::{self, Display};

use crate::game::sky::Dimension;

#[derive(Clone, Debug)]
pub struct Biome {
    name: String,
    /// The same for `minecraft:ice_spikes`, `Ice Spikes` and OptiFine's `IceSpikes`.
    key: String,
}

/// What falls in a biome, near the sea's level, while the world has rain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Climate {
    Dry,
    Rainy,
    Snowy,
}

impl Biome {
    pub fn named(name: &str) -> Self {
        let name = name.trim().to_lowercase().trim_start_matches("minecraft:").to_owned();
        Self { key: name.replace(['_', ' '], ""), name }
    }

    pub fn usual(dimension: Dimension) -> Self {
        Self::named(if dimension == Dimension::End { "the_end" } else { "plains" })
    }

    pub fn dimension(&self) -> Dimension {
        let in_the_end = ["theend", "endhighlands", "endmidlands", "endbarrens", "smallendislands"];
        if in_the_end.contains(&self.key.as_str()) { Dimension::End } else { Dimension::Overworld }
    }

    /// The game's own biomes are known by name. Any other is taken to have rain.
    pub fn climate(&self) -> Climate {
        let has_any = |words: &[&str]| words.iter().any(|word| self.key.contains(word));
        let is_cold =
            has_any(&["snowy", "frozen", "icespikes", "jaggedpeaks"]) || self.key == "grove";
        if has_any(&["desert", "savanna", "badlands", "thevoid"]) {
            Climate::Dry
        } else if is_cold && self.key != "deepfrozenocean" {
            Climate::Snowy
        } else {
            Climate::Rainy
        }
    }
}

impl Display for Biome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

impl PartialEq for Biome {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Biome {}
