//! `skywright preview`.

use std::process::ExitCode;

use clap::ArgMatches;
use skywright::window::{self, Config};
use skywright::{Diagnostic, Result};

use super::view::{ViewArgs, fixed_options};

const EXAMPLES: &str = "Examples:
  skywright preview faces/
  skywright preview my-pack --game 26.2 --time 13000
  skywright preview sky.zip --with packs/warm-light";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Start with the sky alone
    #[arg(long, overrides_with = "ground")]
    no_ground: bool,
    /// Start with land below the sky, which is the default
    #[arg(long)]
    ground: bool,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(Args { no_ground, mut view, .. }: Args, matches: &ArgMatches) -> Result<ExitCode> {
    for path in &view.inputs {
        path.metadata().map_err(|cause| Diagnostic::cannot("read", path, cause))?;
    }
    window::run(Config {
        inputs: view.inputs.clone(),
        scene: view.scene(),
        release: view.game,
        mode: view.sky.mode.take(),
        size: view.size.unwrap_or(ViewArgs::DEFAULT_SIZE),
        padding: view.padding,
        ground: !no_ground,
        vanilla: view.vanilla.options(view.game.as_slice())?,
        fixed_options: fixed_options(matches),
        open: Box::new(move |inputs, mode| {
            // The options were meant for the first input, and not for what is dropped on the window.
            let dropped = ViewArgs { sky: Default::default(), ..view.clone() };
            if inputs == view.inputs { &view } else { &dropped }.subject(inputs, mode, &|_, _| {})
        }),
    })?;
    Ok(ExitCode::SUCCESS)
}
