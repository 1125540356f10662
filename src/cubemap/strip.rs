//! Animations whose frames lie one below the other in a picture: the game's own, which a `.mcmeta`
//! describes, and OptiFine's, which play on a part of another picture.

use std::time::Duration;

use glam::{UVec2, uvec2};
use image::{DynamicImage, imageops};
use serde::{Deserialize, Serialize};

use super::decode::Decoded;
use super::file::{ImageFile, MAX_PIXELS};
use super::grid::Area;
use super::{MAX_FRAMES, Options, pixels, tone};
use crate::Result;
use crate::diagnostic::shown;

const TICK: Duration = Duration::from_millis(50);
/// The age of the world that shaders are told starts again after so many.
const MOST_TICKS: u64 = 24_000;
/// The most animated parts on one picture.
pub const MAX_PATCHES: usize = 256;

/// A part of a picture that plays the frames of a strip.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch<File = ImageFile> {
    pub strip: File,
    /// The part's top left corner, in pixels.
    pub at: [u32; 2],
    /// The part's width and height. The strip is scaled to this width.
    pub size: [u32; 2],
    /// Each frame's number from 0, and the ticks that it shows for.
    pub frames: Vec<[u32; 2]>,
}

impl<File> Patch<File> {
    /// The same patch, with its strip named in another way.
    pub fn with_strip<Other>(&self, strip: Other) -> Patch<Other> {
        Patch { strip, at: self.at, size: self.size, frames: self.frames.clone() }
    }

    fn ticks(&self) -> u64 {
        self.frames.iter().map(|&[_, ticks]| u64::from(ticks)).sum()
    }

    /// The frame that shows at each of `count` ticks, in which it plays a whole number of times.
    fn schedule(&self, count: u64) -> impl Iterator<Item = u32> {
        let own = self.ticks();
        let plays = ((count + own / 2) / own).max(1);
        let (mut end, mut ends) = (0, Vec::new());
        for &[_, ticks] in &self.frames {
            end += u64::from(ticks);
            ends.push(end);
        }
        (0..count).map(move |tick| {
            let moment = tick * plays * own / count % own;
            self.frames[ends.partition_point(|&end| end <= moment)][0]
        })
    }
}

impl Patch {
    /// How many frames its strip has. Fails if it cannot play on `picture`.
    pub fn count_frames_on(&self, picture: &ImageFile) -> Result<u32> {
        let refuse = |cause: String| Err(self.strip.cannot(cause).into());
        let (size, strip) = (UVec2::from(self.size), self.strip.header()?.size());
        let end = UVec2::from(self.at).saturating_add(size);
        if size.min_element() == 0 || end.cmpgt(picture.header()?.size()).any() {
            return refuse(format!(
                "the part that it animates is not inside `{}`",
                shown(picture.path())
            ));
        }
        let height = u64::from(strip.y) * u64::from(size.x) / u64::from(strip.x.max(1));
        if height == 0 || !height.is_multiple_of(size.y.into()) {
            return refuse(format!(
                "it does not divide into a column of frames of {}×{}",
                size.x, size.y
            ));
        }
        if height.saturating_mul(size.x.into()) > MAX_PIXELS {
            return refuse("its frames are too large".into());
        }
        let count = height as u32 / size.y;
        match self.frames.iter().find(|&&[frame, _]| frame >= count) {
            Some([frame, _]) => refuse(format!("it has no frame {frame}, only 0 to {}", count - 1)),
            None => Ok(count),
        }
    }
}

/// The patches on one picture, and when each shows which of its frames.
#[derive(Clone, Debug)]
pub struct Strips {
    /// With none, the one strip's frames are whole pictures.
    picture: Option<ImageFile>,
    patches: Vec<Patch>,
    pub moments: Vec<Moment>,
    /// The size of a whole frame.
    pub size: UVec2,
    pub cross_fade: bool,
    pub remark: Option<&'static str>,
}

/// A time in which no patch changes.
#[derive(Clone, Debug)]
pub struct Moment {
    /// The frame of each patch.
    frames: Vec<u32>,
    length: Duration,
}

