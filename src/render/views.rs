//! Pictures made of several frames, and the files that pictures are saved as.

use std::f32::consts::{PI, TAU};
use std::io::{self, Write};
use std::path::Path;

use glam::{Mat3, UVec2, Vec2, Vec3};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, ImageFormat, Rgba, RgbaImage, imageops};

use super::label::caption;
use crate::game::sky::{Scene, day};
use crate::output::write_atomically;
use crate::{Diagnostic, Result};

/// Draws one frame of a given size.
pub type Draw<'a> = &'a mut dyn FnMut(&Scene, UVec2) -> Result<RgbaImage>;

const FRAMES_A_SECOND: u16 = 20;

struct Direction {
    name: &'static str,
    yaw: f32,
    /// `None` for one along the horizon.
    pitch: Option<f32>,
}

/// They stay just off the two poses that hide the time of day from a shader.
const DIRECTIONS: [Direction; 6] = [
    Direction { name: "N", yaw: 180.0, pitch: None },
    Direction { name: "E", yaw: 270.1, pitch: None },
    Direction { name: "S", yaw: 0.0, pitch: None },
    Direction { name: "W", yaw: 90.1, pitch: None },
    Direction { name: "UP", yaw: 180.0, pitch: Some(-89.9) },
    Direction { name: "", yaw: 180.0, pitch: Some(89.9) },
];

/// The game's clock at `time`.
pub fn clock(time: f64) -> String {
    let minutes = (day::time_of_day(time + 6000.0) * 0.06) as u32;
    format!("{}:{:02}", minutes / 60 % 24, minutes % 60)
}

/// Five directions across and eight times of day down, each in a cell of `cell`.
pub fn contact_sheet(draw: Draw, scene: &Scene, cell: UVec2) -> Result<RgbaImage> {
    const TIMES: [f64; 8] =
        [23_200.0, 1000.0, 6000.0, 11_000.0, 12_500.0, 14_000.0, 18_000.0, 22_000.0];
    let day_start = scene.time - f64::from(day::time_of_day(scene.time));
    let mut sheet = RgbaImage::new(5 * cell.x, 8 * cell.y);
    for (row, time) in (0..).zip(TIMES) {
        for (column, direction) in (0..5).zip(&DIRECTIONS) {
            let pitch = direction.pitch.unwrap_or(scene.pitch);
            let view = Scene { yaw: direction.yaw, pitch, time: day_start + time, ..*scene };
            let mut picture = draw(&view, cell)?;
            caption(&mut picture, &format!("{} {}", direction.name, clock(time)));
            let corner = (UVec2::new(column, row) * cell).as_i64vec2();
            imageops::replace(&mut sheet, &picture, corner.x, corner.y);
        }
    }
    Ok(sheet)
}

/// One of the six pictures that a panorama is joined from.
struct Face {
    view: Mat3,
    picture: RgbaImage,
}

/// An equirectangular picture with north in its middle, as `build` reads them.
pub fn panorama(draw: Draw, scene: &Scene, size: UVec2) -> Result<RgbaImage> {
    // A little over a right angle, so that the six views overlap.
    const FOV: f32 = 94.0;
    let mut still = Scene { fov: FOV, bob: 0.0, tilt: 0.0, nausea: 0.0, ..*scene };
    // Water and lava narrow the view.
    still.fov *= FOV / still.effective_fov();
    let mut faces = Vec::new();
    for Direction { yaw, pitch, .. } in DIRECTIONS {
        let scene = Scene { yaw, pitch: pitch.unwrap_or(0.0), ..still };
        let picture = draw(&scene, UVec2::splat((size.x / 3).max(64)))?;
        faces.push(Face { view: Mat3::from_mat4(scene.view()), picture });
    }
    let focal = 1.0 / (FOV / 2.0).to_radians().tan();
    let color_towards = |direction: Vec3| {
        let behind = |face: &Face| (face.view * direction).z;
        let face = faces.iter().min_by(|one, other| behind(one).total_cmp(&behind(other)))?;
        let ray = face.view * direction;
        let at = Vec2::new(-ray.x, ray.y) / ray.z * focal * 0.5 + 0.5;
        imageops::sample_bilinear(&face.picture, at.x, at.y)
    };
    Ok(RgbaImage::from_par_fn(size.x, size.y, |x, y| {
        let point = (UVec2::new(x, y).as_vec2() + 0.5) / size.as_vec2() - 0.5;
        let (east, north) = (point.x * TAU).sin_cos();
        let (down, level) = (point.y * PI).sin_cos();
        let direction = Vec3::new(level * east, -down, -level * north);
        color_towards(direction).unwrap_or(Rgba([0, 0, 0, 255]))
    }))
}

