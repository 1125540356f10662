//! The two draws that cover the screen, the disc's and the sun's, on Mesa's OpenGL. That is given the
//! pack's text as the game gives it, with no translation.

#[path = "../../../tests/suite/mesa.rs"]
mod mesa;

use glam::{UVec2, Vec2};
use glow::HasContext;
use skywright::game::Release;
use skywright::game::sky::mesh::Vertex;
use skywright::game::sky::pass::{Draw, Part, Pass};
use skywright::game::sky::{Atmosphere, Scene};
use skywright::glsl::{Sources, translate};
use skywright::pack::{Pack, Stack, Vanilla};

use crate::timing::median;
use mesa::Mesa;

const BLOCKS: [&str; 4] = ["DynamicTransforms", "Projection", "Globals", "Fog"];
const SHEET: &str = "assets/skywright/textures/sky/sheet.png";

/// One pack's sky, ready to draw. Only one may exist at a time on a thread.
pub struct OpenGlSky {
    mesa: Mesa,
    release: &'static Release,
    size: UVec2,
    disc: glow::Program,
    sun: glow::Program,
    /// One for each of the [`BLOCKS`].
    buffers: [Option<glow::Buffer>; 4],
}

impl OpenGlSky {
    /// `release` has its uniforms in blocks. The pack's sheet stands in for the whole atlas.
    pub fn new(pack: &Pack, release: &'static Release, size: UVec2) -> Self {
        let mesa = Mesa::new();
        let stack = Stack::new(std::slice::from_ref(pack), &Vanilla::built_in(release));
        let [disc, sun] = [Part::Disc, Part::Sun].map(|part| {
            let pipeline = release.pipeline(part.pipeline(release.recipe).unwrap()).unwrap();
            let [vertex, fragment] = translate::units(&Sources::new(&stack), pipeline).unwrap();
            mesa.link(&vertex.text, &fragment.text, &pipeline.attributes).unwrap()
        });
        let sheet = image::load_from_memory(&pack.read(SHEET).unwrap()).unwrap().into_rgba8();
        let gl = &mesa.gl;
        // SAFETY: the context is current, and the sheet holds all the texels that are read.
        unsafe {
            let (width, height) = (sheet.width() as i32, sheet.height() as i32);
            let texels = glow::PixelUnpackData::Slice(Some(&sheet));
            gl.bind_texture(glow::TEXTURE_2D, gl.create_texture().ok());
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                glow::RGBA8 as i32,
                width,
                height,
                0,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                texels,
            );
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::NEAREST),
                (glow::TEXTURE_MAG_FILTER, glow::NEAREST),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32);
            }

            let screen = gl.create_renderbuffer().ok();
            gl.bind_renderbuffer(glow::RENDERBUFFER, screen);
            gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, size.x as i32, size.y as i32);
            gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
            gl.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::RENDERBUFFER,
                screen,
            );
            gl.viewport(0, 0, size.x as i32, size.y as i32);

            let stride = size_of::<Vertex>() as i32;
            gl.bind_vertex_array(gl.create_vertex_array().ok());
            gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
            for (location, floats, offset) in [(0, 3, 0), (1, 2, std::mem::offset_of!(Vertex, uv))]
            {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(
                    location,
                    floats,
                    glow::FLOAT,
                    false,
                    stride,
                    offset as i32,
                );
            }
        }
        // SAFETY: the context is current.
        let buffers = BLOCKS.map(|_| unsafe { gl.create_buffer().ok() });
        Self { mesa, release, size, disc, sun, buffers }
    }

    /// Seconds to clear the screen and draw both.
    pub fn frame(&self, scene: &Scene) -> f64 {
        let (rules, recipe) = (&self.release.sky, self.release.recipe);
        let air = Atmosphere::of(scene, rules);
        let pass =
            Pass { scene, rules, recipe, atmosphere: &air, corners: &|_| [Vec2::ZERO, Vec2::ONE] };
        let mut draws = pass.draws();
        draws.retain(|draw| matches!(draw.part, Part::Disc | Part::Sun));
        let gl = &self.mesa.gl;
        // SAFETY: the context is current.
        median(9, || unsafe {
            gl.clear(glow::COLOR_BUFFER_BIT);
            draws.iter().for_each(|draw| self.draw(draw, scene, &air));
            gl.finish();
        })
    }

    fn draw(&self, draw: &Draw, scene: &Scene, air: &Atmosphere) {
        let size = self.size.as_vec2();
        let projection = scene.projection(size.x / size.y, &self.release.sky);
        let floats_of = |member: &str| match member {
            "ModelViewMat" => draw.model_view.to_cols_array().to_vec(),
            "ProjMat" => projection.to_cols_array().to_vec(),
            "ColorModulator" => draw.color.to_array().to_vec(),
            "ScreenSize" => size.to_array().to_vec(),
            "FogColor" => air.fog.color.to_array().to_vec(),
            "FogSkyEnd" => vec![air.fog.sky_end],
            _ => Vec::new(),
        };
        let (gl, is_sun) = (&self.mesa.gl, draw.part == Part::Sun);
        let program = if is_sun { self.sun } else { self.disc };
        // SAFETY: the context is current, and each buffer holds all that is read from it.
        unsafe {
            gl.use_program(Some(program));
            for (slot, name) in (0..).zip(BLOCKS) {
                let Some(index) = gl.get_uniform_block_index(program, name) else { continue };
                let mut block = [0.0_f32; 64];
                for member in &self.release.block(name).unwrap().members {
                    let floats = floats_of(&member.name);
                    block[member.offset as usize / 4..][..floats.len()].copy_from_slice(&floats);
                }
                gl.uniform_block_binding(program, index, slot);
                gl.bind_buffer_base(glow::UNIFORM_BUFFER, slot, self.buffers[slot as usize]);
                gl.buffer_data_u8_slice(
                    glow::UNIFORM_BUFFER,
                    bytemuck::cast_slice(&block),
                    glow::STREAM_DRAW,
                );
            }
            if is_sun {
                gl.enable(glow::BLEND);
                gl.blend_func_separate(glow::SRC_ALPHA, glow::ONE, glow::ONE, glow::ZERO);
            } else {
                gl.disable(glow::BLEND);
            }
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(&draw.vertices),
                glow::STREAM_DRAW,
            );
            // A fan of four corners makes the same triangles as the game's quad.
            gl.draw_arrays(glow::TRIANGLE_FAN, 0, draw.vertices.len() as i32);
        }
    }
}
