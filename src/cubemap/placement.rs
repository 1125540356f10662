//! Which image goes on which face of the cube, and which way round.

use image::DynamicImage;
use image::metadata::Orientation;

/// Which image goes on a face, and which way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub image: usize,
    /// Left and right change places, before any turn.
    pub mirrored: bool,
    /// Clockwise quarter turns, 0 to 3.
    pub turns: usize,
}

/// A placement for each of [`super::Face::ALL`].
pub type Arrangement = [Placement; 6];

impl Placement {
    pub fn upright(image: usize) -> Self {
        Self { image, mirrored: false, turns: 0 }
    }

    pub fn turned(self, turns: usize) -> Self {
        Self { turns: (self.turns + turns) % 4, ..self }
    }

    /// Left and right change places in what this placement shows.
    pub fn mirrored(self) -> Self {
        Self { mirrored: !self.mirrored, turns: (4 - self.turns) % 4, ..self }
    }

    /// Top and bottom change places in what this placement shows.
    pub fn flipped(self) -> Self {
        self.mirrored().turned(2)
    }

    /// What has to be done to the face that `earlier` shows, to give this one.
    pub fn change_from(self, earlier: Self) -> Self {
        let mirrored = self.mirrored != earlier.mirrored;
        let start = if mirrored { earlier.mirrored() } else { earlier };
        Self { mirrored, turns: (4 + self.turns - start.turns) % 4, ..self }
    }

    pub fn apply(self, image: &mut DynamicImage) {
        use Orientation::{FlipHorizontal, NoTransforms, Rotate90, Rotate180, Rotate270};
        if self.mirrored {
            image.apply_orientation(FlipHorizontal);
        }
        image.apply_orientation([NoTransforms, Rotate90, Rotate180, Rotate270][self.turns]);
    }
}

/// The whole sky, reflected in the horizon. Edges that met still meet.
pub fn flip_sky([north, east, south, west, up, down]: Arrangement) -> Arrangement {
    [north, east, south, west, down, up].map(Placement::flipped)
}

/// The whole sky, with east for west. Edges that met still meet.
pub fn mirror_sky([north, east, south, west, up, down]: Arrangement) -> Arrangement {
    [north, west, south, east, up, down].map(Placement::mirrored)
}
