//! The options that say how to read sky images.

use std::collections::BTreeMap;
use std::path::PathBuf;

use skywright::cubemap::{Face, Layout, MAX_FACE_SIZE, Options, Source, Turn};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Images")]
pub struct ImageArgs {
    /// Texels along each face [default: the image's own, if the atlas has room]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_FACE_SIZE)))]
    face_size: Option<u32>,
    /// Keep pixels square and sharp, for pixel art
    #[arg(long)]
    nearest: bool,
    /// Brighten or darken an HDR image, in stops from its automatic exposure
    #[arg(long, value_name = "STOPS", allow_negative_numbers = true)]
    exposure: Option<f32>,
    /// Which sky to take from a folder or zip that holds several
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Where each face is [default: told from names, shape and edges]
    #[arg(long, ignore_case = true)]
    layout: Option<Layout>,
    /// Never reorder or turn faces to fit their edges
    #[arg(long)]
    keep_orientation: bool,
    /// Turn the top face clockwise [default: to fit its edges]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    turn_top: Option<Turn>,
    /// Turn the bottom face clockwise [default: to fit its edges]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    turn_bottom: Option<Turn>,
    /// The north face, to name each face's file in place of INPUT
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

impl ImageArgs {
    /// Overrides `options` with those that were given.
    pub fn apply(&self, options: &mut Options) {
        options.face_size = self.face_size.or(options.face_size);
        options.nearest |= self.nearest;
        options.exposure = self.exposure.or(options.exposure);
        options.set = self.set.clone().or(options.set.take());
        options.layout = self.layout.or(options.layout);
        options.keep_orientation |= self.keep_orientation;
        options.turn_top = self.turn_top.or(options.turn_top);
        options.turn_bottom = self.turn_bottom.or(options.turn_bottom);
    }

    /// The faces that were named one by one, if any were.
    pub fn faces(&self) -> Option<Source> {
        let files: BTreeMap<_, _> = self.files().map(|(face, path)| (face, path.into())).collect();
        (!files.is_empty()).then_some(Source::Faces(files))
    }

    /// The options that were given, as words for a command line.
    pub fn words(&self) -> Vec<String> {
        let degrees = |turn| i32::from(turn).to_string();
        let values = [
            ("face-size", self.face_size.map(|size| size.to_string())),
            ("exposure", self.exposure.map(|stops| stops.to_string())),
            ("set", self.set.clone()),
            ("layout", self.layout.map(|layout| layout.to_string())),
            ("turn-top", self.turn_top.map(degrees)),
            ("turn-bottom", self.turn_bottom.map(degrees)),
        ];
        let switches = [("--nearest", self.nearest), ("--keep-orientation", self.keep_orientation)];
        (values.into_iter())
            .filter_map(|(name, value)| Some(format!("--{name}={}", value?)))
            .chain(switches.iter().filter(|(_, given)| *given).map(|(name, _)| name.to_string()))
            .chain(self.files().map(|(face, path)| format!("--{face}={}", path.display())))
            .collect()
    }

    fn files(&self) -> impl Iterator<Item = (Face, &PathBuf)> {
        let files = [&self.north, &self.east, &self.south, &self.west, &self.top, &self.bottom];
        Face::ALL.into_iter().zip(files).filter_map(|(face, file)| Some((face, file.as_ref()?)))
    }
}
