//! glslang, through its C interface.

use std::ffi::{CStr, CString, c_char};
use std::sync::{LazyLock, Once};

use glslang_sys::*;

use super::watchdog;
use crate::game::{Backend, Release, Stage};

/// The limits that bear on vertex and fragment shaders, as common desktop GPUs have them.
static LIMITS: glslang_resource_t = glslang_resource_t {
    max_lights: 8,
    max_clip_planes: 8,
    max_clip_distances: 8,
    max_cull_distances: 8,
    max_combined_clip_and_cull_distances: 8,
    max_texture_units: 8,
    max_texture_coords: 8,
    max_texture_image_units: 16,
    max_combined_texture_image_units: 80,
    max_vertex_attribs: 16,
    max_draw_buffers: 8,
    max_samples: 4,
    min_program_texel_offset: -8,
    max_program_texel_offset: 7,
    limits: glslang_limits_t::default(),
    // SAFETY: every field is an integer or a flag.
    ..unsafe { std::mem::zeroed() }
};

const AUTO_MAP_ALL: glslang_shader_options_t = glslang_shader_options_t(
    glslang_shader_options_t::AUTO_MAP_BINDINGS.0 | glslang_shader_options_t::AUTO_MAP_LOCATIONS.0,
);

/// The first thing that the compiler objects to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// Counted from 0. An error in linking has none.
    pub line: Option<usize>,
    /// What the message is about, which may be empty.
    pub subject: String,
    pub message: String,
}

/// Runs `work` on threads whose stacks hold glslang's deepest recursion.
pub fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
        let threads = std::thread::available_parallelism().map_or(1, |count| count.get().min(8));
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(128 << 20);
        builder.build().expect("threads can be started")
    });
    POOL.install(work)
}

/// Ends the process without running C++'s destructors, which would crash a thread that is compiling.
pub fn exit(code: u8) -> ! {
    unsafe extern "C" {
        safe fn _exit(code: std::ffi::c_int) -> !;
    }
    let _ = std::io::Write::flush(&mut std::io::stdout());
    _exit(code.into())
}

/// Has glslang build its tables of built-in functions, which takes longer than a pack's shaders.
pub fn warm_up(releases: &[&Release]) {
    for &backend in releases.iter().flat_map(|release| release.backends) {
        drop(compile("", "#version 330\nvoid main() {}", Stage::Vertex, backend));
    }
}

/// Compiles and links one stage, by Vulkan's rules as shaderc does or else by OpenGL's.
pub fn compile(name: &str, text: &str, stage: Stage, backend: Backend) -> Result<(), Refusal> {
    let _running = watchdog::Running::new(name);
    let target =
        (backend != Backend::OpenGl).then_some(glslang_target_language_version_t::SPIRV1_5);
    let options = if backend == Backend::SpirV {
        glslang_shader_options_t::AUTO_MAP_BINDINGS
    } else {
        AUTO_MAP_ALL
    };
    Program::link(text, stage, target, options).map(drop)
}

/// Compiles one stage to SPIR-V 1.0, with any missing locations and bindings filled in.
pub fn to_spirv(name: &str, text: &str, stage: Stage) -> Result<Vec<u32>, Refusal> {
    let _running = watchdog::Running::new(name);

    let program = Program::link(
        text,
        stage,
        Some(glslang_target_language_version_t::SPIRV1_0),
        AUTO_MAP_ALL,
    )?;
    // SAFETY: the program is linked and alive, and `words` has the length that it reports.
    unsafe {
        if glslang_program_map_io(program.program) == 0 {
            return Err(first_error(glslang_program_get_info_log(program.program)));
        }
        glslang_program_SPIRV_generate(program.program, c_stage(stage));
        let mut words = vec![0; glslang_program_SPIRV_get_size(program.program)];
        glslang_program_SPIRV_get(program.program, words.as_mut_ptr());
        Ok(words)
    }
}

fn c_stage(stage: Stage) -> glslang_stage_t {
    match stage {
        Stage::Vertex => glslang_stage_t::Vertex,
        Stage::Fragment => glslang_stage_t::Fragment,
    }
}

