//! Post effects, carried through each format of their JSON.

use serde_json::{Value, json};
use skywright::game::sky::Scene;
use skywright::pack::{Id, Pack, Stack, Vanilla};
use skywright::port::{Options, Ported, port};
use skywright::render::{Extras, Renderer, Setup};

use super::carried;
use crate::support::{GPU, SIZE, release};

const OLD_EFFECT: &str = r#"{
    "targets": ["Swap", {"name": "small", "width": 8, "height": 4}],
    "passes": [
        {"name": "blit", "intarget": "minecraft:main", "outtarget": "small"},
        {"name": "tint", "intarget": "minecraft:main", "outtarget": "Swap",
         "auxtargets": [{"name": "Tiny", "id": "small"}],
         "uniforms": [{"name": "Tint", "values": [0.5, 1.0, 0.1]}]},
        {"name": "blit", "intarget": "Swap", "outtarget": "minecraft:main"}
    ]
}"#;

const OLD_PROGRAM: &str = r#"{
    "blend": {"func": "add", "srcrgb": "one", "dstrgb": "zero"},
    "vertex": "tint", "fragment": "tint", "attributes": ["Position"],
    "samplers": [{"name": "DiffuseSampler"}, {"name": "Tiny"}],
    "uniforms": [
        {"name": "ProjMat", "type": "matrix4x4", "count": 16, "values": [1.0]},
        {"name": "OutSize", "type": "float", "count": 2, "values": [1.0]},
        {"name": "AuxSize0", "type": "float", "count": 2, "values": [1.0]},
        {"name": "Time", "type": "float", "count": 1, "values": [0.0]},
        {"name": "Tint", "type": "float", "count": 3, "values": [1.0]},
        {"name": "Gain", "type": "float", "count": 1, "values": [0.25]}
    ]
}"#;

const OLD_VERTEX: &str = "#version 150
in vec4 Position;
uniform mat4 ProjMat;
uniform vec2 OutSize;
out vec2 texCoord;
void main() {
    gl_Position = vec4((ProjMat * vec4(Position.xy, 0.0, 1.0)).xy, 0.2, 1.0);
    texCoord = Position.xy / OutSize;
}
";

const OLD_FRAGMENT: &str = "#version 150
uniform sampler2D DiffuseSampler;
uniform sampler2D Tiny;
uniform vec2 AuxSize0;
uniform vec3 Tint;
uniform float Gain;
uniform float Time;
in vec2 texCoord;
out vec4 fragColor;
void main() {
    // Red and green show the place, and blue the small target's shape.
    vec3 shown = vec3(texCoord, AuxSize0.y / AuxSize0.x) * Tint + Gain;
    vec4 unseen = texture(DiffuseSampler, texCoord) * texture(Tiny, texCoord) * Time;
    fragColor = vec4(shown + step(2.0, unseen.r), 1.0);
}
";

fn pack_for(name: &str, files: &[(&str, &str)]) -> Pack {
    let mut pack = super::pack_for(name, &[]);
    files.iter().for_each(|(path, text)| pack.insert(format!("assets/minecraft/{path}"), *text));
    pack
}

fn old_pack(changed: &[(&str, &str)]) -> Pack {
    let files = [
        ("shaders/post/invert.json", OLD_EFFECT),
        ("shaders/program/tint.json", OLD_PROGRAM),
        ("shaders/program/tint.vsh", OLD_VERTEX),
        ("shaders/program/tint.fsh", OLD_FRAGMENT),
    ];
    pack_for("1.20.2", &[&files, changed].concat())
}

fn text_on(ported: &Ported, name: &str, path: &str) -> String {
    let vanilla = Vanilla::built_in(release(name));
    let stack = Stack::new(std::slice::from_ref(&ported.pack), &vanilla);
    let file = stack.find(&format!("assets/minecraft/{path}")).unwrap();
    assert!(!file.is_vanilla, "{path} is the game's on {name}");
    file.text().unwrap().text.clone()
}

fn effect_on(ported: &Ported, name: &str, effect: &str) -> Value {
    serde_json::from_str(&text_on(ported, name, &format!("post_effect/{effect}.json"))).unwrap()
}

