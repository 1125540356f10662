//! Each kind of draw in the showcase, at places and in colours worked out from the game's layout.

mod coverage;
mod fonts;
mod scenery;

use glam::{DVec2, DVec3, UVec2};
use image::RgbaImage;
use serde_json::json;
use skywright::game::sky::Scene;
use skywright::pack::{Id, Pack};
use skywright::render::{Extras, Screen};

use super::{fragment, png, try_renderer, with_file};
use crate::oracle::pixel;
use crate::support::*;

/// The interface is drawn at this size with one pixel to each of its own.
const SCREEN: UVec2 = UVec2::new(640, 360);
const MAGENTA: &str = "void main() { color = vec4(1.0, 0.0, 1.0, 1.0); }";

fn shot(pack: &Pack, name: &str, extras: Extras) -> RgbaImage {
    let extras = Extras { showcase: true, ..extras };
    let renderer = try_renderer(std::slice::from_ref(pack), name, false, &extras).unwrap();
    assert!(renderer.notes().is_empty(), "{name}: {}", renderer.notes()[0]);
    renderer.image(&Scene { gamma: 1.0, ..Scene::default() }, None, SCREEN).unwrap()
}

/// The pixel that shows a place on the stage, from a camera whose field of view is 70°.
fn seen(x: f64, y: f64, distance: f64) -> (u32, u32) {
    let scale = 180.0 / 35_f64.to_radians().tan() / distance;
    ((320.0 + x * scale) as u32, (180.0 - y * scale) as u32)
}

#[track_caller]
fn assert_color(picture: &RgbaImage, (x, y): (u32, u32), expected: [f64; 3], what: &str) {
    let (seen, expected) = (pixel(picture, x, y) * 255.0, DVec3::from(expected));
    // Up to 1.21.11 the brightest light is 252.
    assert!(seen.abs_diff_eq(expected, 4.0), "{what} is {seen}, not {expected}");
}

fn flat(pack: Pack, path: &str, width: u32, height: u32, color: [f64; 3]) -> Pack {
    let picture = png(width, height, |_| DVec3::from(color) / 255.0);
    with_file(pack, &format!("textures/{path}.png"), picture)
}

#[test]
fn sprites_fills_items_entities_and_particles_have_the_games_places_and_colours() {
    let mut pack = pack_of(&[]);
    for (path, width, height, color) in [
        ("gui/sprites/hud/hotbar", 182, 22, [10.0, 200.0, 30.0]),
        ("item/apple", 16, 16, [200.0, 100.0, 50.0]),
        ("item/diamond_sword", 16, 16, [0.0, 0.0, 100.0]),
        ("misc/enchanted_glint_item", 8, 8, [170.0, 0.0, 0.0]),
        ("misc/enchanted_glint_armor", 8, 8, [0.0, 170.0, 0.0]),
        ("entity/player/wide/steve", 64, 64, [0.0, 200.0, 0.0]),
        ("entity/equipment/humanoid/iron", 64, 32, [0.0, 0.0, 200.0]),
        ("particle/flame", 8, 8, [250.0, 120.0, 0.0]),
    ] {
        pack = flat(pack, path, width, height, color);
    }
    // A face that looks north is lit by one of two lights, at an angle.
    let shade = 0.4 + 0.6 * 0.7 / 1.53_f64.sqrt();
    for name in ["1.21.8", "26.1", "26.4"] {
        let picture = shot(&pack, name, Extras::default());
        let check =
            |at, expected, what| assert_color(&picture, at, expected, &format!("{what} in {name}"));
        check((410, 338), [10.0, 200.0, 30.0], "the hotbar's last pixel");
        check(
            (411, 338),
            pixel(&picture, 420, 338).to_array().map(|level| level * 255.0),
            "beside it",
        );
        check((331, 319), (pixel(&picture, 332, 319) * 128.0).to_array(), "the chat's fill");
        check((252, 341), [200.0, 100.0, 50.0], "the item in the second slot");
        check((240, 349), [63.75, 0.0, 100.0], "the glint, which adds its own square");
        check(
            seen(0.7, -0.55, 2.38),
            [200.0 * shade, 100.0 * shade, 50.0 * shade],
            "the dropped item",
        );
        check(seen(-3.6, -0.4, 4.3), [0.0, 63.75, 200.0 * shade], "the enchanted armour");
        check(
            seen(-2.1, -0.4, 4.37),
            [77.0, 200.0 * shade * 178.0 / 255.0, 0.0],
            "the hurt player",
        );
        check(seen(1.2, -0.2, 3.5), [250.0, 120.0, 0.0], "the flame");
    }
}

