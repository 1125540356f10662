//! Reads the frames of an animated sky, at the largest size that leaves them within a budget.

use std::time::Duration;

use glam::UVec2;
use rayon::prelude::*;

use super::film::{Film, Shot};
use super::frames::{Recorder, Tiling};
use super::recipe::Recipe;
use super::{Cubemap, Frames, Options};
use crate::{Diagnostic, Result};

/// The most pixels to work on at once, unless one frame has more.
const BATCH_PIXELS: u64 = 32 << 20;
/// How often the frames are read again in search of a larger size that fits.
const MOST_RETRIES: usize = 3;
/// GIF counts time in such steps, so 30 frames a second are stored as 30, 30 and 40 ms.
const JITTER: Duration = Duration::from_millis(10);

/// An animation whose layout is known, and whose frames are yet to be read.
#[derive(Clone, Debug)]
pub struct Footage {
    pub(super) film: Film,
    pub(super) recipe: Recipe,
    pub(super) options: Options,
    /// The sizes of the pictures that the recipe is for.
    pub(super) picture_sizes: Vec<UVec2>,
    pub(super) size: u32,
}

/// An animation that has been read.
#[derive(Clone, Debug)]
pub struct Motion {
    pub frames: Frames,
    /// How long each frame shows.
    pub lengths: Vec<Duration>,
}

impl Footage {
    /// Whether its own file asks for each frame to blend into the next.
    pub fn cross_fades(&self) -> bool {
        self.film.strips().any(|strips| strips.cross_fade)
    }

    /// Texels along a face's side, if there is room enough.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// How many pixels it takes work on to read it once.
    pub(crate) fn work(&self) -> u64 {
        self.film.count() as u64 * self.pixels_in_frame(self.size)
    }

    /// The room that it takes on a sheet if no part of it ever stands still.
    pub(crate) fn most_texels(&self) -> u64 {
        self.most_texels_at(self.size)
    }

    /// The frames, at about the largest size at which they take no more than `max_texels`.
    /// There are none if they do not fit at the size that the options fix, or at any.
    ///
    /// `progress` is told the share that is done of each reading.
    pub fn read(&self, max_texels: u64, progress: impl Fn(f32)) -> Result<Option<Motion>> {
        let read_at = |size| self.read_at(size, max_texels, &progress);
        let whole = read_at(self.size)?;
        if whole.is_some() || self.options.face_size.is_some() {
            return Ok(whole);
        }
        // How much stands still is known only once all is read, so start where anything would fit.
        let safe = (1..self.size).rfind(|&size| self.most_texels_at(size) <= max_texels);
        let Some(mut best) = read_at(safe.unwrap_or(1))? else { return Ok(None) };
        let mut ceiling = self.size - 1;
        for _ in 0..MOST_RETRIES {
            let growth = (max_texels as f64 / best.frames.texels() as f64).sqrt();
            let size = ((0.98 * growth * f64::from(best.frames.size())) as u32).min(ceiling);
            if 20 * size <= 21 * best.frames.size() {
                break;
            }
            match read_at(size)? {
                Some(larger) => best = larger,
                None => ceiling = size * 9 / 10,
            }
        }
        Ok(Some(best))
    }

    fn pixels_in_frame(&self, size: u32) -> u64 {
        let stored = self.picture_sizes.iter().map(|size| size.as_u64vec2().element_product());
        stored.sum::<u64>().max(6 * u64::from(size).pow(2))
    }

    fn most_texels_at(&self, size: u32) -> u64 {
        let tiling = Tiling::new(size, self.film.count());
        let tiles = self.film.count() * tiling.tiles_in_frame();
        tiling.texels(tiles, tiles)
    }

    /// Gives up as soon as the frames take more than `max_texels`.
    fn read_at(
        &self,
        size: u32,
        max_texels: u64,
        progress: impl Fn(f32),
    ) -> Result<Option<Motion>> {
        let count = self.film.count();
        let options = Options { face_size: Some(size), ..self.options.clone() };
        let at_once = (BATCH_PIXELS / self.pixels_in_frame(size)) as usize;
        let at_once = at_once.clamp(1, 2 * rayon::current_num_threads());
        let mut shots = self.film.shots(1, &options)?;
        let (mut recorder, mut lengths) = (Recorder::new(Tiling::new(size, count)), Vec::new());
        for _ in (0..count).step_by(at_once) {
            progress(lengths.len() as f32 / count as f32);
            let batch = shots.by_ref().take(at_once).collect::<Result<Vec<_>>>()?;
            lengths.extend(batch.iter().map(|shot| shot.length));
            let cubes = batch.into_par_iter().map(|shot| self.to_cube(shot, size, &options));
            // Collected in order first, so that the same failure is reported on every run.
            for cube in cubes.collect::<Vec<_>>() {
                recorder.add(&cube?);
                if recorder.texels() > max_texels {
                    return Ok(None);
                }
            }
        }
        Ok(Some(Motion { frames: recorder.finish(), lengths: without_jitter(lengths) }))
    }

    fn to_cube(&self, shot: Shot, size: u32, options: &Options) -> Result<Cubemap> {
        let sky = shot.sky;
        let pictures = shot.into_pictures(options)?;
        if pictures.sizes.len() != self.picture_sizes.len() {
            let cause = "some frames have a bottom face, and others have none";
            return Err(Diagnostic::cannot("use", sky.path(), cause).into());
        }
        for ((file, own), usual) in sky.files().zip(&pictures.sizes).zip(&self.picture_sizes) {
            if own != usual {
                let cause = format!(
                    "it is {}×{}, and another frame is {}×{}",
                    own.x, own.y, usual.x, usual.y
                );
                let error = Diagnostic::cannot("use", file.path(), cause);
                return Err(error.hint("give all the frames one size").into());
            }
        }
        Ok(self.recipe.follow(pictures.images, size, options))
    }
}

/// Equal lengths, if the frames keep an even pace as well as their format can.
fn without_jitter(lengths: Vec<Duration>) -> Vec<Duration> {
    let mean = lengths.iter().sum::<Duration>() / lengths.len() as u32;
    let mut end = Duration::ZERO;
    let is_even = (1..).zip(&lengths).all(|(count, &length)| {
        end += length;
        end.abs_diff(mean * count) < JITTER && length.abs_diff(mean) < JITTER
    });
    if is_even { vec![mean; lengths.len()] } else { lengths }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_times_are_evened_out_and_pauses_are_kept() {
        let times =
            |millis: &[u64]| millis.iter().copied().map(Duration::from_millis).collect::<Vec<_>>();
        assert_eq!(without_jitter(times(&[30, 40, 30])), [Duration::from_millis(100) / 3; 3]);
        assert_eq!(without_jitter(times(&[30, 60, 30])), times(&[30, 60, 30]));
    }
}
