//! The JSON layers of Nuit, and of FabricSkyBoxes before it. Where their docs and their code
//! differ, the code is followed, since that is what a pack's maker saw.

mod bodies;
mod conditions;
mod fade;
mod file;
mod rotation;
mod schema;

use std::collections::BTreeMap;

use super::candidate::{Candidate, blend_named};
use super::converter::Converter;
use super::files::{Files, Reason};
use crate::game::sky::Dimension;
use crate::generate::{Blend, Number};
use crate::project::{Images, LayerSpec};
use file::{LayerFile, Mod};
use schema::Skybox;

/// The parts of `<root>assets/<namespace>/sky/<name>.json`.
struct Place<'a> {
    root: &'a str,
    reader: Mod,
    name: &'a str,
}

impl<'a> Place<'a> {
    fn of(path: &'a str) -> Option<Self> {
        let (root, id) = path.strip_suffix(".json")?.split_once("assets/")?;
        let (namespace, rest) = id.split_once('/')?;
        let reader = match namespace {
            "fabricskyboxes" => Mod::FabricSkyBoxes,
            _ if namespace.starts_with("nuit") => Mod::Nuit,
            _ => return None,
        };
        Some(Self { root, reader, name: rest.strip_prefix("sky/")? })
    }
}

pub fn is_layer(path: &str) -> bool {
    Place::of(path).is_some()
}

pub fn convert(converter: &mut Converter, paths: &[String]) {
    let layers = read_files(converter, paths);
    let named: Vec<_> = layers.iter().flat_map(|layer| layer.skybox.conditions.biomes()).collect();
    let mut overworld = Vec::new();
    for layer in &layers {
        let LayerFile { name, reader, dimension, skybox } = layer;
        let biome = converter.biome_in(*dimension);
        let is_named = named.contains(&biome);
        if *dimension == Dimension::Overworld && skybox.conditions.show_in(&biome, is_named) {
            overworld.push(layer);
        }
        match skybox.kind.as_str() {
            "decorations" => {}
            kind @ ("overworld" | "end") => {
                converter.remark(name, &format!("the game's own `{kind}` stands in for it"));
            }
            _ => {
                let outcome = read_layer(&converter.files, layer).map(|mut candidate| {
                    skybox.conditions.apply(&mut candidate, *reader, &biome, is_named);
                    candidate
                });
                converter.add(name, outcome);
            }
        }
    }
    bodies::convert(converter, &overworld);

    let is_everywhere = |layer: &&LayerFile| {
        let is_kept = |kept: &LayerSpec| kept.name.as_ref() == Some(&layer.name);
        layer.skybox.conditions.allow_the_end() && converter.project.layers.iter().any(is_kept)
    };
    if overworld.iter().any(is_everywhere) {
        converter.remark("sky", "layers that name no dimension are not shown in the End");
    }
    // Both mods draw the game's own sky only where a layer asks for it (`MixinLevelRenderer`).
    let kept = &converter.project.layers;
    let covers = kept.iter().any(|layer| matches!(layer.blend, Blend::Alpha | Blend::Replace));
    let asks_for_it = overworld.iter().any(|layer| layer.skybox.kind == "overworld");
    if !kept.is_empty() && !covers && !asks_for_it {
        converter.remark("sky", "the game's own shows behind the layers, where the mod shows fog");
    }
}

/// The files that can be read, in the order in which they are drawn. The others are reported.
fn read_files(converter: &mut Converter, paths: &[String]) -> Vec<LayerFile> {
    let places: Vec<_> = paths.iter().filter_map(|path| Some((path, Place::of(path)?))).collect();
    // The shallowest is not in an overlay.
    let root = places.iter().map(|(_, place)| place.root).min_by_key(|root| root.len());
    converter.files.root = root.unwrap_or_default().into();
    let is_nuits = |name: &str| {
        places.iter().any(|(_, other)| other.reader == Mod::Nuit && other.name == name)
    };
    let mut layers = Vec::new();
    for (path, place) in &places {
        let layer = if Some(place.root) != root {
            Err(format!("it is in `{}`, and the pack's root comes first", place.root))
        } else if place.reader == Mod::FabricSkyBoxes && is_nuits(place.name) {
            Err("it is FabricSkyBoxes' copy of a layer that the pack has for Nuit".into())
        } else {
            read_file(&converter.files, path, place)
        };
        match layer {
            Ok(layer) => layers.push(layer),
            Err(reason) => converter.add(place.name, Err(reason)),
        }
    }
    layers.sort_by_key(|layer| {
        let properties = &layer.skybox.properties;
        properties.layer.or(properties.priority).unwrap_or_default() as i64
    });
    layers
}

