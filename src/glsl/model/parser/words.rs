//! Tells GLSL's own words from the names that a shader chooses.

use crate::game::Numeric;
use crate::glsl::lexer::is_name;
use crate::glsl::model::Storage;

/// glslang refuses a longer name. Each variable of a list holds a copy of its type's.
const MAX_NAME_BYTES: usize = 1024;

/// The words that can only start a statement.
pub fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "break"
            | "case"
            | "continue"
            | "default"
            | "discard"
            | "do"
            | "else"
            | "for"
            | "if"
            | "layout"
            | "precision"
            | "return"
            | "struct"
            | "switch"
            | "while"
    )
}

pub fn storage_of(word: &str) -> Option<Storage> {
    Some(match word {
        "const" => Storage::Const,
        "in" | "attribute" => Storage::In,
        "out" => Storage::Out,
        "inout" => Storage::InOut,
        "varying" => Storage::Varying,
        "uniform" => Storage::Uniform,
        "buffer" => Storage::Buffer,
        _ => return None,
    })
}

/// The qualifiers that GLSL 330 has.
pub fn is_qualifier(word: &str) -> bool {
    matches!(
        word,
        "centroid"
            | "flat"
            | "highp"
            | "invariant"
            | "lowp"
            | "mediump"
            | "noperspective"
            | "smooth"
    ) || (storage_of(word).is_some() && word != "buffer")
}

/// Whether `word` can name a type or a variable.
pub fn is_plain_name(word: &str) -> bool {
    is_name(word) && word.len() <= MAX_NAME_BYTES && !is_keyword(word) && !is_qualifier(word)
}

/// Whether `word` can be the name of something that a shader declares.
pub fn is_identifier(word: &str) -> bool {
    is_name(word)
        && !matches!(word, "true" | "false" | "void" | "defined")
        && !is_keyword(word)
        && !is_qualifier(word)
        && Numeric::named(word).is_none()
}
