//! The game's colour arithmetic, on RGBA from 0 to 255.

use glam::{Vec3, Vec4};

/// How colours are kept between the steps that make them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Each step is floored to 8 bits.
    Bytes,
    Floats,
}

/// Moves a colour by `share` towards its own grey, dimmed to `brightness`.
#[derive(Clone, Copy)]
pub(super) struct Greying {
    pub brightness: f32,
    pub share: f32,
}

pub(super) fn from_argb(argb: u32) -> Vec4 {
    let [alpha, red, green, blue] = argb.to_be_bytes().map(f32::from);
    Vec4::new(red, green, blue, alpha)
}

impl Precision {
    /// Rounds a colour whose channels run to 255.
    pub fn round(self, color: Vec4) -> Vec4 {
        match self {
            Self::Bytes => color.floor(),
            Self::Floats => color,
        }
    }

    pub(super) fn lerp(self, from: Vec4, to: Vec4, share: f32) -> Vec4 {
        from + self.round((to - from) * share)
    }

    pub(super) fn multiply(self, color: Vec4, other: Vec4) -> Vec4 {
        self.round(color * other / 255.0)
    }

    pub(super) fn scale(self, color: Vec4, factors: Vec3) -> Vec4 {
        self.round(color * factors.extend(1.0))
    }

    pub(super) fn grey(self, color: Vec4, Greying { brightness, share }: Greying) -> Vec4 {
        let luma = color.truncate().dot(Vec3::new(0.3, 0.59, 0.11));
        let grey = self.round(Vec3::splat(luma).extend(color.w));
        self.lerp(color, self.scale(grey, Vec3::splat(brightness)), share)
    }
}
