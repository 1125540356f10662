//! What each compiler that the game may use makes of a unit's text.
//!
//! glslang is asked. Where drivers or SPIRV-Cross are known to differ from it, the text is changed
//! until glslang's answer is theirs, or the difference is read from the shader's model.

mod built_in;
mod cross;
mod describe;
mod draft;
mod excuses;
mod mesa;
mod objection;
mod portability;
mod proven;
mod repair;

pub use describe::loose_uniform;
pub use objection::{Detail, Objection, Who};
pub use proven::Proven;

use super::compiler::{Answer, Compiler, Failure, Job, Rules};
use super::model::{Interface, Model};
use super::unit::Unit;
use crate::game::Stage;
use draft::Draft;

/// How much text has its models in memory at a time.
const BYTES_AT_ONCE: usize = 64 << 10;

/// It depends on nothing but the unit's text, stage and back end.
#[derive(Debug)]
pub struct Verdict {
    /// `None` if no one compiles it.
    pub interface: Option<Interface>,
    pub objections: Vec<Objection>,
}

impl Verdict {
    /// One for each of `units`.
    pub fn of_all<'a>(
        mut units: &[&'a Unit],
        compiler: &Compiler,
        proven: &Proven,
    ) -> Vec<Result<Self, Failure>> {
        let mut verdicts = Vec::new();
        while !units.is_empty() {
            let batch;
            (batch, units) = units.split_at(batch_length(units));
            let job = |unit: &&'a Unit| Job::new(&unit.text, unit.stage, Rules::of(unit.backend));
            let jobs: Vec<Job> = batch.iter().map(job).collect();
            let models: Vec<Model> =
                batch.iter().map(|unit| Model::new(unit.text.as_str())).collect();
            let answers = proven.run_all(&jobs, &models, compiler);
            for (index, answer) in answers.into_iter().enumerate() {
                let draft = Draft::new(&models[index], &jobs[index], compiler);
                verdicts.push(answer.and_then(|answer| Self::of(batch[index], draft, answer)));
            }
        }
        verdicts
    }

    fn of(unit: &Unit, mut draft: Draft, answer: Answer) -> Result<Self, Failure> {
        let model = draft.model;
        let is_for_drivers = !unit.backend.uses_shaderc();
        let (mut answer, mut objections) = draft.settle(answer, is_for_drivers)?;
        if is_for_drivers && objections.iter().any(Objection::is_final) {
            draft = draft.afresh();
            if let Some(passed) = mesa::passes_by_hiding(&mut draft)? {
                (answer, objections) = passed;
            }
        }
        if objections.iter().any(Objection::is_final) {
            return Ok(Self { interface: None, objections });
        }
        let interface = Interface::from_model(model, unit.stage == Stage::Vertex);
        if is_for_drivers {
            objections.extend(mesa::objections(draft, &answer, &interface, unit.version)?);
            objections.extend(portability::objections(&interface, unit.version));
        } else if unit.backend.cross_compiles() {
            objections.extend(cross::objections(model, &interface));
        }
        Ok(Self { interface: Some(interface), objections })
    }
}

/// How many of `units` fit [`BYTES_AT_ONCE`]. The first always does.
fn batch_length(units: &[&Unit]) -> usize {
    let mut bytes = 0;
    let fitting = units.iter().take_while(|unit| {
        bytes += unit.text.len();
        bytes <= BYTES_AT_ONCE
    });
    fitting.count().max(1)
}

/// Compiles `text`, which stands for that of `unit` line by line, to SPIR-V 1.0 with any missing
/// locations and bindings filled in. Otherwise gives what is wrong with it.
pub fn spirv(unit: &Unit, text: &str) -> Result<Result<Vec<u32>, Vec<Objection>>, Failure> {
    // GLSL 330 has all that 150 has, and one version needs only one table of built-in functions.
    let raised = text.strip_prefix("#version 150").map(|rest| format!("#version 330{rest}"));
    let text = raised.as_deref().unwrap_or(text);
    let (compiler, job) = (Compiler::default(), Job::new(text, unit.stage, Rules::Preview));
    let answer = compiler.run(job.clone())?;
    if answer.errors.is_empty() {
        return Ok(Ok(answer.spirv));
    }
    let model = Model::new(text);
    let is_for_drivers = !unit.backend.uses_shaderc();
    let (answer, objections) =
        Draft::new(&model, &job, &compiler).settle(answer, is_for_drivers)?;
    let is_compiled = !answer.spirv.is_empty() && !objections.iter().any(Objection::is_final);
    Ok(if is_compiled { Ok(answer.spirv) } else { Err(objections) })
}
