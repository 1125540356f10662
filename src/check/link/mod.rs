//! The rules that hold two compiled stages against each other, and against what the game supplies.

mod attributes;
mod blocks;
mod drawing;
mod locations;
mod loose;
mod pair;
mod samplers;
mod stages;
mod varyings;

use super::catalog::Program;
use crate::game::{Backend, Release};
use pair::Link;
pub use pair::{Found, Shader};

pub fn check(
    release: &'static Release,
    backend: Backend,
    program: &Program,
    stages: [Shader; 2],
) -> Vec<Found> {
    let mut link = Link::new(release, backend, program, stages);
    attributes::check(&mut link);
    samplers::check(&mut link);
    let stale = blocks::check(&mut link);
    let clashing = stages::check(&mut link, &stale);
    loose::check(&mut link, &clashing);
    varyings::check(&mut link);
    locations::check(&mut link);
    drawing::check(&mut link);
    link.found
}
