//! The arguments that describe a sky, which `build`, `init`, `render` and `preview` share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use skywright::generate::{Control, Fade, Mode, SETTINGS, Setting, Settings};
use skywright::project::{self, Images, LayerSpec, Opened};
use skywright::{Diagnostic, Result};

use super::images::ImageArgs;

/// The one setting that also applies to a pack that is built already.
const MODE: &Setting = &SETTINGS[0];

#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Sky", allow_negative_numbers = true)]
pub struct SkyArgs {
    #[arg(long, help = help(MODE), value_parser = choices(MODE).try_map(|word| word.parse::<Mode>()))]
    pub mode: Option<Mode>,
    /// Pictures for the night sky, which fade in at sunset
    #[arg(long, value_name = "INPUT")]
    night: Option<PathBuf>,
    /// Pictures for the End's sky
    #[arg(long, value_name = "INPUT")]
    end: Option<PathBuf>,
    /// From an OptiFine or Nuit pack, keep the layers that show in this biome [default: plains]
    #[arg(long, value_name = "NAME")]
    biome: Option<String>,
    #[command(flatten)]
    settings: SettingArgs,
    #[command(flatten)]
    images: ImageArgs,
}

/// An option for each of the sky's other settings.
#[derive(Clone, Default, PartialEq)]
struct SettingArgs {
    /// The text of each that was given, by its key.
    given: BTreeMap<&'static str, String>,
}

fn other_settings() -> impl Iterator<Item = &'static Setting> {
    SETTINGS.iter().filter(|setting| setting.key != MODE.key)
}

fn help(setting: &Setting) -> String {
    match setting.control {
        Control::Switch => setting.help.into(),
        _ => format!("{} [default: {}]", setting.help, setting.get(&Settings::default())),
    }
}

fn choices(setting: &Setting) -> PossibleValuesParser {
    let choices = match setting.control {
        Control::Choice(choices) => choices,
        _ => &[],
    };
    PossibleValuesParser::new(choices.iter().map(|choice| match choice.help {
        "" => PossibleValue::new(choice.word),
        help => PossibleValue::new(choice.word).help(help),
    }))
}

fn option(setting: &'static Setting) -> Arg {
    let option = Arg::new(setting.key)
        .long(setting.key)
        .help(help(setting))
        .hide_short_help(setting.is_advanced);
    let checked =
        |text: &str| setting.set(&mut Settings::default(), text).map(|()| text.to_owned());
    match setting.control {
        Control::Choice(_) => {
            option.value_name("CHOICE").ignore_case(true).value_parser(choices(setting))
        }
        Control::Number { unit, .. } => option.value_name(unit).value_parser(checked),
        Control::Time => option.value_name("TICK|HH:MM").value_parser(checked),
        Control::Body => option.value_name("keep|hide|FILE").value_parser(checked),
        Control::Switch => option.action(ArgAction::Set).num_args(0).default_missing_value("true"),
    }
}

impl clap::Args for SettingArgs {
    fn augment_args(command: Command) -> Command {
        command.args(other_settings().map(option))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |setting: &Setting| Some((setting.key, matches.get_one(setting.key).cloned()?));
        Ok(Self { given: other_settings().filter_map(given).collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.given.extend(Self::from_arg_matches(matches)?.given);
        Ok(())
    }
}

impl SkyArgs {
    /// Whether images are named by options, so that no input is needed.
    pub fn names_images(&self) -> bool {
        self.images.faces().is_some() || self.night.is_some() || self.end.is_some()
    }

    /// Whether any option but the mode was given.
    #[cfg(feature = "gpu")]
    pub fn describes_a_sky(&self) -> bool {
        *self != Self { mode: self.mode, ..Self::default() }
    }

    /// The sky in `inputs`, with every option that was given laid over it.
    pub fn open(&self, inputs: &[PathBuf]) -> Result<Opened> {
        let extra = self.night.as_ref().or(self.end.as_ref());
        let mut opened = match (self.images.faces(), extra) {
            (Some(_), _) if !inputs.is_empty() => {
                let error = Diagnostic::error("faces are named both by options and as an input");
                return Err(error.hint("leave out the input").into());
            }
            (Some(faces), _) => Opened::of_images(faces),
            (None, Some(extra)) if inputs.is_empty() && !Path::new(project::FILE_NAME).exists() => {
                Opened {
                    project: Default::default(),
                    ..Opened::of_images(Images::One(extra.clone()))
                }
            }
            (None, _) => project::open_in_biome(inputs, self.biome.as_deref())?,
        };
        let project = &mut opened.project;
        if let Some(first) = project.layers.first_mut() {
            self.images.apply(first);
        }
        let layer = |path: &PathBuf| LayerSpec::new(Images::One(path.clone()));
        if let Some(night) = &self.night {
            project.layers.push(LayerSpec { fade: Some(Fade::NIGHT), ..layer(night) });
        }
        if let Some(end) = &self.end {
            project.end = vec![layer(end)];
        }
        for layer in project.layers.iter_mut().chain(&mut project.end) {
            self.images.apply_quality(layer);
        }

        project.pack.video_memory = self.images.video_memory.or(project.pack.video_memory);
        project.sky.mode = self.mode.unwrap_or(project.sky.mode);
        for setting in other_settings() {
            if let Some(text) = self.settings.given.get(setting.key) {
                setting.set(&mut project.sky, text).map_err(Diagnostic::error)?;
            }
        }
        Ok(opened)
    }
}
