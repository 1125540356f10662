//! A described sky to a pack: the sheets, the atlas definition and the shaders.

mod abilities;
mod animation;
mod bodies;
mod color;
mod colors;
mod datapack;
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
mod settings;
mod shaders;
mod sheet;
mod textures;
mod time;
mod word;

use glam::{UVec2, Vec3};

pub use animation::Animation;
pub use bodies::Bodies;
pub use color::Color;
pub use function::Function;
pub use layer::{Blend, Heights, Layer, MAX_LAYERS, Rotation, Spin, Weather};
pub use mode::{Mode, mode_of, with_mode};
pub use number::Number;
pub use settings::{
    Anchor, Axis, Body, BodyBlend, Choice, Control, DatapackSun, Daylight, Direction, SETTINGS,
    Setting, Settings, Visibility,
};
pub use shaders::{Guest, Host};
pub(crate) use sheet::{COMMON_ATLAS, LARGEST_ATLAS, Reel, Room, too_large};
pub use sheet::{Compression, LastSheet, Shape};
pub use time::{Fade, Tick};

use crate::Result;
use crate::cubemap::Cubemap;
use crate::game::Releases;
use crate::pack::{Pack, PackKind};
use datapack::Timeline;
use overlays::Overlaid;
use shaders::Shaders;
use sheet::Sheet;

/// Told what is being done, and how much of it is done, from 0 to 1.
pub type Progress<'a> = &'a (dyn Fn(&'static str, f32) + Sync);

/// Everything that goes into a pack.
#[derive(Clone, Debug)]
pub struct Sky {
    pub description: String,
    /// They follow one another. There is at least one, and at most one has no overlays.
    pub releases: Releases,
    pub settings: Settings,
    pub overworld: Dome,
    pub end: Dome,
    pub bodies: Bodies,
    pub compression: Compression,
    /// Whether to make a data pack too.
    pub has_datapack: bool,
}

/// One dimension's layers, lowest first, and the pictures that they share.
#[derive(Clone, Debug, Default)]
pub struct Dome {
    pub layers: Vec<Layer>,
    pub pictures: Vec<Cubemap>,
    /// Spares compressing the same sheet again.
    pub last_sheet: Option<LastSheet>,
}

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

/// A sky, with all that is settled before its files are written.
struct Plan<'a> {
    sky: &'a Sky,
    /// `None` for a dimension that keeps the game's own sky.
    overworld: Option<Sheet<'a>>,
    end: Option<Sheet<'a>>,
    timeline: Option<Timeline>,
}

impl Sky {
    /// The Overworld's layers, and then the End's.
    fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.overworld.layers.iter().chain(&self.end.layers)
    }

    fn has_functions(&self) -> bool {
        self.layers().any(|layer| layer.function.is_some())
    }

    fn animations(&self) -> impl Iterator<Item = &Animation> {
        self.layers().filter_map(|layer| layer.animation.as_ref())
    }

    fn has_animations(&self) -> bool {
        self.animations().next().is_some()
    }

    /// Whether the game's own sky has to go. The sun's draw can only add to what is on the screen.
    fn hides_game_sky(&self) -> bool {
        let layers_only_add = self.overworld.layers.iter().all(|layer| layer.blend == Blend::Add);
        !layers_only_add || self.bodies.any_is_solid()
    }

    /// Whether the shaders have to paint a copy of the game's sky beneath the Overworld's layers.
    fn needs_backdrop(&self) -> bool {
        self.hides_game_sky() && !self.overworld.is_always_covered()
    }

    /// What each of the Overworld's layers is multiplied by at night.
    fn moonlit_tints(&self, follows_daylight: bool) -> Vec<Vec3> {
        let dome = &self.overworld;
        let darkens = follows_daylight && dome.never_fades();
        let tint = |layer| if darkens { dome.moonlit_tint(layer) } else { Vec3::ONE };
        dome.layers.iter().map(tint).collect()
    }
}

impl Dome {
    fn is_opaque(&self, layer: &Layer) -> bool {
        let has_alpha = match &layer.animation {
            Some(animation) => animation.frames.has_alpha(),
            None => self.pictures[layer.picture].has_alpha(),
        };
        layer.function.is_none() && !has_alpha
    }

    fn is_always_covered(&self) -> bool {
        self.layers.iter().any(|layer| layer.always_covers(self.is_opaque(layer)))
    }

    /// Whether it is the simplest sky, and the commonest: one still picture that always covers all.
    fn is_one_picture(&self) -> bool {
        let [layer] = &self.layers[..] else { return false };
        layer.function.is_none() && layer.animation.is_none() && self.is_always_covered()
    }

    /// The most layers whose fades let them show at one time.
    fn most_at_once(&self) -> usize {
        let shown_at = |tick| {
            let is_shown = |layer: &&Layer| layer.fade.is_none_or(|fade| fade.spans(tick));
            self.layers.iter().filter(is_shown).count()
        };
        // The count rises only when a fade starts.
        let start = |layer: &Layer| layer.fade.map_or(Tick::NOON, |fade| fade.times()[0]);
        self.layers.iter().map(start).map(shown_at).max().unwrap_or(0)
    }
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
    let replaces_sky = sky.settings.mode != Mode::Vanilla;
    let has_sheet = |dome: &Dome| replaces_sky && !dome.layers.is_empty();
    let sun = sky.bodies.for_sheet();
    let overworld = has_sheet(&sky.overworld)
        .then(|| Sheet::arrange(&sky.overworld, Some(&sun), &sky.bodies.room()))
        .transpose()?;
    let end = has_sheet(&sky.end)
        .then(|| Sheet::arrange(&sky.end, None, &Room::default()))
        .transpose()?;

    let timeline = sky.has_datapack.then(|| Timeline::of(sky)).transpose()?;
    let plan = Plan { sky, overworld, end, timeline };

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
