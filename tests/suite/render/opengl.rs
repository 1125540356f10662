//! Translation keeps a shader's meaning: Mesa's OpenGL, given the text as it is, draws the same.

mod generator;

use glam::UVec2;
use glow::HasContext;
use image::{RgbaImage, imageops};
use proptest::prelude::*;
use skywright::game::sky::Scene;
use skywright::game::sky::mesh::Vertex;
use skywright::render::{Draw, Setup, Uniforms};

use crate::mesa::Mesa;
use crate::support::*;

const SIDE: u32 = 16;

const COVER_SCREEN: &str = "#version 330
    void main() { gl_Position = vec4(gl_VertexID % 3 != 0 ? 1 : -1, gl_VertexID < 2 ? -1 : 1, 0, 1); }";

fn on_opengl(fragment: &str) -> RgbaImage {
    let mesa = Mesa::new();
    let program = mesa.link(COVER_SCREEN, fragment, &[]);
    let program = program.unwrap_or_else(|log| panic!("{log}\n{fragment}"));
    let (gl, side, mut picture) = (&mesa.gl, SIDE as i32, RgbaImage::new(SIDE, SIDE));
    // SAFETY: the context is current, and the picture holds all the pixels that are read.
    unsafe {
        let colors = gl.create_renderbuffer().ok();
        gl.bind_renderbuffer(glow::RENDERBUFFER, colors);
        gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, side, side);
        gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
        let first = glow::COLOR_ATTACHMENT0;
        gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, first, glow::RENDERBUFFER, colors);
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        gl.viewport(0, 0, side, side);
        gl.use_program(Some(program));
        gl.draw_arrays(glow::TRIANGLE_FAN, 0, 4);
        let pixels = glow::PixelPackData::Slice(Some(&mut picture));
        gl.read_pixels(0, 0, side, side, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
    }
    imageops::flip_vertical(&picture)
}

fn on_wgpu(fragment: &str) -> RgbaImage {
    let pack =
        pack_of(&[("shaders/core/gui.vsh", COVER_SCREEN), ("shaders/core/gui.fsh", fragment)]);
    let draw = Draw {
        pipeline: "gui",
        vertices: &[Vertex::default(); 4],
        texture: &RgbaImage::new(1, 1),
        uniforms: Uniforms::default(),
    };
    let renderer = renderer_with(&[pack], release("26.1"), Setup::default());
    let picture = renderer.draw_alone(&draw, &Scene::default(), UVec2::splat(SIDE));
    picture.unwrap_or_else(|error| panic!("{error}\n{fragment}"))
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
    let expected = on_opengl(&fragment);
    assert!(expected.pixels().all(|pixel| pixel[3] == 255), "OpenGL drew nothing");
    assert!(on_wgpu(&fragment) == expected, "{fragment}");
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
        let (functions, body) = generator::shader(seed);
        assert_alike(&functions, &body);
    }
}
