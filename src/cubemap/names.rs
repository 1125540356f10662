//! Groups file names into sets of faces.
//!
//! A face's word may stand anywhere in a name, even joined to the rest (`desertup`). So every
//! occurrence of every word is a guess, and guesses count only where several names agree on the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::file::format_rank;
use super::fit::{AXIS_ORDER, RING_ORDER, Reading};
use super::{Face, Layout};

/// The fewest faces that make a set, though an incomplete one.
const MIN_FACES: usize = 3;

const TOP: &str = "top up ceiling zenith";
const BOTTOM: &str = "bottom down dn bot btm floor nadir";

/// A way to name six files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scheme {
    Words,
    Axes,
    Compass,
    Quake,
    Initials,
    CompassInitials,
    FromZero,
    FromOne,
}

impl Scheme {
    const ALL: [Self; 8] = [
        Self::Words,
        Self::Axes,
        Self::Compass,
        Self::Quake,
        Self::Initials,
        Self::CompassInitials,
        Self::FromZero,
        Self::FromOne,
    ];

    /// The words for each of [`Face::ALL`], with spaces between them.
    fn words(self) -> [&'static str; 6] {
        match self {
            Self::Words => ["front forward", "right", "back backward rear", "left", TOP, BOTTOM],
            Self::Axes => [
                "pz posz zpos positivez zpositive plusz zplus zp +z z+",
                "px posx xpos positivex xpositive plusx xplus xp +x x+",
                "nz negz zneg negativez znegative minusz zminus zn -z z-",
                "nx negx xneg negativex xnegative minusx xminus xn -x x-",
                "py posy ypos positivey ypositive plusy yplus yp +y y+",
                "ny negy yneg negativey ynegative minusy yminus yn -y y-",
            ],
            Self::Compass => ["north", "east", "south", "west", TOP, BOTTOM],
            Self::Quake => ["rt", "ft fr", "lf lt", "bk", "up tp", "dn bt"],
            Self::Initials => ["f", "r", "b", "l", "u t", "d"],
            Self::CompassInitials => ["n", "e", "s", "w", "u t", "d b"],
            Self::FromZero => ["0", "1", "2", "3", "4", "5"],
            Self::FromOne => ["1", "2", "3", "4", "5", "6"],
        }
    }

    pub fn usual_word(self, face: Face) -> &'static str {
        self.words()[face as usize].split(' ').next().unwrap_or_default()
    }

    pub fn is_numbered(self) -> bool {
        matches!(self, Self::FromZero | Self::FromOne)
    }

    /// The conventions that files so named might follow, the likeliest first.
    pub fn readings(self) -> Vec<Reading> {
        let only = |name| vec![Reading::new(None, name, RING_ORDER)];
        match self {
            Self::Words | Self::Initials => vec![
                Reading::new(Some(Layout::Opengl), "with OpenGL's left and right", RING_ORDER),
                Reading::new(
                    Some(Layout::Unity),
                    "with Unity's left and right",
                    [0, 3, 2, 1, 4, 5],
                ),
            ],
            Self::Axes => only("named by axis"),
            Self::Compass | Self::CompassInitials => only("named by compass"),
            Self::Quake => only("with Quake's names"),
            Self::FromZero | Self::FromOne => vec![
                Reading::new(Some(Layout::RingStrip), "in ring order", RING_ORDER),
                Reading::new(Some(Layout::AxisStrip), "in axis order", AXIS_ORDER),
            ],
        }
    }
}

/// Files that differ only in their face.
#[derive(Debug)]
pub struct Group {
    pub scheme: Scheme,
    /// The index of the path for each of [`Face::ALL`].
    pub faces: [Option<usize>; 6],
    /// The indices of all its paths, with copies in other formats.
    pub members: Vec<usize>,
}

/// A guess that the path at `index` shows `face`.
struct Claim {
    face: usize,
    index: usize,
}

impl Group {
    /// There is none if the `claims` contradict each other.
    fn of(
        scheme: Scheme,
        mut claims: Vec<Claim>,
        paths: &[&Path],
        stems: &[String],
    ) -> Option<Self> {
        claims.sort_by_key(|claim| format_rank(paths[claim.index]));
        let mut faces = [None; 6];
        for &Claim { face, index } in &claims {
            let holder = *faces[face].get_or_insert(index);
            let is_holder_or_its_copy = stems[holder] == stems[index];
            let has_two_faces = faces.iter().filter(|&&held| held == Some(index)).count() > 1;
            if !is_holder_or_its_copy || has_two_faces {
                return None;
            }
        }
        Some(Self { scheme, faces, members: claims.iter().map(|claim| claim.index).collect() })
    }

