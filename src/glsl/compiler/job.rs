//! What the compiler is asked, and what it answers.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::game::{Backend, Stage};

/// The most messages that are kept from one log.
const MAX_MESSAGES: usize = 500;

/// What a text is held against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rules {
    /// The GLSL specification, for a driver's compiler.
    OpenGl,
    /// shaderc's, where it gives out any missing locations.
    Vulkan,
    /// shaderc's, where every input and output needs a location.
    Located,
    /// As [`Self::Vulkan`], and on to SPIR-V 1.0.
    Preview,
}

impl Rules {
    pub fn of(backend: Backend) -> Self {
        if backend.links_by_location() {
            Self::Located
        } else if backend.uses_shaderc() {
            Self::Vulkan
        } else {
            Self::OpenGl
        }
    }
}

/// One stage to compile and link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job<'a> {
    pub text: Cow<'a, str>,
    pub is_vertex: bool,
    pub rules: Rules,
}

impl<'a> Job<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, stage: Stage, rules: Rules) -> Self {
        Self { text: text.into(), is_vertex: stage == Stage::Vertex, rules }
    }

    pub fn table(&self) -> Table {
        let words = self.text.strip_prefix("#version ").unwrap_or_default();
        let number = words.split(|letter: char| !letter.is_ascii_digit()).next();
        // The game's own versions have a worker each. All others share that of the least table which
        // Vulkan takes, so that a pack cannot have workers started without end.
        let version = match number {
            Some("150") => 150,
            Some("330") => 330,
            _ => 140,
        };
        Table { version, is_vulkan: self.rules != Rules::OpenGl }
    }
}

/// One of glslang's tables of built-in functions. Each takes as long to build as a hundred shaders
/// take to compile, and a process builds only one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    pub version: u32,
    pub is_vulkan: bool,
}

impl Table {
    /// The least work that has the table built.
    pub fn first_job(self) -> Job<'static> {
        let rules = if self.is_vulkan { Rules::Vulkan } else { Rules::OpenGl };
        Job::new(format!("#version {}\nvoid main() {{}}", self.version), Stage::Vertex, rules)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Answer {
    /// Empty if the text compiles and links.
    pub errors: Vec<Message>,
    pub warnings: Vec<Message>,
    /// Only under [`Rules::Preview`].
    pub spirv: Vec<u32>,
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The compiler went past its time or its memory.
    Runaway,
    /// The same, after other shaders had taken some of that time. Alone, it might have finished.
    CutShort,
    /// The compiler ended with these last words, such as a failed assertion.
    Crash(String),
    /// Other shaders have used up the time.
    NotRun,
}

/// One line of the compiler's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// Counted from 0. An error in linking has none.
    pub line: Option<usize>,
    /// What the message is about, which may be empty.
    pub subject: String,
    pub text: String,
}

impl Answer {
    /// Reads lines such as `ERROR: 0:12: 'subject' : text` and `ERROR: Linking vertex stage: text`.
    /// As to shaderc, an error in the log is a failure even where glslang goes on.
    pub fn from_log(log: &str, has_failed: bool) -> Self {
        let mut answer = Self::default();
        let mut lines = log.lines().peekable();
        while let Some(line) = lines.next() {
            let (list, line) = match line.split_once(": ") {
                Some(("WARNING", line)) => (&mut answer.warnings, line),
                Some((kind, line)) if kind.ends_with("ERROR") => (&mut answer.errors, line),
                _ => continue,
            };
            let is_summary =
                line.contains("compilation terminated") || line.contains(" compilation errors.");
            if is_summary || list.len() >= MAX_MESSAGES {
                continue;
            }
            if let Some(message) = Message::located(line) {
                list.push(message);
                continue;
            }
            // Each function with no body is named on a line of its own.
            let detail = lines.next_if(|next| next.starts_with("    ")).unwrap_or_default();
            let subject = detail.trim().split('(').next().unwrap_or_default();
            let text = line.split_once(" stage: ").map_or(line, |(_, text)| text);
            list.push(Message { line: None, subject: subject.into(), text: text.trim().into() });
        }
        if has_failed && answer.errors.is_empty() {
            let text = "the compiler refuses this shader, and gives no reason".into();
            answer.errors.push(Message { line: None, subject: String::new(), text });
        }
        answer
    }
}

impl Message {
    fn located(line: &str) -> Option<Self> {
        let (number, rest) = line.strip_prefix("0:")?.split_once(": '")?;
        let (subject, text) = rest.split_once("' : ")?;
        let line = number.parse::<usize>().ok()?.saturating_sub(1);
        Some(Self { line: Some(line), subject: subject.into(), text: text.trim().into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_split_into_its_messages() {
        let log = "WARNING: 0:2: 'return' : odd\nERROR: 0:7: 'x' : undeclared identifier \n\
            ERROR: 0:7: '' : compilation terminated \nERROR: 2 compilation errors.  No code.\n\n\
            ERROR: Linking vertex stage: No function definition (body) found: \n    f(f1;\n";
        let answer = Answer::from_log(log, true);
        let errors: Vec<_> =
            answer.errors.iter().map(|error| (error.line, error.subject.as_str())).collect();
        assert_eq!(errors, [(Some(6), "x"), (None, "f")]);
        assert_eq!(answer.warnings[0].text, "odd");
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn a_failure_has_an_error_whatever_its_log(
            log in "(ERROR: |WARNING: |0:|7|9{20}|: '|' : |é|\n|    |\\(| stage: | compilation errors.){0,12}"
        ) {
            proptest::prop_assert!(!Answer::from_log(&log, true).errors.is_empty());
        }
    }
}
