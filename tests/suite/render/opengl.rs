//! Translation keeps a shader's meaning: Mesa's OpenGL, given the text as it is, draws the same.

mod generator;
mod integers;
mod surfaces;

use glam::{UVec2, Vec2, Vec3};
use glow::HasContext;
use image::{Rgba, RgbaImage, imageops};
use proptest::prelude::*;
use skywright::game::sky::Scene;
use skywright::game::sky::mesh::Vertex;
use skywright::render::{Draw, Setup, Uniforms};

use crate::mesa::Mesa;
use crate::support::*;

const SIDE: u32 = 16;

const COVER_SCREEN: &str = "#version 330
    in vec3 Position;
    void main() { gl_Position = vec4(Position.xy, 0, 1); }";

/// A quad over the whole screen, whose corners differ in everything.
fn quad() -> [Vertex; 4] {
    let vertex = |position: [f32; 3], uv: [f32; 2], color| Vertex {
        position: Vec3::from(position),
        uv: Vec2::from(uv),
        color,
        ..Vertex::default()
    };
    [
        vertex([-1.0, -1.0, 0.5], [0.0, 0.1], [255, 0, 30, 255]),
        vertex([1.0, -1.0, -0.3], [0.9, -0.4], [10, 200, 60, 128]),
        vertex([1.0, 1.0, 0.1], [0.7, 1.0], [90, 20, 250, 0]),
        vertex([-1.0, 1.0, -0.8], [-0.6, 0.5], [168, 160, 12, 77]),
    ]
}

/// 5 by 3, with no two texels alike.
fn texture() -> RgbaImage {
    RgbaImage::from_fn(5, 3, |x, y| {
        Rgba(
            [50 * x + 9 * y, 250 - 80 * y - 7 * x, 17 * (3 * x + y), 40 * (x + y)]
                .map(|level| level as u8),
        )
    })
}

/// Draws as the game would: the quad as two triangles, and the texture nearest and repeating.
fn on_opengl(vertex: &str, fragment: &str) -> RgbaImage {
    let mesa = Mesa::new();
    let program = mesa.link(vertex, fragment, &["Position", "UV0", "Color"].map(String::from));
    let program = program.unwrap_or_else(|log| panic!("{log}\n{vertex}\n{fragment}"));
    let (gl, side, mut picture) = (&mesa.gl, SIDE as i32, RgbaImage::new(SIDE, SIDE));
    let vertices = quad();
    // SAFETY: the context is current, and each buffer holds all that is read from it or into it.
    unsafe {
        let colors = gl.create_renderbuffer().ok();
        gl.bind_renderbuffer(glow::RENDERBUFFER, colors);
        gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, side, side);
        gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
        let first = glow::COLOR_ATTACHMENT0;
        gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, first, glow::RENDERBUFFER, colors);

        gl.bind_vertex_array(gl.create_vertex_array().ok());
        let fill = |kind, bytes: &[u8]| {
            gl.bind_buffer(kind, gl.create_buffer().ok());
            gl.buffer_data_u8_slice(kind, bytes, glow::STATIC_DRAW);
        };
        let attribute = |location, count, kind, bytes: &[u8]| {
            fill(glow::ARRAY_BUFFER, bytes);
            gl.vertex_attrib_pointer_f32(location, count, kind, true, 0, 0);
            gl.enable_vertex_attrib_array(location);
        };
        attribute(0, 3, glow::FLOAT, bytemuck::bytes_of(&vertices.map(|vertex| vertex.position)));
        attribute(1, 2, glow::FLOAT, bytemuck::bytes_of(&vertices.map(|vertex| vertex.uv)));
        attribute(2, 4, glow::UNSIGNED_BYTE, vertices.map(|vertex| vertex.color).as_flattened());
        fill(glow::ELEMENT_ARRAY_BUFFER, &[0, 1, 2, 2, 3, 0]);

        let (flat, texels) = (glow::TEXTURE_2D, texture());
        gl.bind_texture(flat, gl.create_texture().ok());
        let data = glow::PixelUnpackData::Slice(Some(&texels));
        gl.tex_image_2d(
            flat,
            0,
            glow::RGBA8 as i32,
            5,
            3,
            0,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            data,
        );
        for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
            gl.tex_parameter_i32(flat, filter, glow::NEAREST as i32);
        }

        gl.viewport(0, 0, side, side);
        gl.use_program(Some(program));
        gl.draw_elements(glow::TRIANGLES, 6, glow::UNSIGNED_BYTE, 0);
        let pixels = glow::PixelPackData::Slice(Some(&mut picture));
        gl.read_pixels(0, 0, side, side, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
    }
    assert!(picture.pixels().all(|pixel| pixel[3] == 255), "OpenGL drew nothing");
    imageops::flip_vertical(&picture)
}

