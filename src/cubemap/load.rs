//! From files to a cubemap: find, decode, cut or resample, and tell what was done.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::account::Account;
use super::interpret::interpret;
use super::sky::Sky;
use super::{Cubemap, Face, ImageFile, Options, batch, find};
use crate::diagnostic::printable;
use crate::{Diagnostic, Result};

/// Where a sky's images are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A folder, a zip, one image, or a list of faces.
    Paths(Vec<PathBuf>),
    /// One sheet or panorama.
    Image(ImageFile),
    /// A file for each face. The bottom may be left out.
    Faces(BTreeMap<Face, ImageFile>),
}

/// A sky, and the account of how it was read.
#[derive(Debug)]
pub struct Loaded {
    pub cubemap: Cubemap,
    /// One line on what was read and what was corrected.
    pub summary: String,
    pub warnings: Vec<Diagnostic>,
    /// Every file on disk that was read.
    pub files: Vec<PathBuf>,
}

/// Reads a sky in any supported naming, layout and format.
pub fn load(source: &Source, options: &Options) -> Result<Loaded> {
    load_found(&find(source, options)?, options)
}

/// Reads several skies, as many at once as a bound on memory allows. `progress` is told the share
/// of them that is done.
pub fn load_all(skies: &[(Source, Options)], progress: impl Fn(f32) + Sync) -> Result<Vec<Loaded>> {
    let found = skies.iter().map(|(source, options)| Ok((find(source, options)?, options)));
    let found = found.collect::<Result<Vec<_>>>()?;
    let done = AtomicUsize::new(0);
    batch::map(
        &found,
        |(sky, _)| sky.decoded_bytes(),
        |(sky, options)| {
            progress(done.load(Ordering::Relaxed) as f32 / skies.len() as f32);
            let loaded = load_found(sky, options);
            done.fetch_add(1, Ordering::Relaxed);
            loaded
        },
    )
}

fn find(source: &Source, options: &Options) -> Result<Sky> {
    options.validate()?;
    match source {
        Source::Paths(paths) => find::choose(paths, options.set.as_deref()),
        Source::Image(file) => Ok(Sky::Image { file: file.clone(), was_named: true }),
        Source::Faces(files) => {
            Ok(Sky::Faces { scheme: None, files: Face::ALL.map(|face| files.get(&face).cloned()) })
        }
    }
}

fn load_found(sky: &Sky, options: &Options) -> Result<Loaded> {
    sky.ensure_whole()?;
    let mut account = Account::default();
    let (cubemap, _) = interpret(sky, sky.decode(options)?, options, &mut account)?;
    let mut files: Vec<_> = sky.files().filter_map(ImageFile::container).collect();
    files.dedup();
    let Account { remarks, warnings } = account;
    Ok(Loaded { cubemap, summary: printable(&remarks.join("; ")), warnings, files })
}
