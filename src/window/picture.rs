//! The rendered frames in the window. A frame is drawn only when it would differ from the last.

use std::sync::Arc;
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
    /// What the targets hold, unless the packs have changed since.
    drawn: Option<Shot>,
    /// The post effect's target that is shown in place of the frame.
    post_target: Option<Target>,
    /// The names of the post effects' targets.
    pub target_names: Vec<String>,
    /// Names the packs' shaders that this view does not run.
    pub unrun: Option<Diagnostic>,
    movement: Movement,
    /// When each frame of the last second was drawn.
    frame_times: Vec<Instant>,
}

/// All that decides a frame, besides the packs and its size.
#[derive(Clone, PartialEq)]
struct Shot {
    scene: Scene,
    has_ground: bool,
    post_target: Option<String>,
}

/// Tells a movement, such as a drag or a playing day, from a single change.
#[derive(Default)]
struct Movement {
    last_change: Option<Instant>,
    is_going_on: bool,
}

impl Movement {
    /// Call it once a frame. It tells whether that frame is part of a movement.
    fn update(&mut self, has_changed: bool) -> bool {
        let is_soon = self.last_change.is_some_and(|time| time.elapsed() < REST);
        self.is_going_on = is_soon && (has_changed || self.is_going_on);
        if has_changed {
            self.last_change = Some(Instant::now());
        }
        self.is_going_on
    }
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
            post_target: None,
            target_names: Vec::new(),
            unrun: None,
            movement: Movement::default(),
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
        let target = self.targets.first();
        target.ok_or_else(|| Diagnostic::error("there is no picture yet"))?.read(&self.gpu)
    }

    /// Frames a second, while they follow one another.
    pub fn frame_rate(&self) -> Option<f32> {
        let [first, _, .., last] = &self.frame_times[..] else { return None };
        let rate = (self.frame_times.len() - 1) as f32 / (*last - *first).as_secs_f32();
        (last.elapsed().as_secs_f32() < 0.5).then_some(rate)
    }

    pub fn show(
        &mut self,
        ui: &egui::Ui,
        views: &[Rect],
        state: &State,
        loaded: &Loaded,
    ) -> Result<()> {
        let Some(renderer) = &loaded.renderer else { return Ok(()) };
        let has_ground = state.request.ground
            && renderer.has_ground()
            && state.scene.dimension == Dimension::Overworld;
        let shot = Shot { scene: state.scene, has_ground, post_target: state.target.clone() };
        let has_changed = self.drawn.as_ref() != Some(&shot);

        // A post effect may keep pictures from frame to frame, which another size would lose.
        let may_be_rough = self.gpu.is_software && has_ground && self.target_names.is_empty();
        let mut scale = ui.ctx().pixels_per_point();
        if self.movement.update(has_changed) && may_be_rough {
            scale /= 2.0;
            ui.ctx().request_repaint_after(REST);
        }
        let has_new_size = self.resize(views, scale)?;

        if has_changed || has_new_size || (has_ground && !self.is_land_done) {
            let renderers = [renderer].into_iter().chain(&loaded.vanilla);
            self.draw(&shot, renderers.map(Arc::as_ref));
            self.look_into(renderer, state);
            self.drawn = Some(shot);
        }
        if has_ground && !self.is_land_done {
            ui.ctx().request_repaint();
        }
        let mut shown: Vec<&Target> = self.targets.iter().collect();
        if let Some(target) = &self.post_target {
            shown[0] = target;
        }
        for (&view, target) in views.iter().zip(shown) {
            ui.painter().add(self.blitter.blit(target, view));
        }
        self.gpu.take_failure()
    }

    fn draw<'a>(&mut self, shot: &Shot, renderers: impl Iterator<Item = &'a Renderer>) {
        // The sky appears first, without waiting for the land.
        let shows_land = shot.has_ground && !self.frame_times.is_empty();
        if shows_land {
            let deadline = Instant::now() + LAND_BUDGET;
            self.is_land_done = self.land.advance(&shot.scene, Some(deadline));
        }
        for (target, renderer) in self.targets.iter().zip(renderers) {
            renderer.draw(&shot.scene, shows_land.then_some(&self.land), target);
        }
        self.frame_times.retain(|time| time.elapsed().as_secs() < 1);
        self.frame_times.push(Instant::now());
    }

    /// Takes what `renderer` can tell of the frame that it has just drawn.
    fn look_into(&mut self, renderer: &Renderer, state: &State) {
        self.post_target = None;
        self.target_names.clear();
        for (name, target) in renderer.post_targets() {
            if state.target.as_ref() == Some(&name) {
                self.post_target = Some(target);
            }
            self.target_names.push(name);
        }
        // A sky that was built here has shaders for other times and places, which is no news.
        self.unrun = if state.document.is_none() { renderer.unrun_shaders() } else { None };
    }

    /// Gives each view a target of its size, and tells whether that took new ones.
    fn resize(&mut self, views: &[Rect], scale: f32) -> Result<bool> {
        let size = |view: &Rect| {
            (Vec2::new(view.width(), view.height()) * scale).round().as_uvec2().max(UVec2::ONE)
        };
        if self.targets.iter().map(|target| target.size).eq(views.iter().map(size)) {
            return Ok(false);
        }
        let targets = views.iter().map(|view| Target::new(&self.gpu, size(view)));
        self.targets = targets.collect::<Result<_>>()?;
        Ok(true)
    }

    /// Removes the block under `point`, or places `block` against it.
    pub fn edit(&mut self, state: &State, loaded: &Loaded, point: Vec2, block: Block) {
        let Some(release) = loaded.release.filter(|_| state.request.ground) else { return };
        let (scene, size) = (&state.scene, self.size().as_vec2());
        // A point on the screen has no depth, so the row for that is left out.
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
