//! `skywright init`.

use std::path::PathBuf;
use std::process::ExitCode;

use skywright::diagnostic::printable;
use skywright::output::{folder_of, write_file};
use skywright::project::FILE_NAME;
use skywright::{Diagnostic, Result};

use super::build::{PackArgs, print_conversion};
use super::sky::SkyArgs;
use super::terminal;

const EXAMPLES: &str = "Examples:
  skywright init                       (the pictures in this folder)
  skywright init day/ --night night/
  skywright init optifine-pack.zip";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The same as for `build` [default: the pictures in this folder]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "FILE", default_value = FILE_NAME)]
    output: PathBuf,
    #[command(flatten)]
    pack: PackArgs,
    #[command(flatten)]
    sky: SkyArgs,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    if args.output.symlink_metadata().is_ok() {
        let error = Diagnostic::cannot("write", &args.output, "it is there already");
        return Err(error.hint("edit it, or choose another name with `-o`").into());
    }
    if args.inputs.is_empty() && !args.sky.names_images() {
        args.inputs.push(".".into());
    }
    let mut opened = args.sky.open(&args.inputs)?;
    args.pack.apply(&mut opened);
    if opened.origin.is_none() {
        opened.project.name_each_set()?;
    }
    write_file(&args.output, opened.to_toml(folder_of(&args.output))?)?;
    print_conversion(&opened);
    terminal::print(format!("wrote {}", printable(&args.output.to_string_lossy())));
    Ok(ExitCode::SUCCESS)
}
