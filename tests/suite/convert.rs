//! OptiFine, Nuit and FabricSkyBoxes packs, and project files.

mod animation;
mod confinement;
mod nuit;

use glam::DVec3;
use skywright::generate::{Blend, Body, BodyBlend, Fade, Mode, Rotation, Weather};
use skywright::pack::Pack;
use skywright::project::{self, Project};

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
        Body::Replace(folder.path("pack::assets/minecraft/textures/environment/sun.png"))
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
        ("speed=0.5", "rounded its speed from 0.5 to 1"),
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
fn a_layer_with_a_fractional_speed_never_jumps_in_view() {
    let folder = optifine(&[
        "speed=1.19",
        "speed=0.1",
        "speed=0.5\nstartFadeIn=5:00\nendFadeIn=6:00\nendFadeOut=19:00",
    ]);
    let speed = |layer: &project::LayerSpec| match layer.rotation {
        Rotation::Spin(spin) => spin.speed.get(),
        Rotation::Sun => 1.0,
        Rotation::Still => 0.0,
    };
    let opened = open(&folder, "pack");
    assert_eq!(opened.project.layers.iter().map(speed).collect::<Vec<_>>(), [1.0, 0.0, 0.5]);
    assert_eq!(opened.losses().len(), 3);
}

#[test]
fn a_layer_of_the_end_turns_if_it_asks_to() {
    let folder = Folder::empty();
    for (number, keys) in [(1, "axis=0 1 0\nspeed=2"), (2, "rotate=true"), (3, "biomes=the_end")] {
        folder.flat(&format!("world1/sky{number}.png"), [9; 4]);
        folder.write(&format!("world1/sky{number}.properties"), keys);
    }
    let end = open(&folder, "").project.end;
    let Rotation::Spin(spin) = end[0].rotation else { panic!("it stands still") };
    assert_eq!((spin.unit_axis(), spin.speed.get()), (Some(glam::Vec3::Y), 2.0));
    assert_eq!([end[1].rotation, end[2].rotation], [Rotation::Sun, Rotation::Still]);
}

#[test]
fn the_sun_and_the_moon_come_from_their_properties() {
    let folder = optifine(&["blend=replace\nsource=./black.png"]);
    folder.flat(&format!("{WORLD}/black.png"), [0, 0, 0, 255]);
    folder.flat("pack/assets/minecraft/textures/environment/sun.png", [255; 4]);
    folder.flat(&format!("{WORLD}/MySun.png"), [0, 200, 0, 255]);
    folder.flat(&format!("{WORLD}/moon_phases.png"), [255; 4]);
    folder.write(&format!("{WORLD}/sun.properties"), "source=./mysun.png\nblend=alpha");
    folder.write(&format!("{WORLD}/moon_phases.properties"), "speed=2");
    let opened = open(&folder, "pack");
    let moon = folder.path("pack::assets/minecraft/optifine/sky/world0/moon_phases.png");
    assert_eq!(opened.project.sky.moon, Body::Replace(moon));
    assert_eq!(opened.project.sky.sun_blend, BodyBlend::Alpha);
    assert!(opened.losses()[0].starts_with("world0/moon_phases: ignored `speed`"));
    let draw = camera(Some(&folder.build_input("pack").pack), release("26.3"));
    let shot = draw(&looking(0.0, -89.0, 6000.0));
    assert_eq!(shot.get_pixel(SIZE.x / 2, SIZE.y / 2).0[..3], [0, 200, 0]);
}

#[test]
fn a_lost_animation_is_reported_by_every_command() {
    let folder = optifine(&[""]);
    let animation = "assets/minecraft/optifine/anim/sky/a.properties";
    folder.write(&format!("pack/{animation}"), "from=./a.png\nto=optifine/sky/world0/glow.png");
    folder.write("pack/assets/minecraft/optifine/anim/cow.properties", "to=textures/cow.png");
    for command in ["build pack", "init pack", "render pack -o shot.png --size 8x8"] {
        let ran = folder.run(command);
        let said = ran.out + &ran.err;
        assert!(ran.code == 0 && said.contains(animation) && !said.contains("cow"), "{said}");
    }
}

#[test]
fn a_biome_chooses_the_layers_and_init_keeps_the_others_as_comments() {
    let folder =
        optifine(&["biomes=IceSpikes desert", "biomes=!minecraft:ice_spikes", "", "days=1"]);
    let kept = |biome| {
        let project = project::open_in_biome(&[folder.path("pack")], biome).unwrap().project;
        project.layers.into_iter().filter_map(|layer| layer.name).collect::<Vec<_>>()
    };
    assert_eq!(kept(None), ["world0/sky2", "world0/sky3"]);
    assert_eq!(kept(Some("Ice_Spikes")), ["world0/sky1", "world0/sky3"]);
    let report = folder.run("init pack --biome dessert").succeeds();
    assert!(report.contains("no layer names the biome `dessert`; the pack names `desert`"));
    folder.run("build --biome desert").fails_with("`--biome` has no effect");

    let mut is_dropped = false;
    let mut restored = String::new();
    for line in String::from_utf8(folder.read("skywright.toml")).unwrap().lines() {
        is_dropped = line.starts_with("## Dropped") || (is_dropped && !line.is_empty());
        restored += line.strip_prefix("# ").filter(|_| is_dropped).unwrap_or(line);
        restored += "\n";
    }
    folder.write("skywright.toml", restored);
    let names = open(&folder, "").project.layers.into_iter().filter_map(|layer| layer.name);
    assert!(names.eq((1..=4).map(|number| format!("world0/sky{number}"))));
    folder.run("build -o sky.zip").succeeds();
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
        ("[[layer]]\nimages = { colors = ['#000000', 'blue'] }", "`blue` is not a colour"),
        ("[[layer]]\nimages = { colours = ['#000000'] }", "did you mean `colors`"),
        ("[[layer]]\nimages = { colors = [], up = 'a.png' }", "faces or `colors`, but not both"),
        ("[[layer]]\nimages = 'faces'\nrotation = { axis = [0, 0, 0] }", "the axis has no length"),
        ("[sky]\nheading = '90'", "expected a number"),
        ("[sky]\nmode = '1'", "without quotes"),
        ("[sky]\nmode =\u{a0}1", "no-break space"),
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
