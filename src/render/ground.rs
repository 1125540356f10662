//! The passes that follow the sky: the lightmap, terrain, water, clouds and rain.

use std::sync::{Mutex, PoisonError};

use bytemuck::bytes_of;
use glam::{IVec2, IVec3, UVec2, Vec3, Vec4};
use image::imageops;
use wgpu::{AddressMode, BlendState, FilterMode};

use super::frame::{Frame, Shape};
use super::gpu::{Gpu, Sampled, Target};
use super::land::{ChunkShape, Land};
use super::program::Wanted;
use crate::game::sky::Lightmap;
use crate::game::{Pipeline, Release};
use crate::pack::Pack;
use crate::world::textures::{self, ATLAS_SIDE, MIP_LEVELS};
use crate::world::{Mesh, PARTS, clouds, rain};

pub struct GroundPasses {
    blocks: Sampled,
    precipitation: Sampled,
    lightmap: (Target, Sampled),
    /// The tick and the values that the lightmap was last drawn with.
    lit_with: Mutex<Option<(f64, Lightmap)>>,
    triangle: Shape,
}

impl GroundPasses {
    pub fn programs(release: &Release) -> Vec<Wanted> {
        let named = |name, games: &[&str]| {
            let pipeline =
                games.iter().find_map(|name| release.pipeline(name)).cloned().unwrap_or_default();
            Wanted { name, pipeline, writes_depth: Some(true), ..Wanted::default() }
        };
        let blend = Some(BlendState::ALPHA_BLENDING);
        vec![
            Wanted { writes_depth: None, ..named("lightmap", &["lightmap"]) },
            named("terrain", &["solid_terrain"]),
            Wanted { blend, two_sided: true, ..named("water", &["translucent_terrain"]) },
            Wanted {
                blend,
                two_sided: true,
                writes_depth: Some(false),
                ..named("weather", &["weather", "weather_no_depth_write"])
            },
            Wanted { blend, ..own_clouds(release) },
        ]
    }

    pub fn new(gpu: &Gpu) -> Self {
        let (atlas, blocks) =
            (textures::atlas(), gpu.picture_texture(UVec2::splat(ATLAS_SIDE), MIP_LEVELS));
        for level in 0..MIP_LEVELS {
            let side = ATLAS_SIDE >> level;
            gpu.write(&blocks, level, UVec2::ZERO, &imageops::thumbnail(&atlas, side, side));
        }
        let lightmap =
            Target::new(gpu, UVec2::splat(16)).expect("every GPU has textures of this size");
        let lights =
            gpu.sampled(lightmap.color.texture(), FilterMode::Linear, AddressMode::ClampToEdge);
        Self {
            blocks: gpu.sampled(&blocks, FilterMode::Linear, AddressMode::ClampToEdge),
            precipitation: gpu.tiled(&textures::precipitation(), FilterMode::Nearest),
            lightmap: (lightmap, lights),
            lit_with: Mutex::new(None),
            triangle: Shape::fan(gpu, &[Default::default(); 3]),
        }
    }

    /// Draws it once a tick, and whenever its values change.
    pub fn draw_lightmap(&self, frame: &mut Frame) -> &Target {
        let light = Lightmap::of(frame.scene, &frame.atmosphere, frame.rules);
        let now = Some((frame.scene.game_time.floor(), light));
        if std::mem::replace(
            &mut *self.lit_with.lock().unwrap_or_else(PoisonError::into_inner),
            now,
        ) != now
        {
            frame.set(
                "LightmapInfo",
                &[
                    ("SkyFactor", bytes_of(&light.sky_factor)),
                    ("BlockFactor", bytes_of(&light.block_factor)),
                    ("NightVisionFactor", bytes_of(&light.night_vision)),
                    ("DarknessScale", bytes_of(&light.darkness)),
                    ("BrightnessFactor", bytes_of(&light.brightness)),
                    ("SkyLightColor", bytes_of(&light.sky_color)),
                    ("AmbientColor", bytes_of(&light.ambient_color)),
                    ("BlockLightTint", bytes_of(&Lightmap::BLOCK_TINT)),
                    ("NightVisionColor", bytes_of(&Lightmap::NIGHT_VISION_COLOR)),
                ],
            );
            frame.begin(&self.lightmap.0, Some(Vec4::ONE));
            frame.use_program("lightmap", &self.blocks, None);
            frame.draw(&self.triangle, self.triangle.all());
        }
        &self.lightmap.0
    }

    pub fn draw(&self, frame: &mut Frame, land: &Land, target: &Target) {
        let (scene, lights) = (frame.scene, Some(&self.lightmap.1));
        self.draw_lightmap(frame);
        frame.begin(target, None);
        let chunks = land.visible(scene, frame.projection);

        frame.use_program("terrain", &self.blocks, lights);
        for chunk in &chunks {
            let faces_eye = |&part: &usize| {
                Mesh::normal(part).is_some_and(|normal| chunk.may_face(normal, scene.eye()))
            };
            draw_chunk(frame, chunk, (0..PARTS).filter(faces_eye));
        }
        frame.use_program("water", &self.blocks, lights);
        chunks.iter().rev().for_each(|chunk| draw_chunk(frame, chunk, [PARTS - 1].into_iter()));

        if let Some((_, shape)) = land.clouds.as_ref().filter(|_| !scene.no_clouds) {
            frame.use_program("clouds", &self.blocks, None);
            frame.set_transforms(scene.view(), frame.atmosphere.clouds, clouds::position(scene).1);
            frame.draw(shape, shape.all());
        }
        let columns = rain::mesh(&land.world, scene);
        if !columns.is_empty() {
            let shape = Shape::quads(frame.gpu(), &columns);
            frame.use_program("weather", &self.precipitation, lights);
            frame.set_transforms(scene.view(), Vec4::ONE, Vec3::ZERO);
            frame.draw(&shape, shape.all());
        }
    }
}

fn draw_chunk(frame: &mut Frame, chunk: &ChunkShape, parts: impl Iterator<Item = usize>) {
    let mut ranges =
        parts.map(|part| chunk.parts[part].clone()).filter(|range| !range.is_empty()).peekable();
    if ranges.peek().is_some() {
        let (view, size) = (frame.scene.view(), IVec2::splat(ATLAS_SIDE as i32));
        let corner = IVec3::new(chunk.column.x, 0, chunk.column.y) * 16;
        // Releases share these out differently between the two blocks.
        let values = [
            ("ModelViewMat", bytes_of(&view)),
            ("TextureSize", bytes_of(&size)),
            ("ChunkPosition", bytes_of(&corner)),
            ("ChunkVisibility", bytes_of(&1.0_f32)),
        ];
        ["ChunkSection", "TerrainUniform"].into_iter().for_each(|block| frame.set(block, &values));
    }
    ranges.for_each(|range| frame.draw(&chunk.shape, range));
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
            release.dialect.respell(text),
        );
    }
    let pipeline = Pipeline {
        vertex: "skywright:clouds".into(),
        fragment: "skywright:clouds".into(),
        attributes: String::from("Position Color").into(),
        defines: format!("CLOUD_REACH={:?}", clouds::REACH).into(),
        ..Pipeline::default()
    };
    Wanted {
        name: "clouds",
        pipeline,
        writes_depth: Some(true),
        own_shaders: Some(pack),
        ..Wanted::default()
    }
}
