//! Writes the tables in `src/game/tables/jar` from the game's client jars, or verifies them.
//!
//! ```text
//! cargo run --example tables -- verify JAR|DIR...
//! cargo run --example tables -- write JAR|DIR...
//! ```
//!
//! Each jar stands for its own release. The rows of other releases are left as they are.

mod facts;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use skywright::game::{Release, Releases, tables};
use skywright::pack::{Pack, Vanilla};

const HEADING: &str = "# Written by `cargo run --example tables`. Do not edit it by hand.\n\n";

#[derive(Parser)]
struct Arguments {
    action: Action,
    /// Client jars, or folders with their unpacked files
    #[arg(required = true)]
    jars: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Action {
    /// Print what the jars and the tables disagree on, and exit 1 if there is anything
    Verify,
    /// Put what the jars say into the tables
    Write,
}

/// The releases that each fact holds for. Facts are JSON, and sort by their file's name.
struct Table(BTreeMap<String, Releases>);

impl Table {
    fn read(path: &Path) -> Result<Self, Box<dyn Error>> {
        let mut facts = BTreeMap::new();
        for row in tables::rows(&fs::read_to_string(path)?) {
            let (releases, fact) = row?;
            facts.insert(fact.to_owned(), releases);
        }
        Ok(Self(facts))
    }

    /// Makes `facts` all that is said of `release`, and gives each change as a line of a diff.
    fn replace(&mut self, release: &Release, facts: &BTreeSet<String>) -> Vec<String> {
        let mut changes = Vec::new();
        for (fact, releases) in &mut self.0 {
            if releases.contains(release) && !facts.contains(fact) {
                *releases = *releases - Releases::from(release);
                changes.push(format!("- {release} {fact}"));
            }
        }
        for fact in facts {
            let releases = self.0.entry(fact.clone()).or_default();
            if !releases.contains(release) {
                releases.insert(release);
                changes.push(format!("+ {release} {fact}"));
            }
        }
        changes
    }

    fn write(&self, path: &Path) -> std::io::Result<()> {
        let mut rows: Vec<_> = self.0.iter().filter(|(_, releases)| !releases.is_empty()).collect();
        rows.sort_by_key(|&(fact, releases)| (fact.split(',').next(), releases.oldest()));
        let lines =
            rows.iter().map(|(fact, releases)| format!("{} {fact}\n", releases.as_written()));
        fs::write(path, HEADING.to_owned() + &lines.collect::<String>())
    }
}

fn run(arguments: &Arguments) -> Result<bool, Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/game/tables/jar");
    let mut agrees = true;
    for path in &arguments.jars {
        let vanilla = Vanilla::open(path, None)?;
        let release = vanilla.release;
        let mut count = 0;
        if let Some([resource, data]) = vanilla.stated_formats()
            && [resource, data] != [release.resource_format, release.data_format]
        {
            println!(
                "{release}: the jar's formats are {resource} and {data}; see src/game/history.rs"
            );
            agrees = false;
        }
        for (name, facts) in facts::read(&Pack::open(path)?, release)? {
            let path = folder.join(name).with_extension("txt");
            let mut table = Table::read(&path)?;
            let differences = table.replace(release, &facts);
            match arguments.action {
                Action::Write => table.write(&path)?,
                Action::Verify => differences.iter().for_each(|line| println!("{line}")),
            }
            count += differences.len();
        }
        println!("{release}: {count} differences");
        agrees &= count == 0;
    }
    Ok(agrees || arguments.action == Action::Write)
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
