//! The mods' fades, as one that rises once and falls once.

use super::schema::{Keyframes, Properties};
use crate::generate::{Fade, Number, Tick};
use crate::project::convert::candidate::Candidate;
use crate::project::convert::files::Reason;

const DAY: i64 = Tick::DAY as i64;

#[derive(Debug, PartialEq)]
struct Fitted {
    fade: Option<Fade>,
    /// The layer's strength when it has faded in.
    peak: f64,
    is_exact: bool,
}

pub fn apply(candidate: &mut Candidate, properties: &Properties) -> Result<(), Reason> {
    let fade = &properties.fade;
    let times = [fade.start_fade_in, fade.end_fade_in, fade.start_fade_out, fade.end_fade_out];
    let duration = fade.duration.map_or(DAY, |ticks| (ticks as i64).max(1));
    // `Fade.validateKeyFrames` throws, and the layer is skipped.
    if let Some(tick) = fade.key_frames.keys().find(|&tick| !(0..duration).contains(tick)) {
        return Err(format!("Nuit refuses its keyframe {tick}, outside 0 to {}", duration - 1));
    }
    let fitted = if fade.always_on {
        Fitted { fade: None, peak: 1.0, is_exact: true }
    } else if times.iter().any(Option::is_some) {
        let fade = Fade::new(times.map(|tick| Tick::wrapping(tick.unwrap_or_default() as i64)));
        Fitted { fade, peak: 1.0, is_exact: fade.is_some() }
    } else {
        fit_to_a_day(&fade.key_frames, duration)
    };
    let opacity = fitted.peak * properties.max_alpha.unwrap_or(1.0).clamp(0.0, 1.0);
    candidate.layer.fade = fitted.fade;
    candidate.layer.opacity = Number::rounded(opacity as f32);
    if fitted.peak == 0.0 && duration > DAY {
        candidate.layer.opacity = Number::ONE;
        candidate.leave_out("it is not for day 0, and shaders cannot count days");
    } else if !fitted.is_exact {
        candidate.remark("approximated its fade by one rise and one fall each day");
    }
    Ok(())
}

/// Of a loop that lasts longer than a day, the first day stands for all.
fn fit_to_a_day(keyframes: &Keyframes<f64>, duration: i64) -> Fitted {
    let mut day: Vec<_> = keyframes.iter().collect();
    day.truncate(keyframes.range(..DAY).count().max(1));
    let day: Vec<_> = day
        .into_iter()
        .map(|(&tick, strength)| Keyframe { tick, strength: strength.clamp(0.0, 1.0) })
        .collect();
    let fitted = fit(&day);
    let is_whole = day.len() == keyframes.len() && (duration == DAY || fitted.fade.is_none());
    Fitted { is_exact: fitted.is_exact && is_whole, ..fitted }
}

#[derive(Clone, Copy)]
struct Keyframe {
    tick: i64,
    strength: f64,
}

/// `keyframes` are in order.
fn fit(keyframes: &[Keyframe]) -> Fitted {
    let strengths = || keyframes.iter().map(|keyframe| keyframe.strength);
    let low = strengths().fold(1.0, f64::min);
    let peak = strengths().reduce(f64::max).unwrap_or(1.0);
    let Some(lowest) = strengths().position(|strength| strength == low).filter(|_| low < peak)
    else {
        return Fitted { fade: None, peak, is_exact: true };
    };
    // Once round the day, from a lowest keyframe to the same one.
    let lap: Vec<_> = keyframes.iter().cycle().skip(lowest).take(keyframes.len() + 1).collect();
    let is_lit = |keyframe: &&Keyframe| keyframe.strength > low;
    let is_full = |keyframe: &&Keyframe| keyframe.strength == peak;
    let first_lit = lap.iter().position(is_lit).unwrap_or(1);
    let last_lit = lap.iter().rposition(is_lit).unwrap_or(1);
    let full = lap.iter().position(is_full).unwrap_or(1);
    let fading = lap.iter().rposition(is_full).unwrap_or(1);
    let indices = [first_lit - 1, full, fading, last_lit + 1];
    let fade = Fade::new(indices.map(|index| Tick::wrapping(lap[index].tick)));
    let is_exact = low == 0.0 && lap[first_lit..=last_lit].iter().all(is_full) && fade.is_some();
    Fitted { fade, peak, is_exact }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(keyframes: &[(i64, f64)], duration: i64) -> Fitted {
        fit_to_a_day(&keyframes.iter().copied().collect(), duration)
    }

    #[test]
    fn a_night_that_wraps_round_the_day_is_fitted_exactly() {
        let fade = Fade::new([12_000, 14_000, 500, 1000].map(Tick::wrapping));
        assert_eq!(
            fitted(&[(500, 0.8), (1000, 0.0), (12_000, 0.0), (14_000, 0.8)], DAY),
            Fitted { fade, peak: 0.8, is_exact: true }
        );
    }

    #[test]
    fn two_peaks_are_said_to_be_approximated() {
        assert!(!fitted(&[(0, 0.0), (100, 1.0), (200, 0.0), (300, 1.0), (400, 0.0)], DAY).is_exact);
        assert_eq!(fitted(&[], DAY), Fitted { fade: None, peak: 1.0, is_exact: true });
    }

    #[test]
    fn the_first_day_stands_for_a_longer_loop() {
        let keyframes = [(0, 0.0), (100, 1.0), (200, 0.0), (24_050, 0.0), (30_000, 1.0)];
        let fade = Fade::new([0, 100, 100, 200].map(Tick::wrapping));
        assert_eq!(fitted(&keyframes, 2 * DAY), Fitted { fade, peak: 1.0, is_exact: false });
    }
}
