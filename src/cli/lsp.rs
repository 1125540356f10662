//! `skywright lsp`.

use std::io::{stdin, stdout};
use std::process::ExitCode;

use skywright::Result;

use super::check::RuleArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RuleArgs,
    /// Changes nothing, but some editors pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    skywright::lsp::serve(stdin(), stdout(), args.rules.options()?)?;
    Ok(ExitCode::SUCCESS)
}
