//! `skywright port`.

use std::path::PathBuf;
use std::process::ExitCode;

use skywright::Result;
use skywright::check::format::Format;
use skywright::diagnostic::{counted, printable};
use skywright::game::Release;
use skywright::pack::Pack;
use skywright::port::{Options, Ported, port};

use super::check::VanillaArgs;
use super::shipping::ShippingArgs;
use super::terminal;

const EXAMPLES: &str = "Examples:
  skywright port my-pack -o my-pack.zip
  skywright port my-pack.zip --to 26.3 --only -o for-26.3
  skywright port my-pack --to 1.21.6 --diff";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack, as a folder or a zip. It is never changed
    pack: PathBuf,
    /// The zip or folder to write
    #[arg(
        short,
        long,
        value_name = "OUT",
        required_unless_present = "diff",
        conflicts_with = "diff"
    )]
    output: Option<PathBuf>,
    /// The last release to port to, such as 26.1 [default: the newest]
    #[arg(long, value_name = "RELEASE", value_parser = release)]
    to: Option<&'static Release>,
    /// The release that the pack works on now [default: found by checking it]
    #[arg(long, value_name = "RELEASE", value_parser = release)]
    from: Option<&'static Release>,
    /// Write a pack for the --to release alone, instead of one that works on all up to it
    #[arg(long)]
    only: bool,
    /// Show the edits, and write nothing
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    vanilla: VanillaArgs,
    #[command(flatten)]
    shipping: ShippingArgs,
}

fn release(name: &str) -> Result<&'static Release, String> {
    Release::named(name).map_err(|error| {
        [error.message.as_str()].into_iter().chain(error.advice()).collect::<Vec<_>>().join(": ")
    })
}

pub fn run(args: Args) -> Result<ExitCode> {
    let packs = std::slice::from_ref(&args.pack);
    if let Some(output) = &args.output {
        let inputs = [packs, &args.vanilla.vanilla].concat();
        args.shipping.permit(output, &inputs, packs)?;
    }
    let options = Options {
        from: args.from,
        to: args.to.unwrap_or(Release::newest()),
        only: args.only,
        check: args.vanilla.options(Default::default())?,
    };
    let ported = port(&Pack::open(&args.pack)?, &options)?;
    match &args.output {
        Some(output) => {
            ported.pack.write_over(output, args.shipping.overwrite())?;
            terminal::print(account(&ported));
            args.shipping.announce(output)?;
        }
        None => {
            terminal::print(ported.diff().lines().map(printable_line).collect::<String>());
            terminal::remark(account(&ported));
        }
    }
    Ok(if ported.passes() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn printable_line(line: &str) -> String {
    line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n"
}

/// What is left for a person, what the check of the new pack found, and a summary.
fn account(ported: &Ported) -> String {
    let mut text: String = ported.todos.iter().map(|todo| todo.render(true) + "\n\n").collect();
    if !ported.report.findings.is_empty() {
        text += ported.report.format(Format::Human, true).trim_end();
        text += "\n\n";
    }
    let Ported { from, releases, todos, .. } = ported;
    if releases.is_empty() {
        text += &format!("the shaders are for {from} already, so there is nothing to port\n");
    } else {
        let files = counted(ported.file_count(), "file");
        text += &format!("ported from {from} for {releases}, in {files}\n");
    }
    text += if ported.passes() { "the pack loads" } else { "the pack still has errors" };
    if !todos.is_empty() {
        text += &format!(", with {} to look at", counted(todos.len(), "thing"));
    }
    text
}
