//! The three ways in which the game lays what is see-through over what is solid.

mod phases;

use glam::Vec4;

use super::batch::Work;
use super::frame::Frame;
use super::gpu::Target;
use super::post::Effect;
use super::program::Wanted;
use super::roles::{Layer, Role};
use crate::Result;
use crate::game::Release;

pub enum Transparency {
    /// Each draw is blended onto the screen in its turn.
    InOrder,
    /// Up to 26.2, Improved Transparency gives each kind a target, and a post effect sorts them.
    Layers(Effect),
    /// From 26.3 it draws all of them three times over, in any order.
    Phases,
}

/// One of the targets that the effect `transparency` sorts (`LevelTargetBundle`).
struct Sorted {
    name: &'static str,
    layers: &'static [Layer],
    /// Whether it starts with the depth of what is solid.
    copies_depth: bool,
}

#[rustfmt::skip]
const SORTED: [Sorted; 5] = [
    Sorted { name: "minecraft:item_entity", layers: &[Layer::Items], copies_depth: true },
    Sorted { name: "minecraft:translucent", layers: &[Layer::Water], copies_depth: true },
    Sorted { name: "minecraft:particles", layers: &[Layer::Particles], copies_depth: true },
    Sorted { name: "minecraft:clouds", layers: &[Layer::Clouds], copies_depth: false },
    Sorted { name: "minecraft:weather", layers: &[Layer::Lightning, Layer::Weather], copies_depth: false },
];

impl Transparency {
    pub fn has_phases(release: &Release) -> bool {
        phases::exist_in(release)
    }

    /// The programs of its phases, if it has any.
    pub fn programs(&self, release: &Release, roles: &[Role]) -> Result<Vec<Wanted>> {
        match self {
            Self::Phases => phases::programs(release, roles),
            _ => Ok(Vec::new()),
        }
    }

    /// Draws `works` over what `target` holds.
    pub fn draw(&self, frame: &mut Frame, works: Vec<Work>, target: &Target) {
        let release = frame.release;
        let (mut blended, solid): (Vec<_>, Vec<_>) =
            works.into_iter().partition(|work| work.role.is_mask || frame.blends(work.role));
        // Before 26.3, text that shows through walls is drawn in its turn with the entities.
        let comes_last = Self::has_phases(release);
        blended.sort_by_key(|work| match work.role.layer {
            Layer::OnTop if !comes_last => Layer::Entities,
            layer => layer,
        });
        frame.resume(target);
        play(frame, &solid);
        match self {
            Self::InOrder => play(frame, &blended),
            Self::Layers(effect) => draw_in_layers(frame, blended, effect, target),
            Self::Phases => {
                let (phased, rest): (Vec<_>, Vec<_>) =
                    blended.into_iter().partition(|work| phases::take(work.role, release));
                let on_top = rest.partition_point(|work| work.role.layer < Layer::OnTop);
                play(frame, &rest[..on_top]);
                phases::draw(frame, phased, target);
                play(frame, &rest[on_top..]);
            }
        }
    }
}

fn play(frame: &mut Frame, works: &[Work]) {
    works.iter().for_each(|work| frame.play(work));
}

fn draw_in_layers(frame: &mut Frame, mut works: Vec<Work>, effect: &Effect, target: &Target) {
    for Sorted { name, layers, copies_depth } in SORTED {
        let own = frame.targets.get(frame.gpu, name, target.size);
        frame.clear(&own, Vec4::ZERO);
        if copies_depth {
            frame.copy_depth(target, &own);
            frame.resume(&own);
        }
        for work in works.extract_if(.., |work| layers.contains(&work.role.layer)) {
            frame.play(&work);
        }
    }
    frame.resume(target);
    play(frame, &works);
    effect.run(frame, target);
}
