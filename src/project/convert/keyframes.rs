//! Nuit's free keyframes as a fade, which rises once and falls once.

use crate::generate::{Fade, Tick};

/// The fade, its peak, and whether those say exactly what the keyframes do. Ticks ascend.
pub fn fit(keyframes: &[(i64, f64)]) -> (Option<Fade>, f64, bool) {
    let strengths = || keyframes.iter().map(|&(_, strength)| strength);
    let (low, peak) =
        (strengths().fold(1.0, f64::min), strengths().reduce(f64::max).unwrap_or(1.0));
    let Some(lowest) = strengths().position(|strength| strength == low).filter(|_| low < peak)
    else {
        return (None, peak, true);
    };
    // Once round the day, from a lowest keyframe to the same one.
    let lap: Vec<_> = keyframes.iter().cycle().skip(lowest).take(keyframes.len() + 1).collect();
    let find = |wanted: &dyn Fn(f64) -> bool| {
        let found = |&&&(_, strength): &&&(i64, f64)| wanted(strength);
        [lap.iter().position(|it| found(&it)), lap.iter().rposition(|it| found(&it))]
            .map(Option::unwrap_or_default)
    };
    let ([first_lit, last_lit], [full, fading]) = (find(&|it| it > low), find(&|it| it == peak));
    let times =
        [first_lit - 1, full, fading, last_lit + 1].map(|index| Tick::wrapping(lap[index].0));
    let is_exact =
        low == 0.0 && lap[first_lit..=last_lit].iter().all(|(_, strength)| *strength == peak);
    let fade = Fade::new(times);
    (fade, peak, is_exact && fade.is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_night_that_wraps_round_the_day_is_fitted_exactly() {
        let night = Fade::new([12_000, 14_000, 500, 1000].map(Tick::wrapping));
        assert_eq!(
            fit(&[(500, 0.8), (1000, 0.0), (12_000, 0.0), (14_000, 0.8)]),
            (night, 0.8, true)
        );
    }

    #[test]
    fn two_peaks_are_said_to_be_approximated() {
        assert!(!fit(&[(0, 0.0), (100, 1.0), (200, 0.0), (300, 1.0), (400, 0.0)]).2);
        assert_eq!(fit(&[]), (None, 1.0, true));
    }
}
