//! Where the game puts each sprite of the celestials atlas. See the class `Stitcher`.

use std::cmp::Reverse;

use glam::{U64Vec2, UVec2};

use super::day::MOON_PHASES;

/// The largest texture that every GPU takes, and the largest that most take.
pub const COMMON_MAX_SIDE: u32 = 8192;
pub const MAX_SIDE: u32 = 16_384;

/// A laid-out atlas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stitched {
    pub size: UVec2,
    /// Each sprite's first texel, inside its padding, or `None` if the game silently loses it.
    pub places: Vec<Option<UVec2>>,
}

/// The id and size of each sprite that the atlas holds with no pack.
pub fn vanilla_sprites() -> Vec<(String, UVec2)> {
    let others = [("sun", 32), ("end_flash", 64), ("missingno", 16)];
    let others = others.map(|(id, side)| (id.to_owned(), UVec2::splat(side)));
    let moons = MOON_PHASES.map(|phase| (format!("moon/{phase}"), UVec2::splat(32)));
    others.into_iter().chain(moons).collect()
}

/// Lays out sprites, given by id and size, for a GPU whose textures end at `max_side`.
///
/// Gives `None` where the game would crash for want of room.
pub fn stitch(
    sprites: &[(impl AsRef<str>, UVec2)],
    padding: u32,
    max_side: u32,
) -> Option<Stitched> {
    let mut order: Vec<usize> = (0..sprites.len()).collect();
    order.sort_by_key(|&index| {
        let (id, size) = &sprites[index];
        let (namespace, path) = id.as_ref().split_once(':').unwrap_or(("minecraft", id.as_ref()));
        (Reverse((size.y, size.x)), path, namespace)
    });
    let mut atlas = Atlas { size: U64Vec2::ZERO, free: Vec::new() };
    let mut places = vec![None; sprites.len()];
    for index in order {
        let cell = sprites[index].1.as_u64vec2() + 2 * u64::from(padding);
        let mut corner = atlas.take(cell);
        if corner.is_none() {
            atlas.grow(cell, max_side.into())?;
            corner = atlas.take(cell);
        }
        places[index] = corner.map(|corner| corner.as_uvec2() + padding);
    }
    Some(Stitched { size: atlas.size.as_uvec2(), places })
}

struct Atlas {
    size: U64Vec2,
    /// In the order in which the game tries them.
    free: Vec<Room>,
}

#[derive(Clone, Copy)]
struct Room {
    corner: U64Vec2,
    size: U64Vec2,
}

impl Atlas {
    /// Cuts `cell` from the first room that holds it.
    fn take(&mut self, cell: U64Vec2) -> Option<U64Vec2> {
        let index = self.free.iter().position(|room| room.size.cmpge(cell).all())?;
        let Room { corner, size } = self.free[index];
        let spare = size - cell;
        let below = |width| Room { corner: corner + cell.with_x(0), size: spare.with_x(width) };
        let beside = |height| Room { corner: corner + cell.with_y(0), size: spare.with_y(height) };
        let rest = if size.y.max(spare.x) >= size.x.max(spare.y) {
            [below(cell.x), beside(size.y)]
        } else {
            [beside(cell.y), below(size.x)]
        };
        self.free
            .splice(index..=index, rest.into_iter().filter(|room| room.size.min_element() > 0));
        Some(corner)
    }

    /// Adds a strip for `cell`, to the right or below.
    fn grow(&mut self, cell: U64Vec2, max_side: u64) -> Option<()> {
        let grown = (self.size + cell).map(u64::next_power_of_two);
        let fits = grown.cmple(U64Vec2::splat(max_side));
        if !fits.any() {
            return None;
        }
        let old = self.size;
        if fits.x && (!fits.y || old.x <= old.y) {
            self.size = U64Vec2::new(grown.x, if old.y == 0 { grown.y } else { old.y });
            self.free.push(Room { corner: old.with_y(0), size: self.size - old.with_y(0) });
        } else {
            self.size.y = grown.y;
            self.free.push(Room { corner: old.with_x(0), size: self.size - old.with_x(0) });
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn with_sun(size: [u32; 2], padding: u32, max_side: u32) -> Option<Stitched> {
        let mut sprites = vanilla_sprites();
        sprites[0].1 = size.into();
        stitch(&sprites, padding, max_side)
    }

    #[test]
    fn the_atlas_grows_by_powers_of_two_around_the_sun() {
        let cases = [
            ([32, 32], [256, 128]),
            ([1536, 1024], [2048, 2048]),
            ([3060, 2040], [4096, 2048]),
            ([4088, 2040], [4096, 4096]),
            ([6132, 4088], [8192, 4096]),
            ([6144, 4096], [8192, 8192]),
        ];
        for (sun, atlas) in cases {
            for padding in [1, 2, 4] {
                assert_eq!(with_sun(sun, padding, 16384).unwrap().size, atlas.into());
            }
        }
    }

    #[test]
    fn a_sun_past_the_limit_crashes_the_game_or_is_lost() {
        assert_eq!(with_sun([u32::MAX, 9000], 1, 8192), None);
        assert_eq!(with_sun([9000, 1000], 1, 8192).unwrap().places[0], None);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn placed_sprites_lie_inside_the_atlas_and_apart(
            sizes in prop::collection::vec([1..300_u32, 1..300_u32], 1..24),
        ) {
            let sprites: Vec<_> = sizes.iter().map(|&size| ("sprite", UVec2::from(size))).collect();
            let Stitched { size, places } = stitch(&sprites, 2, 16384).unwrap();
            let cells: Vec<_> = places.iter().zip(&sprites)
                .filter_map(|(place, sprite)| place.map(|place| (place - 2, place + sprite.1 + 2)))
                .collect();
            for (index, &(start, end)) in cells.iter().enumerate() {
                prop_assert!(end.cmple(size).all());
                for &(other_start, other_end) in &cells[..index] {
                    prop_assert!(end.cmple(other_start).any() || other_end.cmple(start).any());
                }
            }
        }
    }
}