#[test]
fn hearts_fill_from_the_left_and_food_from_the_right() {
    let [empty, heart, food] = [[0.0, 0.0, 90.0], [250.0, 0.0, 0.0], [0.0, 250.0, 0.0]];
    let mut pack = pack_of(&[]);
    let icons = [
        ("heart/container", empty),
        ("heart/full", heart),
        ("food_empty", empty),
        ("food_full", food),
    ];
    for (name, color) in icons {
        pack = flat(pack, &format!("gui/sprites/hud/{name}"), 9, 9, color);
    }
    let picture = shot(&pack, "26.1", Extras::default());
    // An icon is 9 wide, and covers one column of the icon to its right.
    let hearts = [(229, heart), (285, heart), (286, empty), (309, empty)];
    let foods = [(330, empty), (354, empty), (355, food), (410, food)];
    for (x, color) in hearts.into_iter().chain(foods) {
        assert_color(&picture, (x, 321), color, &format!("the icon at {x}"));
    }
}

#[test]
fn a_container_stands_in_the_middle_of_a_shaded_screen() {
    let pack = flat(pack_of(&[]), "gui/container/hopper", 256, 256, [90.0, 20.0, 160.0]);
    let pack = flat(pack, "gui/sprites/hud/hotbar", 182, 22, [216.0; 3]);
    let picture = shot(&pack, "1.21.8", Extras { screen: Screen::Container, ..Extras::default() });
    // It is 176 by 133.
    let is_container = |at: (u32, u32)| picture[at].0 == [90, 20, 160, 255];
    assert_eq!([(232, 113), (407, 245)].map(is_container), [true; 2]);
    assert_eq!([(231, 113), (232, 112), (408, 245), (407, 246)].map(is_container), [false; 4]);
    assert_color(&picture, (410, 358), [16.0 + 200.0 * 47.0 / 255.0; 3], "the hotbar behind it");
}

#[test]
fn a_tooltips_frame_keeps_the_border_that_its_mcmeta_gives_it() {
    let scaling = r#"{"gui": {"scaling":
        {"type": "nine_slice", "width": 8, "height": 8, "border": 3, "stretch_inner": true}}}"#;
    let is_edge = |at: DVec2| (at - 0.5).abs().max_element() > 0.125;
    let frame = png(8, 8, |at| if is_edge(at) { DVec3::X } else { DVec3::Y });
    let pack = pack_of(&[("textures/gui/sprites/tooltip/frame.png.mcmeta", scaling)]);
    let pack = with_file(pack, "textures/gui/sprites/tooltip/frame.png", frame);
    let picture = shot(&pack, "1.21.8", Extras { screen: Screen::Container, ..Extras::default() });
    // The frame starts 12 above and to the left of its text, which is at (318, 133).
    assert_color(&picture, (308, 124), [255.0, 0.0, 0.0], "the border's last pixel");
    assert_color(&picture, (309, 124), [0.0, 255.0, 0.0], "the middle's first");
}

#[test]
fn a_packs_tallest_sprite_lies_in_the_corner_of_the_interfaces_atlas() {
    let shader = "uniform sampler2D Sampler0;
        void main() { color = vec4(texelFetch(Sampler0, ivec2(150), 0).rgb, 1.0); }";
    let pack = pack_of(&[("shaders/core/position_tex_color.fsh", &fragment(shader))]);
    let ramp = png(255, 255, |at| (at - 0.5 / 255.0).extend(0.0));
    let pack = with_file(pack, "textures/gui/sprites/own.png", ramp);
    let pack = flat(pack, "gui/sprites/wide", 400, 200, [0.0, 0.0, 255.0]);
    // From 1.21.11 a texel of padding comes first.
    for (name, texel) in [("1.21.8", 150), ("26.1", 149)] {
        assert_eq!(shot(&pack, name, Extras::default())[(410, 338)].0, [texel, texel, 0, 255]);
    }
}

#[test]
fn the_title_screen_looks_at_the_first_picture_of_the_panorama_upright() {
    let mut pack = pack_of(&[]);
    for face in 0..6 {
        let picture = png(8, 8, |at| DVec3::new(f64::from(face) * 0.2, at.x.round(), at.y.round()));
        pack =
            with_file(pack, &format!("textures/gui/title/background/panorama_{face}.png"), picture);
    }
    for name in ["1.21.8", "26.3"] {
        let picture = shot(&pack, name, Extras { screen: Screen::Title, ..Extras::default() });
        assert_color(&picture, (200, 40), [0.0; 3], "the top left");
        assert_color(&picture, (440, 260), [0.0, 255.0, 255.0], "the bottom right");
        assert_color(&picture, (630, 40), [51.0, 0.0, 0.0], "the second picture");
    }
}

