//! OptiFine's and MCPatcher's skies, by OptiFine's `sky.properties` and `custom_animations.txt`.

mod animation;
mod keys;
mod layer;
mod paths;

use std::sync::LazyLock;

use regex::Regex;

use super::candidate::Candidate;
use super::converter::Converter;
use super::files::Reason;
use crate::game::sky::Dimension;
use crate::generate::{Body, BodyBlend, Visibility};
use keys::Keys;
use paths::{beside, find_texture};

/// Where a layer's file lies.
struct Place {
    /// What comes before `world0/`.
    sky_folder: String,
    world: i32,
    number: u32,
    path: String,
}

impl Place {
    fn of(path: &str) -> Option<Self> {
        static LAYER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^(?:(.*/|)world(-?[0-9]+)/)?sky([0-9]+)\.properties$")
                .expect("the pattern is valid")
        });
        if !path.ends_with(".properties") || path.contains("__macosx") {
            return None;
        }
        let found = LAYER.captures(path)?;
        Some(Self {
            sky_folder: found.get(1).map_or("", |folder| folder.as_str()).into(),
            world: found.get(2).map_or(Some(0), |world| world.as_str().parse().ok())?,
            number: found[3].parse().ok()?,
            path: path.into(),
        })
    }

    /// OptiFine reads its own folder in preference, and the shallowest is not in an overlay.
    fn order(&self) -> impl Ord + use<> {
        let folder = &self.sky_folder;
        (folder.contains("mcpatcher/"), folder.len(), folder.clone(), self.world, self.number)
    }
}

pub fn is_layer(path: &str) -> bool {
    Place::of(path).is_some()
}

pub fn convert(converter: &mut Converter, paths: &[String]) {
    let mut places: Vec<Place> = paths.iter().filter_map(|path| Place::of(path)).collect();
    places.sort_by_cached_key(Place::order);
    let Some(sky_folder) = places.first().map(|place| place.sky_folder.clone()) else { return };
    converter.files.root = sky_folder.rsplit_once("assets/").map_or("", |(root, _)| root).into();
    let home = sky_folder.trim_end_matches("sky/");
    animation::find(converter, home);

    for place in &places {
        let name = format!("world{}/sky{}", place.world, place.number);
        let outcome = if place.sky_folder == sky_folder {
            read_layer(converter, home, place, &name)
        } else {
            Err(format!("it is in `{}`, and `{sky_folder}` comes first", place.sky_folder))
        };
        converter.add(&name, outcome);
    }
    converter.project.sky.sun = read_body(converter, home, &sky_folder, "sun");
    converter.project.sky.moon = read_body(converter, home, &sky_folder, "moon_phases");
    converter.keep_bodies();
    // OptiFine draws no stars over a custom sky.
    converter.project.sky.stars = Visibility::Hide;
}

fn read_layer(
    converter: &Converter,
    home: &str,
    place: &Place,
    name: &str,
) -> Result<Candidate, Reason> {
    let dimension = match place.world {
        0 => Dimension::Overworld,
        1 => Dimension::End,
        _ => return Err("only the Overworld and the End have a sky".into()),
    };
    let files = &converter.files;
    let mut keys = Keys::parse(&files.text(&place.path)?)?;
    let texture = match keys.take("source") {
        Some(source) => find_texture(files, home, &place.path, &source),
        None => {
            // The docs give the first, and OptiFine's recent code the second.
            let usual = beside(&place.path, &format!("sky{}.png", place.number));
            let recent = beside(&place.path, &format!("{}.png", place.number));
            if !files.contains(&usual) && files.contains(&recent) { recent } else { usual }
        }
    };
    let mut candidate = Candidate::of_sheet(files, name, dimension, &texture)?;
    animation::apply(&mut candidate, files, home, &texture);
    layer::read(&mut candidate, &mut keys, &converter.biome_in(dimension))?;
    candidate.remarks.extend(keys.into_remarks(|key| format!("ignored the unknown key `{key}`")));
    Ok(candidate)
}

/// The sun or the moon that `<stem>.properties` gives. OptiFine documents these files, and
/// MCPatcher read them, though OptiFine itself does not (sp614x/optifine#6739).
fn read_body(converter: &mut Converter, home: &str, sky_folder: &str, stem: &str) -> Body {
    let name = format!("world0/{stem}");
    let path = format!("{sky_folder}{name}.properties");
    if !converter.files.contains(&path) {
        return Body::Keep;
    }
    let mut keys = match converter.files.text(&path).and_then(|text| Keys::parse(&text)) {
        Ok(keys) => keys,
        Err(reason) => {
            converter.remark(&name, &format!("ignored, as {reason}"));
            return Body::Keep;
        }
    };
    let usual =
        Some(beside(&path, &format!("{stem}.png"))).filter(|usual| converter.files.contains(usual));
    let named =
        keys.take("source").map(|source| find_texture(&converter.files, home, &path, &source));
    let blend = keys.take("blend").unwrap_or("add".into()).to_lowercase();
    let texture = named.or(usual);
    if blend == "alpha" && texture.is_some() {
        let sky = &mut converter.project.sky;
        let setting = if stem == "sun" { &mut sky.sun_blend } else { &mut sky.moon_blend };
        *setting = BodyBlend::Alpha;
    } else if blend != "add" {
        let remark =
            format!("ignored `blend={blend}`, so it adds its light as the game's own does");
        converter.remark(&name, &remark);
    }
    let unread =
        |key: &str| format!("ignored `{key}`, so it comes and goes as the game's own does");
    for remark in keys.into_remarks(unread) {
        converter.remark(&name, &remark);
    }
    texture.map_or(Body::Keep, |texture| converter.body(&name, &texture))
}
