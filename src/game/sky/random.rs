//! The generator of `java.util.Random`, from which the game scatters its stars.

const MULTIPLIER: u64 = 0x5_DEEC_E66D;

/// A seeded sequence that equals Java's.
pub struct JavaRandom(u64);

impl JavaRandom {
    pub fn new(seed: i64) -> Self {
        Self(seed as u64 ^ MULTIPLIER)
    }

    fn bits(&mut self, count: u32) -> u64 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(11) & ((1 << 48) - 1);
        self.0 >> (48 - count)
    }

    /// From 0 up to 1.
    pub fn float(&mut self) -> f32 {
        self.bits(24) as f32 / (1 << 24) as f32
    }

    /// From 0 up to 1.
    pub fn double(&mut self) -> f64 {
        ((self.bits(26) << 27) + self.bits(27)) as f64 / (1_u64 << 53) as f64
    }

    /// From `low` to `high`, both included.
    pub(super) fn between(&mut self, low: u64, high: u64) -> u64 {
        let (count, bits) = (high - low + 1, self.bits(31));
        low + if count.is_power_of_two() { (count * bits) >> 31 } else { bits % count }
    }
}
