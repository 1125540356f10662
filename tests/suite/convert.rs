//! OptiFine, Nuit and FabricSkyBoxes packs, and project files.

use glam::DVec3;
use serde_json::json;
use skywright::generate::{Blend, Body, Fade, Mode, Rotation, Tick, Weather};
use skywright::pack::Pack;
use skywright::project::{self, Images, Project};

use crate::oracle::error;
use crate::support::*;

const WORLD: &str = "pack/assets/minecraft/optifine/sky/world0";

fn optifine(layers: &[&str]) -> Folder {
    let folder = Folder::empty();
    folder.write("pack/pack.mcmeta", r#"{"pack": {"description": "", "pack_format": 15}}"#);
    folder.flat(&format!("{WORLD}/Glow.png"), [100, 50, 0, 255]);
    for (number, keys) in (1..).zip(layers) {
        folder.write(
            &format!("{WORLD}/sky{number}.properties"),
            format!("source=./glow.png\n{keys}"),
        );
    }
    folder
}

fn open(folder: &Folder, name: &str) -> project::Opened {
    project::open(&[folder.path(name)]).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn optifine_layers_get_optifines_defaults() {
    let folder = optifine(&[""]);
    folder.flat("pack/assets/minecraft/textures/environment/sun.png", [9; 4]);
    let project = open(&folder, "pack").project;
    let layer = &project.layers[0];
    assert_eq!(
        (layer.blend, layer.rotation, layer.fade, &layer.weather[..]),
        (Blend::Add, Rotation::Sun, None, &[Weather::Clear][..])
    );
    assert_eq!(
        project.sky.sun,
        Body::Replace(folder.path("pack/assets/minecraft/textures/environment/sun.png"))
    );
}

#[test]
fn an_optifine_pack_plays_on_optifines_clock_from_a_folder_or_a_zip() {
    let folder = optifine(&[
        "blend=burn\nsource=white",
        "blend=replace",
        "startFadeIn=18\\:00\r\nendFadeIn=20:00\r\nendFadeOut=6:00",
    ]);
    folder.flat("pack/assets/minecraft/white.png", [255; 4]);
    Pack::open(&folder.path("pack")).unwrap().write(&folder.path("pack.zip")).unwrap();
    for input in ["pack", "pack.zip"] {
        let draw = camera(Some(&folder.build_input(input).pack), release("26.3"));
        for (time, weight) in [(6000.0, 0.0), (13_000.0, 0.5), (18_000.0, 1.0), (23_500.0, 0.25)] {
            let scene = looking(0.0, 0.0, time);
            assert!(
                error(&draw(&scene), &scene, |_| DVec3::new(100.0, 50.0, 0.0) / 255.0
                    * (1.0 + weight))
                    <= 1.0,
                "{time}"
            );
        }
    }
}

#[test]
fn nothing_is_dropped_or_approximated_in_silence() {
    let cases = [
        ("speed=-1", "dropped, as its speed is negative"),
        (
            "source=./gone.png",
            "dropped, as there is no `assets/minecraft/optifine/sky/world0/gone.png`",
        ),
        ("startFadeIn=1:00", "dropped, as it lacks one of"),
        (
            "startFadeIn=1:00\nendFadeIn=3:00\nstartFadeOut=2:00\nendFadeOut=4:00",
            "dropped, as its fade times are out of order",
        ),
        ("weather=thunder", "dropped, as it shows in neither"),
        ("weather=sunny", "dropped, as `weather=sunny` names none of"),
        ("weather=clear\u{a0}snow", "ignored the unknown weather `snow`"),
        ("biomes=desert", "dropped, as it is for other biomes"),
        ("days=3-5", "dropped, as it is not for day 0"),
        ("biomes=!desert", "shows in every biome"),
        ("days=0 2", "shows every day"),
        ("weather=rain", "takes thunder for rain"),
        ("speed=0.5", "starts its turn afresh each noon"),
        ("blend=glow", "ignored `blend=glow`"),
        ("axis=0 0 0", "ignored `axis=0 0 0`"),
        ("heights=0-60\ntransition=2", "ignored `transition`"),
        ("colour=red", "ignored the unknown key `colour`"),
    ];
    let report = open(&optifine(&cases.map(|(keys, _)| keys)), "pack").conversion;
    assert_eq!((report[0].as_str(), report.len()), ("kept 9 of 17 OptiFine layers", 18));
    for ((number, (_, remark)), line) in (1..).zip(cases).zip(&report[1..]) {
        assert!(line.starts_with(&format!("world0/sky{number}: {remark}")), "{line}");
    }
}

#[test]
fn thirty_layers_and_the_end_convert_from_mcpatcher_and_survive_init() {
    let folder = Folder::empty();
    for (world, number) in (1..=30).map(|number| (0, number)).chain([(1, 1)]) {
        let name = format!("Wrapped/assets/minecraft/mcpatcher/sky/world{world}/sky{number}");
        folder.flat(&format!("{name}.png"), [number, 0, 0, 255]);
        folder.write(
            &format!("{name}.properties"),
            format!("\u{feff}Speed = {number} \naxis=0.0 -0.2 0.0"),
        );
    }
    Pack::open(&folder.path("")).unwrap().write(&folder.path("old.zip")).unwrap();
    assert!(
        folder
            .run("build old.zip -o direct.zip")
            .succeeds()
            .starts_with("kept 31 of 31 OptiFine layers\nread")
    );
    folder.run("init old.zip").succeeds();
    folder.run("build -o edited.zip").succeeds();
    assert!(folder.read("direct.zip") == folder.read("edited.zip"));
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
            "a: ignored `fog`"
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
fn version_1_of_the_project_format_opens_whole_however_it_is_saved() {
    let (folder, text) = (Folder::empty(), include_str!("../projects/version-1.toml"));
    let read = |bytes: &[u8]| {
        folder.write("in/skywright.toml", bytes);
        Project::read(&folder.path("in/skywright.toml")).unwrap()
    };
    let project = read(text.as_bytes());
    assert_eq!(
        (project.sky.mode, project.sky.fixed_time.get(), project.layers.len(), project.end.len()),
        (Mode::Turning, 7001, 2, 1)
    );
    assert_eq!(project.sky.sun, Body::Replace(folder.path("in/art/sun.png")));
    let windows =
        format!("\u{feff}{}", text.replace('\n', "\r\n").replace("art/sun", "art\\\\sun"));
    assert_eq!(read(windows.as_bytes()), project);
    assert_eq!(
        read(&windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        project
    );
}

#[test]
fn mistakes_in_a_project_are_shown_in_place() {
    let folder = Folder::with_faces(4);
    let cases = [
        ("[sky]\nheding = 90", "did you mean `heading`?"),
        ("[[layer]]\nimages = 'faces'\nblend = 'scren'", "skywright.toml:3:9"),
        ("[[layer]]\nimages = 'faces'\nopacity = 2", "2 is not between 0 and 1"),
        ("[[layer]]\nimages = 'faces'\nrotation = { axis = [0, 0, 0] }", "the axis has no length"),
        ("[layer]\nimages = 'faces'", "in double brackets"),
        ("[sky]\nroll = nan", "NaN is not within"),
        ("[pack]\ngames = ['26.9']", "unknown release `26.9`"),
        ("version = 2\nnew-key = 1", "update Skywright"),
        ("", "the sky has no layers"),
        (&"[[layer]]\nimages = 'faces'\n".repeat(65), "a sky holds 64"),
    ];
    for (text, message) in cases {
        folder.write("skywright.toml", text);
        folder.run("build").fails_with(message);
    }
}

#[test]
fn init_describes_the_images_at_hand_and_never_overwrites() {
    let folder = Folder::empty();
    folder.run("init").fails_with("holds no images");
    folder.flat("day.png", [0, 0, 200, 255]);
    folder.flat("night.png", [0, 0, 20, 255]);
    folder.run("init --heading 90").succeeds();
    let project = open(&folder, "").project;
    assert_eq!((project.sky.heading.get(), project.layers[1].fade), (90.0, Some(Fade::NIGHT)));
    folder.run("build -o sky.zip").succeeds();
    folder.run("init").fails_with("it is there already");
}
