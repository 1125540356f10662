//! The game's sky pass, draw for draw.

use std::sync::Arc;

use bytemuck::bytes_of;
use glam::{Mat4, Vec3, Vec4};
use image::DynamicImage;
use wgpu::{BlendState, FilterMode};

use super::atlas::Atlas;
use super::frame::{Frame, Shape};
use super::gpu::{Gpu, Sampled, Target};
use super::program::{OVERLAY, Wanted};
use crate::Result;
use crate::game::Release;
use crate::game::sky::{Dimension, EndFlash, Medium, day, mesh, stand_in_end_sky};
use crate::pack::Stack;
use crate::pack::atlas::decode_texture;

const END_SKY: &str = "assets/minecraft/textures/environment/end_sky.png";

/// Below this height of the eye, the game darkens the lower sky.
const HORIZON: f32 = 63.0;

pub struct SkyPass {
    atlas: Arc<Atlas>,
    /// With the checksum of its file.
    end_texture: (Option<u32>, Sampled),
    disc: Shape,
    dark_disc: Shape,
    sunrise: Shape,
    sun: Shape,
    moons: Shape,
    stars: Shape,
    end_sky: Shape,
    flash: Shape,
    triangle: Shape,
}

impl SkyPass {
    pub fn programs(release: &Release) -> Vec<Wanted> {
        let translucent = Some(BlendState::ALPHA_BLENDING);
        let all = [
            ("sky", None),
            ("sunrise_sunset", translucent),
            ("celestial", Some(OVERLAY)),
            ("stars", Some(OVERLAY)),
            ("end_sky", translucent),
            ("sky_occluder", translucent),
        ];
        let wanted = |(name, blend)| {
            Some(Wanted {
                name,
                pipeline: release.pipeline(name)?.clone(),
                blend,
                ..Wanted::default()
            })
        };
        all.into_iter().filter_map(wanted).collect()
    }

    pub fn new(gpu: &Gpu, stack: &Stack, padding: u32, previous: Option<&Self>) -> Result<Self> {
        let atlas = Atlas::new(gpu, stack, padding, previous.map(|it| &it.atlas))?;
        let moons = day::MOON_PHASES.map(|phase| {
            let [from, to] = atlas.corners(&format!("moon/{phase}"));
            mesh::celestial([to, from])
        });
        Ok(Self {
            end_texture: end_texture(gpu, stack, previous)?,
            disc: Shape::fan(gpu, &mesh::disc(16.0)),
            dark_disc: Shape::fan(gpu, &mesh::disc(-16.0)),
            sunrise: Shape::fan(gpu, &mesh::sunrise()),
            sun: Shape::quads(gpu, &mesh::celestial(atlas.corners("sun"))),
            moons: Shape::quads(gpu, moons.as_flattened()),
            stars: Shape::quads(gpu, &mesh::stars()),
            end_sky: Shape::quads(gpu, &mesh::end_sky()),
            flash: Shape::quads(gpu, &mesh::celestial(atlas.corners("end_flash"))),
            triangle: Shape::fan(gpu, &[Default::default(); 3]),
            atlas,
        })
    }

    pub fn draw(&self, frame: &mut Frame, target: &Target) {
        let clear = frame.rules.clear_precision.round(frame.atmosphere.fog.color * 255.0) / 255.0;
        frame.begin(target, Some(clear.with_w(0.0)));
        match frame.scene.dimension {
            _ if !frame.scene.shows_sky() => {}
            Dimension::Overworld => self.draw_overworld(frame),
            Dimension::End => self.draw_end(frame),
        }
    }

    fn draw_whole(
        &self,
        frame: &mut Frame,
        program: &str,
        shape: &Shape,
        matrix: Mat4,
        color: Vec4,
    ) {
        let texture = if program == "end_sky" { &self.end_texture.1 } else { &self.atlas.sampled };
        frame.use_program(program, texture, None);
        frame.set_transforms(matrix, color, Vec3::ZERO);
        frame.draw(shape, shape.all());
    }

    fn draw_overworld(&self, frame: &mut Frame) {
        let (scene, air) = (frame.scene, frame.atmosphere);
        self.draw_whole(frame, "sky", &self.disc, scene.view(), air.sky);
        if air.sunrise.w > 0.001 {
            let matrix = scene.sunrise_matrix(air.sun_angle, air.sunrise.w);
            self.draw_whole(frame, "sunrise_sunset", &self.sunrise, matrix, air.sunrise);
        }
        let dry = Vec4::ONE.with_w(1.0 - scene.rain);
        self.draw_whole(
            frame,
            "celestial",
            &self.sun,
            scene.celestial_matrix(air.sun_angle, 30.0),
            dry,
        );
        let phase = day::moon_phase(scene.time) as u32;
        frame.set_transforms(scene.celestial_matrix(air.sun_angle + 180.0, 20.0), dry, Vec3::ZERO);
        frame.draw(&self.moons, 6 * phase..6 * phase + 6);
        if air.star_brightness > 0.0 {
            self.draw_whole(
                frame,
                "stars",
                &self.stars,
                scene.star_matrix(air.sun_angle),
                Vec4::splat(air.star_brightness),
            );
        }

        let is_in_water = scene.medium == Medium::Water;
        if frame.rules.has_occluder {
            let [start, end] = match () {
                () if is_in_water => [40.0_f32, 20.0],
                () if scene.eye_y < scene.floor() => [15.0, 10.0],
                () => [-1.0, -8.0],
            };
            frame.set(
                "SkyOccluderInfo",
                &[("OcclusionStartAngle", bytes_of(&start)), ("OcclusionEndAngle", bytes_of(&end))],
            );
            self.draw_whole(frame, "sky_occluder", &self.triangle, scene.view(), air.fog.color);
        } else if scene.eye_y < HORIZON && (!is_in_water || frame.rules.dark_disc_under_water) {
            let matrix = scene.view() * Mat4::from_translation(Vec3::Y * 12.0);
            self.draw_whole(frame, "sky", &self.dark_disc, matrix, Vec4::W);
        }
    }

    fn draw_end(&self, frame: &mut Frame) {
        let scene = frame.scene;
        self.draw_whole(frame, "end_sky", &self.end_sky, scene.view(), Vec4::ONE);
        let flash = EndFlash::at(scene.game_time);
        if flash.intensity > 1e-5 {
            self.draw_whole(
                frame,
                "celestial",
                &self.flash,
                scene.flash_matrix(&flash),
                Vec4::splat(flash.intensity),
            );
        }
    }
}

fn end_texture(
    gpu: &Gpu,
    stack: &Stack,
    previous: Option<&SkyPass>,
) -> Result<(Option<u32>, Sampled)> {
    let Some(file) = stack.find(END_SKY) else {
        return Ok((
            None,
            gpu.tiled(&DynamicImage::from(stand_in_end_sky()).into_rgba8(), FilterMode::Nearest),
        ));
    };
    let is_blurred = file.metadata().is_some_and(|metadata| metadata["texture"]["blur"] == true);
    let checksum = Some(crc32fast::hash(&file.bytes()?) ^ u32::from(is_blurred));
    if let Some(previous) = previous.filter(|it| it.end_texture.0 == checksum) {
        return Ok(previous.end_texture.clone());
    }
    let picture = decode_texture(&file)?;
    gpu.ensure_fits("the End's sky", picture.dimensions().into())?;
    Ok((
        checksum,
        gpu.tiled(&picture, if is_blurred { FilterMode::Linear } else { FilterMode::Nearest }),
    ))
}
