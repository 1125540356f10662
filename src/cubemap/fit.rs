//! Chooses the arrangement whose edges fit, and keeps the convention unless they clearly object.

use std::array;

use super::edge::Join;
use super::placement::{Arrangement, Placement, flip_sky, mirror_sky};
use super::seams::{Belt, Edges};
use super::{Face, Layout, Options};

/// Every way to order the sides with north left in place, the unchanged one first.
const SIDE_ORDERS: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 3, 2, 1], [0, 1, 3, 2], [0, 2, 1, 3], [0, 2, 3, 1], [0, 3, 1, 2]];

/// Right, left, top, bottom, front, back: the order of OpenGL's axes.
pub const AXIS_ORDER: [usize; 6] = [4, 0, 5, 1, 2, 3];

/// The order of [`Face::ALL`].
pub const RING_ORDER: [usize; 6] = [0, 1, 2, 3, 4, 5];

const UP: usize = Face::Up as usize;
const DOWN: usize = Face::Down as usize;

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
    pub arrangement: Arrangement,
}

impl Fit {
    /// Where the reading has the image that is now on `face`.
    fn origin(&self, face: usize) -> usize {
        let image = self.arrangement[face].image;
        self.reading.arrangement.iter().position(|placed| placed.image == image).unwrap_or(face)
    }

    /// What was done to the image on `face`, beyond what the reading says.
    fn change(&self, face: usize) -> Placement {
        self.arrangement[face].change_from(self.reading.arrangement[self.origin(face)])
    }

    fn moved_sides(&self) -> Vec<Face> {
        (0..4).filter(|&side| self.origin(side) != side).map(|side| Face::ALL[side]).collect()
    }

    pub fn has_swapped_caps(&self) -> bool {
        self.origin(UP) != UP
    }

    /// How far it is from its reading. Turned caps are too common to count.
    fn distance(&self) -> usize {
        let is_changed = |face: &usize| {
            let change = self.change(*face);
            change.mirrored || (*face < UP && change.turns != 0)
        };
        (0..6).filter(is_changed).count() + self.moved_sides().len()
    }

    /// The same fit for a sky that was stored upside down, whether flipped or turned by half.
    pub fn turned_over(&self, readings: &[Reading]) -> Self {
        let flipped = flip_sky(self.arrangement);
        let fits = [flipped, mirror_sky(flipped)].into_iter().flat_map(|arrangement| {
            readings.iter().map(move |&reading| Self { reading, arrangement })
        });
        fits.min_by_key(|fit| fit.moved_sides().len()).unwrap_or(*self)
    }

    /// What was changed from the reading, in words.
    pub fn corrections(&self) -> Vec<String> {
        let mut corrections = match self.moved_sides()[..] {
            [] => Vec::new(),
            [one, other] => vec![format!("swapped {one} and {other}")],
            _ => vec!["reordered the sides".to_owned()],
        };
        if self.has_swapped_caps() {
            corrections.push("swapped top and bottom".to_owned());
        }
        let changes: [_; 6] = array::from_fn(|face| self.change(face));
        let is_like_north = |change: &Placement| {
            (change.mirrored, change.turns) == (changes[0].mirrored, changes[0].turns)
        };
        if changes[..DOWN].iter().all(is_like_north) {
            corrections.extend(describe(changes[0], "the faces"));
            corrections.extend(describe(changes[DOWN].change_from(changes[0]), "the bottom"));
            return corrections;
        }
        let names = ["north", "east", "south", "west", "the top", "the bottom"];
        corrections.extend(
            changes.into_iter().zip(names).filter_map(|(change, name)| describe(change, name)),
        );
        corrections
    }
}