/// How time passes from one frame of an animation to the next.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    pub frames: u32,
    /// Ticks of the day.
    pub day_step: f64,
    /// Ticks of the world's age.
    pub age_step: f64,
}

impl Animation {
    pub fn whole_day(frames: u32) -> Self {
        let day_step = f64::from(day::TICKS) / f64::from(frames);
        // Clouds would race if the world aged by a whole day.
        Self { frames, day_step, age_step: day_step / 8.0 }
    }

    /// The game ticks as often as an animation shows a frame.
    pub fn real_time(frames: u32) -> Self {
        Self { frames, day_step: 1.0, age_step: 1.0 }
    }
}

/// Writes a looping GIF or animated PNG that starts at `scene`.
pub fn save_animation(
    draw: Draw,
    scene: &Scene,
    size: UVec2,
    Animation { frames, day_step, age_step }: Animation,
    path: &Path,
) -> Result<()> {
    let format = format_of(path, &[ImageFormat::Png, ImageFormat::Gif])?;
    let pictures = (0..frames).map(|frame| {
        let scene = Scene {
            time: scene.time + day_step * f64::from(frame),
            game_time: scene.game_time + age_step * f64::from(frame),
            ..*scene
        };
        draw(&scene, size).map_err(|error| io::Error::other(error.message))
    });
    write_atomically(path, |file| match format {
        ImageFormat::Gif => write_gif(file, pictures),
        _ => write_apng(file, size, frames, pictures),
    })
}

fn write_gif(
    file: impl Write,
    mut pictures: impl Iterator<Item = io::Result<RgbaImage>>,
) -> io::Result<()> {
    let mut encoder = GifEncoder::new_with_speed(file, 20);
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let delay = Delay::from_numer_denom_ms(1000, FRAMES_A_SECOND.into());
    pictures.try_for_each(|picture| {
        encoder
            .encode_frame(image::Frame::from_parts(picture?, 0, 0, delay))
            .map_err(io::Error::other)
    })
}

fn write_apng(
    file: impl Write,
    size: UVec2,
    frames: u32,
    pictures: impl Iterator<Item = io::Result<RgbaImage>>,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_animated(frames, 0)?;
    encoder.set_frame_delay(1, FRAMES_A_SECOND)?;
    let mut writer = encoder.write_header()?;
    for picture in pictures {
        writer.write_image_data(&DynamicImage::from(picture?).into_rgb8())?;
    }
    Ok(writer.finish()?)
}

/// Writes a picture in the format that its name ends in.
pub fn save(picture: RgbaImage, path: &Path) -> Result<()> {
    let format = format_of(path, &[ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP])?;
    let picture = DynamicImage::from(picture).into_rgb8();
    write_atomically(path, |file| picture.write_to(file, format).map_err(io::Error::other))
}

fn format_of(path: &Path, allowed: &[ImageFormat]) -> Result<ImageFormat> {
    if let Ok(format) = ImageFormat::from_path(path)
        && allowed.contains(&format)
    {
        return Ok(format);
    }
    let endings: Vec<&str> = allowed.iter().map(|format| format.extensions_str()[0]).collect();
    let cause = format!("its name has to end in .{}", endings.join(" or ."));
    Err(Diagnostic::cannot("write", path, cause).into())
}
