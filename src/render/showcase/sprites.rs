//! Pictures in an atlas, so that their texture coordinates are as small as in the game's.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Mat4, UVec2, Vec2, Vec3};
use image::{RgbaImage, imageops};
use serde_json::Value;
use wgpu::{AddressMode, FilterMode};

use super::art::Art;
use super::scaling::Scaling;
use crate::game::sky::{MAX_SIDE, stitch};
use crate::pack::texture::{self, Animation};
use crate::pack::{Resource, Stack};
use crate::render::batch::{Batch, Work};
use crate::render::frame::Frame;
use crate::render::gpu::{Gpu, Sampled, Target};
use crate::render::roles;
use crate::render::shape::{Shape, Topology};
use crate::{Diagnostic, Result};

/// Room for the game's other sprites. The tallest in its interface has 128 rows.
const FILLERS: [UVec2; 4] = [UVec2::new(510, 126); 4];
const NEVER: u64 = u64::MAX;

pub struct Sprites {
    pub sampled: Sampled,
    atlas: Target,
    /// The texels around each sprite.
    padding: u32,
    sprites: Vec<Sprite>,
    /// The tick whose frames the atlas holds.
    drawn_at: AtomicU64,
}

struct Sprite {
    path: &'static str,
    /// All its frames.
    picture: RgbaImage,
    /// That of one frame.
    size: UVec2,
    place: UVec2,
    /// Never empty.
    steps: Vec<Step>,
    fades: bool,
    scaling: Scaling,
}

struct Step {
    frame: u32,
    ticks: u64,
}

impl Sprites {
    pub fn new(gpu: &Gpu, stack: &Stack, all: &[Art]) -> Result<Self> {
        Self::with_more(gpu, stack, all, None)
    }

    /// The game stitches the tallest sprite into the atlas's corner, and packs read it there by its
    /// texels. So the packs' tallest comes too, although nothing here shows it.
    pub fn of_interface(gpu: &Gpu, stack: &Stack, all: &[Art]) -> Result<Self> {
        let files = stack.own_files("textures/gui/sprites/");
        let pictures = files.iter().filter(|file| file.path().ends_with(".png"));
        let sized = pictures.filter_map(|file| Some((frame_size(file).ok()?, file)));
        let tallest = sized.min_by_key(|(size, _)| Reverse((size.y, size.x)));
        let tallest = tallest.and_then(|(_, file)| Sprite::of_file("the tallest", file).ok());
        Self::with_more(gpu, stack, all, tallest)
    }

    fn with_more(gpu: &Gpu, stack: &Stack, all: &[Art], more: Option<Sprite>) -> Result<Self> {
        let mut sprites: Vec<Sprite> =
            all.iter().map(|art| Sprite::of_art(stack, art)).collect::<Result<_>>()?;
        sprites.extend(more);
        let mut sizes: Vec<_> = sprites.iter().map(|sprite| (sprite.path, sprite.size)).collect();
        sizes.extend(FILLERS.map(|size| ("filler", size)));
        let padding = stack.release.sky.paddings.first().copied().unwrap_or(0);
        let stitched = stitch(&sizes, padding, MAX_SIDE).ok_or_else(|| {
            Diagnostic::error("the showcase's sprites are too large for an atlas")
        })?;
        gpu.ensure_fits("an atlas of the showcase", stitched.size)?;
        for (sprite, place) in sprites.iter_mut().zip(stitched.places) {
            sprite.place = place.unwrap_or(UVec2::splat(padding));
        }
        let atlas = Target::new(gpu, stitched.size)?;
        let sampled = atlas.sampled(gpu, FilterMode::Nearest);
        Ok(Self { sampled, atlas, padding, sprites, drawn_at: AtomicU64::new(NEVER) })
    }

    /// Its top left and its bottom right.
    pub fn corners(&self, art: &Art) -> [Vec2; 2] {
        let ends = self.find(art).map(|sprite| [sprite.place, sprite.place + sprite.size]);
        ends.unwrap_or_default().map(|end| end.as_vec2() / self.atlas.size.as_vec2())
    }

    pub fn scaling(&self, art: &Art) -> Scaling {
        self.find(art).map(|sprite| sprite.scaling).unwrap_or_default()
    }

    fn find(&self, art: &Art) -> Option<&Sprite> {
        self.sprites.iter().find(|sprite| sprite.path == art.path)
    }

    /// Fills the atlas, and later brings its animations up to the world's age.
    pub fn update(&self, frame: &mut Frame) {
        let tick = frame.scene.game_time.abs() as u64;
        let before = self.drawn_at.swap(tick, Ordering::Relaxed);
        for sprite in &self.sprites {
            if before == tick || (before != NEVER && sprite.steps.len() == 1) {
                continue;
            }
            if frame.can_play(roles::SPRITE_FRAME) {
                frame.resume(&self.atlas);
                frame.play(&sprite.work(frame.gpu, tick, self.atlas.size, self.padding));
            } else {
                let shown = sprite.frame(sprite.step_at(tick).0);
                frame.gpu.write(self.atlas.color.texture(), 0, sprite.place, &shown);
            }
        }
    }
}

