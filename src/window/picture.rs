//! The rendered frames in the window. A frame is drawn only when it would differ from the last.

use std::time::{Duration, Instant};

use eframe::egui::{self, Rect};
use eframe::egui_wgpu::RenderState;
use glam::{Mat3, UVec2, Vec2};
use image::RgbaImage;

use super::blit::Blitter;
use super::loader::Loaded;
use super::painter::Painter;
use super::state::State;
use crate::game::sky::{Dimension, Scene};
use crate::render::{Gpu, Land, Renderer, Target};
use crate::world::Block;
use crate::{Diagnostic, Result};

/// How long each frame may spend on making, lighting and meshing land.
const LAND_BUDGET: Duration = Duration::from_millis(25);
/// Changes that follow one another sooner than this are a movement.
const REST: Duration = Duration::from_millis(250);
/// How far away a click can change a block.
const REACH: f32 = 96.0;

pub struct Picture {
    gpu: Gpu,
    blitter: Blitter,
    land: Land,
    is_land_done: bool,
    /// The packs' frame, and then vanilla's.
    targets: Vec<Target>,
    /// The scene in the targets, and whether it has ground.
    drawn: Option<(Scene, bool)>,
    /// The name of the post effect's target that is shown, and its picture.
    target: Option<(String, Target)>,
    /// The names of the post effects' targets.
    pub target_names: Vec<String>,
    /// Names the packs' shaders that this view does not run.
    pub unrun: Option<Diagnostic>,
    /// When the scene last changed, and whether that was part of a movement.
    last_change: Option<(Instant, bool)>,
    /// When each frame of the last second was drawn.
    frame_times: Vec<Instant>,
}

/// The whole area, or its two halves.
pub fn split(area: Rect, in_two: bool) -> Vec<Rect> {
    let (left, right) = area.split_left_right_at_x(area.center().x.round());
    if in_two { vec![left, right] } else { vec![area] }
}

impl Picture {
    pub fn new(gpu: Gpu, egui: &RenderState, context: &egui::Context) -> Self {
        context.add_plugin(Painter::new(&gpu, egui));
        Self {
            land: Land::new(&gpu),
            blitter: Blitter::new(&gpu.device, egui.target_format),
            gpu,
            is_land_done: false,
            targets: Vec::new(),
            drawn: None,
            target: None,
            target_names: Vec::new(),
            unrun: None,
            last_change: None,
            frame_times: Vec::new(),
        }
    }

    pub fn outdate(&mut self) {
        self.drawn = None;
    }

    pub fn size(&self) -> UVec2 {
        self.targets.first().map_or(UVec2::ONE, |target| target.size)
    }

    pub fn read(&self) -> Result<RgbaImage> {
        self.targets
            .first()
            .ok_or_else(|| Diagnostic::error("there is no picture yet"))?
            .read(&self.gpu)
    }

    /// Frames a second, while they follow one another.
    pub fn frame_rate(&self) -> Option<f32> {
        let [first, _, .., last] = &self.frame_times[..] else { return None };
        Some((self.frame_times.len() - 1) as f32 / (*last - *first).as_secs_f32())
            .filter(|_| last.elapsed().as_secs_f32() < 0.5)
    }

    pub fn show(
        &mut self,
        ui: &egui::Ui,
        views: &[Rect],
        state: &State,
        loaded: &Loaded,
    ) -> Result<()> {
        let Some(renderer) = &loaded.renderer else { return Ok(()) };
        // A post effect may keep pictures from frame to frame, which another size would lose.
        let is_rough = self.is_moving(&state.scene)
            && self.gpu.is_software
            && state.request.ground
            && self.target_names.is_empty();
        if is_rough {
            ui.ctx().request_repaint_after(REST);
        }
        let scale = ui.ctx().pixels_per_point() * if is_rough { 0.5 } else { 1.0 };
        let size = |view: &Rect| {
            (Vec2::new(view.width(), view.height()) * scale).round().as_uvec2().max(UVec2::ONE)
        };
        self.resize(&views.iter().map(size).collect::<Vec<_>>())?;

        let scene = &state.scene;
        let has_ground = state.request.ground
            && renderer.has_ground()
            && scene.dimension == Dimension::Overworld;
        if self.target.as_ref().map(|(name, _)| name)
            != state.target.as_ref().filter(|name| self.target_names.contains(name))
        {
            self.outdate();
        }
        let is_growing = has_ground && !self.is_land_done;
        if self.drawn.replace((*scene, has_ground)) != Some((*scene, has_ground)) || is_growing {
            // The sky appears first, without waiting for the land.
            let is_first = self.frame_times.is_empty();
            if has_ground && !is_first {
                self.is_land_done =
                    self.land.advance(&self.gpu, scene, Some(Instant::now() + LAND_BUDGET));
            }
            let land = (has_ground && !is_first).then_some(&self.land);
            for (target, renderer) in
                self.targets.iter().zip([renderer].into_iter().chain(&loaded.vanilla))
            {
                renderer.draw(scene, land, target);
            }
            self.look_into(renderer, state);
            self.frame_times.retain(|time| time.elapsed().as_secs() < 1);
            self.frame_times.push(Instant::now());
        }
        if has_ground && !self.is_land_done {
            ui.ctx().request_repaint();
        }
        let mut shown: Vec<&Target> = self.targets.iter().collect();
        if let Some((_, target)) = &self.target {
            shown[0] = target;
        }
        for (&view, target) in views.iter().zip(shown) {
            ui.painter().add(self.blitter.blit(target, view));
        }
        self.gpu.take_failure()
    }

    /// Takes what `renderer` can tell of the frame that it has just drawn.
    fn look_into(&mut self, renderer: &Renderer, state: &State) {
        let targets = renderer.post_targets();
        self.target = targets.iter().find(|(name, _)| Some(name) == state.target.as_ref()).cloned();
        self.target_names = targets.into_iter().map(|(name, _)| name).collect();
        // A sky that was built here has shaders for other times and places, which is no news.
        self.unrun = state.document.is_none().then(|| renderer.unrun_shaders()).flatten();
    }

    fn is_moving(&mut self, scene: &Scene) -> bool {
        let recent = self.last_change.filter(|(time, _)| time.elapsed() < REST);
        if self.drawn.is_some_and(|(drawn, _)| drawn != *scene) {
            self.last_change = Some((Instant::now(), recent.is_some()));
            return recent.is_some();
        }
        recent.is_some_and(|(_, was_moving)| was_moving)
    }

    fn resize(&mut self, sizes: &[UVec2]) -> Result<()> {
        if !self.targets.iter().map(|target| &target.size).eq(sizes) {
            self.targets.clear();
            for &size in sizes {
                self.targets.push(Target::new(&self.gpu, size)?);
            }
            self.drawn = None;
        }
        Ok(())
    }

    /// Removes the block under `point`, or places `block` against it.
    pub fn edit(&mut self, state: &State, loaded: &Loaded, point: Vec2, block: Block) {
        let Some(release) = loaded.release.filter(|_| state.request.ground) else { return };
        let (scene, size) = (&state.scene, self.size().as_vec2());
        let rows = (scene.projection(size.x / size.y, &release.sky) * scene.view()).transpose();
        let to_screen =
            Mat3::from_cols(rows.x_axis.truncate(), rows.y_axis.truncate(), rows.w_axis.truncate())
                .transpose();
        let ray = (to_screen.inverse() * point.extend(1.0)).normalize();
        if let Some([hit, before]) = self.land.world.pick(scene.eye(), ray, REACH) {
            self.land.world.set_block(if block == Block::Air { hit } else { before }, block);
            self.is_land_done = false;
        }
    }
}
