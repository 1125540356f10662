//! Times of day, and fades between them.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use toml::Value;

/// A time of day, written as a tick (`13000`) or as the game's clock shows it (`"19:00"`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub struct Tick(u32);

impl Tick {
    pub const DAY: u32 = 24_000;
    pub const NOON: Self = Self(6_000);
    pub const MIDNIGHT: Self = Self(18_000);

    /// The time of day that `ticks` falls on.
    pub const fn wrapping(ticks: i64) -> Self {
        Self(ticks.rem_euclid(Self::DAY as i64) as u32)
    }

    /// Reads `hh:mm`. The day starts at 6:00.
    pub fn from_clock(text: &str) -> Option<Self> {
        let (hours, minutes) = text.split_once(':')?;
        let (hours, minutes): (u8, u8) = (hours.trim().parse().ok()?, minutes.trim().parse().ok()?);
        let ticks = (i64::from(hours) - 6) * 1000 + i64::from(minutes) * 1000 / 60;
        (hours < 24 && minutes < 60).then_some(Self::wrapping(ticks))
    }

    pub fn get(self) -> u32 {
        self.0
    }

    /// Ticks until it is next `later`.
    pub fn until(self, later: Self) -> u32 {
        (later.0 + Self::DAY - self.0) % Self::DAY
    }
}

impl FromStr for Tick {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tick = text.parse().ok().filter(|tick| (0..=Self::DAY.into()).contains(tick));
        tick.map(Self::wrapping).or_else(|| Self::from_clock(text)).ok_or_else(|| {
            format!(
                "`{text}` is neither a tick from 0 to 24000 nor a time from \"0:00\" to \"23:59\""
            )
        })
    }
}

impl TryFrom<Value> for Tick {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

impl From<Tick> for Value {
    fn from(tick: Tick) -> Self {
        let minutes = (tick.0 % 1000 * 60).div_ceil(1000);
        let clock = format!("{}:{minutes:02}", (tick.0 / 1000 + 6) % 24);
        if Tick::from_clock(&clock) == Some(tick) { clock.into() } else { tick.0.into() }
    }
}

/// When a layer starts and ends fading in, and starts and ends fading out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Fade([Tick; 4]);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with the keys `in` and `out`")]
struct Written {
    r#in: [Tick; 2],
    out: [Tick; 2],
}

impl Fade {
    /// In step with the game's own sky as it darkens and brightens.
    pub const NIGHT: Self = Self([Tick(11_867), Tick(13_670), Tick(22_330), Tick(133)]);

    /// `None` unless the times go round the clock once, in order.
    pub fn new(times: [Tick; 4]) -> Option<Self> {
        let fade = Self(times);
        (fade.ages()[2] + times[3].until(times[0]) == Tick::DAY).then_some(fade)
    }

    /// When it starts and ends fading in, and starts and ends fading out.
    pub fn times(self) -> [Tick; 4] {
        self.0
    }

    /// How far a layer has faded in at `tick`, from 0 to 1.
    pub fn weight_at(self, tick: Tick) -> f32 {
        let [full, fading, end] = self.ages();
        let age = self.0[0].until(tick);
        if age >= end {
            0.0
        } else if age < full {
            age as f32 / full as f32
        } else if age <= fading {
            1.0
        } else {
            (end - age) as f32 / (end - fading) as f32
        }
    }

    /// Whether `tick` lies from the start of fading in until the end of fading out.
    pub(super) fn spans(self, tick: Tick) -> bool {
        self.0[0].until(tick) < self.ages()[2]
    }

    /// Whether a layer is hidden at `tick` and at the tick before it.
    pub(super) fn is_hidden_around(self, tick: Tick) -> bool {
        let before = Tick::wrapping(i64::from(tick.0) - 1);
        self.weight_at(tick) == 0.0 && self.weight_at(before) == 0.0
    }

    /// Halfway from the end of fading out to the start of fading in.
    pub(super) fn middle_of_hiding(self) -> Tick {
        let [start, .., end] = self.0;
        Tick::wrapping((end.0 + end.until(start) / 2).into())
    }

    /// Ticks from the start until full strength, until fading, and until the end.
    pub(super) fn ages(self) -> [u32; 3] {
        let mut age = 0;
        [0, 1, 2].map(|index| {
            age += self.0[index].until(self.0[index + 1]);
            age
        })
    }
}

impl TryFrom<Written> for Fade {
    type Error = &'static str;

    fn try_from(
        Written { r#in: [start, full], out: [fading, end] }: Written,
    ) -> Result<Self, Self::Error> {
        Self::new([start, full, fading, end])
            .ok_or("these four times do not follow one another within a day")
    }
}

impl From<Fade> for Written {
    fn from(Fade([start, full, fading, end]): Fade) -> Self {
        Self { r#in: [start, full], out: [fading, end] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clock_times_count_from_six_in_the_morning() {
        let ticks = ["6:00", "12:00", "00:00", "21:37", "5:59"]
            .map(|text| Tick::from_clock(text).map(Tick::get));
        assert_eq!(ticks, [0, 6000, 18_000, 15_616, 23_983].map(Some));
        assert_eq!(["24:00", "12:60", "-1:00", "12"].map(Tick::from_clock), [None; 4]);
    }

    #[test]
    fn every_tick_is_read_back_as_it_was_written() {
        for tick in (0..Tick::DAY).map(Tick) {
            assert_eq!(Tick::try_from(Value::from(tick)), Ok(tick));
        }
    }

    #[test]
    fn a_fade_goes_round_the_clock_once() {
        let fade = |times: [u32; 4]| Fade::new(times.map(Tick)).map(Fade::ages);
        assert_eq!(fade([23_000, 1000, 5000, 5000]), Some([2000, 6000, 6000]));
        assert_eq!(fade([0, 100, 200, 0]), Some([100, 200, 24_000]));
        assert_eq!(fade([0, 200, 100, 300]), None);
        assert_eq!(fade([7; 4]), None);
    }
}
