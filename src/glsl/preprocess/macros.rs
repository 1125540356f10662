//! The macros that are defined, and the budget for expanding them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::RandomState;

use super::habits::{Habits, Numbering, Reader};
use super::line::{Fault, Token, fault};
use crate::Rule;
use crate::glsl::lexer::Lexed;
use crate::glsl::unit::Origin;

/// The most work that one shader may take, in tokens.
const MAX_WORK: usize = 1_000_000;
/// What it costs to ask the compiler whether it defines a name.
const WORK_FOR_A_QUESTION: usize = 4_000;

#[derive(Default)]
pub struct Macro<'a> {
    pub parameters: Option<Vec<&'a str>>,
    pub body: Vec<Word<'a>>,
    /// Its name in its `#define`, unless the game or the compiler defines it.
    pub origin: Option<Origin>,
}

#[derive(PartialEq, Eq)]
pub struct Word<'a> {
    pub text: Cow<'a, str>,
    /// Two definitions are the same only if they have white space in the same places.
    pub is_spaced: bool,
}

impl<'a> Macro<'a> {
    /// A macro that stands for `value`.
    pub fn of(value: &'a str) -> Self {
        let lexed = Lexed::new(value);
        let words = lexed.lines().flatten().map(|range| Word {
            text: value[range.start as usize..range.end as usize].into(),
            is_spaced: value[..range.start as usize].ends_with([' ', '\t']),
        });
        Self { body: words.collect(), ..Self::default() }
    }
}

#[derive(Default)]
struct Entry<'a> {
    definition: Option<Rc<Macro<'a>>>,
    is_watched: bool,
}

pub struct Macros<'a> {
    entries: HashMap<&'a str, Entry<'a>, RandomState>,
    /// Whether each name starting with `GL_` that has been met is predefined.
    predefined: HashMap<String, bool, RandomState>,
    /// The watched names that have been looked up.
    pub asked: Vec<String>,
    pub habits: Habits,
    pub numbering: Numbering<'a>,
    /// The macros that are being expanded.
    pub(super) busy: Vec<&'a str>,
    pub work: usize,
}

impl<'a> Macros<'a> {
    pub fn new(habits: Habits, watched: &[&'a str]) -> Self {
        let watch = |name: &&'a str| (*name, Entry { definition: None, is_watched: true });
        let mut macros = Self {
            entries: watched.iter().map(watch).collect(),
            predefined: HashMap::default(),
            asked: Vec::new(),
            habits,
            numbering: Numbering::new(""),
            busy: Vec::new(),
            work: watched.len(),
        };
        if macros.habits.reader == Reader::Shaderc {
            macros.set("VULKAN", Some(Macro::of("100")));
        }
        macros
    }

    pub fn set(&mut self, name: &'a str, definition: Option<Macro<'a>>) {
        self.entries.entry(name).or_default().definition = definition.map(Rc::new);
    }

    /// The macro called `name`, with that name as its `#define` holds it.
    pub fn get(&mut self, name: &str) -> Option<(&'a str, Rc<Macro<'a>>)> {
        let (&name, entry) = self.entries.get_key_value(name)?;
        let found = entry.definition.clone().map(|definition| (name, definition));
        if entry.is_watched {
            self.entries.entry(name).or_default().is_watched = false;
            self.asked.push(name.into());
        }
        found
    }

    /// What `defined` says of `name`.
    pub fn is_defined(&mut self, name: &Token) -> Result<bool, Fault> {
        Ok(match &*name.text {
            "__VERSION__" => self.habits.is_mesa(),
            text if text.starts_with("GL_") => self.is_predefined(name)?,
            text => self.get(text).is_some(),
        })
    }

    /// Whether `name` could stand for something else.
    pub fn may_expand(&mut self, name: &str) -> bool {
        name.starts_with("__") || name.starts_with("GL_") || self.get(name).is_some()
    }

    /// The value of `name`, if it is one of the compiler's own macros.
    pub fn built_in(&mut self, name: &Token) -> Result<Option<i32>, Fault> {
        Ok(match &*name.text {
            "__LINE__" => {
                let (line, bytes) = self.numbering.line_at(name.origin.start);
                self.spend(bytes / 64, name.origin)?;
                Some(line)
            }
            "__FILE__" => Some(self.numbering.file),
            "__VERSION__" => Some(self.habits.version.cast_signed()),
            text if text.starts_with("GL_") => self.is_predefined(name)?.then_some(1),
            _ => None,
        })
    }

    fn is_predefined(&mut self, name: &Token) -> Result<bool, Fault> {
        if let Some(&known) = self.predefined.get(&*name.text) {
            return Ok(known);
        }
        self.spend(WORK_FOR_A_QUESTION, name.origin)?;
        let is_predefined = self.habits.predefines(&name.text);
        self.predefined.insert(name.text.to_string(), is_predefined);
        Ok(is_predefined)
    }

    pub fn spend(&mut self, work: usize, origin: Origin) -> Result<(), Fault> {
        self.work += work;
        if self.work > MAX_WORK {
            let message = format!("this shader grows past {} million tokens", MAX_WORK / 1_000_000);
            return fault(Rule::Limit.error(message), origin);
        }
        Ok(())
    }
}
