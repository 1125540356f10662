//! Linking is not working: a ported shader has to draw what it drew before.

use glam::{Mat4, UVec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use skywright::game::sky::Scene;
use skywright::game::sky::mesh::Vertex;
use skywright::render::{Draw, Setup, Uniforms};

use super::*;

/// The colour of an orange quad that fills the picture, in full light.
fn drawn(pack: &Pack, game: &str, pipeline: &str, fog: Option<Vec4>) -> [u8; 3] {
    let corner = |[x, y]: [f32; 2]| Vertex {
        position: Vec3::new(x, y, 0.5),
        color: [240, 160, 40, 255],
        light: [240, 240],
        normal: [0, 127, 0, 0],
        ..Vertex::default()
    };
    let [start, end] = if fog.is_some() { [0.0f32, 0.01] } else { [500.0, 600.0] };
    let mut uniforms = Uniforms::default().with("ProjMat", Mat4::IDENTITY);
    uniforms.set("FogStart", start).set("FogRenderDistanceStart", start);
    uniforms.set("FogEnd", end).set("FogRenderDistanceEnd", end);
    uniforms.set("FogColor", fog.unwrap_or_default());
    // A font with no colours has only its red channel.
    let texel = if pipeline.contains("grayscale") || pipeline.contains("intensity") {
        [255, 0, 0, 255]
    } else {
        [255; 4]
    };
    let draw = Draw {
        pipeline,
        vertices: &[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner),
        texture: &RgbaImage::from_pixel(16, 16, Rgba(texel)),
        uniforms,
    };
    let renderer = renderer_with(std::slice::from_ref(pack), release(game), Setup::default());
    let picture = renderer.draw_alone(&draw, &Scene::default(), UVec2::splat(4));
    let [red, green, blue, _] = picture.unwrap_or_else(|error| panic!("{error}")).get_pixel(2, 2).0;
    [red, green, blue]
}

/// The lightmap's brightest texel differs a little between releases.
#[track_caller]
fn assert_near(actual: [u8; 3], expected: [u8; 3], context: &str) {
    let is_near =
        actual.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= 6);
    assert!(is_near, "{context}: {actual:?} is not {expected:?}");
}

/// Red and blue are swapped, and green is halved.
const BOTH_STAGES: [u8; 3] = [40, 80, 240];
const UNCHANGED: [u8; 3] = [240, 160, 40];

#[test]
fn text_is_drawn_as_it_was_in_the_world_and_in_the_interface() {
    let (old, mist) = (old_text_pack(), Some(Vec4::new(0.0, 1.0, 0.2, 1.0)));
    assert_near(drawn(&old, "1.21", "rendertype_text", None), BOTH_STAGES, "before");
    assert_near(drawn(&old, "1.21", "rendertype_text", mist), [0, 255, 51], "before, in fog");
    let new = ported(&old, "26.4").pack;
    for game in ["1.21.6", "26.2", "26.4"] {
        assert_near(drawn(&new, game, "text", None), BOTH_STAGES, game);
        assert_near(drawn(&new, game, "text", mist), [0, 255, 51], game);
    }
    assert_near(drawn(&new, "26.3", "gui_text", None), BOTH_STAGES, "the interface");
    assert_near(drawn(&new, "26.3", "gui_text_grayscale", None), BOTH_STAGES, "greyscale");
}

#[test]
fn a_folded_program_keeps_to_its_own_draws() {
    let stages = [
        ("core/rendertype_text_see_through.vsh", OLD_VERTEX),
        ("core/rendertype_text_see_through.fsh", OLD_FRAGMENT),
    ];
    let options = Options { from: Some(release("1.21")), ..Options::to(release("26.3")) };
    let new = port(&pack_for("1.21", &stages), &options).unwrap().pack;
    assert_near(drawn(&new, "26.3", "text_see_through", None), BOTH_STAGES, "through walls");
    assert_near(drawn(&new, "26.3", "text", None), UNCHANGED, "other text");
    assert_near(drawn(&new, "26.3", "gui_text_grayscale", None), UNCHANGED, "the interface");
}

#[test]
fn a_lone_stage_works_with_the_games_new_partner() {
    let lone = |path: &str, text: &str, pipeline: &str| {
        drawn(&ported(&pack_for("1.21.5", &[(path, text)]), "26.3").pack, "26.3", pipeline, None)
    };
    let vertex =
        lone("core/rendertype_item_entity_translucent_cull.vsh", OLD_VERTEX, "item_cutout");
    assert_near(vertex, [40, 160, 240], "vertex");
    assert_near(
        lone("core/rendertype_text.fsh", OLD_FRAGMENT, "gui_text"),
        [240, 80, 40],
        "fragment",
    );
}

