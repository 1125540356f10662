//! Loose uniforms, which Vulkan does not have.
//!
//! Each becomes a plain global. It takes its value from a slot in one block if the slot is filled,
//! and otherwise keeps the value that it is declared with, as it would in OpenGL.

use serde::{Deserialize, Serialize};

use super::spelling::Words;
use crate::game::Numeric;
use crate::glsl::Model;
use crate::glsl::model::{Declaration, Kind, Storage};

/// The name of the block, which holds a [`Loose::slot`] for each of a program's loose uniforms.
pub const LOOSE_BLOCK: &str = "SkywrightLoose";

/// A `vec4` that tells whether the slot is filled, and room for a `mat4`.
const SLOT_VECTORS: usize = 5;

/// A loose scalar, vector or matrix. The game can set no other kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Loose {
    pub name: String,
    pub ty: String,
}

impl Loose {
    /// The slot for a uniform that is set to `values`, or is not set.
    pub fn slot(values: Option<&[f32]>) -> [f32; 4 * SLOT_VECTORS] {
        let mut slot = [0.0; 4 * SLOT_VECTORS];
        if let Some(values) = values {
            slot[0] = 1.0;
            slot[4..].iter_mut().zip(values).for_each(|(place, value)| *place = *value);
        }
        slot
    }

    fn of(declaration: &Declaration) -> Option<Self> {
        let is_numeric = Numeric::named(&declaration.ty).is_some() && declaration.length.is_none();
        is_numeric.then(|| Self { name: declaration.name.clone(), ty: declaration.ty.clone() })
    }
}

/// The loose uniforms of a program's stages, sorted.
pub fn list(models: &[Model]) -> Vec<Loose> {
    let mut all: Vec<Loose> = models.iter().flat_map(declarations).filter_map(Loose::of).collect();
    all.sort();
    all.dedup();
    all
}

fn declarations(model: &Model) -> impl Iterator<Item = &Declaration> {
    model.globals().filter(|global| {
        let is_sampler = global.shape.is_none() && Numeric::named(&global.ty).is_none();
        global.kind == Kind::Variable
            && global.storage == Storage::Uniform
            && !model.is_instance(global)
            && !is_sampler
    })
}

/// Rewrites the loose uniforms of `model`, and gives the block's declaration if it needs one.
pub fn feed(model: &Model, all: &[Loose], words: &mut Words) -> Option<String> {
    let mut block = None;
    for declaration in declarations(model) {
        declaration.qualifiers.clone().for_each(|token| words.replace(token, ""));
        let place = Loose::of(declaration).and_then(|loose| all.binary_search(&loose).ok());
        let (Some(place), Some(numeric)) = (place, Numeric::named(&declaration.ty)) else {
            continue;
        };
        let (ty, first) = (&declaration.ty, place * SLOT_VECTORS);
        let vectors = 1..=(numeric.rows * numeric.columns).div_ceil(4) as usize;
        let vectors: Vec<_> =
            vectors.map(|at| format!("skywright_loose[{}]", first + at)).collect();
        let given = format!("skywright_loose[{first}].x != 0.0 ? {ty}({})", vectors.join(", "));
        match &declaration.value {
            Some(value) => {
                words.append(value.start - 1, &format!(" {given} : {ty}("));
                words.prepend(value.end, ")");
            }
            None => words.append(declaration.token, &format!(" = {given} : {ty}(0)")),
        }
        let length = all.len() * SLOT_VECTORS;
        block.get_or_insert_with(|| {
            format!("layout(std140) uniform {LOOSE_BLOCK} {{ vec4 skywright_loose[{length}]; }};")
        });
    }
    block
}