struct Program {
    program: *mut glslang_program_t,
    shader: *mut glslang_shader_t,
}

impl Program {
    fn link(
        text: &str,
        stage: Stage,
        spirv: Option<glslang_target_language_version_t>,
        options: glslang_shader_options_t,
    ) -> Result<Self, Refusal> {
        static INITIALIZE: Once = Once::new();
        // SAFETY: it takes no arguments, and `Once` keeps it from racing.
        INITIALIZE.call_once(|| _ = unsafe { glslang_initialize_process() });
        let code = CString::new(text).unwrap_or_default();
        let (client, target_language, messages) = match spirv {
            Some(_) => (
                glslang_client_t::Vulkan,
                glslang_target_language_t::SPIRV,
                glslang_messages_t::SPV_RULES | glslang_messages_t::VULKAN_RULES,
            ),
            None => (
                glslang_client_t::None,
                glslang_target_language_t::None,
                glslang_messages_t::DEFAULT,
            ),
        };
        let input = glslang_input_t {
            language: glslang_source_t::GLSL,
            stage: c_stage(stage),
            client,
            client_version: glslang_target_client_version_t::Vulkan1_2,
            target_language,
            target_language_version: spirv.unwrap_or(glslang_target_language_version_t::SPIRV1_0),
            code: code.as_ptr(),
            default_version: 110,
            default_profile: glslang_profile_t::None,
            force_default_version_and_profile: 0,
            forward_compatible: 0,
            messages,
            resource: &LIMITS,
            callbacks: glsl_include_callbacks_t {
                include_system: None,
                include_local: None,
                free_include_result: None,
            },
            callbacks_ctx: std::ptr::null_mut(),
        };
        // SAFETY: `input` and `code` outlive every call that reads them, and `linked` frees both
        // objects exactly once.
        unsafe {
            let linked =
                Self { program: glslang_program_create(), shader: glslang_shader_create(&input) };
            glslang_shader_set_options(linked.shader, options.0 as _);
            glslang_shader_set_preprocessed_code(linked.shader, code.as_ptr());
            if glslang_shader_parse(linked.shader, &input) == 0 {
                return Err(first_error(glslang_shader_get_info_log(linked.shader)));
            }
            glslang_program_add_shader(linked.program, linked.shader);
            if glslang_program_link(linked.program, messages.0 as _) == 0 {
                return Err(first_error(glslang_program_get_info_log(linked.program)));
            }
            Ok(linked)
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: both were created in `link`. The program refers to the shader, so it goes first.
        unsafe {
            glslang_program_delete(self.program);
            glslang_shader_delete(self.shader);
        }
    }
}

/// # Safety
/// `log` has to point to a live C string.
unsafe fn first_error(log: *const c_char) -> Refusal {
    // SAFETY: the caller promises this.
    Refusal::from_log(&unsafe { CStr::from_ptr(log) }.to_string_lossy())
}

impl Refusal {
    /// Reads `ERROR: 0:12: 'subject' : message` or `ERROR: Linking vertex stage: message`.
    pub fn from_log(log: &str) -> Self {
        let error = log.split_once("ERROR: ").map_or(log, |(_, error)| error);
        let (first, rest) = error.split_once('\n').unwrap_or((error, ""));
        let located = first
            .strip_prefix("0:")
            .and_then(|it| it.split_once(": '"))
            .and_then(|(line, rest)| Some((line.parse::<usize>().ok()?, rest.split_once("' : ")?)));
        match located {
            Some((line, (subject, message))) => Self {
                line: Some(line.saturating_sub(1)),
                subject: subject.into(),
                message: message.trim().into(),
            },
            None => {
                let message = first.split_once(" stage: ").map_or(first, |(_, message)| message);
                // A function with no body is named on the next line.
                let subject = rest.strip_prefix("    ").and_then(|it| it.split('(').next());
                Self {
                    line: None,
                    subject: subject.unwrap_or_default().into(),
                    message: message.trim().into(),
                }
            }
        }
    }
}
