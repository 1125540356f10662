//! Times each job beside its peers. `docs/benchmarks.md` gives the method and the figures.
//!
//! `cargo bench -- build check` runs only those sections.

mod build;
mod check;
mod frames;
mod land;
mod lsp;
mod port;
#[path = "../../tests/suite/screen.rs"]
mod screen;
mod servers;
mod timing;
mod window;

use std::path::{Path, PathBuf};

/// A name, and what to run in a scratch folder.
type Section = (&'static str, fn(&Path));

const SECTIONS: [Section; 9] = [
    // First, since it measures how much this process grows.
    ("world", land::run),
    ("build", build::beside_peers),
    ("inputs", build::other_inputs),
    ("servers", servers::run),
    ("check", check::run),
    ("lsp", lsp::run),
    ("port", port::run),
    ("frames", frames::sky),
    ("window", window::run),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for word in &wanted {
        assert!(SECTIONS.iter().any(|(name, _)| name == word), "there is no section `{word}`");
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, run) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}");
            run(folder.path());
        }
    }
}

/// A path that the environment names, for inputs that the repository cannot hold.
fn given(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).map(|path| std::path::absolute(path).unwrap())
}

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("packs").join(name)
}