#[test]
fn from_26_2_a_draws_first_vertex_follows_the_draws_before_it() {
    let vertex = |first: &str| {
        format!(
            "#version 330
            #extension GL_ARB_shader_draw_parameters : enable
            #moj_import <projection.glsl>
            #moj_import <dynamictransforms.glsl>
            in vec3 Position; flat out int corner;
            void main() {{
                gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
                corner = (gl_VertexID - {first}) & 3;
            }}"
        )
    };
    let shader =
        fragment("flat in int corner; void main() { color = vec4(corner / 255.0, 0, 0, 1); }");
    let corner = |name, first| {
        let pack =
            pack_of(&[("shaders/core/gui.vsh", &vertex(first)), ("shaders/core/gui.fsh", &shader)]);
        let text = Some("abc".parse().unwrap());
        shot(&pack, name, Extras { text, ..Extras::default() })[(331, 312)][0]
    };
    // Before the chat's fill come 53 quads of 96 bytes, which is 318 of its own vertices.
    assert_eq!(corner("26.1", "0"), 0);
    assert_eq!(u32::from(corner("26.2", "0")), 318 % 4);
    assert_eq!(corner("26.2", "gl_BaseVertexARB"), 0);
}

#[test]
fn a_sprite_fades_through_its_frames_as_its_mcmeta_lists_them() {
    let frames = png(2, 6, |at| DVec3::AXES[(at.y * 3.0) as usize]);
    let animation = r#"{"animation": {"frametime": 4, "interpolate": true,
        "frames": [{"index": 2, "time": 10}, 0, 7], "width": 2, "height": 2}}"#;
    let pack = pack_of(&[("textures/gui/sprites/hud/hotbar.png.mcmeta", animation)]);
    let pack = [with_file(pack, "textures/gui/sprites/hud/hotbar.png", frames)];
    let extras = Extras { showcase: true, ..Extras::default() };
    let renderer = try_renderer(&pack, "1.21.11", false, &extras).unwrap();
    for (game_time, expected) in [(0.0, [0.0, 0.0, 255.0]), (25.0, [191.0, 0.0, 64.0])] {
        let picture = renderer.image(&Scene { game_time, ..Scene::default() }, None, SCREEN);
        assert_color(&picture.unwrap(), (410, 338), expected, "the hotbar");
    }
}

#[test]
fn each_of_a_packs_shaders_draws_its_own_things() {
    let places = [
        ("text", (275, 144)),
        ("gui", (331, 319)),
        ("position_tex_color", (410, 338)),
        ("item", seen(0.7, -0.55, 2.38)),
        ("entity", seen(-2.1, -0.4, 4.37)),
        ("particle", seen(1.2, -0.2, 3.5)),
    ];
    let title = Extras { text: Some("#########".parse().unwrap()), ..Extras::default() };
    for overridden in places.chunks(4) {
        let mut pack = pack_of(&[]);
        for (shader, _) in overridden {
            pack = with_file(pack, &format!("shaders/core/{shader}.fsh"), fragment(MAGENTA).into());
        }
        let picture = shot(&pack, "26.3", title.clone());
        for place in &places {
            let is_magenta = picture[place.1].0 == [255, 0, 255, 255];
            assert_eq!(is_magenta, overridden.contains(place), "{}", place.0);
        }
    }
}

#[test]
fn a_text_is_drawn_with_the_packs_fonts_in_its_colour_and_with_its_shadow() {
    let providers = json!({"providers": [
        {"type": "space", "advances": {"_": -3}},
        {"type": "reference", "id": "bars"},
    ]});
    let bars = json!({"providers": [
        {"type": "bitmap", "file": "font/bar.png", "height": 6, "ascent": 5, "chars": ["\u{e000}"]},
    ]});
    let pack = pack_of(&[
        ("font/own.json", &providers.to_string()),
        ("font/bars.json", &bars.to_string()),
    ]);
    let pack = flat(pack, "font/bar", 4, 2, [255.0; 3]);
    let text = "{text: '_\u{e000}', font: own, color: '#c86428', extra: [{text: '_|', font: 'skywright:greyscale'}]}";
    for name in ["1.21.8", "26.2"] {
        let picture =
            shot(&pack, name, Extras { text: Some(text.parse().unwrap()), ..Extras::default() });
        // The chat's line starts at (4, 312). The bar is 12 by 6, 3 to the left and 2 down.
        let (ink, shadow) = ([200.0, 100.0, 40.0], [50.0, 25.0, 10.0]);
        for (at, expected) in [
            ((1, 314), ink),
            ((12, 319), ink),
            ((13, 315), shadow),
            ((19, 312), ink),
            ((20, 313), shadow),
        ] {
            assert_color(&picture, at, expected, &format!("{at:?} in {name}"));
        }
        assert!(picture[(0, 314)][2] > 100 && picture[(1, 313)][2] > 100, "{name}");
    }
}

