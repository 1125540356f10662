//! From files to a cubemap: find, decode, cut or resample, and tell what was done.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::account::Account;
use super::film::Film;
use super::interpret::interpret;
use super::sky::Sky;
use super::strip::{Patch, Strips};
use super::{Cubemap, Face, Footage, ImageFile, Options, batch, find};
use crate::diagnostic::printable;
use crate::{Diagnostic, Result};

/// Where a sky's images are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A folder, a zip, one image, or a list of faces or frames.
    Paths(Vec<PathBuf>),
    /// One sheet or panorama.
    Image(ImageFile),
    /// A file for each face. The bottom may be left out.
    Faces(BTreeMap<Face, ImageFile>),
    /// A sheet or panorama for each frame of an animation.
    Frames(Vec<ImageFile>),
    /// One sheet or panorama, with parts that are animated.
    Patched(ImageFile, Vec<Patch>),
}

/// A sky, and the account of how it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// Of an animation, the frame by which its layout was worked out.
    pub cubemap: Cubemap,
    /// Reads all the frames, if it is an animation.
    pub footage: Option<Footage>,
    /// One line on what was read and what was corrected.
    pub summary: String,
    pub warnings: Vec<Diagnostic>,
    /// Every file on disk that was read.
    pub files: Vec<PathBuf>,
}

/// Reads a sky in any supported naming, layout and format.
pub fn load(source: &Source, options: &Options) -> Result<Loaded> {
    load_film(&find(source, options)?, options)
}

/// Reads several skies, as many at once as a bound on memory allows. `progress` is told the share
/// of them that is done.
pub fn load_all(skies: &[(Source, Options)], progress: impl Fn(f32) + Sync) -> Result<Vec<Loaded>> {
    let found = skies.iter().map(|(source, options)| Ok((find(source, options)?, options)));
    let found = found.collect::<Result<Vec<_>>>()?;
    let done = AtomicUsize::new(0);
    batch::map(
        &found,
        // An animation holds several frames at once, and so has a batch to itself.
        |(film, _)| if film.is_plain() { film.skies()[0].decoded_bytes() } else { u64::MAX },
        |(film, options)| {
            progress(done.load(Ordering::Relaxed) as f32 / skies.len() as f32);
            let loaded = load_film(film, options);
            done.fetch_add(1, Ordering::Relaxed);
            loaded
        },
    )
}

fn find(source: &Source, options: &Options) -> Result<Film> {
    options.validate()?;
    let whole = |file: &ImageFile| Sky::Image { file: file.clone(), was_named: true };
    let frames = match source {
        Source::Paths(paths) => find::choose(paths, options)?,
        Source::Image(file) => vec![whole(file)],
        Source::Faces(files) => {
            vec![Sky::Faces {
                scheme: None,
                files: Face::ALL.map(|face| files.get(&face).cloned()),
            }]
        }
        Source::Frames(files) if files.is_empty() => find::choose(&[], options)?,
        Source::Frames(files) => files.iter().map(whole).collect(),
        Source::Patched(file, patches) => return Film::of(vec![whole(file)], patches, options),
    };
    Film::of(frames, &[], options)
}

fn load_film(film: &Film, options: &Options) -> Result<Loaded> {
    let (sky, pictures) = match film.skies() {
        [sky] if film.is_plain() => (sky, sky.decode(options)?),
        _ => film.key_frame(options)?,
    };
    let picture_sizes = pictures.sizes.clone();
    let mut account = Account::default();
    let (cubemap, recipe) = interpret(sky, pictures, options, &mut account)?;
    account.remarks.extend(film.strips().filter_map(|strips| strips.remark).map(String::from));

    let own = film.skies().iter().flat_map(Sky::files).cloned();
    let all = own.chain(film.strips().flat_map(Strips::files));
    let mut files: Vec<_> = all.filter_map(|file| file.container()).collect();
    files.dedup();
    let footage = (film.count() > 1).then(|| Footage {
        film: film.clone(),
        recipe,
        options: options.clone(),
        picture_sizes,
        size: cubemap.size(),
    });
    let Account { remarks, warnings } = account;
    Ok(Loaded { cubemap, footage, summary: printable(&remarks.join("; ")), warnings, files })
}
