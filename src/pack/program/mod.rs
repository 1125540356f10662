//! The JSON that defines a program up to 1.21.4 (`ShaderInstance`, then `ShaderProgramConfig`).

mod blend;

use super::json::{Json, Located, Syntax};
use super::{Id, Stack, is_legal_path};
use crate::diagnostic::{Edit, Span};
use crate::game::{Blend, ProgramJson, Stage};
use crate::{Diagnostic, Result, Rule};

/// The most numbers that the game gives a uniform.
const MAX_VALUES: usize = 16;

/// It is taken whole from the top pack that has it.
#[derive(Clone, Debug)]
pub struct ProgramConfig {
    /// An id below `shaders/`, such as `minecraft:core/particle`, however the release spells it.
    pub vertex: Located<Id>,
    pub fragment: Located<Id>,
    /// `NAME` or `NAME=value`.
    pub defines: Vec<String>,
    pub samplers: Vec<Located<String>>,
    pub uniforms: Vec<ListedUniform>,
    /// Whether the game binds the vertex format's attributes by name.
    pub binds_attributes: bool,
    /// `None` switches blending off, on the releases that apply it.
    pub blend: Option<Blend>,
    pub json: Json,
}

#[derive(Clone, Debug)]
pub struct ListedUniform {
    pub name: Located<String>,
    /// As GLSL names it, or `None` if the game does not know the word in `type`.
    pub ty: Option<&'static str>,
    /// What it holds unless the game sets it.
    pub values: Vec<f32>,
    pub type_span: Span,
}

impl ProgramConfig {
    /// The program in `shaders/core/<name>.json`.
    pub fn core(stack: &Stack, name: &str) -> Result<Self> {
        Self::read(stack, &Id::minecraft(format!("core/{name}")))
    }

    /// The program with an id below `shaders/`.
    pub fn read(stack: &Stack, id: &Id) -> Result<Self> {
        let path = id.file("shaders/", ".json");
        let (Some(rules), Some(file)) = (stack.release.loader.program_json, stack.find(&path))
        else {
            let mut error = Rule::ProgramJson.error(format!("there is no `{path}`"));
            if let Some(meta) = stack.hider(&path) {
                error = error.at(Span::of_file(meta)).hint("this pack's filter hides it");
            }
            return Err(error.into());
        };
        let syntax = if rules.is_lenient { Syntax::Lenient } else { Syntax::OldStart };
        let folder = id.path.split('/').next().unwrap_or_default();
        let config = file.json(syntax).and_then(|json| Self::of_json(json, rules, folder));
        config.map_err(|error| error.under(Rule::ProgramJson).into())
    }

    pub fn stage(&self, stage: Stage) -> &Located<Id> {
        match stage {
            Stage::Vertex => &self.vertex,
            Stage::Fragment => &self.fragment,
        }
    }

    fn of_json(json: Json, rules: ProgramJson, folder: &str) -> Result<Self> {
        let stage = |key| {
            let name = json.require(key)?.name()?;
            if rules.names_stages_by_id { name.to_id() } else { stage_in(folder, name) }
        };
        let has_attributes = rules.needs_attributes
            && json.optional("attributes", |list| list.each(Json::primitive))?.is_some();
        let defines = match json.get("defines") {
            Some(defines) if rules.reads_defines => read_defines(defines)?,
            _ => Vec::new(),
        };
        let blend = match json.get("blend") {
            Some(blend) if rules.applies_blend => Blend::read(blend)?,
            _ => None,
        };
        Ok(Self {
            vertex: stage("vertex")?,
            fragment: stage("fragment")?,
            defines,
            samplers: json.each_of("samplers", |sampler| sampler.require("name")?.name())?,
            uniforms: json.each_of("uniforms", ListedUniform::read)?,
            binds_attributes: has_attributes || !rules.needs_attributes,
            blend,
            json,
        })
    }
}

/// Before ids, a name is a path below one folder of `minecraft`'s shaders.
pub(super) fn stage_in(folder: &str, name: Located<String>) -> Result<Located<Id>> {
    if is_legal_path(&name) {
        let id = Id::minecraft(format!("{folder}/{}", name.value));
        return Ok(Located { value: id, span: name.span });
    }
    let message = format!("`{}` is not a path below `shaders/{folder}/`", name.value);
    let mut error = Diagnostic::error(message)
        .at(name.span.clone())
        .note("these releases take no namespace, and only a-z, 0-9 and _-./");
    if let Some(path) = name.strip_prefix(&format!("minecraft:{folder}/")) {
        error = error.fix(format!("write `{path}`"), [Edit::new(name.span.unquoted(), path)]);
    }
    Err(error.into())
}

/// As `ShaderDefines.CODEC`, whose values have to be strings.
fn read_defines(json: &Json) -> Result<Vec<String>> {
    let mut defines = Vec::new();
    for entry in json.optional("values", Json::entries)?.unwrap_or_default() {
        defines.push(format!("{}={}", entry.key.value, entry.value.string()?));
    }
    defines.extend(json.each_of("flags", Json::string)?.into_iter().map(String::from));
    Ok(defines)
}

impl ListedUniform {
    fn read(json: &Json) -> Result<Self> {
        let count = json.require("count")?.positive()? as usize;
        let written = json.require("values")?;
        let numbers = written.each(Json::number)?;
        if numbers.len() > 1 && numbers.len() != count {
            return Err(written.is_not(&format!("a list of {count} numbers, as `count` says")));
        }
        let value = |index| *numbers.get(index).or(numbers.first()).unwrap_or(&0.0) as f32;
        let ty = json.require("type")?;
        Ok(Self {
            name: json.require("name")?.name()?,
            ty: glsl_type(ty.string()?, count),
            values: (0..count.min(MAX_VALUES)).map(value).collect(),
            type_span: ty.span.clone(),
        })
    }
}

/// As `Uniform.getTypeFromString`. Past four, the numbers fill an array.
fn glsl_type(word: &str, count: usize) -> Option<&'static str> {
    let of_width =
        |types: [&'static str; 4]| Some(if count <= 4 { types[count - 1] } else { types[0] });
    match word {
        "int" => of_width(["int", "ivec2", "ivec3", "ivec4"]),
        "float" => of_width(["float", "vec2", "vec3", "vec4"]),
        "matrix2x2" => Some("mat2"),
        "matrix3x3" => Some("mat3"),
        "matrix4x4" => Some("mat4"),
        _ => None,
    }
}
