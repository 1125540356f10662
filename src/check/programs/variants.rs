//! The ways in which the programs that share two stage files read them.

use std::collections::{BTreeSet, HashMap};

use crate::Result;
use crate::check::catalog::Program;
use crate::check::pipelines::stage_path;
use crate::game::{Backend, Stage};
use crate::glsl::{self, Reader, Sources, Unit};

/// Both stages of a program, with one set of device macros.
pub struct Variant<'a> {
    pub program: &'a Program,
    /// The pipeline's own, and then the device's.
    pub defines: Vec<&'a str>,
    /// For each stage, its place among [`Variants::readings`].
    pub readings: [usize; 2],
}

/// One stage file, preprocessed.
pub struct Reading<'a> {
    pub stage: Stage,
    /// As shaderc or Mesa reads it.
    pub unit: Result<Unit>,
    /// As a stricter driver reads it, where that differs from Mesa's way.
    pub reference: Option<Unit>,
    /// What each define that it asks about has to be, for it to come out this way.
    conditions: Vec<(String, Option<&'a str>)>,
    /// Up to 26.2, any define at all changes what may stand on the first line.
    has_defines: bool,
}

/// The variants that a pack has a part in, on one back end.
pub struct Variants<'a> {
    pub backend: Backend,
    pub variants: Vec<Variant<'a>>,
    /// Each is made once, however many variants come to it.
    pub readings: Vec<Reading<'a>>,
    /// The name of every define that any of the programs gets.
    pub watched: Vec<&'a str>,
}

pub fn name_of(define: &str) -> &str {
    define.split_once('=').map_or(define, |(name, _)| name)
}

impl Reading<'_> {
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.unit.iter().chain(&self.reference)
    }

    pub fn asks_about(&self, name: &str) -> bool {
        self.conditions.iter().any(|(asked, _)| asked == name)
    }

    fn is_touched(&self) -> bool {
        self.unit.as_ref().map_or(true, |unit| unit.is_touched() || !unit.errors.is_empty())
    }
}

impl<'a> Variants<'a> {
    /// All of `programs` name the same two files.
    pub fn of(sources: &Sources, programs: &[&'a Program], backend: Backend) -> Self {
        let own = programs.iter().flat_map(|program| program.pipeline.defines.iter());
        let own = own.map(|define| name_of(define));
        let watched: BTreeSet<&str> = own.chain(backend.device_macros().iter().copied()).collect();
        let watched = watched.into_iter().collect();
        let mut all = Self { backend, variants: Vec::new(), readings: Vec::new(), watched };
        for program in programs {
            all.add(sources, program);
        }
        all
    }

    /// The places of the readings that some variant has.
    pub fn needed(&self) -> BTreeSet<usize> {
        self.variants.iter().flat_map(|variant| variant.readings).collect()
    }

    /// The units of those readings that are worth compiling, in their order.
    pub fn whole_units(&self) -> impl Iterator<Item = &Unit> {
        let units = self.needed().into_iter().flat_map(|index| self.readings[index].units());
        units.filter(|unit| unit.is_whole)
    }

    /// Adds a variant for each set of the device macros that the program's shaders ask about.
    fn add(&mut self, sources: &Sources, program: &'a Program) {
        let device_macros = self.backend.device_macros();
        let (mut sets, mut done) = (vec![Vec::new()], 0);
        while let Some(set) = sets.get(done).cloned() {
            done += 1;
            let own = program.pipeline.defines.iter().map(String::as_str);
            let defines: Vec<&str> = own.chain(set.iter().copied()).collect();
            let readings = Stage::BOTH.map(|stage| self.read(sources, program, stage, &defines));
            let stages = readings.map(|index| &self.readings[index]);
            for name in device_macros {
                let wider =
                    device_macros.iter().filter(|other| *other == name || set.contains(*other));
                let wider: Vec<&str> = wider.copied().collect();
                if stages.iter().any(|stage| stage.asks_about(name)) && !sets.contains(&wider) {
                    sets.push(wider);
                }
            }
            if program.definition.is_some() || stages.iter().any(|stage| stage.is_touched()) {
                self.variants.push(Variant { program, defines, readings });
            }
        }
    }

    fn read(
        &mut self,
        sources: &Sources,
        program: &Program,
        stage: Stage,
        defines: &[&'a str],
    ) -> usize {
        let given: HashMap<&str, &str> =
            defines.iter().map(|&define| (name_of(define), define)).collect();
        let has_defines = !defines.is_empty();
        let fits = |reading: &Reading| {
            let holds = |(name, define): &(String, Option<&str>)| {
                given.get(name.as_str()).copied() == *define
            };
            reading.stage == stage
                && reading.has_defines == has_defines
                && reading.conditions.iter().all(holds)
        };
        if let Some(known) = self.readings.iter().position(fits) {
            return known;
        }
        let (path, backend) = (stage_path(&program.pipeline, stage), self.backend);
        let read = |reader| {
            let variant = glsl::Variant { stage, backend, reader, defines, watched: &self.watched };
            sources.preprocess(&path, variant)
        };
        let unit = read(Reader::of(backend));
        let differs = unit.as_ref().is_ok_and(|unit| unit.depends_on_driver);
        let reference = differs.then(|| read(Reader::Reference).ok()).flatten();
        let asked = unit.iter().chain(&reference).flat_map(|unit| &unit.asked);
        let conditions =
            asked.map(|name| (name.clone(), given.get(name.as_str()).copied())).collect();
        self.readings.push(Reading { stage, unit, reference, conditions, has_defines });
        self.readings.len() - 1
    }
}