/// A frame with the effect `invert` on it.
fn picture_on(ported: &Ported, name: &str) -> image::RgbaImage {
    let extras = Extras { post: vec![Id::parse("invert").unwrap()], ..Extras::default() };
    let stack = Stack::new(std::slice::from_ref(&ported.pack), &Vanilla::built_in(release(name)));
    let renderer = Renderer::with_extras(&GPU, &stack, Setup::default(), &extras, None).unwrap();
    renderer.image(&Scene::default(), None, SIZE).unwrap()
}

fn todos(ported: &Ported) -> Vec<&str> {
    ported.todos.iter().map(|todo| todo.message.as_str()).collect()
}

#[test]
fn an_old_effect_takes_each_later_format_with_nothing_left_to_do() {
    let ported = carried(&old_pack(&[]), "1.20.2", "26.4");
    assert_eq!(todos(&ported), [""; 0]);

    let by_id = effect_on(&ported, "1.21.4", "invert");
    assert_eq!(by_id["targets"], json!({"swap": {}, "small": {"width": 8, "height": 4}}));
    assert_eq!(by_id["passes"][1]["program"], "minecraft:post/tint");
    assert_eq!(by_id["passes"][1]["inputs"][1], json!({"sampler_name": "Tiny", "target": "small"}));
    assert!(
        text_on(&ported, "1.21.4", "shaders/post/tint.fsh").contains("TinySize.y / TinySize.x")
    );

    let loose = &effect_on(&ported, "1.21.5", "invert")["passes"][1]["uniforms"];
    assert_eq!(loose[0], json!({"name": "GameTime", "type": "float"}));
    assert_eq!(loose[2], json!({"name": "Gain", "type": "float", "values": [0.25]}));

    let newest = effect_on(&ported, "26.4", "invert");
    let block = json!([
        {"name": "Gain", "type": "float", "value": 0.25},
        {"name": "Tint", "type": "vec3", "value": [0.5, 1.0, 0.1]},
    ]);
    assert_eq!(newest["passes"][1]["uniforms"], json!({ "TintConfig": block }));
    assert_eq!(newest["passes"][2]["vertex_shader"], "minecraft:core/screentriangle");
    let white = &newest["passes"][2]["uniforms"]["BlitConfig"][0]["value"];
    assert_eq!(*white, json!([1.0, 1.0, 1.0, 1.0]));
}

#[test]
fn an_old_effect_draws_what_its_author_wrote() {
    let ported = carried(&old_pack(&[]), "1.20.2", "26.4");
    for name in ["1.21.6", "1.21.9", "26.2", "26.4"] {
        for (x, y, pixel) in picture_on(&ported, name).enumerate_pixels() {
            let across = (x as f32 + 0.5) / SIZE.x as f32;
            let up = 1.0 - (y as f32 + 0.5) / SIZE.y as f32;
            let expected = [0.5 * across + 0.25, (up + 0.25).min(1.0), 0.5 * 0.1 + 0.25];
            for (actual, expected) in pixel.0.into_iter().zip(expected) {
                assert!(
                    (f32::from(actual) - 255.0 * expected).abs() <= 1.0,
                    "{name} at {x}, {y}: {pixel:?}"
                );
            }
        }
    }
}

#[test]
fn one_overridden_fragment_shader_keeps_the_varying_that_the_game_stops_giving() {
    let fragment = "#version 150
        uniform sampler2D DiffuseSampler;
        uniform float Resolution;
        in vec2 texCoord;
        in vec2 oneTexel;
        out vec4 fragColor;
        void main() { fragColor = texture(DiffuseSampler, texCoord + Resolution * oneTexel); }";
    let pack = pack_for("1.21", &[("shaders/program/bits.fsh", fragment)]);
    let ported = carried(&pack, "1.21", "26.3");
    let pass = &effect_on(&ported, "26.3", "creeper")["passes"][1];
    assert_eq!(
        pass["uniforms"]["BitsConfig"],
        json!([{"name": "Resolution", "type": "float", "value": 16.0}])
    );
    assert!(
        text_on(&ported, "26.3", "shaders/post/sobel.vsh").contains("oneTexel = 1.0 / InSize;")
    );
}

