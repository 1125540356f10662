//! Puts glslang's errors into plain words, and leaves out those that only follow from another.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::built_in;
use super::objection::{Detail, Objection, Who};
use crate::diagnostic::nearest;
use crate::glsl::compiler::Message;
use crate::glsl::imports::MAX_FINDINGS;
use crate::glsl::model::{Declaration, Kind, Model, Storage, Tokens};
use crate::{Diagnostic, Rule};

/// How far from an error its statement's ends are looked for, in tokens.
const MAX_REACH: usize = 2_000;
/// How many names an unknown one is compared with.
const MAX_CANDIDATES: usize = 1_000;

pub struct Describer<'a> {
    model: &'a Model,
    pub objections: Vec<Objection>,
    seen: Vec<Message>,
    /// The first token of each statement that has an error.
    faulty: HashSet<usize>,
    /// glslang goes on as if each of these were a `float`.
    unknown: HashSet<String>,
}

pub fn is_syntax_error(error: &Message) -> bool {
    error.text.contains("syntax error")
}

/// The same message on every back end, so that they make one finding.
pub fn loose_uniform(name: &str) -> Diagnostic {
    Rule::LooseUniform
        .error(format!("the uniform `{name}` is outside any block"))
        .hint("the game sets only blocks and samplers, so import the block that holds the value")
}

