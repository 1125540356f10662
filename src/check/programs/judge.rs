//! What the compilers and the rules of linking find in one variant, and what that costs a player.

use super::cache::{Cache, Outcome};
use super::variants::{Reading, Variant, Variants};
use crate::check::catalog::Program;
use crate::check::link::{self, Shader};
use crate::check::{Driver, Effect};
use crate::diagnostic::Severity;
use crate::game::{Api, Backend, Release, Stage};
use crate::glsl::{Detail, Explainer, Unit, Who};
use crate::{Diagnostic, Rule};

pub struct Found {
    pub diagnostic: Diagnostic,
    pub effect: Effect,
    pub apis: &'static [Api],
    /// Whether it takes two stages that compile to find it.
    pub is_from_linking: bool,
    /// Whether it is about a name that only some pipelines have.
    pub may_need_a_guard: bool,
}

/// All that was found in one variant.
pub struct Judged {
    pub found: Vec<Found>,
    pub was_linked: bool,
}

/// A unit, and what came of compiling it if it was whole.
struct Compiled<'a> {
    unit: &'a Unit,
    outcome: Option<Outcome>,
}

struct Judge<'a> {
    release: &'static Release,
    backend: Backend,
    program: &'a Program,
    explainer: &'a Explainer<'a>,
}

/// One result for each variant.
pub fn all<'a>(
    variants: &'a Variants,
    release: &'static Release,
    cache: &Cache,
    explainer: &'a Explainer<'a>,
) -> Vec<Judged> {
    let whole: Vec<&Unit> = variants.whole_units().collect();
    let mut outcomes = cache.verdicts(&whole).into_iter();
    let mut compiled: Vec<Vec<Compiled>> = variants.readings.iter().map(|_| Vec::new()).collect();
    for index in variants.needed() {
        for unit in variants.readings[index].units() {
            let outcome = if unit.is_whole { outcomes.next() } else { None };
            compiled[index].push(Compiled { unit, outcome });
        }
    }
    let judge = |variant: &'a Variant| {
        let judge =
            Judge { release, backend: variants.backend, program: variant.program, explainer };
        judge.variant(
            variant.readings.map(|index| (&variants.readings[index], &compiled[index][..])),
        )
    };
    variants.variants.iter().map(judge).collect()
}

impl Compiled<'_> {
    /// `None` unless its reader compiles it.
    fn shader(&self) -> Option<Shader<'_>> {
        let verdict =
            self.outcome.as_ref()?.as_ref().ok().filter(|_| self.unit.errors.is_empty())?;
        Some(Shader { unit: self.unit, interface: verdict.interface.as_ref()? })
    }
}

impl Judge<'_> {
    fn variant(&self, stages: [(&Reading, &[Compiled]); 2]) -> Judged {
        let mut found = Vec::new();
        let shaders = stages.map(|(reading, compiled)| {
            if let Err(error) = &reading.unit {
                found.push(self.refusal(self.in_definition((**error).clone(), reading.stage)));
            }
            found.extend(self.stage(compiled));
            compiled.iter().find_map(Compiled::shader)
        });
        let [Some(vertex), Some(fragment)] = shaders else {
            return Judged { found, was_linked: false };
        };
        let linked = link::check(self.release, self.backend, self.program, [vertex, fragment]);
        found.extend(linked.into_iter().map(|link::Found { diagnostic, effect, apis }| {
            let may_need_a_guard = matches!(
                diagnostic.rule,
                Some(Rule::UnknownAttribute | Rule::UnknownUniform | Rule::MissingVarying)
            );
            Found { diagnostic, effect, apis, is_from_linking: true, may_need_a_guard }
        }));
        Judged { found, was_linked: true }
    }

    /// `compiled` is the stage as shaderc or Mesa reads it, and then as a stricter driver may.
    fn stage(&self, compiled: &[Compiled]) -> Vec<Found> {
        let [mesa, reference] = compiled else {
            return compiled.iter().flat_map(|only| self.unit(only)).collect();
        };
        let mut found = self.unit(mesa);
        let is_refusal = |found: &Found| found.diagnostic.rule == Some(Rule::Compile);
        match (mesa.shader(), reference.shader()) {
            (None, Some(_)) => {
                for found in found.iter_mut().filter(|found| is_refusal(found)) {
                    found.effect = Effect::FailsOn(&[Driver::Mesa]);
                    found.diagnostic.rule = Some(Rule::DriverCompile);
                    if let Some(backslash) = mesa.unit.continued_comment() {
                        let text = "Mesa makes the next line part of this comment";
                        found.diagnostic = found.diagnostic.clone().label(backslash, text);
                    }
                }
            }
            (Some(_), None) => {
                for mut strict in self.unit(reference).into_iter().filter(is_refusal) {
                    strict.effect = Effect::LoadsOnlyOn(&[Driver::Mesa]);
                    strict.diagnostic.rule = Some(Rule::DriverCompile);
                    strict.diagnostic.severity = Severity::Warning;
                    found.push(strict);
                }
            }
            _ => {}
        }
        found
    }

    fn unit(&self, Compiled { unit, outcome }: &Compiled) -> Vec<Found> {
        let mut found: Vec<_> =
            unit.errors.iter().map(|error| self.refusal(error.clone())).collect();
        let objections = match outcome {
            Some(Ok(verdict)) => &verdict.objections[..],
            Some(Err(failure)) => {
                found.push(self.refusal(failure.explain(&unit.file().name)));
                &[]
            }
            None => &[],
        };
        for objection in objections {
            let pipeline = Some(&*self.program.pipeline);
            let Some(diagnostic) = self.explainer.explain(objection, unit, pipeline) else {
                continue;
            };
            found.push(Found {
                effect: self.effect(objection.who),
                apis: if objection.is_final() { self.backend.apis() } else { &[Api::OpenGl] },
                may_need_a_guard: matches!(objection.detail, Detail::Unknown { .. }),
                ..self.refusal(diagnostic)
            });
        }
        found
    }

    fn effect(&self, who: Who) -> Effect {
        match who {
            Who::Linker if !self.release.loader.link_error_is_fatal => Effect::NothingDrawn,
            Who::Everyone | Who::Linker | Who::OpenGl => self.program.failure,
            Who::Mesa => Effect::FailsOn(&[Driver::Mesa]),
            Who::MesaAndAmd => Effect::FailsOn(&[Driver::Mesa, Driver::Amd]),
            Who::AllButMesa => Effect::LoadsOnlyOn(&[Driver::Mesa]),
            Who::MacOs => Effect::FailsOn(&[Driver::Apple]),
            Who::SomeDrivers => Effect::SomeDevices,
        }
    }

    fn refusal(&self, diagnostic: Diagnostic) -> Found {
        let effect = match diagnostic.rule {
            // A player's compiler may cope where ours does not.
            Some(Rule::Limit | Rule::CompilerCrash) => Effect::SomeDevices,
            _ => self.program.failure,
        };
        let apis = self.backend.apis();
        Found { diagnostic, effect, apis, is_from_linking: false, may_need_a_guard: false }
    }

    /// Points an error that has no place at the JSON that names the stage.
    fn in_definition(&self, error: Diagnostic, stage: Stage) -> Diagnostic {
        match (&self.program.stage_spans[stage as usize], &error.span) {
            (Some(span), None) => error.at(span.clone()),
            _ => error,
        }
    }
}
