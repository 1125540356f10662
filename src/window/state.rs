//! All that the panel and the keys can change.

use std::time::Instant;

use glam::{UVec2, Vec2};

use super::Config;
use super::loader::{Loaded, Request};
use crate::game::sky::Scene;
use crate::generate::Mode;
use crate::world::Block;

const TICKS_A_SECOND: f64 = 20.0;
/// Steps a second at walking speed.
const PACE: f32 = 2.6;

/// Something to do once.
#[derive(Clone, Copy)]
pub enum Action {
    SwitchMode(Mode),
    Screenshot,
    Export,
    CopyCommand,
    /// Places a block at a point from -1 to 1 across the picture. Air removes one.
    Edit {
        point: Vec2,
        block: Block,
    },
}

pub struct State {
    pub request: Request,
    pub scene: Scene,
    /// The scene that the window opened with.
    pub start: Scene,
    pub is_playing: bool,
    /// Times the game's own speed.
    pub speed: f64,
    /// As with `advance_time` off: the world ages, and the day stands still.
    pub is_day_frozen: bool,
    pub is_walking: bool,
    pub shows_panel: bool,
    pub shows_compass: bool,
    pub held_block: Block,
    pub notice: Option<(String, Instant)>,
    pub actions: Vec<Action>,
}

impl State {
    pub fn new(config: &Config) -> Self {
        let Config { release, mode, ground, scene, .. } = *config;
        Self {
            request: Request {
                inputs: config.inputs.clone(),
                release,
                mode,
                ground,
                beside_vanilla: false,
            },
            scene,
            start: scene,
            is_playing: false,
            speed: 50.0,
            is_day_frozen: false,
            is_walking: false,
            shows_panel: true,
            shows_compass: true,
            held_block: Block::Torch,
            notice: None,
            actions: Vec::new(),
        }
    }

    pub fn notify(&mut self, text: String) {
        self.notice = Some((text, Instant::now()));
    }

    /// Lets `seconds` pass, and tells whether anything is moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        if self.is_playing {
            let ticks = f64::from(seconds) * TICKS_A_SECOND * self.speed;
            self.scene.game_time += ticks;
            self.scene.time += if self.is_day_frozen { 0.0 } else { ticks };
        }
        if self.is_walking {
            self.scene.bob = (self.scene.bob + seconds * PACE) % 2.0;
        }
        self.is_playing || self.is_walking
    }

    /// The command that draws what is on screen.
    pub fn render_command(&self, loaded: &Loaded, size: UVec2, fixed_options: &[String]) -> String {
        let mut words: Vec<String> = vec!["skywright".into(), "render".into()];
        words.extend(self.request.inputs.iter().map(|path| path.display().to_string()));
        words.extend(["-o".into(), "shot.png".into(), format!("--size={}x{}", size.x, size.y)]);
        words.extend(loaded.release.map(|release| format!("--game={release}")));
        words.extend(self.request.mode.map(|mode| format!("--mode={}", u8::from(mode))));
        words.extend(self.request.ground.then(|| "--ground".into()));
        words.extend(self.scene.options().into_iter().chain(fixed_options.iter().cloned()));
        let is_plain =
            |word: &str| word.chars().all(|it| it.is_alphanumeric() || "-_=./".contains(it));
        let quoted = words.iter().map(|word| {
            if is_plain(word) { word.into() } else { shlex::try_quote(word).unwrap_or_default() }
        });
        quoted.collect::<Vec<_>>().join(" ")
    }
}
