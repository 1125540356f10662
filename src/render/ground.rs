//! The passes that follow the sky: the lightmap, terrain, water, clouds and rain.

use std::sync::{Mutex, PoisonError};

use glam::{UVec2, Vec2, Vec3, Vec4};
use image::imageops;
use wgpu::{AddressMode, FilterMode};

use super::frame::Frame;
use super::gpu::{Gpu, Sampled, Target};
use super::land::{ChunkShape, Land};
use super::program::{Program, Programs, Wanted};
use super::shape::Shape;
use super::state::{Depth, State, TRANSLUCENT};
use crate::Result;
use crate::game::sky::Lightmap;
use crate::game::{Pipeline, Release};
use crate::pack::Pack;
use crate::world::textures::{self, ATLAS_SIDE, MIP_LEVELS};
use crate::world::{Mesh, PARTS, clouds, rain};

const SOLID: State = State { blend: None, depth: Depth::Written, two_sided: false };
const CLOUDS: State = State { blend: Some(TRANSLUCENT), ..SOLID };
const WATER: State = State { two_sided: true, ..CLOUDS };
const WEATHER: State = State { depth: Depth::Tested, ..WATER };

pub struct GroundPasses {
    blocks: Sampled,
    precipitation: Sampled,
    lightmap: Target,
    lights: Sampled,
    /// The tick and the values that the lightmap was last drawn with.
    lit_with: Mutex<Option<(f64, Lightmap)>>,
    /// A copy of the sky, for Improved Fog to fade into.
    backdrop: Mutex<Option<Target>>,
}

impl GroundPasses {
    /// Before fog became a block in 1.21.6, terrain and the lightmap were drawn in other ways.
    pub fn work_in(release: &Release) -> bool {
        release.sky.has_fog_block
    }

    pub fn programs(release: &Release) -> Result<Vec<Wanted>> {
        let named = |name: &str, games: &[&str], state| -> Result<Wanted> {
            let games = games.iter().copied().find(|name| release.pipeline(name).is_some());
            Ok(Wanted {
                name: name.into(),
                ..Wanted::named(release, games.unwrap_or(name), state)?
            })
        };
        // Improved Fog is on by default where there is such a setting.
        let water = ["translucent_terrain_improved_fog", "translucent_terrain", "translucent"];
        Ok(vec![
            named("terrain", &["solid_terrain_improved_fog", "solid_terrain", "solid"], SOLID)?,
            named("water", &water, WATER)?,
            named("weather", &["weather", "weather_no_depth_write"], WEATHER)?,
            Wanted::named(release, "lightmap", State::default())?,
            own_clouds(release),
        ])
    }

    pub fn new(gpu: &Gpu) -> Result<Self> {
        let (atlas, blocks) =
            (textures::atlas(), gpu.picture_texture(UVec2::splat(ATLAS_SIDE), MIP_LEVELS));
        for level in 0..MIP_LEVELS {
            let side = ATLAS_SIDE >> level;
            gpu.write(&blocks, level, UVec2::ZERO, &imageops::thumbnail(&atlas, side, side));
        }
        let lightmap = Target::new(gpu, UVec2::splat(16))?;
        Ok(Self {
            blocks: gpu.sampled(&blocks, FilterMode::Linear, AddressMode::ClampToEdge),
            precipitation: gpu.tiled(&textures::precipitation()),
            lights: lightmap.sampled(gpu, FilterMode::Linear),
            lightmap,
            lit_with: Mutex::new(None),
            backdrop: Mutex::new(None),
        })
    }

    /// Draws it once a tick, and whenever its values change.
    pub fn draw_lightmap(&self, frame: &mut Frame, programs: &Programs) -> &Target {
        let light = Lightmap::of(frame.scene, &frame.atmosphere, &frame.release.sky);
        let now = (frame.scene.game_time.floor(), light);
        let before = self.lit_with.lock().unwrap_or_else(PoisonError::into_inner).replace(now);
        if before != Some(now) {
            frame
                .uniforms
                .set("SkyFactor", light.sky_factor)
                .set("BlockFactor", light.block_factor)
                .set("NightVisionFactor", light.night_vision)
                .set("DarknessScale", light.darkness)
                .set("BrightnessFactor", light.brightness)
                .set("SkyLightColor", light.sky_color)
                .set("AmbientColor", light.ambient_color)
                .set("BlockLightTint", Lightmap::BLOCK_TINT)
                .set("NightVisionColor", Lightmap::NIGHT_VISION_COLOR);
            frame.clear(&self.lightmap, Vec4::ONE);
            let screen = Shape::screen(frame.gpu, frame.release);
            frame.draw(programs.get("lightmap"), State::default(), &screen);
        }
        &self.lightmap
    }

