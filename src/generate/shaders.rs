//! Fills in the templates of `templates/sky` for one release.

use glam::UVec2;
use include_dir::{Dir, include_dir};

use super::glsl::{self, float, ivec2, vector};
use super::overlays::Files;
use super::sheet::Sheet;
use super::{Blend, Body, Direction, Dome, Settings, Sky, Visibility};
use crate::game::Release;
use crate::game::sky::day;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/sky");

pub const CONFIG: &str = "assets/minecraft/shaders/include/skybox_config.glsl";

pub fn files(
    sky: &Sky,
    overworld: Option<&Sheet>,
    end: Option<&Sheet>,
    release: &Release,
) -> Files {
    let mut values = config_values(&sky.settings);
    values.extend(build_values(&sky.overworld, overworld, release));
    let fill = |template: &str| {
        let text = TEMPLATES.get_file(template).and_then(|file| file.contents_utf8());
        let text = release.dialect.respell(text.expect("the template is built in"));
        values
            .iter()
            .fold(text, |text, (name, value)| text.replace(&format!("{{{{{name}}}}}"), value))
    };

    let mut stages = Vec::new();
    let mut includes = vec!["view", "clock", "layer", "choose", "paint"];
    let mut files = Files::from([(CONFIG.into(), fill("skybox_config.glsl"))]);
    let mut include = |name: &str, text| {
        files.insert(format!("assets/skywright/shaders/include/{name}.glsl"), text)
    };
    if !sky.overworld.layers.is_empty() {
        stages.extend([
            "sky.vsh",
            "sky.fsh",
            "position_color.vsh",
            "position_tex.vsh",
            "position_tex.fsh",
        ]);
        stages.extend(release.sky.has_occluder.then_some("sky_occluder.fsh"));
        stages.extend((sky.settings.stars == Visibility::Hide).then_some("stars.vsh"));
        includes.extend(["build", "anchor", "backdrop", "murk"]);
        include("overworld", glsl::layer_table(&sky.overworld, overworld));
        include(
            "sun_fog",
            fill(if sun_sees_fog(release) { "sun_with_fog.glsl" } else { "sun_without_fog.glsl" }),
        );
    }
    if end.is_some() {
        stages.extend(["position_tex_color.vsh", "position_tex_color.fsh"]);
        include("end", glsl::layer_table(&sky.end, end));
    }
    for name in includes {
        include(name, fill(&format!("include/{name}.glsl")));
    }
    for stage in stages {
        files.insert(
            format!("assets/minecraft/shaders/core/{stage}"),
            fill(&format!("core/{stage}")),
        );
    }
    files
}

/// OpenGL binds the fog to any shader that asks, where the other back ends refuse the pack.
fn sun_sees_fog(release: &Release) -> bool {
    release.backends.iter().all(|backend| backend.free_blocks().contains(&"Fog"))
}

fn config_values(settings: &Settings) -> Vec<(&'static str, String)> {
    let flag = |on: bool| u8::from(on).to_string();
    let direction = if settings.clock_direction == Direction::Forward { 1.0 } else { -1.0 };
    vec![
        ("mode", u8::from(settings.mode).to_string()),
        ("fixed_time", float(settings.fixed_time.get() as f32)),
        ("heading", float(settings.heading.get())),
        ("roll", float(settings.roll.get())),
        ("debug_axes", flag(settings.debug_axes)),
        ("anchor", format!("ANCHOR_{:?}", settings.anchor).to_uppercase()),
        ("clock_rate", float(settings.clock_rate.get())),
        ("clock_direction", float(direction)),
        ("clock_axis", vector(settings.clock_axis.vector().to_array())),
        ("show_sun", flag(settings.sun != Body::Hide)),
        ("show_moon", flag(settings.moon != Body::Hide)),
        ("rain_grey", float(settings.rain_grey.get())),
        ("horizon_fog", float(settings.horizon_fog.get())),
        ("murk", flag(settings.under_water == Visibility::Hide)),
    ]
}

fn build_values(
    dome: &Dome,
    sheet: Option<&Sheet>,
    release: &Release,
) -> Vec<(&'static str, String)> {
    let only_adds = dome.layers.iter().all(|layer| layer.blend == Blend::Add);
    let is_covered = dome
        .layers
        .iter()
        .any(|layer| layer.always_covers(!dome.pictures[layer.picture].has_alpha()));
    let (sun_corner, sun_size) = sheet.map_or((UVec2::ZERO, UVec2::ONE), Sheet::sun_place);
    let [x1, y1, x2, y2] = day::SUN_EASE;
    let tracks = [
        glsl::color_track("skyColorAt", day::PLAINS_SKY, day::SKY_COLOR),
        glsl::color_track("fogColorAt", day::PLAINS_FOG, release.sky.fog_color),
        glsl::color_track("glowColorAt", u32::MAX, day::SUNRISE_COLOR),
    ];
    vec![
        ("has_sheet", sheet.is_some().to_string()),
        ("has_sheet_digit", u8::from(sheet.is_some()).to_string()),
        ("sun_corner", ivec2(sun_corner)),
        ("sun_size", ivec2(sun_size)),
        ("hides_game_sky", (!only_adds).to_string()),
        ("blends_with_game_sky", (!only_adds && !is_covered).to_string()),
        ("sun_sees_fog", sun_sees_fog(release).to_string()),
        ("ease_ticks", vector([x1, x2])),
        ("ease_turns", vector([y1, y2])),
        ("tracks", tracks.concat()),
    ]
}
