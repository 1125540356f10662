//! Runs the jobs of one check, within the time that they may take between them.

use std::sync::Mutex;
use std::time::Duration;

use super::glslang;
use super::job::{Answer, Failure, Job};
use super::pool::WORKERS;
use super::process::{Process, Role};
use super::server::{self, Request};
use crate::diagnostic::Span;
use crate::sync::lock;
use crate::{Diagnostic, Rule};

/// The CPU time that shaders may take between them, past what is usual for their sizes.
const SPARE_TIME: Duration = Duration::from_secs(3);
/// What a shader still gets when others have used that up.
const LAST_SPARE_TIME: Duration = Duration::from_millis(250);
/// After so many shaders have failed or been slow on top of that, no more are compiled.
const MAX_STRIKES: usize = 8;
/// A long text with errors is compiled again in each variant, for a pack that fails anyway. So what
/// such texts have past the usual length may come to only so much.
const USUAL_BYTES: usize = 32 << 10;
const MAX_REFUSED_BYTES: usize = 4 << 20;
/// How many jobs go to a worker at once.
const BATCH: usize = 32;

/// Runs jobs within one allowance of time, so that many slow shaders cost little more than one.
#[derive(Default)]
pub struct Compiler {
    spent: Mutex<Spent>,
}

#[derive(Default)]
struct Spent {
    overtime: Duration,
    strikes: usize,
    refused_bytes: usize,
    /// Whether jobs that were done together have failed, so that all are now done apart.
    is_wary: bool,
}

impl Spent {
    /// Counts the outcome of a job from a batch that had `spare` time.
    fn charge(
        &mut self,
        outcome: Result<(Answer, Duration), Failure>,
        spare: Duration,
    ) -> Result<Answer, Failure> {
        let had_all_the_time = self.overtime.is_zero();
        let overtime = match outcome {
            Ok((_, overtime)) => overtime,
            Err(Failure::Runaway) => spare,
            Err(_) => Duration::ZERO,
        };
        if outcome.is_err() || (self.overtime >= SPARE_TIME && !overtime.is_zero()) {
            self.strikes += 1;
        }
        self.overtime += overtime;
        match outcome {
            Ok((answer, _)) => Ok(answer),
            Err(Failure::Runaway) if !had_all_the_time => Err(Failure::CutShort),
            Err(failure) => Err(failure),
        }
    }
}

impl Compiler {
    pub fn run(&self, job: Job) -> Result<Answer, Failure> {
        self.run_all(&[job]).pop().unwrap_or(Err(Failure::NotRun))
    }

    /// Gives one outcome for each job, in their order.
    pub fn run_all(&self, jobs: &[Job]) -> Vec<Result<Answer, Failure>> {
        let Some(pool) = WORKERS.get() else {
            return jobs.iter().map(|job| Ok(glslang::run(job))).collect();
        };
        let mut outcomes = Vec::with_capacity(jobs.len());
        while let rest @ [next, ..] = &jobs[outcomes.len()..] {
            let table = next.table();
            let count = rest.iter().take(BATCH).take_while(|job| job.table() == table).count();
            if self.spare().is_none() {
                outcomes.push(Err(Failure::NotRun));
                continue;
            }
            let run = |process: &mut Process| self.run_on(process, &rest[..count]);
            let answered = pool.lend(Role::Glslang(table), run).unwrap_or_else(|cause| {
                lock(&self.spent).strikes += 1;
                vec![Err(Failure::of_start(&cause))]
            });
            for (job, outcome) in rest.iter().zip(answered) {
                if outcome.as_ref().is_ok_and(|answer| !answer.errors.is_empty()) {
                    lock(&self.spent).refused_bytes += job.text.len().saturating_sub(USUAL_BYTES);
                }
                outcomes.push(outcome);
            }
        }
        outcomes
    }

    /// Gives the outcomes up to the first failure, or none if it is not known which job failed.
    fn run_on(&self, process: &mut Process, jobs: &[Job]) -> Vec<Result<Answer, Failure>> {
        let Some(spare) = self.spare() else { return vec![Err(Failure::NotRun)] };
        if jobs.len() > 1 && !lock(&self.spent).is_wary {
            process.ask(&Request::Together(jobs.into()));
            let answers = process.answers();
            lock(&self.spent).is_wary |= answers.is_none();
            return answers.into_iter().flatten().map(Ok).collect();
        }
        process.ask(&Request::Apart { jobs: jobs.into(), spare });
        let mut outcomes = Vec::new();
        while outcomes.len() < jobs.len() && outcomes.last().is_none_or(Result::is_ok) {
            let outcome = process.answer();
            outcomes.push(lock(&self.spent).charge(outcome, spare));
        }
        outcomes
    }

    fn spare(&self) -> Option<Duration> {
        let spent = lock(&self.spent);
        let left = SPARE_TIME.saturating_sub(spent.overtime);
        let may_go_on = spent.strikes < MAX_STRIKES && spent.refused_bytes < MAX_REFUSED_BYTES;
        may_go_on.then_some(left.max(LAST_SPARE_TIME))
    }
}

impl Failure {
    pub(super) fn of_start(cause: &std::io::Error) -> Self {
        Self::Crash(format!("its process could not start: {cause}"))
    }

    /// The finding about the stage file that is called `name`.
    pub fn explain(&self, name: &str) -> Diagnostic {
        match self {
            Self::Runaway | Self::CutShort => Rule::Limit
                .error(format!(
                    "compiling this shader takes more than {} s or {} MiB",
                    SPARE_TIME.as_secs(),
                    server::MAX_BYTES >> 20
                ))
                .at(Span::of_file(name))
                .hint("look for a huge array, or for constants that are built from one another"),
            Self::Crash(words) => Rule::CompilerCrash
                .error("glslang, the GLSL compiler, crashes on this shader")
                .at(Span::of_file(name))
                .note(format!("it ended with: {words}"))
                .hint("take out parts of the shader until you find the line that it trips over"),
            // With no span, all such shaders make one finding.
            Self::NotRun => Rule::Limit
                .error("some shaders were not compiled, since others kept the compiler too long"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_shader_that_had_all_the_time_is_a_runaway() {
        let give_up = |spent: &mut Spent| spent.charge(Err(Failure::Runaway), SPARE_TIME).err();
        assert_eq!(give_up(&mut Spent::default()), Some(Failure::Runaway));

        let mut spent = Spent::default();
        let slow = (Answer::default(), Duration::from_secs(2));
        assert!(spent.charge(Ok(slow), SPARE_TIME).is_ok());
        assert_eq!(give_up(&mut spent), Some(Failure::CutShort));
    }
}
