//! Post effects, and the two ways of Improved Transparency.

use glam::DVec3;
use image::RgbaImage;
use serde_json::{Value, json};
use skywright::game::sky::Scene;
use skywright::pack::{Id, Pack};
use skywright::render::{Extras, Land, Renderer};

use super::{fragment, png, try_renderer, with_file};
use crate::oracle::{difference, error_by_pixel, is_before, pixel};
use crate::support::*;

const RELEASES: [&str; 3] = ["1.21.8", "26.2", "26.4"];

fn running(id: &str) -> Extras {
    Extras { post: vec![Id::parse(id).unwrap()], ..Extras::default() }
}

fn pass(release: &str, fragment: &str, inputs: Value, output: &str) -> Value {
    let vertex = match release {
        _ if is_before(release, "1.21.9") => "post/blit",
        _ if is_before(release, "26.4") => "core/screenquad",
        _ => "core/screentriangle",
    };
    json!({"vertex_shader": vertex, "fragment_shader": fragment, "inputs": inputs, "output": output})
}

fn input(sampler: &str, target: &str) -> Value {
    json!({"sampler_name": sampler, "target": target})
}

/// An effect whose one pass of its own writes to `work`, which is then copied to the screen.
fn effect(release: &str, id: &str, work: Value, mut own: Value, shader: &str) -> Pack {
    own["output"] = "work".into();
    let copy = |to| pass(release, "post/copy", json!([input("In", "work")]), to);
    let targets =
        json!({"work": work, "kept": {"persistent": true, "clear_color": [0.2, 0, 0, 1]}});
    let passes = [own, copy("kept"), copy("minecraft:main")];
    let copier =
        "uniform sampler2D InSampler; layout(std140) uniform SamplerInfo { vec2 OutSize; };
        void main() { color = texture(InSampler, gl_FragCoord.xy / OutSize); }";
    pack_of(&[
        (
            &format!("post_effect/{id}.json"),
            &json!({"targets": targets, "passes": passes}).to_string(),
        ),
        ("shaders/post/own.fsh", &fragment(shader)),
        ("shaders/post/copy.fsh", &fragment(copier)),
    ])
}

fn shot(renderer: &Renderer) -> RgbaImage {
    renderer.image(&looking(0.0, -10.0, 6000.0), None, SIZE).unwrap()
}

#[test]
fn the_games_own_effect_inverts_the_frame() {
    for name in RELEASES {
        let plain = shot(&try_renderer(&[], name, false, &Extras::default()).unwrap());
        let inverted = shot(&try_renderer(&[], name, false, &running("invert")).unwrap());
        let expected = |x, y| pixel(&plain, x, y).lerp(1.0 - pixel(&plain, x, y), 0.8);
        assert!(error_by_pixel(&inverted, expected) <= 1.0, "{name}");
    }
}

#[test]
fn a_pass_gets_its_uniforms_in_order_its_textures_and_their_sizes() {
    let shader = "uniform sampler2D PictureSampler;
        layout(std140) uniform SamplerInfo { vec2 OutSize; vec2 PictureSize; };
        layout(std140) uniform Own { int Whole; mat4 Matrix; };
        void main() {
            float blue = texelFetch(PictureSampler, ivec2(1, 0), 0).r * Matrix[1][0];
            color = vec4(vec2(Whole, OutSize.x + PictureSize.y) / 255.0, blue, 1.0);
        }";
    let mut matrix = [0.0; 16];
    matrix[1] = 0.5;
    for name in RELEASES {
        let picture =
            json!([{"sampler_name": "Picture", "location": "dots", "width": 2, "height": 3}]);
        let mut own = pass(name, "post/own", picture, "");
        own["uniforms"] = json!({"Own": [
            {"name": "Any", "type": "int", "value": 77},
            {"name": "Other", "type": "matrix4x4", "value": matrix},
        ]});
        let pack = effect(name, "creeper", json!({"width": 20, "height": 4}), own, shader);
        let pack = with_file(
            pack,
            "textures/effect/dots.png",
            png(2, 3, |at| DVec3::X * at.x.round() * 0.8),
        );
        let renderer = try_renderer(&[pack], name, false, &running("creeper")).unwrap();
        assert_eq!(shot(&renderer)[(9, 9)].0, [77, 23, 102, 255], "{name}");

        let targets = renderer.post_targets();
        let sizes: Vec<_> = targets.iter().map(|(name, target)| (&**name, target.size.x)).collect();
        assert_eq!(sizes, [("kept in minecraft:creeper", 96), ("work in minecraft:creeper", 20)]);
    }
}

