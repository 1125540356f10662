//! A text that is changed and compiled again, to learn more than glslang's first answer tells.

use std::collections::BTreeMap;

use crate::glsl::compiler::{Answer, Compiler, Failure, Job};
use crate::glsl::model::{Model, Tokens};

/// A unit's text with some tokens changed, each of them still on its line.
pub struct Draft<'a> {
    pub model: &'a Model,
    pub job: &'a Job<'a>,
    compiler: &'a Compiler,
    changes: BTreeMap<usize, String>,
    /// Whether the statements of a function have been left out.
    pub lacks_a_body: bool,
}

impl<'a> Draft<'a> {
    pub fn new(model: &'a Model, job: &'a Job<'a>, compiler: &'a Compiler) -> Self {
        Self { model, job, compiler, changes: BTreeMap::new(), lacks_a_body: false }
    }

    /// The same text, with no changes.
    pub fn afresh(&self) -> Self {
        Self::new(self.model, self.job, self.compiler)
    }

    pub fn replace(&mut self, token: usize, text: impl Into<String>) {
        self.changes.insert(token, text.into());
    }

    pub fn restore(&mut self, token: usize) {
        self.changes.remove(&token);
    }

    /// How many tokens have been changed.
    pub fn changed(&self) -> usize {
        self.changes.len()
    }

    pub fn is_changed(&self, token: usize) -> bool {
        self.changes.contains_key(&token)
    }

    pub fn blank(&mut self, tokens: Tokens) {
        self.changes.extend(tokens.map(|token| (token, String::new())));
    }

    pub fn compile(&self) -> Result<Answer, Failure> {
        let (whole, mut text, mut done) = (self.model.text(), String::new(), 0);
        for (&token, replacement) in &self.changes {
            let bytes = self.model.bytes(token..token + 1);
            text.extend([&whole[done..bytes.start], replacement]);
            done = bytes.end;
        }
        text += &whole[done..];
        let mut answer = self.compiler.run(Job { text: text.into(), ..*self.job })?;
        answer
            .errors
            .retain(|error| !(self.lacks_a_body && error.text.contains("does not return a value")));
        Ok(answer)
    }
}
