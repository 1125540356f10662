//! The draws that have shaders to themselves, in colours worked out from the game's classes.

use glam::DVec3;
use image::RgbaImage;
use skywright::game::sky::Scene;
use skywright::pack::Pack;
use skywright::render::Extras;

use super::{SCREEN, assert_color, flat, seen};
use crate::oracle::pixel;
use crate::render::{fragment, try_renderer, with_file};
use crate::support::*;

/// Draws with no clouds, so that the sky beside a thing is also what lies behind it.
fn shot(pack: &Pack, name: &str) -> RgbaImage {
    let extras = Extras { showcase: true, ..Extras::default() };
    let renderer = try_renderer(std::slice::from_ref(pack), name, false, &extras).unwrap();
    let scene = Scene { gamma: 1.0, no_clouds: true, ..Scene::default() };
    renderer.image(&scene, None, SCREEN).unwrap()
}

fn painting(pack: Pack, shader: &str, color: &str) -> Pack {
    let text = fragment(&format!("void main() {{ color = vec4({color}); }}"));
    with_file(pack, &format!("shaders/core/{shader}.fsh"), text.into())
}

/// Whether the stage shows `color` anywhere within `reach` pixels of `middle`.
fn shows_near(picture: &RgbaImage, middle: (u32, u32), reach: u32, color: [u8; 3]) -> bool {
    picture.enumerate_pixels().any(|(x, y, seen)| {
        let is_near = x.abs_diff(middle.0).max(y.abs_diff(middle.1)) <= reach;
        is_near && (0..3).all(|channel| seen[channel].abs_diff(color[channel]) <= 2)
    })
}

#[test]
fn beams_lightning_shadows_cracks_leads_and_the_border_are_blended_as_in_the_game() {
    let mut pack = painting(pack_of(&[]), "sky", "0.2, 0.2, 0.2, 1");
    for (path, color) in [
        ("entity/beacon_beam", [200.0, 0.0, 100.0]),
        ("entity/beacon/beacon_beam", [200.0, 0.0, 100.0]),
        ("misc/forcefield", [255.0, 255.0, 100.0]),
        ("misc/shadow", [0.0; 3]),
        ("block/oak_planks", [200.0, 100.0, 50.0]),
        ("block/magma", [200.0, 100.0, 50.0]),
        ("block/destroy_stage_7", [51.0; 3]),
        ("block/red_stained_glass", [0.0, 90.0, 10.0]),
    ] {
        pack = flat(pack, path, 16, 16, color);
    }
    for name in ["1.21.8", "26.1", "26.4"] {
        let picture = shot(&pack, name);
        let check = |at, expected: DVec3, what| {
            assert_color(&picture, at, expected.to_array(), &format!("{what} in {name}"));
        };
        let (sky, orange) = (DVec3::splat(51.0), DVec3::new(200.0, 100.0, 50.0));
        let beam = DVec3::new(200.0 * 249.0 / 255.0, 0.0, 100.0);
        check(seen(8.6, 3.0, 8.0), beam, "the beam");
        check(seen(8.8, 3.0, 7.8), sky.lerp(beam, 32.0 / 255.0), "its glow");
        let shell = DVec3::new(114.0, 114.0, 127.0) * 76.0 / 255.0;
        check(seen(-8.3, 1.5, 8.0), sky + 4.0 * shell, "the lightning's four shells");
        check(seen(6.4, 3.4, 8.0), sky + DVec3::new(32.0, 160.0, 100.0), "the border");
        check(seen(-2.1, -1.5, 3.95), orange, "the floor");
        check(seen(-1.7, -1.5, 4.1), orange * 128.0 / 255.0, "the shadow");
        check(seen(-4.6, 2.2, 5.5), orange * 0.4, "the cracks, which multiply twice");
        check(seen(5.6, 0.6, 7.5), DVec3::new(0.0, 90.0, 10.0), "the glass");
        for stripe in [[127, 102, 76], [89, 71, 53]] {
            assert!(shows_near(&picture, seen(-2.75, -0.55, 4.5), 6, stripe), "the lead in {name}");
        }
    }
}

