//! Finds the best pictures whose pack stays within a size.
//!
//! Bytes can be saved by smaller faces or by coarser colours. Which harms less depends on the
//! picture, so both are tried on samples, and real builds then correct the samples' estimate.

mod quality;
mod rounding;
mod sample;
mod size;

use rayon::prelude::*;

pub use size::FileSize;

use crate::cubemap::Cubemap;
use crate::generate::{Dome, Sky};
use crate::{Diagnostic, Result};
use quality::{Quality, is_pixel_art};
use sample::Sample;

/// A build that uses this share of the room is not worth trying to better.
const FULL_ENOUGH: f64 = 0.95;
/// After so many builds, the best that fits is taken.
const MAX_BUILDS: usize = 4;

/// A sample for each picture and each animation on the sheet.
fn samples(dome: &Dome) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (index, picture) in dome.pictures.iter().enumerate() {
        let layers = || dome.layers.iter().filter(|layer| layer.picture == index);
        let mut copies = f64::from(layers().any(|layer| layer.animation.is_none()));
        for animation in layers().filter_map(|layer| layer.animation.as_ref()) {
            let texels_in_frame = 6.0 * f64::from(animation.frames.size()).powi(2);
            copies += animation.frames.texels() as f64 / texels_in_frame;
        }
        samples.push(Sample::of(picture, is_pixel_art(dome, index), copies));
    }
    samples
}

/// What `make` gives for a sky.
pub struct Weighed<T> {
    pub made: T,
    pub bytes: u64,
}

/// What `make` gives for the best version of `sky` within `limit`, and a line on what that gave up.
pub fn fit<T>(
    sky: &Sky,
    limit: FileSize,
    make: impl Fn(&Sky) -> Result<Weighed<T>>,
) -> Result<(T, String)> {
    let whole = make(sky)?;
    if whole.bytes <= limit.0 {
        return Ok((whole.made, format!("within {limit} with nothing given up")));
    }
    drop(whole);
    let mut quality = Quality::LOWEST;
    let mut best = make(&quality.apply_to_sky(sky))?;
    let floor = best.bytes;
    if floor > limit.0 {
        let error = Diagnostic::error(format!("the pack cannot be made as small as {limit}"));
        let note = format!(
            "it takes {} even with a sky of six pixels",
            FileSize(floor.next_multiple_of(1000))
        );
        return Err(error.note(note).into());
    }

    let pictures = sky.overworld.pictures.iter().chain(&sky.end.pictures);
    let search = Search {
        largest: pictures.map(Cubemap::size).max().unwrap_or(1),
        samples: [&sky.overworld, &sky.end].into_iter().flat_map(samples).collect(),
    };
    // The bytes that the pictures may take, and the bytes that their samples are to come to.
    let room = (limit.0 - floor) as f64;
    let mut aim = room;
    let mut tried = Vec::new();
    loop {
        let trial = search.least_harmful(aim);
        let has_fitted = quality != Quality::LOWEST;
        let is_repeat = tried.contains(&trial);
        if trial.face_size == 1 || (has_fitted && (is_repeat || tried.len() >= MAX_BUILDS)) {
            break;
        }
        if is_repeat {
            aim *= FULL_ENOUGH;
            continue;
        }
        tried.push(trial);
        let weighed = make(&trial.apply_to_sky(sky))?;
        let share_used = weighed.bytes.saturating_sub(floor).max(1) as f64 / room;
        let is_better = !has_fitted || search.error(trial) < search.error(quality);
        if weighed.bytes <= limit.0 && is_better {
            (best, quality) = (weighed, trial);
        }
        if (FULL_ENOUGH..=1.0).contains(&share_used) {
            break;
        }
        // The samples are off by about the same factor at any quality. The aim is a little short.
        aim = search.bytes(trial) / share_used * FULL_ENOUGH.midpoint(1.0);
    }
    Ok((best.made, search.account(quality, limit)))
}

struct Search {
    samples: Vec<Sample>,
    /// The size of the largest picture's faces.
    largest: u32,
}

impl Search {
    fn bytes(&self, quality: Quality) -> f64 {
        let each: Vec<_> = self.samples.par_iter().map(|sample| sample.bytes(quality)).collect();
        each.iter().sum()
    }

    /// The root of the mean square error, in levels.
    fn error(&self, quality: Quality) -> f64 {
        let sum: f64 = self.samples.iter().map(|sample| sample.error(quality)).sum();
        (sum / self.samples.len() as f64).sqrt()
    }

    fn largest_within(&self, room: f64, step: u8) -> Quality {
        let sizes: Vec<u32> = (1..=self.largest).collect();
        let fitting =
            sizes.partition_point(|&face_size| self.bytes(Quality { face_size, step }) <= room);
        Quality { face_size: sizes[fitting.max(1) - 1], step }
    }

    fn least_harmful(&self, room: f64) -> Quality {
        let exact = self.largest_within(room, 1);
        let rounded = rounding::STEPS.into_par_iter().map(|step| self.largest_within(room, step));
        let (mut best, mut least_error) = (exact, self.error(exact));
        for quality in rounded.collect::<Vec<_>>() {
            let error = self.error(quality);
            if error < least_error {
                (best, least_error) = (quality, error);
            }
        }
        best
    }

    fn account(&self, quality: Quality, limit: FileSize) -> String {
        let mut losses = Vec::new();
        if quality.face_size < self.largest {
            losses.push(format!(
                "scaled faces down from {} to {} px",
                self.largest, quality.face_size
            ));
        }
        if quality.step > 1 {
            losses.push(format!("rounded grainy parts to steps of up to {} levels", quality.step));
        }
        if losses.is_empty() {
            return format!("within {limit} with nothing given up");
        }
        let error = self.error(quality);
        format!(
            "to stay within {limit}, {}; colours are off by about {error:.1} of 255",
            losses.join(" and ")
        )
    }
}
