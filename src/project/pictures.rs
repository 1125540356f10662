//! Loads a dimension's layers: each image once, and all of them small enough for the atlas.

use std::path::{Path, PathBuf};

use super::location::{Locator, holder, on_disk};
use super::{Images, LayerSpec};
use crate::cubemap::{self, ImageFile, Loaded, Options, Source};
use crate::diagnostic::printable;
use crate::game::sky::MAX_SIDE;
use crate::generate::{Bodies, Dome, MAX_LAYERS, Progress, Shape};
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
        let mut jobs: Vec<(Source, Options)> = Vec::new();
        let job_of = specs.iter().map(|spec| {
            Ok(place_in(&mut jobs, (self.source(&spec.images)?, spec.image_options())))
        });
        let job_of = job_of.collect::<Result<Vec<usize>>>()?;
        let loaded = load_to_fit(&jobs, bodies, progress)?;

        let mut dome = Dome::default();
        let pictures = loaded.into_iter().enumerate().map(
            |(job, Loaded { cubemap, summary, warnings, files })| {
                let first = job_of.iter().position(|&other| other == job).unwrap_or_default();
                self.lines.push(format!("{}: {summary}", printable(&specs[first].name())));
                self.warnings.extend(warnings);
                self.files.extend(files);
                place_in(&mut dome.pictures, cubemap)
            },
        );
        let pictures: Vec<usize> = pictures.collect();
        dome.layers =
            specs.iter().zip(job_of).map(|(spec, job)| spec.to_layer(pictures[job])).collect();
        Ok(dome)
    }
}

/// The index of `item` in `known`, to which it is added if it is new.
fn place_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}

fn load_to_fit(
    jobs: &[(Source, Options)],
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
        limit = bodies.largest_face(&distinct.into_iter().map(Shape::of).collect::<Vec<_>>());
        for (slot, (_, options)) in loaded.iter_mut().zip(jobs) {
            slot.take_if(|sky| sky.cubemap.size() > limit && options.face_size.is_none());
        }
    }
    Ok(loaded.into_iter().flatten().collect())
}
