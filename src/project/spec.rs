//! All that a `skywright.toml` holds.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{FileSize, Images, LayerSpec, location};
use crate::game::Releases;
use crate::generate::{Body, Fade, Settings};
use crate::{Result, cubemap};

/// All that `build` can be told.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Project {
    /// The format's version, which is checked before anything else is read.
    pub(super) version: Option<u32>,
    pub pack: PackSpec,
    pub sky: Settings,
    /// The Overworld's layers, lowest first.
    #[serde(rename = "layer")]
    pub layers: Vec<LayerSpec>,
    pub end: Vec<LayerSpec>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PackSpec {
    pub description: Option<String>,
    /// A pack to put the sky into.
    pub into: Option<PathBuf>,
    /// The most that the pack may take as a zip.
    pub max_size: Option<FileSize>,
    /// The most video memory that each dimension's pictures may take.
    pub video_memory: Option<FileSize>,
    pub output: Option<PathBuf>,
    /// The pack serves the oldest and the newest of these, and all between. If empty, it serves
    /// every release that has overlays.
    pub games: Releases,
    pub smallest: bool,
    pub datapack: bool,
}

impl Project {
    /// A sky of one still layer, with every default.
    pub fn of_images(images: Images) -> Self {
        Self { layers: vec![LayerSpec::new(images)], ..Self::default() }
    }

    /// The files and folders that it reads.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.clone().inputs_mut().map(|path| location::on_disk(path).to_owned()).collect()
    }

    /// Where the first layer's folder holds several skies, makes a layer of the one for the day
    /// and of the one for the night. Fails if it holds none, or if it is unclear which to take.
    pub fn name_each_set(&mut self) -> Result<()> {
        let [first] = &mut self.layers[..] else { return Ok(()) };
        let Images::One(place) = &first.images else { return Ok(()) };
        let sets = if place.is_dir() && first.set.is_none() {
            cubemap::list_sets(place)?
        } else {
            Vec::new()
        };
        let (night, day): (Vec<_>, Vec<_>) =
            sets.into_iter().partition(|set| set.to_lowercase().contains("night"));
        let ([day], [night]) = (&day[..], &night[..]) else {
            return cubemap::find_sky(place, &first.image_options());
        };
        first.set = Some(day.clone());
        let night =
            LayerSpec { set: Some(night.clone()), fade: Some(Fade::NIGHT), ..first.clone() };
        self.layers.push(night);
        Ok(())
    }

    fn inputs_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let bodies =
            [&mut self.sky.sun, &mut self.sky.moon].into_iter().filter_map(|body| match body {
                Body::Replace(path) => Some(path),
                Body::Keep | Body::Hide => None,
            });
        self.layers
            .iter_mut()
            .chain(&mut self.end)
            .flat_map(LayerSpec::paths_mut)
            .chain(bodies)
            .chain(&mut self.pack.into)
    }

    pub(super) fn change_paths(&mut self, change: impl Fn(&mut PathBuf)) {
        self.inputs_mut().for_each(&change);
        self.pack.output.iter_mut().for_each(change);
    }
}