#[test]
fn a_portal_and_a_gateway_get_their_counts_of_layers_and_both_textures() {
    let shader = "uniform sampler2D Sampler0; uniform sampler2D Sampler1;
        void main() {
            color = texelFetch(Sampler0, ivec2(0), 0) + texelFetch(Sampler1, ivec2(0), 0);
            color.b = PORTAL_LAYERS / 16.0;
        }";
    let pack = pack_of(&[("shaders/core/rendertype_end_portal.fsh", &fragment(shader))]);
    let pack = flat(pack, "environment/end_sky", 1, 1, [40.0, 0.0, 0.0]);
    let pack = flat(pack, "entity/end_portal/end_portal", 1, 1, [0.0, 80.0, 0.0]);
    let picture = shot(&pack, "26.2");
    assert_color(&picture, seen(-0.8, 3.41, 8.0), [40.0, 80.0, 239.0], "the portal");
    assert_color(&picture, seen(1.0, 3.6, 7.5), [40.0, 80.0, 255.0], "the gateway");
}

#[test]
fn a_dying_dragon_shows_its_skin_where_it_has_not_yet_gone_and_its_rays_add_light() {
    let pack = flat(pack_of(&[]), "entity/enderdragon/dragon", 4, 4, [0.0, 200.0, 0.0]);
    let pack = painting(pack, "sky", "0, 0, 0.4, 1");
    let pack = painting(pack, "rendertype_lightning", "1, 0, 0, 0.2");
    for name in ["1.21.11", "26.1"] {
        let picture = shot(&pack, name);
        let flank = seen(3.4, 3.2, 7.5);
        assert!(shows_near(&picture, flank, 10, [0, 147, 0]), "the skin in {name}");
        assert!(shows_near(&picture, flank, 10, [0, 0, 102]), "its holes in {name}");
        let ray = seen(3.4 - 1.2 * 0.5_f64.sin(), 3.2 + 1.2 * 0.5_f64.cos(), 8.0);
        assert!(shows_near(&picture, ray, 2, [51, 0, 102]), "a ray in {name}");
    }
}

#[test]
fn a_blocks_outline_is_whole_and_a_hitboxs_dot_is_a_point() {
    let pack = painting(pack_of(&[]), "rendertype_lines", "1, 0, 1, 1");
    let pack = painting(pack, "rendertype_crumbling", "0.5");
    let pack = painting(pack, "position_color", "0, 1, 1, 1");
    let picture = shot(&pack, "1.21.11");
    // The top edge of the front face is 2.5 pixels thick, from end to end.
    let [(left, y), (right, _)] = [seen(-4.8, 2.5, 5.5), seen(-4.0, 2.5, 5.5)];
    for x in left..right {
        let is_line = |y: &u32| picture[(x, *y)].0 == [255, 0, 255, 255];
        assert!((2..=3).contains(&(y - 3..=y + 3).filter(is_line).count()), "at {x}");
    }
    assert!(shows_near(&picture, seen(-3.6, -1.8, 4.5), 1, [0, 255, 255]));
}

#[test]
fn a_boats_mask_hides_what_is_drawn_after_it_and_shows_nothing_itself() {
    let cover_screen = "#version 330
        void main() {
            int corner = gl_VertexID & 3;
            gl_Position = vec4(corner % 3 != 0 ? 1 : -1, corner < 2 ? -1 : 1, -0.9, 1);
        }";
    let pack = flat(pack_of(&[]), "misc/forcefield", 1, 1, [255.0; 3]);
    let pack = flat(pack, "block/red_stained_glass", 1, 1, [255.0, 0.0, 0.0]);
    let pack = with_file(pack, "shaders/core/rendertype_water_mask.vsh", cover_screen.into());
    let picture = shot(&pack, "26.1");
    let beside = pixel(&picture, seen(7.6, 3.4, 8.0).0, seen(7.6, 3.4, 8.0).1) * 255.0;
    assert_color(&picture, seen(7.2, 3.4, 8.0), beside.to_array(), "where the border was");
    assert_color(&picture, seen(5.6, 0.6, 7.5), [255.0, 0.0, 0.0], "the glass, which came before");
}
