//! What turns behind the title screen (`CubeMap`).

use std::f32::consts::PI;

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::{Showcase, art, models};
use crate::Result;
use crate::game::sky::Scene;
use crate::pack::Stack;
use crate::render::batch::Batch;
use crate::render::frame::Frame;
use crate::render::gpu::{Gpu, Sampled, Target};
use crate::render::roles;

pub fn load(gpu: &Gpu, stack: &Stack) -> Result<Sampled> {
    let faces: Vec<RgbaImage> =
        art::PANORAMA.iter().map(|art| art.picture(stack)).collect::<Result<_>>()?;
    let side = faces.iter().map(RgbaImage::width).max().unwrap_or(1);
    gpu.ensure_fits("the title screen's panorama", UVec2::splat(side))?;
    let mut column = RgbaImage::new(side, 6 * side);
    for (row, face) in (0..).zip(&faces) {
        // Ours may stand beside a pack's, which have another size.
        let mut face = imageops::resize(face, side, side, FilterType::Nearest);
        imageops::flip_vertical_in_place(&mut face);
        imageops::replace(&mut column, &face, 0, row * i64::from(side));
    }
    Ok(gpu.cube_map(&column))
}

impl Showcase {
    /// It turns by a tenth of a degree each tick, and here also by the scene's yaw.
    pub fn draw_panorama(&self, frame: &mut Frame, target: &Target) {
        let Some(panorama) = &self.panorama else { return };
        let aspect = target.size.x as f32 / target.size.y as f32;
        let camera = Scene { fov: 85.0, ..Scene::default() };
        let spin = frame.scene.yaw + (0.1 * frame.scene.game_time % 360.0) as f32;
        let view = Mat4::from_rotation_x(PI + 10_f32.to_radians())
            * Mat4::from_rotation_y(-spin.to_radians());
        // A negative size turns the box inside out.
        let cube = models::block(Mat4::IDENTITY, Vec3::splat(-2.0), [Vec2::ZERO; 2]);
        let batch = Batch::quads(frame.gpu, &cube, view)
            .with("ProjMat", camera.lens(aspect, 10.0, &frame.release.sky))
            .reading("Sampler0", panorama);
        frame.lift_fog();
        frame.clear(target, Vec4::ZERO);
        frame.play(&batch.playing(roles::PANORAMA));
    }
}
