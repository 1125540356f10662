//! From a project's layers, sun and moon to their pictures, each read once.

use std::time::Duration;

use super::bodies::BodyPictures;
use super::fitting::{Atlas, Fitted, Fitting, Job, place_in};
use super::painted::Painted;
use super::reading::Reading;
use super::{FileSize, Images, LayerSpec, Project};
use crate::cubemap::Motion;
use crate::diagnostic::{printable, shown};
use crate::generate::{
    Animation, Bodies, Dome, LastSheet, Layer, MAX_LAYERS, Progress, Room, Shape,
};
use crate::{Diagnostic, Result};

pub const SEVERAL_SKIES: &str =
    "add a second sky with `--night` or `--end`, or as a `[[layer]]` of a skywright.toml";

/// Keeps the pictures of one build for the next, so that a change of settings decodes and
/// compresses nothing again. It does not notice that a picture's file has changed.
#[derive(Debug, Default)]
pub struct Cache {
    bodies: Option<BodyPictures>,
    overworld: DomeCache,
    end: DomeCache,
}

#[derive(Debug, Default)]
struct DomeCache {
    fitting: Option<Fitting>,
    sheet: LastSheet,
}

pub struct Pictures {
    pub overworld: Dome,
    pub end: Dome,
    pub bodies: Bodies,
}

impl Project {
    pub(super) fn read_pictures(
        &self,
        cache: Option<&mut Cache>,
        progress: Progress,
    ) -> Result<(Pictures, Reading)> {
        let (keeps_sheets, mut unkept) = (cache.is_some(), Cache::default());
        let cache = cache.unwrap_or(&mut unkept);
        let pictures = BodyPictures::read(&self.sky, cache.bodies.take())?;
        let (bodies, mut reading) = (pictures.to_bodies(&self.sky), pictures.reading.clone());
        cache.bodies = Some(pictures);
        let mut read = |specs, room, cache: &mut DomeCache| -> Result<Dome> {
            let dome =
                reading.dome(specs, room, self.pack.video_memory, &mut cache.fitting, progress)?;
            Ok(Dome { last_sheet: keeps_sheets.then(|| cache.sheet.clone()), ..dome })
        };
        let overworld = read(&self.layers, bodies.room(), &mut cache.overworld)?;
        let end = read(&self.end, Bodies::default().room(), &mut cache.end)?;
        Ok((Pictures { overworld, end, bodies }, reading))
    }
}

/// Where a layer's colours come from.
enum Origin {
    Painted(Painted),
    /// The index of a job.
    Job(usize),
}

impl Reading {
    /// `room` is what shares the atlas with the layers.
    fn dome(
        &mut self,
        specs: &[LayerSpec],
        room: Room,
        video_memory: Option<FileSize>,
        kept: &mut Option<Fitting>,
        progress: Progress,
    ) -> Result<Dome> {
        if specs.is_empty() {
            *kept = None;
            return Ok(Dome::default());
        }
        if specs.len() > MAX_LAYERS {
            let message = format!("there are {} layers, and a sky holds {MAX_LAYERS}", specs.len());
            return Err(Diagnostic::error(message).into());
        }
        let (mut jobs, mut origins) = (Vec::new(), Vec::new());
        let mut atlas = Atlas { room, painted: Vec::new(), video_memory };
        for (index, spec) in specs.iter().enumerate() {
            if let Some(painted) = Painted::of(&spec.images)? {
                atlas.painted.push(Shape::of(&painted.picture));
                origins.push(Origin::Painted(painted));
                continue;
            }
            let mut options = spec.image_options();
            options.is_night = spec.is_night_under(&specs[index + 1..]);
            let job = Job { images: spec.images.clone(), patches: spec.patches.clone(), options };
            origins.push(Origin::Job(place_in(&mut jobs, job)));
        }
        let fitting = atlas.fit(&jobs, kept.as_ref(), self, progress)?;
        let fitting = kept.insert(fitting);

        let (mut dome, mut is_told) = (Dome::default(), vec![false; jobs.len()]);
        for (spec, origin) in specs.iter().zip(origins) {
            let layer = match origin {
                Origin::Painted(Painted { picture, function, summary }) => {
                    self.lines.push(format!("{}: {summary}", printable(&spec.name())));
                    Layer { function, ..spec.to_layer(place_in(&mut dome.pictures, picture)) }
                }
                Origin::Job(index) => {
                    let fitted = &fitting.fitted[index];
                    let animation = animation_of(spec, fitted);
                    if !is_told[index] {
                        is_told[index] = true;
                        self.tell(spec, fitted, animation.as_ref(), fitting.video_memory);
                    }
                    let picture = place_in(&mut dome.pictures, fitted.loaded.cubemap.clone());
                    Layer { animation, ..spec.to_layer(picture) }
                }
            };
            if layer.animation.is_none()
                && (spec.frame_rate.is_some() || spec.cross_fade == Some(true))
            {
                let message = format!("the layer `{}` has only one frame", printable(&layer.name));
                let note = "`frame-rate` and `cross-fade` have no effect on it";
                self.warnings.push(Diagnostic::warning(message).note(note));
            }
            dome.layers.push(layer);
        }
        Ok(dome)
    }

