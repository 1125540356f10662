//! Each kind of mechanical change, on the smallest pack that has it.

use super::*;

fn fragment(declarations: &str, color: &str) -> String {
    format!(
        "#version 150\n{declarations}\nout vec4 color;\nvoid main() {{\n    color = {color};\n}}\n"
    )
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

#[test]
fn terrain_is_carried_through_every_change_to_its_inputs() {
    let vertex = OLD_VERTEX
        .replace("uniform int", "uniform vec3 ChunkOffset;\nuniform int")
        .replace("vec4(Position,", "vec4(Position + ChunkOffset,")
        .replace("fog_distance(", "fog_distance(ModelViewMat, ");
    let names = ["solid", "cutout", "cutout_mipped", "translucent", "tripwire"];
    let paths = names.map(|name| format!("core/rendertype_{name}.vsh"));
    let files = paths.each_ref().map(|path| (path.as_str(), vertex.as_str()));
    let new = ported(&pack_for("1.20.2", &files), "26.4").pack;
    assert_has(&text_on(&new, "1.20.5", &paths[0]), &["fog_distance(Position, FogShape)"]);
    assert_has(
        &text_on(&new, "1.21.4", "core/rendertype_solid.json"),
        &["minecraft:core/rendertype_solid"],
    );
    assert_has(&text_on(&new, "1.21.11", "core/block.vsh"), &["Position + ModelOffset"]);
    assert_has(
        &text_on(&new, "26.3", "core/terrain.vsh"),
        &["CameraBlockPos", "in ivec3 ChunkPosition"],
    );
    assert_has(&text_on(&new, "26.4", "core/terrain.vsh"), &["unpackTerrainVertex"]);
}

#[test]
fn programs_that_cannot_be_told_apart_are_named() {
    let other = OLD_FRAGMENT.replace("0.5", "0.25");
    let files =
        [("core/rendertype_solid.fsh", OLD_FRAGMENT), ("core/rendertype_translucent.fsh", &other)];
    let ported = ported(&pack_for("1.21", &files), "1.21.5");
    let lost =
        "from 1.21.5, `terrain` cannot tell `rendertype_translucent` from `rendertype_solid`";
    assert!(
        todos(&ported).iter().any(|(message, _)| message.starts_with(lost)),
        "{:?}",
        todos(&ported)
    );
}

#[test]
fn two_bodies_that_import_one_file_each_get_it() {
    let shader = |share: &str| fragment("#moj_import <shade.glsl>", &format!("shade({share})"));
    let files = [
        ("core/rendertype_text.fsh", &*shader("1.0")),
        ("core/rendertype_text_see_through.fsh", &*shader("0.5")),
        ("include/shade.glsl", "vec4 shade(float share) { return vec4(share); }\n"),
    ];
    let new = ported(&pack_for("26.1", &files), "26.3").pack;
    assert_has(
        &text_on(&new, "26.2", "core/text.fsh"),
        &["// This was rendertype_text_see_through.", "shade(0.5)", "shade(1.0)"],
    );
}

#[test]
fn a_packs_own_fog_stays_in_force_under_the_new_functions() {
    let fog = "#version 150\nvec4 linear_fog(vec4 c, float d, float a, float b, vec4 f) { return c; }\n\
        float linear_fog_fade(float d, float a, float b) { return 1.0; }\n\
        float fog_distance(vec3 p, int shape) { return 0.0; }\n";
    let new = ported(&pack_for("1.21.5", &[("include/fog.glsl", fog)]), "26.3").pack;
    assert_has(
        &text_on(&new, "26.3", "include/fog.glsl"),
        &["uniform Fog", "return linear_fog(linear_fog("],
    );
}

#[test]
fn a_name_that_the_game_takes_is_moved_out_of_the_way() {
    let declarations =
        "#moj_import <globals.glsl>\nuniform float GameTime;\nconst float CameraOffset = 2.0;";
    let files = [
        (
            "core/rendertype_end_portal.fsh",
            &*fragment(declarations, "vec4(GameTime * CameraOffset * sampler)"),
        ),
        ("include/globals.glsl", "#define HALF \\\n    0.5\nfloat sampler = HALF;\n"),
    ];
    let new = ported(&pack_for("1.21.5", &files), "26.3").pack;
    let text = text_on(&new, "26.3", "core/rendertype_end_portal.fsh");
    assert_has(
        &text,
        &["<minecraft:own_globals.glsl>", "GameTime * own_CameraOffset * own_sampler"],
    );
}

#[test]
fn a_block_that_is_written_out_follows_the_games_layout() {
    let uniforms = "uniform float SkyFactor, DarkenWorldFactor;\nuniform int UseBrightLightmap;";
    let lightmap = fragment(uniforms, "vec4(SkyFactor, DarkenWorldFactor, UseBrightLightmap, 1.0)");
    let ported = ported(&pack_for("1.21.4", &[("core/lightmap.fsh", &lightmap)]), "26.3");
    let text = text_on(&ported.pack, "26.3", "core/lightmap.fsh");
    assert_has(
        &text,
        &["vec3 BlockLightTint;", "vec4(SkyFactor, BossOverlayWorldDarkeningFactor, 0, 1.0)"],
    );
    assert!(
        todos(&ported)
            .contains(&("from 1.21.9, `LightmapInfo` has no `UseBrightLightmap`".into(), 6))
    );
}

#[test]
fn a_main_that_is_imported_or_returns_early_still_takes_part_in_transparency() {
    let early = fragment("", "vec4(0.5);\n    if (color.a > 0.0) return");
    let files = [
        ("core/rendertype_lightning.fsh", &*early),
        ("core/particle.fsh", "#version 150\n#moj_import \"rendertype_lightning.fsh\"\n"),
    ];
    let ported = ported(&pack_for("26.2", &files), "26.3");
    assert!(ported.report.findings.is_empty(), "{}", ported.report.findings[0].explained());
}

#[test]
fn an_old_file_whose_name_the_game_takes_up_again_is_covered() {
    let tinted = fragment("", "vec4(0.25)");
    let new = ported(&pack_for("1.21", &[("core/position_tex.fsh", &tinted)]), "1.21.9").pack;
    assert_has(
        &text_on(&new, "1.21.9", "core/position_tex_color.fsh"),
        &["vec4(0.25)", "color *= vertexColor;"],
    );
    assert!(!text_on(&new, "1.21.9", "core/position_tex.fsh").contains("vec4(0.25)"));
}

#[test]
fn a_shader_that_ignored_its_tint_is_not_given_one() {
    let plain = fragment("", "vec4(0.25)");
    let new = ported(&pack_for("1.21", &[("core/position_tex_color.fsh", &plain)]), "1.21.2").pack;
    assert_eq!(text_on(&new, "1.21.2", "core/position_tex_color.fsh"), plain);
}

#[test]
fn what_only_some_drivers_take_is_respelt_for_shaderc() {
    let declarations = "#moj_import <common.glsl>\nuniform sampler2D Sampler0;;";
    let files = [
        ("core/position_tex.fsh", &*fragment(declarations, "texture2D(Sampler0, vec2(output))")),
        ("include/common.glsl", "#extension GL_ARB_gpu_shader5 : enable\nfloat output = 1f;\n"),
    ];
    let ported = carried(&pack_for("26.1", &files), "26.1", "26.3");
    assert_has(&text_on(&ported.pack, "26.2", "include/common.glsl"), &["own_output = 1.0;"]);
}

#[test]
fn a_lone_entity_stage_loads_with_light_for_each_face_and_keeps_the_glint() {
    for (path, text) in [("core/entity.vsh", OLD_VERTEX), ("core/entity.fsh", OLD_FRAGMENT)] {
        let pack = pack_for("1.21.5", &[(path, text)]);
        let ported = carried(&pack, "1.21.5", "26.3");
        assert_has(
            &text_on(&ported.pack, "26.3", path),
            &["vertexPerFaceColorFront", "texCoordGlint"],
        );
    }
}

#[test]
fn clouds_that_were_placed_by_attributes_go_back_to_the_games_vertex_stage() {
    let vertex = "#version 150\nin vec3 Position;\nout float vertexDistance;\nout vec4 vertexColor;\n\
        void main() {\n    gl_Position = vertexColor = vec4(Position, vertexDistance = 1.0);\n}\n";
    let ported = ported(&pack_for("1.21.5", &[("core/rendertype_clouds.vsh", vertex)]), "1.21.6");
    assert_has(&text_on(&ported.pack, "1.21.6", "core/rendertype_clouds.vsh"), &["CloudFaces"]);
    assert!(todos(&ported)[0].0.starts_with("from 1.21.6, clouds have no attributes"));
}

#[test]
fn a_test_on_the_lit_colour_of_text_is_pointed_out() {
    let dark = fragment("in vec4 vertexColor;", "vec4(vertexColor.r > 0.2479)");
    let ported = ported(&pack_for("1.21.11", &[("core/rendertype_text.fsh", &dark)]), "26.1");
    assert!(todos(&ported)[0].0.starts_with("from 26.1, the GUI's text is lit by pure white"));
}

#[test]
fn loose_uniforms_that_opengl_let_pass_are_gone_for_shaderc() {
    let leftovers = fragment("uniform int FogShape;\nuniform float GameTime;", "vec4(GameTime)");
    let pack = pack_for("26.1", &[("core/gui.fsh", &leftovers)]);
    for from in ["26.1", "26.2"] {
        let ported = carried(&pack, from, "26.3");
        assert_has(&text_on(&ported.pack, "26.3", "core/gui.fsh"), &["<minecraft:globals.glsl>"]);
    }
}

#[test]
fn an_effect_that_is_no_longer_run_is_covered_so_that_it_gives_no_error() {
    let effect = r#"{"targets": {"swap": {}}, "passes": [{"program": "minecraft:post/blit",
        "inputs": [{"sampler_name": "In", "target": "minecraft:clouds"}], "output": "swap"}]}"#;
    let mut pack = pack_for("1.21.4", &[]);
    pack.insert("assets/minecraft/post_effect/transparency.json", effect);
    carried(&pack, "1.21.4", "26.3");
}

