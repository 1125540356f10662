//! OptiFine's and MCPatcher's `sky<n>.properties`, with OptiFine's defaults and timing.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use clap::ValueEnum;
use regex::Regex;

use super::{Converter, Dropped, over_plains, set_weather};
use crate::game::sky::Dimension;
use crate::generate::{Blend, Fade, Heights, Number, Rotation, Spin, Tick, Visibility};
use crate::project::{Images, LayerSpec};

/// Where a layer's file lies. Files sort in the order in which they are drawn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// OptiFine reads its own folder in preference, and the shallowest is not in an overlay.
    sky_folder: (bool, usize, String),
    world: i32,
    number: u32,
    path: String,
}

pub fn place_of(path: &str) -> Option<Place> {
    static LAYER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:(.*/|)world(-?[0-9]+)/)?sky([0-9]+)\.properties$")
            .expect("the pattern is valid")
    });
    let found = LAYER.captures(
        Some(path).filter(|it| it.ends_with(".properties") && !it.contains("__macosx"))?,
    )?;
    let folder = found.get(1).map_or("", |it| it.as_str());
    Some(Place {
        sky_folder: (folder.contains("mcpatcher/"), folder.len(), folder.into()),
        world: found.get(2).map_or(Some(0), |it| it.as_str().parse().ok())?,
        number: found[3].parse().ok()?,
        path: path.into(),
    })
}

/// Tells whether the pack has any such layers.
pub fn convert(converter: &mut Converter) -> bool {
    let mut places: Vec<Place> = converter.paths.keys().filter_map(|path| place_of(path)).collect();
    places.sort();
    let Some((.., folder)) = places.first().map(|place| place.sky_folder.clone()) else {
        return false;
    };
    converter.root = folder.rsplit_once("assets/").map_or("", |(root, _)| root).into();
    for place in &places {
        let name = format!("world{}/sky{}", place.world, place.number);
        let dimension = if place.world == 1 { Dimension::End } else { Dimension::Overworld };
        let outcome = match place.world {
            _ if place.sky_folder.2 != folder => {
                Err(format!("it is in `{}`, and `{folder}` comes first", place.sky_folder.2))
            }
            0 | 1 => read_layer(converter, place, &name),
            _ => Err("only the Overworld and the End have a sky".into()),
        };
        converter.add(&name, dimension, outcome);
    }
    // OptiFine draws no stars over a custom sky.
    converter.project.sky.stars = Visibility::Hide;
    true
}

/// A layer's keys in lower case, which are taken out as they are read, and the remarks on them.
struct Keys {
    values: BTreeMap<String, String>,
    remarks: Vec<String>,
}

impl Keys {
    fn parse(text: &str) -> Result<Self, Dropped> {
        let mut values = BTreeMap::new();
        let mut lines =
            java_properties::PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8);
        let read = lines.read_into(|key, value| {
            drop(values.insert(key.to_lowercase(), value.trim().to_owned()))
        });
        read.map_err(|cause| format!("its file cannot be read: {cause}"))?;
        Ok(Self { values, remarks: Vec::new() })
    }

    fn take(&mut self, key: &str) -> Option<String> {
        self.values.remove(&key.to_lowercase()).filter(|value| !value.is_empty())
    }

    /// OptiFine falls back on its default where it cannot read a value.
    fn read<T>(&mut self, key: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let text = self.take(key)?;
        let value = parse(&text.to_lowercase());
        self.remarks
            .extend(value.is_none().then(|| format!("ignored `{key}={text}`, which is not valid")));
        value
    }
}

