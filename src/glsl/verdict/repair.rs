//! Gets the compiler past what stops it, to learn what else it has to say.

use super::describe::{Describer, is_syntax_error};
use super::draft::Draft;
use super::excuses::excuse;
use super::objection::{Detail, Objection};
use crate::glsl::compiler::{Answer, Failure, Message};
use crate::glsl::model::Kind;

const MAX_ROUNDS: usize = 8;
/// A long text gets fewer rounds, so that they come to about this many bytes.
const BYTES_FOR_ROUNDS: usize = 1 << 20;

impl Draft<'_> {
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
            let changes = self.changed();
            let mut errors = std::mem::take(&mut answer.errors);
            if is_for_drivers {
                errors.retain(|error| !excuse(self, error, &mut describer.objections));
            }
            // What was excused may be the cause of the other errors.
            if may_go_on && self.changed() > changes {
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
        let Some(before) = token.checked_sub(1).filter(|&before| !self.is_changed(before)) else {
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
        self.restore(before);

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
