//! Gets the compiler past what stops it, to learn what else it has to say.

use std::collections::BTreeMap;

use super::describe::{Describer, is_syntax_error};
use super::excuses::excuse;
use super::objection::{Detail, Objection};
use crate::glsl::compiler::{Answer, Compiler, Failure, Job, Message};
use crate::glsl::model::{Kind, Model, Tokens};

const MAX_ROUNDS: usize = 8;
/// A long text gets fewer rounds, so that they come to about this many bytes.
const BYTES_FOR_ROUNDS: usize = 1 << 20;

/// A unit's text with some tokens changed, each of them still on its line.
pub struct Draft<'a> {
    pub model: &'a Model,
    job: &'a Job<'a>,
    compiler: &'a Compiler,
    changes: BTreeMap<usize, String>,

    /// Whether the statements of a function have been left out.
    lacks_a_body: bool,
}

impl<'a> Draft<'a> {
    pub fn new(model: &'a Model, job: &'a Job<'a>, compiler: &'a Compiler) -> Self {
        Self { model, job, compiler, changes: BTreeMap::new(), lacks_a_body: false }
    }

    pub fn is_vertex(&self) -> bool {
        self.job.is_vertex
    }

    pub fn replace(&mut self, token: usize, text: impl Into<String>) {
        self.changes.insert(token, text.into());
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

    /// Every objection that follows from the first `answer`, and the last answer on the way.
    pub fn settle(
        &mut self,
        mut answer: Answer,
        is_for_drivers: bool,
    ) -> Result<(Answer, Vec<Objection>), Failure> {
        let mut describer = Describer::new(self.model);
        let mut rounds = (BYTES_FOR_ROUNDS / (1 + self.job.text.len())).clamp(1, MAX_ROUNDS);
        while !answer.errors.is_empty() {
            let may_go_on = rounds > 0;
            rounds = rounds.saturating_sub(1);
            let changes = self.changes.len();
            let mut errors = std::mem::take(&mut answer.errors);
            if is_for_drivers {
                errors.retain(|error| !excuse(self, error, &mut describer.objections));
            }
            // What was excused may be the cause of the other errors.
            if may_go_on && self.changes.len() > changes {
                answer = self.compile()?;
                continue;
            }
            for error in &errors {
                describer.add(error);
            }
            let stopper = errors.iter().find(|error| is_syntax_error(error)).filter(|_| may_go_on);
            match stopper.map(|error| self.get_past(error, &mut describer)).transpose()?.flatten() {
                Some(next) => answer = next,
                None => break,
            }
        }
        Ok((answer, describer.objections))
    }

    /// The answer to the text without the mistake that made the parser give up, if that can be had.
    fn get_past(
        &mut self,
        error: &Message,
        describer: &mut Describer,
    ) -> Result<Option<Answer>, Failure> {
        let (model, line) = (self.model, error.line.unwrap_or_default());
        let token = model.token_on_line(line);
        let Some(before) = token.checked_sub(1).filter(|before| !self.changes.contains_key(before))
        else {
            return Ok(None);
        };
        let ended = format!("{};", model.word(before));
        self.replace(before, &ended);
        let answer = self.compile()?;
        let near = model.line(before)..=line + 1;
        if answer.errors.iter().all(|other| {
            other.line.is_none_or(|at| !near.contains(&at)) || describer.has_seen(other)
        }) {
            let title = format!("put a `;` after `{}`", model.word(before));
            describer.explain_last(Detail::Replace {
                line: model.line(before),
                with: ended,
                title,
            });
            return Ok(Some(answer));
        }
        self.changes.remove(&before);

        // Leaving out the function's body costs no name that other code needs.
        let mut bodies = model.globals().filter(|global| global.kind == Kind::Function);
        let body =
            bodies.find_map(|function| function.body.clone().filter(|body| body.contains(&token)));
        let count = |brace| model.words(model.tokens()).filter(|word| *word == brace).count();
        let Some(body) = body.filter(|body| body.len() > 2 && count("{") == count("}")) else {
            return Ok(None);
        };
        self.blank(body.start + 1..body.end - 1);
        self.lacks_a_body = true;
        self.compile().map(Some)
    }
}
