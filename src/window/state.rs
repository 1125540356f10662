//! All that the panel and the keys can change.

use std::path::PathBuf;
use std::time::Instant;

use super::action::Action;
use super::config::Config;
use super::document::Document;
use super::loader::Step;
use super::request::{Request, Source};
use crate::Diagnostic;
use crate::game::sky::{Dimension, Scene};
use crate::generate::{Anchor, Tick, Weather};
use crate::project::LayerSpec;
use crate::world::Block;

const TICKS_A_SECOND: f64 = 20.0;
/// Steps a second at walking speed.
const PACE: f32 = 2.6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Layers,
    Sky,
    Pack,
    View,
}

/// A line that shows over the picture for a few seconds.
pub struct Notice {
    pub text: String,
    pub since: Instant,
}

pub struct State {
    /// There is none while packs are looked at.
    pub document: Option<Document>,
    pub tab: Tab,
    /// Among the layers of the dimension on screen.
    pub chosen_layer: usize,
    /// Whether to unfold the chosen layer's pictures.
    pub reveals_pictures: bool,
    /// How far the picture has come, while it is being made.
    pub loading_step: Option<Step>,
    /// How far opening or exporting has come.
    pub errand_step: Option<Step>,
    /// Why the last thing that the user asked for was not done.
    pub problem: Option<Diagnostic>,
    /// Why the packs that loaded could not be drawn.
    pub drawing_error: Option<Diagnostic>,
    /// The options that the inputs were given with.
    pub fixed_options: Vec<String>,
    pub request: Request,
    pub scene: Scene,
    /// The scene that the window opened with.
    pub start: Scene,
    pub is_playing: bool,
    /// Times the game's own speed.
    pub speed: f64,
    /// As with `advance_time` off: the world ages, and the day stands still.
    pub is_day_frozen: bool,
    /// Whether the world gets older at the game's own speed, which is what animations go by.
    pub plays_animations: bool,
    pub is_walking: bool,
    /// Whether the first screen comes up while nothing is open.
    pub wants_welcome: bool,
    pub shows_panel: bool,
    pub shows_compass: bool,
    /// The showcase's text as it was typed.
    pub text: String,
    /// The post effect's target that is shown in place of the frame.
    pub target: Option<String>,
    pub held_block: Block,
    pub notice: Option<Notice>,
    pub actions: Vec<Action>,
}

impl State {
    pub fn new(config: &Config) -> Self {
        let Config { release, mode, ground, scene, .. } = *config;
        Self {
            document: None,
            tab: Tab::Layers,
            chosen_layer: 0,
            reveals_pictures: false,
            loading_step: None,
            errand_step: None,
            problem: None,
            drawing_error: None,
            fixed_options: config.fixed_options.clone(),
            request: Request {
                inputs: config.inputs.clone(),
                release,
                mode,
                ground,
                extras: config.extras.clone(),
                ..Request::default()
            },
            scene,
            start: scene,
            is_playing: false,
            speed: 50.0,
            is_day_frozen: false,
            plays_animations: false,
            is_walking: false,
            wants_welcome: true,
            shows_panel: true,
            shows_compass: true,
            text: config.text.clone(),
            target: None,
            held_block: Block::Torch,
            notice: None,
            actions: Vec::new(),
        }
    }

    pub fn shows_welcome(&self) -> bool {
        let is_empty = self.document.is_none() && self.request.inputs.is_empty();
        is_empty && self.wants_welcome && self.shows_panel
    }

    pub fn is_saved(&self) -> bool {
        self.document.as_ref().is_none_or(Document::is_saved)
    }

    pub fn name(&self) -> String {
        match (&self.document, self.request.inputs.first()) {
            (Some(document), _) => document.opened.name.clone(),
            (None, Some(path)) => {
                path.file_stem().unwrap_or(path.as_os_str()).display().to_string()
            }
            (None, None) => "vanilla".into(),
        }
    }

    /// The name, with a star while there are changes to save.
    pub fn title(&self) -> String {
        self.name() + if self.is_saved() { "" } else { " *" }
    }

    pub fn set_inputs(&mut self, inputs: Vec<PathBuf>) {
        if inputs != self.request.inputs {
            // The sky's options were meant for the old inputs alone.
            let lasting = ["--with=", "--padding=", "--vanilla=", "--no-jar", "--as-is"];
            self.fixed_options.retain(|option| lasting.iter().any(|name| option.starts_with(name)));
            self.request.inputs = inputs;
        }
    }

