//! `skywright check`.

use std::process::ExitCode;

use skywright::{Diagnostic, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<ExitCode> {
    Err(Diagnostic::error("`check` is not written yet").into())
}