    pub fn count(&self) -> usize {
        self.faces.iter().flatten().count()
    }
}

/// How much of the rest of their names the files of a set must share.
#[derive(Clone, Copy)]
enum Likeness {
    /// All but separators and letter case.
    Exact,
    /// Nor digits and axes, for names that give the face twice: `sky_right1`, `sky_0_Front+Z`.
    Loose,
    /// Nothing.
    Any,
}

impl Likeness {
    fn key(self, text: &str) -> String {
        let kept = |letter: &char| match self {
            Self::Exact => letter.is_alphanumeric(),
            Self::Loose => letter.is_alphabetic() && !"xyz".contains(*letter),
            Self::Any => false,
        };
        text.chars().filter(kept).collect()
    }
}

/// The sets among `paths`. No file is in two, and a set never spans folders.
pub fn group(paths: &[&Path]) -> Vec<Group> {
    let stems: Vec<_> = paths.iter().map(|path| stem(path).to_lowercase()).collect();
    let mut groups: Vec<_> = [Likeness::Exact, Likeness::Loose, Likeness::Any]
        .into_iter()
        .flat_map(|likeness| groups_by(likeness, paths, &stems))
        .collect();
    // The sort is stable, so the closer likeness wins among equals.
    groups.sort_by_key(|group| (group.scheme.is_numbered(), 6 - group.count()));
    let mut taken = vec![false; paths.len()];
    groups.retain(|group| {
        let free = group.members.iter().all(|&member| !taken[member]);
        group.members.iter().for_each(|&member| taken[member] |= free);
        free
    });
    groups
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn groups_by(likeness: Likeness, paths: &[&Path], stems: &[String]) -> Vec<Group> {
    let schemes = match likeness {
        Likeness::Exact => &Scheme::ALL[..],
        // Single letters and digits occur in any name.
        Likeness::Loose | Likeness::Any => &Scheme::ALL[..4],
    };
    let counters = if matches!(likeness, Likeness::Exact) {
        frame_counters(paths, stems)
    } else {
        BTreeSet::new()
    };
    let mut claims: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, stem) in stems.iter().enumerate() {
        let joined = Likeness::Exact.key(stem);
        for &scheme in schemes {
            for (face, before, after) in occurrences(scheme, stem, &joined) {
                let counter = (paths[index].parent(), before.trim_end_matches('0'), after);
                if scheme.is_numbered() && counters.contains(&counter) {
                    continue;
                }
                let key =
                    (scheme, paths[index].parent(), likeness.key(before), likeness.key(after));
                claims.entry(key).or_default().push(Claim { face, index });
            }
        }
    }
    let groups = claims
        .into_iter()
        .filter_map(|((scheme, ..), claims)| Group::of(scheme, claims, paths, stems));
    groups.filter(|group| group.count() >= MIN_FACES).collect()
}

/// The folder and the text round each number that counts to 7 and 8, and so does not count faces.
fn frame_counters<'a>(
    paths: &[&'a Path],
    stems: &'a [String],
) -> BTreeSet<(Option<&'a Path>, &'a str, &'a str)> {
    let places_of = |digit: char| {
        let mut places = BTreeSet::new();
        for (path, stem) in paths.iter().zip(stems) {
            for (at, _) in stem.match_indices(digit) {
                places.insert((path.parent(), stem[..at].trim_end_matches('0'), &stem[at + 1..]));
            }
        }
        places
    };
    &places_of('7') & &places_of('8')
}

/// Each face that a name might show, with the text before and after the word for it.
fn occurrences<'a>(
    scheme: Scheme,
    stem: &'a str,
    joined: &'a str,
) -> Vec<(usize, &'a str, &'a str)> {
    let mut found = Vec::new();
    for (face, words) in scheme.words().into_iter().enumerate() {
        for word in words.split(' ') {
            // Separators may split a word (`pos_x`), but signs and numbers need them.
            let text = if word.chars().all(char::is_alphabetic) { joined } else { stem };
            for (at, _) in text.match_indices(word) {
                let (before, after) = (&text[..at], &text[at + word.len()..]);
                let is_digit = |letter: char| letter.is_ascii_digit();
                let in_number =
                    before.trim_end_matches('0').ends_with(is_digit) || after.starts_with(is_digit);
                if !(scheme.is_numbered() && in_number) {
                    found.push((face, before, after));
                }
            }
        }
    }
    found
}
