//! How one of the interface's sprites fills an area of another size (`GuiSpriteScaling`).

use std::ops::Range;

use glam::Vec2;
use serde_json::Value;

/// Lengths are in the interface's pixels. The default stretches the whole sprite.
#[derive(Clone, Copy, Default)]
pub struct Scaling {
    pub across: Axis,
    pub down: Axis,
}

#[derive(Clone, Copy)]
pub struct Axis {
    length: f32,
    /// What keeps its size at the start, and at the end.
    borders: [f32; 2],
    /// Whether what lies between the borders is repeated. Otherwise it is stretched.
    repeats: bool,
}

/// A stretch of an area along one axis, and the share of the sprite that it shows.
#[derive(Debug, PartialEq)]
pub struct Slice {
    pub place: Range<f32>,
    pub shown: Range<f32>,
}

impl Default for Axis {
    fn default() -> Self {
        Self { length: 1.0, borders: [0.0; 2], repeats: false }
    }
}

impl Scaling {
    /// Keeps a border of one width all round, and stretches the rest.
    pub fn framed(size: Vec2, border: f32) -> Self {
        let axis = |length| Axis { length, borders: [border; 2], repeats: false };
        Self { across: axis(size.x), down: axis(size.y) }
    }

    /// From a sprite's `.mcmeta`. `None` if that says to stretch it, or makes no sense.
    pub fn read(metadata: &Value) -> Option<Self> {
        let json = &metadata["gui"]["scaling"];
        let is_tiled = match json["type"].as_str()? {
            "tile" => true,
            "nine_slice" => false,
            _ => return None,
        };
        let border = |side: &str| {
            let width = json["border"].as_u64().or(json["border"][side].as_u64());
            if is_tiled { Some(0.0) } else { Some(width? as f32) }
        };
        let axis = |length: &str, first: &str, last: &str| {
            let (length, borders) =
                (json[length].as_u64()? as f32, [border(first)?, border(last)?]);
            let repeats = is_tiled || json["stretch_inner"] != true;
            (borders[0] + borders[1] < length).then_some(Axis { length, borders, repeats })
        };
        Some(Self {
            across: axis("width", "left", "right")?,
            down: axis("height", "top", "bottom")?,
        })
    }
}

impl Axis {
    /// What fills `room`, counted from its start. Nothing is repeated past `screen`.
    pub fn slices(self, room: f32, screen: f32) -> Vec<Slice> {
        let slice = |place, from: f32, to: f32| Slice {
            place,
            shown: from / self.length..to / self.length,
        };
        if room == self.length {
            return vec![slice(0.0..room, 0.0, room)];
        }
        let [first, last] = self.borders.map(|border| border.min((room / 2.0).floor()));
        let (end, inner_end) = (room - last, self.length - last);
        let mut slices = vec![slice(0.0..first, 0.0, first)];
        if self.repeats {
            let mut start = first;
            while start < end.min(screen) {
                let width = (inner_end - first).min(end - start);
                slices.push(slice(start..start + width, first, first + width));
                start += width;
            }
        } else {
            slices.push(slice(first..end, first, inner_end));
        }
        slices.push(slice(end..room, inner_end, self.length));
        slices.retain(|slice| !slice.place.is_empty());
        slices
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(scaling: Value) -> Option<Scaling> {
        Scaling::read(&json!({"gui": {"scaling": scaling}}))
    }

    #[test]
    fn the_middle_of_nine_slices_is_repeated_and_its_last_piece_is_cut() {
        let border = json!({"left": 1, "right": 3, "top": 0, "bottom": 0});
        let scaling =
            read(json!({"type": "nine_slice", "width": 8, "height": 8, "border": border}));
        let expected = [
            Slice { place: 0.0..1.0, shown: 0.0..0.125 },
            Slice { place: 1.0..5.0, shown: 0.125..0.625 },
            Slice { place: 5.0..7.0, shown: 0.125..0.375 },
            Slice { place: 7.0..10.0, shown: 0.625..1.0 },
        ];
        assert_eq!(scaling.unwrap().across.slices(10.0, 640.0), expected);
    }

    #[test]
    fn tiles_stop_at_the_screens_edge_and_borders_that_leave_no_middle_are_refused() {
        let tiled = read(json!({"type": "tile", "width": 4, "height": 4})).unwrap();
        assert_eq!(tiled.down.slices(1e9, 360.0).len(), 90);
        assert!(read(json!({"type": "tile", "width": 0, "height": 4})).is_none());
        assert!(
            read(json!({"type": "nine_slice", "width": 8, "height": 9, "border": 4})).is_none()
        );
    }
}
