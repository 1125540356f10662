//! Compiles every pipeline that a pack touches, in every variant, and has the rules look at each.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::catalog::{self, Program};
use super::link::{self, Found, Shader};
use super::{Effect, Log, Options, files, portability};
use crate::diagnostic::Severity;
use crate::game::{Backend, Dialect, Pipeline, Stage};
use crate::glsl::{self, Interface, Refusal, Sources, Unit, translate};
use crate::pack::Id;
use crate::{Diagnostic, Result, Rule};

/// The pipelines that `render` draws the sky with.
const SKY: [&str; 6] = ["sky", "sunrise_sunset", "celestial", "stars", "end_sky", "sky_occluder"];

type Verdict = Arc<OnceLock<Result<Interface, Refusal>>>;
type Input = (Stage, Backend, Arc<str>);

/// Compiles each distinct text once.
#[derive(Default)]
pub struct Compiler {
    /// Each verdict, and whether it was asked for since the last sweep.
    verdicts: Mutex<HashMap<Input, (Verdict, bool)>>,
}

impl Compiler {
    fn compile(&self, unit: &Unit) -> Verdict {
        let verdict = {
            let mut verdicts = self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
            let entry =
                verdicts.entry((unit.stage, unit.backend, unit.text.as_str().into())).or_default();
            entry.1 = true;
            entry.0.clone()
        };
        verdict.get_or_init(|| {
            glsl::compile(&unit.file().name, &unit.text, unit.stage, unit.backend)?;
            Ok(Interface::of(&unit.text, unit.stage == Stage::Vertex))
        });
        verdict
    }

    pub fn forget_unused(&mut self) {
        let verdicts = self.verdicts.get_mut().unwrap_or_else(PoisonError::into_inner);
        verdicts.retain(|_, (_, was_used)| std::mem::take(was_used));
    }
}

/// Both stages of a program on one back end, with one set of device macros.
struct Variant<'a> {
    program: &'a Program,
    backend: Backend,
    units: [Result<Arc<Unit>>; 2],
}

pub fn check(sources: &Sources, compiler: &Compiler, options: &Options, log: &mut Log) {
    let release = log.release;
    let programs = catalog::programs(sources.stack, log);

    // The game expands every stage file, used or not, before it compiles any.
    if release.dialect == Dialect::MojImport {
        let stages: Vec<_> =
            sources.paths().filter(|path| Stage::of_path(path).is_some()).collect();
        for fault in
            stages.par_iter().flat_map_iter(|path| sources.import_faults(path)).collect::<Vec<_>>()
        {
            let effect =
                if fault.severity == Severity::Error { Effect::PacksOff } else { Effect::None };
            log.add(fault, effect);
        }
    }
    let on_each_backend = |program| {
        release.backends.iter().flat_map(move |&backend| variants(sources, program, backend))
    };
    let variants: Vec<Variant> = programs.par_iter().flat_map_iter(on_each_backend).collect();
    let judged: Vec<_> =
        variants.par_iter().map(|variant| judge(variant, sources, compiler)).collect();

    let (mut touched, mut failed) = (HashSet::new(), HashSet::new());
    for (variant, found) in variants.iter().zip(judged) {
        let names = &variant.program.pipeline.names;
        touched.extend(names.iter());
        for Found { diagnostic, effect, apis } in found {
            failed.extend(
                names.iter().filter(|_| diagnostic.severity == Severity::Error).map(String::as_str),
            );
            log.add_on(apis, diagnostic, effect, names);
        }
    }
    log.report.pipelines += touched.len();
    files::check_unused(sources, &used_files(&programs, &variants), log);
    if !options.allowed.contains(&Rule::Preview) {
        let drawn = SKY
            .into_iter()
            .filter(|name| touched.contains(&name.to_string()) && !failed.contains(name));
        check_preview(sources, drawn.filter_map(|name| release.pipeline(name)).collect(), log);
    }
}

fn shader_id(pipeline: &Pipeline, stage: Stage) -> Id {
    let name = if stage == Stage::Vertex { &pipeline.vertex } else { &pipeline.fragment };
    Id::parse(name).expect("pipelines are made from ids")
}

