//! The JSON layers of Nuit, and of FabricSkyBoxes before it.

use clap::ValueEnum;
use glam::{EulerRot, Quat, Vec3};
use serde_json::Value;

use super::{Converter, Dropped, keyframes, over_plains, set_weather};
use crate::cubemap::Face;
use crate::game::sky::Dimension;
use crate::generate::{Blend, Body, Fade, Heights, Number, Rotation, Spin, Tick, Visibility};
use crate::project::{Images, LayerSpec};

const FOLDERS: [&str; 2] = ["assets/nuit/sky/", "assets/fabricskyboxes/sky/"];

/// Keys that are either converted or of no effect on the sky's picture.
const UNDERSTOOD: [&str; 12] = [
    "layer",
    "priority",
    "fade",
    "rotation",
    "maxAlpha",
    "shouldRotate",
    "biomes",
    "weather",
    "yRanges",
    "dimensions",
    "worlds",
    "skyboxes",
];

pub fn is_layer(path: &str) -> bool {
    path.ends_with(".json")
        && !path.contains("/._")
        && FOLDERS.iter().any(|folder| path.contains(folder))
}

pub fn convert(converter: &mut Converter, paths: &[String]) {
    converter.root =
        paths.first().and_then(|it| it.split_once("assets/")).map_or("", |it| it.0).into();
    let read = |path: &String| {
        serde_json::from_str::<Value>(&converter.text(path)?)
            .map_err(|cause| format!("its JSON is bad: {cause}"))
    };
    let mut files: Vec<_> =
        paths.iter().take(super::MAX_FILES).map(|path| (path, read(path))).collect();
    files.sort_by_key(|(_, json)| {
        let properties = json.as_ref().map_or(&Value::Null, |json| &json["properties"]);
        properties["layer"].as_i64().or(properties["priority"].as_i64()).unwrap_or(0)
    });
    let mut shown = [false; 3];
    for (path, json) in files {
        let name =
            path.rsplit_once("/sky/").map_or(path.as_str(), |it| it.1).trim_end_matches(".json");
        let is_old = path.contains(FOLDERS[1]);
        let json = json.and_then(|json| Ok((dimension(&json["conditions"])?, json)));
        let Ok((dimension, json)) = &json else {
            converter.add(name, Dimension::Overworld, Err(json.err().unwrap_or_default()));
            continue;
        };
        // Both mods draw the sun, the moon and the stars only where a layer asks for them.
        let decorations = if kind(json) == "decorations" { json } else { &json["decorations"] };
        for (shown, key) in shown.iter_mut().zip(["showSun", "showMoon", "showStars"]) {
            *shown |= decorations[key] == true;
        }
        if matches!(kind(json), "decorations" | "overworld" | "end") {
            converter.report.push(crate::diagnostic::printable(&format!(
                "{name}: the game's own `{}` stands in for it",
                kind(json)
            )));
        } else {
            let outcome = read_layer(converter, name, json, is_old);
            converter.add(name, *dimension, outcome);
        }
    }
    let sky = &mut converter.project.sky;
    [sky.sun, sky.moon] =
        [shown[0], shown[1]].map(|shown| if shown { Body::Keep } else { Body::Hide });
    sky.stars = if shown[2] { Visibility::Keep } else { Visibility::Hide };
}

fn kind(json: &Value) -> &str {
    json["type"].as_str().and_then(|it| it.rsplit(':').next()).unwrap_or_default()
}

/// A condition's entries, and whether they are the ones to exclude.
fn condition<'a>(conditions: &'a Value, key: &str) -> Option<(&'a [Value], bool)> {
    let entries = conditions[key].as_array().or(conditions[key]["entries"].as_array())?;
    (!entries.is_empty()).then_some((entries, conditions[key]["excludes"] == true))
}

/// Whether a condition lets through something with one of `names`.
fn allows(conditions: &Value, key: &str, names: &[&str]) -> bool {
    condition(conditions, key).is_none_or(|(entries, excludes)| {
        let mut entries = entries.iter().filter_map(Value::as_str);
        entries.any(|it| names.contains(&it.trim_start_matches("minecraft:"))) != excludes
    })
}

