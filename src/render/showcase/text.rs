//! A text component, as commands such as `/tellraw` take it.

use std::str::FromStr;

use crate::diagnostic::SourceFile;
use crate::pack::Id;
use crate::pack::json::{Json, Syntax};
use crate::{Diagnostic, Error, Result};

/// Longer than the chat would show at once.
const MAX_CHARACTERS: usize = 10_000;

/// The game's named colours (`ChatFormatting`).
const COLORS: [(&str, u32); 16] = [
    ("black", 0x000000),
    ("dark_blue", 0x0000aa),
    ("dark_green", 0x00aa00),
    ("dark_aqua", 0x00aaaa),
    ("dark_red", 0xaa0000),
    ("dark_purple", 0xaa00aa),
    ("gold", 0xffaa00),
    ("gray", 0xaaaaaa),
    ("dark_gray", 0x555555),
    ("blue", 0x5555ff),
    ("green", 0x55ff55),
    ("aqua", 0x55ffff),
    ("red", 0xff5555),
    ("light_purple", 0xff55ff),
    ("yellow", 0xffff55),
    ("white", 0xffffff),
];

/// Plain words, or a component in JSON or SNBT such as `{text: "Hi", color: "#4e5c24"}`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    pub(super) runs: Vec<Run>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Run {
    pub words: String,
    pub style: Style,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Style {
    /// `None` takes the colour of the place where it is shown.
    pub color: Option<[u8; 3]>,
    pub shadow: Option<[u8; 4]>,
    pub font: Id,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            color: None,
            shadow: None,
            font: Id { namespace: "minecraft".into(), path: "default".into() },
            is_bold: false,
            is_italic: false,
            is_underlined: false,
            is_struck: false,
        }
    }
}

impl FromStr for Text {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        if written.chars().count() > MAX_CHARACTERS {
            let message = format!("the text has more than {MAX_CHARACTERS} characters");
            return Err(Diagnostic::error(message).into());
        }
        let mut text = Self::default();
        if written.trim_start().starts_with(['{', '[', '"']) {
            let json = Json::parse(&SourceFile::new("the text", written), Syntax::Lenient)?;
            text.add(&json, Style::default())?;
        } else {
            text.runs.push(Run { words: written.into(), style: Style::default() });
        }
        Ok(text)
    }
}

impl Text {
    /// Gives the component's own style. In a list, the first is the parent of the rest.
    fn add(&mut self, json: &Json, inherited: Style) -> Result<Style> {
        let (style, children) = if json.is_list() {
            let Some((first, rest)) = json.list()?.split_first() else { return Ok(inherited) };
            (self.add(first, inherited)?, rest)
        } else if json.is_object() {
            let style = inherited.under(json)?;
            // With no language at hand, a translation shows as it does for a missing key.
            let words =
                ["text", "fallback", "translate", "keybind"].iter().find_map(|key| json.get(key));
            let words = words.map_or_else(|| json.require("text"), Ok)?.primitive()?;
            self.runs.push(Run { words: words.into(), style: style.clone() });
            (style, json.optional("extra", Json::list)?.unwrap_or_default())
        } else {
            self.runs.push(Run { words: json.primitive()?.into(), style: inherited.clone() });
            return Ok(inherited);
        };
        for child in children {
            self.add(child, style.clone())?;
        }
        Ok(style)
    }
}

impl Style {
    fn under(self, json: &Json) -> Result<Self> {
        // SNBT writes a flag as a byte too.
        let flag = |key, inherited| -> Result<bool> {
            let word = json.optional(key, Json::primitive)?;
            Ok(word.map_or(inherited, |word| matches!(word, "true" | "1" | "1b")))
        };
        let shadow = json.optional("shadow_color", Json::color)?;
        Ok(Self {
            color: json.optional("color", color)?.or(self.color),
            shadow: shadow
                .map(|rgba| rgba.map(|level| (level * 255.0).round() as u8))
                .or(self.shadow),
            font: json.optional("font", Json::id)?.map_or(self.font, |id| id.value),
            is_bold: flag("bold", self.is_bold)?,
            is_italic: flag("italic", self.is_italic)?,
            is_underlined: flag("underlined", self.is_underlined)?,
            is_struck: flag("strikethrough", self.is_struck)?,
        })
    }
}

fn color(json: &Json) -> Result<[u8; 3]> {
    let word = json.string()?;
    let rgb = match word.strip_prefix('#') {
        Some(digits) => u32::from_str_radix(digits, 16).ok().filter(|rgb| *rgb <= 0xffffff),
        None => COLORS.iter().find(|(name, _)| *name == word).map(|(_, rgb)| *rgb),
    };
    let rgb = rgb.ok_or_else(|| json.is_not("a colour such as `gold` or `#4e5c24`"))?;
    let [_, red, green, blue] = rgb.to_be_bytes();
    Ok([red, green, blue])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn children_inherit_the_style_of_their_parent_or_of_the_first_in_a_list() {
        let written = "[{text: 'a', color: gold, bold: 1b, extra: [{text: b, bold: false}]}, 'c']";
        let runs = written.parse::<Text>().unwrap().runs;
        let seen: Vec<_> = runs.iter().map(|run| (&*run.words, run.style.is_bold)).collect();
        assert_eq!(seen, [("a", true), ("b", false), ("c", true)]);
        assert!(runs.iter().all(|run| run.style.color == Some([255, 170, 0])));
    }

    #[test]
    fn a_bad_component_is_refused_with_its_cause() {
        let refusal = |written: &str| written.parse::<Text>().unwrap_err().to_string();
        assert!(refusal(r##"{"text": "a", "color": "#12345678"}"##).contains("such as `gold`"));
        assert!(refusal(r#"{"color": "red"}"#).contains("text"));
    }
}