fn on_wgpu(vertex: &str, fragment: &str) -> RgbaImage {
    let pack = pack_of(&[
        ("shaders/core/rendertype_outline.vsh", vertex),
        ("shaders/core/rendertype_outline.fsh", fragment),
    ]);
    let draw = Draw {
        pipeline: "outline_no_cull",
        vertices: &quad(),
        texture: &texture(),
        uniforms: Uniforms::default(),
    };
    let renderer = renderer_with(&[pack], release("26.1"), Setup::default());
    let picture = renderer.draw_alone(&draw, &Scene::default(), UVec2::splat(SIDE));
    picture.unwrap_or_else(|error| panic!("{error}\n{vertex}\n{fragment}"))
}

/// `body` works on the integers `a`, `b` and `c`, which are the pixel's place and then its colour.
fn assert_alike(functions: &str, body: &str) {
    let fragment = format!(
        "#version 330
        out vec4 color;
        {functions}
        void main() {{
            int a = int(gl_FragCoord.x), b = int(gl_FragCoord.y), c = 7;
            {body}
            color = vec4(vec3(ivec3(a, b, c) & 255) / 255.0, 1.0);
        }}"
    );
    assert!(on_wgpu(COVER_SCREEN, &fragment) == on_opengl(COVER_SCREEN, &fragment), "{fragment}");
}

#[test]
fn a_default_falls_through_and_shares_labels_wherever_it_stands() {
    assert_alike(
        "",
        "switch (a) { case 1: c += 1; default: c += 10; case 2: c += 100; break; case 3: c = 0; }
        switch (b) { default: case 4: case 5: a += 20; break; case 6: case 7: int d = 3; b += d; }
        switch (uint(b)) { case 1u: case 0u: default: a += 40; }
        switch (a & 7) { case 0: case 1: b += 1; case 2: b += 50; case 3: b += 100; }",
    );
}

#[test]
fn built_in_functions_that_naga_lacks_are_supplied() {
    assert_alike(
        "",
        "vec2 whole; vec2 part = modf(vec2(a - 8, b) * 0.75, whole);
        a = int(whole.x + part.y * 4.0); b = int(whole.y * 8.0 + part.x * 4.0);
        c = int(round(inverse(mat3(1, 2, 0, 0, 1, 4, 0, 0, 2))[0][2] * 8.0));
        c += int(outerProduct(vec2(a, 2), vec3(1, 2, 3))[2][0]);",
    );
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn generated_shaders_draw_the_same(seed in any::<i64>().no_shrink()) {
        let (functions, body) = integers::shader(seed);
        assert_alike(&functions, &body);
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    /// Two drivers may round floats differently, so a colour may be off by one.
    #[test]
    fn generated_floats_varyings_and_textures_draw_the_same(seed in any::<i64>().no_shrink()) {
        let surfaces::Shaders { vertex, fragment, results } = surfaces::shaders(seed);
        let (ours, expected) = (on_wgpu(&vertex, &fragment), on_opengl(&vertex, &fragment));
        let mut wrong = std::collections::BTreeSet::new();
        for (x, y, pixel) in expected.enumerate_pixels() {
            for channel in (0..3).filter(|&channel| pixel[channel].abs_diff(ours[(x, y)][channel]) > 1) {
                wrong.insert(&results[3 * (SIDE - 1 - y) as usize + channel]);
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}\n{vertex}");
    }
}
