//! A pack's description, which is formatted text as in chat. One that the game cannot read keeps
//! the pack off its list (seen in the game).

use crate::pack::json::Json;
use crate::{Diagnostic, Result};

/// The names that `TextColor.parseColor` takes.
const COLORS: [&str; 16] = [
    "black",
    "dark_blue",
    "dark_green",
    "dark_aqua",
    "dark_red",
    "dark_purple",
    "gold",
    "gray",
    "dark_gray",
    "blue",
    "green",
    "aqua",
    "red",
    "light_purple",
    "yellow",
    "white",
];
const STYLES: [&str; 5] = ["bold", "italic", "underlined", "strikethrough", "obfuscated"];
/// The keys that hold a string for a part to show.
const TEXT_KEYS: [&str; 6] = ["text", "translate", "keybind", "selector", "nbt", "sprite"];
/// The keys that hold something else for it to show.
const OTHER_KEYS: [&str; 2] = ["score", "player"];

/// Follows `ComponentSerialization` if `is_strict`, and otherwise the older `Component.Serializer`,
/// which takes any primitive for a string and passes over a bad style.
pub fn validate(text: &Json, is_strict: bool) -> Result<()> {
    if text.is_list() {
        return validate_parts(text, is_strict);
    }
    if !text.is_object() {
        return string(text, is_strict);
    }
    match TEXT_KEYS.iter().find_map(|key| text.get(key)) {
        Some(content) => string(content, is_strict)?,
        None if OTHER_KEYS.iter().any(|key| text.get(key).is_some()) => {}
        None => _ = text.require("text")?,
    }
    text.optional("extra", |parts| validate_parts(parts, is_strict))?;
    if is_strict {
        validate_style(text)?;
    }
    Ok(())
}

fn string(json: &Json, is_strict: bool) -> Result<()> {
    let text = if is_strict { json.string() } else { json.primitive() };
    text.map(drop)
}

fn validate_parts(parts: &Json, is_strict: bool) -> Result<()> {
    if parts.each(|part| validate(part, is_strict))?.is_empty() {
        return Err(parts.is_not("a list of at least one piece of text"));
    }
    Ok(())
}

fn validate_style(text: &Json) -> Result<()> {
    text.optional("color", validate_color)?;
    for style in STYLES {
        text.optional(style, Json::flag)?;
    }
    text.optional("insertion", Json::string)?;
    text.optional("font", Json::id)?;
    Ok(())
}

fn validate_color(color: &Json) -> Result<()> {
    let name = color.string()?;
    let code = name.strip_prefix('#').and_then(|digits| u32::from_str_radix(digits, 16).ok());
    if COLORS.contains(&name) || code.is_some_and(|code| code <= 0xff_ffff) {
        return Ok(());
    }
    let error = Diagnostic::error(format!("the game has no colour `{name}`"))
        .at(color.span.clone())
        .note(format!("it takes a code such as `#ff8000`, or one of {}", COLORS.join(", ")));
    Err(error.respell(color.span.unquoted(), COLORS).into())
}
