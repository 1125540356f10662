//! Names the defines that tell the variants with an error from those without it.

use std::collections::HashMap;
use std::ops::Range;

use super::judge::{Found, Judged};
use super::variants::{Variant, Variants, name_of};
use crate::Rule;
use crate::check::Effect;
use crate::diagnostic::Severity;

/// So many errors of two stage files are looked into.
const MAX_ERRORS: usize = 30;
/// So many defines are considered, and so many of them named.
const MAX_CANDIDATES: usize = 64;
const MAX_DEFINES: usize = 3;

/// What makes the errors of two variants one.
#[derive(PartialEq, Eq, Hash)]
struct Cause {
    rule: Option<Rule>,
    file: String,
    range: Range<usize>,
    message: String,
}

/// Where one variant has an error.
#[derive(Clone, Copy)]
struct Place {
    variant: usize,
    /// Among that variant's findings.
    finding: usize,
}

/// When an error happens.
enum Condition<'a> {
    Lacks(&'a str),
    HasAny(Vec<&'a str>),
}

/// `judged` holds the result of each of `variants`.
pub fn add(variants: &Variants, judged: &mut [Judged]) {
    for places in places_of_each_error(judged).iter().take(MAX_ERRORS) {
        let mut fails = vec![false; judged.len()];
        for place in places {
            fails[place.variant] = true;
        }
        let error = &judged[places[0].variant].found[places[0].finding];
        let Some(condition) = condition(variants, judged, &fails, error) else { continue };
        for place in places {
            let found = &mut judged[place.variant].found[place.finding];
            condition.tell(found, variants.backend.device_macros());
        }
    }
}

/// In the order in which the errors first come.
fn places_of_each_error(judged: &[Judged]) -> Vec<Vec<Place>> {
    let mut errors: Vec<Vec<Place>> = Vec::new();
    let mut numbers = HashMap::new();
    for (variant, Judged { found, .. }) in judged.iter().enumerate() {
        for (finding, found) in found.iter().enumerate() {
            let Some(cause) = cause(found) else { continue };
            let number = *numbers.entry(cause).or_insert_with(|| {
                errors.push(Vec::new());
                errors.len() - 1
            });
            errors[number].push(Place { variant, finding });
        }
    }
    errors
}

fn cause(found: &Found) -> Option<Cause> {
    let diagnostic = &found.diagnostic;
    let span = diagnostic.span.as_ref().filter(|_| diagnostic.severity == Severity::Error)?;
    let (file, range) = (span.file.name.clone(), span.range.clone());
    Some(Cause { rule: diagnostic.rule, file, range, message: diagnostic.message.clone() })
}

fn condition<'a>(
    variants: &Variants<'a>,
    judged: &[Judged],
    fails: &[bool],
    error: &Found,
) -> Option<Condition<'a>> {
    if !fails.contains(&false) {
        return None;
    }
    let span = error.diagnostic.span.as_ref()?;
    let is_active =
        variants.readings.iter().map(|reading| reading.units().any(|unit| unit.is_active(span)));
    let is_active: Vec<bool> = is_active.collect();
    // A variant that leaves the code out, or never gets as far, says nothing about it.
    let could_fail = |index: usize| {
        let has_code = variants.variants[index].readings.iter().any(|&reading| is_active[reading]);
        let is_code = error.may_need_a_guard && is_active.contains(&true);
        (has_code || !is_code) && (judged[index].was_linked || !error.is_from_linking)
    };
    let (mut failing, mut passing) = (Vec::new(), Vec::new());
    for (index, variant) in variants.variants.iter().enumerate() {
        if fails[index] {
            failing.push(variant);
        } else if could_fail(index) {
            passing.push(variant);
        }
    }
    if passing.is_empty() {
        return None;
    }

    let has = |variant: &Variant, name: &str| {
        variant.defines.iter().any(|define| name_of(define) == name)
    };
    let count =
        |among: &[&Variant], name: &str| among.iter().filter(|variant| has(variant, name)).count();
    // The names that the shaders ask about come first, as they are what hides a declaration.
    let mut names = variants.watched.clone();
    names.truncate(MAX_CANDIDATES);
    names.sort_by_key(|name| {
        (!variants.readings.iter().any(|reading| reading.asks_about(name)), name.len())
    });
    let is_needed =
        |name: &&str| count(&passing, name) == passing.len() && count(&failing, name) == 0;
    if let Some(name) = names.iter().copied().find(is_needed) {
        return Some(Condition::Lacks(name));
    }
    names.retain(|name| count(&passing, name) == 0);
    let mut chosen = Vec::new();
    while !failing.is_empty() && chosen.len() < MAX_DEFINES {
        let best = names.iter().copied().rev().max_by_key(|name| count(&failing, name))?;
        failing.retain(|variant| !has(variant, best));
        chosen.push(best);
    }
    failing.is_empty().then_some(Condition::HasAny(chosen))
}

impl Condition<'_> {
    fn tell(&self, found: &mut Found, device_macros: &[&str]) {
        let (names, state, guard) = match self {
            Self::Lacks(name) => {
                (std::slice::from_ref(name), "is not defined", format!("#ifdef {name}"))
            }
            Self::HasAny(names) if names.len() == 1 => {
                (&names[..], "is defined", format!("#ifndef {}", names[0]))
            }
            Self::HasAny(names) => {
                let tests: Vec<_> = names.iter().map(|name| format!("!defined({name})")).collect();
                (&names[..], "is defined", format!("#if {}", tests.join(" && ")))
            }
        };
        let subject = format!("`{}`", names.join("` or `"));
        let diagnostic = &mut found.diagnostic;
        if names.iter().all(|name| device_macros.contains(name)) {
            diagnostic
                .notes
                .push(format!("it happens only on the devices where {subject} {state}"));
            found.effect = found.effect.max(Effect::SomeDevices);
        } else {
            diagnostic.notes.push(format!("it happens only where {subject} {state}"));
        }
        if found.may_need_a_guard {
            diagnostic.hints.insert(0, format!("put it between `{guard}` and `#endif`"));
        }
    }
}
