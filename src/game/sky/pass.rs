//! The draws of the sky pass, in the game's order, with the vertices and matrices of each release.

use glam::{Mat4, Vec2, Vec3, Vec4};

use super::camera::{celestial_pose, flash_pose, overhead, rotate, sunrise_pose};
use super::mesh::{self, Vertex};
use super::{Atmosphere, Dimension, EndFlash, Medium, Scene, SkyRules, day};
use crate::game::recipe::{Recipe, SunSpace};

/// Below this height of the eye, the game darkens the lower sky.
const HORIZON: f32 = 63.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The sky's disc, or the dark one below it.
    Disc,
    Sunrise,
    Sun,
    Moon,
    Stars,
    Occluder,
    EndSky,
    EndFlash,
}

impl Part {
    pub const ALL: [Self; 8] = [
        Self::Disc,
        Self::Sunrise,
        Self::Sun,
        Self::Moon,
        Self::Stars,
        Self::Occluder,
        Self::EndSky,
        Self::EndFlash,
    ];

    /// The name of the pipeline that draws it, if the release has this part.
    pub fn pipeline(self, recipe: &Recipe) -> Option<&'static str> {
        let draw = match self {
            Self::Disc => recipe.disc,
            Self::Sunrise => recipe.fan,
            Self::Sun | Self::Moon => recipe.bodies,
            Self::Stars => recipe.stars,
            Self::Occluder => recipe.occluder?,
            Self::EndSky => recipe.end,
            Self::EndFlash => recipe.has_end_flash.then_some(recipe.bodies)?,
        };
        Some(draw.pipeline)
    }

    /// Whether its vertices make a fan, rather than quads.
    pub fn is_fan(self) -> bool {
        matches!(self, Self::Disc | Self::Sunrise | Self::Occluder)
    }
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub part: Part,
    pub vertices: Vec<Vertex>,
    /// The number that a shader sees for the first of them.
    pub first_vertex: u32,
    pub model_view: Mat4,
    /// `ColorModulator`.
    pub color: Vec4,
}

/// One scene's sky in one release.
pub struct Pass<'a> {
    pub scene: &'a Scene,
    pub rules: &'a SkyRules,
    pub recipe: &'a Recipe,
    pub atmosphere: &'a Atmosphere,
    /// The opposite corners of the sun's, tonight's moon's or the flash's picture in its texture.
    pub corners: &'a dyn Fn(Part) -> [Vec2; 2],
}

