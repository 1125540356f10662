//! Finds the skies in a folder, a zip or a list of files, and chooses one.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use glam::UVec2;
use regex::Regex;
use walkdir::{DirEntry, WalkDir};

use super::file::{ImageFile, is_image_name};
use super::grid::has_shape;
use super::names::{self, Group, Scheme};
use super::shape::layout_of_shape;
use super::sky::Sky;
use super::{Face, Layout};
use crate::diagnostic::quoted;
use crate::pack::{Pack, RECEIPT};
use crate::{Diagnostic, Result};

/// Deep enough for the title panorama in a resource pack in a folder.
const MAX_DEPTH: usize = 8;

/// The most skies or files that a message lists.
const MOST_NAMED: usize = 40;

/// Words in the names of pictures that come with a sky but are not one.
const STRAYS: [&str; 4] = ["preview", "thumb", "sample", "icon"];

/// What screenshots are called. The game names its own by the date and the time.
static SCREENSHOT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)screen[ _-]?(shot|cap)|^\d{4}-\d\d-\d\d_\d\d\.\d\d\.\d\d")
        .expect("it is valid")
});

/// Where a Bedrock pack has its sky. The other set of faces in it is the title screen's.
const BEDROCK_SKY: &str = "textures/environment/overworld_cubemap/";

/// The names of the skies in a folder or zip, as [`super::Options::set`] takes them.
///
/// No pixels are decoded.
pub fn list_sets(place: &Path) -> Result<Vec<String>> {
    Ok(Listing::of_place(place)?.skies().into_iter().map(|(name, _)| name).collect())
}

/// Fails unless `place` holds one sky, or one called `wanted`. No pixels are decoded.
pub fn find_sky(place: &Path, wanted: Option<&str>) -> Result<()> {
    choose(&[place.to_owned()], wanted).map(drop)
}

/// The sky that `paths` hold, or the one called `wanted` among several.
pub fn choose(paths: &[PathBuf], wanted: Option<&str>) -> Result<Sky> {
    match paths {
        [place] if place.is_dir() || is_archive_name(place) => {
            Listing::of_place(place)?.choose(&format!("`{}`", place.display()), wanted)
        }
        [image] => Ok(Sky::Image { file: image.into(), was_named: true }),
        _ => choose_listed(paths, wanted),
    }
}

