//! The land, its lightmap and its fog.

use glam::{DVec3, IVec3, UVec2, Vec3, dvec3};
use image::{ImageFormat, Rgba, RgbaImage};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use skywright::game::Release;
use skywright::game::sky::{Medium, Precipitation, Scene};
use skywright::pack::{Pack, Stack, Vanilla};
use skywright::render::{Land, Setup};
use skywright::world::{Block, Channel};

use crate::oracle::{difference, error_by_pixel, is_before, pixel};
use crate::support::*;

const GROUND: Setup = Setup { padding: 1, ground: true, is_trusted: false };

fn since(first: &str) -> impl Iterator<Item = &'static Release> {
    Release::all().filter(move |release| !is_before(release.name, first))
}

fn near() -> Scene {
    Scene { chunks: 4, pitch: 20.0, no_clouds: true, ..Scene::default() }
}

fn land() -> Land {
    let mut land = Land::new(&GPU);
    assert!(land.advance(&Scene { no_clouds: false, ..near() }, None));
    land
}

fn draw(packs: &[Pack], name: &str, scene: &Scene, land: &Land) -> RgbaImage {
    renderer_with(packs, release(name), GROUND).image(scene, Some(land), SIZE).unwrap()
}

/// The game's lightmap at midnight, before any flicker.
fn lightmap(release: &str, scene: &Scene, block: f64, sky: f64) -> DVec3 {
    let curve = |level: f64| level / (4.0 - 3.0 * level);
    let is_oldest = is_before(release, "26.1");
    let blue = if is_before(release, "1.21.11") { 0.48 } else { 122.0 / 255.0 };
    let moonlight = dvec3(blue, blue, 1.0) * 0.24 * curve(sky);
    let greyed =
        |color: DVec3| if is_oldest { color.lerp(DVec3::splat(0.75), 0.04) } else { color };
    let color = if is_oldest {
        let torch = 1.5 * curve(block);
        let color =
            greyed(torch * dvec3(1.0, 0.36 * torch + 0.64, 0.6 * torch * torch + 0.4) + moonlight);
        if scene.night_vision { color / color.max_element().min(1.0) } else { color }
    } else {
        let tint = (dvec3(255.0, 216.0, 140.0) / 255.0)
            .lerp(DVec3::ONE, 0.9 * (2.0 * block - 1.0).powi(2));
        moonlight + 1.4 * curve(block) * tint + if scene.night_vision { 0.6 } else { 10.0 / 255.0 }
    };
    let color = color.min(DVec3::ONE);
    let lift = |level: f64| 1.0 - (1.0 - level).powi(4);
    let lifted = if is_before(release, "1.21.9") {
        color.map(lift)
    } else {
        color * lift(color.max_element()) / color.max_element()
    };
    greyed(color.lerp(lifted, scene.gamma.into()))
}

#[test]
fn the_lightmap_follows_each_releases_formula() {
    for release in since("1.21.6") {
        let renderer = renderer_with(&[], release, GROUND);
        for (gamma, night_vision) in [(0.5, false), (0.0, false), (1.0, false), (0.5, true)] {
            let scene = Scene { time: 18_000.0, gamma, night_vision, ..Scene::default() };
            let expected = |x, y| {
                lightmap(release.name, &scene, f64::from(x) / 15.0, f64::from(15 - y) / 15.0)
            };
            let error = error_by_pixel(&renderer.lightmap(&scene).unwrap().unwrap(), expected);
            assert!(error <= 1.0, "{error} in {release} at {gamma}, {night_vision}");
        }
        let at_tick = |game_time| {
            renderer
                .lightmap(&Scene { time: 18_000.0, game_time, ..Scene::default() })
                .unwrap()
                .unwrap()
        };
        assert!(
            at_tick(100.0) == at_tick(100.9) && at_tick(100.0) != at_tick(105.0),
            "torches flicker by the tick"
        );
    }
}

#[test]
fn terrain_fades_to_the_fog_colour_in_every_release() {
    let land = land();
    for release in since("1.21.6") {
        let renderer = renderer_with(&[], release, GROUND);
        let from = |eye_y| {
            renderer
                .image(
                    &Scene { eye_y, pitch: 89.0, fov: 20.0, time: 1000.0, ..near() },
                    Some(&land),
                    SIZE,
                )
                .unwrap()
        };
        let fog = renderer
            .image(&Scene { pitch: 89.0, fov: 20.0, time: 1000.0, ..near() }, None, SIZE)
            .unwrap();
        let [close, fading, far] = [90.0, 134.8, 150.0].map(|eye_y| pixel(&from(eye_y), 48, 27));
        assert!(close.y > close.z + 0.2, "grass is green, not {close}");
        assert!(fading.z > close.z + 0.2 && fading.z < far.z - 0.1, "{fading} in {release}");
        assert!(difference(&from(150.0), &fog) <= 1.0, "{release}");
    }
}

