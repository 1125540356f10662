//! Finds the skies in a folder, a zip or a list of files, and chooses one.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use glam::UVec2;
use regex::Regex;

use super::grid::has_shape;
use super::listing::{self, Entry};
use super::names::{self, Group, Scheme};
use super::shape::layout_of_shape;
use super::sky::Sky;
use super::{Face, Layout, Options, film, numbering};
use crate::diagnostic::{quoted, shown};
use crate::{Diagnostic, Result};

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

/// The names of the skies in a folder or zip, as [`Options::set`] takes them. The frames of an
/// animation are one sky.
pub fn list_sets(place: &Path) -> Result<Vec<String>> {
    let finder = Finder { entries: listing::of_place(place)?, options: &Options::default() };
    Ok(names_of(&finder.join_frames(&finder.stills())))
}

/// Fails unless `place` holds one sky, or the one that `options` ask for.
pub fn find_sky(place: &Path, options: &Options) -> Result<()> {
    choose(&[place.to_owned()], options).map(drop)
}

/// Whether `paths` are the frames of one animation.
pub fn are_frames(paths: &[PathBuf]) -> bool {
    paths.len() > 1 && choose(paths, &Options::default()).is_ok_and(|frames| frames.len() > 1)
}

/// Each frame of the sky that `paths` hold, or of the one that `options` ask for among several.
pub fn choose(paths: &[PathBuf], options: &Options) -> Result<Vec<Sky>> {
    match paths {
        [place] if place.is_dir() || is_archive_name(place) => {
            let finder = Finder { entries: listing::of_place(place)?, options };
            finder.choose(&format!("`{}`", shown(place)))
        }
        [image] => Ok(vec![Sky::Image { file: image.into(), was_named: true }]),
        _ => Finder { entries: listing::of_files(paths)?, options }.choose_listed(),
    }
}

/// Whether `path` ends in the extension of a zip that may hold a sky.
pub fn is_archive_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["zip", "mcpack", "jar", "pk3"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A sky among others.
#[derive(Clone)]
struct Set {
    name: String,
    frames: Vec<Sky>,
}

fn names_of(sets: &[Set]) -> Vec<String> {
    sets.iter().map(|set| set.name.clone()).collect()
}

struct Finder<'a> {
    entries: Vec<Entry>,
    options: &'a Options,
}

