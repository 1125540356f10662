//! A described sky to a pack: the sheets, the atlas definition and the shaders.

mod abilities;
mod animation;
mod bodies;
mod color;
mod datapack;
mod day_colors;
mod dome;
mod function;
mod glsl;
mod icon;
mod layer;
mod limits;
mod mode;
mod night;
mod number;
mod overlays;
mod paths;
mod plan;
mod progress;
mod settings;
mod shaders;
mod sheet;
mod sky;
mod textures;
mod time;
mod word;

use glam::UVec2;

pub use animation::Animation;
pub use bodies::Bodies;
pub use color::Color;
pub use dome::Dome;
pub use function::Function;
pub use layer::{Blend, Heights, Layer, MAX_LAYERS, Rotation, Spin, Weather};
pub use mode::{Mode, mode_of, with_mode};
pub use number::Number;
pub use progress::Progress;
pub use settings::table::{Choice, Control, SETTINGS, Setting};
pub use settings::{
    Anchor, Axis, Body, BodyBlend, DatapackSun, Daylight, Direction, Settings, Visibility,
};
pub use shaders::{Guest, Host};
pub(crate) use sheet::{COMMON_ATLAS, LARGEST_ATLAS, Reel, Room, too_large};
pub use sheet::{Compression, LastSheet, Shape};
pub use sky::Sky;
pub use time::{Fade, Tick};

use crate::Result;
use crate::pack::{Pack, PackKind};
use overlays::Overlaid;
use plan::Plan;
use shaders::Shaders;
use sheet::Sheet;

pub struct Generated {
    pub pack: Pack,
    pub datapack: Option<Pack>,
    /// What some of the releases cannot do for this sky, a line each.
    pub limits: Vec<String>,
    /// The sky's part in each of the pack's core files, for every release.
    pub guests: Vec<Guest>,
    /// The celestial atlas that the game makes for the pack, if the pack changes it.
    pub atlas: Option<UVec2>,
    pub end_sheet: Option<UVec2>,
}

/// Makes the pack. The same sky always gives the same bytes.
pub fn generate(sky: &Sky, progress: Progress) -> Result<Generated> {
    Ok(generate_while(sky, progress, |_| ())?.0)
}

/// The same. While the sheets are compressed, `meanwhile` gets the pack with only their headers.
pub(crate) fn generate_while<T: Send>(
    sky: &Sky,
    progress: Progress,
    meanwhile: impl FnOnce(&Pack) -> T + Send,
) -> Result<(Generated, T)> {
    let plan = Plan::of(sky)?;
    let write = || {
        let generated = without_texels(&plan);
        (meanwhile(&generated.pack), generated)
    };
    let encode = |sheet: &Option<Sheet>| Some(sheet.as_ref()?.encode(sky.compression, progress));
    let ((outcome, mut generated), pngs) =
        rayon::join(write, || [&plan.overworld, &plan.end].map(encode));
    textures::fill_in_sheets(&mut generated.pack, sky, pngs);
    Ok((generated, outcome))
}

/// The pack, with only the headers of its sheets.
fn without_texels(plan: &Plan) -> Generated {
    let sky = plan.sky;
    let replaces_sky = sky.settings.mode != Mode::Vanilla;
    let mut pack = Overlaid::new(PackKind::Resources, sky.releases);
    let shaders = Shaders::new(plan);
    pack.add_texts(|release| shaders.files(release));
    pack.add("pack.png", sheet::encode_picture(&icon::draw(sky), sky.compression));
    if let Some(sheet) = &plan.overworld {
        textures::add_overworld(&mut pack, sky, sheet);
    }
    if let Some(sheet) = &plan.end {
        textures::add_end(&mut pack, sheet);
    }
    if replaces_sky && let Some(phases) = &sky.bodies.moon {
        textures::add_moon(&mut pack, sky, phases);
    }
    if replaces_sky && sky.settings.clouds == Visibility::Hide {
        textures::hide_clouds(&mut pack, sky);
    }
    Generated {
        pack: pack.finish(&sky.description),
        datapack: plan.timeline.as_ref().map(|timeline| timeline.pack(sky)),
        limits: limits::of(sky, plan.timeline.as_ref()),
        guests: sky.releases.iter().flat_map(|release| shaders.guests(release)).collect(),
        atlas: plan.overworld.as_ref().map(|sheet| sheet.layout.atlas),
        end_sheet: plan.end.as_ref().map(|sheet| sheet.layout.size),
    }
}