fn read_file(files: &Files, path: &str, place: &Place) -> Result<LayerFile, Reason> {
    let skybox = Skybox::read(files.json(path)?)?;
    let dimension = skybox.conditions.dimension()?;
    Ok(LayerFile { name: place.name.into(), reader: place.reader, dimension, skybox })
}

fn read_layer(files: &Files, layer: &LayerFile) -> Result<Candidate, Reason> {
    let Skybox { blend, properties, conditions, .. } = &layer.skybox;
    let mut candidate = pictures(files, layer)?;
    apply_blend(&mut candidate, &blend.kind);
    fade::apply(&mut candidate, properties)?;
    rotation::apply(&mut candidate, properties, layer.reader)?;
    for key in [&blend.unread, &properties.unread, &conditions.unread]
        .into_iter()
        .flat_map(|unread| unread.keys())
    {
        candidate.remark(format!("ignored `{key}`"));
    }
    Ok(candidate)
}

fn pictures(files: &Files, layer: &LayerFile) -> Result<Candidate, Reason> {
    let LayerFile { name, dimension, skybox, .. } = layer;
    let of_sheet = |id: &str| Candidate::of_sheet(files, name, *dimension, &files.asset(id));
    let of_faces = |ids: &BTreeMap<String, String>| {
        Candidate::of_faces(files, name, *dimension, |face| {
            let id = ids.get(&face.to_string()).ok_or(format!("it names no `{face}` texture"))?;
            Ok(files.asset(id))
        })
    };
    match skybox.kind.as_str() {
        _ if layer.reader == Mod::FabricSkyBoxes && skybox.schema_version == Some(1.0) => {
            Err("it is in FabricSkyBoxes' first format, and only `schemaVersion` 2 converts".into())
        }
        "square-textured" | "single-sprite-square-textured" => {
            skybox.texture.as_deref().map_or_else(|| of_faces(&skybox.textures), of_sheet)
        }
        "animated-square-textured" | "single-sprite-animated-square-textured" => {
            let frames = &skybox.animation_textures;
            let first = frames.first().ok_or("its animation has no frames")?;
            if let Some(id) = first.as_str() {
                return animate(of_sheet(id)?, files, skybox);
            }
            let mut candidate = of_faces(&schema::read(first, "animationTextures.")?)?;
            candidate
                .remark(format!("shows only the first of its animation's {} frames", frames.len()));
            Ok(candidate)
        }
        kind => Err(format!("its type is `{kind}`, and only square textures convert")),
    }
}

/// Gives a layer all its sheets, at the pace of FabricSkyBoxes' `AnimatedSquareTexturedSkybox`.
fn animate(mut candidate: Candidate, files: &Files, skybox: &Skybox) -> Result<Candidate, Reason> {
    let ids: Vec<String> =
        schema::read(&skybox.animation_textures[..].into(), "animationTextures")?;
    if ids.len() > 1 {
        let sheets = ids.iter().map(|id| files.picture(&files.asset(id)));
        candidate.layer.images = Images::List(sheets.collect::<Result<_, _>>()?);
        let stated =
            skybox.fps.and_then(|fps| LayerSpec::valid_frame_rate(Number::rounded(fps)).ok());
        candidate.layer.frame_rate = Some(stated.unwrap_or(Number::rounded(1000.0 / 16.0)));
    }
    Ok(candidate)
}

/// By the `Blend` class, which is the same in both mods.
fn apply_blend(candidate: &mut Candidate, name: &str) {
    candidate.layer.blend = match name {
        "" | "normal" => Blend::Alpha,
        "disable" => Blend::Replace,
        "decorations" => Blend::Add,
        // OptiFine has this one, and the mods do not.
        "overlay" => Blend::Alpha,
        _ => blend_named(name).unwrap_or(Blend::Alpha),
    };
    match name {
        "replace" => candidate.leave_out("the mod draws nothing with the blend `replace`"),
        "dodge" => {
            candidate.remark("approximated the blend `dodge` by OptiFine's, which is brighter")
        }
        "" | "normal" | "alpha" => {}
        _ if candidate.layer.blend == Blend::Alpha => {
            candidate.remark(format!("took `alpha` for the blend `{name}`"));
        }
        _ => {}
    }
}
