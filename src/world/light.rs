//! Sky light and block light, spread by flood fill and mended by removal and refill.

use std::collections::VecDeque;

use glam::{IVec2, IVec3};

use super::Block;
use super::chunk::{BOTTOM, Cell, Channel, Chunk, Grid, HEIGHT, TOP};

const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];
const STEPS: [IVec3; 6] = [IVec3::NEG_Y, IVec3::Y, IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z];

/// The work that is left before the light is right.
#[derive(Default)]
pub struct Lighting {
    removals: VecDeque<Removal>,
    /// Cells that may light their neighbours.
    spreads: VecDeque<(IVec3, Channel)>,
}

/// A cell that went dark.
struct Removal {
    at: IVec3,
    channel: Channel,
    /// The level that it had.
    level: u8,
}

/// What is left of `level` after one `step` into `block`.
fn passed(level: u8, step: IVec3, channel: Channel, block: Block) -> u8 {
    let is_falling_daylight = channel == Channel::Sky && level == 15 && step.y < 0;
    level.saturating_sub(block.opacity().max(u8::from(!is_falling_daylight)))
}

/// The light that a cell has whatever its neighbours have.
fn own_light(at: IVec3, channel: Channel, block: Block) -> u8 {
    match channel {
        Channel::Block => block.glow(),
        Channel::Sky if at.y == TOP - 1 => passed(15, IVec3::NEG_Y, channel, block),
        Channel::Sky => 0,
    }
}

fn cell_at(place: IVec2, index: usize) -> IVec3 {
    IVec3::new(place.x, BOTTOM + index as i32, place.y)
}

/// Lights a new chunk as if it stood alone, which needs no other chunk and so can run on any thread.
pub fn light_alone(mut chunk: Chunk) -> Chunk {
    let mut lighting = Lighting::default();
    let places: Vec<_> = chunk.places().collect();
    for &place in &places {
        let mut daylight = 15;
        for (index, cell) in chunk.stack_mut(place).iter_mut().enumerate().rev() {
            daylight = passed(daylight, IVec3::NEG_Y, Channel::Sky, cell.block);
            cell.set_light(Channel::Sky, daylight);
            if cell.block.glow() > 0 {
                cell.set_light(Channel::Block, cell.block.glow());
                lighting.spreads.push_back((cell_at(place, index), Channel::Block));
            }
        }
    }
    let mut grid = Grid::of_one(chunk);
    for place in places {
        SIDES.into_iter().for_each(|side| lighting.seed(&grid, place, place + side));
    }
    lighting.run(&mut grid, usize::MAX);
    grid.into_one()
}

impl Lighting {
    /// Adds a chunk that was lit alone, and has light cross its borders both ways.
    pub fn join(&mut self, grid: &mut Grid, chunk: Chunk) {
        let (column, places) = (chunk.column, chunk.places());
        grid.insert(chunk);
        for (place, side) in places.flat_map(|place| SIDES.map(|side| (place, side))) {
            if (place + side) >> 4 != column {
                self.seed(grid, place, place + side);
                self.seed(grid, place + side, place);
            }
        }
    }

    /// Queues the cells at `from` that would brighten the cell beside them at `to`.
    fn seed(&mut self, grid: &Grid, from: IVec2, to: IVec2) {
        let (Some(sources), Some(targets)) = (grid.stack(from), grid.stack(to)) else { return };
        for index in (0..HEIGHT).filter(|&index| sources[index] != targets[index]) {
            let (source, target) = (sources[index], targets[index]);
            for channel in Channel::BOTH {
                if passed(source.light(channel), IVec3::X, channel, target.block)
                    > target.light(channel)
                {
                    self.spreads.push_back((cell_at(from, index), channel));
                }
            }
        }
    }

    pub fn change(&mut self, grid: &mut Grid, at: IVec3, block: Block) {
        let Some(mut cell) = grid.cell(at) else { return };
        cell.block = block;
        grid.update(at, |cell| cell.block = block);
        for channel in Channel::BOTH {
            self.darken(grid, at, channel, cell);
        }
    }

    fn darken(&mut self, grid: &mut Grid, at: IVec3, channel: Channel, cell: Cell) {
        let own = own_light(at, channel, cell.block);
        grid.update(at, |cell| cell.set_light(channel, own));
        self.removals.push_back(Removal { at, channel, level: cell.light(channel) });
        if own > 0 {
            self.spreads.push_back((at, channel));
        }
    }