fn dimension(conditions: &Value) -> Result<Dimension, Dropped> {
    let is_in = |names| {
        ["dimensions", "worlds", "skyboxes"].iter().all(|key| allows(conditions, key, names))
    };
    match () {
        () if is_in(&["overworld"]) => Ok(Dimension::Overworld),
        () if is_in(&["the_end", "end"]) => Ok(Dimension::End),
        () => Err("only the Overworld and the End have a sky".into()),
    }
}

fn read_layer(
    converter: &Converter,
    name: &str,
    json: &Value,
    is_old: bool,
) -> Result<(LayerSpec, Vec<String>), Dropped> {
    let (properties, conditions) = (&json["properties"], &json["conditions"]);
    let mut layer = images(converter, name, json)?;
    let mut remarks = Vec::new();
    layer.blend = blend(json["blend"]["type"].as_str().unwrap_or_default(), &mut remarks);
    fade(&mut layer, properties, &mut remarks);
    if properties["shouldRotate"] != false {
        rotation(&mut layer, &properties["rotation"], is_old, &mut remarks);
    }
    let weathers: [&[&str]; 3] =
        [&["clear"], &["rain", "rain_biome"], &["thunder", "rain_thunder"]];
    remarks.extend(set_weather(
        &mut layer,
        weathers.map(|names| allows(conditions, "weather", names)),
    )?);
    if let Some((biomes, excludes)) = condition(conditions, "biomes") {
        remarks.push(over_plains(biomes.iter().filter_map(Value::as_str), excludes)?);
    }
    if condition(conditions, "effects").is_some_and(|(_, excludes)| !excludes) {
        return Err("it needs a status effect, which shaders cannot tell".into());
    }
    match condition(conditions, "yRanges") {
        Some((_, true)) => remarks.push("ignored `yRanges`, which excludes".into()),
        Some((ranges, false)) => {
            let ends = |range: &Value| {
                ["min", "max"].map(|end| range[end].as_f64().unwrap_or_default() as i32)
            };
            layer.heights =
                ranges.iter().filter_map(|range| Heights::try_from(ends(range)).ok()).collect();
        }
        None => {}
    }
    let keys =
        [properties, conditions].into_iter().filter_map(Value::as_object).flat_map(|it| it.keys());
    remarks.extend(
        keys.filter(|key| !UNDERSTOOD.contains(&key.as_str()))
            .map(|key| format!("ignored `{key}`")),
    );
    Ok((layer, remarks))
}

fn images(converter: &Converter, name: &str, json: &Value) -> Result<LayerSpec, Dropped> {
    if !matches!(
        kind(json),
        "square-textured" | "single-sprite-square-textured" | "square_textured"
    ) {
        return Err(format!("its type is `{}`, and only square textures convert", kind(json)));
    }
    let texture = |id: &Value| converter.asset(id.as_str().unwrap_or_default());
    let file =
        |id: &Value| converter.file(&texture(id)).ok_or(format!("there is no `{}`", texture(id)));
    if json["texture"].is_string() {
        return Ok(converter.layer(
            name,
            Images::One(file(&json["texture"])?),
            &texture(&json["texture"]),
        ));
    }
    let faces =
        Face::ALL.into_iter().map(|face| Ok((face, file(&json["textures"][face.to_string()])?)));
    let images = Images::Faces(faces.collect::<Result<_, Dropped>>()?);
    // Older packs have their top a quarter turn off, which the edges show.
    Ok(LayerSpec {
        keep_orientation: false,
        ..converter.layer(name, images, &texture(&json["textures"]["north"]))
    })
}

fn blend(name: &str, remarks: &mut Vec<String>) -> Blend {
    let (blend, is_exact) = match name.to_lowercase().as_str() {
        "" | "normal" => (Blend::Alpha, true),
        "disable" => (Blend::Replace, true),
        "decorations" => (Blend::Add, true),
        "dodge" => (Blend::Dodge, false),
        other => Blend::from_str(other, true).map_or((Blend::Alpha, false), |blend| (blend, true)),
    };
    remarks.extend((!is_exact).then(|| {
        format!("approximated the blend `{name}` by OptiFine's `{blend:?}`").to_lowercase()
    }));
    blend
}

