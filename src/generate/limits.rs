//! What some of a pack's releases cannot do for its sky, in words for the build's report.

use super::abilities::{self, ASSUMED_HEIGHT};
use super::datapack::Timeline;
use super::{Anchor, DatapackSun, Layer, Mode, Rotation, Sky, Visibility};
use crate::diagnostic::printable;
use crate::game::{Release, Releases};

struct Limits {
    releases: Releases,
    lines: Vec<String>,
}

impl Limits {
    /// Adds a line for those of the pack's releases that `is_limited` holds for, if there are any.
    fn add(&mut self, is_limited: impl Fn(&'static Release) -> bool, what: &str) {
        let limited = self.releases & Releases::such_that(is_limited);
        if !limited.is_empty() {
            self.lines.push(format!("{limited}: {what}"));
        }
    }
}

pub fn of(sky: &Sky, timeline: Option<&Timeline>) -> Vec<String> {
    let mut limits = Limits { releases: sky.releases, lines: Vec::new() };
    limits.add(
        |release| release.provisional,
        "provisional, since it is known only from pre-releases",
    );
    if sky.settings.mode == Mode::Vanilla {
        return limits.lines;
    }
    if !sky.overworld.layers.is_empty() {
        add_overworld(&mut limits, sky, timeline.is_some_and(|timeline| timeline.pins_sun));
    }
    let moves = |layer: &Layer| layer.fade.is_some() || layer.rotation != Rotation::Still;
    if sky.end.layers.iter().any(moves) {
        limits.add(
            |release| !abilities::knows_age(release),
            "the End's layers neither fade nor turn, since shaders are not told the world's age",
        );
    }
    if sky.has_functions() {
        limits.add(
            |release| !abilities::knows_age(release),
            "layers written in GLSL get an `age` that stands still, since shaders are not told it",
        );
    }
    if sky.layers().any(|layer| !layer.heights.is_empty()) {
        limits.add(
            |release| !abilities::knows_height(release),
            &format!("layers with `heights` show as at y = {ASSUMED_HEIGHT}, since shaders are not told the player's height"),
        );
    }
    for layer in sky.layers() {
        if layer.jumps_in_view() {
            let name = printable(&layer.name);
            limits.lines.push(format!(
                "the layer `{name}` jumps once a day, since its speed is not a whole number and it never fades out"
            ));
        }
    }
    if sky.has_animations() {
        limits.add(
            |release| !abilities::knows_age(release),
            "animations go by the time of day, and stand still in the End, since shaders are not told the world's age",
        );
    }
    limits.lines.extend(sky.layers().filter_map(Layer::change_of_pace));
    limits.lines.extend(sky.bodies.remarks(&sky.settings, !sky.overworld.layers.is_empty()));
    if let Some(timeline) = timeline {
        add_datapack(&mut limits, sky, timeline);
    }
    limits.lines
}

fn add_overworld(limits: &mut Limits, sky: &Sky, pins_sun: bool) {
    match sky.settings.anchor {
        Anchor::Camera => limits.add(
            |release| {
                abilities::has_blind_poses(release)
                    && !(pins_sun && abilities::has_timelines(release))
            },
            "facing exactly east, west, up or down, the shaders have to guess the time of day",
        ),
        Anchor::Clock => limits.add(
            |release| !abilities::knows_age(release),
            "the `clock` anchor acts as `camera`, since shaders are not told the world's age",
        ),
        Anchor::Pinned => {}
    }
    if sky.settings.under_water == Visibility::Hide {
        let is_blind = |release: &Release| {
            let mut backends = release.loader.backends.iter();
            release.recipe.occluder.is_none()
                && backends.any(|&backend| !abilities::sun_sees_fog_on(release, backend))
        };
        limits.add(
            |release| is_blind(release) && !abilities::sun_sees_fog(release),
            "underwater fog tints the sky but cannot hide it",
        );
        limits.add(
            |release| is_blind(release) && abilities::sun_sees_fog(release),
            "on Vulkan, underwater fog tints the sky but cannot hide it",
        );
    }
    limits.add(
        |release| !release.loader.meta.reads_overlays,
        "has no overlays, so releases that this pack does not name will get its shaders too",
    );
}

fn add_datapack(limits: &mut Limits, sky: &Sky, timeline: &Timeline) {
    limits.add(
        |release| !abilities::has_timelines(release),
        "the data pack does nothing, since there are no timelines",
    );
    if timeline.pins_sun {
        limits.lines.push(
            "the data pack pins the sun, so the sky and clocks stay at noon and daylight detectors read high; `--datapack-sun keep` takes the fog alone".into(),
        );
    } else if sky.settings.datapack_sun == DatapackSun::Pin {
        limits.lines.push(
            "the data pack colours the fog but does not pin the sun, which this sky needs in order to fade, to turn or to show a solid sun or moon".into(),
        );
    }
}
