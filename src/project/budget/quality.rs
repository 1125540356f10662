//! How much of its pictures a sky gives up to save bytes.

use super::rounding;
use crate::cubemap::Cubemap;
use crate::generate::{Animation, Compression, Dome, Sky};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quality {
    /// The most texels along a face.
    pub face_size: u32,
    /// Where grain hides it, colours are rounded to multiples of up to this.
    pub step: u8,
}

impl Quality {
    pub const LOWEST: Self = Self { face_size: 1, step: 1 };

    pub fn apply(self, picture: &Cubemap, nearest: bool) -> Cubemap {
        let picture = picture.clone().resized(self.face_size.min(picture.size()), nearest);
        if self.step == 1 {
            picture
        } else {
            picture.map(|face| rounding::rounded(face, self.step))
        }
    }

    fn apply_to_dome(self, dome: &Dome) -> Dome {
        let mut layers = dome.layers.clone();
        for layer in &mut layers {
            if let Some(Animation { frames, .. }) = &mut layer.animation {
                let size = self.face_size.min(frames.size());
                *frames = frames.map(size, |frame| self.apply(frame, layer.nearest));
            }
        }
        let pictures = dome.pictures.iter().enumerate();
        let pictures = pictures.map(|(index, cube)| self.apply(cube, is_pixel_art(dome, index)));
        Dome { layers, pictures: pictures.collect(), last_sheet: None }
    }

    pub fn apply_to_sky(self, sky: &Sky) -> Sky {
        Sky {
            description: sky.description.clone(),
            settings: sky.settings.clone(),
            overworld: self.apply_to_dome(&sky.overworld),
            end: self.apply_to_dome(&sky.end),
            bodies: sky.bodies.clone(),
            compression: Compression::Smallest,
            ..*sky
        }
    }
}

pub fn is_pixel_art(dome: &Dome, picture: usize) -> bool {
    dome.layers.iter().any(|layer| layer.picture == picture && layer.nearest)
}