impl Sprite {
    fn of_art(stack: &Stack, art: &Art) -> Result<Self> {
        if let Some(file) = art.file(stack) {
            return Self::of_file(art.path, &file);
        }
        let picture = art.picture(stack)?;
        let (mut size, mut animation) = (UVec2::from(picture.dimensions()), Value::Null);
        if let Some(ticks) = art.fade_ticks {
            size.y = size.x;
            animation = serde_json::json!({"frametime": ticks, "interpolate": true});
        }
        let scaling = art.border.map(|border| Scaling::framed(art.size(), border));
        Ok(Self {
            scaling: scaling.unwrap_or_default(),
            ..Self::new(art.path, picture, size, &animation)
        })
    }

    fn of_file(path: &'static str, file: &Resource) -> Result<Self> {
        let metadata = file.metadata().unwrap_or_default();
        let animation =
            if animation_of(file).is_some() { &metadata["animation"] } else { &Value::Null };
        let sprite = Self::new(path, texture::decode(file)?, frame_size(file)?, animation);
        Ok(Self { scaling: Scaling::read(&metadata).unwrap_or_default(), ..sprite })
    }

    /// As `SpriteContents`, which drops the frames that a picture does not have.
    fn new(path: &'static str, picture: RgbaImage, size: UVec2, animation: &Value) -> Self {
        let count = (UVec2::from(picture.dimensions()) / size).element_product();
        let ticks = animation["frametime"].as_u64().unwrap_or(1);
        let listed = animation["frames"].as_array().into_iter().flatten().filter_map(|step| {
            let frame = step.as_u64().or(step["index"].as_u64())?;
            Some(Step { frame: frame as u32, ticks: step["time"].as_u64().unwrap_or(ticks) })
        });
        let mut steps: Vec<Step> = listed.filter(|step| step.frame < count).collect();
        if steps.is_empty() {
            steps.extend((0..count).map(|frame| Step { frame, ticks }));
        }
        let fades = steps.len() > 1 && animation["interpolate"] == true;
        Self { path, picture, size, place: UVec2::ZERO, steps, fades, scaling: Scaling::default() }
    }

    /// The index of the step that shows at `tick`, and how many thousandths of it have passed.
    fn step_at(&self, tick: u64) -> (usize, u32) {
        let mut left = tick % self.steps.iter().map(|step| step.ticks).sum::<u64>();
        let mut index = 0;
        while left >= self.steps[index].ticks {
            left -= self.steps[index].ticks;
            index += 1;
        }
        (index, (1000 * left / self.steps[index].ticks) as u32)
    }

    fn frame(&self, step: usize) -> RgbaImage {
        let frame = self.steps[step % self.steps.len()].frame;
        let columns = self.picture.width() / self.size.x;
        let corner = UVec2::new(frame % columns, frame / columns) * self.size;
        imageops::crop_imm(&self.picture, corner.x, corner.y, self.size.x, self.size.y).to_image()
    }

    /// From 1.21.11 shaders fill the atlas (`SpriteContents.AnimationState.drawToAtlas`).
    fn work(&self, gpu: &Gpu, tick: u64, atlas_size: UVec2, padding: u32) -> Work {
        let (step, progress) = self.step_at(tick);
        let upload = |step| {
            let texture = gpu.upload(&self.frame(step));
            gpu.sampled(&texture, FilterMode::Nearest, AddressMode::ClampToEdge)
        };
        // The first vertex's number carries the progress.
        let first = progress << 3;
        let shape = Shape::without_attributes(gpu, Topology::Triangles, first..first + 6);
        let projection = Mat4::from_translation(Vec3::new(-1.0, -1.0, 0.0))
            * Mat4::from_scale((2.0 / atlas_size.as_vec2()).extend(-1.0));
        let cell = Mat4::from_translation((self.place - padding).as_vec2().extend(0.0))
            * Mat4::from_scale((self.size + 2 * padding).as_vec2().extend(1.0));
        let batch = Batch::of(shape)
            .with("ProjectionMatrix", projection)
            .with("SpriteMatrix", cell)
            .with("UPadding", padding as f32 / self.size.x as f32)
            .with("VPadding", padding as f32 / self.size.y as f32);
        if !self.fades {
            return batch.reading("Sprite", &upload(step)).playing(roles::SPRITE_FRAME);
        }
        batch
            .reading("CurrentSprite", &upload(step))
            .reading("NextSprite", &upload(step + 1))
            .playing(roles::FADING_SPRITE_FRAME)
    }
}

/// One that the game cannot read counts as none.
fn animation_of(file: &Resource) -> Option<Animation> {
    Animation::read(&file.texture_metadata().ok()??).ok()?
}

fn frame_size(file: &Resource) -> Result<UVec2> {
    let whole = texture::size(file)?;
    animation_of(file).map_or(Ok(whole), |animation| animation.frame_size(whole))
}
