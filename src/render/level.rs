//! All that follows the sky, in the order of the classes `LevelRenderer` and `GameRenderer`.

use glam::Vec4;
use wgpu::FilterMode;

use super::batch::Batch;
use super::clouds::Clouds;
use super::frame::Frame;
use super::gpu::{Gpu, Target};
use super::ground::{self, Ground};
use super::land::Land;
use super::lightmap::LightmapPass;
use super::post::Effect;
use super::program::Wanted;
use super::roles::{self, Role};
use super::shape::Shape;
use super::showcase::{Screen, Showcase, Text};
use super::transparency::Transparency;
use crate::game::sky::Dimension;
use crate::game::{Release, Releases, Uniforms};
use crate::pack::{Id, Stack};
use crate::{Diagnostic, Result};

const OUTLINE: &str = "minecraft:entity_outline";
const TRANSPARENCY: &str = "minecraft:transparency";
/// From 26.3 the game runs this in every frame, if a pack has it.
const END_OF_FRAME: &str = "minecraft:end_of_frame";

/// What is drawn beyond the sky and the ground. All of it needs 1.21.6 or later.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    /// A small stage of text, menus, items, entities, particles and clouds.
    pub showcase: bool,
    /// Which of the game's screens the showcase shows.
    pub screen: Screen,
    /// What the showcase's texts say, in place of its own words.
    pub text: Option<Text>,
    /// The post effects to run, in this order.
    pub post: Vec<Id>,
    /// The video setting, which was called Fabulous.
    pub improved_transparency: bool,
}

pub struct Level {
    pub lightmap: Option<LightmapPass>,
    /// What was asked for and is left out.
    pub warnings: Vec<Diagnostic>,
    ground: Option<Ground>,
    clouds: Clouds,
    showcase: Option<Showcase>,
    transparency: Transparency,
    /// The effect for glowing entities, which has a target of its own.
    outline: Option<Effect>,
    effects: Vec<Effect>,
}

impl Level {
    /// Before uniforms came in blocks, all of it was drawn in another way.
    pub fn can_be_drawn_in(release: &Release) -> bool {
        release.loader.uniforms == Uniforms::InBlocks
    }

    pub fn new(gpu: &Gpu, stack: &Stack, has_ground: bool, extras: &Extras) -> Result<Self> {
        let mut level = Self {
            lightmap: None,
            warnings: Vec::new(),
            ground: None,
            clouds: Clouds::default(),
            showcase: None,
            transparency: Transparency::InOrder,
            outline: None,
            effects: Vec::new(),
        };
        if !Self::can_be_drawn_in(stack.release) {
            let asked = [
                (has_ground, "the ground"),
                (extras.showcase, "the showcase"),
                (!extras.post.is_empty(), "the post effect"),
                (extras.improved_transparency, "Improved Transparency"),
            ];
            for (_, what) in asked.into_iter().filter(|(is_asked, _)| *is_asked) {
                let releases = Releases::from(stack.release);
                let warning = Diagnostic::warning(format!("{what} is left out on {releases}"));
                level.warnings.push(warning.hint("it can be drawn from 1.21.6 on"));
            }
            return Ok(level);
        }
        if has_ground || extras.showcase {
            level.lightmap = Some(LightmapPass::new(gpu));
            level.clouds = Clouds::new(stack, &mut level.warnings);
        }
        level.ground = has_ground.then(|| Ground::new(gpu));
        if extras.showcase {
            let (screen, text) = (extras.screen, extras.text.as_ref());
            level.showcase = Some(Showcase::new(gpu, stack, screen, text, &mut level.warnings)?);
        }
        level.load_effects(gpu, stack, extras)?;
        Ok(level)
    }

    fn load_effects(&mut self, gpu: &Gpu, stack: &Stack, extras: &Extras) -> Result<()> {
        let (release, mut ids) = (stack.release, extras.post.clone());
        let has_phases = Transparency::has_phases(release);
        if extras.improved_transparency && has_phases {
            self.transparency = Transparency::Phases;
        } else if extras.improved_transparency {
            ids.extend(Id::parse(TRANSPARENCY));
        }
        let always = Id::parse(END_OF_FRAME).filter(|id| {
            release.effect_targets(END_OF_FRAME).is_some()
                && Effect::exists(stack, id)
                && !ids.contains(id)
        });
        for id in always.into_iter().chain(ids) {
            let effect = Effect::load(gpu, stack, &id, &mut self.warnings)?;
            match id.to_string().as_str() {
                OUTLINE => self.outline = Some(effect),
                TRANSPARENCY if !has_phases => self.transparency = Transparency::Layers(effect),
                name => {
                    if release.effect_targets(name).is_none() {
                        let message = format!(
                            "in {} the game never runs a post effect called `{name}`",
                            Releases::from(release)
                        );
                        self.warnings.push(Diagnostic::warning(message));
                    }
                    self.effects.push(effect);
                }
            }
        }
        Ok(())
    }