    /// `video_memory` is the limit that was kept to, in MB.
    fn tell(
        &mut self,
        spec: &LayerSpec,
        fitted: &Fitted,
        animation: Option<&Animation>,
        video_memory: u64,
    ) {
        let (name, loaded) = (printable(&spec.name()), &fitted.loaded);
        self.lines.push(format!("{name}: {}", loaded.summary));
        if let Some(animation) = animation {
            self.lines.push(format!("{name}: {}", describe(animation)));
            let (wanted, size) = (loaded.cubemap.size(), animation.frames.size());
            if size < wanted {
                self.lines.push(format!(
                    "{name}: scaled its faces down from {wanted} to {size} px to fit in {video_memory} MB of video memory (see `--video-memory`)"
                ));
            }
        }
        self.warnings.extend(loaded.warnings.iter().cloned());
        self.files.extend(loaded.files.iter().cloned());
        let Images::List(paths) = &spec.images else { return };
        for path in paths.iter().filter(|path| path.is_file() && !loaded.files.contains(path)) {
            let warning = Diagnostic::warning(format!("`{}` is not used", shown(path)))
                .note("a list of files makes one sky, and the other files are enough for that");
            self.warnings.push(warning.hint(SEVERAL_SKIES));
        }
    }
}

fn animation_of(spec: &LayerSpec, fitted: &Fitted) -> Option<Animation> {
    let Motion { frames, mut lengths } = fitted.motion.clone()?;
    if let Some(rate) = spec.frame_rate {
        // A frame that its file holds for longer than the others stays longer.
        let own_rate = lengths.len() as f64 / lengths.iter().sum::<Duration>().as_secs_f64();
        let stretch = own_rate / f64::from(rate.get()).max(0.001);
        for length in &mut lengths {
            *length = length.mul_f64(stretch).max(Duration::from_micros(1));
        }
    }
    let cross_fade = spec.cross_fade.unwrap_or(fitted.loaded.footage.as_ref()?.cross_fades());
    Some(Animation { frames, lengths, cross_fade })
}

fn describe(Animation { frames, lengths, cross_fade }: &Animation) -> String {
    let seconds = lengths.iter().sum::<Duration>().as_secs_f64();
    let rounded = |number: f64| (number * 100.0).round() / 100.0;
    let (count, rate) = (frames.len(), rounded(frames.len() as f64 / seconds));
    let mut line = format!("{count} frames in {} s, {rate} a second", rounded(seconds));
    if *cross_fade {
        line += ", cross-faded";
    }
    let repeated = 100 * (frames.table().len() - frames.tile_count()) / frames.table().len();
    if repeated > 0 {
        line += &format!("; {repeated}% of it repeats, and is stored once");
    }
    line
}