impl Finder<'_> {
    fn choose_listed(&self) -> Result<Vec<Sky>> {
        let are_unnamed = self.groups().is_empty() && self.options.set.is_none();
        if are_unnamed && matches!(self.entries.len(), 5 | 6) && self.could_be_face(0) {
            let files = Face::ALL.map(|face| Some(self.entries.get(face as usize)?.file.clone()));
            return Ok(vec![Sky::Faces { scheme: Some(Scheme::FromOne), files }]);
        }
        let found = self.choose("the list of files");
        let takes_all = found.as_ref().is_ok_and(|frames| frames.len() == self.entries.len());
        if are_unnamed && self.options.are_frames && !takes_all && !self.entries.is_empty() {
            let frame = |entry: &Entry| Sky::Image { file: entry.file.clone(), was_named: true };
            return Ok(self.entries.iter().map(frame).collect());
        }
        found
    }

    fn choose(&self, place: &str) -> Result<Vec<Sky>> {
        let mut stills = self.stills();
        let mut sets = self.join_frames(&stills);
        let names = names_of(&sets);
        let Some(wanted) = &self.options.set else {
            return match bedrock_sky(&names).or((sets.len() == 1).then_some(0)) {
                Some(index) => Ok(sets.remove(index).frames),
                None if sets.is_empty() => Err(self.no_sky(place).into()),
                None => Err(several_skies(place, &names).into()),
            };
        };
        if let Some(index) = position_of(wanted, &names) {
            return Ok(sets.remove(index).frames);
        }
        if let Some(index) = position_of(wanted, &names_of(&stills)) {
            return Ok(stills.remove(index).frames);
        }
        if sets.is_empty() {
            return Err(self.no_sky(place).into());
        }
        Err(Diagnostic::error(format!("{place} holds no sky called `{wanted}`"))
            .note(format!("it holds {}", quoted(&names, MOST_NAMED)))
            .suggest(wanted, names.iter().map(String::as_str))
            .into())
    }

    /// Sets of faces if there are any, since a lone image beside them is a preview.
    fn stills(&self) -> Vec<Set> {
        let mut groups = self.groups();
        let best = groups.iter().map(Group::count).max().unwrap_or(0);
        groups.retain(|group| group.count() >= best.min(5));
        let mut sets: Vec<_> = groups.iter().map(|group| self.faces_of(group)).collect();
        if sets.is_empty() {
            sets = self.whole_images();
        }
        sort_and_tell_apart(&mut sets);
        sets
    }

    /// The same skies, with each run of frames made into one.
    fn join_frames(&self, stills: &[Set]) -> Vec<Set> {
        let (mut sets, mut is_frame) = (Vec::new(), vec![false; stills.len()]);
        let bare_name = |set: &Set| match set.frames[0] {
            Sky::Image { .. } => slashed(&Path::new(&set.name).with_extension("")),
            Sky::Faces { .. } => set.name.clone(),
        };
        for run in numbering::runs(&stills.iter().map(bare_name).collect::<Vec<_>>()) {
            let frames: Vec<_> =
                run.members.iter().map(|&index| stills[index].frames[0].clone()).collect();
            let is_meant = run.is_named_as_frames || self.options.are_frames;
            if have_one_size(&frames[0], &frames[1]) && (is_meant || look_like_frames(&frames)) {
                run.members.iter().for_each(|&index| is_frame[index] = true);
                sets.push(Set { name: run.name, frames });
            }
        }
        let others = stills.iter().zip(is_frame).filter(|(_, is_frame)| !is_frame);
        sets.extend(others.map(|(set, _)| set.clone()));
        sort_and_tell_apart(&mut sets);
        sets
    }

    fn groups(&self) -> Vec<Group> {
        let paths: Vec<_> = self.entries.iter().map(|entry| entry.path.as_path()).collect();
        let mut groups = names::group(&paths);
        // `sky1.png` to `sky6.png` may as well be six whole skies.
        groups.retain(|group| !group.scheme.is_numbered() || self.could_be_face(group.members[0]));
        groups
    }

    /// An unreadable file could, so that its own error is the one reported.
    fn could_be_face(&self, index: usize) -> bool {
        let header = self.entries[index].file.header();
        self.options.layout != Some(Layout::Fisheye)
            && header.ok().is_none_or(|header| has_shape(header.size(), UVec2::ONE))
    }

    fn faces_of(&self, group: &Group) -> Set {
        let paths = group.faces.iter().flatten().map(|&index| &self.entries[index].path);
        let stems: Vec<_> = paths.map(|path| names::stem(path)).collect();
        let name =
            slashed(&self.entries[group.members[0]].path.with_file_name(shared_text(&stems)));
        let files = group.faces.map(|index| Some(self.entries[index?].file.clone()));
        Set {
            name: if name.is_empty() { ".".to_owned() } else { name },
            frames: vec![Sky::Faces { scheme: Some(group.scheme), files }],
        }
    }

    fn whole_images(&self) -> Vec<Set> {
        let mut images: Vec<_> =
            self.entries.iter().filter(|entry| !is_screenshot(&entry.path)).collect();
        if !images.iter().all(|entry| is_stray(&entry.path)) {
            images.retain(|entry| !is_stray(&entry.path));
        }
        if images.len() > 1 {
            images = likeliest_skies(images);
        }
        let set = |entry: &Entry| Set {
            name: slashed(&entry.path),
            frames: vec![Sky::Image { file: entry.file.clone(), was_named: false }],
        };
        images.into_iter().map(set).collect()
    }

    fn no_sky(&self, place: &str) -> Diagnostic {
        if self.entries.is_empty() {
            return Diagnostic::error(format!("{place} holds no images"));
        }
        let names: Vec<_> = self.entries.iter().map(|entry| slashed(&entry.path)).collect();
        if self.entries.iter().all(|entry| is_screenshot(&entry.path)) {
            return Diagnostic::error(format!("{place} holds no sky, only screenshots"))
                .note(format!("it holds {}", quoted(&names, MOST_NAMED)))
                .hint("if one of them is a sky, name that file instead of the folder");
        }
        Diagnostic::error(format!("{place} holds no sky"))
            .note(format!("none of these has the name of a face or the shape of a sky: {}", quoted(&names, MOST_NAMED)))
            .hint("name each face with `--north`, `--east`, `--south`, `--west`, `--top` and `--bottom`")
    }
}