impl Pass<'_> {
    pub fn draws(&self) -> Vec<Draw> {
        if self.rules.skips_hidden_sky && !self.scene.shows_sky() {
            return Vec::new();
        }
        match self.scene.dimension {
            Dimension::Overworld => self.overworld(),
            Dimension::End => self.end(),
        }
    }

    /// The elevations in degrees at which the occluder's fog starts, and at which it is full.
    pub fn occluder_angles(&self) -> [f32; 2] {
        if self.scene.medium == Medium::Water {
            [40.0, 20.0]
        } else if self.scene.eye_y < self.rules.floor(self.scene.dimension) {
            [15.0, 10.0]
        } else {
            [-1.0, -8.0]
        }
    }

    fn overworld(&self) -> Vec<Draw> {
        let Self { scene, rules, atmosphere: air, .. } = *self;
        let mut draws = vec![whole(Part::Disc, mesh::disc(16.0), scene.view(), air.sky)];
        if air.sunrise.w > 0.001 {
            draws.push(self.sunrise());
        }
        let sun = mesh::celestial((self.corners)(Part::Sun));
        draws.push(self.body(Part::Sun, sun, air.sun_angle, overhead(30.0)));
        draws.push(self.moon());
        if air.star_brightness > 0.0 {
            let matrix = scene.posed(celestial_pose(air.sun_angle));
            let color = Vec4::splat(air.star_brightness);
            draws.push(whole(Part::Stars, mesh::stars(rules.stars), matrix, color));
        }

        let is_spared = scene.medium == Medium::Water && !rules.dark_disc_under_water;
        if self.recipe.occluder.is_some() {
            let triangle = vec![Vertex::default(); 3];
            draws.push(whole(Part::Occluder, triangle, scene.view(), air.fog.color));
        } else if scene.eye_y < HORIZON && !is_spared {
            let matrix = scene.view() * Mat4::from_translation(Vec3::Y * rules.dark_disc_lift);
            draws.push(whole(Part::Disc, mesh::disc(-16.0), matrix, Vec4::W));
        }
        draws
    }

    fn sunrise(&self) -> Draw {
        let color = self.atmosphere.sunrise;
        let pose = sunrise_pose(self.atmosphere.sun_angle);
        let flattened = Mat4::from_scale(Vec3::new(1.0, 1.0, color.w));
        let mut draw = self.placed(Part::Sunrise, mesh::sunrise(), pose, flattened);
        if self.recipe.sun_space == SunSpace::UnitQuad {
            draw.color = color;
        } else {
            tint(&mut draw.vertices, color);
        }
        draw
    }

    fn moon(&self) -> Draw {
        let [from, to] = (self.corners)(Part::Moon);
        let mut quad = mesh::celestial([to, from]);
        let sun_angle = self.atmosphere.sun_angle;
        let mut draw = if self.rules.has_timelines {
            self.body(Part::Moon, quad, sun_angle + 180.0, overhead(20.0))
        } else {
            // With no angle of its own, it hangs below the sun's pose.
            quad.iter_mut().for_each(|corner| corner.position.z *= -1.0);
            let below = Mat4::from_translation(Vec3::Y * -200.0) * overhead(20.0);
            self.body(Part::Moon, quad, sun_angle, below)
        };
        if self.recipe.sun_space == SunSpace::UnitQuad {
            // One buffer holds a quad for each phase.
            draw.first_vertex = 4 * day::moon_phase(self.scene.time) as u32;
        }
        draw
    }

    /// The sun or the moon, which rain fades out.
    fn body(&self, part: Part, quad: [Vertex; 4], angle: f32, place: Mat4) -> Draw {
        let mut draw = self.placed(part, quad.into(), celestial_pose(angle), place);
        let faded = Vec4::ONE.with_w(1.0 - self.scene.rain);
        if self.recipe.fades_by_vertex_color {
            tint(&mut draw.vertices, faded);
        } else {
            draw.color = faded;
        }
        draw
    }

    fn end(&self) -> Vec<Draw> {
        let sides = mesh::end_sky();
        let at_once = if self.rules.draws_end_by_side { 4 } else { sides.len() };
        let draw = |quads: &[Vertex]| {
            self.placed(Part::EndSky, quads.into(), Mat4::IDENTITY, Mat4::IDENTITY)
        };
        let mut draws: Vec<Draw> = sides.chunks(at_once).map(draw).collect();

        let flash = EndFlash::at(self.scene.game_time);
        if self.recipe.has_end_flash && flash.intensity > 1e-5 {
            let quad = mesh::celestial((self.corners)(Part::EndFlash));
            let draw = self.placed(Part::EndFlash, quad.into(), flash_pose(&flash), overhead(60.0));
            draws.push(Draw { color: Vec4::splat(flash.intensity), ..draw });
        }
        draws
    }

    /// Vertices that are moved to their `place` and then turned by `pose`, by the game or the shader.
    fn placed(&self, part: Part, mut vertices: Vec<Vertex>, pose: Mat4, place: Mat4) -> Draw {
        let (turn, model_view) = match self.recipe.sun_space {
            SunSpace::View | SunSpace::ViewWithInverse => (self.scene.posed(pose), Mat4::IDENTITY),
            SunSpace::World => (pose, self.scene.view()),
            SunSpace::UnitQuad => {
                return whole(part, vertices, self.scene.posed(pose) * place, Vec4::ONE);
            }
        };
        for vertex in &mut vertices {
            vertex.position = rotate(turn, place.transform_point3(vertex.position));
        }
        whole(part, vertices, model_view, Vec4::ONE)
    }
}

