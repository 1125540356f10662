//! Faces as a sheet stores them.

use glam::IVec2;

use super::{Cubemap, Face};

/// A face with a rim of one texel from its neighbours, which lets the shader filter across edges.
#[derive(Clone, Copy)]
pub struct RimmedFace<'a> {
    pub cube: &'a Cubemap,
    pub face: Face,
}

impl RimmedFace<'_> {
    /// The texel at a place from -1 to the face's size.
    fn texel(&self, at: IVec2) -> [u8; 4] {
        let inside = at.clamp(IVec2::ZERO, IVec2::splat(self.cube.size() as i32 - 1));
        let texel = |x, y| self.cube.texel(self.face, x, y);
        if at.cmpeq(inside).any() {
            return texel(at.x, at.y);
        }
        // Three faces meet at a corner. With their mean there, all three filter to one colour.
        let meeting = [texel(inside.x, inside.y), texel(at.x, inside.y), texel(inside.x, at.y)];
        std::array::from_fn(|channel| {
            (meeting.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() / 3) as u8
        })
    }

    /// Fills `row` from `start` rightwards, as far as the rim.
    pub fn copy_row(&self, start: IVec2, channels: usize, row: &mut [u8]) {
        let size = self.cube.size() as i32;
        if start.y > size {
            return;
        }
        let picture = self.cube.face(self.face);
        let stored_channels = usize::from(picture.color().channel_count());
        let end = (start.x + (row.len() / channels) as i32).min(size + 1);
        let inside =
            if (0..size).contains(&start.y) { start.x.max(0)..end.min(size) } else { 0..0 };
        let place = |x: i32| (x - start.x) as usize * channels;

        if !inside.is_empty() {
            let stored = |x: i32| (start.y as usize * size as usize + x as usize) * stored_channels;
            let from = &picture.as_bytes()[stored(inside.start)..stored(inside.end)];
            let to = &mut row[place(inside.start)..place(inside.end)];
            if stored_channels == channels {
                to.copy_from_slice(from);
            } else {
                for (to, &[red, green, blue]) in
                    to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0)
                {
                    *to = [red, green, blue, u8::MAX];
                }
            }
        }
        // On a row of the rim itself nothing is inside.
        let (left_end, right_start) =
            if inside.is_empty() { (end, end) } else { (inside.start, inside.end) };
        for x in (start.x..left_end).chain(right_start..end) {
            let texel = self.texel(IVec2::new(x, start.y));
            row[place(x)..][..channels].copy_from_slice(&texel[..channels]);
        }
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        let size = self.cube.size() as i32;
        let mut rim =
            (-1..=size).flat_map(|along| [(along, -1), (along, size), (-1, along), (size, along)]);
        self.cube.face(self.face).as_bytes() == other.cube.face(other.face).as_bytes()
            && rim.all(|at| self.texel(at.into()) == other.texel(at.into()))
    }
}
