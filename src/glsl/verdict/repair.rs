//! Gets the compiler past what stops it, to learn what else it has to say.

use std::collections::{BTreeMap, HashSet};

use super::describe::{Describer, is_syntax_error};
use super::objection::{Detail, Objection, Who};
use crate::Rule;
use crate::glsl::compiler::{Answer, Compiler, Failure, Job, Message};
use crate::glsl::model::{Declaration, Kind, Model, Storage, Tokens};
use crate::glsl::preprocess::mesa_offers;

const MAX_ROUNDS: usize = 8;
/// A long text gets fewer rounds, so that they come to about this many bytes.
const BYTES_FOR_ROUNDS: usize = 1 << 20;

/// Keywords to glslang in every version, and plain names to Mesa before GLSL 400.
const NAMES_TO_MESA: [&str; 5] = [
    "shared",
    "samplerCubeArray",
    "samplerCubeArrayShadow",
    "isamplerCubeArray",
    "usamplerCubeArray",
];

/// A unit's text with some tokens changed, each of them still on its line.
pub struct Draft<'a> {
    pub model: &'a Model,
    job: &'a Job<'a>,
    compiler: &'a Compiler,
    changes: BTreeMap<usize, String>,
    /// The constants that have been made variables.
    unfolded: HashSet<usize>,
    /// Whether the statements of a function have been left out.
    lacks_a_body: bool,
}

impl<'a> Draft<'a> {
    pub fn new(model: &'a Model, job: &'a Job<'a>, compiler: &'a Compiler) -> Self {
        let (changes, unfolded) = Default::default();
        Self { model, job, compiler, changes, unfolded, lacks_a_body: false }
    }

    pub fn is_vertex(&self) -> bool {
        self.job.is_vertex
    }

    pub fn replace(&mut self, token: usize, text: impl Into<String>) {
        self.changes.insert(token, text.into());
    }

    fn blank(&mut self, tokens: Tokens) {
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
                errors.retain(|error| !self.excuse(error, &mut describer.objections));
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

    /// Tells whether a driver takes what `error` is about, and then takes it out of glslang's way.
    fn excuse(&mut self, error: &Message, objections: &mut Vec<Objection>) -> bool {
        let (model, Some(line)) = (self.model, error.line) else { return false };
        let token = model.token_on_line(line);
        let Message { subject, text, .. } = error;
        let warning = |message: String| Rule::DriverCompile.warning(message);
        let mut detail = Detail::None;
        let diagnostic = if subject == "extraneous semicolon" && model.word(token) == ";" {
            self.blank(token..token + 1);
            detail = Detail::Replace { line, with: String::new(), title: "delete it".into() };
            warning("this `;` ends no declaration".into())
        } else if subject == "#pragma" {
            self.blank(token..model.token_on_line(line + 1));
            warning("this `#pragma` is malformed".into())
        } else if subject == "#extension"
            && text.contains("extension not supported")
            && mesa_offers(model.word(token + 2))
        {
            // What such extensions bring is part of later versions, where glslang knows it.
            self.blank(token..model.token_on_line(line + 1));
            if model.word(1) == "version" {
                self.replace(2, "450");
            }
            return true;
        } else if subject == "texel offset" && text.contains("out of range") {
            warning("not every driver takes an offset outside -8 to 7".into())
        } else if subject == "mix" && text.contains("GL_EXT_shader_integer_mix") {
            warning("this version of GLSL has no `mix` of whole numbers".into())
                .hint("write the first two arguments as floats")
        } else if let Some(name) = NAMES_TO_MESA.iter().find(|name| **name == model.word(token))
            && !self.changes.contains_key(&token)
        {
            for token in model.tokens().filter(|&token| model.word(token) == *name) {
                self.replace(token, format!("{name}_"));
            }
            warning(format!("`{name}` is a keyword of GLSL")).hint("choose another name")
        } else {
            let is_about_a_constant = text.contains("const initializers must be constant")
                || subject == "non-constant initializer";
            return is_about_a_constant && self.unfold_constant(token);
        };
        if objections.iter().all(|objection| objection.line != Some(line)) {
            objections.push(Objection::new(diagnostic, line, Who::AllButMesa).with(detail));
        }
        true
    }

    /// GLSL lets a constant be made with any built-in function but the texture lookups, and glslang
    /// cannot work out some, such as `inverse`. Such a constant becomes a variable.
    fn unfold_constant(&mut self, token: usize) -> bool {
        let model = self.model;
        let is_constant = |declaration: &Declaration| {
            declaration.kind == Kind::Variable && declaration.storage == Storage::Const
        };
        let mut constants = model.declarations.iter().filter(|known| is_constant(known));
        let Some(constant) = constants.rfind(|constant| constant.token <= token) else {
            return false;
        };
        let mut references = constant.value.clone().into_iter().flatten();
        let is_valid = references.all(|token| match model.reference_at(token) {
            Some(reference) => match reference.target.map(|target| &model[target]) {
                Some(target) => {
                    is_constant(target)
                        || matches!(target.kind, Kind::Struct | Kind::Member)
                            && target.storage == Storage::Plain
                }
                None => !["tex", "noise", "gl_"]
                    .iter()
                    .any(|start| model.word(token).starts_with(start)),
            },
            None => true,
        });
        let Some(keyword) = model.qualifier(constant, "const").filter(|_| is_valid) else {
            return false;
        };
        self.blank(keyword..keyword + 1);
        self.unfolded.insert(constant.token)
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
