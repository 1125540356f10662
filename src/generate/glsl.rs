//! Writes values, layers and the day's colours as GLSL.

use std::fmt::Write;

use glam::{UVec2, Vec3};

use super::sheet::Sheet;
use super::{Dome, Layer, Rotation, Weather};

/// A literal that always has a decimal point or an exponent.
pub fn float(value: f32) -> String {
    // Adding zero turns a negative zero into the plain one.
    format!("{:?}", value + 0.0)
}

pub fn vector<const N: usize>(values: [f32; N]) -> String {
    format!("vec{N}({})", values.map(float).join(", "))
}

pub fn ivec2(value: UVec2) -> String {
    format!("ivec2({}, {})", value.x, value.y)
}

/// A user's text, cut down to what no preprocessor can take for anything but a comment.
fn comment(text: &str) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || " ._-,()".contains(character);
    text.chars()
        .take(80)
        .map(|character| if is_plain(character) { character } else { '_' })
        .collect()
}

/// A dome's table of layers. With no sheet, the table is empty.
pub fn layer_table(dome: &Dome, sheet: Option<&Sheet>) -> String {
    let size = sheet.map_or(UVec2::ZERO, |sheet| sheet.layout.size);
    let layers = if sheet.is_some() { &dome.layers[..] } else { &[] };
    let mut text = format!(
        "// The layers, lowest first. layer.glsl says what each value means.\n\n\
         #define LAYER_COUNT {}\n\nconst ivec2 SHEET_SIZE = {};\n",
        layers.len(),
        ivec2(size),
    );
    for (index, cube) in sheet.iter().flat_map(|sheet| sheet.cubes()).enumerate() {
        let _ = writeln!(text, "const Cube CUBE_{index} = Cube({cube});");
    }

    text += "\nLayer layerAt(int index) {\n";
    for (index, layer) in layers.iter().enumerate() {
        let value = layer_value(layer, !dome.pictures[layer.picture].has_alpha());
        let guard = if index + 1 < layers.len() {
            format!("if (index == {index}) ")
        } else {
            String::new()
        };
        let _ = writeln!(text, "    // {}\n    {guard}return {value};", comment(&layer.name));
    }
    if layers.is_empty() {
        text += "    Layer none;\n    return none;\n";
    }

    text += "}\n\nbool showsAtHeight(int index, float height) {\n";
    for (index, layer) in layers.iter().enumerate().filter(|(_, layer)| !layer.heights.is_empty()) {
        let ranges = layer.heights.iter().map(|&heights| {
            let [low, high] = <[i32; 2]>::from(heights).map(|height| float(height as f32));
            format!("(height >= {low} && height <= {high})")
        });
        let _ = writeln!(
            text,
            "    if (index == {index}) return {};",
            ranges.collect::<Vec<_>>().join(" || ")
        );
    }
    text + "    return true;\n}\n"
}

fn layer_value(layer: &Layer, opaque: bool) -> String {
    let blend = format!("{:?}", layer.blend).to_uppercase();
    let fade = layer.fade.map_or("ALWAYS".into(), |fade| {
        let [full, fading, end] = fade.ages();
        vector([fade.start().get(), full, fading, end].map(|ticks| ticks as f32))
    });
    let weather = vector(Weather::ALL.map(|weather| layer.strength_in(weather)));
    let (pace, axis, speed) = match layer.rotation {
        Rotation::Still => ("STILL", Vec3::Z, 0.0),
        Rotation::Sun => ("SUN", Vec3::Z, 1.0),
        Rotation::Spin(spin) => {
            let pace = if spin.steady { "STEADY" } else { "EASED" };
            (pace, spin.unit_axis().unwrap_or(Vec3::Z), spin.speed.get())
        }
    };
    let (pose_axis, pose_angle) = layer.pose.to_axis_angle();
    format!(
        "Layer(CUBE_{}, {}, {blend}, {opaque}, {fade}, {weather},\n        {pace}, {}, {})",
        layer.picture,
        !layer.nearest,
        vector(axis.extend(speed).to_array()),
        vector(pose_axis.extend(pose_angle).to_array()),
    )
}

/// A function `name(tick)` that mixes ARGB keyframes round the day, each multiplied by `base`.
pub fn color_track(name: &str, base: u32, keyframes: &[(u32, u32)]) -> String {
    let color = |argb: u32| {
        let [alpha, red, green, blue] = std::array::from_fn(|channel| {
            let [value, base] =
                [argb, base].map(|argb| f32::from(argb.to_be_bytes()[channel]) / 255.0);
            (value * base * 1000.0).round() / 1000.0
        });
        vector([red, green, blue, alpha])
    };
    let Some(&(first_tick, first_color)) = keyframes.first() else { return String::new() };
    let mut text = format!(
        "vec4 {name}(float tick) {{\n    tick = mod(tick - {0}, DAY) + {0};\n    vec4 color = {1};\n",
        float(first_tick as f32),
        color(first_color),
    );
    let next_day = (first_tick + super::Tick::DAY, first_color);
    for (&(from, _), &(to, argb)) in keyframes.iter().zip(keyframes[1..].iter().chain([&next_day]))
    {
        let [from, to] = [from, to].map(|tick| float(tick as f32));
        let _ =
            writeln!(text, "    color = mix(color, {}, ramp({from}, {to}, tick));", color(argb));
    }
    text + "    return color;\n}\n\n"
}