    /// Shows what was just opened from `inputs`: the document, or else packs.
    pub fn show_new(&mut self, document: Option<Document>, inputs: Vec<PathBuf>) {
        if inputs != self.request.inputs {
            self.request.mode = None;
            self.request.release = None;
        }
        self.set_inputs(inputs);
        self.document = document;
        self.problem = None;
        self.tab = Tab::Layers;
        self.chosen_layer = 0;
        self.request.source = Source::Packs;
        let Some(document) = &self.document else { return };
        self.request.mode = None;
        // With no input, the project in this folder was opened.
        if self.request.inputs.is_empty() {
            self.request.inputs.extend(document.opened.origin.clone());
        }
        let has_layers = |dimension: &Dimension| !document.layers(*dimension).is_empty();
        if !has_layers(&self.scene.dimension) {
            self.scene.dimension =
                Dimension::ALL.into_iter().find(has_layers).unwrap_or(self.scene.dimension);
        }
    }

    /// Those of the dimension on screen, if a sky is open.
    pub fn layers(&self) -> Option<&[LayerSpec]> {
        Some(self.document.as_ref()?.layers(self.scene.dimension))
    }

    pub fn chosen_layer_mut(&mut self) -> Option<&mut LayerSpec> {
        self.document.as_mut()?.layers_mut(self.scene.dimension).get_mut(self.chosen_layer)
    }

    /// Takes the layers with some that were added, and shows the newest.
    pub fn set_layers(&mut self, layers: Vec<LayerSpec>) {
        let Some(document) = &mut self.document else { return };
        let own = document.layers_mut(self.scene.dimension);
        let is_new = |layer: &LayerSpec| own.iter().all(|old| old.images != layer.images);
        let newest = layers.iter().rposition(is_new).unwrap_or(layers.len().saturating_sub(1));
        *own = layers;
        self.tab = Tab::Layers;
        self.choose_layer(newest);
    }

    /// Also goes to a time and a weather in which the layer shows.
    pub fn choose_layer(&mut self, index: usize) {
        let Some(layer) = self.layers().and_then(|layers| layers.get(index)).cloned() else {
            return;
        };
        self.chosen_layer = index;
        if let Some(fade) = layer.fade
            && fade.weight_at(self.time_of_day()) < 0.5
        {
            let [_, full, fading, _] = fade.times();
            self.set_time_of_day(Tick::wrapping((full.get() + full.until(fading) / 2).into()));
        }
        match layer.weather[..] {
            [Weather::Clear] => self.scene.rain = 0.0,
            [Weather::Rain] => self.scene.rain = 1.0,
            _ => {}
        }
    }

    pub fn time_of_day(&self) -> Tick {
        Tick::wrapping(self.scene.time as i64)
    }

    /// The day stays the same, and with it the moon's phase.
    pub fn set_time_of_day(&mut self, time: Tick) {
        self.scene.time += f64::from(time.get()) - self.scene.time.rem_euclid(Tick::DAY.into());
    }

    /// Makes the request ask for the document as it is now.
    pub fn show_document(&mut self) {
        if let Some(document) = &self.document {
            self.request.source = Source::of_project(&document.opened.project);
        }
    }

    pub fn notify(&mut self, text: String) {
        self.notice = Some(Notice { text, since: Instant::now() });
    }

    /// Lets `seconds` pass, and tells whether anything is moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let ticks = f64::from(seconds) * TICKS_A_SECOND;
        if self.is_playing && !self.is_day_frozen {
            self.scene.time += ticks * self.speed;
        }
        // Sped up along with the day, an animation would only flicker.
        if self.is_playing && (!self.plays_animations || self.plays_by_age()) {
            self.scene.game_time += ticks * self.speed;
        } else if self.plays_animations {
            self.scene.game_time += ticks;
        }
        if self.is_walking {
            self.scene.bob = (self.scene.bob + seconds * PACE) % 2.0;
        }
        self.is_playing || self.plays_animations || self.is_walking
    }

    /// Whether the world's age is all that Play can show its speed by.
    fn plays_by_age(&self) -> bool {
        let anchor = self.document.as_ref().map(|document| document.opened.project.sky.anchor);
        self.is_day_frozen
            || self.scene.dimension == Dimension::End
            || anchor == Some(Anchor::Clock)
    }
}
