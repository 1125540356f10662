//! The command line: arguments in, text and an exit code out.

mod check;
mod terminal;

use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use skywright::game::{RELEASES, Release};

/// Build, check and preview skies for unmodded Minecraft Java.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Tell whether the game will load a pack's shaders
    Check(check::Args),
    /// Draw a pack's sky to a picture, with no window
    #[cfg(feature = "gpu")]
    Render(render::Args),
    /// Look around a pack's sky in a window that reloads on save
    #[cfg(feature = "gpu")]
    Preview(preview::Args),
}

#[cfg(feature = "gpu")]
mod preview;
#[cfg(feature = "gpu")]
mod render;

fn release() -> impl TypedValueParser<Value = &'static Release> {
    PossibleValuesParser::new(RELEASES.each_ref().map(|release| release.name))
        .try_map(|name| Release::named(&name))
}

pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Check(args) => check::run(args),
        #[cfg(feature = "gpu")]
        Command::Render(args) => render::run(args),
        #[cfg(feature = "gpu")]
        Command::Preview(args) => preview::run(args),
    };
    outcome.unwrap_or_else(|error| {
        terminal::report(&error);
        ExitCode::FAILURE
    })
}