fn read_layer(
    converter: &Converter,
    place: &Place,
    name: &str,
) -> Result<(LayerSpec, Vec<String>), Dropped> {
    let mut keys = Keys::parse(&converter.text(&place.path)?)?;
    let texture = find_texture(converter, place, keys.take("source"))?;
    let mut layer =
        converter.layer(name, Images::One(converter.file(&texture).unwrap_or_default()), &texture);
    layer.blend = keys.read("blend", |it| Blend::from_str(it, true).ok()).unwrap_or(Blend::Add);
    layer.fade = fade(&mut keys)?;
    let rotation = rotation(&mut keys)?;
    // OptiFine turns layers with the sun, which in the End stays at noon.
    layer.rotation = if place.world == 1 { Rotation::Still } else { rotation };

    weather(&mut keys, &mut layer)?;
    let heights = keys.read("heights", ranges).unwrap_or_default();
    layer.heights = heights.into_iter().filter_map(|range| Heights::try_from(range).ok()).collect();
    if let Some(biomes) = keys.take("biomes") {
        keys.remarks.push(over_plains(
            biomes.trim_start_matches('!').split_whitespace(),
            biomes.starts_with('!'),
        )?);
    }
    days(&mut keys)?;
    if keys.take("transition").is_some() && !layer.heights.is_empty() {
        keys.remarks.push("ignored `transition`, so it comes and goes at once with height".into());
    }
    let unknown = keys.values.keys().map(|key| format!("ignored the unknown key `{key}`"));
    Ok((layer, keys.remarks.iter().cloned().chain(unknown).collect()))
}

fn find_texture(
    converter: &Converter,
    place: &Place,
    source: Option<String>,
) -> Result<String, Dropped> {
    let beside = |name: &str| {
        format!("{}{name}", &place.path[..place.path.rfind('/').map_or(0, |it| it + 1)])
    };
    let named = source
        .clone()
        .unwrap_or(format!("./sky{}", place.number))
        .replace('\\', "/")
        .to_lowercase();
    let named = format!("{}.png", named.trim_end_matches(".png"));
    let meant = if let Some(rest) = named.strip_prefix("./") {
        beside(rest)
    } else if let Some(rest) = named.strip_prefix("~/").or(named.strip_prefix('/')) {
        format!("{}{rest}", place.sky_folder.2.trim_end_matches("sky/"))
    } else {
        converter.asset(named.trim_start_matches("assets/minecraft/"))
    };
    // Packs that were moved from `mcpatcher` to `optifine` often keep the old paths.
    let other = match source {
        Some(_) => beside(named.rsplit('/').next().unwrap_or_default()),
        None => beside(&format!("{}.png", place.number)),
    };
    let found = [meant.clone(), other].into_iter().find(|path| converter.file(path).is_some());
    found.ok_or(format!("there is no `{meant}`"))
}

fn fade(keys: &mut Keys) -> Result<Option<Fade>, Dropped> {
    let times = ["startFadeIn", "endFadeIn", "startFadeOut", "endFadeOut"]
        .map(|key| keys.read(key, Tick::from_clock));
    let [Some(start), Some(full), fading, Some(end)] = times else {
        return match times {
            [None, None, _, None] => Ok(None),
            _ => Err("it lacks one of `startFadeIn`, `endFadeIn` and `endFadeOut`".into()),
        };
    };
    let derived = Tick::wrapping(i64::from(end.get()) - i64::from(start.until(full)));
    let derived = if start.until(derived) <= start.until(full) { full } else { derived };
    let fade = Fade::new([start, full, fading.unwrap_or(derived), end]);
    fade.map(Some).ok_or("its fade times are out of order".into())
}