/// Whether `path` ends in the extension of a zip that may hold a sky.
pub fn is_archive_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["zip", "mcpack", "jar", "pk3"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn choose_listed(paths: &[PathBuf], wanted: Option<&str>) -> Result<Sky> {
    let mut listing = Listing(Vec::new());
    for path in paths {
        path.metadata().map_err(|cause| Diagnostic::cannot("read", path, cause))?;
        listing.add(Path::new(path.file_name().unwrap_or_default()), || path.into());
    }
    let unnamed = listing.groups().is_empty() && wanted.is_none();
    if unnamed && matches!(listing.0.len(), 5 | 6) && listing.is_square(0) {
        let files = Face::ALL.map(|face| Some(listing.0.get(face as usize)?.1.clone()));
        return Ok(Sky::Faces { scheme: Some(Scheme::FromOne), files });
    }
    listing.choose("the list of files", wanted)
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// Images by their path from the place that was searched.
struct Listing(Vec<(PathBuf, ImageFile)>);

impl Listing {
    fn of_place(place: &Path) -> Result<Self> {
        let mut listing = Self(Vec::new());
        if !place.is_dir() {
            let pack = Arc::new(Pack::open(place)?);
            for path in pack.paths() {
                // Some Windows tools write backslashes into zips.
                listing.add(path.replace('\\', "/").as_ref(), || ImageFile::in_pack(&pack, path));
            }
            return Ok(listing);
        }
        let root = place.read_dir().and_then(|_| place.canonicalize());
        let root = root.map_err(|cause| Diagnostic::cannot("read", place, cause))?;
        let walk = WalkDir::new(place).min_depth(1).max_depth(MAX_DEPTH).sort_by_file_name();
        // A pack that was built into the folder holds no sky to build again.
        let is_passed_over =
            |entry: &DirEntry| is_hidden(entry.file_name()) || entry.path().join(RECEIPT).exists();
        for entry in walk.into_iter().filter_entry(|entry| !is_passed_over(entry)).flatten() {
            if !entry.file_type().is_dir() {
                let path = entry.path();
                let leads_out = entry.path_is_symlink()
                    && path.canonicalize().is_ok_and(|target| !target.starts_with(&root));
                let file = if leads_out { ImageFile::LinkOut } else { ImageFile::Disk };
                listing.add(path.strip_prefix(place).unwrap_or(path), || file(path.into()));
            }
        }
        Ok(listing)
    }

    fn add(&mut self, path: &Path, file: impl FnOnce() -> ImageFile) {
        if is_image_name(path) && !path.iter().any(is_hidden) {
            self.0.push((path.to_owned(), file()));
        }
    }

    fn choose(&self, place: &str, wanted: Option<&str>) -> Result<Sky> {
        let mut skies = self.skies();
        let names: Vec<_> = skies.iter().map(|(name, _)| name.clone()).collect();
        if wanted.is_none()
            && let Some(index) = bedrock_sky(&names)
        {
            return Ok(skies.remove(index).1);
        }
        let error = match (wanted, &names[..]) {
            (None, [_]) => return Ok(skies.remove(0).1),
            (_, []) => self.no_sky(place),
            (None, [first, ..]) => {
                Diagnostic::error(format!("{place} holds {} skies", names.len()))
                    .note(format!("they are {}", quoted(&names, MOST_NAMED)))
                    .hint(format!(
                        "choose one, as in `--set {}`",
                        shlex::try_quote(first).unwrap_or_default()
                    ))
            }
            (Some(wanted), _) => match position_of(wanted, &names) {
                Some(index) => return Ok(skies.remove(index).1),
                None => Diagnostic::error(format!("{place} holds no sky called `{wanted}`"))
                    .note(format!("it holds {}", quoted(&names, MOST_NAMED)))
                    .suggest(wanted, names.iter().map(String::as_str)),
            },
        };
        Err(error.into())
    }

    /// Sets of faces if there are any, since a lone image beside them is a preview.
    fn skies(&self) -> Vec<(String, Sky)> {
        let mut groups = self.groups();
        let best = groups.iter().map(Group::count).max().unwrap_or(0);
        groups.retain(|group| group.count() >= best.min(5));
        let mut skies: Vec<_> = groups.iter().map(|group| self.faces_of(group)).collect();
        if skies.is_empty() {
            skies = self.whole_images();
        }
        skies.sort_by(|(one, _), (other, _)| one.cmp(other));
        // Two sets can differ in their scheme alone.
        for index in (1..skies.len()).rev() {
            let same =
                skies[..index].iter().rev().take_while(|(name, _)| *name == skies[index].0).count();
            if same > 0 {
                skies[index].0 += &format!("-{}", same + 1);
            }
        }
        skies
    }

    fn groups(&self) -> Vec<Group> {
        let paths: Vec<_> = self.0.iter().map(|(path, _)| path.as_path()).collect();
        let mut groups = names::group(&paths);
        // `sky1.png` to `sky6.png` may as well be six whole skies.
        groups.retain(|group| !group.scheme.is_numbered() || self.is_square(group.members[0]));
        groups
    }

    /// An unreadable file counts as square, so that its own error is the one reported.
    fn is_square(&self, index: usize) -> bool {
        self.0[index].1.header().ok().is_none_or(|header| has_shape(header.size(), UVec2::ONE))
    }

    fn faces_of(&self, group: &Group) -> (String, Sky) {
        let paths = group.faces.iter().flatten().map(|&index| &self.0[index].0);
        let stems: Vec<_> = paths.map(|path| names::stem(path)).collect();
        let name = self.0[group.members[0]].0.with_file_name(shared_text(&stems));
        let name = slashed(&name);
        let name = if name.is_empty() { ".".to_owned() } else { name };
        let files = group.faces.map(|index| Some(self.0[index?].1.clone()));
        (name, Sky::Faces { scheme: Some(group.scheme), files })
    }

    fn whole_images(&self) -> Vec<(String, Sky)> {
        let mut images: Vec<_> = self.0.iter().filter(|(path, _)| !is_screenshot(path)).collect();
        let is_stray = |path: &Path| {
            let stem = names::stem(path).to_lowercase();
            STRAYS.iter().any(|word| stem.contains(word))
        };
        if !images.iter().all(|(path, _)| is_stray(path)) {
            images.retain(|(path, _)| !is_stray(path));
        }
        if images.len() > 1 {
            // An unreadable file counts as a sky, so that its own error is the one reported.
            let layout = |file: &ImageFile| {
                file.header()
                    .map_or(Some(Layout::Panorama), |header| layout_of_shape(header.size()))
            };
            images.retain(|(_, file)| layout(file).is_some());
            // Logos and banners are often 4:1 too.
            let is_whole = |file: &ImageFile| layout(file) != Some(Layout::HalfPanorama);
            if images.iter().any(|(_, file)| is_whole(file)) {
                images.retain(|(_, file)| is_whole(file));
            }
        }
        let sky = |file: &ImageFile| Sky::Image { file: file.clone(), was_named: false };
        images.into_iter().map(|(path, file)| (slashed(path), sky(file))).collect()
    }

    fn no_sky(&self, place: &str) -> Diagnostic {
        if self.0.is_empty() {
            return Diagnostic::error(format!("{place} holds no images"));
        }
        let names: Vec<_> = self.0.iter().map(|(path, _)| slashed(path)).collect();
        if self.0.iter().all(|(path, _)| is_screenshot(path)) {
            return Diagnostic::error(format!("{place} holds no sky, only screenshots"))
                .note(format!("it holds {}", quoted(&names, MOST_NAMED)))
                .hint("if one of them is a sky, name that file in place of the folder");
        }
        Diagnostic::error(format!("{place} holds no sky"))
            .note(format!("neither names nor shapes make one of {}", quoted(&names, MOST_NAMED)))
            .hint("name each face with `--north`, `--east`, `--south`, `--west`, `--top` and `--bottom`")
    }
}

fn is_screenshot(path: &Path) -> bool {
    SCREENSHOT.is_match(&names::stem(path))
}

/// The sky at Bedrock's usual place, and not one of those in its optional subpacks.
fn bedrock_sky(names: &[String]) -> Option<usize> {
    only_one(names, |name| name.contains(BEDROCK_SKY) && !name.contains("subpacks/"))
        .or_else(|| only_one(names, |name| name.contains(BEDROCK_SKY)))
}

/// The index of the name that passes `test` in lower case, if exactly one does.
fn only_one(names: &[String], test: impl Fn(&str) -> bool) -> Option<usize> {
    let mut passing = (0..names.len()).filter(|&index| test(&names[index].to_lowercase()));
    passing.next().filter(|_| passing.next().is_none())
}

/// What the names start with or, failing that, end with.
fn shared_text(stems: &[String]) -> String {
    let first = &stems[0];
    let cuts = || first.char_indices().map(|(at, _)| at);
    let mut starts = cuts().rev().map(|at| &first[..at]);
    let mut ends = cuts().map(|at| &first[at..]);
    let start = starts.find(|start| stems.iter().all(|stem| stem.starts_with(start)));
    let end = ends.find(|end| stems.iter().all(|stem| stem.ends_with(end)));
    let parts = [start, end]
        .map(|part| part.unwrap_or("").trim_matches(|letter: char| !letter.is_alphanumeric()));
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-")
}

/// The name that equals `wanted` or else the only one that contains it, in any letter case.
fn position_of(wanted: &str, names: &[String]) -> Option<usize> {
    let lower = wanted.to_lowercase();
    let equal = names.iter().position(|name| name == wanted);
    equal.or_else(|| only_one(names, |name| name.contains(&lower)))
}

fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
