//! `skywright render`.

use std::path::PathBuf;
use std::process::ExitCode;

use glam::UVec2;
use skywright::Result;
use skywright::check::{Options, check};
use skywright::diagnostic::{Severity, printable};
use skywright::game::sky::Scene;
use skywright::output::ensure_not_an_input;
use skywright::pack::Stack;
use skywright::render::{Gpu, Land, Renderer, Setup, views};

use super::terminal;
use super::view::ViewArgs;

const EXAMPLES: &str = "Examples:
  skywright render sky.zip -o shot.png --yaw 180 --pitch -20
  skywright render faces/ -o dusk.png --ground --time 12500
  skywright render sky.zip -o hours.png --sheet
  skywright render sky.zip -o day.gif --animate --ground";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .png, .jpg or .webp; with --animate, a .gif or .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Draw land, clouds and rain below the sky
    #[arg(long)]
    ground: bool,
    /// A contact sheet of five directions by eight hours; --size is that of a cell [default: 320x180]
    #[arg(long, group = "kind")]
    sheet: bool,
    /// A 360° picture with north in its middle [default size: 2048x1024]
    #[arg(long, group = "kind")]
    panorama: bool,
    /// A looping day of so many frames [default size: 640x360]
    #[arg(long, group = "kind", value_name = "FRAMES", num_args = 0..=1, default_missing_value = "96", value_parser = clap::value_parser!(u32).range(2..=2400))]
    animate: Option<u32>,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let view = &args.view;
    let gpu = std::thread::spawn(Gpu::new);
    let subject = terminal::with_progress(|progress| view.subject(&view.inputs, None, progress))?;
    ensure_not_an_input(&args.output, &subject.files)?;
    let release = view.game.unwrap_or_else(|| subject.release());
    let options =
        Options { allowed: vec![skywright::Rule::Preview], ..view.vanilla.options(&[release])? };
    let report = check(subject.unchecked(), &options);
    let errors = report
        .findings
        .iter()
        .filter(|it| it.diagnostic.severity == Severity::Error)
        .map(|it| it.explained());
    subject
        .warnings
        .iter()
        .cloned()
        .chain(errors)
        .for_each(|diagnostic| terminal::report(&diagnostic));

    let gpu =
        gpu.join().unwrap_or_else(|_| Err(Gpu::missing("the driver failed to start").into()))?;
    let stack = Stack::new(&subject.packs, &options.vanilla_for(release));
    let renderer = match Renderer::new(
        &gpu,
        &stack,
        Setup { padding: view.padding, ground: args.ground },
        None,
    ) {
        // The check has given the cause.
        Err(_) if !report.passes() => return Ok(ExitCode::FAILURE),
        renderer => renderer?,
    };
    renderer.notes().iter().for_each(terminal::report);
    let mut land = renderer.has_ground().then(|| Land::new(&gpu));
    let draw = &mut |scene: &Scene, size| {
        land.iter_mut().for_each(|land| _ = land.advance(&gpu, scene, None));
        renderer.image(scene, land.as_ref(), size)
    };
    let (scene, size) =
        (view.scene(), |width, height| view.size.unwrap_or(UVec2::new(width, height)));
    match args.animate {
        Some(frames) => views::save_day(draw, &scene, size(640, 360), frames, &args.output)?,
        None if args.sheet => views::save(
            views::contact_sheet(draw, &scene, size(320, 180).min(UVec2::splat(2048)))?,
            &args.output,
        )?,
        None if args.panorama => {
            views::save(views::panorama(draw, &scene, size(2048, 1024))?, &args.output)?
        }
        None => {
            views::save(draw(&scene, view.size.unwrap_or(ViewArgs::DEFAULT_SIZE))?, &args.output)?
        }
    }
    terminal::print(format!(
        "wrote {}, as {release} draws it, on {}",
        printable(&args.output.to_string_lossy()),
        gpu.name
    ));
    Ok(if report.passes() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
