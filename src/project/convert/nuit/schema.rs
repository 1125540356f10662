//! A layer's JSON, as the codecs of Nuit (at 90acebe) and of FabricSkyBoxes (0.7) read it.
//!
//! The types are as strict as theirs. To the game's `JsonOps` a number in quotes is no number.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::project::convert::files::Reason;

/// Keys that nothing here reads.
type Unread = Map<String, Value>;

/// Values by their tick, which is written as a string.
pub type Keyframes<T> = BTreeMap<i64, T>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skybox {
    #[serde(rename = "type")]
    pub kind: String,
    pub schema_version: Option<f64>,
    pub texture: Option<String>,
    #[serde(default)]
    pub textures: BTreeMap<String, String>,
    /// The frames of FabricSkyBoxes' animated types: sheets, or tables of six faces.
    #[serde(default)]
    pub animation_textures: Vec<Value>,
    pub fps: Option<f32>,
    #[serde(default)]
    pub blend: Blend,
    #[serde(default)]
    pub properties: Properties,
    #[serde(default)]
    pub conditions: Conditions,
    #[serde(default)]
    pub decorations: Decorations,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Blend {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(flatten)]
    pub unread: Unread,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Properties {
    pub layer: Option<f64>,
    pub priority: Option<f64>,
    pub fade: Fade,
    pub max_alpha: Option<f64>,
    pub should_rotate: Option<bool>,
    pub rotation: Rotation,
    #[serde(flatten)]
    pub unread: Unread,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Fade {
    pub duration: Option<f64>,
    pub key_frames: Keyframes<f64>,
    pub always_on: bool,
    pub start_fade_in: Option<f64>,
    pub end_fade_in: Option<f64>,
    pub start_fade_out: Option<f64>,
    pub end_fade_out: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rotation {
    pub mapping: Keyframes<[f32; 3]>,
    /// Keyframes to Nuit, and three angles to FabricSkyBoxes.
    pub axis: Value,
    pub speed: Option<f32>,
    /// The length of the keyframes' loop. It does not scale the speed (`Rotation.apply`).
    pub duration: Option<f64>,

    #[serde(rename = "static")]
    pub pose: [f32; 3],
    pub skybox_rotation: Option<bool>,
    pub time_shift: [f32; 3],
    pub rotation_speed: Option<f32>,
    pub rotation_speed_x: Option<f32>,
    pub rotation_speed_y: Option<f32>,
    pub rotation_speed_z: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Conditions {
    pub biomes: Condition<String>,
    pub dimensions: Condition<String>,
    pub worlds: Condition<String>,
    pub skyboxes: Condition<String>,
    pub effects: Condition<String>,
    pub weather: Condition<String>,
    pub y_ranges: Condition<Range>,
    #[serde(rename = "loop")]
    pub days: Days,
    #[serde(flatten)]
    pub unread: Unread,
}

/// Nuit writes `{"entries": [...], "excludes": false}`, and FabricSkyBoxes the bare list.
#[derive(Deserialize)]
#[serde(try_from = "Value", bound = "T: DeserializeOwned")]
pub struct Condition<T> {
    pub entries: Vec<T>,
    pub excludes: bool,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Range {
    pub min: f64,
    pub max: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Days {
    pub days: f64,
    pub ranges: Vec<Range>,
}

/// A file of its own to Nuit, and a key of any layer to FabricSkyBoxes.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Decorations {
    pub sun: Option<String>,
    pub moon: Option<String>,
    pub show_sun: Option<bool>,
    pub show_moon: Option<bool>,
    pub show_stars: Option<bool>,
    pub rotation: Value,
    pub blend: Value,
}

impl Skybox {
    pub fn read(mut json: Value) -> Result<Self, Reason> {
        remove_nulls(&mut json);
        let mut skybox: Self = read(&json, "")?;
        // Both mods take a type with or without their namespace.
        skybox.kind = skybox.kind.rsplit(':').next().unwrap_or_default().replace('_', "-");
        if skybox.kind == "decorations" {
            skybox.decorations = read(&json, "")?;
        }
        Ok(skybox)
    }
}

/// To `JsonOps` a key that holds null is not there.
fn remove_nulls(json: &mut Value) {
    if let Value::Object(table) = json {
        table.retain(|_, value| !value.is_null());
        table.values_mut().for_each(remove_nulls);
    }
}

/// Reads the value that lies at the key `at`, which ends in a dot unless it is the whole file.
pub fn read<T: DeserializeOwned>(json: &Value, at: &str) -> Result<T, Reason> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let key = format!("{at}{}", error.path());
        let cause = error.into_inner().to_string();
        let number =
            cause.strip_prefix("invalid type: string \"").and_then(|rest| rest.split('"').next());
        let cause = match number.filter(|text| text.trim().parse().is_ok_and(f64::is_finite)) {
            Some(text) => format!("write {text} without quotes"),
            None => cause.replace("missing field", "missing key"),
        };
        match key.trim_matches('.') {
            "" => format!("the mod cannot read it: {cause}"),
            key => format!("the mod cannot read its `{key}`: {cause}"),
        }
    })
}

impl<T> Default for Condition<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), excludes: false }
    }
}

impl<T: DeserializeOwned> TryFrom<Value> for Condition<T> {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let Value::Object(table) = value else {
            return Ok(Self { entries: Vec::deserialize(value)?, excludes: false });
        };
        Ok(Self {
            entries: table.get("entries").map(Vec::deserialize).transpose()?.unwrap_or_default(),
            excludes: table.get("excludes").map(bool::deserialize).transpose()?.unwrap_or(false),
        })
    }
}
