//! The arguments that `render` and `preview` share: what to show, and how to look at it.

mod scene;

use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args as _};
use glam::UVec2;
use skywright::game::sky::{Scene, day};
use skywright::game::{Release, Releases};
use skywright::generate::{Mode, Progress, with_mode};
use skywright::pack::Id;
use skywright::project::{Subject, is_resource_pack};
use skywright::render::{Extras, Screen, Text};
use skywright::{Diagnostic, Result};

use super::check::VanillaArgs;
use super::sky::SkyArgs;
use scene::{SceneArgs, one_of};

#[derive(clap::Args, Clone)]
pub struct ViewArgs {
    /// The packs to show, with the last one on top. Or pictures or a skywright.toml, as for `build`
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// Another pack to stack on top, such as a lightmap. Can be repeated
    #[arg(long, value_name = "PACK")]
    pub with: Vec<PathBuf>,
    /// Show a pack as the unmodded game would, without converting its OptiFine or Nuit sky
    #[arg(long)]
    pub as_is: bool,
    /// The release to draw it for, from 1.17 on, such as 1.21.8 [default: the newest that the pack declares]
    #[arg(long, value_name = "RELEASE", value_parser = release)]
    pub game: Option<&'static Release>,
    /// The picture's width and height, in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// The pixels around the sun and the moon in their atlas. Anisotropic filtering adds more
    #[arg(long, value_name = "1|2|4", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=4), hide_short_help = true)]
    pub padding: u32,
    /// The moon's phase, from 0 (full) to 7 [default: that of the day that --time falls on]
    #[arg(long, value_name = "PHASE", value_parser = clap::value_parser!(u8).range(0..8))]
    pub moon_phase: Option<u8>,
    /// Add text, the hotbar, items, entities, particles and more, all drawn by the pack's shaders
    #[arg(long)]
    pub showcase: bool,
    /// Which of the game's screens the showcase shows [default: game]
    #[arg(long, value_parser = one_of(&Screen::ALL, Screen::name))]
    pub screen: Option<Screen>,
    /// Words or a text component for the showcase, such as "{text:'Hi',color:'#4e5c24'}"
    #[arg(long, value_name = "COMPONENT", value_parser = text)]
    pub text: Option<Text>,
    /// Run a post effect over the frame, such as creeper or my_pack:bloom. Can be repeated
    #[arg(long, value_name = "ID", value_parser = effect)]
    pub post: Vec<Id>,
    /// Turn on this video setting, which used to be called Fabulous
    #[arg(long)]
    pub improved_transparency: bool,
    #[command(flatten)]
    pub vanilla: VanillaArgs,
    #[command(flatten)]
    pub scene: SceneArgs,
    #[command(flatten)]
    pub sky: SkyArgs,
}

fn release(text: &str) -> Result<&'static Release, String> {
    match Releases::parse_argument(text)?.iter().collect::<Vec<_>>()[..] {
        [release] => Ok(release),
        _ => Err("a picture shows one release, not a range".into()),
    }
}

fn text(written: &str) -> Result<Text, String> {
    written.parse().map_err(|error: skywright::Error| error.message)
}

fn effect(text: &str) -> Result<Id, &'static str> {
    Id::parse(text).ok_or("expected an id such as creeper or my_pack:bloom")
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=16_384).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or("expected a size such as 1280x720, with sides from 1 to 16384")
}

impl ViewArgs {
    pub const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);

    pub fn scene(&self) -> Scene {
        let scene = Scene::from(self.scene);
        let in_phase = |phase| {
            f64::from(day::time_of_day(scene.time)) + f64::from(u32::from(phase) * day::TICKS)
        };
        Scene { time: self.moon_phase.map_or(scene.time, in_phase), ..scene }
    }

    pub fn extras(&self) -> Extras {
        Extras {
            showcase: self.showcase || self.screen.is_some() || self.text.is_some(),
            screen: self.screen.unwrap_or_default(),
            text: self.text.clone(),
            post: self.post.clone(),
            improved_transparency: self.improved_transparency,
        }
    }

    /// Whether `inputs` are packs to show as they are, or nothing, and so need no building.
    pub fn holds_packs(&self, inputs: &[PathBuf]) -> bool {
        if inputs.is_empty() {
            return !self.sky.names_images()
                && !PathBuf::from(skywright::project::FILE_NAME).exists();
        }
        inputs.iter().all(|input| is_resource_pack(input, self.as_is))
    }

    /// Opens the inputs if they are packs, and builds them if they are not.
    pub fn subject(&self, progress: Progress) -> Result<Subject> {
        let mut subject = if self.holds_packs(&self.inputs) {
            self.packs(&self.inputs, self.sky.mode)?
        } else {
            let mut opened = self.sky.open(&self.inputs)?;
            let project = &mut opened.project;
            project.pack.smallest = false;
            if let Some(game) = self.game {
                if project.pack.games.is_empty() && project.pack.into.is_none() {
                    project.pack.games = Release::served_by_default().collect();
                }
                project.pack.games.insert(game);
            }
            Subject::build(opened, progress)?
        };
        self.with.iter().try_for_each(|path| subject.stack(path))?;
        Ok(subject)
    }

    pub fn packs(&self, inputs: &[PathBuf], mode: Option<Mode>) -> Result<Subject> {
        let mut subject = Subject::of_packs(inputs)?;
        if self.sky.describes_a_sky() {
            let error = Diagnostic::error(
                "the options for a sky have no effect on a pack that is built already",
            );
            return Err(error
                .hint("give the images, or edit the pack's `skybox_config.glsl`")
                .into());
        }
        if let (Some(mode), Some(pack)) = (mode, subject.packs.first_mut()) {
            *pack = with_mode(pack, mode)?;
        }
        Ok(subject)
    }
}

/// The options on the command line that a window cannot change, as words for another command.
pub fn fixed_options(matches: &ArgMatches) -> Vec<String> {
    let sky = SkyArgs::augment_args(clap::Command::new(""));
    let view = ViewArgs::augment_args(clap::Command::new(""));
    let is_fixed = |id: &str| {
        ["with", "as_is", "padding", "vanilla", "no_jar"].contains(&id)
            || (id != "mode" && sky.get_arguments().any(|argument| argument.get_id() == id))
    };
    let mut words = Vec::new();
    for argument in view.get_arguments() {
        let id = argument.get_id().as_str();
        if !is_fixed(id) || matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let name = argument.get_long().unwrap_or_default();
        if argument.get_action().takes_values() {
            let values = matches.get_raw(id).into_iter().flatten();
            words.extend(values.map(|value| format!("--{name}={}", value.display())));
        } else {
            words.push(format!("--{name}"));
        }
    }
    words
}