fn whole(part: Part, vertices: Vec<Vertex>, model_view: Mat4, color: Vec4) -> Draw {
    Draw { part, vertices, first_vertex: 0, model_view, color }
}

/// Multiplies the vertices' colours, which the game floors to bytes.
fn tint(vertices: &mut [Vertex], color: Vec4) {
    for vertex in vertices {
        // A colour that is in bytes already must not slip to the byte below.
        let tinted = Vec4::from(vertex.color.map(f32::from)) * color + 1e-4;
        vertex.color = tinted.as_u8vec4().to_array();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Release;

    fn draws(scene: &Scene, name: &str) -> Vec<Draw> {
        let release = Release::named(name).unwrap();
        let (rules, recipe) = (&release.sky, release.recipe);
        let atmosphere = &Atmosphere::of(scene, rules);
        Pass { scene, rules, recipe, atmosphere, corners: &|_| [Vec2::ZERO, Vec2::ONE] }.draws()
    }

    fn part(scene: &Scene, name: &str, part: Part) -> Draw {
        draws(scene, name).into_iter().find(|draw| draw.part == part).unwrap()
    }

    #[test]
    fn each_era_shares_the_suns_place_out_between_vertices_and_matrix() {
        let scene = Scene { yaw: 90.0, time: 6000.0, ..Scene::default() };
        let first_corner = |name| part(&scene, name, Part::Sun).vertices[0].position;
        assert!(first_corner("1.18.2").abs_diff_eq(Vec3::new(30.0, 100.0, 30.0), 1e-3));
        assert!(first_corner("1.21.2").abs_diff_eq(Vec3::new(30.0, 100.0, -30.0), 1e-3));
        assert_eq!(first_corner("1.21.9"), Vec3::new(-1.0, 0.0, -1.0));
        assert_eq!(part(&scene, "1.18.2", Part::Sun).model_view, Mat4::IDENTITY);
        assert_eq!(part(&scene, "1.21.2", Part::Sun).model_view, scene.view());
    }

    #[test]
    fn every_era_puts_each_corner_of_the_moon_in_the_same_place() {
        let scene = Scene { yaw: 20.0, pitch: -50.0, time: 18_000.0, ..Scene::default() };
        let newest = part(&scene, "26.3", Part::Moon);
        for name in ["1.18.2", "1.21.4", "1.21.9"] {
            let older = part(&scene, name, Part::Moon);
            for (old, new) in older.vertices.iter().zip(&newest.vertices) {
                let expected = newest.model_view.transform_point3(new.position);
                assert!(
                    older.model_view.transform_point3(old.position).abs_diff_eq(expected, 0.01)
                );
                assert_eq!(old.uv, new.uv);
            }
        }
    }

    #[test]
    fn rain_and_the_sunrise_are_in_the_vertices_where_the_game_puts_them_there() {
        let scene = Scene { time: 12_700.0, rain: 0.5, ..Scene::default() };
        let sun = part(&scene, "1.21.4", Part::Sun);
        assert_eq!((sun.vertices[0].color, sun.color), ([255, 255, 255, 127], Vec4::ONE));
        assert_eq!(part(&scene, "1.21.2", Part::Sun).color.w, 0.5);
        for name in ["1.18.2", "1.21.4"] {
            let fan = part(&scene, name, Part::Sunrise);
            assert!(fan.vertices.iter().all(|vertex| vertex.color[2] == 51));
            assert!(fan.vertices[0].color[3] > 240 && fan.vertices[1].color[3] == 0);
        }
    }

    #[test]
    fn the_end_is_six_draws_until_1_21_4_and_flashes_from_1_21_9() {
        let scene = Scene { dimension: Dimension::End, game_time: 850.0, ..Scene::default() };
        let counts = ["1.21.2", "1.21.4", "1.21.9"].map(|name| draws(&scene, name).len());
        assert_eq!(counts, [6, 1, 2]);
    }
}
