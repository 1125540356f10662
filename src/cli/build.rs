//! `skywright build`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::HumanBytes;
use skywright::game::Releases;
use skywright::merge::holds_a_sky;
use skywright::output::{create_folder, ensure_not_an_input};
use skywright::pack::{Overwrite, Pack, datapack_path, game_folder, is_zip};
use skywright::project::{Built, FileSize, Opened};
use skywright::{Diagnostic, Result};

use super::shipping::{self, ShippingArgs};
use super::sky::SkyArgs;
use super::terminal;

const EXAMPLES: &str = "Examples:
  skywright build faces/ -o sky.zip
  skywright build day.hdr --night stars.png --horizon-fog 10 --install
  skywright build optifine-pack.zip
  skywright build faces/ --into server.zip --max-size 20MB
  skywright build                      (reads skywright.toml)";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A picture of a whole sky, an animation, six faces (as files, a folder or a zip), an OptiFine or Nuit pack, or a skywright.toml
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The .zip or the folder to write [default: INPUT-sky.zip, or with --into PACK-with-sky.zip]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Put the pack in the game's resourcepacks folder, or in DIR
    #[arg(long, value_name = "DIR", require_equals = true)]
    install: Option<Option<PathBuf>>,
    #[command(flatten)]
    shipping: ShippingArgs,
    #[command(flatten)]
    pack: PackArgs,
    #[command(flatten)]
    sky: SkyArgs,
}

#[derive(clap::Args)]
pub struct PackArgs {
    /// The releases that the pack is for, such as 1.21.8 or 1.21.4..26.2. If you name several, those between them are included [default: 1.20.2..26.4]
    #[arg(long = "game", value_name = "RELEASE", value_parser = Releases::parse_argument)]
    games: Vec<Releases>,
    /// The text under the pack's name in the game's list of packs
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// Add the sky to a copy of this pack, such as your server's, for the releases that it supports
    #[arg(long, value_name = "PACK")]
    into: Option<PathBuf>,
    /// Keep the zip within a size, such as 5MB, by lowering the quality of the pictures just enough
    #[arg(long, value_name = "SIZE")]
    max_size: Option<FileSize>,
    /// Make a smaller file of the same quality, which takes longer
    #[arg(long)]
    smallest: bool,
    /// Also write a data pack that matches the fog to the sky and holds the sun still (see --datapack-sun)
    #[arg(long)]
    datapack: bool,
}

impl PackArgs {
    pub fn apply(&self, opened: &mut Opened) {
        let pack = &mut opened.project.pack;
        if !self.games.is_empty() {
            pack.games = self.games.iter().copied().collect();
        }
        pack.description = self.description.clone().or(pack.description.take());
        pack.into = self.into.clone().or(pack.into.take());
        pack.max_size = self.max_size.or(pack.max_size);
        pack.smallest |= self.smallest;
        pack.datapack |= self.datapack;
    }
}

/// Where the pack and its data pack go.
struct Destinations {
    /// The output, the installed copy, or both.
    packs: Vec<PathBuf>,
    datapack: Option<PathBuf>,
    /// The output, if the user typed its name.
    named: Option<PathBuf>,
    overwrite: Overwrite,
}

