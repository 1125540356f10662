//! The options that say how to read sky images.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use skywright::cubemap::{Face, Layout, MAX_FACE_SIZE, Turn};
use skywright::generate::Number;
use skywright::project::{FileSize, Images, LayerSpec};

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Pictures")]
pub struct ImageArgs {
    /// The width of each face, in pixels [default: the picture's own, if video memory allows]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_FACE_SIZE)))]
    face_size: Option<u32>,
    /// The most video memory that the sky may take [default: 256MB, or 128MB for most animations]
    #[arg(long, value_name = "SIZE")]
    pub video_memory: Option<FileSize>,
    /// Keep pixels square and sharp, for pixel art
    #[arg(long)]
    nearest: bool,
    /// Brighten (1 is twice as bright) or darken (-1) an HDR picture
    #[arg(long, value_name = "STOPS", allow_negative_numbers = true)]
    exposure: Option<Number>,
    /// Take a picture's colours as they are stored, without its colour profile
    #[arg(long)]
    ignore_profile: bool,
    /// Frames a second for an animation [default: the file's own, or 10 for numbered frames]
    #[arg(long, value_name = "FPS", visible_alias = "fps", value_parser = frame_rate)]
    frame_rate: Option<Number>,
    /// Blend each frame of an animation into the next
    #[arg(long)]
    cross_fade: bool,
    /// Which sky to take from a folder or zip that holds several
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Where each face is [default: worked out from names, shape and edges]
    #[arg(long, ignore_case = true, value_parser = layouts())]
    layout: Option<Layout>,
    /// Take the faces as they are, even if their edges do not meet
    #[arg(long)]
    keep_orientation: bool,
    /// Whether the pictures are stored upside down [default: worked out from edges and colours]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    upside_down: Option<bool>,
    /// Turn the top face clockwise [default: to fit its edges]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = turns())]
    turn_top: Option<Turn>,
    /// Turn the bottom face clockwise [default: to fit its edges]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = turns())]
    turn_bottom: Option<Turn>,
    /// The north face. Use these six options in place of INPUT to name each file yourself
    #[arg(long, value_name = "FILE", visible_alias = "front")]
    north: Option<PathBuf>,
    /// The east face
    #[arg(long, value_name = "FILE", visible_alias = "right")]
    east: Option<PathBuf>,
    /// The south face
    #[arg(long, value_name = "FILE", visible_alias = "back")]
    south: Option<PathBuf>,
    /// The west face
    #[arg(long, value_name = "FILE", visible_alias = "left")]
    west: Option<PathBuf>,
    /// The top face
    #[arg(long, value_name = "FILE", visible_alias = "up")]
    top: Option<PathBuf>,
    /// The bottom face [default: filled from the sides]
    #[arg(long, value_name = "FILE", visible_alias = "down")]
    bottom: Option<PathBuf>,
}

fn layouts() -> impl TypedValueParser<Value = Layout> {
    let values = Layout::ALL.map(|layout| {
        let alias = (layout == Layout::Panorama).then_some("equirectangular");
        PossibleValue::new(layout.name()).aliases(alias).help(layout.description())
    });
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Layout>())
}

fn frame_rate(text: &str) -> Result<Number, String> {
    LayerSpec::valid_frame_rate(text.parse()?)
}

fn turns() -> impl TypedValueParser<Value = Turn> {
    let values = ["0".into(), "90".into(), "180".into(), PossibleValue::new("270").alias("-90")];
    let degrees = PossibleValuesParser::new(values).try_map(|degrees| degrees.parse::<i32>());
    degrees.try_map(Turn::try_from)
}

impl ImageArgs {
    /// Overrides what `layer` says of its images with the options that were given.
    pub fn apply(&self, layer: &mut LayerSpec) {
        self.apply_quality(layer);
        layer.exposure = self.exposure.or(layer.exposure);
        layer.frame_rate = self.frame_rate.or(layer.frame_rate);
        layer.cross_fade = self.cross_fade.then_some(true).or(layer.cross_fade);
        layer.set = self.set.clone().or(layer.set.take());
        layer.layout = self.layout.or(layer.layout);
        layer.keep_orientation |= self.keep_orientation;
        layer.upside_down = self.upside_down.or(layer.upside_down);
        layer.turn_top = self.turn_top.or(layer.turn_top);
        layer.turn_bottom = self.turn_bottom.or(layer.turn_bottom);
    }

    /// The options that suit every layer of a sky.
    pub fn apply_quality(&self, layer: &mut LayerSpec) {
        layer.face_size = self.face_size.or(layer.face_size);
        layer.nearest |= self.nearest;
        layer.ignore_profile |= self.ignore_profile;
    }

    /// The faces that were named one by one, if any were.
    pub fn faces(&self) -> Option<Images> {
        let files = [&self.north, &self.east, &self.south, &self.west, &self.top, &self.bottom];
        let named =
            Face::ALL.into_iter().zip(files).filter_map(|(face, file)| Some((face, file.clone()?)));
        let named: BTreeMap<_, _> = named.collect();
        (!named.is_empty()).then_some(Images::Faces(named))
    }
}