#[test]
fn the_debug_points_write_what_the_packs_position_color_reads() {
    let vertex = "#version 150\nin vec3 Position;\nout float shade;\n\
        void main() { shade = 0.5; gl_Position = vec4(Position, 1.0); }\n";
    let files = [
        ("core/position_color.vsh", vertex),
        ("core/position_color.fsh", &fragment("in float shade;", "vec4(shade)")),
    ];
    for from in ["1.21.9", "26.2"] {
        let new = carried(&pack_for(from, &files), from, "26.4").pack;
        assert_has(&text_on(&new, "26.4", "core/debug_point.vsh"), &["shade = 0.0;"]);
        assert_has(&text_on(&new, "26.4", "core/position_color.fsh"), &["in float shade;"]);
    }
}

#[test]
fn the_first_vertexs_number_gets_the_version_that_shaderc_wants_for_it() {
    let vertex = "#version 150\n#extension GL_ARB_shader_draw_parameters : require\nout vec4 vertexColor;\n\
        void main() { gl_Position = vertexColor = vec4(gl_VertexID - gl_BaseVertexARB); }\n";
    let new = carried(&pack_for("26.1", &[("core/gui.vsh", vertex)]), "26.1", "26.3").pack;
    for game in ["26.2", "26.3"] {
        assert!(text_on(&new, game, "core/gui.vsh").starts_with("#version 440\n"));
    }
}