fn several_skies(place: &str, names: &[String]) -> Diagnostic {
    let example = shlex::try_quote(&names[0]).unwrap_or_default();
    let error = Diagnostic::error(format!("{place} holds {} skies", names.len()))
        .note(format!("they are {}", quoted(names, MOST_NAMED)))
        .hint(format!("choose one, as in `--set {example}`"));
    if numbering::runs(names).is_empty() {
        return error;
    }
    error.hint("if they are the frames of an animation, and of one size, pass `--frame-rate 10`")
}

/// Two sets can differ in their scheme alone.
fn sort_and_tell_apart(sets: &mut [Set]) {
    sets.sort_by(|one, other| one.name.cmp(&other.name));
    for namesakes in sets.chunk_by_mut(|one, other| one.name == other.name) {
        for (number, set) in (1..).zip(namesakes).skip(1) {
            set.name += &format!("-{number}");
        }
    }
}

/// Those of several images that have a sky's shape or, failing that, are numbered.
fn likeliest_skies(images: Vec<&Entry>) -> Vec<&Entry> {
    // An unreadable file counts as a sky, so that its own error is the one reported.
    let layout = |entry: &Entry| {
        entry.file.header().map_or(Some(Layout::Panorama), |header| layout_of_shape(header.size()))
    };
    let shaped = images.iter().filter_map(|&entry| Some((entry, layout(entry)?)));
    // Logos and banners are often 4:1 too.
    let (halves, wholes): (Vec<_>, Vec<_>) =
        shaped.partition(|&(_, layout)| layout == Layout::HalfPanorama);
    if let Some(shaped) = [wholes, halves].into_iter().find(|shaped| !shaped.is_empty()) {
        return shaped.into_iter().map(|(entry, _)| entry).collect();
    }
    // Frames may be fisheye domes, or stretched to the shape of a video.
    let names: Vec<_> =
        images.iter().map(|entry| slashed(&entry.path.with_extension(""))).collect();
    let members = numbering::runs(&names).into_iter().flat_map(|run| run.members);
    members.map(|index| images[index]).collect()
}

/// An unreadable file has any size, so that its own error is the one reported.
fn have_one_size(one: &Sky, other: &Sky) -> bool {
    let size = |sky: &Sky| Some(sky.files().next()?.header().ok()?.size());
    size(one).zip(size(other)).is_none_or(|(one, other)| one == other)
}

/// The skies of a collection are numbered too, but they do not look alike.
fn look_like_frames(skies: &[Sky]) -> bool {
    let [_, second, third, ..] = skies else { return false };
    let small = Options { face_size: Some(1), ..Options::default() };
    let pair = second.decode(&small).and_then(|one| Ok([one, third.decode(&small)?]));
    pair.is_ok_and(|[one, other]| film::could_follow(&one, &other))
}

fn is_stray(path: &Path) -> bool {
    let stem = names::stem(path).to_lowercase();
    STRAYS.iter().any(|word| stem.contains(word))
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
