//! Mesa's OpenGL with no window: the driver that the game hands its shaders to on Linux.

use std::sync::LazyLock;

use glow::HasContext;
use khronos_egl as egl;
use skywright::game::Stage;

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;
const INSTALL: &str = "these tests need Mesa's OpenGL: install libegl1 and libgl1-mesa-dri";

static EGL: LazyLock<egl::DynamicInstance<egl::EGL1_5>> = LazyLock::new(|| {
    // SAFETY: the system's libEGL is what it says.
    unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }.expect(INSTALL)
});

/// A core context, current on the thread that made it. To draw, bind a framebuffer of your own.
pub struct Mesa {
    pub gl: glow::Context,
    display: egl::Display,
    context: egl::Context,
}

impl Mesa {
    /// Asks for OpenGL 3.3, as the game does.
    pub fn new() -> Self {
        // SAFETY: this platform has no native display.
        let display = unsafe {
            EGL.get_platform_display(
                PLATFORM_SURFACELESS,
                egl::DEFAULT_DISPLAY,
                &[egl::ATTRIB_NONE],
            )
        };
        let display = display.expect(INSTALL);
        EGL.initialize(display).expect(INSTALL);
        EGL.bind_api(egl::OPENGL_API).expect(INSTALL);
        let wanted =
            [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
        let config = EGL.choose_first_config(display, &wanted).ok().flatten().expect(INSTALL);
        let version = [egl::CONTEXT_MAJOR_VERSION, 3, egl::CONTEXT_MINOR_VERSION, 3, egl::NONE];
        let context = EGL.create_context(display, config, None, &version).expect(INSTALL);
        EGL.make_current(display, None, None, Some(context)).expect(INSTALL);
        let find = |name: &str| EGL.get_proc_address(name).map_or(std::ptr::null(), |f| f as _);
        // SAFETY: the context is current.
        let gl = unsafe { glow::Context::from_loader_function(find) };
        Self { gl, display, context }
    }

    /// Compiles one stage, or gives the driver's log.
    pub fn compile(&self, stage: Stage, text: &str) -> Result<glow::Shader, String> {
        let kind = match stage {
            Stage::Vertex => glow::VERTEX_SHADER,
            Stage::Fragment => glow::FRAGMENT_SHADER,
        };
        // SAFETY: the context is current, and the shader is its own.
        unsafe {
            let shader = self.gl.create_shader(kind)?;
            self.gl.shader_source(shader, text);
            self.gl.compile_shader(shader);
            if self.gl.get_shader_compile_status(shader) {
                return Ok(shader);
            }
            Err(format!("{stage:?} stage: {}", self.gl.get_shader_info_log(shader)))
        }
    }

    /// Compiles and links a pair, binding `attributes` by name in their order as the game does.
    pub fn link(
        &self,
        vertex: &str,
        fragment: &str,
        attributes: &[String],
    ) -> Result<glow::Program, String> {
        let shaders =
            [self.compile(Stage::Vertex, vertex)?, self.compile(Stage::Fragment, fragment)?];
        // SAFETY: the context is current, and the program and shaders are its own.
        unsafe {
            let program = self.gl.create_program()?;
            for shader in shaders {
                self.gl.attach_shader(program, shader);
            }
            for (location, name) in (0..).zip(attributes) {
                self.gl.bind_attrib_location(program, location, name);
            }
            self.gl.link_program(program);
            if self.gl.get_program_link_status(program) {
                return Ok(program);
            }
            Err(format!("linking: {}", self.gl.get_program_info_log(program)))
        }
    }
}

impl Drop for Mesa {
    fn drop(&mut self) {
        // The display stays, since other threads share it.
        let _ = EGL.make_current(self.display, None, None, None);
        let _ = EGL.destroy_context(self.display, self.context);
    }
}

#[test]
fn the_driver_links_a_good_pair_and_names_what_is_wrong_with_others() {
    let vertex =
        "#version 330\nin vec4 B; out vec4 tint; void main() { gl_Position = B; tint = B; }";
    let fragment = |input: &str| {
        format!("#version 330\nin {input}; out vec4 color; void main() {{ color = tint.xyzz; }}")
    };
    let mesa = Mesa::new();
    let program = mesa.link(vertex, &fragment("vec4 tint"), &["A".into(), "B".into()]).unwrap();
    // SAFETY: the context is current.
    assert_eq!(unsafe { mesa.gl.get_attrib_location(program, "B") }, Some(1));
    assert!(mesa.link(vertex, &fragment("vec3 tint"), &[]).unwrap_err().starts_with("linking"));
    assert!(mesa.link(vertex, &fragment("vec4 other"), &[]).unwrap_err().starts_with("Fragment"));
}
