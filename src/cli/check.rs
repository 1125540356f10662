//! `skywright check`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use skywright::check::format::Format;
use skywright::check::{Checker, CompilerInput, Options, Report, compiler_inputs};
use skywright::diagnostic::{printable, quoted, shown};
use skywright::game::{Api, Releases};
use skywright::pack::{Home, Pack, Vanilla};
use skywright::port::cure;
use skywright::watch::Watcher;
use skywright::{Diagnostic, Result, Rule};

use super::terminal;

const EXAMPLES: &str = "Examples:
  skywright check my-pack.zip
  skywright check my-pack --game 1.21.4..26.3 --watch
  skywright check my-pack/assets/minecraft/shaders/core/text.vsh
  skywright check base.zip addon --format github --deny warnings";

/// The endings of a pack's own files, as against those of a whole pack.
const FILE_EXTENSIONS: [&str; 6] = ["vsh", "fsh", "glsl", "json", "mcmeta", "png"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder, a zip, or one file of a pack. Several packs are stacked, the last on top
    #[arg(value_name = "PACK", required = true)]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: FormatName,
    /// Fail on warnings too
    #[arg(long, value_parser = ["warnings"], value_name = "warnings", hide_possible_values = true)]
    deny: Option<String>,
    /// Check again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Print a shader with its imports filled in, such as core/text.vsh. With no name, prints the file given as PACK
    #[arg(long, value_name = "SHADER", conflicts_with_all = ["watch", "format", "deny"])]
    print: Option<Option<String>>,
    /// With --print, only the text for this pipeline
    #[arg(long, value_name = "NAME", requires = "print")]
    pipeline: Option<String>,
}

/// What to check for.
#[derive(clap::Args)]
pub struct RuleArgs {
    /// The releases to check, as in 1.21.8, 1.21.4..26.2 or all [default: all that its pack.mcmeta lists]
    #[arg(long = "game", value_name = "RELEASE", value_parser = Releases::parse_argument)]
    games: Vec<Releases>,
    /// Check only for players on `opengl`, or on `vulkan` [default: both]
    #[arg(long, value_name = "API")]
    backend: Option<Api>,
    #[command(flatten)]
    vanilla: VanillaArgs,
    /// Hide a rule's findings, unless they make the game refuse the pack. Can be repeated
    #[arg(long, value_name = "RULE", value_parser = rule(), value_delimiter = ',')]
    #[arg(hide_possible_values = true)]
    allow: Vec<Rule>,
}

impl RuleArgs {
    pub fn options(&self) -> Result<Options> {
        let options = self.vanilla.options(self.games.iter().copied().collect())?;
        Ok(Options { api: self.backend, allowed: self.allow.clone(), ..options })
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum FormatName {
    /// With source lines, for a terminal
    #[default]
    Human,
    /// One line for each finding, for editors
    Short,
    /// One JSON object
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Human => Self::Human,
            FormatName::Short => Self::Short,
            FormatName::Json => Self::Json,
            FormatName::Github => Self::Github,
            FormatName::Sarif => Self::Sarif,
        }
    }
}

fn rule() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.iter().map(|rule| rule.name()))
        .try_map(|name| Rule::named(&name).ok_or("no such rule"))
}

#[derive(clap::Args, Clone, Default)]
pub struct VanillaArgs {
    /// The game's client jar, or its unpacked files [default: a launcher's jar, if there is one]
    #[arg(long, value_name = "JAR|DIR")]
    pub vanilla: Vec<PathBuf>,
    /// Don't look for the game's jar: use Skywright's own stand-ins for the game's shaders
    #[arg(long, conflicts_with = "vanilla")]
    pub no_jar: bool,
}

