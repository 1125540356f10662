//! A layer on its way from a mod's file, and what becomes of all that shaders are not told.

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::{Error, StrDeserializer};

use super::biome::Biome;
use super::files::{Files, Reason};
use crate::cubemap::{Face, Layout};
use crate::diagnostic::quoted;
use crate::game::sky::Dimension;
use crate::generate::{Blend, Number, Rotation, Weather};
use crate::project::{Images, LayerSpec};

/// Past any world's top or bottom.
pub const UNBOUNDED: i32 = 1_000_000;

pub struct Candidate {
    pub layer: LayerSpec,
    pub dimension: Dimension,
    /// Each thing that was ignored or approximated.
    pub remarks: Vec<String>,
    /// Why the layer is dropped, though a project could hold it.
    pub unwanted: Option<Reason>,
    /// The biomes that its file names.
    pub biomes: Vec<Biome>,
}

/// The weather in which a mod shows a layer.
pub struct Showing {
    pub clear: bool,
    pub rain: bool,
    pub thunder: bool,
}

impl Candidate {
    /// A layer that shows the 3×2 sheet at `texture` exactly as the mods do.
    pub fn of_sheet(
        files: &Files,
        name: &str,
        dimension: Dimension,
        texture: &str,
    ) -> Result<Self, Reason> {
        let mut candidate =
            Self::new(files, name, dimension, Images::One(files.picture(texture)?), texture);
        candidate.layer.layout = Some(Layout::Optifine);
        candidate.layer.keep_orientation = true;
        Ok(candidate)
    }

    /// A layer of six files. Older packs have their top a quarter turn off, which the edges show.
    pub fn of_faces(
        files: &Files,
        name: &str,
        dimension: Dimension,
        texture_of: impl Fn(Face) -> Result<String, Reason>,
    ) -> Result<Self, Reason> {
        let faces =
            Face::ALL.into_iter().map(|face| Ok((face, files.picture(&texture_of(face)?)?)));
        let images = Images::Faces(faces.collect::<Result<_, Reason>>()?);
        let mut candidate = Self::new(files, name, dimension, images, &texture_of(Face::ALL[0])?);
        // With its layout stated, a layer is kept even if its edges do not meet.
        candidate.layer.layout = Some(Layout::Opengl);
        Ok(candidate)
    }

    fn new(files: &Files, name: &str, dimension: Dimension, images: Images, texture: &str) -> Self {
        let layer = LayerSpec {
            name: Some(name.into()),
            // The game's NativeImage decodes with stb_image, which reads no colour profile.
            ignore_profile: true,
            nearest: files.metadata(texture)["texture"]["blur"] != true,
            ..LayerSpec::new(images)
        };
        Self { layer, dimension, remarks: Vec::new(), unwanted: None, biomes: Vec::new() }
    }

    pub fn remark(&mut self, remark: impl Into<String>) {
        self.remarks.push(remark.into());
    }

    /// The first reason stands.
    pub fn leave_out(&mut self, reason: impl Into<Reason>) {
        self.unwanted.get_or_insert(reason.into());
    }

    /// Keeps a layer that names `biomes` only if the mod shows it in the `chosen` one.
    pub fn limit_to_biomes(&mut self, biomes: Vec<Biome>, chosen: &Biome, shows_there: bool) {
        if shows_there {
            self.remark("shows in every biome, as shaders cannot tell them apart");
        } else if biomes.contains(chosen) {
            self.leave_out(format!("it is for other biomes than `{chosen}` (see `--biome`)"));
        } else {
            let named = quoted(&biomes, 3);
            self.leave_out(format!(
                "it is for other biomes than `{chosen}`: {named} (see `--biome`)"
            ));
        }
        self.biomes = biomes;
    }

    /// Shaders cannot count days, so every day gets the layers of the first.
    pub fn limit_to_days(&mut self, days_in_loop: i32, shows_on: impl Fn(i32) -> bool) {
        if !shows_on(0) {
            self.leave_out("it is not for day 0, and shaders cannot count days");
        } else if !(0..days_in_loop.min(1000)).all(shows_on) {
            self.remark("shows every day, as shaders cannot count days");
        }
    }

    pub fn limit_to_weather(&mut self, Showing { clear, rain, thunder }: Showing) {
        self.layer.weather.clear();
        if clear {
            self.layer.weather.push(Weather::Clear);
        }
        if rain || !clear {
            self.layer.weather.push(Weather::Rain);
        }
        if !clear && !rain {
            self.leave_out(
                "it shows in neither clear weather nor rain, and shaders cannot tell thunder",
            );
        } else if rain != thunder {
            self.remark("takes thunder for rain, as shaders cannot tell them apart");
        }
    }

    /// Settles what depends on several keys at once.
    pub fn finish(&mut self) {
        if self.dimension == Dimension::End && self.layer.fade.is_some() {
            self.remark(
                "fades by the world's age, as the End has no sun to tell the time of day by",
            );
        }
        let Rotation::Spin(mut spin) = self.layer.rotation else { return };
        let speed = spin.speed.get();
        if speed.fract() == 0.0 {
            return;
        }
        // Shaders cannot count days, so a turn has to start again each day (sp614x/optifine#804).
        if self.layer.fade.is_some() {
            return self.remark("starts its turn again each day while it is hidden");
        }
        spin.speed = Number::rounded(speed.round());
        let is_still = spin.speed == Number::ZERO;
        self.layer.rotation = if is_still { Rotation::Still } else { Rotation::Spin(spin) };
        self.remark(format!(
            "rounded its speed from {speed} to {}, since it never hides and would jump once a day",
            spin.speed.get()
        ));
    }
}

/// The blend that a project file calls `name`, as OptiFine does.
pub fn blend_named(name: &str) -> Option<Blend> {
    let name: StrDeserializer<Error> = name.into_deserializer();
    <Blend as Deserialize>::deserialize(name).ok()
}
