//! `skywright merge`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use skywright::game::Releases;
use skywright::merge::{Options, merge};
use skywright::pack::Pack;
use skywright::{Diagnostic, Result};

use super::check::VanillaArgs;
use super::shipping::ShippingArgs;
use super::terminal;

const EXAMPLES: &str = "Examples:
  skywright merge base.zip menus.zip -o server.zip
  skywright merge base.zip menus/ -o server.zip --vanilla 26.2.jar --prefer menus";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The packs, as folders or zips. The last one goes on top
    #[arg(value_name = "PACK", required = true)]
    packs: Vec<PathBuf>,
    /// The zip or folder to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The pack that wins when two shaders cannot be combined. If you give several, the first one wins
    #[arg(long, value_name = "PACK")]
    prefer: Vec<PathBuf>,
    /// The releases that the result is for, such as 1.21.8 or 1.21.4..26.2 [default: those that all the packs declare]
    #[arg(long = "game", value_name = "RELEASE", value_parser = Releases::parse_argument)]
    games: Vec<Releases>,
    #[command(flatten)]
    vanilla: VanillaArgs,
    #[command(flatten)]
    shipping: ShippingArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let inputs = [&args.packs[..], &args.vanilla.vanilla].concat();
    args.shipping.permit(&args.output, &inputs, &args.packs)?;
    let packs = args.packs.iter().map(|path| Pack::open(path)).collect::<Result<Vec<_>>>()?;
    let releases = args.games.iter().copied().collect::<Releases>().without_gaps();
    let options = Options {
        check: args.vanilla.options(releases)?,
        preferred: args
            .prefer
            .iter()
            .map(|name| place_of(name, &args.packs))
            .collect::<Result<_>>()?,
    };

    let merged = merge(&packs, &options)?;
    merged.warnings.iter().chain(&merged.errors).for_each(terminal::report);
    if !merged.errors.is_empty() {
        terminal::remark("nothing was written");
        return Ok(ExitCode::FAILURE);
    }
    merged.pack.write_over(&args.output, args.shipping.overwrite())?;
    merged.report.iter().for_each(terminal::print);
    terminal::print(format!("checked for {}", merged.releases));
    args.shipping.announce(&args.output)?;
    Ok(ExitCode::SUCCESS)
}

/// Which of `packs` is meant by `name`: its path, or its name alone if no other has that.
fn place_of(name: &Path, packs: &[PathBuf]) -> Result<usize> {
    let whole = name.canonicalize().ok();
    if let Some(place) =
        packs.iter().position(|pack| whole.is_some() && pack.canonicalize().ok() == whole)
    {
        return Ok(place);
    }
    let goes_by_it = |&place: &usize| {
        [packs[place].file_name(), packs[place].file_stem()].contains(&Some(name.as_os_str()))
    };
    match (0..packs.len()).filter(goes_by_it).collect::<Vec<_>>()[..] {
        [place] => Ok(place),
        _ => Err(Diagnostic::cannot("prefer", name, "it does not name one of the packs")
            .hint("write it the same way as in the list of packs")
            .into()),
    }
}