#[test]
fn transparency_gets_the_games_targets_and_is_told_of_depth_and_of_its_end() {
    let fragment = "#version 150
        uniform sampler2D DiffuseDepthSampler;
        in vec2 texCoord;
        out vec4 fragColor;
        void main() { fragColor = texture(DiffuseDepthSampler, texCoord); }";
    let pack = pack_for("1.21", &[("shaders/program/transparency.fsh", fragment)]);
    let ported = carried(&pack, "1.21", "26.3");
    let inputs = &effect_on(&ported, "1.21.2", "transparency")["passes"][0]["inputs"];
    let depth = json!({"sampler_name": "ItemEntityDepth", "target": "minecraft:item_entity", "use_depth_buffer": true});
    assert_eq!(inputs[5], depth);
    assert!(
        todos(&ported).contains(&"from 26.2, the depth that a post pass reads runs the other way")
    );
    assert!(
        todos(&ported).contains(&"from 26.3, the game does not run the post effect `transparency`")
    );
}

#[test]
fn a_target_that_is_read_before_it_is_written_becomes_persistent() {
    let effect = r#"{"targets": ["last"], "passes": [
        {"name": "blit", "intarget": "last", "outtarget": "minecraft:main"},
        {"name": "blit", "intarget": "minecraft:main", "outtarget": "last"}]}"#;
    let ported =
        carried(&pack_for("1.21", &[("shaders/post/spider.json", effect)]), "1.21", "1.21.6");
    assert_eq!(
        effect_on(&ported, "1.21.6", "spider")["targets"]["last"],
        json!({"persistent": true})
    );
    assert!(todos(&ported)[0].contains("may not keep its picture"));
}

#[test]
fn a_blend_a_lost_program_and_a_test_on_corners_are_left_to_a_person() {
    let program = OLD_PROGRAM.replace(r#""dstrgb": "zero""#, r#""dstrgb": "one""#);
    let effect = OLD_EFFECT.replacen("blit", "blur", 1);
    let vertex = OLD_VERTEX.replace(
        "(ProjMat * vec4(Position.xy, 0.0, 1.0)).xy",
        "Position.x > 0.1 ? 1.0 : -1.0, Position.y > 0.1 ? 1.0 : -1.0",
    );
    let pack = old_pack(&[
        ("shaders/program/tint.json", &program),
        ("shaders/post/invert.json", &effect),
        ("shaders/program/tint.vsh", &vertex),
    ]);
    let ported = carried(&pack, "1.20.2", "1.21.9");
    for wanted in ["no post program `blur`", "has no `blend`", "the corners of a quad"] {
        assert!(todos(&ported).iter().any(|todo| todo.contains(wanted)), "{:?}", todos(&ported));
    }
}

#[test]
fn what_a_pass_is_not_given_is_made_up_for() {
    let effect = r#"{"targets": {"swap": {}}, "passes": [{
        "vertex_shader": "post/blit", "fragment_shader": "post/own",
        "inputs": [{"sampler_name": "In", "target": "main"}], "output": "swap",
        "uniforms": [{"name": "ModelViewMat", "type": "matrix4x4"}]}]}"#;
    let fragment = "#version 150
        uniform sampler2D OtherSampler;
        uniform mat4 ModelViewMat;
        in vec2 texCoord;
        out vec4 fragColor;
        void main() { fragColor = ModelViewMat * texture(OtherSampler, texCoord); }";
    let files = [("post_effect/invert.json", effect), ("shaders/post/own.fsh", fragment)];
    let options =
        Options { from: Some(release("1.21.5")), only: true, ..Options::to(release("26.3")) };
    let ported = port(&pack_for("1.21.5", &files), &options).unwrap();
    assert!(ported.passes(), "{}", ported.report.findings[0].explained());
    assert_eq!(todos(&ported), ["from 1.21.6, a post pass does not get `ModelViewMat`"]);
    let inputs = &effect_on(&ported, "26.3", "invert")["passes"][0]["inputs"];
    assert_eq!(inputs[1], json!({"sampler_name": "Other", "target": "main"}));
}

#[test]
fn a_new_effect_goes_back_with_the_vertex_shader_that_each_release_has() {
    let effect = r#"{"targets": {"swap": {}}, "passes": [{
        "vertex_shader": "core/screentriangle", "fragment_shader": "post/box_blur",
        "inputs": [{"sampler_name": "In", "target": "main"}], "output": "swap",
        "uniforms": {"BlurConfig": [{"type": "vec2", "value": [1, 0]}, {"type": "float", "value": 3}]}}]}"#;
    let ported =
        carried(&pack_for("26.4", &[("post_effect/invert.json", effect)]), "26.4", "1.21.6");
    let vertex_on = |name| effect_on(&ported, name, "invert")["passes"][0]["vertex_shader"].clone();
    assert_eq!(vertex_on("26.3"), "minecraft:core/screenquad");
    assert_eq!(vertex_on("1.21.6"), "minecraft:post/blur");
}