    /// Visits up to `budget` cells, and tells whether the light has come to rest.
    pub fn run(&mut self, grid: &mut Grid, budget: usize) -> bool {
        for _ in 0..budget {
            // Spreading before all stale light is gone would spread that too.
            if let Some(removal) = self.removals.pop_front() {
                self.remove(grid, removal);
            } else if let Some((at, channel)) = self.spreads.pop_front() {
                self.spread(grid, at, channel);
            } else {
                return true;
            }
        }
        false
    }

    fn remove(&mut self, grid: &mut Grid, Removal { at, channel, level }: Removal) {
        for step in STEPS {
            let Some(next) = grid.cell(at + step).filter(|cell| cell.light(channel) > 0) else {
                continue;
            };
            if next.light(channel) <= passed(level, step, channel, next.block) {
                self.darken(grid, at + step, channel, next);
            } else {
                self.spreads.push_back((at + step, channel));
            }
        }
    }

    fn spread(&mut self, grid: &mut Grid, at: IVec3, channel: Channel) {
        let level = grid.cell(at).map_or(0, |cell| cell.light(channel));
        for step in STEPS {
            let Some(next) = grid.cell(at + step) else { continue };
            let level = passed(level, step, channel, next.block);
            if level > next.light(channel) {
                grid.update(at + step, |cell| cell.set_light(channel, level));
                self.spreads.push_back((at + step, channel));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::land;
    use super::*;

    /// Four chunks of the real land, which meet at the hut.
    const COLUMNS: [[i32; 2]; 4] = [[-1, 1], [0, 1], [-1, 2], [0, 2]];

    /// The game's rules, solved level by level with no queues and no chunks.
    fn recomputed(blocks: &HashMap<IVec3, Block>, channel: Channel) -> HashMap<IVec3, u8> {
        let is_clear = |at: IVec3| blocks.get(&at).is_none_or(|block| block.opacity() == 0);
        let source = |at: IVec3, block: Block| match channel {
            Channel::Block => block.glow(),
            Channel::Sky if (at.y + 1..TOP).all(|y| is_clear(at.with_y(y))) => 15 - block.opacity(),
            Channel::Sky => 0,
        };
        let mut levels: HashMap<_, _> =
            blocks.iter().map(|(&at, &block)| (at, source(at, block))).collect();
        for level in (2..=15_u8).rev() {
            let lit: Vec<IVec3> =
                levels.iter().filter(|(_, own)| **own == level).map(|(at, _)| *at).collect();
            for next in lit.into_iter().flat_map(|at| STEPS.map(|step| at + step)) {
                if let Some(known) = levels.get_mut(&next) {
                    *known = (*known).max(level.saturating_sub(blocks[&next].opacity().max(1)));
                }
            }
        }
        levels
    }

    fn edit() -> impl Strategy<Value = (IVec3, Block, usize)> {
        let blocks =
            [Block::Air, Block::Air, Block::Stone, Block::Torch, Block::Water, Block::Leaves];
        let height = prop_oneof![6 => 64..73, 1 => Just(TOP - 1)];
        let at = (-5..3, height, 28..35).prop_map(IVec3::from);
        (at, prop::sample::select(blocks.to_vec()), 0..300_usize)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn light_after_any_edits_in_any_chunk_order_equals_a_full_recomputation(
            order in Just(COLUMNS.to_vec()).prop_shuffle(),
            edits in prop::collection::vec(edit(), 200),
        ) {
            let (mut grid, mut lighting) = (Grid::default(), Lighting::default());
            for (column, edits) in order.iter().zip(edits.chunks(50)) {
                lighting.join(&mut grid, light_alone(land::generate((*column).into())));
                for &(at, block, budget) in edits {
                    lighting.change(&mut grid, at, block);
                    lighting.run(&mut grid, budget);
                }
            }
            lighting.run(&mut grid, usize::MAX);

            let places = COLUMNS.iter().flat_map(|&column| Chunk::empty(column.into()).places());
            let cells = places.flat_map(|place| (0..HEIGHT).map(move |index| cell_at(place, index)));
            let blocks: HashMap<_, _> = cells.map(|at| (at, grid.cell(at).unwrap().block)).collect();
            for channel in Channel::BOTH {
                for (at, level) in recomputed(&blocks, channel) {
                    prop_assert_eq!(grid.cell(at).unwrap().light(channel), level, "{:?} at {}", channel, at);
                }
            }
        }
    }
}
