//! Cuts three versions of a list into stretches, by which of them changed there.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Lower,
    Upper,
}

/// The same stretch of the base, the lower version and the upper version.
#[derive(Clone, Debug)]
pub struct Region {
    pub base: Range<usize>,
    pub lower: Range<usize>,
    pub upper: Range<usize>,
    pub lower_changes: bool,
    pub upper_changes: bool,
}

/// Whether two changes that meet end to end, but do not overlap, are one region.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Touching {
    /// Only if they add something in common, which would otherwise come out twice.
    MayBeApart,
    IsOverlap,
}

struct Change {
    side: Side,
    base: Range<usize>,
    added: Range<usize>,
}

fn changes<T: Eq + Hash>(side: Side, base: &[T], version: &[T]) -> Vec<Change> {
    let interner = Interner::new(base.len());
    let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner };
    input.update_before(base.iter());
    input.update_after(version.iter());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    // This slides each change as far down as it goes, so that equal changes lie at equal places.
    diff.postprocess_no_heuristic(&input);
    let wide = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks()
        .map(|hunk| Change { side, base: wide(hunk.before), added: wide(hunk.after) })
        .collect()
}

/// The regions in order. Together they cover all three lists.
pub fn regions<T: Eq + Hash>(
    base: &[T],
    lower: &[T],
    upper: &[T],
    touching: Touching,
) -> Vec<Region> {
    let mut all = changes(Side::Lower, base, lower);
    all.extend(changes(Side::Upper, base, upper));
    all.sort_by_key(|change| (change.base.start, change.base.end));
    let added = |change: &Change| match change.side {
        Side::Lower => &lower[change.added.clone()],
        Side::Upper => &upper[change.added.clone()],
    };

    let mut regions = Regions::default();
    let mut rest = &all[..];
    while let Some(first) = rest.first() {
        let (mut count, mut last) = (1, first);
        while let Some(next) = rest.get(count) {
            let overlaps = next.base.start < last.base.end || next.base == last.base;
            let shares_an_item = || {
                let items: HashSet<&T> = added(last).iter().collect();
                added(next).iter().any(|item| items.contains(item))
            };
            let touches = next.base.start == last.base.end;
            if !(overlaps || (touches && (touching == Touching::IsOverlap || shares_an_item()))) {
                break;
            }
            count += 1;
            if next.base.end >= last.base.end {
                last = next;
            }
        }
        regions.reach(first.base.start, &[]);
        regions.reach(last.base.end, &rest[..count]);
        rest = &rest[count..];
    }
    regions.reach(base.len(), &[]);
    regions.0
}

#[derive(Default)]
struct Regions(Vec<Region>);

impl Regions {
    /// Adds the region that ends at `end` of the base, and that holds `changes`.
    fn reach(&mut self, end: usize, changes: &[Change]) {
        let [base, lower, upper] =
            self.0.last().map_or([0; 3], |last| [last.base.end, last.lower.end, last.upper.end]);
        let of = |side| changes.iter().filter(move |change| change.side == side);
        let length = |side| {
            let removed: usize = of(side).map(|change| change.base.len()).sum();
            let added: usize = of(side).map(|change| change.added.len()).sum();
            end - base + added - removed
        };
        self.0.push(Region {
            base: base..end,
            lower: lower..lower + length(Side::Lower),
            upper: upper..upper + length(Side::Upper),
            lower_changes: of(Side::Lower).next().is_some(),
            upper_changes: of(Side::Upper).next().is_some(),
        });
    }
}