#[test]
fn a_value_from_program_json_is_written_into_the_shader() {
    let json = r#"{"vertex": "minecraft:core/own/tint", "fragment": "minecraft:core/own/tint", "defines": {"values": {"BLUE": "0.6"}},
        "uniforms": [{"name": "Tint", "type": "float", "count": 2, "values": [0.2, 0.4]}]}"#;
    let files = [
        ("core/rendertype_gui.json", json),
        (
            "core/own/tint.fsh",
            "#version 150\n#moj_import \"tint.glsl\"\nout vec4 color;\nvoid main() { color = vec4(Tint, BLUE, 1.0); }\n",
        ),
        (
            "core/own/tint.vsh",
            "#version 150\nin vec3 Position;\nvoid main() { gl_Position = vec4(Position, 1.0); }\n",
        ),
        ("core/own/tint.glsl", "uniform vec2 Tint;\n"),
    ];
    let old = pack_for("1.21.4", &files);
    assert_eq!(drawn(&old, "1.21.4", "rendertype_gui", None), [51, 102, 153]);
    assert_eq!(drawn(&ported(&old, "26.3").pack, "26.3", "gui", None), [51, 102, 153]);
}

#[test]
fn a_matrix_and_an_array_cross_in_parts_where_vulkan_would_misnumber_them() {
    let ports = |storage: &str| {
        format!(
            "#version 330\n{storage} mat2 turn;\nflat {storage} int steps[2];\n{storage} float blue;\n"
        )
    };
    let vertex = ports("out")
        + "in vec3 Position;\nvoid main() {\n    turn = mat2(0.0, 0.2, 1.0, 1.0);\n    steps = int[](0, 102);\n    \
           blue = 0.6;\n    gl_Position = vec4(Position, 1.0);\n}\n";
    let fragment = ports("in")
        + "out vec4 color;\nvoid main() { color = vec4(turn[0].y, steps[1] / 255.0, blue, 1.0); }\n";
    let old = pack_for("26.1", &[("core/gui.vsh", &vertex), ("core/gui.fsh", &fragment)]);
    let new = ported(&old, "26.3").pack;
    assert_eq!(drawn(&new, "26.2", "gui", None), [51, 102, 153]);
    assert!(text_on(&new, "26.3", "core/gui.vsh").contains("out mat2 turn;"));
}

#[test]
fn a_shader_for_eyes_does_not_come_to_draw_other_entities() {
    let vertex = OLD_VERTEX.replace(" * texelFetch(Sampler2, UV2 / 16, 0)", "");
    let stages =
        [("core/rendertype_eyes.vsh", &*vertex), ("core/rendertype_eyes.fsh", OLD_FRAGMENT)];
    let new = ported(&pack_for("1.21", &stages), "26.3").pack;
    assert_near(drawn(&new, "26.3", "eyes", None), BOTH_STAGES, "the eyes");
    let games = drawn(&pack_for("26.3", &[]), "26.3", "entity_solid", None);
    assert_near(drawn(&new, "26.3", "entity_solid", None), games, "other entities");
}

#[test]
fn a_lone_item_shader_takes_in_the_light_that_the_game_now_hands_on_apart() {
    let fragment = "#version 330\nin vec4 vertexColor;\nout vec4 color;\nvoid main() { color = vertexColor.bgra; }\n";
    let old = pack_for("26.1", &[("core/item.fsh", fragment)]);
    let new = ported(&old, "26.3").pack;
    assert!(text_on(&new, "26.3", "core/item.fsh").contains("(vertexColor * lightMapColor).bgra"));
    assert_near(
        drawn(&new, "26.3", "item_cutout", None),
        drawn(&old, "26.1", "item_cutout", None),
        "",
    );
}

#[test]
fn text_is_drawn_as_it_was_after_going_back() {
    let only = Options { only: true, ..Options::to(release("26.3")) };
    let back = ported(&port(&old_text_pack(), &only).unwrap().pack, "1.21.6").pack;
    for pipeline in ["text", "text_see_through", "text_intensity_see_through"] {
        assert_near(drawn(&back, "1.21.6", pipeline, None), BOTH_STAGES, pipeline);
    }
}

#[test]
fn an_array_of_matrices_and_a_matrix_that_is_written_last_cross_in_parts_too() {
    let ports = |storage: &str| {
        format!("#version 330\nnoperspective {storage} mat2 pair[2];\n{storage} mat2x3 last;\n")
    };
    let vertex = ports("out")
        + "in vec3 Position;\nvoid main() {\n    gl_Position = vec4(Position, 1.0);\n    \
           pair = mat2[](mat2(0.0, 0.0, 0.2, 0.0), mat2(0.0, 0.4, 0.0, 0.0));\n    \
           last = mat2x3(vec3(0.0), vec3(0.0, 0.0, 0.6));\n}\n";
    let fragment = ports("in")
        + "out vec4 color;\nvoid main() { color = vec4(pair[0][1].x, pair[1][0].y, last[1].z, 1.0); }\n";
    let old = pack_for("26.1", &[("core/gui.vsh", &vertex), ("core/gui.fsh", &fragment)]);
    let new = ported(&old, "26.2").pack;
    assert_eq!(drawn(&new, "26.2", "gui", None), [51, 102, 153]);
    assert!(text_on(&new, "26.2", "core/gui.fsh").contains("noperspective in vec2 pair_part3;"));
}
