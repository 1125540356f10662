//! Where the frames of an animated sky are, and their pictures one after the other.

use std::iter;
use std::time::Duration;

use glam::Vec4;
use image::GenericImageView;

use super::decode::Decoded;
use super::file::MAX_PIXELS;
use super::grid::Area;
use super::sky::{Pictures, Sky};
use super::strip::{Patch, Strips};
use super::{ImageFile, MAX_FRAMES, Options, edge, mcmeta, pixels};
use crate::{Diagnostic, Result};

/// The most pixels in all the frames of an animation: 512 frames of 4096×2048.
pub const MAX_FILM_PIXELS: u64 = 1 << 32;

/// How long each of a run of numbered pictures shows.
const NUMBERED_LENGTH: Duration = Duration::from_millis(100);

/// How many frames are looked at in choosing one, where that spares decoding the others.
const CANDIDATES: usize = 6;

#[derive(Clone, Debug)]
pub enum Film {
    /// Each frame has files of its own.
    Numbered(Vec<Sky>),
    /// Some of the sky's files hold frames. There is a track for each file.
    Within(Sky, Vec<Track>),
}

#[derive(Clone, Debug)]
pub enum Track {
    Still,
    /// A GIF, an APNG or a WebP of so many frames.
    Animated(usize),
    Strips(Strips),
}

/// One frame.
pub struct Shot<'a> {
    pub sky: &'a Sky,
    /// Frames with files of their own are decoded later, several at a time.
    decoded: Option<Pictures>,
    pub length: Duration,
}

impl Shot<'_> {
    pub fn into_pictures(self, options: &Options) -> Result<Pictures> {
        self.decoded.map_or_else(|| self.sky.decode(options), Ok)
    }
}

type Sequence<'a, T> = Box<dyn Iterator<Item = Result<T>> + 'a>;

impl Film {
    /// `frames` are one sky or more. `patches` play on the picture of the first.
    pub fn of(mut frames: Vec<Sky>, patches: &[Patch], options: &Options) -> Result<Self> {
        frames.iter().try_for_each(Sky::ensure_whole)?;
        let film = if frames.len() == 1 {
            let sky = frames.remove(0);
            let tracks = sky.files().map(|file| Track::of(file, &sky, patches, options));
            let tracks = tracks.collect::<Result<_>>()?;
            Self::Within(sky, tracks)
        } else {
            Self::Numbered(frames)
        };
        film.ensure_in_step()?;
        film.ensure_within_limits()?;
        Ok(film)
    }

