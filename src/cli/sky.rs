//! The arguments that describe a sky, which `build`, `init`, `render` and `preview` share.

use std::path::PathBuf;

use skywright::Result;
use skywright::generate::{Anchor, Axis, Body, Direction, Fade, Mode, Number, Tick, Visibility};
use skywright::project::{self, Images, LayerSpec, Opened};

use super::images::ImageArgs;

#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Sky", allow_negative_numbers = true)]
pub struct SkyArgs {
    /// [default: 2]
    #[arg(long)]
    pub mode: Option<Mode>,
    /// Images to fade in as the game's sky darkens
    #[arg(long, value_name = "INPUT")]
    night: Option<PathBuf>,
    /// Images for the End's sky
    #[arg(long, value_name = "INPUT")]
    end: Option<PathBuf>,
    /// Of an OptiFine or Nuit pack, keep the layers that show in this biome [default: plains]
    #[arg(long, value_name = "NAME")]
    biome: Option<String>,
    /// Where the front picture faces: 0 is north and 90 east
    #[arg(long, value_name = "DEGREES")]
    heading: Option<Number>,
    /// Tilt the sky clockwise about the front picture
    #[arg(long, value_name = "DEGREES")]
    roll: Option<Number>,
    /// [default: hide, since skies come with one painted]
    #[arg(long, value_name = "keep|hide|FILE")]
    sun: Option<Body>,
    /// A file may be one picture, a 4×2 sheet or a folder of phases [default: keep]
    #[arg(long, value_name = "keep|hide|FILE")]
    moon: Option<Body>,
    /// [default: keep]
    #[arg(long)]
    stars: Option<Visibility>,
    /// How far rain greys the pictures, from 0 to 1 [default: 1]
    #[arg(long, value_name = "SHARE", value_parser = up_to::<1>)]
    rain_grey: Option<Number>,
    /// Fade into the game's fog from this high above the horizon
    #[arg(long, value_name = "DEGREES", value_parser = up_to::<90>)]
    horizon_fog: Option<Number>,
    /// Whether the sky shows through the murk under water [default: hide]
    #[arg(long)]
    under_water: Option<Visibility>,
    /// Hold mode 2 as mode 1 shows the sky at this tick or hh:mm [default: 6000]
    #[arg(long, value_name = "TIME", hide_short_help = true)]
    fixed_time: Option<Tick>,
    /// How the shaders learn where the sun is [default: camera]
    #[arg(long, hide_short_help = true)]
    anchor: Option<Anchor>,
    /// For the clock anchor: days that pass per day of the world's age [default: 1]
    #[arg(long, value_name = "RATE", hide_short_help = true)]
    clock_rate: Option<Number>,
    /// For the clock anchor: the way that the sun turns [default: forward]
    #[arg(long, hide_short_help = true)]
    clock_direction: Option<Direction>,
    /// For the clock anchor: the axis that the sun turns about [default: z]
    #[arg(long, hide_short_help = true)]
    clock_axis: Option<Axis>,
    /// Paint directions in place of the pictures
    #[arg(long, hide_short_help = true)]
    debug_axes: bool,
    #[command(flatten)]
    images: ImageArgs,
}

fn up_to<const MAX: u8>(text: &str) -> Result<Number, String> {
    text.parse::<Number>()?.up_to::<MAX>()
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
                let error =
                    skywright::Diagnostic::error("faces are named both by options and as an input");
                return Err(error.hint("leave out the input").into());
            }
            (Some(faces), _) => Opened::of_images(faces),
            (None, Some(extra))
                if inputs.is_empty() && !std::path::Path::new(project::FILE_NAME).exists() =>
            {
                Opened {
                    project: Default::default(),
                    ..Opened::of_images(Images::One(extra.clone()))
                }
            }
            (None, _) => project::open_in_biome(inputs, self.biome.as_deref())?,
        };
        let project = &mut opened.project;
        project.layers.first_mut().into_iter().for_each(|layer| self.images.apply(layer));
        let layer = |path: &PathBuf| LayerSpec::new(Images::One(path.clone()));
        project
            .layers
            .extend(self.night.iter().map(|it| LayerSpec { fade: Some(Fade::NIGHT), ..layer(it) }));
        if let Some(end) = &self.end {
            project.end = vec![layer(end)];
        }
        project
            .layers
            .iter_mut()
            .chain(&mut project.end)
            .for_each(|it| self.images.apply_quality(it));

        macro_rules! lay_over {
            ($($setting:ident)*) => {
                $(self.$setting.iter().for_each(|given| project.sky.$setting.clone_from(given));)*
            };
        }
        lay_over!(mode heading roll sun moon stars rain_grey horizon_fog under_water fixed_time);
        lay_over!(anchor clock_rate clock_direction clock_axis);
        project.sky.debug_axes |= self.debug_axes;
        Ok(opened)
    }
}