impl<'a> Describer<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            objections: Vec::new(),
            seen: Vec::new(),
            faulty: HashSet::new(),
            unknown: HashSet::new(),
        }
    }

    pub fn has_seen(&self, error: &Message) -> bool {
        self.seen.contains(error)
    }

    /// Gives the syntax error that was added last its cure.
    pub fn explain_last(&mut self, detail: Detail) {
        let is_syntax =
            |objection: &&mut Objection| objection.diagnostic.message.starts_with("did not");
        if let Some(objection) = self.objections.iter_mut().rfind(is_syntax) {
            objection.diagnostic.notes.clear();
            objection.detail = detail;
        }
    }

    pub fn add(&mut self, error: &Message) {
        let finals = self.objections.iter().filter(|objection| objection.is_final()).count();
        if finals >= MAX_FINDINGS || self.seen.len() >= 5 * MAX_FINDINGS || self.has_seen(error) {
            return;
        }
        self.seen.push(error.clone());
        let described = match error.line {
            Some(line) => self.of_compiler(error, self.model.token_on_line(line)),
            None => Some(self.of_linker(error)),
        };
        self.objections.extend(described);
    }

    fn of_linker(&self, error: &Message) -> Objection {
        let model = self.model;
        let call = model.calls.iter().rfind(|call| model.word(call.token) == error.subject);
        let is_recursion = error.text.contains("Recursion");
        let message = match error.subject.as_str() {
            _ if error.text.contains("Missing entry point") => "this shader has no `main`".into(),
            name if is_recursion => format!("`{name}` calls itself, which GLSL does not allow"),
            name if error.text.contains("(body)") => format!("the function `{name}` has no body"),
            "" => tidy(&error.text),
            name => format!("`{name}`: {}", tidy(&error.text)),
        };
        Objection {
            diagnostic: Rule::Compile.error(message),
            line: call.map(|call| model.line(call.token)),
            // Mesa finds recursion, and a bad `#version`, as it compiles.
            who: if is_recursion || error.text.contains("version") {
                Who::Everyone
            } else {
                Who::Linker
            },
            detail: Detail::None,
        }
    }

    /// The compiler often objects only once it has read past the subject, at `reached`.
    fn of_compiler(&mut self, error: &Message, reached: usize) -> Option<Objection> {
        let (model, Message { subject, text, .. }) = (self.model, error);
        let earlier = self.statement_around(reached.saturating_sub(1)).start..reached + 1;
        let named =
            earlier.rev().find(|&token| !subject.is_empty() && model.word(token) == subject);
        let token = named.unwrap_or(reached);
        let statement = self.statement_around(token);
        let is_first_here = self.faulty.insert(statement.start);
        let is_undeclared = text.contains("undeclared identifier");
        let is_unmatched = text.contains("no matching overloaded function");
        let declared = named.and_then(|token| model.reference_at(token)?.target);
        // glslang drops a declaration that it refuses, and then misses it.
        if is_undeclared && declared.is_some() && !self.objections.is_empty() {
            self.unknown.insert(subject.clone());
            return None;
        }
        if is_undeclared || (is_unmatched && declared.is_none() && !built_in::is_function(subject))
        {
            return self.unknown.insert(subject.clone()).then(|| self.unknown_name(subject, token));
        }
        let rests_on_unknown =
            model.words(statement.clone()).any(|word| self.unknown.contains(word));
        if (!is_first_here || rests_on_unknown) && !is_syntax_error(error) {
            return None;
        }

        let mut objection = Objection::new(
            plain_words(error, model.word(reached)),
            model.line(token),
            Who::Everyone,
        );
        let in_statement =
            || model.declarations.iter().filter(|known| statement.contains(&known.token));
        if subject.starts_with("non-opaque uniforms") {
            let mut uniforms = in_statement().filter(|known| known.storage == Storage::Uniform);
            if let Some(uniform) = uniforms.rfind(|uniform| uniform.token <= reached) {
                objection.diagnostic = loose_uniform(&uniform.name);
                objection.line = Some(model.line(uniform.token));
            }
        } else if let Some(function) = declared.map(|id| &model[id]).filter(|_| is_unmatched) {
            let line = model.line(function.token);
            objection.detail =
                Detail::Mention { name: subject.clone(), line, text: "it is declared" };
        } else if let Some([first, second]) = self.clash(error, reached.max(statement.end)) {
            let name = second.name.clone();
            objection.diagnostic = Rule::Compile.error(format!("`{name}` is declared twice"));
            objection.line = Some(model.line(second.token));
            let line = model.line(first.token);
            objection.detail = Detail::Mention { name, line, text: "first declared" };
        }
        Some(objection)
    }

    fn unknown_name(&self, name: &str, token: usize) -> Objection {
        let model = self.model;
        let mut diagnostic = Rule::Compile.error(format!("`{name}` is not declared"));
        let visible = model.visible_at(token).map(|known| known.name.as_str());
        let mut candidates: BTreeSet<&str> = visible.take(MAX_CANDIDATES).collect();
        if model.word(token + 1) == "(" {
            // The constructors of built-in types are among the names before a bracket.
            let called = model.tokens().filter(|&other| model.word(other + 1) == "(");
            candidates.extend(called.take(MAX_CANDIDATES).map(|other| model.word(other)));
            for function in built_in::functions() {
                candidates.insert(function);
            }
        }
        candidates.remove(name);
        let mut nearest = nearest(name, candidates).map(String::from);
        if model.global(name).is_some_and(|later| later.token > token) {
            diagnostic =
                diagnostic.hint("it is declared further down, and has to come before its use");
            nearest = None;
        }
        let detail = Detail::Unknown { name: name.into(), nearest };
        Objection::new(diagnostic, model.line(token), Who::Everyone).with(detail)
    }

    /// The two declarations of one name that `error` is about.
    fn clash(&self, error: &Message, reached: usize) -> Option<[&'a Declaration; 2]> {
        let model = self.model;
        let phrases = ["redefinition", "already has a", "reuse block name", "redeclaration of"];
        phrases.iter().find(|phrase| error.text.contains(*phrase))?;
        let named = |known: &&Declaration| known.name == error.subject && known.token <= reached;
        let subject = model.declarations.iter().rfind(named)?;
        let first_of = |second: &'a Declaration| {
            let is_rival = |first: &&Declaration| {
                let is_prototype = first.kind == Kind::Function && first.body.is_none();
                let is_near = first.is_global == second.is_global
                    && (first.is_global || first.scope.contains(&second.token));
                first.name == second.name && first.token < second.token && is_near && !is_prototype
            };
            let mut rivals = model.declarations.iter().filter(is_rival);
            let types =
                |function: &'a Declaration| function.children.iter().map(|&id| &model[id].ty);
            let first = match second.kind {
                Kind::Function => rivals
                    .find(|first| first.kind != Kind::Function || types(first).eq(types(second))),
                _ => rivals.next_back(),
            };
            Some([first?, second])
        };
        // A block with no instance name clashes through its members.
        let members = subject.children.iter().map(|&member| &model[member]).take(MAX_CANDIDATES);
        first_of(subject).or_else(|| members.filter(|member| member.is_global).find_map(first_of))
    }

    /// Through the `;` or brace that ends it.
    fn statement_around(&self, token: usize) -> Tokens {
        let is_end = |token: &usize| matches!(self.model.word(*token), ";" | "{" | "}" | "");
        let earliest = token.saturating_sub(MAX_REACH);
        let start = (earliest..token).rfind(is_end).map_or(earliest, |end| end + 1);
        start..(token..token + MAX_REACH).find(is_end).unwrap_or(token) + 1
    }
}