    pub fn draw(&self, frame: &mut Frame, programs: &Programs, land: &Land, target: &Target) {
        let scene = frame.scene;
        self.draw_lightmap(frame, programs);
        if frame.release.sky.has_improved_fog {
            self.keep_backdrop(frame, target);
        }
        frame.resume(target);
        frame.bind("Sampler0", &self.blocks);
        frame.bind("Sampler2", &self.lights);
        frame.set_transforms(scene.view(), Vec4::ONE);
        frame
            .uniforms
            .set("TextureSize", Vec2::splat(ATLAS_SIDE as f32))
            .set("ChunkVisibility", 1.0);

        let chunks = land.visible(scene, frame.projection);
        for chunk in &chunks {
            let faces_eye = |&part: &usize| {
                Mesh::normal(part).is_some_and(|normal| chunk.may_face(normal, scene.eye()))
            };
            draw_chunk(frame, programs.get("terrain"), SOLID, chunk, (0..PARTS).filter(faces_eye));
        }
        for chunk in chunks.iter().rev() {
            draw_chunk(frame, programs.get("water"), WATER, chunk, PARTS - 1..PARTS);
        }

        if let Some((_, shape)) = land.clouds.as_ref().filter(|_| !scene.no_clouds) {
            frame.set_transforms(scene.view(), frame.atmosphere.clouds);
            frame.uniforms.set("ModelOffset", clouds::position(scene).1);
            frame.draw(programs.get("clouds"), CLOUDS, shape);
        }
        let columns = rain::mesh(&land.world, scene);
        if !columns.is_empty() {
            frame.bind("Sampler0", &self.precipitation);
            frame.set_transforms(scene.view(), Vec4::ONE);
            frame.draw(programs.get("weather"), WEATHER, &Shape::quads(frame.gpu, &columns));
        }
    }

    fn keep_backdrop(&self, frame: &mut Frame, target: &Target) {
        let mut backdrop = self.backdrop.lock().unwrap_or_else(PoisonError::into_inner);
        if backdrop.as_ref().is_none_or(|kept| kept.size != target.size) {
            *backdrop = Target::new(frame.gpu, target.size).ok();
        }
        if let Some(backdrop) = &*backdrop {
            frame.copy(target, backdrop);
            frame.bind("SkySampler", &backdrop.sampled(frame.gpu, FilterMode::Nearest));
        }
    }
}

fn draw_chunk(
    frame: &mut Frame,
    program: &Program,
    state: State,
    chunk: &ChunkShape,
    parts: impl Iterator<Item = usize>,
) {
    let corner = Vec3::new(chunk.column.x as f32, 0.0, chunk.column.y as f32) * 16.0;
    frame
        .uniforms
        .set("ChunkPosition", corner)
        .set("ModelOffset", corner - frame.scene.eye())
        .set("BufferStartOffsets", chunk.face_starts);
    frame.bind("TerrainVertexBuffer", &chunk.faces);
    let ranges = parts.map(|part| chunk.parts[part].clone()).collect();
    frame.draw_ranges(program, state, &chunk.shape, ranges);
}

/// The game's cloud shaders read a kind of buffer that wgpu does not have.
fn own_clouds(release: &Release) -> Wanted {
    let mut pack = Pack::default();
    let stages = [
        ("vsh", include_str!("../../templates/preview/clouds.vsh")),
        ("fsh", include_str!("../../templates/preview/clouds.fsh")),
    ];
    for (extension, text) in stages {
        pack.insert(
            format!("assets/skywright/shaders/clouds.{extension}"),
            release.loader.dialect.respell(text),
        );
    }
    let pipeline = Pipeline {
        vertex: "skywright:clouds".into(),
        fragment: "skywright:clouds".into(),
        attributes: String::from("Position Color").into(),
        defines: format!("CLOUD_REACH={:?}", clouds::REACH).into(),
        ..Pipeline::default()
    };
    Wanted { name: "clouds".into(), pipeline, state: CLOUDS, own_shaders: Some(pack) }
}
