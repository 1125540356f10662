//! What goes in the place of each `{{name}}` in the templates.

use std::collections::BTreeMap;

use glam::{UVec2, Vec3, Vec4};
use image::GrayImage;

use super::includes::template;
use super::role;
use super::table::{LayerTable, track_function};
use crate::game::sky::day;
use crate::game::{Release, SunSpace};
use crate::generate::bodies::coarse_rows;
use crate::generate::day_colors::{self, SKY_IN_FOG, Track};
use crate::generate::glsl::{color, flag, float, ivec2, vector};
use crate::generate::plan::Plan;
use crate::generate::sheet::{MARK_COLOR, Sheet};
use crate::generate::{Anchor, Bodies, Body, Direction, Dome, Sky, Tick, Visibility};
use crate::generate::{abilities, night};

#[derive(Clone)]
pub struct Values(BTreeMap<&'static str, String>);

impl Values {
    /// The values that are the same for every release.
    pub fn of_sky(plan: &Plan) -> Self {
        let table = LayerTable::of(plan);
        let [x1, y1, x2, y2] = day::SUN_EASE;
        let mut values = BTreeMap::from([
            ("layers", table.layers),
            ("heights", table.heights),
            ("frames", table.frames),
            ("functions", table.functions),
            ("function_calls", table.function_calls),
            ("ease_ticks", vector([x1, x2])),
            ("ease_turns", vector([y1, y2])),
            ("assumed_height", float(abilities::ASSUMED_HEIGHT as f32)),
            ("sky_in_fog", float(SKY_IN_FOG)),
        ]);
        values.extend(settings(plan));
        values.extend(build(plan));
        values.extend(bodies(&plan.sky.bodies));
        values.extend(looks(role::looks(plan)));
        Self(values)
    }

    pub fn with_release(&self, plan: &Plan, release: &Release) -> Self {
        let sun_space = match release.recipe.sun_space {
            SunSpace::UnitQuad => "SW_IN_ONE_MATRIX",
            SunSpace::World => "SW_IN_WORLD",
            SunSpace::ViewWithInverse => "SW_IN_VIEW_WITH_INVERSE",
            SunSpace::View => "SW_IN_VIEW",
        };
        let dryness =
            if release.recipe.fades_by_vertex_color { "Color.a" } else { "ColorModulator.a" };
        let mut values = self.clone();
        values.0.extend([
            ("sun_space", sun_space.into()),
            ("has_timelines", flag(abilities::has_timelines(release))),
            ("has_loose_uniforms", flag(abilities::has_loose_uniforms(release))),
            ("knows_age", flag(abilities::knows_age(release))),
            ("knows_height", flag(abilities::knows_height(release))),
            ("dryness", dryness.into()),
            ("sun_sees_fog", flag(abilities::sun_sees_fog(release))),
            ("tracks", tracks(plan, release)),
        ]);
        values
    }

    /// The template at `path`, filled in.
    pub fn fill(&self, path: &str) -> String {
        let mut pieces = template(path).split("{{");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once("}}").expect("the template closes its braces");
            text += &self.0[name];
            text += rest;
        }
        text
    }
}

/// For `skybox_config.glsl`.
fn settings(plan: &Plan) -> Vec<(&'static str, String)> {
    let settings = &plan.sky.settings;
    let tick = |tick: Tick| float(tick.get() as f32);
    let pins_sun = plan.timeline.as_ref().is_some_and(|timeline| timeline.pins_sun);
    let anchor = if pins_sun { Anchor::Pinned } else { settings.anchor };
    let frozen_time = if pins_sun {
        tick(Tick::NOON)
    } else if settings.frozen_time == Tick::NOON && anchor != Anchor::Pinned {
        "SKY_FIXED_TIME".into()
    } else {
        tick(settings.frozen_time)
    };
    let direction = if settings.clock_direction == Direction::Forward { 1.0 } else { -1.0 };
    vec![
        ("mode", u8::from(settings.mode).to_string()),
        ("fixed_time", tick(settings.fixed_time)),
        ("frozen_time", frozen_time),
        ("heading", float(settings.heading.get())),
        ("roll", float(settings.roll.get())),
        ("daylight", flag(settings.follows_daylight())),
        ("debug_axes", flag(settings.debug_axes)),
        ("anchor", format!("ANCHOR_{anchor:?}").to_uppercase()),
        ("clock_rate", float(settings.clock_rate.get())),
        ("clock_direction", float(direction)),
        ("clock_axis", vector(settings.clock_axis.vector().to_array())),
        ("show_sun", flag(settings.sun != Body::Hide)),
        ("show_moon", flag(settings.moon != Body::Hide)),
        ("show_stars", flag(settings.stars == Visibility::Keep)),
        ("sun_scale", float(settings.sun_size.get())),
        ("moon_scale", float(settings.moon_size.get())),
        ("rain_grey", float(settings.rain_grey.get())),
        ("horizon_fog", float(settings.horizon_fog.get())),
        ("under_water", flag(settings.under_water == Visibility::Hide)),
    ]
}

