//! Skies made for mods, as projects. Whatever cannot be kept is reported.

mod biome;
mod draft;
mod files;
mod nuit;
mod optifine;

use std::collections::BTreeSet;

pub use biome::Biome;

use super::location::plain;
use super::{LayerSpec, Project};
use crate::diagnostic::{printable, quoted};
use crate::game::sky::Dimension;
use crate::game::sky::day::MOON_PHASES;
use crate::generate::{Body, Daylight, MAX_LAYERS, Number};
use crate::pack::Pack;
use crate::{Diagnostic, Result};
use draft::Draft;
use files::Files;

/// The most files of one kind that are read.
const MAX_FILES: usize = 1000;

/// Why a layer is left out, in words that follow "as".
type Reason = String;

/// A mod's sky as a project.
pub struct Converted {
    pub project: Project,
    /// How many layers were kept, and then each thing that was dropped or approximated.
    pub report: Vec<String>,
    pub left_out: Vec<LeftOut>,
    /// Every biome that a layer names, in order.
    pub biomes: Vec<String>,
}

/// A layer that a project could hold, but that the conversion dropped.
#[derive(Clone, Debug)]
pub struct LeftOut {
    pub layer: LayerSpec,
    pub dimension: Dimension,
    /// How many of the dimension's kept layers are drawn before it.
    pub layers_below: usize,
    pub reason: String,
}

pub fn has_sky(pack: &Pack) -> bool {
    pack.paths().map(plain).any(|path| optifine::is_layer(&path) || nuit::is_layer(&path))
}

/// Keeps the layers that show in `biome`, or else those that show over the plains.
pub fn convert(pack: &Pack, biome: Option<Biome>) -> Result<Converted> {
    let mut converter = Converter {
        files: Files::of(pack),
        biome,
        project: Project::default(),
        report: Vec::new(),
        left_out: Vec::new(),
        named_biomes: Vec::new(),
        seen: 0,
    };
    converter.project.sky.sun = Body::Keep;
    // The layers say for themselves what rain does to them.
    converter.project.sky.rain_grey = Number::ZERO;
    // The mods never darken a layer.
    converter.project.sky.daylight = Daylight::Ignore;
    let nuit_files = converter.files.paths_where(nuit::is_layer);
    let optifine_files = converter.files.paths_where(optifine::is_layer);
    let kind = if optifine_files.is_empty() { "Nuit" } else { "OptiFine" };
    if nuit_files.len().max(optifine_files.len()) > MAX_FILES {
        let cause = format!("it has more than {MAX_FILES} layers");
        return Err(Diagnostic::cannot("convert", pack.display(""), cause).into());
    }
    if optifine_files.is_empty() {
        nuit::convert(&mut converter, &nuit_files);
    } else {
        optifine::convert(&mut converter, &optifine_files);
        if !nuit_files.is_empty() {
            let count = nuit_files.len();
            converter.report.push(format!("left out {count} Nuit files in favour of OptiFine's"));
        }
    }
    converter.remark_on_biome();

    let biomes = converter.biome_names().into_iter().collect();
    let Converter { project, mut report, left_out, seen, .. } = converter;
    let kept = project.layers.len() + project.end.len();
    if kept == 0 {
        let error =
            Diagnostic::error(format!("no layer of `{}` can be converted", pack.display("")));
        return Err(report.into_iter().take(20).fold(error, Diagnostic::note).into());
    }
    report.insert(0, format!("kept {kept} of {seen} {kind} layers"));
    Ok(Converted { project, report, left_out, biomes })
}

struct Converter<'a> {
    files: Files<'a>,
    /// The biome that the user chose.
    biome: Option<Biome>,
    project: Project,
    report: Vec<String>,
    left_out: Vec<LeftOut>,
    /// Every biome that a layer names.
    named_biomes: Vec<Biome>,
    seen: usize,
}

impl Converter<'_> {
    fn remark(&mut self, name: &str, remark: &str) {
        self.report.push(printable(&format!("{name}: {remark}")));
    }

    /// The biome whose layers are kept in `dimension`.
    fn biome_in(&self, dimension: Dimension) -> Biome {
        let chosen = self.biome.clone().filter(|biome| biome.dimension() == dimension);
        chosen.unwrap_or_else(|| Biome::usual(dimension))
    }

    /// Keeps or drops one layer, and reports all that was said of it.
    fn add(&mut self, name: &str, outcome: Result<Draft, Reason>) {
        self.seen += 1;
        let mut draft = match outcome {
            Ok(draft) => draft,
            Err(reason) => return self.remark(name, &format!("dropped, as {reason}")),
        };
        draft.finish();
        self.named_biomes.append(&mut draft.biomes);
        let layers = match draft.dimension {
            Dimension::Overworld => &mut self.project.layers,
            Dimension::End => &mut self.project.end,
        };
        if layers.len() == MAX_LAYERS {
            draft.leave_out(format!("a sky holds {MAX_LAYERS} layers"));
        }
        let Draft { layer, dimension, remarks, unwanted, .. } = draft;
        if let Some(reason) = unwanted {
            let layers_below = layers.len();
            self.remark(name, &format!("dropped, as {reason}"));
            self.left_out.push(LeftOut { layer, dimension, layers_below, reason });
        } else {
            layers.push(layer);
            remarks.iter().for_each(|remark| self.remark(name, remark));
        }
    }

    fn biome_names(&self) -> BTreeSet<String> {
        self.named_biomes.iter().map(Biome::to_string).collect()
    }

    /// A biome that no layer names is more often a slip of the keyboard than meant.
    fn remark_on_biome(&mut self) {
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
    fn keep_bodies(&mut self) {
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
    fn body(&mut self, name: &str, texture: &str) -> Body {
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
