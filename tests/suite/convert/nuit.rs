//! Nuit and FabricSkyBoxes packs, read as the mods' code reads them.

use serde_json::json;
use skywright::generate::{Blend, Body, Fade, Rotation, Tick, Visibility, Weather};
use skywright::project::{self, Images, Opened, Project};

use super::open;
use crate::support::*;

const NUIT: &str = "assets/nuit/sky/a.json";
const FABRIC: &str = "assets/fabricskyboxes/sky/a.json";

/// A pack with a plain layer, and above it one at `path` that has `keys` too.
fn pack_with(path: &str, keys: &str) -> Folder {
    let folder = Folder::empty();
    folder.flat("assets/nuit/sky/a.png", [1, 1, 1, 255]);
    let plain = r#""type": "square-textured", "texture": "nuit:sky/a.png""#;
    folder.write(
        "assets/nuit/sky/base.json",
        format!(r#"{{{plain}, "properties": {{"layer": -1}}}}"#),
    );
    folder.write(path, format!("{{{plain}, {keys}}}"));
    folder
}

fn convert(path: &str, keys: &str) -> Opened {
    open(&pack_with(path, keys), "")
}

#[test]
fn nuit_and_fabricskyboxes_layers_convert() {
    let folder = Folder::empty();
    folder.flat("assets/nuit/sky/stars.png", [1; 4]);
    let nuit = json!({
        "schemaVersion": 1, "type": "square-textured", "texture": "nuit:sky/stars.png", "blend": { "type": "add" },
        "properties": {
            "layer": 2, "fog": {},
            "fade": { "keyFrames": { "12000": 0, "13000": 0.5, "23000": 0.5, "23500": 0 } },
            "rotation": { "axis": { "0": [90, 0, 0] }, "speed": 2 },
        },
        "conditions": { "dimensions": { "entries": ["minecraft:overworld"] } },
    });
    let faces: serde_json::Map<_, _> = crate::oracle::FACES
        .iter()
        .map(|&face| (face.into(), "nuit:sky/stars.png".into()))
        .collect();
    let old = json!({ "schemaVersion": 2, "type": "square-textured", "textures": faces, "properties": { "fade": { "alwaysOn": true } }, "decorations": { "showSun": true } });
    folder.write("assets/nuit/sky/a.json", nuit.to_string());
    folder.write("assets/nuit/sky/b.json", r#"{"type": "monocolor"}"#);
    folder.write("assets/fabricskyboxes/sky/z.json", old.to_string());

    let opened = open(&folder, "");
    assert_eq!(
        opened.conversion,
        [
            "kept 2 of 3 Nuit layers",
            "b: dropped, as its type is `monocolor`, and only square textures convert",
            "a: ignored `fog`",
            "sky: layers that name no dimension are not shown in the End",
        ]
    );
    let Project { layers, sky, .. } = &opened.project;
    assert!(
        matches!(layers[0].images, Images::Faces(_))
            && (&sky.sun, &sky.moon) == (&Body::Keep, &Body::Hide)
    );
    assert_eq!((layers[1].blend, layers[1].opacity.get()), (Blend::Add, 0.5));
    assert_eq!(layers[1].fade, Fade::new([12_000, 13_000, 23_000, 23_500].map(Tick::wrapping)));
    let Rotation::Spin(spin) = layers[1].rotation else { panic!() };
    assert_eq!((spin.unit_axis(), spin.speed.get(), spin.steady), (Some(glam::Vec3::Z), 2.0, true));
    folder.build_input("");
}

#[test]
fn json_is_read_as_leniently_as_gson_reads_it() {
    let strict = convert(NUIT, r#""blend": {"type": "add"}, "properties": {"layer": 3}"#);
    let lenient = convert(
        NUIT,
        "// day\r\n blend = {'type': add}; /* top */ properties: {layer: 3, fade: null} # end\n",
    );
    assert_eq!(lenient.project.layers[1].blend, Blend::Add);
    assert_eq!(lenient.conversion, strict.conversion);
}

#[test]
fn a_layer_that_the_mod_would_not_show_is_dropped_with_the_cause() {
    for (keys, cause) in [
        (
            r#""properties": {"rotation": {"speed": "2"}}"#,
            "the mod cannot read its `properties.rotation.speed`: write 2 without quotes",
        ),
        (
            r#""conditions": {"yRanges": {"entries": [{"min": "0", "max": 9}]}}"#,
            "the mod cannot read its `conditions.yRanges`: write 0 without quotes",
        ),
        (
            r#""properties": {"fade": {"keyFrames": {"24000": 1}}}"#,
            "Nuit refuses its keyframe 24000",
        ),
        (r#""blend": {"type": "replace"}"#, "the mod draws nothing"),
        (
            r#""conditions": {"effects": {"entries": ["luck"], "excludes": true}}"#,
            "it needs a status effect",
        ),
        (
            r#""conditions": {"weather": {"entries": ["rain"]}}"#,
            "it is for rain or snow in other biomes",
        ),
        (
            r#""conditions": {"yRanges": {"entries": [{"min": 5, "max": 5}]}}"#,
            "its `yRanges` leave no height",
        ),
        (r#""blend": {"#, "its JSON is bad"),
    ] {
        let opened = convert(NUIT, keys);
        let line = &opened.losses()[0];
        assert!(line.starts_with(&format!("a: dropped, as {cause}")), "{line}");
        assert_eq!(opened.project.layers.len(), 1);
    }
}

#[test]
fn listed_effects_hide_a_layer_so_it_shows_without_them() {
    let opened =
        convert(NUIT, r#""conditions": {"effects": {"entries": ["minecraft:blindness", "luck"]}}"#);
    assert_eq!(opened.project.layers.len(), 2);
    assert_eq!(opened.losses()[0], "a: shows during `luck` too, as shaders cannot tell effects");
}

#[test]
fn duration_does_not_scale_the_speed() {
    let keys = r#""properties": {"rotation": {"axis": {"0": [0, 0, 0]}, "duration": 12000}}"#;
    let Rotation::Spin(spin) = convert(NUIT, keys).project.layers[1].rotation else { panic!() };
    assert_eq!((spin.unit_axis(), spin.speed.get()), (Some(glam::Vec3::Y), 1.0));
}

#[test]
fn the_top_of_a_range_is_outside_it_for_nuit_alone() {
    let heights = |path, ranges: &str| {
        let opened = convert(path, &format!(r#""conditions": {{"yRanges": {ranges}}}"#));
        opened.project.layers[1].heights.iter().map(|&span| span.into()).collect::<Vec<[i32; 2]>>()
    };
    assert_eq!(heights(NUIT, r#"{"entries": [{"min": 0, "max": 64}]}"#), [[0, 63]]);
    assert_eq!(heights(FABRIC, r#"[{"min": 0, "max": 64}]"#), [[0, 64]]);
    let outside =
        r#"{"entries": [{"min": 50, "max": 64}, {"min": 0, "max": 60}], "excludes": true}"#;
    assert_eq!(heights(NUIT, outside), [[-1_000_000, -1], [64, 1_000_000]]);
}

#[test]
fn the_biome_decides_what_rain_and_the_default_biome_mean() {
    let layers = |folder: &Folder, biome| {
        project::open_in_biome(&[folder.path("")], Some(biome)).unwrap().project.layers
    };
    let folder = pack_with(NUIT, r#""conditions": {"weather": {"entries": ["clear", "rain"]}}"#);
    assert_eq!(layers(&folder, "plains")[1].weather, [Weather::Clear]);
    assert_eq!(layers(&folder, "desert")[1].weather, Weather::ALL);

    let folder = pack_with(NUIT, r#""conditions": {"biomes": {"entries": ["nuit:default"]}}"#);
    folder.write(
        "assets/nuit/sky/b.json",
        r#"{"type": "overworld", "conditions": {"biomes": ["desert"]}}"#,
    );
    assert_eq!([layers(&folder, "plains").len(), layers(&folder, "desert").len()], [2, 1]);
}

#[test]
fn fabricskyboxes_showed_its_sun_by_default_until_2023() {
    let sky = |format: u32, keys: &str| {
        let folder = pack_with(FABRIC, keys);
        folder.write("pack.mcmeta", json!({ "pack": { "pack_format": format } }).to_string());
        let sky = open(&folder, "").project.sky;
        (sky.sun, sky.moon, sky.stars)
    };
    let no_moon = r#""decorations": {"showMoon": false}"#;
    assert_eq!(sky(9, no_moon), (Body::Keep, Body::Hide, Visibility::Keep));
    assert_eq!(sky(15, no_moon), (Body::Hide, Body::Hide, Visibility::Hide));
    assert_eq!(sky(15, r#""properties": {"shouldRotate": false}"#).0, Body::Keep);
    let own_sun = sky(15, r#""decorations": {"showSun": true, "sun": "nuit:sky/a.png"}"#).0;
    assert!(matches!(own_sun, Body::Replace(path) if path.ends_with("nuit/sky/a.png")));
}

#[test]
fn fabricskyboxes_layers_start_their_turn_where_the_mod_starts_it() {
    let motion = |keys: &str| {
        let layer = convert(FABRIC, &format!(r#""properties": {{"priority": 1, {keys}}}"#))
            .project
            .layers
            .remove(1);
        let Rotation::Spin(spin) = layer.rotation else { panic!("it stands still") };
        let [x, y, z] = layer.pose.map(|degrees| degrees.get().to_radians());
        let north = glam::Quat::from_euler(glam::EulerRot::ZYX, z, y, x) * glam::Vec3::NEG_Z;
        (spin.unit_axis().unwrap() * spin.speed.get(), north.round())
    };
    let first_format = motion(r#""shouldRotate": true, "rotation": {"rotationSpeed": 2}"#);
    assert_eq!(first_format, (glam::Vec3::Y * 2.0, glam::Vec3::X));
    let shifted = motion(r#""rotation": {"rotationSpeedX": 1, "timeShift": [6000, 0, 0]}"#);
    assert_eq!(shifted, (glam::Vec3::X, glam::Vec3::Y));
}

#[test]
fn an_animated_layer_plays_its_sheets_at_its_own_pace() {
    let kind = r#""type": "single-sprite-animated-square-textured", "fps": 4"#;
    let sheets = r#""animationTextures": ["nuit:sky/a.png", "nuit:sky/b.png", "nuit:sky/a.png"]"#;
    let folder = pack_with(FABRIC, &format!("{kind}, {sheets}"));
    folder.flat("assets/nuit/sky/b.png", [200; 4]);
    let read = folder.build_input("").read;
    assert!(read.iter().any(|line| line.starts_with("a: 3 frames in 0.75 s")), "{read:?}");
}