fn rotation(keys: &mut Keys) -> Result<Rotation, Dropped> {
    let rotates = keys.read("rotate", |it| it.parse().ok()).unwrap_or(true);
    let speed = keys.read("speed", |it| it.parse::<Number>().ok()).unwrap_or(Number::ONE);
    let axis = keys.read("axis", |text| {
        let parts: Option<Vec<Number>> =
            text.split_whitespace().map(|it| it.parse().ok()).collect();
        let spin = Spin { axis: parts?.try_into().ok()?, ..Spin::default() };
        spin.unit_axis().map(|_| spin.axis)
    });
    let spin = Spin { axis: axis.unwrap_or(Spin::default().axis), speed, steady: false };
    if speed < Number::ZERO {
        return Err("its speed is negative".into());
    }
    if rotates && speed.get().fract() != 0.0 {
        keys.remarks.push("starts its turn afresh each noon, as shaders cannot count days".into());
    }
    Ok(match () {
        () if !rotates || speed == Number::ZERO => Rotation::Still,
        () if speed == Number::ONE && spin.unit_axis() == Some(glam::Vec3::Z) => Rotation::Sun,
        () => Rotation::Spin(spin),
    })
}

fn weather(keys: &mut Keys, layer: &mut LayerSpec) -> Result<(), Dropped> {
    const KINDS: [&str; 3] = ["clear", "rain", "thunder"];
    let text = keys.take("weather").unwrap_or("clear".into()).to_lowercase();
    let (known, unknown): (Vec<_>, Vec<_>) = words(&text).partition(|word| KINDS.contains(word));
    if known.is_empty() {
        return Err(format!("`weather={text}` names none of `clear`, `rain` and `thunder`"));
    }
    keys.remarks.extend(unknown.iter().map(|word| format!("ignored the unknown weather `{word}`")));
    keys.remarks.extend(set_weather(layer, KINDS.map(|kind| known.contains(&kind)))?);
    Ok(())
}

/// The shaders cannot count days, so every day gets the layers of the first.
fn days(keys: &mut Keys) -> Result<(), Dropped> {
    let length = keys.read("daysLoop", |it| it.parse::<i32>().ok()).unwrap_or(8);
    if length <= 0 {
        return Err("`daysLoop` is not positive".into());
    }
    let Some(days) = keys.read("days", ranges) else { return Ok(()) };
    let shows_on = |day| days.iter().any(|&[first, last]| (first..=last).contains(&day));
    if !shows_on(0) {
        return Err("it is not for day 0, and shaders cannot count days".into());
    }
    if !(0..length.min(1000)).all(shows_on) {
        keys.remarks.push("shows every day, as shaders cannot count days".into());
    }
    Ok(())
}

/// Reads `3 5-7 (-64)-(-1) 100-`.
fn ranges(text: &str) -> Option<Vec<[i32; 2]>> {
    static RANGE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\(?(-?[0-9]+)\)?(-(?:\(?(-?[0-9]+)\)?)?)?$").expect("the pattern is valid")
    });
    let range = |word: &str| {
        let found = RANGE.captures(word)?;
        let first = found[1].parse().ok()?;
        let open_end = if found.get(2).is_some() { 1_000_000 } else { first };
        let last = found.get(3).map_or(Some(open_end), |last| last.as_str().parse().ok())?;
        Some([first.min(last), first.max(last)])
    };
    words(text).map(range).collect()
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(|it: char| it == ',' || it.is_whitespace()).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_may_be_single_negative_or_open() {
        assert_eq!(
            ranges("3, 5-7 (-64)-(-1) 100-"),
            Some(vec![[3, 3], [5, 7], [-64, -1], [100, 1_000_000]])
        );
        assert_eq!(ranges("low"), None);
    }

    #[test]
    fn the_fade_out_is_as_long_as_the_fade_in_unless_they_would_overlap() {
        let read = |end| {
            fade(
                &mut Keys::parse(&format!(
                    "startFadeIn=18\\:00\r\nendFadeIn = 20:00\r\nendFadeOut={end}"
                ))
                .unwrap(),
            )
        };
        let fade = |ticks: [i64; 4]| Ok(Fade::new(ticks.map(Tick::wrapping)));
        assert_eq!(read("6:00"), fade([12_000, 14_000, 22_000, 0]));
        assert_eq!(read("21:00"), fade([12_000, 14_000, 14_000, 15_000]));
    }
}
