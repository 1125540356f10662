//! Chooses the arrangement whose edges fit, and keeps the convention unless they clearly object.

use super::edges::{Arrangement, Belt, Edges, Join, Placement};
use super::{Face, Layout, Options};

/// Every way to order the sides with north left in place, the unchanged one first.
const SIDE_ORDERS: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 3, 2, 1], [0, 1, 3, 2], [0, 2, 1, 3], [0, 2, 3, 1], [0, 3, 1, 2]];

/// Right, left, top, bottom, front, back: the order of OpenGL's axes.
pub const AXIS_ORDER: [usize; 6] = [4, 0, 5, 1, 2, 3];

/// The order of [`Face::ALL`].
pub const RING_ORDER: [usize; 6] = [0, 1, 2, 3, 4, 5];

/// One convention for putting images on the cube.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// The option that picks this reading.
    pub layout: Option<Layout>,
    pub name: &'static str,
    pub arrangement: Arrangement,
}

impl Reading {
    /// `order` gives the image for each of [`Face::ALL`].
    pub fn new(layout: Option<Layout>, name: &'static str, order: [usize; 6]) -> Self {
        Self { layout, name, arrangement: order.map(Placement::upright) }
    }
}

/// A reading, and how the images were rearranged from it.
#[derive(Clone, Copy)]
pub struct Fit {
    pub reading: Reading,
    /// The reading with its faces reordered, but not turned.
    ordered: Arrangement,
    pub arrangement: Arrangement,
}

impl Fit {
    /// Takes the first of `readings` unless another, or with `reorder` any order, is clearly better.
    pub fn best(edges: &Edges, readings: &[Reading], reorder: bool, options: &Options) -> Self {
        let fit = |reading: Reading, ordered| Self {
            reading,
            ordered,
            arrangement: turn_caps(edges, ordered, options),
        };
        let convention = fit(readings[0], readings[0].arrangement);
        if options.keep_orientation || !reorder {
            return convention;
        }
        // With five images the fifth is the top, so the caps cannot change places.
        let caps = [[4, 5], [5, 4]].into_iter().take(if edges.has_bottom() { 2 } else { 1 });
        let orders = caps.flat_map(|[up, down]| {
            SIDE_ORDERS.map(|[north, east, south, west]| [north, east, south, west, up, down])
        });
        let rivals = orders.flat_map(|order| {
            readings.iter().map(move |it| fit(*it, order.map(|face| it.arrangement[face])))
        });
        rivals.fold(convention, |best, rival| if rival.beats(&best, edges) { rival } else { best })
    }

    fn beats(&self, other: &Self, edges: &Edges) -> bool {
        let belts = |fit: &Self| Belt::ALL.map(|belt| edges.belt(&fit.arrangement, belt));
        let total = |belts: [Join; 3]| belts.iter().map(|join| join.step).sum::<f32>();
        let (ours, theirs) = (belts(self), belts(other));
        total(ours) < total(theirs)
            && !ours[0].is_visible()
            && ours.into_iter().zip(theirs).any(|(ours, theirs)| clearly_better(ours, theirs))
    }

    /// What was changed from the reading, in words.
    pub fn corrections(&self) -> Vec<String> {
        let origin = |face: Face| {
            let image = self.ordered[face as usize].image;
            Face::ALL.into_iter().find(|it| self.reading.arrangement[*it as usize].image == image)
        };
        let moved: Vec<_> = Face::ALL[..4].iter().filter(|&&it| origin(it) != Some(it)).collect();
        let mut corrections = match moved[..] {
            [] => Vec::new(),
            [one, other] => vec![format!("swapped {one} and {other}")],
            _ => vec!["reordered the sides".to_owned()],
        };
        if origin(Face::Up) != Some(Face::Up) {
            corrections.push("swapped top and bottom".to_owned());
        }
        for cap in [Face::Up, Face::Down] {
            let (before, after) = (self.ordered[cap as usize], self.arrangement[cap as usize]);
            if before.mirrored != after.mirrored {
                corrections.push(format!("mirrored the {cap}"));
            }
            let turn = ["", "90° clockwise", "180°", "90° anticlockwise"];
            if before.turns != after.turns {
                let turn = turn[(after.turns + 4 - before.turns) % 4];
                corrections.push(format!("turned the {cap} {turn}"));
            }
        }
        corrections
    }

    /// The pairs of faces with a visible seam, worst first.
    pub fn visible_seams(&self, edges: &Edges) -> Vec<[Face; 2]> {
        // A plain bottom is a common choice, since land hides it.
        let plain_bottom = edges.belt(&self.arrangement, Belt::Bottom).detail < 1.0;
        let belts = Belt::ALL.into_iter().filter(|&belt| belt != Belt::Bottom || !plain_bottom);
        let mut seams: Vec<_> = belts.flat_map(|it| edges.seams(&self.arrangement, it)).collect();
        seams.retain(|(_, join)| join.is_visible());
        seams.sort_by(|(_, one), (_, other)| other.step.total_cmp(&one.step));
        seams.into_iter().map(|(faces, _)| faces).collect()
    }
}

fn turn_caps(edges: &Edges, mut arrangement: Arrangement, options: &Options) -> Arrangement {
    let caps =
        [(Face::Up, Belt::Top, options.turn_top), (Face::Down, Belt::Bottom, options.turn_bottom)];
    for (cap, belt, asked) in caps {
        let given = arrangement[cap as usize];
        arrangement[cap as usize] = match asked {
            Some(turn) => given.turned(turn as usize),
            None if options.keep_orientation => given,
            None => best_turn(given, |placement| {
                let mut trial = arrangement;
                trial[cap as usize] = placement;
                edges.belt(&trial, belt)
            }),
        };
    }
    arrangement
}

/// Prefers `given` to a turn, and a turn to a mirror image.
fn best_turn(given: Placement, join: impl Fn(Placement) -> Join) -> Placement {
    let mut best = (given, join(given));
    for start in [given, Placement { mirrored: !given.mirrored, ..given }] {
        let trials = (0..4).map(|turns| (start.turned(turns), join(start.turned(turns))));
        let closest = trials.min_by(|(_, one), (_, other)| one.step.total_cmp(&other.step));
        best = closest.filter(|(_, join)| clearly_better(*join, best.1)).unwrap_or(best);
    }
    best.0
}

/// A rival must truly continue the picture, and not merely clash less, as labelled faces may.
fn clearly_better(rival: Join, standing: Join) -> bool {
    let continues = !rival.is_visible() && rival.step < 0.6 * rival.detail;
    continues && rival.step < 0.7 * standing.step && standing.step - rival.step > 0.5
}
