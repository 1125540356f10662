//! What is settled about a sky before its files are written.

use super::datapack::Timeline;
use super::sheet::{Room, Sheet};
use super::{Dome, Mode, Sky};
use crate::Result;

pub struct Plan<'a> {
    pub sky: &'a Sky,
    /// `None` for a dimension that keeps the game's own sky.
    pub overworld: Option<Sheet<'a>>,
    pub end: Option<Sheet<'a>>,
    pub timeline: Option<Timeline>,
}

impl<'a> Plan<'a> {
    pub fn of(sky: &'a Sky) -> Result<Self> {
        let arrange = |dome: &'a Dome, sun, room: Room| {
            if sky.settings.mode == Mode::Vanilla || dome.layers.is_empty() {
                return Ok(None);
            }
            let last = dome.last_sheet.as_ref();
            Sheet::arrange(&dome.layers, &dome.pictures, sun, &room, last).map(Some)
        };
        Ok(Self {
            sky,
            overworld: arrange(&sky.overworld, Some(sky.bodies.for_sheet()), sky.bodies.room())?,
            end: arrange(&sky.end, None, Room::default())?,
            timeline: sky.has_datapack.then(|| Timeline::of(sky)).transpose()?,
        })
    }
}
