//! `skywright preview`.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{ArgMatches, Command};
use skywright::project::FILE_NAME;
use skywright::window::{self, Config, Content};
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

/// The program's arguments, with `preview` put in if it was started by a double click or by
/// dropping files on it.
pub fn arguments(program: &Command) -> Vec<OsString> {
    let mut arguments: Vec<_> = env::args_os().collect();
    let given = arguments.get(1..).unwrap_or_default();
    let names_a_command = given
        .first()
        .is_some_and(|first| first == "help" || program.find_subcommand(first).is_some());
    let has_display = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()));
    if has_display && !names_a_command && given.iter().all(|path| Path::new(path).exists()) {
        arguments.insert(arguments.len().min(1), "preview".into());
    }
    arguments
}

pub fn run(Args { no_ground, view, .. }: Args, matches: &ArgMatches) -> Result<ExitCode> {
    for path in &view.inputs {
        path.metadata().map_err(|cause| Diagnostic::cannot("read", path, cause))?;
    }
    skywright::glsl::warm_up_driver();
    let text = matches.get_raw("text").and_then(Iterator::last);
    window::run(Config {
        inputs: view.inputs.clone(),
        with: view.with.clone(),
        scene: view.scene(),
        release: view.game,
        mode: view.sky.mode,
        size: view.size.unwrap_or(ViewArgs::DEFAULT_SIZE),
        padding: view.padding,
        ground: !no_ground,
        extras: view.extras(),
        text: text.map(|text| text.display().to_string()).unwrap_or_default(),
        vanilla: view.vanilla.options(view.game.into_iter().collect())?,
        screenshots: screenshot_folder(),
        fixed_options: fixed_options(matches),
        open: Arc::new(move |inputs| {
            // The options were meant for the first input, and not for what is dropped on the window.
            let dropped = ViewArgs { sky: Default::default(), ..view.clone() };
            let is_implied = view.inputs.is_empty() && inputs == [Path::new(FILE_NAME)];
            content(if inputs == view.inputs || is_implied { &view } else { &dropped }, inputs)
        }),
    })?;
    Ok(ExitCode::SUCCESS)
}

/// After a double click or a drop, the working folder is one that the user never chose.
fn screenshot_folder() -> PathBuf {
    let was_typed = env::args_os().nth(1).is_some_and(|first| first == "preview");
    if was_typed { PathBuf::new() } else { dirs::picture_dir().unwrap_or_default() }
}

fn content(view: &ViewArgs, inputs: &[PathBuf]) -> Result<Content> {
    if view.holds_packs(inputs) {
        view.packs(inputs, None).map(|_| Content::Packs)
    } else {
        Ok(Content::Sky(view.sky.open(inputs)?.into()))
    }
}
