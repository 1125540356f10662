//! Makes a model of a text.

use super::{Model, directives, parser, tokens};

impl Model {
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let (tokens, directive_lines) = tokens::split(&text);
        let mut model = Self {
            text,
            tokens,
            directives: Vec::new(),
            declarations: Vec::new(),
            references: Vec::new(),
            calls: Vec::new(),
        };
        model.directives = directives::read(directive_lines, |token| model.word(token));
        let parsed = parser::parse(&model);
        for [opener, closer] in parsed.brackets {
            model.tokens[opener].partner = Some(closer as u32);
            model.tokens[closer].partner = Some(opener as u32);
        }
        model.declarations = parsed.declarations;
        model.references = parsed.references;
        model.calls = parsed.calls;
        model
    }
}