/// For `build.glsl`.
fn build(plan: &Plan) -> Vec<(&'static str, String)> {
    let dome = &plan.sky.overworld;
    let layers = |dome: &Dome, sheet: &Option<Sheet>| {
        if sheet.is_some() { dome.layers.len() } else { 0 }.to_string()
    };
    let size = |sheet: &Option<Sheet>| {
        ivec2(sheet.as_ref().map_or(UVec2::ZERO, |sheet| sheet.layout.size))
    };
    let sun = plan.overworld.as_ref().map(Sheet::sun_place).unwrap_or_default();
    let [red, green, blue, _] = MARK_COLOR.map(|channel| f32::from(channel) / 255.0);
    let darkens = plan.sky.moonlit_tints(true).iter().any(|&tint| tint != Vec3::ONE);
    vec![
        ("sky_layers", layers(dome, &plan.overworld)),
        ("end_layers", layers(&plan.sky.end, &plan.end)),
        ("hides_game_sky", flag(plan.sky.hides_game_sky())),
        ("is_one_picture", flag(dome.is_one_picture())),
        ("has_backdrop", flag(plan.sky.needs_backdrop())),
        ("darkens", flag(darkens)),
        ("glows", flag(dome.is_day_and_night_pair())),
        ("is_bright_at_night", flag(is_bright_at_night(plan.sky))),
        ("has_functions", flag(plan.sky.has_functions())),
        ("has_animations", flag(plan.sky.has_animations())),
        ("has_cross_fades", flag(plan.sky.animations().any(|animation| animation.cross_fade))),
        ("has_own_fog", flag(plan.timeline.is_some())),
        ("sky_sheet", size(&plan.overworld)),
        ("end_sheet", size(&plan.end)),
        ("sun_corner", ivec2(sun.corner)),
        ("mark_place", ivec2(sun.mark)),
        ("mark_color", color([red, green, blue])),
    ]
}

/// The sizes of the sun's picture and the moon's outline, and which stars each of the two hides.
fn bodies(bodies: &Bodies) -> Vec<(&'static str, String)> {
    let rows = |outline: &Option<GrayImage>| {
        let rows = outline.iter().flat_map(coarse_rows).map(|row| format!("{row:#x}u"));
        rows.collect::<Vec<_>>().join(", ")
    };
    let moon_size = bodies.moon_outline.as_ref().map(GrayImage::dimensions).unwrap_or_default();
    vec![
        ("has_solid_sun", flag(bodies.sun_outline.is_some())),
        ("has_solid_moon", flag(bodies.moon_outline.is_some())),
        ("sun_size", ivec2(bodies.sun_picture().dimensions().into())),
        ("moon_size", ivec2(moon_size.into())),
        ("sun_rows", rows(&bodies.sun_outline)),
        ("moon_rows", rows(&bodies.moon_outline)),
    ]
}

/// The lines that hand on `count` looks in their varyings, and that pick one of those again.
fn looks(count: usize) -> [(&'static str, String); 3] {
    let last = count.saturating_sub(1);
    let write = |index| format!("    sw_look{index} = looks[{index}];\n");
    let earlier: String =
        (0..last).map(|index| format!("done == {index} ? sw_look{index} : ")).collect();
    [
        ("looks", count.to_string()),
        ("write_looks", (0..=last).map(write).collect()),
        ("pick_look", format!("{earlier}sw_look{last}")),
    ]
}

/// Whether, unless it is darkened, the sky at midnight has the red that blue turns to magenta.
fn is_bright_at_night(sky: &Sky) -> bool {
    let directions: Vec<_> = night::upper_sky().collect();
    day_colors::mean_color(sky, &directions, Tick::MIDNIGHT, &sky.moonlit_tints(false)).x > 0.2
}

/// The functions that give the colours of the game's air, as our data pack leaves them.
fn tracks(plan: &Plan, release: &Release) -> String {
    let mut fog = Track::of_game(release.sky.fog_color, day::PLAINS_FOG);
    let mut glow = Track::of_game(day::SUNRISE_COLOR, u32::MAX);
    if let Some(timeline) = plan.timeline.as_ref().filter(|_| abilities::has_timelines(release)) {
        fog = timeline.fog.clone();
        if timeline.hides_glow {
            glow = Track::constant(Vec4::ZERO);
        }
    }
    let sky = Track::of_game(day::SKY_COLOR, day::PLAINS_SKY);
    track_function("sw_skyColorAt", &sky)
        + &track_function("sw_fogColorAt", &fog)
        + &track_function("sw_glowColorAt", &glow)
}
