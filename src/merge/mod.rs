//! One pack from several, and a sky put into a pack that has shaders of its own.
//!
//! ```
//! use skywright::merge::{Options, merge};
//! use skywright::pack::Pack;
//!
//! let light = Pack::open("packs/warm-light".as_ref())?;
//! let merged = merge(&[light.clone(), light], &Options::default())?;
//! assert!(merged.errors.is_empty() && merged.pack.contains("pack.mcmeta"));
//! # Ok::<(), skywright::Error>(())
//! ```

mod contest;
mod host;
mod inputs;
mod join;
mod layout;
mod metadata;
mod shaders;
pub(crate) mod text;
mod varyings;
mod verdict;

use crate::game::Releases;
use crate::pack::{META, Manifest, Pack, RECEIPT};
use crate::{Diagnostic, Result, check};
use contest::Contest;
pub(crate) use host::HostPack;
pub use host::holds_a_sky;
use inputs::Inputs;
use layout::{Content, File, Layout};
use shaders::{Outcome, Shaders};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The game's jars, which shaders are merged against, and the releases to serve. With no
    /// releases, the pack serves those that all the packs declare.
    pub check: check::Options,
    /// The packs that win where shaders conflict, by their place in the list, the strongest first.
    pub preferred: Vec<usize>,
}

#[derive(Debug)]
pub struct Merged {
    /// It is fit to write only if there are no `errors`.
    pub pack: Pack,
    pub releases: Releases,
    /// What was combined, and each thing that one pack hides of another, a line each.
    pub report: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    /// Conflicts or, if there are none, what the check of the result found.
    pub errors: Vec<Diagnostic>,
}

/// Makes the pack that shows what `packs` show when they are stacked, the last on top.
pub fn merge(packs: &[Pack], options: &Options) -> Result<Merged> {
    let inputs = Inputs::of(packs)?;
    let named = options.check.releases;
    let (formats, releases) = inputs.range(named)?;
    let mut layout =
        Layout::new(Pack::default(), &inputs.unused_prefix("merged"), releases, formats.clone());
    let shaders = Shaders::new(&options.check, &options.preferred);
    let mut contest = Contest::new(&inputs, releases, shaders);

    let contested = inputs.contested_paths();
    for input in &inputs.0 {
        metadata::ensure_overlays_work(&input.meta, releases)?;
        let active = input.roots_in(releases);
        for path in input.pack.paths() {
            let (root, inner) = input.split(path);
            if !(contested.contains(inner) && active.contains(root)) {
                let file = File { pack: input.pack, path: path.into() };
                layout.put(&format!("{}{inner}", input.new_root(root)), &Content::Copied(file));
            }
        }
    }
    for path in contested {
        // The result gets its own of these two.
        if path != META && path != RECEIPT {
            contest.settle(path, &mut layout)?;
        }
    }

    // No file is both in a new overlay and in one of the packs' that these releases read.
    let mut manifest =
        Manifest { formats, overlays: layout.overlays(), ..inputs.0[0].meta.manifest() };
    manifest.overlays.extend(inputs.0.iter().flat_map(|input| input.renamed_overlays()));
    let mut json = inputs.metadata();
    manifest.write_into(&mut json);
    let mut pack = layout.pack;
    pack.insert(META, metadata::text(&json));

    let Outcome { report, mut warnings, mut errors } = contest.finish();
    warnings.extend(inputs.warnings(releases, named));
    if errors.is_empty() {
        let options = check::Options { releases, ..options.check.clone() };
        let verdict = verdict::of(&pack, packs, &options);
        warnings.extend(verdict.warnings);
        errors = [verdict.new, verdict.refusals].concat();
    }
    Ok(Merged { pack, releases, report, warnings, errors })
}