/// None if the pack has no part in the program. Otherwise one for each set of the device macros
/// that its shaders ask about.
fn variants<'a>(sources: &Sources, program: &'a Program, backend: Backend) -> Vec<Variant<'a>> {
    let mut variants: Vec<Variant> = Vec::new();
    let mut sets = vec![Vec::new()];
    while let Some(set) = sets.get(variants.len()).cloned() {
        let own = program.pipeline.defines.iter().map(String::as_str);
        let defines: Vec<&str> = own.chain(set.iter().copied()).collect();
        let units = Stage::BOTH.map(|stage| {
            match variants.first().map(|first| &first.units[stage as usize]) {
                Some(Ok(unit)) if !unit.asked.iter().any(|name| set.contains(name)) => {
                    Ok(unit.clone())
                }
                _ => sources
                    .unit(&shader_id(&program.pipeline, stage), stage, &defines, backend)
                    .map(Arc::new),
            }
        });
        for name in units.iter().flatten().flat_map(|unit| &unit.asked) {
            let wider = backend
                .device_macros()
                .iter()
                .copied()
                .filter(|it| it == name || set.contains(it))
                .collect();
            if !sets.contains(&wider) {
                sets.push(wider);
            }
        }
        variants.push(Variant { program, backend, units });
    }
    let is_touched =
        |unit: &Result<Arc<Unit>>| unit.as_ref().map_or(true, |unit| unit.is_touched());
    variants.retain(|variant| program.definition.is_some() || variant.units.iter().any(is_touched));
    variants
}

fn judge(variant: &Variant, sources: &Sources, compiler: &Compiler) -> Vec<Found> {
    let Variant { program, backend, units } = variant;
    let verdicts =
        units.each_ref().map(|unit| unit.as_ref().map(|unit| (unit, compiler.compile(unit))));
    let shaders = Stage::BOTH.map(|stage| match &verdicts[stage as usize] {
        Ok((unit, verdict)) => match verdict.wait() {
            Ok(interface) => Ok(Shader { unit, interface }),
            Err(refusal) => Err(glsl::explain(refusal, unit, sources).into()),
        },
        Err(error) => Err(match (&program.stage_spans[stage as usize], &error.span) {
            (Some(span), None) => (***error).clone().at(span.clone()).into(),
            _ => (*error).clone(),
        }),
    });
    let [Ok(vertex), Ok(fragment)] = shaders else {
        let effect = |error: &Diagnostic| {
            if error.rule == Some(Rule::Limit) { Effect::SomeDevices } else { program.failure }
        };
        return shaders
            .into_iter()
            .filter_map(Result::err)
            .map(|error: crate::Error| Found {
                effect: effect(&error),
                diagnostic: *error,
                apis: backend.apis(),
            })
            .collect();
    };
    let mut found = link::check(sources.stack.release, *backend, program, [vertex, fragment]);
    for shader in [vertex, fragment] {
        found.extend(portability::check(*backend, shader));
    }
    found
}

/// The paths that programs name, and the names of the files that they import.
fn used_files(programs: &[Program], variants: &[Variant]) -> HashSet<String> {
    let named = programs.iter().flat_map(|it| {
        Stage::BOTH.map(|stage| shader_id(&it.pipeline, stage).file("shaders/", stage.extension()))
    });
    let units = variants.iter().flat_map(|variant| variant.units.iter().flatten());
    let imported: HashSet<&String> =
        units.flat_map(|unit| unit.files()).map(|file| &file.name).collect();
    named.chain(imported.into_iter().cloned()).collect()
}

/// What only naga refuses still loads in the game.
fn check_preview(sources: &Sources, pipelines: Vec<&Pipeline>, log: &mut Log) {
    let attempt = |pipeline: &&Pipeline| {
        translate::units(sources, pipeline)
            .and_then(|units| translate::translate(&units, pipeline, sources))
            .err()
    };
    for error in pipelines.par_iter().filter_map(attempt).collect::<Vec<_>>() {
        log.add(
            Diagnostic { severity: Severity::Note, rule: Some(Rule::Preview), ..*error },
            Effect::None,
        );
    }
}
