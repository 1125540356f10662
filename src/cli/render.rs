//! `skywright render`.

use std::process::ExitCode;

use skywright::{Diagnostic, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<ExitCode> {
    Err(Diagnostic::error("`render` is not written yet").into())
}
