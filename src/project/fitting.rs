//! Loads a dimension's images, each as large as video memory allows.
//!
//! Still pictures are read first, and animations share what those leave.

use std::path::PathBuf;

use super::reading::Reading;
use super::{FileSize, Images};
use crate::cubemap::{self, Footage, Loaded, MAX_FILM_PIXELS, Motion, Options, Patch};
use crate::generate::{COMMON_ATLAS, LARGEST_ATLAS, Progress, Reel, Room, Shape, too_large};
use crate::{Diagnostic, Error, Result};

/// The most texels to hold before it is known how far the pictures have to shrink.
const MAX_TEXELS: u32 = 400_000_000;

/// A megabyte of video memory is 1,048,576 bytes, and a texel takes four.
const TEXELS_IN_MB: u64 = 1 << 18;

/// Images, and how to read them.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub images: Images,
    pub patches: Vec<Patch<PathBuf>>,
    pub options: Options,
}

/// What the images share their atlas with, and how large that may be.
#[derive(Clone, Debug, PartialEq)]
pub struct Atlas {
    pub room: Room,
    /// The pictures that need no loading.
    pub painted: Vec<Shape>,
    pub video_memory: Option<FileSize>,
}

/// A job that is done.
#[derive(Clone, Debug)]
pub struct Fitted {
    pub job: Job,
    pub loaded: Loaded,
    pub motion: Option<Motion>,
    /// Whether its size owes nothing to the other layers.
    is_whole: bool,
}

/// The jobs of one dimension, done.
#[derive(Clone, Debug)]
pub struct Fitting {
    atlas: Atlas,
    pub fitted: Vec<Fitted>,
    /// The limit that was kept to, in MB.
    pub video_memory: u64,
}

impl Atlas {
    /// Does each of `jobs`, or takes it from an `earlier` fitting where the outcome would be the same.
    pub fn fit(
        self,
        jobs: &[Job],
        earlier: Option<&Fitting>,
        reading: &mut Reading,
        progress: Progress,
    ) -> Result<Fitting> {
        let earlier_jobs = earlier.map_or(&[][..], |earlier| &earlier.fitted);
        let find = |job: &Job| earlier_jobs.iter().find(|fitted| fitted.job == *job).cloned();
        let known: Vec<_> = jobs.iter().map(find).collect();
        if let Some(earlier) = earlier
            && earlier.atlas == self
            && earlier_jobs.len() == jobs.len()
            && let Some(fitted) = known.iter().cloned().collect()
        {
            return Ok(Fitting { atlas: self, fitted, video_memory: earlier.video_memory });
        }
        let mut fitted = self.load(jobs, known, reading, progress)?;
        let shapes = self.shapes(&fitted);
        let max_texels = self.max_texels_with(&shapes)?;
        if fitted.iter().any(|job| job.loaded.footage.is_some()) {
            self.read_animations(&mut fitted, &shapes, max_texels, progress)?;
        } else if self.video_memory.is_some() && self.room.plan(&shapes, max_texels).is_none() {
            return Err(no_room(max_texels));
        }
        Ok(Fitting { atlas: self, fitted, video_memory: max_texels / TEXELS_IN_MB })
    }

    /// The most texels in the atlas. The game rounds its sides up to powers of two.
    fn max_texels(&self) -> Result<u64> {
        let Some(FileSize(bytes)) = self.video_memory else { return Ok(COMMON_ATLAS) };
        let Some(power) = (bytes / 1_000_000).checked_ilog2() else {
            let error =
                Diagnostic::error(format!("{} of video memory is too little", FileSize(bytes)));
            return Err(error.hint("allow 1MB or more, as in `--video-memory 128MB`").into());
        };
        Ok((TEXELS_IN_MB << power.min(16)).min(LARGEST_ATLAS))
    }

    /// An animation fills whatever it is given, so by default it is given less than still pictures.
    fn max_texels_with(&self, stills: &[Shape]) -> Result<u64> {
        if self.video_memory.is_none() && self.room.plan(stills, COMMON_ATLAS / 4).is_some() {
            return Ok(COMMON_ATLAS / 2);
        }
        self.max_texels()
    }