    pub fn has_ground(&self) -> bool {
        self.ground.is_some()
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let layers = match &self.transparency {
            Transparency::Layers(effect) => Some(effect),
            _ => None,
        };
        layers.into_iter().chain(&self.outline).chain(&self.effects)
    }

    pub fn roles(&self) -> Vec<Role> {
        let mut all = Vec::new();
        if self.lightmap.is_some() {
            all.extend([roles::LIGHTMAP, roles::CLOUDS]);
        }
        if self.ground.is_some() {
            all.extend(ground::ROLES);
        }
        if let Some(showcase) = &self.showcase {
            all.extend(showcase.screen.roles());
        }
        if self.outline.is_some() {
            all.extend([roles::OUTLINE, roles::OUTLINE_BLIT]);
        }
        all
    }

    pub fn programs(&self, release: &Release) -> Result<Vec<Wanted>> {
        let roles = self.roles();
        let on_stage = self.showcase.as_ref().map(|stage| stage.screen.roles()).unwrap_or_default();
        let playing = |role: &Role| {
            Some(Wanted {
                is_optional: on_stage.contains(role),
                unfiltered: role.depth_sampler.map(String::from).into_iter().collect(),
                ..Wanted::playing(release, *role)?
            })
        };
        let mut wanted: Vec<Wanted> = roles.iter().filter_map(playing).collect();
        wanted.extend(self.transparency.programs(release, &roles)?);
        wanted.extend(self.effects().flat_map(Effect::programs));
        Ok(wanted)
    }

    /// The showcase, if it shows the title screen, which has no world behind it.
    pub fn title(&self) -> Option<&Showcase> {
        self.showcase.as_ref().filter(|showcase| showcase.screen == Screen::Title)
    }

    pub fn draw_title(&self, frame: &mut Frame, title: &Showcase, target: &Target) {
        self.lightmap.iter().for_each(|lightmap| lightmap.draw(frame));
        title.begin(frame);
        title.draw_panorama(frame, target);
        self.effects.iter().for_each(|effect| effect.run(frame, target));
        title.draw_interface(frame, target);
    }

    /// Draws over the sky that `target` holds.
    pub fn draw(&self, frame: &mut Frame, land: Option<&Land>, target: &Target) {
        if self.lightmap.is_none() && self.effects().next().is_none() {
            return;
        }
        self.draw_world(frame, land, target);
        let glow = self.outline.as_ref().map(|effect| self.draw_glow(frame, effect, target));

        // Up to 26.2 the hand takes the screen's depth, so later effects never see the world's.
        let hand = match roles::HAND_DEPTH.cast(frame.release) {
            Some(_) => frame.targets.get(frame.gpu, "hand", target.size),
            None => target.clone(),
        };
        frame.clear_depth(target, &hand);
        self.showcase.iter().for_each(|showcase| showcase.draw_hand(frame, target, &hand));
        if let Some(glow) = glow {
            let screen = Batch::of(Shape::screen(frame.gpu, frame.release));
            let glow = glow.sampled(frame.gpu, FilterMode::Nearest);
            frame.play(&screen.reading("InSampler", &glow).playing(roles::OUTLINE_BLIT));
        }
        self.effects.iter().for_each(|effect| effect.run(frame, target));
        self.showcase.iter().for_each(|showcase| showcase.draw_interface(frame, target));
    }

    fn draw_world(&self, frame: &mut Frame, land: Option<&Land>, target: &Target) {
        let is_overworld = frame.scene.dimension == Dimension::Overworld;
        let ground = self.ground.as_ref().zip(land).filter(|_| is_overworld);
        let mut works = Vec::new();
        if let Some(lightmap) = &self.lightmap {
            lightmap.draw(frame);
        }
        if let Some((ground, land)) = ground {
            // The GPU draws the sky while the land's faces are chosen.
            frame.submit();
            if frame.release.sky.has_improved_fog {
                let sky = frame.targets.get(frame.gpu, "sky", target.size);
                frame.copy(target, &sky);
                frame.bind("SkySampler", &sky.sampled(frame.gpu, FilterMode::Nearest));
            }
            works.extend(ground.works(frame, land));
        }
        if let Some(showcase) = &self.showcase {
            showcase.begin(frame);
            works.extend(showcase.works(frame));
        }
        if is_overworld && !frame.scene.no_clouds && (ground.is_some() || self.showcase.is_some()) {
            works.push(self.clouds.work(frame));
        }
        self.transparency.draw(frame, works, target);
    }

    /// Gives the target that holds the outlines.
    fn draw_glow(&self, frame: &mut Frame, effect: &Effect, target: &Target) -> Target {
        let glow = frame.targets.get(frame.gpu, OUTLINE, target.size);
        frame.clear(&glow, Vec4::ZERO);
        if let Some(showcase) = &self.showcase {
            frame.play(&showcase.outline(frame));
        }
        effect.run(frame, target);
        glow
    }
}