#[test]
fn improved_fog_fades_far_terrain_into_the_sky_as_it_was_drawn() {
    let paint = |stage: &str| {
        format!("#version 330\n#extension GL_ARB_separate_shader_objects : require\n{stage}")
    };
    let green =
        paint("layout(location = 0) out vec4 color; void main() { color = vec4(0, 1, 0, 1); }");
    let pack = pack_of(&[("shaders/core/sky_occluder.fsh", &green)]);
    let far = Scene { eye_y: 150.0, pitch: 89.0, fov: 20.0, ..near() };
    assert_eq!(draw(&[pack], "26.4", &far, &land())[(48, 27)].0, [0, 255, 0, 255]);
}

#[test]
fn before_1_21_6_the_ground_is_left_out_with_a_warning() {
    let folder = Folder::empty();
    let ran = folder.run("render --game 1.21.5 --ground --size 16x9 -o shot.png");
    assert!(ran.err.contains("the ground is left out on 1.21.5"), "{}", ran.err);
    assert!(ran.succeeds().contains("as 1.21.5 draws it"));
}

#[test]
fn thick_fog_hides_the_land_and_skips_the_sky() {
    let land = land();
    let cases = [
        (Scene { medium: Medium::Lava, blindness: true, ..near() }, [153, 25, 0]),
        (Scene { medium: Medium::PowderSnow, ..near() }, [159, 187, 204]),
        (Scene { blindness: true, medium: Medium::Water, ..near() }, [0; 3]),
        (Scene { darkness: true, eye_y: 100.0, ..near() }, [0; 3]),
    ];
    for (scene, color) in cases {
        assert!(
            draw(&[], "26.3", &scene, &land).pixels().all(|pixel| pixel.0[..3] == color),
            "{scene:?}"
        );
    }
}

#[test]
fn overrides_of_the_lightmap_the_terrain_and_the_fog_show() {
    let paint = |color| {
        format!("#version 330\nout vec4 color;\nvoid main() {{ color = vec4({color}, 1.0); }}")
    };
    let fog = "layout(std140) uniform Fog { vec4 FogColor; float FogEnvironmentalStart, FogEnvironmentalEnd,
            FogRenderDistanceStart, FogRenderDistanceEnd, FogSkyEnd, FogCloudsEnd; };
        float linear_fog_value(float at, float start, float end) { return 0.0; }
        float fog_spherical_distance(vec3 at) { return 0.0; }
        float fog_cylindrical_distance(vec3 at) { return 0.0; }
        vec4 apply_fog(vec4 color, float a, float b, float c, float d, float e, float f, vec4 fog) { return vec4(0, 1, 1, 1); }";
    let land = land();
    let underfoot =
        |path, text: &str| draw(&[pack_of(&[(path, text)])], "26.2", &near(), &land)[(48, 52)].0;
    assert!(matches!(
        underfoot("shaders/core/lightmap.fsh", &paint("1, 0, 0")),
        [50..=255, 0..=9, 0..=9, _]
    ));
    assert_eq!(underfoot("shaders/core/terrain.fsh", &paint("1, 0, 1")), [255, 0, 255, 255]);
    assert_eq!(underfoot("shaders/include/fog.glsl", fog), [0, 255, 255, 255]);
}

#[test]
fn the_example_lightmaps_add_or_take_the_brighter() {
    for release in ["1.21.11", "26.1", "26.2", "26.3"].map(release) {
        let [warm, brighter] = ["warm-light", "brighter-light"].map(|name| {
            renderer_with(&[Pack::open(&example(name)).unwrap()], release, GROUND)
                .lightmap(&Scene::default())
                .unwrap()
                .unwrap()
        });
        let (torch, sky, both) = ((7, 15), (0, 10), (7, 10));
        let [torch_lit, sky_lit] = [torch, sky].map(|at| warm[at]);
        assert!(
            torch_lit[0] > torch_lit[2] && sky_lit[2] > sky_lit[0] && warm[both][0] > torch_lit[0],
            "{release}"
        );
        assert!(
            brighter[both] == brighter[torch] && brighter[sky][0] < brighter[torch][0],
            "{release}"
        );
    }
}

#[test]
fn a_torch_placed_by_pointing_lights_the_ground_and_leaves_no_trace() {
    let (mut land, night) = (land(), Scene { time: 18_000.0, pitch: 60.0, ..near() });
    let before = draw(&[], "26.3", &night, &land);
    let [ground, above] = land.world.pick(night.eye(), night.forward(), 50.0).unwrap();
    assert_eq!((land.world.block(ground), land.world.block(above)), (Block::Grass, Block::Air));
    for nowhere in [Vec3::Y, Vec3::ZERO, Vec3::NAN] {
        assert_eq!(land.world.pick(night.eye(), nowhere, 50.0), None);
    }
    for (block, level) in [(Block::Torch, 12), (Block::Air, 0)] {
        land.world.set_block(above, block);
        land.advance(&night, None);
        assert_eq!(land.world.light(above + IVec3::new(-1, 1, 0), Channel::Block), level);
        assert_eq!(
            difference(&before, &draw(&[], "26.3", &night, &land)) > 50.0,
            block == Block::Torch
        );
    }
}