    /// Loads the still pictures, and one frame of each animation.
    fn load(
        &self,
        jobs: &[Job],
        mut slots: Vec<Option<Fitted>>,
        reading: &mut Reading,
        progress: Progress,
    ) -> Result<Vec<Fitted>> {
        let fixed_sizes = jobs.iter().filter_map(|job| job.options.face_size);
        if fixed_sizes.map(|size| 6.0 * f64::from(size).powi(2)).sum::<f64>() > LARGEST_ATLAS as f64
        {
            return Err(too_large().into());
        }
        let max_texels = self.max_texels()?;
        if self.room.plan(&[], max_texels).is_none() {
            let megabytes = max_texels / TEXELS_IN_MB;
            let message =
                format!("the sun and the moon do not fit in {megabytes} MB of video memory");
            let hint = "use smaller pictures for them, or allow more with `--video-memory`";
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        let share = (MAX_TEXELS / 6 / jobs.len().max(1) as u32).isqrt();
        let alone = self.room.largest_face(&[Shape { face_size: share, faces: 6 }], max_texels);
        let mut limit = share.min(alone);
        for slot in &mut slots {
            slot.take_if(|known| !known.is_whole || known.exceeds(limit));
        }
        // How much room a picture takes is known only once it is read, since equal faces are shared.
        loop {
            let wanted: Vec<_> = (0..jobs.len()).filter(|&index| slots[index].is_none()).collect();
            let mut sources = Vec::new();
            for job in wanted.iter().map(|&index| &jobs[index]) {
                let options = Options { max_face_size: Some(limit), ..job.options.clone() };
                sources.push((reading.source(&job.images, &job.patches)?, options));
            }
            let fresh = cubemap::load_all(&sources, |done| progress("reading", done))?;
            for (index, loaded) in wanted.into_iter().zip(fresh) {
                let job = jobs[index].clone();
                let is_whole = job.options.face_size.is_some() || loaded.cubemap.size() < limit;
                slots[index] = Some(Fitted { job, loaded, motion: None, is_whole });
            }
            let fitted: Vec<_> = slots.iter().flatten().cloned().collect();
            limit = self.largest_still(&fitted, max_texels);
            let is_too_large = |job: &Fitted| job.loaded.footage.is_none() && job.exceeds(limit);
            if !fitted.iter().any(is_too_large) {
                return Ok(fitted);
            }
            for slot in &mut slots {
                slot.take_if(|job| is_too_large(job));
            }
        }
    }

    /// The size of the largest still faces that leave animations a quarter of the atlas.
    fn largest_still(&self, fitted: &[Fitted], max_texels: u64) -> u32 {
        let footages = fitted.iter().filter_map(|job| job.loaded.footage.as_ref());
        let wanted = footages.map(Footage::most_texels).reduce(u64::saturating_add);
        let reserved = wanted.map(|texels| Reel::reserving(texels.min(max_texels / 4)));
        self.room.with_reels(reserved).largest_face(&self.shapes(fitted), max_texels)
    }

    /// The room that each distinct still picture needs.
    fn shapes(&self, fitted: &[Fitted]) -> Vec<Shape> {
        let mut distinct = Vec::new();
        for job in fitted.iter().filter(|job| job.loaded.footage.is_none()) {
            place_in(&mut distinct, &job.loaded.cubemap);
        }
        distinct.into_iter().map(Shape::of).chain(self.painted.iter().copied()).collect()
    }

    fn read_animations(
        &self,
        fitted: &mut [Fitted],
        stills: &[Shape],
        max_texels: u64,
        progress: Progress,
    ) -> Result<()> {
        let mut animations: Vec<_> = (fitted.iter_mut())
            .filter_map(|job| Some((job.loaded.footage.as_ref()?, &mut job.motion)))
            .collect();
        if animations.iter().map(|(footage, _)| footage.work()).sum::<u64>() > MAX_FILM_PIXELS {
            let millions = MAX_FILM_PIXELS / 1_000_000;
            let message = format!("the sky's frames hold more than {millions} megapixels in all");
            return Err(Diagnostic::error(message)
                .hint("use fewer frames, or smaller ones")
                .into());
        }
        // The smallest go first, and what they do not need goes to the others.
        animations.sort_by_key(|(footage, _)| footage.most_texels());
        let spare = self.room.spare_texels(stills, max_texels);
        // Rows of tiles end short of the sheet's edge, by more than can be told beforehand.
        for percent in [97, 85, 60] {
            let (mut left, mut reels) = (spare * percent / 100, Vec::new());
            let count = animations.len();
            for (index, (footage, slot)) in animations.iter_mut().enumerate() {
                let share = left / (count - index) as u64;
                let kept = slot.take().filter(|motion| {
                    motion.frames.size() == footage.size() && motion.frames.texels() <= share
                });
                let motion = match kept {
                    Some(motion) => Some(motion),
                    None => footage.read(share, |done| progress("reading frames", done))?,
                };
                let frames = &slot.insert(motion.ok_or_else(|| no_room(max_texels))?).frames;
                left -= frames.texels();
                reels.push(Reel::of(frames));
            }
            if self.room.with_reels(reels).plan(stills, max_texels).is_some() {
                return Ok(());
            }
        }
        Err(no_room(max_texels))
    }
}

impl Fitted {
    /// Whether its faces are larger than `limit`, and may be scaled down.
    fn exceeds(&self, limit: u32) -> bool {
        self.loaded.cubemap.size() > limit && self.job.options.face_size.is_none()
    }
}

fn no_room(max_texels: u64) -> Error {
    let megabytes = max_texels / TEXELS_IN_MB;
    Diagnostic::error(format!("the pictures do not fit in {megabytes} MB of video memory"))
        .hint("choose a smaller face size, or leave it out to have them scaled to fit")
        .hint(format!("or allow more, as in `--video-memory {}MB`", 2 * megabytes))
        .into()
}

/// The index of `item` in `known`, to which it is added if it is new.
pub fn place_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}
