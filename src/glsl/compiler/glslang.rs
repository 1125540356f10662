//! glslang, through its C interface.

use std::ffi::{CStr, CString, c_char};
use std::sync::Once;

use glslang_sys::*;

use super::job::{Answer, Job, Rules};

/// Holds glslang's deepest recursion, on the longest statement that the preprocessor lets through.
pub const STACK_BYTES: usize = 128 << 20;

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

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// So many threads on which [`run`] is safe.
pub fn threads(count: usize) -> rayon::ThreadPool {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES);
    builder.build().expect("threads can be started")
}

/// Compiles and links one stage, on this thread.
pub fn run(job: &Job) -> Answer {
    static INITIALIZE: Once = Once::new();
    // SAFETY: it takes no arguments, and `Once` keeps it from racing.
    INITIALIZE.call_once(|| _ = unsafe { glslang_initialize_process() });
    let code = CString::new(&*job.text).unwrap_or_default();
    let input = input_for(job, &code);
    let options = match job.rules {
        Rules::Located => glslang_shader_options_t::AUTO_MAP_BINDINGS,
        _ => AUTO_MAP_ALL,
    };
    // SAFETY: `input` and `code` outlive both objects, which `Objects` frees exactly once. Each log
    // is copied while its object lives, and `spirv` has the length that the program reports.
    unsafe {
        let objects =
            Objects { program: glslang_program_create(), shader: glslang_shader_create(&input) };
        let Objects { program, shader } = objects;
        glslang_shader_set_options(shader, options.0 as _);
        glslang_shader_set_preprocessed_code(shader, code.as_ptr());
        let is_parsed = glslang_shader_parse(shader, &input) != 0;
        let mut log = text_of(glslang_shader_get_info_log(shader));
        if !is_parsed {
            return Answer::from_log(&log, true);
        }
        glslang_program_add_shader(program, shader);
        let wants_spirv = job.rules == Rules::Preview;
        let is_linked = glslang_program_link(program, input.messages.0 as _) != 0
            && (!wants_spirv || glslang_program_map_io(program) != 0);
        log += &text_of(glslang_program_get_info_log(program));
        let mut answer = Answer::from_log(&log, !is_linked);
        if is_linked && wants_spirv {
            glslang_program_SPIRV_generate(program, input.stage);
            answer.spirv = vec![0; glslang_program_SPIRV_get_size(program)];
            glslang_program_SPIRV_get(program, answer.spirv.as_mut_ptr());
        }
        answer
    }
}

/// The game has shaderc target Vulkan 1.2, and so SPIR-V 1.5 (`GlslCompiler`).
fn input_for(job: &Job, code: &CStr) -> glslang_input_t {
    let (client, target_language, rules) = match job.rules {
        Rules::OpenGl => {
            (glslang_client_t::None, glslang_target_language_t::None, glslang_messages_t::DEFAULT)
        }
        _ => (
            glslang_client_t::Vulkan,
            glslang_target_language_t::SPIRV,
            glslang_messages_t::SPV_RULES | glslang_messages_t::VULKAN_RULES,
        ),
    };
    glslang_input_t {
        language: glslang_source_t::GLSL,
        stage: if job.is_vertex { glslang_stage_t::Vertex } else { glslang_stage_t::Fragment },
        client,
        client_version: glslang_target_client_version_t::Vulkan1_2,
        target_language,
        target_language_version: match job.rules {
            Rules::Vulkan | Rules::Located => glslang_target_language_version_t::SPIRV1_5,
            Rules::OpenGl | Rules::Preview => glslang_target_language_version_t::SPIRV1_0,
        },
        code: code.as_ptr(),
        default_version: 110,
        default_profile: glslang_profile_t::None,
        force_default_version_and_profile: 0,
        forward_compatible: 0,
        messages: rules | glslang_messages_t::CASCADING_ERRORS,
        resource: &LIMITS,
        callbacks: glsl_include_callbacks_t {
            include_system: None,
            include_local: None,
            free_include_result: None,
        },
        callbacks_ctx: std::ptr::null_mut(),
    }
}

struct Objects {
    program: *mut glslang_program_t,
    shader: *mut glslang_shader_t,
}

impl Drop for Objects {
    fn drop(&mut self) {
        // SAFETY: both were created in `run`. The program refers to the shader, so it goes first.
        unsafe {
            glslang_program_delete(self.program);
            glslang_shader_delete(self.shader);
        }
    }
}

/// # Safety
/// `log` has to point to a live C string.
unsafe fn text_of(log: *const c_char) -> String {
    // SAFETY: the caller promises this.
    unsafe { CStr::from_ptr(log) }.to_string_lossy().into_owned()
}
