//! The `blend` of a program's JSON (`ShaderInstance.parseBlendNode`, `BlendMode`).

use crate::Result;
use crate::game::{Blend, BlendFunction, Factor, Factors};
use crate::pack::json::Json;

const REPLACE: Factors = Factors { source: Factor::One, destination: Factor::Zero };

impl Blend {
    /// What every one of the game's own core programs has.
    pub const GAMES: Self = Self {
        function: BlendFunction::Add,
        color: Factors { source: Factor::SourceAlpha, destination: Factor::OneMinusSourceAlpha },
        alpha: None,
    };

    /// `None` if it comes to no blending.
    pub(super) fn read(json: &Json) -> Result<Option<Self>> {
        json.entries()?;
        let word = |key| Some(json.get(key)?.string().ok()?.trim().to_lowercase());
        let factors = |source, destination| Factors {
            source: word(source).map_or(REPLACE.source, factor),
            destination: word(destination).map_or(REPLACE.destination, factor),
        };
        let function = match word("func").as_deref() {
            Some("subtract") => BlendFunction::Subtract,
            Some("reversesubtract" | "reverse_subtract") => BlendFunction::ReverseSubtract,
            Some("min") => BlendFunction::Min,
            Some("max") => BlendFunction::Max,
            _ => BlendFunction::Add,
        };
        let (color, alpha) = (factors("srcrgb", "dstrgb"), factors("srcalpha", "dstalpha"));
        if function == BlendFunction::Add && color == REPLACE && alpha == REPLACE {
            return Ok(None);
        }
        let is_separate = word("srcalpha").or(word("dstalpha")).is_some();
        Ok(Some(Self { function, color, alpha: is_separate.then_some(alpha) }))
    }
}

fn factor(word: String) -> Factor {
    let word = word.replace('_', "").replace("one", "1").replace("zero", "0");
    match word.replace("minus", "-").as_str() {
        "0" => Factor::Zero,
        "1" => Factor::One,
        "srccolor" => Factor::SourceColor,
        "1-srccolor" => Factor::OneMinusSourceColor,
        "dstcolor" => Factor::DestinationColor,
        "1-dstcolor" => Factor::OneMinusDestinationColor,
        "srcalpha" => Factor::SourceAlpha,
        "1-srcalpha" => Factor::OneMinusSourceAlpha,
        "dstalpha" => Factor::DestinationAlpha,
        "1-dstalpha" => Factor::OneMinusDestinationAlpha,
        _ => Factor::Unknown,
    }
}
