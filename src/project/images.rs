//! What a layer's key `images` can hold.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::location::{has_extension, name_of};
use crate::cubemap::Face;
use crate::generate::Color;
use crate::output::folder_of;

/// Where a layer's images are.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Images {
    /// A folder, a zip, a sheet, a panorama, or a function in a `.glsl` file.
    One(PathBuf),
    /// Faces, or the frames of an animation.
    List(Vec<PathBuf>),
    Faces(BTreeMap<Face, PathBuf>),
    /// A gradient from straight up to straight down.
    Colors {
        colors: Vec<Color>,
    },
}

impl Images {
    pub(super) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        match self {
            Self::One(path) => vec![path],
            Self::List(paths) => paths.iter_mut().collect(),
            Self::Faces(paths) => paths.values_mut().collect(),
            Self::Colors { .. } => Vec::new(),
        }
    }

    /// Whether it is a function in GLSL.
    pub fn is_function(&self) -> bool {
        matches!(self, Self::One(path) if has_extension(path, &["glsl"]))
    }

    /// The file's name, or that of the folder that holds the faces.
    pub fn name(&self) -> String {
        let path = match self {
            Self::Colors { .. } => return "colours".into(),
            Self::One(path) => Some(path.as_path()),
            Self::List(paths) => paths.first().map(|path| folder_of(path)),
            Self::Faces(paths) => paths.values().next().map(|path| folder_of(path)),
        };
        path.map_or("sky".into(), name_of)
    }
}

// Written out because serde's untagged enums lose the place and the cause of an error.
impl<'de> Deserialize<'de> for Images {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ImagesVisitor)
    }
}

struct ImagesVisitor;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    north: Option<PathBuf>,
    east: Option<PathBuf>,
    south: Option<PathBuf>,
    west: Option<PathBuf>,
    #[serde(alias = "up")]
    top: Option<PathBuf>,
    #[serde(alias = "down")]
    bottom: Option<PathBuf>,
    colors: Option<Vec<Color>>,
}

impl<'de> Visitor<'de> for ImagesVisitor {
    type Value = Images;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a path, a list of paths, a table of faces or a table of `colors`")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<Images, E> {
        Ok(Images::One(path.into()))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, paths: S) -> Result<Images, S::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(paths)).map(Images::List)
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Images, M::Error> {
        let Table { north, east, south, west, top, bottom, colors } =
            Table::deserialize(MapAccessDeserializer::new(map))?;
        let mut faces = BTreeMap::new();
        for (face, path) in Face::ALL.into_iter().zip([north, east, south, west, top, bottom]) {
            if let Some(path) = path {
                faces.insert(face, path);
            }
        }
        match colors {
            None => Ok(Images::Faces(faces)),
            Some(colors) if faces.is_empty() => Ok(Images::Colors { colors }),
            Some(_) => Err(de::Error::custom("a layer has faces or `colors`, but not both")),
        }
    }
}
