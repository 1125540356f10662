//! `skywright check`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use skywright::check::format::Format;
use skywright::check::{Checker, Effect, Options, Report};
use skywright::diagnostic::Severity;
use skywright::game::Release;
use skywright::glsl::watchdog;
use skywright::pack::{Pack, Vanilla};
use skywright::watch::Watcher;
use skywright::{Diagnostic, Result, Rule};

use super::terminal;

const EXAMPLES: &str = "Examples:
  skywright check my-pack.zip
  skywright check my-pack --game 26.3 --watch
  skywright check base.zip addon --format github --deny warnings";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder or zip. Several are stacked, the last on top
    #[arg(value_name = "PACK", required = true)]
    packs: Vec<PathBuf>,
    /// A release to check; may be repeated [default: each that the pack declares]
    #[arg(long = "game", value_name = "V", value_parser = super::release(), value_delimiter = ',')]
    games: Vec<&'static Release>,
    #[command(flatten)]
    vanilla: VanillaArgs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long, value_parser = ["warnings"], value_name = "warnings", hide_possible_values = true)]
    deny: Option<String>,
    /// Keep quiet about a rule; may be repeated
    #[arg(long, value_name = "RULE", value_parser = rule(), value_delimiter = ',')]
    #[arg(hide_possible_values = true)]
    allow: Vec<Rule>,
    /// Check again whenever a file is saved
    #[arg(long)]
    watch: bool,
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
    /// Use the built-in stand-ins even where a launcher has the jar
    #[arg(long, conflicts_with = "vanilla")]
    pub no_jar: bool,
}

impl VanillaArgs {
    pub fn options(&self, releases: &[&'static Release]) -> Result<Options> {
        let assumed = <[_; 1]>::try_from(releases).ok().map(|[only]| only);
        let open = |path: &PathBuf| match Vanilla::open(path, assumed)? {
            vanilla if releases.is_empty() || releases.contains(&vanilla.release) => Ok(vanilla),
            Vanilla { release, .. } => Err(Diagnostic::cannot(
                "use",
                path,
                format!("it is {release}, which `--game` does not name"),
            )
            .into()),
        };
        let vanilla = self.vanilla.iter().map(open).collect::<Result<_>>()?;
        Ok(Options {
            releases: releases.to_vec(),
            vanilla,
            find_jars: !self.no_jar,
            allowed: Vec::new(),
        })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let format = args.format;
    watchdog::guard(move |error| {
        let mut report = Report::default();
        report.add(error, Effect::SomeDevices, &[], &[]);
        terminal::print(report.format(format, true));
        skywright::glsl::exit(1);
    });
    let options = Options { allowed: args.allow.clone(), ..args.vanilla.options(&args.games)? };
    let mut checker = Checker::default();
    if !args.watch {
        return check_once(&args, &options, &mut checker);
    }
    let (sender, saves) = mpsc::channel();
    loop {
        // A folder that was replaced has to be watched anew.
        let sender = sender.clone();
        let _watcher = Watcher::new(&args.packs, move || _ = sender.send(()))?;
        let start = Instant::now();
        if let Err(error) = check_once(&args, &options, &mut checker) {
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

fn check_once(args: &Args, options: &Options, checker: &mut Checker) -> Result<ExitCode> {
    let packs = args.packs.iter().map(|path| Pack::open(path)).collect::<Result<Vec<_>>>()?;
    let mut report = checker.check(&packs, options);
    for finding in report.findings.iter_mut().filter(|_| args.deny.is_some()) {
        if finding.diagnostic.severity == Severity::Warning {
            finding.diagnostic.severity = Severity::Error;
        }
    }
    terminal::print(report.format(args.format, true));
    Ok(if report.passes() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
