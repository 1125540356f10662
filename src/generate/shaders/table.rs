//! Writes a sky's layers, and the colours of the day, as GLSL functions.

use std::fmt::Write;
use std::time::Duration;

use glam::{Quat, Vec3};

use crate::generate::day_colors::{Keyframe, Track};
use crate::generate::glsl::{color, comment, float, vector};
use crate::generate::plan::Plan;
use crate::generate::sheet::{Place, Sheet, Tiles};
use crate::generate::{Animation, Blend, Dome, Function, Layer, Rotation, Tick, Weather};

/// The parts of `layers.glsl`, `frames.glsl` and `functions.glsl`, for both dimensions.
#[derive(Default)]
pub struct LayerTable {
    count: usize,
    pub layers: String,
    pub heights: String,
    pub frames: String,
    pub functions: String,
    pub function_calls: String,
}

impl LayerTable {
    pub fn of(plan: &Plan) -> Self {
        let (sky, mut table) = (plan.sky, Self::default());
        if let Some(sheet) = &plan.overworld {
            table.add("SW_DRAWS_SUN", &sky.overworld, sheet, &sky.moonlit_tints(true));
        }
        if let Some(sheet) = &plan.end {
            table.add("SW_DRAWS_END", &sky.end, sheet, &vec![Vec3::ONE; sky.end.layers.len()]);
        }
        table
    }

    /// Only a shader in which `switch` is set gets the dome's layers.
    fn add(&mut self, switch: &str, dome: &Dome, sheet: &Sheet, moonlit: &[Vec3]) {
        let first = self.count;
        let _ = writeln!(self.layers, "#if {switch}");
        for (layer, &moonlit) in dome.layers.iter().zip(moonlit) {
            let index = self.count;
            self.count += 1;
            // A first layer that is taken for granted lets compilers fold what all layers share.
            let test = match index {
                0 => String::new(),
                _ if index == first => format!("if (SW_DRAWS_SUN == 0 || index == {index}) "),
                _ => format!("if (index == {index}) "),
            };
            let _ = writeln!(self.layers, "    // {}\n    {test}{{", comment(&layer.name));
            let cube = cube_values(sheet.place_of(layer));
            let _ = writeln!(self.layers, "        layer = sw_plainLayer(SwCube({cube}));");
            for (field, value) in changes(layer, dome.is_opaque(layer), moonlit) {
                let _ = writeln!(self.layers, "        layer.{field} = {value};");
            }
            if let Some(animation) = &layer.animation {
                self.add_animation(index, animation, table_texel(sheet, layer));
            }
            if let Some(function) = &layer.function {
                self.add_function(index, layer, function);
            }
            self.layers += "    }\n";
            if !layer.heights.is_empty() {
                let _ = writeln!(
                    self.heights,
                    "    if (index == {index}) return {};",
                    at_heights(layer)
                );
            }
        }
        self.layers += "#endif\n";
    }

    fn add_animation(&mut self, index: usize, animation: &Animation, table_texel: u32) {
        let _ = writeln!(self.layers, "        layer.frames = {};", animation.lengths.len());
        let _ = writeln!(self.layers, "        layer.table = {table_texel};");
        let _ = writeln!(self.layers, "        layer.crossFades = {};", animation.cross_fade);

        let millis = |time: Duration| float((time.as_secs_f64() * 1000.0) as f32);
        let (loops, length) = (float(animation.loops()), millis(animation.length()));
        let _ = writeln!(self.frames, "    if (index == {index}) {{");
        let _ =
            writeln!(self.frames, "        float time = sw_timeInLoop(tick, {loops}, {length});");
        for run in animation.runs() {
            let (start, count, each) =
                (millis(run.start), float(run.frames as f32), millis(run.length));
            let _ = writeln!(
                self.frames,
                "        frame += sw_framesPassed(time, {start}, {count}, {each});"
            );
        }
        self.frames += "    }\n";
    }

    fn add_function(&mut self, index: usize, layer: &Layer, function: &Function) {
        let _ = writeln!(self.layers, "        layer.function = {index};");
        let _ =
            writeln!(self.functions, "// {}\n{}\n", comment(&layer.name), function.prefixed(index));
        let call =
            format!("{}(direction, sw_moment.x, sw_age, sw_moment.z)", Function::entry(index));
        let _ = writeln!(self.function_calls, "    if (function == {index}) return {call};");
    }
}

