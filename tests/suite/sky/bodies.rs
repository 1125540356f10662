//! Pictures of the sun and the moon: which way round they are, and what they hide.

use glam::{DMat3, DVec2, DVec3, UVec2};
use image::{Rgba, RgbaImage};
use skywright::game::Release;
use skywright::game::sky::Scene;
use skywright::render::Setup;

use super::{build, each_sun_space};
use crate::oracle::{difference, pixel, ray, sun_angle_in};
use crate::support::*;

const SKY: DVec3 = DVec3::new(0.2, 0.4, 0.6);
const LAYER: &str = "[[layer]]\nimages = { colors = ['#336699'] }";
const BOTH: &str = "[sky]\nsun = 'body.png'\nmoon = 'body.png'\ndaylight = 'ignore'\nrain-grey = 0";
const SOLID: &str = "sun-blend = 'alpha'\nmoon-blend = 'alpha'";

/// The rows of a picture: red and half-clear green above, and black and nothing below.
const QUARTERS: [[[u8; 4]; 2]; 2] =
    [[[100, 0, 0, 255], [0, 100, 0, 128]], [[0, 0, 0, 255], [90, 90, 90, 0]]];

fn folder() -> Folder {
    let folder = Folder::empty();
    let picture = RgbaImage::from_fn(8, 8, |x, y| Rgba(QUARTERS[y as usize / 4][x as usize / 4]));
    picture.save(folder.path("body.png")).unwrap();
    folder
}

/// The sun in the afternoon, or the moon in the evening. Both stand upright then.
struct Sight {
    scene: Scene,
    is_sun: bool,
}

fn sights() -> [Sight; 2] {
    [
        Sight { scene: looking(85.0, -40.0, 10_000.0), is_sun: true },
        Sight { scene: looking(-85.0, -40.0, 15_000.0), is_sun: false },
    ]
}

impl Sight {
    /// Where a ray meets the picture, from -1 to 1 towards the player's right and downwards.
    fn point(&self, release: &Release, ray: DVec3) -> DVec2 {
        let sun = DMat3::from_rotation_z(sun_angle_in(release.name, self.scene.time)) * DVec3::Y;
        let (middle, half_size) = if self.is_sun { (sun, 0.3) } else { (-sun, 0.2) };
        let right = middle.cross(DVec3::Y).normalize();
        DVec2::new(ray.dot(right), ray.dot(middle.cross(right))) / ray.dot(middle) / half_size
    }
}

/// `blend` is given a texel's colour and alpha, and says what shows there.
fn assert_shown(
    releases: impl IntoIterator<Item = &'static Release>,
    keys: &str,
    is_mirrored: bool,
    rain: f32,
    blend: fn(DVec3, f64) -> DVec3,
) {
    let pack = build(&folder(), &format!("{LAYER}\n{BOTH}\nstars = 'hide'\n{keys}"));
    for release in releases {
        let draw = camera(Some(&pack), release);
        for sight in sights() {
            let picture = draw(&Scene { rain, ..sight.scene });
            let mut inside = 0;
            for (x, y, _) in picture.enumerate_pixels() {
                let point = sight.point(release, ray(&sight.scene, SIZE, x, y));
                let reach = point.abs().max_element();
                if point.abs().min_element() < 0.02 || (reach - 1.0).abs() < 0.02 {
                    continue;
                }
                let mut expected = SKY;
                if reach < 1.0 {
                    let texel = QUARTERS[usize::from(point.y > 0.0)]
                        [usize::from((point.x > 0.0) != is_mirrored)];
                    let [red, green, blue, alpha] = texel.map(|level| f64::from(level) / 255.0);
                    expected = blend(DVec3::new(red, green, blue), alpha * f64::from(1.0 - rain));
                    inside += 1;
                }
                let seen = pixel(&picture, x, y);
                assert!(
                    seen.abs_diff_eq(expected, 0.008),
                    "{seen} at {point} in {release}, sun: {}",
                    sight.is_sun
                );
            }
            assert!(inside > 100);
        }
    }
}

#[test]
fn pictures_show_unmirrored_and_add_their_light() {
    assert_shown([release("26.1")], "", false, 0.0, |color, alpha| SKY + color * alpha);
}

#[test]
fn pictures_from_other_packs_can_be_mirrored_as_the_game_does() {
    assert_shown([release("26.1")], "mirror-sun-and-moon = true", true, 0.0, |color, alpha| {
        SKY + color * alpha
    });
}

#[test]
fn solid_pictures_hide_the_sky_until_rain_fades_them() {
    let cover = |color, alpha| SKY.lerp(color, alpha);
    assert_shown(each_sun_space(), SOLID, false, 0.0, cover);
    assert_shown(["1.21.8", "26.3"].map(release), SOLID, false, 0.5, cover);
}

#[test]
fn a_solid_moon_hides_the_stars_behind_it_and_no_others() {
    let keys = format!("{LAYER}\n{BOTH}\nmoon-size = 3\n{SOLID}");
    let packs =
        ["keep", "hide"].map(|stars| build(&folder(), &format!("{keys}\nstars = '{stars}'")));
    let ([_, sight], size) = (sights(), UVec2::splat(400));
    for release in each_sun_space() {
        let [starry, starless] = packs.each_ref().map(|pack| {
            let renderer = renderer_with(std::slice::from_ref(pack), release, Setup::default());
            renderer.image(&sight.scene, None, size).unwrap()
        });
        let mut in_clear_quarter = 0;
        for (x, y, _) in starry.enumerate_pixels().filter(|&(x, y, seen)| *seen != starless[(x, y)])
        {
            let point = sight.point(release, ray(&sight.scene, size, x, y)) / 3.0;
            let is_inside = point.abs().max_element() < 0.98;
            assert!(!is_inside || point.min_element() > -0.02, "{point} in {release}");
            in_clear_quarter += usize::from(is_inside);
        }
        assert!(in_clear_quarter > 0, "{release}");
    }
}

#[test]
fn a_solid_sun_hides_the_games_own_sky_under_layers_that_only_add() {
    let layer = "[[layer]]\nimages = { colors = ['#000000'] }\nblend = 'add'";
    let pack = build(&folder(), &format!("{layer}\n{BOTH}\n{SOLID}"));
    let ([sight, _], release) = (sights(), release("26.1"));
    let draw = camera(Some(&pack), release);
    assert!(draw(&sight.scene).pixels().any(|seen| seen.0[..3] == [0; 3]));
    let away = looking(-85.0, -30.0, 10_000.0);
    assert!(difference(&draw(&away), &camera(None, release)(&away)) <= 2.0);
}

#[test]
fn the_report_tells_of_a_blend_that_cannot_look_as_meant() {
    let folder = folder();
    RgbaImage::from_pixel(4, 4, Rgba([9, 9, 9, 255])).save(folder.path("square.png")).unwrap();
    let limits = |keys: &str| folder.build_for("1.21.8", &format!("{LAYER}\n{keys}")).limits;
    assert_eq!(limits(&format!("{BOTH}\n{SOLID}")), [""; 0]);
    let lines = limits(&format!("[sky]\nsun = 'square.png'\n{SOLID}"));
    assert!(
        lines[0].contains("solid square") && lines[1].contains("`moon` names no picture"),
        "{lines:?}"
    );
}