impl Destinations {
    fn of(args: &Args, opened: &Opened) -> Result<Self> {
        let chosen = args.output.clone().or(opened.project.pack.output.clone());
        let output = chosen.unwrap_or_else(|| opened.default_output());
        let mut packs = Vec::new();
        // With --install, a copy stays here only if it was asked for.
        if args.output.is_some() || args.install.is_none() {
            packs.push(output.clone());
        }
        if let Some(folder) = &args.install {
            let folder = folder.clone().map_or_else(games_resource_packs, Ok)?;
            packs.push(folder.join(output.file_name().unwrap_or_default()));
        }
        Ok(Self {
            packs,
            datapack: opened.project.pack.datapack.then(|| datapack_path(&output)),
            named: args.output.clone(),
            overwrite: args.shipping.overwrite(),
        })
    }

    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.packs.iter().chain(&self.datapack)
    }

    /// Refuses before anything is built, so that one output is never written without the others.
    fn ensure_free(&self, opened: &Opened, shipping: &ShippingArgs) -> Result<()> {
        for path in self.paths() {
            shipping.permit(path, &opened.inputs(), opened.project.pack.into.as_slice())?;
            if self.overwrite == Overwrite::Untouched && self.named.as_ref() != Some(path) {
                ensure_no_other_kind_of_pack(path)?;
            }
        }
        Ok(())
    }

    fn write(&self, built: &Built) -> Result<()> {
        for path in self.paths() {
            ensure_not_an_input(path, &built.files)?;
        }
        for path in &self.packs {
            built.pack.write_over(path, self.overwrite)?;
        }
        if let (Some(path), Some(datapack)) = (&self.datapack, &built.datapack) {
            datapack.write_over(path, self.overwrite)?;
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut opened = args.sky.open(&args.inputs)?;
    args.pack.apply(&mut opened);
    let destinations = Destinations::of(&args, &opened)?;
    destinations.ensure_free(&opened, &args.shipping)?;

    let built = terminal::with_progress(|progress| opened.project.build(progress))?;
    built.warnings.iter().for_each(terminal::report);
    destinations.write(&built)?;

    print_conversion(&opened);
    built.read.iter().for_each(|line| terminal::print(format!("read {line}")));
    built.shipping.iter().for_each(terminal::print);
    for path in &destinations.packs {
        args.shipping.announce(path)?;
    }
    if let Some(path) = &destinations.datapack {
        shipping::announce(path)?;
    }
    print_support(&built);
    if built.datapack.is_some() {
        terminal::print("put the data pack in a world's datapacks folder");
    }
    terminal::print(next_step(&args, &opened, &destinations));
    Ok(ExitCode::SUCCESS)
}

pub fn print_conversion(opened: &Opened) {
    if !opened.conversion.is_empty() {
        terminal::print(opened.conversion.join("\n  "));
    }
}

/// Prints what the pack asks of the game and of the graphics card.
fn print_support(built: &Built) {
    terminal::print(format!("checked for {}", built.releases));
    built.limits.iter().for_each(|line| terminal::print(format!("  {line}")));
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
}

/// What to do with the pack: as a player, or as the owner of a server.
fn next_step(args: &Args, opened: &Opened, destinations: &Destinations) -> &'static str {
    let is_for_a_server = opened.project.pack.into.is_some();
    if args.shipping.has_address() {
        "to send it to players, upload it to that address, put those lines in server.properties, and restart the server"
    } else if args.install.is_some() {
        "to see it, switch it on under Options > Resource Packs"
    } else if !is_for_a_server {
        "to see it, put it in the game's resourcepacks folder, and switch it on under Options > Resource Packs"
    } else if destinations.packs.iter().any(|path| is_zip(path)) {
        "to send it to players, upload it, put its address and SHA-1 in server.properties, and restart the server"
    } else {
        "a server can send only a zip: to get one, choose an output whose name ends in `.zip`"
    }
}

/// The official launcher's `resourcepacks` folder, which is made if it is missing.
fn games_resource_packs() -> Result<PathBuf> {
    let missing = || {
        Diagnostic::error("cannot find the launcher's folder")
            .hint("name the resourcepacks folder, as in `--install=DIR`")
    };
    let folder = game_folder().ok_or_else(missing)?.join("resourcepacks");
    create_folder(&folder)?;
    Ok(folder)
}

/// A name that the user did not type may belong to a pack that another command wrote.
fn ensure_no_other_kind_of_pack(path: &Path) -> Result<()> {
    if path.is_file() && Pack::open(path).is_ok_and(|pack| !holds_a_sky(&pack)) {
        let error = Diagnostic::cannot("replace", path, "Skywright did not write it as a sky");
        return Err(error.hint("choose another name with `-o`").into());
    }
    Ok(())
}