#[test]
fn a_missing_texture_is_read_as_purple_and_black_with_a_warning() {
    let picture = json!([{"sampler_name": "In", "location": "lost", "width": 2, "height": 2}]);
    let pack = effect("26.2", "creeper", json!({}), pass("26.2", "post/copy", picture, ""), "");
    let renderer = try_renderer(&[pack], "26.2", false, &running("creeper")).unwrap();
    assert_eq!(
        renderer.notes()[0].message,
        "there is no `assets/minecraft/textures/effect/lost.png`"
    );
    let picture = shot(&renderer);
    assert_eq!([(5, 5), (90, 5)].map(|at| picture[at].0), [[247, 0, 247, 255], [0, 0, 0, 255]]);
}

#[test]
fn a_pass_that_reads_its_own_output_sees_it_as_it_was_before_with_a_warning() {
    let shader = "uniform sampler2D InSampler;
        void main() { color = texelFetch(InSampler, ivec2(0), 0) + vec4(0.2, 0, 0, 0); }";
    let own = pass("26.2", "post/own", json!([input("In", "work")]), "");
    let pack = effect("26.2", "creeper", json!({"clear_color": [0.4, 0, 0, 1]}), own, shader);
    let renderer = try_renderer(&[pack], "26.2", false, &running("creeper")).unwrap();
    assert_eq!(renderer.notes()[0].message, "this pass reads the target that it writes");
    assert!(shot(&renderer).pixels().all(|pixel| pixel.0 == [153, 0, 0, 255]));
}

#[test]
fn from_26_3_the_end_of_frame_runs_unasked_and_a_persistent_target_outlasts_it() {
    let shader = "uniform sampler2D InSampler; layout(std140) uniform SamplerInfo { vec2 Unused; };
        void main() { color = texelFetch(InSampler, ivec2(0), 0) + vec4(0.2, 0, 0, 0); }";
    let reds = |name| {
        let own = pass(name, "post/own", json!([input("In", "kept")]), "");
        let pack = effect(name, "end_of_frame", json!({}), own, shader);
        let renderer = try_renderer(&[pack], name, false, &Extras::default()).unwrap();
        [(); 2].map(|()| shot(&renderer)[(0, 53)][0])
    };
    assert_eq!(["26.2", "26.3"].map(reds), [[181; 2], [102, 153]]);
}

#[test]
fn a_still_picture_of_an_effect_with_history_is_its_twentieth_frame() {
    let shader = "uniform sampler2D InSampler;
        void main() { color = texelFetch(InSampler, ivec2(0), 0) + vec4(2.0 / 255.0); }";
    let own = pass("26.2", "post/own", json!([input("In", "kept")]), "");
    let folder = Folder::empty();
    effect("26.2", "creeper", json!({}), own, shader).write(&folder.path("pack")).unwrap();
    let green = |options| {
        let command = "render pack --game 26.2 --post creeper --size 4x4 -o shot.png";
        folder.run(&format!("{command} {options}")).succeeds();
        image::open(folder.path("shot.png")).unwrap().into_rgb8()[(0, 0)][1]
    };
    assert_eq!(["", "--frames 3"].map(green), [40, 6]);
}

#[test]
fn from_26_3_an_effect_sees_the_hand_in_front_of_the_world() {
    let shader = "uniform sampler2D DepthSampler;
        void main() {
            float blocks = 0.05 / texelFetch(DepthSampler, ivec2(gl_FragCoord.xy), 0).r;
            color = vec4(blocks < 1.0, blocks > 2.0 && blocks < 5.0, 0, 1);
        }";
    let depth =
        json!([{"sampler_name": "Depth", "target": "minecraft:main", "use_depth_buffer": true}]);
    let pack = effect("26.3", "creeper", json!({}), pass("26.3", "post/own", depth, ""), shader);
    let extras = Extras { showcase: true, ..running("creeper") };
    let renderer = try_renderer(&[pack], "26.3", false, &extras).unwrap();
    let picture = renderer.image(&Scene::default(), None, (640, 360).into()).unwrap();
    for color in [[255, 0, 0, 255], [0, 255, 0, 255]] {
        assert!(picture.pixels().filter(|pixel| pixel.0 == color).count() > 3000, "{color:?}");
    }
}

fn near_land() -> (Scene, Land) {
    let scene = Scene { chunks: 2, pitch: 89.9, fov: 10.0, eye_y: 90.0, ..Scene::default() };
    let mut land = Land::new(&GPU);
    land.advance(&scene, None);
    (scene, land)
}

