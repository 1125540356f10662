//! Loads a dimension's layers: each image once, and all of them small enough for the atlas.

use std::path::{Path, PathBuf};

use super::location::{Locator, holder, on_disk};
use super::painted::Painted;
use super::{Images, LayerSpec};
use crate::cubemap::{self, ImageFile, Loaded, Options, Source};
use crate::diagnostic::printable;
use crate::game::sky::MAX_SIDE;
use crate::generate::{Bodies, Dome, Layer, MAX_LAYERS, Progress, Shape};
use crate::{Diagnostic, Result};

/// The most texels to hold before it is known how far the pictures have to shrink.
const MAX_TEXELS: u32 = 400_000_000;

/// What was read on the way to a pack.
#[derive(Debug, Default)]
pub struct Reading {
    /// A line for each distinct set of images.
    pub lines: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub files: Vec<PathBuf>,
    locator: Locator,
}

impl Reading {
    /// The image at `path`, which may lead into a pack.
    pub fn image(&mut self, path: &Path) -> Result<ImageFile> {
        self.files.push(holder(path));
        self.locator.image(path)
    }

    fn source(&mut self, images: &Images) -> Result<Source> {
        Ok(match images {
            Images::One(path) if on_disk(path) != path => Source::Image(self.image(path)?),
            Images::One(path) => Source::Paths(vec![path.clone()]),
            Images::List(paths) => Source::Paths(paths.clone()),
            Images::Colors { .. } => Source::Paths(Vec::new()),
            Images::Faces(paths) => {
                let files = paths.iter().map(|(face, path)| Ok((*face, self.image(path)?)));
                Source::Faces(files.collect::<Result<_>>()?)
            }
        })
    }

    /// `bodies` are what shares the atlas with the layers.
    pub fn dome(
        &mut self,
        specs: &[LayerSpec],
        bodies: &Bodies,
        progress: Progress,
    ) -> Result<Dome> {
        if specs.len() > MAX_LAYERS {
            return Err(Diagnostic::error(format!(
                "there are {} layers, and a sky holds {MAX_LAYERS}",
                specs.len()
            ))
            .into());
        }
        let painted = specs.iter().map(|spec| Painted::of(&spec.images));
        let painted = painted.collect::<Result<Vec<_>>>()?;
        let mut jobs: Vec<(Source, Options)> = Vec::new();
        let mut job_of = Vec::new();
        for (index, spec) in specs.iter().enumerate().filter(|&(index, _)| painted[index].is_none())
        {
            let is_night = spec.is_night_under(&specs[index + 1..]);
            let options = Options { is_night, ..spec.image_options() };
            job_of.push(place_in(&mut jobs, (self.source(&spec.images)?, options)));
        }
        let others: Vec<_> = painted.iter().flatten().map(|own| Shape::of(&own.picture)).collect();
        let mut loaded = load_to_fit(&jobs, &others, bodies, progress)?.into_iter();

        let mut dome = Dome::default();
        let (mut job_of, mut pictures) = (job_of.into_iter(), Vec::new());
        for (spec, painted) in specs.iter().zip(painted) {
            let name = printable(&spec.name());
            if let Some(Painted { picture, function, summary }) = painted {
                self.lines.push(format!("{name}: {summary}"));
                let picture = place_in(&mut dome.pictures, picture);
                dome.layers.push(Layer { function, ..spec.to_layer(picture) });
                continue;
            }
            // Jobs are numbered in the order of their first layers.
            let job = job_of.next().unwrap_or_default();
            if job == pictures.len()
                && let Some(Loaded { cubemap, summary, warnings, files }) = loaded.next()
            {
                self.lines.push(format!("{name}: {summary}"));
                self.warnings.extend(warnings);
                self.files.extend(files);
                pictures.push(place_in(&mut dome.pictures, cubemap));
            }
            dome.layers.push(spec.to_layer(pictures[job]));
        }
        Ok(dome)
    }
}

impl LayerSpec {
    /// Reads its images alone, as faces of `size` texels.
    pub fn load_small(&self, size: u32) -> Result<Loaded> {
        let options = Options { face_size: Some(size), ..self.image_options() };
        cubemap::load(&Reading::default().source(&self.images)?, &options)
    }
}

/// The index of `item` in `known`, to which it is added if it is new.
fn place_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}

/// `others` are the pictures that need no loading.
fn load_to_fit(
    jobs: &[(Source, Options)],
    others: &[Shape],
    bodies: &Bodies,
    progress: Progress,
) -> Result<Vec<Loaded>> {
    let asked = jobs
        .iter()
        .filter_map(|(_, options)| options.face_size)
        .map(|size| 6.0 * f64::from(size).powi(2));
    if asked.sum::<f64>() > f64::from(MAX_SIDE).powi(2) {
        return Err(crate::generate::too_large().into());
    }
    let mut loaded: Vec<Option<Loaded>> = jobs.iter().map(|_| None).collect();
    let mut limit = (MAX_TEXELS / 6 / jobs.len().max(1) as u32).isqrt();
    limit = limit.min(bodies.largest_face(&[Shape { face_size: limit, faces: 6 }]));
    // How much room a picture takes is known only once it is read, since equal faces are shared.
    while loaded.iter().any(Option::is_none) {
        let wanted = loaded.iter().zip(jobs).filter(|(slot, _)| slot.is_none());
        let wanted = wanted.map(|(_, (source, options))| {
            (source.clone(), Options { max_face_size: Some(limit), ..options.clone() })
        });
        let fresh =
            cubemap::load_all(&wanted.collect::<Vec<_>>(), |done| progress("reading", done))?;
        for (slot, sky) in loaded.iter_mut().filter(|slot| slot.is_none()).zip(fresh) {
            *slot = Some(sky);
        }
        let mut distinct = Vec::new();
        for sky in loaded.iter().flatten() {
            place_in(&mut distinct, &sky.cubemap);
        }
        let shapes = distinct.into_iter().map(Shape::of).chain(others.iter().copied());
        limit = bodies.largest_face(&shapes.collect::<Vec<_>>());
        for (slot, (_, options)) in loaded.iter_mut().zip(jobs) {
            slot.take_if(|sky| sky.cubemap.size() > limit && options.face_size.is_none());
        }
    }
    Ok(loaded.into_iter().flatten().collect())
}
