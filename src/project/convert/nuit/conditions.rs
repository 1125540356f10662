//! Where and when a layer shows, by `AbstractSkybox.checkConditions` in both mods.

use super::file::Mod;
use super::schema::{Condition, Conditions, Range};
use crate::game::sky::Dimension;
use crate::generate::Heights;
use crate::project::convert::biome::{Biome, Climate};
use crate::project::convert::candidate::{Candidate, Showing, UNBOUNDED};
use crate::project::convert::files::Reason;

/// Stands for everything that no layer of the pack names (Nuit's `DefaultHandler`).
const DEFAULT: &str = "nuit:default";

impl Condition<String> {
    /// Whether it lets through something that goes by one of `names`.
    fn allows(&self, names: &[&str]) -> bool {
        let is_named = |entry: &String| names.contains(&entry.trim_start_matches("minecraft:"));
        self.entries.is_empty() || self.entries.iter().any(is_named) != self.excludes
    }
}

impl Conditions {
    fn allow(&self, names: &[&str]) -> bool {
        [&self.dimensions, &self.worlds, &self.skyboxes].iter().all(|place| place.allows(names))
    }

    /// A layer that may show in both dimensions is taken for the Overworld's.
    pub fn dimension(&self) -> Result<Dimension, Reason> {
        if self.allow(&["overworld", DEFAULT]) {
            Ok(Dimension::Overworld)
        } else if self.allow_the_end() {
            Ok(Dimension::End)
        } else {
            Err("only the Overworld and the End have a sky".into())
        }
    }

    pub fn allow_the_end(&self) -> bool {
        self.allow(&["the_end", "end"])
    }

    pub fn biomes(&self) -> Vec<Biome> {
        self.biomes.entries.iter().map(|name| Biome::named(name)).collect()
    }

    /// `is_named` says whether any layer of the pack names `biome`.
    pub fn show_in(&self, biome: &Biome, is_named: bool) -> bool {
        let biomes = self.biomes();
        let matches =
            biomes.contains(biome) || (!is_named && biomes.contains(&Biome::named(DEFAULT)));
        biomes.is_empty() || matches != self.biomes.excludes
    }

    pub fn apply(&self, candidate: &mut Candidate, reader: Mod, biome: &Biome, is_named: bool) {
        if !self.biomes.entries.is_empty() {
            candidate.limit_to_biomes(self.biomes(), biome, self.show_in(biome, is_named));
        }
        self.apply_weather(candidate, reader, biome);
        self.apply_effects(candidate);
        if !self.y_ranges.entries.is_empty() {
            candidate.layer.heights = heights(&self.y_ranges, reader);
            if candidate.layer.heights.is_empty() {
                candidate.leave_out("its `yRanges` leave no height to show at");
            }
        }
        if self.days.days > 0.0 && !self.days.ranges.is_empty() {
            candidate.limit_to_days(self.days.days.ceil() as i32, |day| {
                let midday = f64::from(day) + 0.5;
                self.days.ranges.iter().any(|range| (range.min..=range.max).contains(&midday))
            });
        }
    }

    fn apply_weather(&self, candidate: &mut Candidate, reader: Mod, biome: &Biome) {
        let showing_in = |climate| {
            let (rain, thunder): (&[&str], &[&str]) = match (reader, climate) {
                (Mod::Nuit, Climate::Dry) => (&["rain"], &["thunder"]),
                (Mod::Nuit, Climate::Rainy) => (&["rain_biome"], &["rain_thunder"]),
                (Mod::Nuit, Climate::Snowy) => (&["snow"], &["snow_thunder"]),
                (Mod::FabricSkyBoxes, Climate::Dry) => (&["rain"], &["thunder"]),
                (Mod::FabricSkyBoxes, Climate::Rainy) => {
                    (&["rain", "rain_biome"], &["thunder", "rain_biome"])
                }
                (Mod::FabricSkyBoxes, Climate::Snowy) => (&["rain", "snow"], &["thunder", "snow"]),
            };
            Showing {
                clear: self.weather.allows(&["clear"]),
                rain: self.weather.allows(rain),
                thunder: self.weather.allows(thunder),
            }
        };
        let here = showing_in(biome.climate());
        let climates = [Climate::Dry, Climate::Rainy, Climate::Snowy];
        if climates.iter().any(|&climate| showing_in(climate).rain != here.rain) {
            if !here.clear && !here.rain {
                candidate.leave_out(format!(
                    "it is for rain or snow in other biomes than `{biome}` (see `--biome`)"
                ));
            }
            candidate
                .remark(format!("does in every biome's rain and snow what it does in `{biome}`"));
        }
        candidate.limit_to_weather(here);
    }

    /// The listed effects hide a layer, whatever Nuit's docs say (`checkEffects`).
    fn apply_effects(&self, candidate: &mut Candidate) {
        if self.effects.excludes && !self.effects.entries.is_empty() {
            candidate.leave_out("it needs a status effect, which shaders cannot tell");
        }
        for effect in &self.effects.entries {
            // During these the game draws no sky at all.
            if !["blindness", "darkness"].contains(&effect.trim_start_matches("minecraft:")) {
                candidate
                    .remark(format!("shows during `{effect}` too, as shaders cannot tell effects"));
            }
        }
    }
}

/// The blocks that the player's feet may be in. To Nuit the top of a range lies outside it, and to
/// FabricSkyBoxes inside (`Utils.checkRanges`).
fn heights(ranges: &Condition<Range>, reader: Mod) -> Vec<Heights> {
    let block = |height: f64| (height as i32).clamp(-UNBOUNDED, UNBOUNDED);
    let blocks = |range: &Range| {
        let top = if reader == Mod::Nuit { range.max.ceil() - 1.0 } else { range.max.floor() };
        [block(range.min.ceil()), block(top)]
    };
    let mut spans: Vec<_> =
        ranges.entries.iter().map(blocks).filter(|[low, high]| low <= high).collect();
    if ranges.excludes {
        spans.sort_unstable();
        let mut next = -UNBOUNDED;
        let mut gaps = Vec::new();
        for [low, high] in spans {
            gaps.push([next, low - 1]);
            next = next.max(high + 1);
        }
        gaps.push([next, UNBOUNDED]);
        spans = gaps;
    }
    spans.into_iter().filter_map(|span| Heights::try_from(span).ok()).collect()
}