/// A table from ticks to values, in order.
fn by_tick(table: &Value) -> Vec<(i64, &Value)> {
    let entries = table.as_object().into_iter().flatten();
    let mut entries: Vec<_> =
        entries.filter_map(|(tick, value)| Some((tick.parse().ok()?, value))).collect();
    entries.sort_by_key(|(tick, _)| *tick);
    entries
}

fn fade(layer: &mut LayerSpec, properties: &Value, remarks: &mut Vec<String>) {
    let fade = &properties["fade"];
    let times =
        ["startFadeIn", "endFadeIn", "startFadeOut", "endFadeOut"].map(|key| fade[key].as_i64());
    let (fitted, peak, is_exact) = match times {
        _ if fade["alwaysOn"] == true => (None, 1.0, true),
        [Some(start), Some(full), Some(fading), Some(end)] => {
            let fitted = Fade::new([start, full, fading, end].map(Tick::wrapping));
            (fitted, 1.0, fitted.is_some())
        }
        _ => {
            let keyframes = by_tick(&fade["keyFrames"])
                .into_iter()
                .filter_map(|(tick, it)| Some((tick, it.as_f64()?)));
            keyframes::fit(&keyframes.collect::<Vec<_>>())
        }
    };
    layer.fade = fitted;
    layer.opacity = Number::rounded(
        (peak * properties["maxAlpha"].as_f64().unwrap_or(1.0)).clamp(0.0, 1.0) as f32,
    );
    if !is_exact
        || (fitted.is_some()
            && fade["duration"].as_i64().is_some_and(|it| it != i64::from(Tick::DAY)))
    {
        remarks.push("approximated its fade by one rise and one fall each day".into());
    }
}

fn rotation(layer: &mut LayerSpec, rotation: &Value, is_old: bool, remarks: &mut Vec<String>) {
    let number = |value: &Value, default| value.as_f64().map_or(default, |it| it as f32);
    let mut turn = |value: &Value| {
        let keyframes = by_tick(value);
        remarks.extend(
            (keyframes.len() > 1).then(|| "kept only the first keyframe of its rotation".into()),
        );
        let angles = Some(keyframes.first().map_or(value, |it| it.1)).filter(|it| it.is_array())?;
        let [x, y, z] = [0, 1, 2].map(|axis| number(&angles[axis], 0.0).to_radians());
        Some(if is_old {
            Quat::from_euler(EulerRot::XYZ, x, y, z)
        } else {
            Quat::from_euler(EulerRot::ZYX, z, y, x)
        })
    };
    let (pose, tilt) =
        (turn(&rotation[if is_old { "static" } else { "mapping" }]), turn(&rotation["axis"]));
    let (z, y, x) = pose.unwrap_or_default().to_euler(EulerRot::ZYX);
    layer.pose = [x, y, z].map(|angle| Number::rounded(angle.to_degrees()));

    let speeds = match is_old {
        true => Vec3::from(
            ["rotationSpeedX", "rotationSpeedY", "rotationSpeedZ"]
                .map(|key| number(&rotation[key], 0.0)),
        ),
        false if tilt.is_none() => Vec3::ZERO,
        false => {
            Vec3::Y * number(&rotation["speed"], 1.0) * Tick::DAY as f32
                / number(&rotation["duration"], Tick::DAY as f32)
        }
    };
    let Some(axis) = speeds.try_normalize() else { return };
    let speed = speeds.length();
    let is_simple = speeds.abs().max_element() == speed && speed.fract() == 0.0;
    if !is_simple || rotation["skyboxRotation"] == false || !rotation["timeShift"].is_null() {
        remarks
            .push("approximated its rotation by an even turn that starts afresh each day".into());
    }
    let axis = (tilt.unwrap_or_default() * axis).to_array().map(Number::rounded);
    layer.rotation = Rotation::Spin(Spin { axis, speed: Number::rounded(speed), steady: true });
}
