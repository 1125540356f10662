//! Columns of 16 by 16 cells, and the grid that holds them.

use glam::{IVec2, IVec3, Vec3Swizzles};

use super::Block;

/// The land lies between these heights, the upper one excluded.
pub const BOTTOM: i32 = 48;
pub const TOP: i32 = 144;
pub const HEIGHT: usize = (TOP - BOTTOM) as usize;

/// Where each kind of light lies in a cell's byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Block = 0,
    Sky = 4,
}

impl Channel {
    pub const BOTH: [Self; 2] = [Self::Block, Self::Sky];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub block: Block,
    lights: u8,
}

impl Cell {
    pub const OPEN_SKY: Self = Self { block: Block::Air, lights: 15 << Channel::Sky as u8 };

    pub fn light(self, channel: Channel) -> u8 {
        self.lights >> channel as u8 & 15
    }

    pub fn set_light(&mut self, channel: Channel, level: u8) {
        self.lights = self.lights & !(15 << channel as u8) | level << channel as u8;
    }
}

pub fn column_of(at: IVec3) -> IVec2 {
    at.xz() >> 4
}

/// Every step of up to `reach` along both axes.
pub fn square(reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |z| IVec2::new(x, z)))
}

#[derive(Clone)]
pub struct Chunk {
    pub column: IVec2,
    /// A stack of cells for each place, by x and then z.
    stacks: Box<[[Cell; HEIGHT]]>,
    /// Whether its mesh has smooth light, if that mesh is up to date.
    meshed: Option<bool>,
}

impl Chunk {
    pub fn empty(column: IVec2) -> Self {
        Self { column, stacks: vec![[Cell::default(); HEIGHT]; 256].into(), meshed: None }
    }

    /// Every x and z in it.
    pub fn places(&self) -> impl Iterator<Item = IVec2> + use<> {
        let corner = self.column * 16;
        (0..256).map(move |index| corner + IVec2::new(index >> 4, index & 15))
    }

    pub fn stack(&self, place: IVec2) -> &[Cell; HEIGHT] {
        &self.stacks[((place.x & 15) << 4 | place.y & 15) as usize]
    }

    pub fn stack_mut(&mut self, place: IVec2) -> &mut [Cell; HEIGHT] {
        &mut self.stacks[((place.x & 15) << 4 | place.y & 15) as usize]
    }

    /// Sets a block before the chunk is lit. Does nothing if `at` lies outside it.
    pub fn place(&mut self, at: IVec3, block: Block) {
        if column_of(at) == self.column && (BOTTOM..TOP).contains(&at.y) {
            self.stack_mut(at.xz())[(at.y - BOTTOM) as usize].block = block;
        }
    }
}

/// Chunks in a table that wraps round, and is wider than the longest render distance.
pub struct Grid {
    slots: Vec<Option<Chunk>>,
    side: i32,
}

impl Default for Grid {
    fn default() -> Self {
        Self { slots: vec![None; 128 * 128], side: 128 }
    }
}

impl Grid {
    pub fn of_one(chunk: Chunk) -> Self {
        Self { slots: vec![Some(chunk)], side: 1 }
    }

    pub fn into_one(mut self) -> Chunk {
        self.slots.swap_remove(0).expect("the grid was made of one chunk")
    }

    fn slot(&self, column: IVec2) -> usize {
        let wrapped = column & (self.side - 1);
        (wrapped.x * self.side + wrapped.y) as usize
    }

    pub fn insert(&mut self, chunk: Chunk) {
        let slot = self.slot(chunk.column);
        self.slots[slot] = Some(chunk);
    }

    pub fn retain(&mut self, keep: impl Fn(IVec2) -> bool) {
        for slot in &mut self.slots {
            slot.take_if(|chunk| !keep(chunk.column));
        }
    }

    pub fn chunk(&self, column: IVec2) -> Option<&Chunk> {
        self.slots[self.slot(column)].as_ref().filter(|chunk| chunk.column == column)
    }

    fn chunk_mut(&mut self, column: IVec2) -> Option<&mut Chunk> {
        let slot = self.slot(column);
        self.slots[slot].as_mut().filter(|chunk| chunk.column == column)
    }

    pub fn stack(&self, place: IVec2) -> Option<&[Cell; HEIGHT]> {
        Some(self.chunk(place >> 4)?.stack(place))
    }

    pub fn cell(&self, at: IVec3) -> Option<Cell> {
        self.stack(at.xz())?.get((at.y - BOTTOM) as usize).copied()
    }

    /// Changes a cell that is there, and outdates each mesh that it touches.
    pub fn update(&mut self, at: IVec3, change: impl FnOnce(&mut Cell)) {
        let Some(chunk) = self.chunk_mut(column_of(at)) else { return };
        change(&mut chunk.stack_mut(at.xz())[(at.y - BOTTOM) as usize]);
        let [low, high] = [IVec3::NEG_ONE, IVec3::ONE].map(|step| column_of(at + step));
        for column in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| IVec2::new(x, z)))
        {
            if let Some(chunk) = self.chunk_mut(column) {
                chunk.meshed = None;
            }
        }
    }

    /// Whether the chunk's mesh is out of date, and its eight neighbours are there to make it with.
    pub fn needs_mesh(&self, column: IVec2, smooth: bool) -> bool {
        self.chunk(column).is_some_and(|chunk| chunk.meshed != Some(smooth))
            && square(1).all(|offset| self.chunk(column + offset).is_some())
    }

    pub fn mark_meshed(&mut self, column: IVec2, smooth: bool) {
        if let Some(chunk) = self.chunk_mut(column) {
            chunk.meshed = Some(smooth);
        }
    }
}
