//! Numbers that are safe to write into a shader.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A finite number, small enough that a shader's 32 bits keep its fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Number(f64);

impl Number {
    pub const ZERO: Self = Self(0.0);
    pub const ONE: Self = Self(1.0);
    const LIMIT: f64 = 1e6;

    pub fn get(self) -> f32 {
        self.0 as f32
    }

    /// `value` to four decimal places, and held within the limit.
    pub fn rounded(value: f32) -> Self {
        let value = f64::from(value).clamp(-Self::LIMIT, Self::LIMIT);
        // Adding zero turns a negative zero into the plain one.
        Self::try_from((value * 1e4).round() / 1e4 + 0.0).unwrap_or_default()
    }

    /// The number, if it lies from 0 to `MAX`.
    pub fn up_to<const MAX: u8>(self) -> Result<Self, String> {
        let fits = (0.0..=f64::from(MAX)).contains(&self.0);
        fits.then_some(self).ok_or_else(|| format!("{} is not between 0 and {MAX}", self.0))
    }

    /// For `deserialize_with`.
    pub(crate) fn read_up_to<'de, const MAX: u8, D: serde::Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)?.up_to::<MAX>().map_err(serde::de::Error::custom)
    }
}

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let fits = value.abs() <= Self::LIMIT;
        fits.then_some(Self(value)).ok_or_else(|| format!("{value:?} is not within a million of 0"))
    }
}

impl FromStr for Number {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<f64>().map_err(|_| format!("`{text}` is not a number"))?.try_into()
    }
}
