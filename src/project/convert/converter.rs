//! The project that a mod's layers are added to, and the report on what became of each.

use std::collections::BTreeSet;

use super::biome::Biome;
use super::candidate::Candidate;
use super::files::{Files, Reason};
use crate::diagnostic::{printable, quoted};
use crate::game::sky::Dimension;
use crate::game::sky::day::MOON_PHASES;
use crate::generate::{Body, Daylight, MAX_LAYERS, Number};
use crate::pack::Pack;
use crate::project::{LayerSpec, Project};

/// A layer that a project could hold, but that the conversion dropped.
#[derive(Clone, Debug)]
pub struct LeftOut {
    pub layer: LayerSpec,
    pub dimension: Dimension,
    /// How many of the dimension's kept layers are drawn before it.
    pub layers_below: usize,
    pub reason: String,
}

pub struct Converter<'a> {
    pub files: Files<'a>,
    /// The biome that the user chose.
    biome: Option<Biome>,
    pub project: Project,
    pub report: Vec<String>,
    pub left_out: Vec<LeftOut>,
    /// Every biome that a layer names.
    named_biomes: Vec<Biome>,
    /// How many layers were met, kept or not.
    pub seen: usize,
}

impl<'a> Converter<'a> {
    pub fn new(pack: &'a Pack, biome: Option<Biome>) -> Self {
        let mut project = Project::default();
        project.sky.sun = Body::Keep;
        // The layers say for themselves what rain does to them.
        project.sky.rain_grey = Number::ZERO;
        // The mods never darken a layer.
        project.sky.daylight = Daylight::Ignore;
        Self {
            files: Files::of(pack),
            biome,
            project,
            report: Vec::new(),
            left_out: Vec::new(),
            named_biomes: Vec::new(),
            seen: 0,
        }
    }

    pub fn remark(&mut self, name: &str, remark: &str) {
        self.report.push(printable(&format!("{name}: {remark}")));
    }

    /// The biome whose layers are kept in `dimension`.
    pub fn biome_in(&self, dimension: Dimension) -> Biome {
        let chosen = self.biome.clone().filter(|biome| biome.dimension() == dimension);
        chosen.unwrap_or_else(|| Biome::usual(dimension))
    }

    /// Keeps or drops one layer, and reports all that was said of it.
    pub fn add(&mut self, name: &str, outcome: Result<Candidate, Reason>) {
        self.seen += 1;
        let mut candidate = match outcome {
            Ok(candidate) => candidate,
            Err(reason) => return self.remark(name, &format!("dropped, as {reason}")),
        };
        candidate.finish();
        self.named_biomes.append(&mut candidate.biomes);
        let layers = match candidate.dimension {
            Dimension::Overworld => &mut self.project.layers,
            Dimension::End => &mut self.project.end,
        };
        if layers.len() == MAX_LAYERS {
            candidate.leave_out(format!("a sky holds {MAX_LAYERS} layers"));
        }
        let Candidate { layer, dimension, remarks, unwanted, .. } = candidate;
        if let Some(reason) = unwanted {
            let layers_below = layers.len();
            self.remark(name, &format!("dropped, as {reason}"));
            self.left_out.push(LeftOut { layer, dimension, layers_below, reason });
        } else {
            layers.push(layer);
            remarks.iter().for_each(|remark| self.remark(name, remark));
        }
    }

    pub fn biome_names(&self) -> BTreeSet<String> {
        self.named_biomes.iter().map(Biome::to_string).collect()
    }

    /// A biome that no layer names is more often a slip of the keyboard than meant.
    pub fn remark_on_biome(&mut self) {
        let Some(biome) = self.biome.as_ref().filter(|biome| !self.named_biomes.contains(biome))
        else {
            return;
        };
        let names = self.biome_names();
        let named = if names.is_empty() { "none".into() } else { quoted(names, 20) };
        let remark = format!("no layer names the biome `{biome}`; the pack names {named}");
        self.report.push(printable(&remark));
    }

    /// Takes the pack's own sun and moon, from either of the places that releases have had them,
    /// unless the mod's files have said otherwise.
    pub fn keep_bodies(&mut self) {
        let texture = |name: &str| self.files.asset(&format!("textures/environment/{name}.png"));
        let is_there = |path: &String| self.files.contains(path);
        let sun = [texture("celestial/sun"), texture("sun")].into_iter().find(is_there);
        let phases = MOON_PHASES.map(|phase| texture(&format!("celestial/moon/{phase}")));
        let moon_sheet = Some(texture("moon_phases")).filter(is_there);
        if let (Body::Keep, Some(sun)) = (&self.project.sky.sun, sun) {
            self.project.sky.sun = self.body("sun", &sun);
        }
        if self.project.sky.moon != Body::Keep {
            return;
        }
        if phases.iter().all(|phase| self.files.picture(phase).is_ok()) {
            self.project.sky.moon = Body::Replace(self.files.folder_of(&phases[0]));
            self.project.sky.mirror_sun_and_moon = true;
        } else if let Some(sheet) = moon_sheet {
            self.project.sky.moon = self.body("moon", &sheet);
        } else if phases.iter().any(|phase| self.files.contains(phase)) {
            self.remark("moon", "kept the game's, as the pack does not have all eight phases");
        }
    }

    /// A sun or a moon that shows the picture at `texture`, if it can be had.
    pub fn body(&mut self, name: &str, texture: &str) -> Body {
        match self.files.picture(texture) {
            Ok(picture) => {
                for loss in self.files.animations_of(texture) {
                    self.remark(name, &loss);
                }
                // It was drawn for the game, which shows it mirrored.
                self.project.sky.mirror_sun_and_moon = true;
                Body::Replace(picture)
            }
            Err(reason) => {
                self.remark(name, &format!("kept the game's, as {reason}"));
                Body::Keep
            }
        }
    }
}