#[test]
fn text_in_the_world_the_clouds_and_a_glowing_outline_go_through_the_packs_shaders() {
    let paint = |color: &str| fragment(&format!("void main() {{ color = vec4({color}, 1.0); }}"));
    let pack = pack_of(&[
        ("shaders/core/rendertype_text.fsh", &paint("1, 0, 0")),
        ("shaders/core/rendertype_text_see_through.fsh", &paint("0, 1, 0")),
        ("shaders/core/rendertype_text_intensity.fsh", &paint("1, 1, 0")),
        ("shaders/core/rendertype_clouds.fsh", &paint("0, 0, 0")),
        ("shaders/core/rendertype_outline.fsh", &paint("0, 1, 1")),
    ]);
    let glowing = Extras { post: vec![Id::parse("entity_outline").unwrap()], ..Extras::default() };
    let picture = shot(&pack, "26.1", glowing);
    let count =
        |(left, top): (u32, u32), (right, bottom): (u32, u32), is_it: fn([u8; 4]) -> bool| {
            let within = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
            within.filter(|&at| is_it(picture[at].0)).count()
        };
    let sign = [seen(-0.8, -0.55, 2.15), seen(0.2, -1.05, 2.15)];
    assert!(count(sign[0], sign[1], |color| color == [255, 0, 0, 255]) > 100, "the sign");
    assert!(count(sign[0], sign[1], |color| color == [255, 255, 0, 255]) > 100, "its greyscale");
    let tag = [seen(-4.2, 0.85, 4.5), seen(-3.0, 0.55, 4.5)];
    assert!(count(tag[0], tag[1], |color| color == [0, 255, 0, 255]) > 50, "the name tag");
    assert!(count((0, 20), (440, 130), |color| color == [0, 0, 0, 255]) > 2000, "the clouds");
    let player = [seen(-4.4, 0.5, 4.5), seen(-2.8, -1.7, 4.5)];
    assert!(
        count(player[0], player[1], |color| color[0] < 100 && color[1] > 200) > 100,
        "the glow"
    );
}

#[test]
fn a_shader_that_cannot_be_drawn_is_reported_and_the_rest_is_shown() {
    let folder = Folder::empty();
    let solid = "uniform sampler3D Sampler0; void main() { color = texture(Sampler0, vec3(1)); }";
    pack_of(&[("shaders/core/particle.fsh", &fragment(solid))])
        .write(&folder.path("pack"))
        .unwrap();
    let ran = folder.run("render pack --game 26.1 --showcase --size 64x36 -o shot.png");
    assert!(ran.out.contains("wrote shot.png") && ran.err.contains("particle.fsh"), "{}", ran.err);
    assert!(ran.err.contains("an error left out core/particle.fsh\n"), "{}", ran.err);
    ran.fails_with("what it draws is left out");
}

#[test]
fn render_names_the_shaders_that_it_did_not_run_and_what_would_run_them() {
    let folder = Folder::empty();
    let shaders = ["core/text", "core/sky", "core/stars", "core/rendertype_text", "post/invert"];
    let mut pack = pack_of(&[]);
    for shader in shaders {
        pack = with_file(pack, &format!("shaders/{shader}.fsh"), fragment(MAGENTA).into());
    }
    pack.write(&folder.path("pack")).unwrap();
    let said = |options| {
        folder.run(&format!("render pack --game 26.2 --size 64x36 -o shot.png {options}")).err
    };
    let alone = said("");
    for expected in [
        "did not run 4 of the packs' shaders",
        "`--showcase` runs core/text.fsh\n",
        "`--post invert` runs post/invert.fsh\n",
        "another time of day or the End runs core/stars.fsh\n",
        "in 26.2 the game has `core/text` instead, and never runs core/rendertype_text.fsh\n",
    ] {
        assert!(alone.contains(expected), "{alone}");
    }
    assert!(said("--showcase --time 18000 --post invert").contains("did not run 1 of"));
}

#[test]
fn a_shader_is_said_never_to_run_only_if_none_of_the_games_draws_has_it() {
    let entity = format!("#ifdef APPLY_TEXTURE_MATRIX\n#include <matrix.glsl>\n#endif\n{MAGENTA}");
    let pack = [pack_of(&[
        ("shaders/core/entity.fsh", &fragment(&entity)),
        ("shaders/core/rendertype_end_portal.fsh", &fragment(MAGENTA)),
        ("shaders/core/text.fsh", &fragment(MAGENTA)),
        ("shaders/include/matrix.glsl", "const float HALF = 0.5;"),
    ])];
    let last_note = |name| {
        let renderer = try_renderer(&pack, name, false, &Extras::default()).unwrap();
        renderer.unrun_shaders().unwrap().notes.pop().unwrap()
    };
    assert_eq!(last_note("26.3"), "only draws that the showcase lacks run include/matrix.glsl");
    let never = last_note("1.21.8");
    assert!(never.starts_with("in 1.21.7 to 1.21.8 the game itself never runs core/text.fsh"));
}