#[test]
fn clouds_drift_and_rain_falls_and_both_can_be_switched_off() {
    let (land, renderer) = (land(), renderer_with(&[], release("26.1"), GROUND));
    let shot = |scene: Scene| renderer.image(&scene, Some(&land), SIZE).unwrap();
    let bare = Scene { pitch: -50.0, rain: 1.0, precipitation: Precipitation::None, ..near() };
    assert!(shot(bare) == renderer.image(&bare, None, SIZE).unwrap());
    let changes = [
        Scene { no_clouds: false, ..bare },
        Scene { precipitation: Precipitation::Rain, ..bare },
        Scene { precipitation: Precipitation::Snow, ..bare },
    ];
    for scene in changes {
        assert!(
            difference(&shot(scene), &shot(bare)) > 10.0
                && shot(scene) != shot(Scene { game_time: 150.0, ..scene })
        );
    }
}

/// A pack that overrides the terrain with the very shader that it has anyway.
fn same_terrain(release: &'static Release) -> Pack {
    let stack = Stack::new(&[], &Vanilla::built_in(release));
    let path = "assets/minecraft/shaders/core/terrain.vsh";
    let mut pack = pack_of(&[]);
    pack.insert(path, stack.find(path).unwrap().bytes().unwrap().to_vec());
    pack
}

/// Hidden faces are left out only under the game's own shaders, so an override draws them all.
#[test]
fn leaving_out_hidden_faces_changes_no_pixel() {
    let (land, size) = (land(), UVec2::new(320, 180));
    let eyes = (-20.0..20.0_f32, 56.0..100.0_f32, -10.0..40.0_f32);
    let looks = (-180.0..180.0_f32, -20.0..70.0_f32, 20.0..110.0_f32, 0.0..2.0_f32);
    for release in ["26.1", "26.4"].map(release) {
        let quick = renderer_with(&[], release, GROUND);
        let thorough = renderer_with(&[same_terrain(release)], release, GROUND);
        let outcome = TestRunner::new(seeded(8)).run(&(eyes.clone(), looks.clone()), |view| {
            let ((eye_x, eye_y, eye_z), (yaw, pitch, fov, bob)) = view;
            let scene = Scene { eye_x, eye_y, eye_z, yaw, pitch, fov, bob, ..near() };
            let [quick, thorough] = [&quick, &thorough]
                .map(|renderer| renderer.image(&scene, Some(&land), size).unwrap());
            prop_assert_eq!(difference(&quick, &thorough), 0.0);
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn a_shader_that_cuts_holes_in_the_terrain_shows_what_lies_behind() {
    let x_ray = "#version 330
        in float sphericalVertexDistance;
        out vec4 color;
        void main() { if (sphericalVertexDistance < 18.0) discard; color = vec4(1, 0, 1, 1); }";
    let pack = pack_of(&[("shaders/core/terrain.fsh", x_ray)]);
    // The hut's front wall and all of the hut lie between the eye and the ground.
    let scene = Scene { eye_x: -4.5, eye_y: 70.5, eye_z: 19.0, pitch: 12.0, ..near() };
    assert_eq!(draw(&[pack], "26.1", &scene, &land())[(48, 27)].0, [255, 0, 255, 255]);
}

fn with_clouds(png: Vec<u8>) -> Pack {
    let mut pack = pack_of(&[]);
    pack.insert("assets/minecraft/textures/environment/clouds.png", png);
    pack
}

#[test]
fn a_cloud_hangs_over_each_texel_of_the_packs_texture_that_is_not_clear() {
    let mut texture = RgbaImage::from_pixel(4, 3, Rgba([255, 255, 255, 9]));
    texture[(1, 2)] = Rgba([0, 0, 0, 10]);
    let mut png = std::io::Cursor::new(Vec::new());
    texture.write_to(&mut png, ImageFormat::Png).unwrap();
    let renderer = renderer_with(&[with_clouds(png.into_inner())], release("26.1"), GROUND);
    let land = Land::new(&GPU);
    let is_overhead = |eye_x, eye_z| {
        let scene = Scene { eye_x, eye_z, eye_y: 185.0, pitch: -90.0, ..near() };
        let [clear, cloudy] = [true, false].map(|no_clouds| {
            renderer.image(&Scene { no_clouds, ..scene }, Some(&land), SIZE).unwrap()[(48, 27)]
        });
        clear != cloudy
    };
    // A texel is 12 blocks wide, and the layer lies 3.96 blocks to the north.
    assert!(is_overhead(12.5, 20.5) && is_overhead(23.5, 31.5) && is_overhead(-30.0, -10.0));
    assert!(!is_overhead(11.5, 26.0) && !is_overhead(18.0, 19.5) && !is_overhead(18.0, 32.5));
}

#[test]
fn a_cloud_texture_that_cannot_be_read_leaves_the_sky_clear_with_a_warning() {
    let renderer = renderer_with(&[with_clouds(b"no picture".into())], release("26.1"), GROUND);
    let scene = Scene { pitch: -50.0, ..Scene::default() };
    let land = Land::new(&GPU);
    let with = |land| renderer.image(&scene, land, SIZE).unwrap();
    assert!(with(Some(&land)) == with(None));
    assert!(renderer.notes()[0].message.contains("there are no clouds"));
}