#[test]
fn a_scalar_after_a_vector_of_three_keeps_its_place_in_26_3() {
    let effect = r#"{"targets": {"swap": {}}, "passes": [{
        "vertex_shader": "core/screenquad", "fragment_shader": "post/own", "output": "swap",
        "uniforms": {"Own": [{"type": "vec3", "value": [1, 0, 0]}, {"type": "float", "value": 3}]}}]}"#;
    let fragment = "#version 330
        layout(std140) uniform Own { vec3 Tint; float Unused; float Gain; };
        out vec4 fragColor;
        void main() { fragColor = vec4(Tint, Gain); }";
    let pack = pack_for(
        "26.2",
        &[("post_effect/invert.json", effect), ("shaders/post/own.fsh", fragment)],
    );
    let members = &effect_on(&carried(&pack, "26.2", "26.3"), "26.3", "invert")["passes"][0]["uniforms"]
        ["Own"];
    assert_eq!([&members[1]["value"], &members[2]["value"]], [&json!(0.0), &json!(3)]);
}

#[test]
fn a_vertex_stage_may_serve_the_packs_pass_and_one_of_the_games() {
    let effect = r#"{"targets": {"swap": {}}, "passes": [
        {"vertex_shader": "post/own", "fragment_shader": "post/own", "output": "swap"},
        {"vertex_shader": "post/own", "fragment_shader": "post/blit", "output": "main",
         "inputs": [{"sampler_name": "In", "target": "swap"}],
         "uniforms": {"BlitConfig": [{"type": "vec4", "value": [1, 1, 1, 1]}]}}]}"#;
    let vertex = "#version 330
        out mat2 tint;
        out vec2 texCoord;
        void main() {
            tint = mat2(0.2, 0.4, 0.6, 1.0);
            texCoord = 2.0 * vec2(gl_VertexID == 1, gl_VertexID == 2);
            gl_Position = vec4(2.0 * texCoord - 1.0, 0.0, 1.0);
        }";
    let fragment = "#version 330
        in mat2 tint;
        out vec4 fragColor;
        void main() { fragColor = vec4(tint); }";
    let files = [
        ("post_effect/invert.json", effect),
        ("shaders/post/own.vsh", vertex),
        ("shaders/post/own.fsh", fragment),
    ];
    let ported = carried(&pack_for("26.1", &files), "26.1", "26.2");
    assert_eq!(picture_on(&ported, "26.2").get_pixel(5, 5).0[..3], [51, 102, 153]);
}

#[test]
fn a_spare_brace_that_the_game_never_reads_costs_an_effect_nothing() {
    let effect = format!("{OLD_EFFECT}}}");
    let [plain, spare] = [OLD_EFFECT, &effect].map(|effect| {
        let ported =
            carried(&old_pack(&[("shaders/post/invert.json", effect)]), "1.20.2", "1.21.2");
        effect_on(&ported, "1.21.2", "invert")
    });
    assert_eq!(spare["passes"][1]["uniforms"][0]["name"], "Tint");
    assert_eq!(spare, plain);
}

#[test]
fn an_empty_effect_is_left_as_it_is() {
    let ported = carried(&pack_for("1.21.4", &[("post_effect/blur.json", "{}")]), "1.21.4", "26.2");
    assert_eq!(ported.file_count(), 0, "{}", ported.diff());
}

#[test]
fn a_target_with_no_whole_size_stays_as_large_as_the_screen() {
    let effect = r#"{"targets": {"last": [], "half": {"width": 8}}, "passes": [
        {"vertex_shader": "post/blit", "fragment_shader": "post/blit",
         "inputs": [{"sampler_name": "In", "target": "last"}], "output": "half"},
        {"vertex_shader": "post/blit", "fragment_shader": "post/blit",
         "inputs": [{"sampler_name": "In", "target": "half"}], "output": "last"}]}"#;
    let pack = pack_for("1.21.5", &[("post_effect/spider.json", effect)]);
    let effect = effect_on(&carried(&pack, "1.21.5", "1.21.6"), "1.21.6", "spider");
    assert_eq!(effect["targets"], json!({"last": {"persistent": true}, "half": {}}));
}