#[test]
fn an_effect_reads_the_worlds_depth_where_the_game_lets_it() {
    let (scene, land) = near_land();
    let distance = scene.eye_y - land.world.surface([0, 0].into()) as f32;
    // Each release's depth, turned back into blocks.
    let shader = |formula| {
        format!(
            "uniform sampler2D DepthSampler;
            void main() {{
                float depth = texelFetch(DepthSampler, ivec2(48, 27), 0).r;
                color = vec4({formula} / 255.0);
            }}"
        )
    };
    let cases = [
        ("1.21.8", "transparency", "0.05 / (1.0 - depth)", distance),
        ("26.4", "creeper", "0.05 / depth", distance),
        ("26.2", "creeper", "depth * 1e6", 0.0),
    ];
    for (name, id, formula, expected) in cases {
        let depth = json!([{"sampler_name": "Depth", "target": "minecraft:main", "use_depth_buffer": true}]);
        let pack = effect(name, id, json!({}), pass(name, "post/own", depth, ""), &shader(formula));
        let renderer = try_renderer(&[pack], name, true, &running(id)).unwrap();
        let seen = renderer.image(&scene, Some(&land), SIZE).unwrap()[(0, 0)][0];
        assert!((f32::from(seen) - expected).abs() <= 1.0, "{seen} for {expected} in {name}");
    }
}

#[test]
fn improved_transparency_shows_the_clouds_as_plain_blending_does() {
    let (scene, land) = near_land();
    let scene = Scene { pitch: -89.9, fov: 100.0, ..scene };
    let improved = Extras { improved_transparency: true, ..Extras::default() };
    for name in ["1.21.8", "26.3", "26.4"] {
        let [plain, sorted] = [&Extras::default(), &improved].map(|extras| {
            let renderer = try_renderer(&[], name, true, extras).unwrap();
            renderer.image(&scene, Some(&land), SIZE).unwrap()
        });
        let is_alike = |(x, y, _): &(u32, u32, _)| {
            pixel(&plain, *x, *y).abs_diff_eq(pixel(&sorted, *x, *y), 0.02)
        };
        // Where two faces of a cloud overlap, the phases show both.
        assert!(plain.enumerate_pixels().filter(is_alike).count() > 96 * 54 * 8 / 10, "{name}");
        assert!(
            difference(&sorted, &camera(None, release(name))(&scene)) > 40.0,
            "no clouds in {name}"
        );
    }
}

#[test]
fn from_26_3_each_transparency_phase_runs_the_packs_shader_with_its_defines() {
    let (scene, land) = near_land();
    let scene = Scene { pitch: 0.0, fov: 70.0, rain: 1.0, no_clouds: true, ..scene };
    let shader = "#version 330
        #extension GL_ARB_separate_shader_objects : require
        #include <minecraft:oit.glsl>
        #ifdef OIT_ALPHA_ONLY
        void main() { executeAlphaOnlyPhase(gl_FragCoord.z, 0.9); }
        #else
        layout(location = 0) out vec4 color;
        #ifdef OIT_ACCUMULATE
        void main() { color = sampleColorForAccumulation(vec4(1.0, 0.0, 0.0, 0.9)); }
        #else
        void main() { color = vec4(0.0, 1.0, 0.0, 1.0); }
        #endif
        #endif";
    let pack = [pack_of(&[("shaders/core/particle.fsh", shader)])];
    for name in ["26.3", "26.4"] {
        let middle = |improved_transparency| {
            let extras = Extras { improved_transparency, ..Extras::default() };
            let renderer = try_renderer(&pack, name, true, &extras).unwrap();
            renderer.image(&scene, Some(&land), SIZE).unwrap()[(48, 20)].0
        };
        assert_eq!([false, true].map(middle), [[0, 255, 0, 255], [255, 0, 0, 255]], "{name}");
    }
}

#[test]
fn an_effect_that_cannot_be_run_is_refused_with_its_cause() {
    let refusal = |pack: Pack, id| {
        try_renderer(&[pack], "26.2", false, &running(id)).err().unwrap().to_string()
    };
    let reading = |target, size| {
        let own = pass("26.2", "post/copy", json!([input("In", target)]), "");
        effect("26.2", "spider", size, own, "")
    };
    assert!(refusal(pack_of(&[]), "bloom").contains("`minecraft:creeper`"));
    assert!(refusal(reading("lost", json!({})), "spider").contains("no target `minecraft:lost`"));
    let huge = json!({"width": 16_000, "height": 16_000});
    assert!(refusal(reading("kept", huge), "spider").contains("too large"));
}
