//! Works out the `#if` that tells some pipelines from others by their defines.

use std::collections::BTreeSet;

use crate::game::Pipeline;
use crate::glsl::model::Tokens;
use crate::rewrite::Rewrite;

/// The names that a pipeline defines. `#if` cannot compare their values, which are floats.
pub type Flags = BTreeSet<String>;

/// The name in `NAME=value`.
pub fn name_of(define: &str) -> &str {
    define.split_once('=').map_or(define, |(name, _)| name)
}

/// The directive for `NAME` or `NAME=value`, on one line whatever a pack's JSON has put in it.
pub fn define_line(define: &str) -> String {
    format!("#define {}", define.replace(['\r', '\n'], " ").replacen('=', " ", 1))
}

pub fn flags(pipeline: &Pipeline) -> Flags {
    pipeline.defines.iter().map(|define| name_of(define).to_owned()).collect()
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Test {
    name: String,
    is_defined: bool,
}

impl Test {
    fn holds(&self, flags: &Flags) -> bool {
        flags.contains(&self.name) == self.is_defined
    }

    fn text(&self) -> String {
        format!("{}defined({})", if self.is_defined { "" } else { "!" }, self.name)
    }
}

/// It holds where all the tests of any one of its terms do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    terms: Vec<Vec<Test>>,
}

/// Pipelines, sorted by whether something is to hold in them.
#[derive(Clone, Debug, Default)]
pub struct Split {
    pub yes: BTreeSet<Flags>,
    pub no: BTreeSet<Flags>,
}

impl Split {
    pub fn add(&mut self, flags: Flags, is_yes: bool) {
        let side = if is_yes { &mut self.yes } else { &mut self.no };
        side.insert(flags);
    }

    /// A short condition that holds for each `yes` and for no `no`, unless some are both.
    pub fn condition(&self) -> Option<Condition> {
        let names: BTreeSet<&String> = self.yes.iter().chain(&self.no).flatten().collect();
        let (mut terms, mut left): (_, Vec<&Flags>) = (Vec::new(), self.yes.iter().collect());
        while let Some(&seed) = left.first() {
            let (mut term, mut kept) = (Vec::new(), left.clone());
            let mut wrong: Vec<&Flags> = self.no.iter().collect();
            while !wrong.is_empty() {
                let tests = names
                    .iter()
                    .map(|&name| Test { name: name.clone(), is_defined: seed.contains(name) });
                let shut_out = |test: &Test, sets: &[&Flags]| {
                    sets.iter().filter(|flags| !test.holds(flags)).count()
                };
                // The best test loses the fewest that are wanted, and then leaves the fewest that are not.
                let best = tests.filter(|test| shut_out(test, &wrong) > 0).min_by_key(|test| {
                    (shut_out(test, &kept), wrong.len() - shut_out(test, &wrong), test.name.len())
                })?;
                wrong.retain(|flags| best.holds(flags));
                kept.retain(|flags| best.holds(flags));
                term.push(best);
            }
            left.retain(|flags| !kept.contains(flags));
            term.sort_by(|first, second| first.name.cmp(&second.name));
            terms.push(term);
        }
        Some(Condition { terms })
    }
}

impl Condition {
    /// Holds where `name` is not defined.
    pub fn unless(name: &str) -> Self {
        Self { terms: vec![vec![Test { name: name.into(), is_defined: false }]] }
    }

    pub fn is_always(&self) -> bool {
        self.terms.iter().any(Vec::is_empty)
    }

    pub fn is_never(&self) -> bool {
        self.terms.is_empty()
    }

    /// As after `#if`.
    pub fn text(&self) -> String {
        let term = |tests: &Vec<Test>| {
            let all = tests.iter().map(Test::text).collect::<Vec<_>>().join(" && ");
            if tests.len() > 1 && self.terms.len() > 1 { format!("({all})") } else { all }
        };
        self.terms.iter().map(term).collect::<Vec<_>>().join(" || ")
    }

    fn opener(&self) -> String {
        match &self.terms.concat()[..] {
            [Test { name, is_defined: true }] => format!("#ifdef {name}"),
            [Test { name, is_defined: false }] => format!("#ifndef {name}"),
            _ => format!("#if {}", self.text()),
        }
    }

    /// `lines`, to be compiled only where this holds.
    pub fn around(&self, lines: &str) -> String {
        if self.is_always() { lines.into() } else { format!("{}\n{lines}\n#endif", self.opener()) }
    }

    /// Keeps `tokens` where this holds, and puts `otherwise`, which may be empty, everywhere else.
    pub fn keep(&self, rewrite: &mut Rewrite, tokens: Tokens, otherwise: &str) {
        if self.is_always() {
            return;
        }
        match (self.is_never(), otherwise) {
            (true, "") => rewrite.remove(tokens),
            (true, _) if !otherwise.contains('#') => rewrite.replace(tokens, otherwise),
            (true, _) => {
                rewrite.insert_above(tokens.start, otherwise);
                rewrite.remove(tokens);
            }
            (false, "") => rewrite.guard(tokens, &self.opener()),
            (false, _) => {
                rewrite.insert_above(tokens.start, &self.opener());
                rewrite.insert_below(tokens, &format!("#else\n{otherwise}\n#endif"));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn condition(yes: &[&str], no: &[&str]) -> Option<String> {
        let sets = |all: &[&str]| {
            all.iter().map(|names| names.split_whitespace().map(String::from).collect()).collect()
        };
        Some(Split { yes: sets(yes), no: sets(no) }.condition()?.around("x"))
    }

    #[test]
    fn the_shortest_test_is_found_where_there_is_one() {
        let opener = |yes, no| condition(yes, no).unwrap().lines().next().unwrap().to_owned();
        assert_eq!(opener(&["", "GREY"], &["GUI", "GUI GREY"]), "#ifndef GUI");
        assert_eq!(opener(&["", "GREY"], &["GUI", "SEE"]), "#if !defined(GUI) && !defined(SEE)");
        assert_eq!(opener(&["A", "B"], &[""]), "#if defined(A) || defined(B)");
        assert_eq!(opener(&["A"], &[]), "x");
        assert_eq!(condition(&["A"], &["A"]), None);
    }
}
