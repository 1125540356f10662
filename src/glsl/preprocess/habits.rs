//! Whose preprocessor is followed, and the macros that it defines by itself.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::game::{Backend, Stage};
use crate::glsl::compiler::{Compiler, Job, Rules};
use crate::sync::lock;

/// The extensions that Mesa 22.3's software driver offers to shaders, without `GL_`.
const MESA_EXTENSIONS: &str = "AMD_conservative_depth AMD_gpu_shader_int64 \
    AMD_shader_stencil_export AMD_shader_trinary_minmax AMD_texture_texture4 \
    AMD_vertex_shader_layer AMD_vertex_shader_viewport_index ARB_ES3_1_compatibility \
    ARB_ES3_2_compatibility ARB_arrays_of_arrays ARB_compute_shader ARB_conservative_depth \
    ARB_cull_distance ARB_derivative_control ARB_draw_buffers ARB_draw_instanced \
    ARB_enhanced_layouts ARB_explicit_attrib_location ARB_explicit_uniform_location \
    ARB_fragment_coord_conventions ARB_fragment_layer_viewport ARB_gpu_shader5 \
    ARB_gpu_shader_fp64 ARB_gpu_shader_int64 ARB_post_depth_coverage ARB_sample_shading \
    ARB_separate_shader_objects ARB_shader_atomic_counter_ops ARB_shader_atomic_counters \
    ARB_shader_ballot ARB_shader_bit_encoding ARB_shader_clock ARB_shader_draw_parameters \
    ARB_shader_group_vote ARB_shader_image_load_store ARB_shader_image_size \
    ARB_shader_precision ARB_shader_stencil_export ARB_shader_storage_buffer_object \
    ARB_shader_subroutine ARB_shader_texture_image_samples ARB_shader_texture_lod \
    ARB_shader_viewport_layer_array ARB_shading_language_420pack ARB_shading_language_include \
    ARB_shading_language_packing ARB_tessellation_shader ARB_texture_cube_map_array \
    ARB_texture_gather ARB_texture_multisample ARB_texture_query_levels ARB_texture_query_lod \
    ARB_texture_rectangle ARB_uniform_buffer_object ARB_vertex_attrib_64bit ARB_viewport_array \
    EXT_draw_instanced EXT_shader_framebuffer_fetch EXT_shader_integer_mix EXT_texture_array \
    EXT_texture_shadow_lod KHR_blend_equation_advanced MESA_shader_integer_functions";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// glslang, as the game runs it.
    Shaderc,
    Mesa,
    /// A driver that is as strict as glslang, the reference compiler. Like every driver, it joins
    /// lines of code in any version, and lacks the macros that are glslang's own.
    Reference,
}

impl Reader {
    pub fn of(backend: Backend) -> Self {
        if backend.uses_shaderc() { Self::Shaderc } else { Self::Mesa }
    }
}

pub fn mesa_offers(extension: &str) -> bool {
    let name = extension.strip_prefix("GL_");
    name.is_some_and(|name| MESA_EXTENSIONS.split(' ').any(|offered| offered == name))
}

/// The choices in which preprocessors differ.
pub struct Habits {
    pub reader: Reader,
    pub stage: Stage,
    pub version: u32,
    /// Whether any choice so far has turned on the reader being Mesa.
    pub depends_on_driver: bool,
}

impl Habits {
    /// Ask only where the answer matters, since the shader is then read a second time.
    pub fn is_mesa(&mut self) -> bool {
        self.depends_on_driver = self.reader != Reader::Shaderc;
        self.reader == Reader::Mesa
    }

    /// Whether a name that starts with `GL_` is predefined, which is always as 1.
    pub fn predefines(&mut self, name: &str) -> bool {
        if self.reader == Reader::Shaderc {
            return glslang_defines(name, self.version, self.stage, Rules::Vulkan);
        }
        match name {
            "GL_core_profile" => self.version >= 150,
            "GL_FRAGMENT_PRECISION_HIGH" => self.version >= 130,
            _ if name.ends_with("_SHADER") || name.starts_with("GL_GOOGLE") => false,
            _ => {
                let in_mesa = mesa_offers(name);
                let in_reference = glslang_defines(name, self.version, self.stage, Rules::OpenGl);
                if in_mesa != in_reference && self.is_mesa() { in_mesa } else { in_reference }
            }
        }
    }
}

/// Asks glslang itself, whose hundreds of macros vary with the version and the stage.
fn glslang_defines(name: &str, version: u32, stage: Stage, rules: Rules) -> bool {
    static ANSWERS: Mutex<BTreeMap<(String, Stage, bool), bool>> = Mutex::new(BTreeMap::new());
    let text = format!("#version {version}\n#ifdef {name}\nvoid main() {{}}\n#endif\n");
    let question = (text, stage, rules == Rules::OpenGl);
    if let Some(&known) = lock(&ANSWERS).get(&question) {
        return known;
    }
    let Ok(answer) = Compiler::default().run(Job::new(&question.0, stage, rules)) else {
        return false;
    };
    lock(&ANSWERS).insert(question, answer.errors.is_empty());
    answer.errors.is_empty()
}

/// What `__LINE__` and `__FILE__` stand for in one inclusion.
#[derive(Clone, Copy)]
pub struct Numbering<'a> {
    text: &'a str,
    /// A place in the text, and the number of its line.
    offset: usize,
    line: i32,
    pub file: i32,
}

impl<'a> Numbering<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1, file: 0 }
    }

    /// Gives the line that holds `offset` the number `line`.
    pub fn set(&mut self, offset: u32, line: i32) {
        (self.offset, self.line) = (offset as usize, line);
    }

    /// The number of the line that holds `offset`, and how many bytes were read to find it.
    pub fn line_at(&mut self, offset: u32) -> (i32, usize) {
        let (from, to) = (self.offset, offset as usize);
        let between = self.text.as_bytes().get(from.min(to)..from.max(to)).unwrap_or_default();
        let lines = between.iter().filter(|&&byte| byte == b'\n').count() as i32;
        self.set(offset, self.line.wrapping_add(if to < from { -lines } else { lines }));
        (self.line, between.len())
    }
}
