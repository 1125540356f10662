//! The keys of one `sky<n>.properties`, with OptiFine's defaults and timing.

use super::keys::{Keys, ranges, words};
use crate::game::sky::Dimension;
use crate::generate::{Blend, Fade, Heights, Number, Rotation, Spin, Tick};
use crate::project::convert::biome::Biome;
use crate::project::convert::candidate::{Candidate, Showing, blend_named};
use crate::project::convert::files::Reason;

pub fn read(candidate: &mut Candidate, keys: &mut Keys, biome: &Biome) -> Result<(), Reason> {
    candidate.layer.blend = keys.read("blend", blend_named).unwrap_or(Blend::Add);
    candidate.layer.fade = fade(keys)?;
    candidate.layer.rotation = rotation(keys, candidate.dimension)?;
    weather(candidate, keys)?;
    let heights = keys.read("heights", ranges).unwrap_or_default();
    candidate.layer.heights =
        heights.into_iter().filter_map(|range| Heights::try_from(range).ok()).collect();
    if keys.take("transition").is_some() && !candidate.layer.heights.is_empty() {
        candidate.remark("ignored `transition`, so it comes and goes at once with height");
    }
    if let Some(list) = keys.take("biomes") {
        let biomes: Vec<_> = words(list.trim_start_matches('!')).map(Biome::named).collect();
        let shows_there = biomes.contains(biome) != list.starts_with('!');
        candidate.limit_to_biomes(biomes, biome, shows_there);
    }
    days(candidate, keys)
}

fn fade(keys: &mut Keys) -> Result<Option<Fade>, Reason> {
    let times = ["startFadeIn", "endFadeIn", "startFadeOut", "endFadeOut"]
        .map(|key| keys.read(key, Tick::from_clock));
    let [Some(start), Some(full), fading, Some(end)] = times else {
        return match times {
            [None, None, _, None] => Ok(None),
            _ => Err("it lacks one of `startFadeIn`, `endFadeIn` and `endFadeOut`".into()),
        };
    };
    let derived = Tick::wrapping(i64::from(end.get()) - i64::from(start.until(full)));
    let derived = if start.until(derived) <= start.until(full) { full } else { derived };
    let fade = Fade::new([start, full, fading.unwrap_or(derived), end]);
    fade.map(Some).ok_or("its fade times are out of order".into())
}

fn rotation(keys: &mut Keys, dimension: Dimension) -> Result<Rotation, Reason> {
    let rotates = keys.read("rotate", |text| text.parse::<bool>().ok());
    let speed = keys.read("speed", |text| text.parse::<Number>().ok());
    let axis = keys.read("axis", |text| {
        let parts: Option<Vec<Number>> =
            text.split_whitespace().map(|part| part.parse().ok()).collect();
        let spin = Spin { axis: parts?.try_into().ok()?, ..Spin::default() };
        spin.unit_axis().map(|_| spin.axis)
    });
    // OptiFine leaves the End's layers still by mistake (sp614x/optifine#6534). A layer that asks
    // to turn does; one that says nothing was painted by someone who saw it stand still.
    let rotates =
        rotates.unwrap_or(dimension != Dimension::End || speed.is_some() || axis.is_some());
    let usual = Spin::default();
    let spin =
        Spin { axis: axis.unwrap_or(usual.axis), speed: speed.unwrap_or(usual.speed), ..usual };
    if spin.speed < Number::ZERO {
        Err("its speed is negative".into())
    } else if !rotates || spin.speed == Number::ZERO {
        Ok(Rotation::Still)
    } else if spin.speed == usual.speed && spin.unit_axis() == usual.unit_axis() {
        Ok(Rotation::Sun)
    } else {
        Ok(Rotation::Spin(spin))
    }
}

fn weather(candidate: &mut Candidate, keys: &mut Keys) -> Result<(), Reason> {
    const KINDS: [&str; 3] = ["clear", "rain", "thunder"];
    let text = keys.take("weather").unwrap_or("clear".into()).to_lowercase();
    let (known, unknown): (Vec<_>, Vec<_>) = words(&text).partition(|word| KINDS.contains(word));
    if known.is_empty() {
        return Err(format!("`weather={text}` names none of `clear`, `rain` and `thunder`"));
    }
    for word in unknown {
        candidate.remark(format!("ignored the unknown weather `{word}`"));
    }
    let [clear, rain, thunder] = KINDS.map(|kind| known.contains(&kind));
    candidate.limit_to_weather(Showing { clear, rain, thunder });
    Ok(())
}

fn days(candidate: &mut Candidate, keys: &mut Keys) -> Result<(), Reason> {
    let length = keys.read("daysLoop", |text| text.parse::<i32>().ok()).unwrap_or(8);
    if length <= 0 {
        return Err("`daysLoop` is not positive".into());
    }
    if let Some(days) = keys.read("days", ranges) {
        candidate.limit_to_days(length, |day| {
            days.iter().any(|&[first, last]| (first..=last).contains(&day))
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fade_out_is_as_long_as_the_fade_in_unless_they_would_overlap() {
        let read = |end| {
            let text = format!("startFadeIn=18\\:00\r\nendFadeIn = 20:00\r\nendFadeOut={end}");
            fade(&mut Keys::parse(&text).unwrap())
        };
        let fade = |ticks: [i64; 4]| Ok(Fade::new(ticks.map(Tick::wrapping)));
        assert_eq!(read("6:00"), fade([12_000, 14_000, 22_000, 0]));
        assert_eq!(read("21:00"), fade([12_000, 14_000, 14_000, 15_000]));
    }
}
