//! Finds names that differ in a number, as the frames of an animation do.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+").expect("it is valid"));

/// Names that count up.
#[derive(Debug, PartialEq)]
pub struct Run {
    /// What the names are without their number.
    pub name: String,
    /// The indices of the names, by their numbers.
    pub members: Vec<usize>,
    /// Whether they are named as only frames are, and not as the skies of a collection may be.
    pub is_named_as_frames: bool,
}

/// A number in a name, and the text round it.
struct Numbered<'a> {
    index: usize,
    before: &'a str,
    digits: &'a str,
    after: &'a str,
}

/// The runs among `names`, which have no extensions. No name is in two.
pub fn runs(names: &[String]) -> Vec<Run> {
    let mut candidates: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, name) in names.iter().enumerate() {
        for found in NUMBER.find_iter(name) {
            let (before, after) = (&name[..found.start()], &name[found.end()..]);
            let numbered = Numbered { index, before, digits: found.as_str(), after };
            // ezgif.com puts each frame's delay after its number.
            let ending = after.split("delay-").next().unwrap_or_default();
            candidates.entry([before, ending].map(str::to_lowercase)).or_default().push(numbered);
        }
    }
    let mut candidates: Vec<_> = candidates.into_values().filter(|run| run.len() > 1).collect();
    let is_named = |run: &[Numbered]| is_named_as_frame(&run[0]);
    candidates
        .sort_by_key(|run| std::cmp::Reverse((is_named(run), run.len(), run[0].before.len())));

    let (mut runs, mut is_taken) = (Vec::new(), vec![false; names.len()]);
    for mut run in candidates {
        run.sort_by_key(|member| value_of(member.digits));
        let repeats =
            run.windows(2).any(|pair| value_of(pair[0].digits) == value_of(pair[1].digits));
        if repeats || run.iter().any(|member| is_taken[member.index]) {
            continue;
        }
        run.iter().for_each(|member| is_taken[member.index] = true);
        let parts = [run[0].before, run[0].after];
        let parts = parts.map(|part| part.trim_matches(|letter: char| !letter.is_alphanumeric()));
        let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
        runs.push(Run {
            name: if name.is_empty() { ".".into() } else { name },
            is_named_as_frames: is_named(&run),
            members: run.iter().map(|member| member.index).collect(),
        });
    }
    runs
}

fn value_of(digits: &str) -> u128 {
    digits.parse().unwrap_or(u128::MAX)
}

/// A number alone, one that is padded as video tools pad it, or one after a word that says so.
fn is_named_as_frame(name: &Numbered) -> bool {
    let before = name.before.to_lowercase();
    let own_part = [before.rsplit('/').next(), name.after.split('/').next()];
    let is_alone = !own_part.into_iter().flatten().any(|text| text.contains(char::is_alphabetic));
    let is_padded = name.digits.len() >= 3 && name.digits.starts_with('0');
    is_alone || is_padded || ["frame", "anim"].iter().any(|word| before.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs_of(names: &str) -> Vec<(String, Vec<usize>, bool)> {
        let names: Vec<_> = names.split(',').map(String::from).collect();
        runs(&names)
            .into_iter()
            .map(|run| (run.name, run.members, run.is_named_as_frames))
            .collect()
    }

    #[test]
    fn names_are_ordered_by_the_number_that_changes() {
        assert_eq!(runs_of("1,10,2,cover"), [(".".into(), vec![0, 2, 1], true)]);
        assert_eq!(runs_of("4k/Sky (10),4k/sky (9)"), [("4k/sky".into(), vec![1, 0], false)]);
        assert_eq!(runs_of("frame_1_delay-0.1s,frame_0_delay-0.04s")[0].1, [1, 0]);
    }

    #[test]
    fn two_animations_side_by_side_stay_apart() {
        let runs = runs_of("sky1_0001,sky1_0002,sky2_0001,sky2_0002");
        assert_eq!(runs, [("sky1".into(), vec![0, 1], true), ("sky2".into(), vec![2, 3], true)]);
    }
}
