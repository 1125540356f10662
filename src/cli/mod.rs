//! The command line: arguments in, text and an exit code out.

mod build;
mod check;
#[cfg(all(windows, feature = "gpu"))]
mod console;
mod images;
mod init;
mod lsp;
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod memory;
mod merge;
mod port;
#[cfg(feature = "gpu")]
mod preview;
#[cfg(feature = "gpu")]
mod render;
#[cfg(windows)]
mod shell;
mod shipping;
mod sky;
mod terminal;
#[cfg(feature = "gpu")]
mod view;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use skywright::Result;

const EXAMPLES: &str = "Examples:
  skywright build faces/ -o sky.zip
  skywright check sky.zip
  skywright preview sky.zip";

/// Make skies for unmodded Minecraft Java, and check, preview, merge and port any pack's shaders.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Turn sky pictures, an OptiFine pack or a skywright.toml into a resource pack
    Build(build::Args),
    /// Tell whether the game will load a pack's shaders
    Check(check::Args),
    /// Make one pack of several, with their shaders, fonts, languages and sounds combined
    Merge(merge::Args),
    /// Update a pack's shaders for newer releases of the game, or for older ones
    Port(port::Args),
    /// Save a picture of what a pack looks like, without opening a window
    #[cfg(feature = "gpu")]
    Render(render::Args),
    /// Edit a sky, or look at any pack, in a window. `skywright` alone opens it too
    #[cfg(feature = "gpu")]
    Preview(preview::Args),
    /// Start a skywright.toml for your pictures or pack, with every setting explained
    Init(init::Args),
    /// Show what `check` finds in your text editor as you type (a language server)
    Lsp(lsp::Args),
    /// Print a script that lets the Tab key complete these commands
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
}

pub fn run() -> ExitCode {
    run_command(&read_arguments()).unwrap_or_else(|error| {
        terminal::report(&error);
        ExitCode::FAILURE
    })
}

/// Ends the program if the arguments are wrong, or only ask for help.
fn read_arguments() -> ArgMatches {
    let program = Cli::command();
    #[cfg(feature = "gpu")]
    let arguments = preview::arguments(&program);
    #[cfg(not(feature = "gpu"))]
    let arguments = std::env::args_os();
    #[cfg(windows)]
    let arguments = shell::as_meant(arguments).unwrap_or_else(|error| {
        terminal::report(&error);
        std::process::exit(2)
    });
    program.try_get_matches_from(arguments).unwrap_or_else(|help_or_error| {
        if help_or_error.use_stderr() {
            help_or_error.exit();
        }
        terminal::ensure_printed(help_or_error.print());
        std::process::exit(0)
    })
}

fn run_command(matches: &ArgMatches) -> Result<ExitCode> {
    let cli = Cli::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    match cli.command {
        Command::Build(args) => build::run(args),
        Command::Check(args) => check::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Port(args) => port::run(args),
        #[cfg(feature = "gpu")]
        Command::Render(args) => render::run(args),
        #[cfg(feature = "gpu")]
        Command::Preview(args) => {
            let own_matches = matches.subcommand_matches("preview").unwrap_or(matches);
            let window = || preview::run(args, own_matches);
            #[cfg(windows)]
            let window = || console::run_window(window);
            window()
        }
        Command::Init(args) => init::run(args),
        Command::Lsp(args) => lsp::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "skywright", &mut script);
            terminal::print(String::from_utf8_lossy(&script));
            Ok(ExitCode::SUCCESS)
        }
    }
}
