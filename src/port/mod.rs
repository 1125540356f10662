//! Carries a pack's shaders from the release that they work on to another, one step at a time.
//!
//! ```
//! use skywright::game::Release;
//! use skywright::pack::Pack;
//! use skywright::port::{Options, port};
//!
//! let pack = Pack::open("packs/warm-light".as_ref())?;
//! let ported = port(&pack, &Options::to(Release::named("26.3")?))?;
//! assert!(ported.passes());
//! # Ok::<(), skywright::Error>(())
//! ```

mod blocks;
mod condition;
mod cure;
mod dialect;
mod effects;
mod file;
mod fog;
mod gains;
mod gaps;
mod imports;
mod includes;
mod locations;
mod merging;
mod overlays;
mod parts;
mod phrase;
mod post;
mod programs;
mod readings;
mod stage;
mod start;
mod steps;
mod supply;
mod survey;
mod terrain;
mod text;
mod tree;
mod uniforms;
mod values;
mod varyings;
mod versions;

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};

use crate::check::{self, Report};
use crate::diagnostic::{Severity, SourceFile};
use crate::game::{Release, Releases, Uniforms};
use crate::pack::{Meta, Pack};
use crate::{Diagnostic, Result, Rule};
pub use cure::cure;
use overlays::Written;
use tree::Tree;
use versions::Versions;

#[derive(Clone, Debug)]
pub struct Options {
    /// The release that the pack works on. If `None`, it is found by checking the pack.
    pub from: Option<&'static Release>,
    pub to: &'static Release,
    /// Whether to make a flat pack for `to` alone, in place of overlays for every release up to it.
    pub only: bool,
    /// Where the game's own files are to be found.
    pub check: check::Options,
}

impl Options {
    pub fn to(release: &'static Release) -> Self {
        Self { from: None, to: release, only: false, check: check::Options::default() }
    }
}

pub struct Ported {
    pub pack: Pack,
    pub from: &'static Release,
    /// The releases that the shaders were carried to.
    pub releases: Releases,
    /// What needs a person, shown in the files of the pack as it was.
    pub todos: Vec<Diagnostic>,
    /// The check of the new pack on those releases.
    pub report: Report,
    written: Vec<Written>,
}

impl Ported {
    /// Whether the game loads the new pack on each of the releases, and reads the right values.
    pub fn passes(&self) -> bool {
        self.report.passes() && self.todos.iter().all(|todo| todo.severity != Severity::Error)
    }

    /// How many shader and JSON files were written.
    pub fn file_count(&self) -> usize {
        self.written.len()
    }

    /// Each file that was written as a unified diff, against the file that it was made from.
    pub fn diff(&self) -> String {
        let mut text = String::new();
        for Written { new, base } in &self.written {
            let old = base.clone().unwrap_or_else(|| SourceFile::new("/dev/null", ""));
            let input = InternedInput::new(old.text.as_str(), new.text.as_str());
            let mut diff = Diff::compute(Algorithm::Histogram, &input);
            diff.postprocess_lines(&input);
            let printer = BasicLineDiffPrinter(&input.interner);
            let hunks =
                diff.unified_diff(&printer, UnifiedDiffConfig::default(), &input).to_string();
            if !hunks.is_empty() || !old.name.ends_with(&new.name) {
                text += &format!("--- {}\n+++ {}\n{hunks}", old.name, new.name);
            }
        }
        text
    }
}

pub fn port(pack: &Pack, options: &Options) -> Result<Ported> {
    Meta::of(pack)?.ensure_understood()?;
    let to = options.to;
    let from = match options.from {
        Some(from) => from,
        None => start::find(pack, to, &options.check)?,
    };
    if to < from && to.loader.uniforms != Uniforms::InBlocks {
        let error = Diagnostic::error(format!("cannot port from {from} back to {to}"));
        return Err(error.hint("shaders can be ported backwards only as far as 1.21.6").into());
    }
    if to != from && !to.loader.meta.reads_overlays && !options.only {
        let error = Diagnostic::error(format!("{} cannot read overlays", Releases::from(to)));
        return Err(error.hint("add `--only` to write a separate pack for it").into());
    }
    let (last, mut trees) = carry(pack, from, options)?;
    let mut todos = last.todos.clone();
    todos.extend(gains::missing(&last, from));
    let (ported, written) = if options.only {
        trees = vec![trees.pop().unwrap_or(last)];
        overlays::flat(pack, &trees[0], from)?
    } else if trees.is_empty() {
        (pack.clone(), Vec::new())
    } else {
        trees.retain(|tree| tree.release.loader.meta.reads_overlays);
        overlays::add(pack, &trees, &options.check, &mut todos)?
    };
    let releases: Releases = trees.iter().map(|tree| tree.release).collect();
    let checked = if releases.is_empty() { to.into() } else { releases };
    // The pack's older files are meant to go unused on the new releases.
    let allowed = vec![Rule::UnusedOverride, Rule::Preview];
    let check_options = check::Options { releases: checked, allowed, ..options.check.clone() };
    // Findings would otherwise point into the old pack, at files and lines that it does not have.
    let subject = if written.is_empty() { ported.clone() } else { ported.without_origin() };
    let report = check::check(&[subject], &check_options);
    Ok(Ported { pack: ported, from, releases, todos, report, written })
}

/// Takes every step from `from`. Gives the files as the last step leaves them, and then those to
/// write for each release on the way.
fn carry(pack: &Pack, from: &'static Release, options: &Options) -> Result<(Tree, Vec<Tree>)> {
    let mut tree = Tree::of(pack, from)?;
    programs::keep_used(&mut tree);
    let mut versions = Versions::new(pack, from, options.to)?;
    let mut base = merging::base(&tree, &options.check);
    let mut finished = Vec::new();
    let step = if options.to < from { Release::previous } else { Release::next };
    while tree.release != options.to
        && let Some(next) = step(tree.release)
    {
        steps::take(&mut tree, next);
        if let Some(base) = &mut base {
            steps::take(base, next);
            merging::merge(&mut tree, base, &options.check);
        }
        if versions.take_up(&mut tree)? {
            base = merging::base(&tree, &options.check);
        }
        finished.push(steps::finish(&tree));
    }
    Ok((tree, finished))
}
