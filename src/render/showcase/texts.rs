//! What the showcase's texts say.

use super::fonts::GREY_FONT;
use super::text::Text;
use crate::Result;

pub struct Texts {
    pub chat: Text,
    pub title: Text,
    pub boss: Text,
    pub button: Text,
    pub container: Text,
    pub tooltip: Text,
    pub sign: Text,
    pub name: Text,
    pub display: Text,
}

impl Texts {
    /// `given` in every place, or else our own words, some of them in the greyscale font.
    pub fn new(given: Option<&Text>) -> Result<Self> {
        let grey = |words| format!("{{text: '{words}', font: '{GREY_FONT}'}}");
        let read = |parts: &str| match given {
            Some(text) => Ok(text.clone()),
            None => format!("['', {parts}]").parse(),
        };
        let colors = ["red", "gold", "yellow", "green", "aqua", "blue", "light_purple"];
        let colors = colors.map(|color| format!("{{text: '{color} ', color: {color}}}")).join(", ");
        let styles = ["bold", "italic", "underlined", "strikethrough"];
        let styles =
            styles.map(|style| format!("{{text: {style}, {style}: true}}, ' '")).join(", ");
        Ok(Self {
            chat: read(&format!(
                r"'<Player> Chat: ', {colors}, '\n', {styles}, {}",
                grey("greyscale")
            ))?,
            title: read("'Title'")?,
            boss: read("'Boss bar'")?,
            button: read("'Button'")?,
            container: read("'Container'")?,
            tooltip: read(r"{text: 'Sword', color: aqua}, {text: '\nA tooltip', color: gray}")?,
            sign: read(&format!(r"'A sign\n', {}", grey("in greyscale")))?,
            name: read(&format!("'Name ', {}", grey("tag")))?,
            display: read("'Text display'")?,
        })
    }

    pub fn all(&self) -> [&Text; 9] {
        let Self { chat, title, boss, button, container, tooltip, sign, name, display } = self;
        [chat, title, boss, button, container, tooltip, sign, name, display]
    }
}
