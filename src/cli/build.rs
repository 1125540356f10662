//! `skywright build`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::HumanBytes;
use skywright::diagnostic::printable;
use skywright::game::Release;
use skywright::output::ensure_not_an_input;
use skywright::pack::{Pack, game_folder, is_zip};
use skywright::project::{Built, Opened};
use skywright::{Diagnostic, Result};

use super::sky::SkyArgs;
use super::terminal;

const EXAMPLES: &str = "Examples:
  skywright build faces/ -o sky.zip
  skywright build day.hdr --night stars.png --horizon-fog 10 --install
  skywright build optifine-pack.zip
  skywright build                      (reads skywright.toml)";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Faces in a folder, a zip or a list; one image; an OptiFine or Nuit pack; or a skywright.toml
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// A .zip or a folder [default: the input's name, with -sky.zip]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Put the pack in the launcher's resourcepacks folder, or in DIR
    #[arg(long, value_name = "DIR", require_equals = true)]
    install: Option<Option<PathBuf>>,
    #[command(flatten)]
    pack: PackArgs,
    #[command(flatten)]
    sky: SkyArgs,
}

#[derive(clap::Args)]
pub struct PackArgs {
    /// A release to serve. Given twice, the pack serves both and all between [default: 1.21.11 to 26.3]
    #[arg(long = "game", value_name = "V", value_parser = super::release(), value_delimiter = ',')]
    games: Vec<&'static Release>,
    /// Shown in the game's list of packs
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// Take longer, to make a smaller file
    #[arg(long)]
    smallest: bool,
    /// Also write a data pack that pins the sun and tints the fog to the horizon
    #[arg(long)]
    datapack: bool,
}

impl PackArgs {
    pub fn apply(&self, opened: &mut Opened) {
        let pack = &mut opened.project.pack;
        if !self.games.is_empty() {
            pack.games.clone_from(&self.games);
        }
        pack.description = self.description.clone().or(pack.description.take());
        pack.smallest |= self.smallest;
        pack.datapack |= self.datapack;
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut opened = args.sky.open(&args.inputs)?;
    args.pack.apply(&mut opened);
    let folder = args.install.map(resource_packs).transpose()?;
    let is_named = args.output.is_some();
    let default = || format!("{}-sky.zip", opened.name.trim_end_matches("-sky")).into();
    let output: PathBuf =
        args.output.or(opened.project.pack.output.clone()).unwrap_or_else(default);
    let beside = datapack_path(&output);
    let installed = folder.map(|folder| folder.join(output.file_name().unwrap_or_default()));

    let built = terminal::with_progress(|progress| opened.project.build(progress))?;
    built.warnings.iter().for_each(terminal::report);
    // With --install, a copy stays here only if it was asked for.
    let own = (is_named || installed.is_none()).then_some((&output, &built.pack));
    let copies = own.into_iter().chain(installed.iter().zip([&built.pack]));
    let writes: Vec<_> = copies.chain([&beside].into_iter().zip(&built.datapack)).collect();
    let inputs = [opened.inputs(), built.files.clone()].concat();
    for (path, _) in &writes {
        ensure_not_an_input(path, &inputs)?;
        if !(is_named && *path == &output) {
            ensure_not_a_strangers(path)?;
        }
    }
    writes.iter().try_for_each(|(path, pack)| pack.write(path))?;

    print_conversion(&opened);
    built.read.iter().for_each(|line| terminal::print(format!("read {line}")));
    for (path, _) in writes {
        let size = path
            .metadata()
            .ok()
            .filter(|it| it.is_file())
            .map(|it| format!(" ({})", HumanBytes(it.len())));
        terminal::print(format!(
            "wrote {}{}",
            printable(&path.to_string_lossy()),
            size.unwrap_or_default()
        ));
    }
    print_advice(&built, installed.is_some());
    Ok(ExitCode::SUCCESS)
}

pub fn print_conversion(opened: &Opened) {
    if !opened.conversion.is_empty() {
        terminal::print(opened.conversion.join("\n  "));
    }
}

fn print_advice(built: &Built, is_installed: bool) {
    let names: Vec<_> = built
        .releases
        .iter()
        .map(|it| format!("{it}{}", if it.provisional { " (provisional)" } else { "" }))
        .collect();
    terminal::print(format!("checked for {}", names.join(", ")));
    if !built.textures.is_empty() {
        let sizes: Vec<_> =
            built.textures.iter().map(|size| format!("{}×{}", size.x, size.y)).collect();
        let bytes = built.textures.iter().map(|size| 4 * size.as_u64vec2().element_product()).sum();
        terminal::print(format!(
            "takes {} of video memory ({})",
            HumanBytes(bytes),
            sizes.join(" and ")
        ));
    }
    let copy = if is_installed { "" } else { "put it in the game's resourcepacks folder, and " };
    terminal::print(format!("to see it, {copy}switch it on under Options > Resource Packs"));
    if built.datapack.is_some() {
        terminal::print(
            "put the data pack in a world's datapacks folder; it also stops clocks and daylight detectors at noon",
        );
    }
}

fn resource_packs(named: Option<PathBuf>) -> Result<PathBuf> {
    if let Some(folder) = named {
        return Ok(folder);
    }
    let missing = || {
        Diagnostic::error("cannot find the launcher's folder")
            .hint("name the resourcepacks folder, as in `--install=DIR`")
    };
    let folder = game_folder().ok_or_else(missing)?.join("resourcepacks");
    std::fs::create_dir_all(&folder)
        .map_err(|cause| Diagnostic::cannot("create", &folder, cause))?;
    Ok(folder)
}

fn datapack_path(output: &Path) -> PathBuf {
    let (name, extension) =
        if is_zip(output) { (output.file_stem(), ".zip") } else { (output.file_name(), "") };
    output.with_file_name(format!("{}-datapack{extension}", name.unwrap_or_default().display()))
}

/// A name that the user did not type may belong to some other pack.
fn ensure_not_a_strangers(path: &Path) -> Result<()> {
    let is_ours = |pack: Pack| {
        pack.paths()
            .any(|path| path.contains("assets/skywright/") || path.contains("data/skywright/"))
    };
    if path.is_file() && !Pack::open(path).is_ok_and(is_ours) {
        let error = Diagnostic::cannot("replace", path, "Skywright did not write it");
        return Err(error.hint("choose another name with `-o`").into());
    }
    Ok(())
}