/// The values of the shaders' `SwCube`.
fn cube_values(place: Place) -> String {
    let (first_tile, slots) = match place.tiles {
        Tiles::InOrder { first_tile, slots } => (first_tile, slots),
        // The shaders count through a frame's entries in the table as through tiles.
        Tiles::ByTable { .. } => (0, [0, 1, 2, 3, 4, 5]),
    };
    let slots: String = slots.iter().rev().map(usize::to_string).collect();
    let tiling = [place.tiles_across, place.tile_step, first_tile, place.columns, place.top];
    let tiling = tiling.map(|value| float(value as f32)).join(", ");
    format!("{}, 0{slots}, {tiling}", float(place.face_size as f32))
}

/// The texel, counted row by row, at which the table of an animated layer starts.
fn table_texel(sheet: &Sheet, layer: &Layer) -> u32 {
    let Tiles::ByTable { table_start } = sheet.place_of(layer).tiles else { return 0 };
    sheet.layout.table_top * sheet.layout.size.x + table_start
}

/// The fields in which `layer` differs from a plain one, with their values.
fn changes(layer: &Layer, is_opaque: bool, moonlit: Vec3) -> Vec<(&'static str, String)> {
    let mut fields = Vec::new();
    if layer.nearest {
        fields.push(("isFiltered", "false".into()));
    }
    if !is_opaque {
        fields.push(("isOpaque", "false".into()));
    }
    if layer.blend != Blend::Alpha {
        fields.push(("blend", format!("SW_{:?}", layer.blend).to_uppercase()));
    }
    if let Some(fade) = layer.fade {
        let [full, fading, end] = fade.ages();
        let ticks = [fade.times()[0].get(), full, fading, end];
        fields.push(("fade", vector(ticks.map(|ticks| ticks as f32))));
    }
    let strengths = Weather::ALL.map(|weather| layer.strength_in(weather));
    if strengths != [1.0; 2] {
        fields.push(("weather", vector(strengths)));
    }
    if layer.tint != Vec3::ONE {
        fields.push(("tint", color(layer.tint.to_array())));
    }
    if moonlit != Vec3::ONE {
        fields.push(("moonlit", color(moonlit.to_array())));
    }
    match layer.rotation {
        Rotation::Still => {}
        Rotation::Sun => fields.push(("pace", "SW_WITH_SUN".into())),
        Rotation::Spin(spin) => {
            let axis = spin.unit_axis().unwrap_or(Vec3::Z);
            fields.push(("pace", if spin.steady { "SW_STEADY" } else { "SW_EASED" }.into()));
            fields.push(("spin", vector(axis.extend(spin.speed.get()).to_array())));
        }
    }
    if layer.restart() < 1.0 {
        fields.push(("restart", float(layer.restart())));
    }
    if layer.pose != Quat::IDENTITY {
        let (axis, angle) = layer.pose.to_axis_angle();
        fields.push(("pose", vector(axis.extend(angle).to_array())));
    }
    fields
}

fn at_heights(layer: &Layer) -> String {
    let ranges = layer.heights.iter().map(|&heights| {
        let [low, high] = <[i32; 2]>::from(heights).map(|height| float(height as f32));
        format!("(height >= {low} && height <= {high})")
    });
    ranges.collect::<Vec<_>>().join(" || ")
}

/// A function `name(tick)` that follows `track`.
pub fn track_function(name: &str, track: &Track) -> String {
    let Some(first) = track.0.first() else { return String::new() };
    let start = float(first.tick as f32);
    let mut text = format!(
        "vec4 {name}(float tick) {{\n    tick = mod(tick - {start}, SW_DAY) + {start};\n    vec4 color = {};\n",
        color(first.color.to_array()),
    );
    let next_day = Keyframe { tick: first.tick + Tick::DAY, ..*first };
    for (from, to) in track.0.iter().zip(track.0[1..].iter().chain([&next_day])) {
        if from.color != to.color {
            let [start, end] = [from.tick, to.tick].map(|tick| float(tick as f32));
            let target = color(to.color.to_array());
            let _ =
                writeln!(text, "    color = mix(color, {target}, sw_ramp({start}, {end}, tick));");
        }
    }
    text + "    return color;\n}\n\n"
}