fn describe(change: Placement, what: &str) -> Option<String> {
    let turn = ["", "90° clockwise", "180°", "90° anticlockwise"][change.turns];
    match (change.mirrored, change.turns) {
        (false, 0) => None,
        (false, _) => Some(format!("turned {what} {turn}")),
        (true, 0) => Some(format!("mirrored {what}")),
        (true, 2) => Some(format!("flipped {what} top to bottom")),
        (true, _) => Some(format!("mirrored {what} and turned it {turn}")),
    }
}

/// A search among the ways to put some images on the cube.
pub struct Search<'a> {
    pub edges: &'a Edges,
    /// The likeliest first.
    pub readings: &'a [Reading],
    /// Whether images may go on other faces than their reading says.
    pub may_reorder: bool,
    pub options: &'a Options,
}

impl Search<'_> {
    /// Takes the first reading as it is, unless something else is clearly better.
    pub fn best(&self) -> Fit {
        let convention = self.with_turned_caps(self.readings[0], self.readings[0].arrangement);
        if self.options.keep_orientation {
            return convention;
        }
        let reordered = self.side_orders().iter().flat_map(|order| {
            self.readings.iter().flat_map(move |&reading| {
                self.completions(reading, order.map(|side| reading.arrangement[side]))
            })
        });
        let better = |best: Fit, rival: Fit| if self.beats(&rival, &best) { rival } else { best };
        let best = reordered.fold(convention, better);
        self.with_mirrored_sides(&best).unwrap_or(best)
    }

    fn side_orders(&self) -> &'static [[usize; 4]] {
        if self.may_reorder { &SIDE_ORDERS } else { &SIDE_ORDERS[..1] }
    }

    /// The fits of these `sides` with the reading's top and bottom, and with those swapped.
    fn completions(&self, reading: Reading, sides: [Placement; 4]) -> Vec<Fit> {
        let [north, east, south, west] = sides;
        let [.., up, down] = reading.arrangement;
        let mut fits = vec![self.with_turned_caps(reading, [north, east, south, west, up, down])];
        // Even where the order stands, a swap that fits shows that the faces are upside down.
        if self.edges.has_bottom() && (self.may_reorder || self.options.upside_down.is_none()) {
            fits.push(self.with_turned_caps(reading, [north, east, south, west, down, up]));
        }
        fits
    }

    /// A fit that clearly beats `standing` by mirroring or flipping some of the sides.
    ///
    /// A mirror image of the whole sky fits just as well, so the fewest changes win.
    fn with_mirrored_sides(&self, standing: &Fit) -> Option<Fit> {
        // Sides with one and the same background meet when every other one is mirrored.
        let [north, others @ .., _, _] = standing.arrangement;
        if others.iter().all(|other| self.edges.between_sides(north, other.mirrored()).step < 1.0) {
            return None;
        }
        let mut rivals: Vec<_> =
            self.readings.iter().flat_map(|&reading| self.closest_rings(reading)).collect();
        let ring = |fit: &Fit| self.edges.belt(&fit.arrangement, Belt::Sides);
        if !clearly_better(ring(rivals.first()?), ring(standing)) {
            return None;
        }
        // Sides without features fit in hundreds of ways.
        rivals.sort_by_key(Fit::distance);
        rivals.truncate(16);
        let rivals = rivals.into_iter().flat_map(|fit| {
            self.completions(fit.reading, array::from_fn(|side| fit.arrangement[side]))
        });
        let top_fits = |fit: &Fit| !self.edges.belt(&fit.arrangement, Belt::Top).is_visible();
        let rivals: Vec<_> =
            rivals.filter(|fit| top_fits(fit) && self.beats(fit, standing)).collect();
        let least = rivals.iter().map(|fit| self.total_step(fit)).fold(f32::MAX, f32::min);
        let closest = rivals.into_iter().filter(|fit| is_about(self.total_step(fit), least));
        let best = closest.min_by_key(|fit| (fit.distance(), fit.has_swapped_caps()))?;
        // With left and right named the wrong way round, this would be the sky's mirror image.
        let is_all_mirrored = (0..4).all(|side| best.change(side).mirrored);
        (self.may_reorder || !is_all_mirrored).then_some(best)
    }

    /// The rings of sides that meet about as well as any, with each side any way round.
    fn closest_rings(&self, reading: Reading) -> Vec<Fit> {
        let ways: [_; 16] = array::from_fn(|way| {
            let side = reading.arrangement[way / 4];
            [side, side.mirrored(), side.flipped(), side.turned(2)][way % 4]
        });
        let steps = ways.map(|left| ways.map(|right| self.edges.between_sides(left, right).step));
        let step = |ring: &[usize; 4]| {
            (0..4).map(|side| steps[ring[side]][ring[(side + 1) % 4]]).sum::<f32>() / 4.0
        };
        let rings = self.side_orders().iter().flat_map(|order| {
            let digit = |number: usize, side: usize| (number >> (2 * side)) & 3;
            (0..256).map(move |number| array::from_fn(|side| 4 * order[side] + digit(number, side)))
        });
        let rings: Vec<[usize; 4]> = rings.collect();
        let least = rings.iter().map(step).fold(f32::MAX, f32::min);
        let fit = |ring: [usize; 4]| {
            let mut arrangement = reading.arrangement;
            arrangement[..4].copy_from_slice(&ring.map(|way| ways[way]));
            Fit { reading, arrangement }
        };
        rings.into_iter().filter(|ring| is_about(step(ring), least)).map(fit).collect()
    }

    fn belts(&self, fit: &Fit) -> [Join; 3] {
        Belt::ALL.map(|belt| self.edges.belt(&fit.arrangement, belt))
    }

    fn total_step(&self, fit: &Fit) -> f32 {
        self.belts(fit).iter().map(|join| join.step).sum()
    }

    fn beats(&self, rival: &Fit, standing: &Fit) -> bool {
        let (ours, theirs) = (self.belts(rival), self.belts(standing));
        !ours[0].is_visible()
            && ours.into_iter().zip(theirs).any(|(ours, theirs)| clearly_better(ours, theirs))
            && self.total_step(rival) < self.total_step(standing)
    }

    fn with_turned_caps(&self, reading: Reading, mut arrangement: Arrangement) -> Fit {
        let asked = [self.options.turn_top, self.options.turn_bottom];
        for ((cap, belt), asked) in [(UP, Belt::Top), (DOWN, Belt::Bottom)].into_iter().zip(asked) {
            let given = arrangement[cap];
            arrangement[cap] = match asked {
                Some(turn) => given.turned(turn as usize),
                None if self.options.keep_orientation => given,
                None => best_turn(given, |placement| {
                    let mut trial = arrangement;
                    trial[cap] = placement;
                    self.edges.belt(&trial, belt)
                }),
            };
        }
        Fit { reading, arrangement }
    }
}

/// Prefers `given` to a turn, and a turn to a mirror image.
fn best_turn(given: Placement, join: impl Fn(Placement) -> Join) -> Placement {
    let mut best = (given, join(given));
    for start in [given, given.mirrored()] {
        let trials = (0..4).map(|turns| (start.turned(turns), join(start.turned(turns))));
        let closest = trials.min_by(|(_, one), (_, other)| one.step.total_cmp(&other.step));
        best = closest.filter(|(_, join)| clearly_better(*join, best.1)).unwrap_or(best);
    }
    best.0
}

/// A rival must truly continue the picture, and not merely clash less, as labelled faces may.
fn clearly_better(rival: Join, standing: Join) -> bool {
    // The top of a clear sky has no detail to continue, but four edges do not all meet by luck.
    let mends = standing.is_visible() && !rival.is_visible() && rival.step < 0.15 * standing.step;
    mends
        || (rival.continues()
            && rival.step < 0.7 * standing.step
            && standing.step - rival.step > 0.5)
}

fn is_about(step: f32, least: f32) -> bool {
    step <= 1.15 * least + 0.1
}