impl VanillaArgs {
    pub fn options(&self, releases: Releases) -> Result<Options> {
        let assumed = releases.oldest().filter(|_| releases.len() == 1);
        let mut vanilla = Vec::new();
        for path in &self.vanilla {
            let game = Vanilla::open(path, assumed)?;
            if !releases.is_empty() && !releases.contains(game.release) {
                let cause = format!("it is {}, which `--game` does not name", game.release);
                return Err(Diagnostic::cannot("use", path, cause).into());
            }
            vanilla.push(game);
        }
        Ok(Options { releases, vanilla, find_jars: !self.no_jar, ..Options::default() })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let options = args.rules.options()?;
    let subject = Subject::of(&args.packs)?;
    if let Some(shader) = &args.print {
        return print(shader.clone(), args.pipeline.as_ref(), &subject, &options);
    }
    let mut checker = Checker::default();
    if !args.watch {
        return check_once(&args, &subject, &options, &mut checker);
    }
    let (sender, saves) = mpsc::channel();
    loop {
        // A folder that was replaced has to be watched anew.
        let sender = sender.clone();
        let _watcher = Watcher::new(&subject.packs, move || _ = sender.send(()))?;
        let start = Instant::now();
        if let Err(error) = check_once(&args, &subject, &options, &mut checker) {
            terminal::report(&error);
        }
        terminal::remark(format!(
            "took {} ms; watching for changes\n",
            start.elapsed().as_millis()
        ));
        let _ = saves.recv();
        saves.try_iter().for_each(drop);
    }
}

/// The packs to check, and the one file of theirs that was asked about, if any.
struct Subject {
    packs: Vec<PathBuf>,
    file: Option<Home>,
}

impl Subject {
    fn of(paths: &[PathBuf]) -> Result<Self> {
        let mut subject = Self { packs: Vec::new(), file: None };
        for path in paths {
            if !is_file_of_a_pack(path) {
                subject.packs.push(path.clone());
                continue;
            }
            let home = Home::of(path).ok_or_else(|| {
                Diagnostic::cannot("check", path, "no folder above it holds a `pack.mcmeta`")
                    .hint("a shader is checked within its pack, for the releases that it declares")
            })?;
            subject.packs.push(home.root.clone());
            if subject.file.replace(home).is_some() {
                let error = Diagnostic::error("only one file can be checked at a time");
                return Err(error.hint("name the pack's folder to check them all").into());
            }
        }
        Ok(subject)
    }

    fn open(&self) -> Result<Vec<Pack>> {
        self.packs.iter().map(|path| Pack::open(path)).collect()
    }
}

fn is_file_of_a_pack(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && FILE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn check_once(
    args: &Args,
    subject: &Subject,
    options: &Options,
    checker: &mut Checker,
) -> Result<ExitCode> {
    let mut report = checker.check(&subject.open()?, options);
    if let Some(home) = &subject.file {
        report.narrow_to(&home.name());
    }
    if args.deny.is_some() {
        report.deny_warnings();
    }
    terminal::print(report.format(args.format.into(), true));
    if let (FormatName::Human, [pack]) = (args.format, &subject.packs[..]) {
        suggest_port(pack, &report);
    }
    Ok(if report.passes() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints the command that would port `pack`, if `report` shows that it fails for its age.
fn suggest_port(pack: &Path, report: &Report) {
    let Some(release) = cure(report) else { return };
    let name = printable(&shown(pack));
    // Double quotes are what both Windows' shells and the others understand.
    let is_plain =
        name.chars().all(|letter| letter.is_alphanumeric() || "./\\:_-".contains(letter));
    let quote = if is_plain { "" } else { "\"" };
    let output = if pack.ends_with(".") { "../ported.zip" } else { "ported.zip" };
    terminal::print(format!(
        "the shaders seem to be written for another release. To carry them over, run:\n  \
         skywright port {quote}{name}{quote} --to {release} -o {output}"
    ));
}

/// One text is printed bare, so that it can be piped into a compiler.
fn print(
    shader: Option<String>,
    pipeline: Option<&String>,
    subject: &Subject,
    options: &Options,
) -> Result<ExitCode> {
    let shader = shader.or(subject.file.as_ref().map(Home::name)).ok_or_else(|| {
        Diagnostic::error("`--print` needs a shader").hint("write `--print core/text.vsh`")
    })?;
    let mut inputs = compiler_inputs(&subject.open()?, options, &shader)?;
    if let Some(pipeline) = pipeline {
        let known: BTreeSet<String> =
            inputs.iter().flat_map(|input| input.pipelines.clone()).collect();
        if !known.contains(pipeline) {
            let error = Diagnostic::error(format!("no pipeline `{pipeline}` uses `{shader}`"));
            return Err(error.note(format!("it is used by {}", quoted(&known, 20))).into());
        }
        inputs.retain(|input| input.pipelines.contains(pipeline));
    }
    for CompilerInput { releases, apis, pipelines, text } in &inputs {
        if inputs.len() > 1 {
            let apis = apis.iter().map(|api| api.name()).collect::<Vec<_>>().join(" and ");
            let title = format!("// ==== {releases} with {apis}, in {}", quoted(pipelines, 4));
            terminal::print(printable(&title));
        }
        let is_layout = |character: char| character.is_ascii_whitespace();
        terminal::print(
            text.replace(|other: char| other.is_control() && !is_layout(other), "\u{fffd}"),
        );
    }
    Ok(ExitCode::SUCCESS)
}