impl Strips {
    /// Keeps within `most_frames` where a small change to the patches' paces allows that.
    pub fn on_picture(picture: &ImageFile, patches: &[Patch], most_frames: usize) -> Result<Self> {
        if patches.len() > MAX_PATCHES {
            return Err(picture.cannot(format!("it has more than {MAX_PATCHES} patches")).into());
        }
        let mut strip_pixels = 0;
        for patch in patches {
            let count = patch.count_frames_on(picture)?;
            strip_pixels += u64::from(count) * u64::from(patch.size[0]) * u64::from(patch.size[1]);
            ensure_playable(patch)?;
        }
        if strip_pixels > MAX_PIXELS {
            return Err(picture.cannot("the strips of its patches are too large together").into());
        }
        let longest = patches.iter().map(Patch::ticks).max().unwrap_or(1).min(MOST_TICKS);
        let ends_together =
            |ticks: &u64| patches.iter().all(|patch| ticks.is_multiple_of(patch.ticks()));
        let exact = (longest..=MOST_TICKS).step_by(longest as usize).find(ends_together);
        let exact = exact.map(|ticks| moments(patches, ticks));
        let exact = exact.filter(|moments| moments.len() <= most_frames);
        Ok(Self {
            picture: Some(picture.clone()),
            patches: patches.to_vec(),
            size: picture.header()?.size(),
            cross_fade: false,
            remark: exact
                .is_none()
                .then_some("changed its patches' paces so that they loop together"),
            moments: exact.unwrap_or_else(|| moments(patches, longest)),
        })
    }

    /// A strip whose frames are whole pictures.
    pub fn of_whole_frames(patch: Patch, cross_fade: bool) -> Result<Self> {
        ensure_playable(&patch)?;
        let moment =
            |&[index, ticks]: &[u32; 2]| Moment { frames: vec![index], length: TICK * ticks };
        let (moments, size) = (patch.frames.iter().map(moment).collect(), patch.size.into());
        Ok(Self { picture: None, patches: vec![patch], moments, size, cross_fade, remark: None })
    }

    /// The files that it reads besides the picture.
    pub fn files(&self) -> impl Iterator<Item = ImageFile> {
        self.patches.iter().filter_map(|patch| match self.picture {
            Some(_) => Some(patch.strip.clone()),
            None => patch.strip.metadata_file(),
        })
    }

    /// Every `stride`th whole frame, and how long it shows.
    pub fn frames(
        &self,
        stride: usize,
        options: &Options,
    ) -> Result<impl Iterator<Item = (Decoded, Duration)> + use<'_>> {
        let decode = |file: &ImageFile| -> Result<Decoded> {
            let mut decoded = file.decode_within(MAX_PIXELS, options.ignore_profile)?;
            tone::develop(std::slice::from_mut(&mut decoded.image), 1.0);
            Ok(decoded)
        };
        let mut picture = self.picture.as_ref().map(decode).transpose()?;
        let mut strips = Vec::new();
        for patch in &self.patches {
            let mut strip = decode(&patch.strip)?;
            if let Some(Decoded { image: picture, .. }) = &mut picture {
                let width = patch.size[0];
                let height = u64::from(strip.image.height()) * u64::from(width)
                    / u64::from(strip.image.width());
                pixels::resize(&mut strip.image, width, height as u32, options.nearest);
                if strip.image.has_alpha() {
                    pixels::set_alpha_channel(picture, true);
                }
            }
            strips.push(strip);
        }
        Ok(self.moments.iter().step_by(stride).map(move |moment| {
            let part = |index: usize| {
                cut_frame(
                    &strips[index].image,
                    self.patches[index].size.into(),
                    moment.frames[index],
                )
            };
            let Some(mut whole) = picture.clone() else {
                return (
                    Decoded { image: part(0), remarks: strips[0].remarks.clone() },
                    moment.length,
                );
            };
            for (index, Patch { at: [x, y], .. }) in self.patches.iter().enumerate() {
                imageops::replace(&mut whole.image, &part(index), (*x).into(), (*y).into());
            }
            (whole, moment.length)
        }))
    }
}

fn ensure_playable(patch: &Patch) -> Result<()> {
    let cause = match patch.frames.len() {
        count if count > MAX_FRAMES => format!("its animation has more than {MAX_FRAMES} frames"),
        _ if patch.ticks() == 0 => {
            "its animation has no frame that lasts a tick or more".to_owned()
        }
        _ => return Ok(()),
    };
    Err(patch.strip.cannot(cause).into())
}

fn moments(patches: &[Patch], ticks: u64) -> Vec<Moment> {
    let mut schedules: Vec<_> = patches.iter().map(|patch| patch.schedule(ticks)).collect();
    let mut moments: Vec<Moment> = Vec::new();
    for _ in 0..ticks {
        let frames = schedules.iter_mut().filter_map(Iterator::next).collect();
        match moments.last_mut() {
            Some(last) if last.frames == frames => last.length += TICK,
            _ => moments.push(Moment { frames, length: TICK }),
        }
    }
    moments
}

/// Frames go row by row.
fn cut_frame(strip: &DynamicImage, size: UVec2, index: u32) -> DynamicImage {
    let columns = strip.width() / size.x;
    pixels::crop(strip, Area { corner: uvec2(index % columns, index / columns) * size, size })
}
