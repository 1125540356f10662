//! What each of the game's shaders declares, and what it needs from its imports.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Words;
use super::words::serde_as_text;
use crate::game::{Block, Stage};

/// The interface of one of the game's stage files or includes. Its lists are in the file's order.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VanillaShader {
    /// Its path below `shaders/`.
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    /// The macro that its include guard tests, and then the one that it defines if that differs.
    #[serde(skip_serializing_if = "Words::is_empty")]
    pub guard: Words,
    /// The names of includes, such as `fog`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub imports: Vec<Guarded<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Guarded<Variable>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<Guarded<Variable>>,
    /// Samplers and loose values.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uniforms: Vec<Guarded<Variable>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<Block>,
    /// An include's macros, each with its value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub macros: Vec<String>,
    /// An include's constants, such as `float LIMIT = 0.5`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub constants: Vec<String>,
    /// The other names that it takes, and that an overridden include therefore may not.
    #[serde(skip_serializing_if = "Words::is_empty")]
    pub names: Words,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<Guarded<Signature>>,
    /// The names that a stage's code mentions, its own and its imports', with spaces between them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<Guarded<String>>,
}

impl VanillaShader {
    /// `None` for an include.
    pub fn stage(&self) -> Option<Stage> {
        Stage::of_path(&self.file)
    }

    /// Every variable that it declares outside a block.
    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        let lists = [&self.inputs, &self.outputs, &self.uniforms];
        lists.into_iter().flatten().map(|variable| &variable.item)
    }
}

/// One of the game's includes.
#[derive(Debug)]
pub struct Include {
    /// Such as `fog`.
    pub name: String,
    /// The block that it declares.
    pub block: Option<String>,
    pub shader: &'static VanillaShader,
}

impl Include {
    pub(super) fn of(shader: &'static VanillaShader) -> Option<Self> {
        let name = shader.file.strip_prefix("include/")?.strip_suffix(".glsl")?;
        let block = shader.blocks.first().map(|block| block.name.clone());
        Some(Self { name: name.to_owned(), block, shader })
    }
}

/// What may be there for some pipelines only, written `ITEM` or `ITEM if defined(OIT)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guarded<T> {
    pub item: T,
    /// As after `#if`.
    pub condition: Option<String>,
}

impl<T: FromStr> FromStr for Guarded<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        let (item, condition) = match text.split_once(" if ") {
            Some((item, condition)) => (item, Some(condition.to_owned())),
            None => (text, None),
        };
        Ok(Self { item: item.parse()?, condition })
    }
}

impl<T: Display> Display for Guarded<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.condition {
            Some(condition) => write!(formatter, "{} if {condition}", self.item),
            None => self.item.fmt(formatter),
        }
    }
}

serde_as_text!(Guarded<String>);
serde_as_text!(Guarded<Variable>);
serde_as_text!(Guarded<Signature>);

/// An input, an output or a uniform, written `vec2 name` or `flat vec4[2] name at 3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub is_flat: bool,
    /// With its length, if it is an array.
    pub ty: String,
    pub name: String,
    /// Its location, or for a subpass input its attachment.
    pub place: Option<u32>,
}

impl FromStr for Variable {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let unqualified = text.strip_prefix("flat ");
        let words: Vec<&str> = unqualified.unwrap_or(text).split(' ').collect();
        let (ty, name, place) = match words[..] {
            [ty, name] => (ty, name, None),
            [ty, name, "at", place] => (ty, name, Some(place.parse().map_err(drop)?)),
            _ => return Err(()),
        };
        Ok(Self { is_flat: unqualified.is_some(), ty: ty.to_owned(), name: name.to_owned(), place })
    }
}

impl Display for Variable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flat = if self.is_flat { "flat " } else { "" };
        write!(formatter, "{flat}{} {}", self.ty, self.name)?;
        self.place.map_or(Ok(()), |place| write!(formatter, " at {place}"))
    }
}

/// A function, written `float name(vec3, int)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub result: String,
    pub name: String,
    /// Their types.
    pub parameters: Vec<String>,
}

impl FromStr for Signature {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (result, rest) = text.split_once(' ').ok_or(())?;
        let (name, list) = rest.strip_suffix(')').and_then(|rest| rest.split_once('(')).ok_or(())?;
        let parameters = list.split_terminator(", ").map(String::from).collect();
        Ok(Self { result: result.to_owned(), name: name.to_owned(), parameters })
    }
}

impl Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}({})", self.result, self.name, self.parameters.join(", "))
    }
}