/// `found` is the token that the compiler had come to.
fn plain_words(error: &Message, found: &str) -> Diagnostic {
    let Message { subject, text, .. } = error;
    if is_syntax_error(error) {
        let found = match found {
            _ if found.is_empty() || text.contains("unexpected end of file") => {
                "the end of the file".into()
            }
            token => format!("`{token}`"),
        };
        let error = Rule::Compile.error(format!("did not expect {found}"));
        return match text.split_once("expecting ") {
            Some((_, expected)) => {
                error.note(format!("expected {}", expected.to_lowercase().replace('_', " ")))
            }
            None => error,
        };
    }
    match subject.as_str() {
        _ if text.contains("SPIR-V requires location") => Rule::Compile
            .error("every `in` and `out` needs a location from 26.3")
            .hint("write `layout(location = N)` before it, with the same N in both shaders"),
        _ if subject.starts_with("location") && text.contains("not supported for this version") => {
            Rule::Compile.error("this version of GLSL has no locations between shaders").hint(
                "write `#extension GL_ARB_separate_shader_objects : require` after `#version`",
            )
        }
        _ if text.contains("no matching overloaded function") => {
            Rule::Compile.error(format!("no function `{subject}` takes these arguments"))
        }
        _ if text.contains("const initializers must be constant") => Rule::Compile
            .error("the compiler cannot work out this constant")
            .note("it may use only other constants, and not `inverse`, `transpose` or your own functions")
            .hint("remove `const`"),
        _ if text.contains("same parameter precision qualifiers") => Rule::Compile
            .error("GLSL, or an earlier declaration, already has this function with other precisions")
            .hint("give your function another name"),
        "extraneous semicolon" => Rule::Compile.error("this `;` is one too many").hint("delete it"),
        "" | "assign" | "=" => Rule::Compile.error(tidy(text)),
        _ => Rule::Compile.error(format!("`{subject}`: {}", tidy(text))),
    }
}

/// Names types as GLSL does, where glslang writes `' temp highp 3-component vector of float'`.
fn tidy(message: &str) -> String {
    static TYPE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"'(?: |layout)[^']*?(?:([2-4])-component vector of |([2-4])X([2-4]) matrix of )?(float|u?int|bool|double)'";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let message = TYPE.replace_all(message, |found: &Captures| {
        let scalar = &found[4];
        let prefix = if scalar == "float" { "" } else { &scalar[..1] };
        match [1, 2, 3].map(|group| found.get(group).map(|group| group.as_str())) {
            _ if found[0].contains("array") => found[0].to_owned(),
            [Some(rows), ..] => format!("`{prefix}vec{rows}`"),
            [_, Some(columns), Some(rows)] if columns == rows => format!("`{prefix}mat{rows}`"),
            [_, Some(columns), Some(rows)] => format!("`{prefix}mat{columns}x{rows}`"),
            _ => format!("`{scalar}`"),
        }
    });
    let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let (first, rest) = message.split_at(message.ceil_char_boundary(1));
    first.to_lowercase() + rest.trim_end_matches(':')
}