    /// Whether all that is needed is to decode its one sky.
    pub fn is_plain(&self) -> bool {
        let is_still = |track: &Track| matches!(track, Track::Still);
        matches!(self, Self::Within(_, tracks) if tracks.iter().all(is_still))
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Numbered(skies) => skies.len(),
            Self::Within(_, tracks) => tracks.iter().find_map(Track::count).unwrap_or(1),
        }
    }

    pub fn skies(&self) -> &[Sky] {
        match self {
            Self::Numbered(skies) => skies,
            Self::Within(sky, _) => std::slice::from_ref(sky),
        }
    }

    pub fn strips(&self) -> impl Iterator<Item = &Strips> {
        let tracks = if let Self::Within(_, tracks) = self { &tracks[..] } else { &[] };
        tracks.iter().filter_map(|track| match track {
            Track::Strips(strips) => Some(strips),
            Track::Still | Track::Animated(_) => None,
        })
    }

    pub fn pixels_in_frame(&self) -> u64 {
        let pixels = |file: &ImageFile| file.header().map_or(0, |header| header.pixels());
        if self.strips().next().is_none() {
            return self.skies()[0].files().map(pixels).fold(0, u64::saturating_add);
        }
        let in_strips = self.strips().map(|strips| strips.size.as_u64vec2().element_product());
        in_strips.fold(0, u64::saturating_add)
    }

    fn ensure_in_step(&self) -> Result<()> {
        let Self::Within(sky, tracks) = self else { return Ok(()) };
        for (file, track) in sky.files().zip(tracks) {
            if let Some(count) = track.count().filter(|&count| count != self.count()) {
                let cause = format!("it has {count} frames, and another face has {}", self.count());
                return Err(file.cannot(cause).into());
            }
        }
        Ok(())
    }

    fn ensure_within_limits(&self) -> Result<()> {
        let count = self.count();
        let excess = if count > MAX_FRAMES {
            format!("its animation has more than {MAX_FRAMES} frames")
        } else if count > 1 && self.pixels_in_frame() > MAX_FILM_PIXELS / count as u64 {
            format!("its {count} frames hold more than {} megapixels", MAX_FILM_PIXELS / 1_000_000)
        } else {
            return Ok(());
        };
        let path = self.skies()[0].path();
        Err(Diagnostic::cannot("use", path, excess)
            .hint("use fewer frames, or smaller ones")
            .into())
    }

    /// The frames in order. With a `stride` above 1 it leaves some out, where that saves time.
    pub fn shots<'a>(&'a self, stride: usize, options: &Options) -> Result<Sequence<'a, Shot<'a>>> {
        let (sky, tracks) = match self {
            Self::Within(sky, tracks) => (sky, tracks),
            Self::Numbered(skies) => {
                let shot = |sky| Ok(Shot { sky, decoded: None, length: NUMBERED_LENGTH });
                return Ok(Box::new(skies.iter().step_by(stride).map(shot)));
            }
        };
        let decodes_all = tracks.iter().any(|track| matches!(track, Track::Animated(_)));
        let stride = if decodes_all { 1 } else { stride };
        let playing =
            sky.files().zip(tracks).map(|(file, track)| track.play(file, stride, options));
        let mut playing = playing.collect::<Result<Vec<_>>>()?;
        let mut next = move || {
            let (mut decoded, mut length) = (Vec::new(), Duration::ZERO);
            for (frames, file) in playing.iter_mut().zip(sky.files()) {
                let frame =
                    frames.next().ok_or_else(|| file.cannot("it has fewer frames than it says"))?;
                let (picture, own_length) = frame?;
                decoded.push(picture);
                length = length.max(own_length);
            }
            Ok(Shot { sky, decoded: Some(Pictures::of(decoded)), length })
        };
        Ok(Box::new((0..self.count()).step_by(stride).map(move |_| next())))
    }

    /// The frame that tells most about the layout, since an animation may start black or empty.
    pub fn key_frame(&self, options: &Options) -> Result<(&Sky, Pictures)> {
        let mut best: Option<(&Sky, Pictures)> = None;
        for shot in self.shots(self.count().div_ceil(CANDIDATES), options)? {
            let shot = shot?;
            let (sky, pictures) = (shot.sky, shot.into_pictures(options)?);
            if best.as_ref().is_none_or(|(_, best)| contrast(&pictures) > 1.5 * contrast(best)) {
                best = Some((sky, pictures));
            }
        }
        Ok(best.expect("a film has a frame"))
    }
}

impl Track {
    fn of(file: &ImageFile, sky: &Sky, patches: &[Patch], options: &Options) -> Result<Self> {
        if !patches.is_empty() {
            let most_frames =
                (MAX_FILM_PIXELS / file.header()?.pixels().max(1)).min(MAX_FRAMES as u64);
            return Strips::on_picture(file, patches, most_frames as usize).map(Self::Strips);
        }
        let is_face = matches!(sky, Sky::Faces { .. });
        if let Some(strips) = mcmeta::strip_of(file, options.layout, is_face)? {
            return Ok(Self::Strips(strips));
        }
        Ok(match file.count_frames()? {
            1 => Self::Still,
            count => Self::Animated(count),
        })
    }

    fn count(&self) -> Option<usize> {
        match self {
            Self::Still => None,
            Self::Animated(count) => Some(*count),
            Self::Strips(strips) => Some(strips.moments.len()),
        }
    }

    fn play<'a>(
        &'a self,
        file: &'a ImageFile,
        stride: usize,
        options: &Options,
    ) -> Result<Sequence<'a, (Decoded, Duration)>> {
        Ok(match self {
            Self::Still => {
                let still = file.decode_within(MAX_PIXELS / 4, options.ignore_profile)?;
                Box::new(iter::repeat((still, Duration::ZERO)).map(Ok))
            }
            Self::Animated(_) => Box::new(file.frames(options.ignore_profile)?),
            Self::Strips(strips) => Box::new(strips.frames(stride, options)?.map(Ok)),
        })
    }
}

/// The colours at some thousands of points.
fn probe(pictures: &Pictures) -> Vec<Vec4> {
    let colors = pictures.images.iter().flat_map(|image| {
        Area::of(image).probes().map(|at| pixels::premultiplied(image.get_pixel(at.x, at.y).0))
    });
    colors.collect()
}

/// How far colours are from their mean, in levels.
fn contrast(pictures: &Pictures) -> f32 {
    edge::variation(&probe(pictures))
}

/// Whether two pictures differ as little as one frame does from the next.
pub fn could_follow(one: &Pictures, other: &Pictures) -> bool {
    edge::difference(&probe(one), &probe(other)) <= 1.0 + 0.4 * contrast(one)
}
