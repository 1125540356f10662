//! `skywright render`.

use std::path::PathBuf;
use std::process::ExitCode;

use glam::UVec2;
use image::RgbaImage;
use skywright::check::{Options, check};
use skywright::diagnostic::{Severity, printable};
use skywright::game::Releases;
use skywright::game::sky::Scene;
use skywright::output::ensure_not_an_input;
use skywright::pack::Stack;
use skywright::render::views::{self, Animation, Draw};
use skywright::render::{Expected, Gpu, Land, Renderer, Setup};
use skywright::{Diagnostic, Result, Rule};

use super::terminal;
use super::view::ViewArgs;

const EXAMPLES: &str = "Examples:
  skywright render sky.zip -o shot.png --yaw 180 --pitch -20
  skywright render faces/ -o dusk.png --ground --time 12500
  skywright render sky.zip -o hours.png --sheet
  skywright render sky.zip -o day.gif --animate --ground
  skywright render sky.zip --game 1.21.8 --expect shot.png
  skywright render my-pack -o shot.png --showcase --post creeper
  skywright render my-pack -o menu.png --screen container";

/// An effect that blends each frame with the last shows little of itself in the first.
const FRAMES_TO_SETTLE: u32 = 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The picture to write: a .png, .jpg or .webp, or with --animate a .gif or .png
    #[arg(short, long, value_name = "FILE", required_unless_present = "expect")]
    output: Option<PathBuf>,
    /// Fail unless the picture matches this one, and mark the differences in NAME.diff.png
    #[arg(long, value_name = "FILE", conflicts_with = "animate")]
    expect: Option<PathBuf>,
    /// How far a colour may be from the expected one, on a scale of 0 to 255
    #[arg(long, value_name = "LEVELS", default_value_t = 2, requires = "expect")]
    tolerance: u8,
    /// Draw land, clouds and rain below the sky
    #[arg(long)]
    ground: bool,
    /// Draw a grid of five directions at eight times of day. --size is for one cell [default size: 320x180]
    #[arg(long, group = "kind")]
    sheet: bool,
    /// Draw a 360° picture with north in its middle [default size: 2048x1024]
    #[arg(long, group = "kind", conflicts_with_all = ["showcase", "screen", "text"])]
    panorama: bool,
    /// Draw an animation of a whole day [default: 96 frames of 640x360]
    #[arg(long, group = "kind", value_name = "FRAMES", num_args = 0..=1, default_missing_value = "96", value_parser = clap::value_parser!(u32).range(2..=2400))]
    animate: Option<u32>,
    /// Animate at the game's own speed, 20 frames a second, rather than through a whole day
    #[arg(long, requires = "animate")]
    real_time: bool,
    /// Draw this many frames, a tick apart, and keep the last [default: 20 if a post effect builds on earlier frames, or else 1]
    #[arg(long, value_name = "COUNT", conflicts_with = "animate", value_parser = clap::value_parser!(u32).range(1..=2400))]
    frames: Option<u32>,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let view = &args.view;
    skywright::glsl::warm_up_driver();
    let gpu = std::thread::spawn(Gpu::new);
    let subject = terminal::with_progress(|progress| view.subject(progress))?;
    let expected = args.expect.as_deref().map(Expected::open).transpose()?;
    let inputs = [&subject.files, args.expect.as_slice()].concat();
    if let Some(output) = &args.output {
        ensure_not_an_input(output, &inputs)?;
    }
    if let Some(expected) = &expected {
        ensure_not_an_input(&expected.difference_path(), &inputs)?;
    }

    let release = view.game.unwrap_or_else(|| subject.release());
    let options = Options { allowed: vec![Rule::Preview], ..view.vanilla.options(release.into())? };
    let report = check(subject.unchecked(), &options);
    subject.warnings.iter().for_each(terminal::report);
    for finding in &report.findings {
        if finding.diagnostic.severity == Severity::Error {
            terminal::report(&finding.explained());
        }
    }

    let gpu =
        gpu.join().unwrap_or_else(|_| Err(Gpu::missing("the driver failed to start").into()))?;
    let stack = Stack::new(&subject.packs, &options.vanilla_for(release));
    let setup = Setup { padding: view.padding, ground: args.ground, ..Setup::default() };
    let renderer = match Renderer::with_extras(&gpu, &stack, setup, &view.extras(), None) {
        // The check has given the cause.
        Err(_) if !report.passes() => return Ok(ExitCode::FAILURE),
        renderer => renderer?,
    };
    let notes = renderer.notes();
    let is_whole = report.passes() && notes.iter().all(|note| note.severity != Severity::Error);
    let is_checked = |note: &Diagnostic| {
        !report.passes() && note.severity == Severity::Error && note.rule != Some(Rule::Preview)
    };
    notes.iter().filter(|note| !is_checked(note)).for_each(terminal::report);
    let mut land = renderer.has_ground().then(|| Land::new(&gpu));
    let settles = renderer.has_history() && args.animate.is_none();
    let frames = args.frames.unwrap_or(if settles { FRAMES_TO_SETTLE } else { 1 });
    let draw = &mut |scene: &Scene, size| {
        if let Some(land) = &mut land {
            land.advance(scene, None);
        }
        for ticks_before in (1..frames).rev() {
            let game_time = scene.game_time - f64::from(ticks_before);
            renderer.image(&Scene { game_time, ..*scene }, land.as_ref(), size)?;
        }
        renderer.image(scene, land.as_ref(), size)
    };
    let picture = args.draw(draw, expected.as_ref())?;

    if !subject.unchecked().is_empty() {
        renderer.unrun_shaders().iter().for_each(terminal::report);
    }

    let draws = if release.last_name() == release.name { "draws" } else { "draw" };
    let how = format!("as {} {draws} it, on {}", Releases::from(release), gpu.name);
    if let Some(output) = &args.output {
        terminal::print(format!("wrote {}, {how}", printable(&output.to_string_lossy())));
    }
    if let (Some(expected), Some(picture), Some(path)) = (expected, picture, &args.expect) {
        expected.verify(&picture, args.tolerance)?;
        terminal::print(format!(
            "the picture matches {}, {how}",
            printable(&path.to_string_lossy())
        ));
    }
    Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Args {
    /// Draws and saves what was asked for, and gives it unless it is an animation.
    fn draw(&self, draw: Draw, expected: Option<&Expected>) -> Result<Option<RgbaImage>> {
        let (scene, given) = (self.view.scene(), self.view.size);
        if let (Some(frames), Some(output)) = (self.animate, &self.output) {
            let timing = if self.real_time { Animation::real_time } else { Animation::whole_day };
            let size = given.unwrap_or(UVec2::new(640, 360));
            views::save_animation(draw, &scene, size, timing(frames), output)?;
            return Ok(None);
        }
        let size = given.or(expected.map(Expected::size));
        let picture = if self.sheet {
            let cell = given.unwrap_or(UVec2::new(320, 180)).min(UVec2::splat(2048));
            views::contact_sheet(draw, &scene, cell)?
        } else if self.panorama {
            views::panorama(draw, &scene, size.unwrap_or(UVec2::new(2048, 1024)))?
        } else {
            draw(&scene, size.unwrap_or(ViewArgs::DEFAULT_SIZE))?
        };
        if let Some(output) = &self.output {
            views::save(picture.clone(), output)?;
        }
        Ok(Some(picture))
    }
}
