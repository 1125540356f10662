//! The frames of animations, as files hold them and as people name them.

use std::time::Duration;

use image::codecs::gif::GifEncoder;
use image::codecs::webp::WebPEncoder;
use image::{Delay, DynamicImage, Frame, Rgba, RgbaImage};
use skywright::cubemap::Motion;

use super::*;

/// A panorama of one colour, whose red is `level`.
fn plain(level: u8) -> RgbaImage {
    RgbaImage::from_pixel(16, 8, Rgba([level, 0, 0, 255]))
}

fn gif(frames: &[(u8, u32)]) -> Vec<u8> {
    let frame = |&(level, millis)| {
        Frame::from_parts(plain(level), 0, 0, Delay::from_numer_denom_ms(millis, 1))
    };
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames(frames.iter().map(frame)).unwrap();
    bytes
}

pub fn apng(frames: &[(RgbaImage, u16)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, frames[0].0.width(), frames[0].0.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder.set_animated(frames.len() as u32, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (picture, millis) in frames {
        writer.set_frame_delay(*millis, 1000).unwrap();
        writer.write_image_data(picture).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

/// By Google's "WebP Container Specification".
fn webp(frames: &[(u8, u32)]) -> Vec<u8> {
    let chunk =
        |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
    let size = [15, 0, 0, 7, 0, 0];
    let header = chunk(b"VP8X", &[&[2, 0, 0, 0], &size[..]].concat());
    let mut body = [&b"WEBP"[..], &header, &chunk(b"ANIM", &[0; 6])].concat();
    for &(level, millis) in frames {
        let mut still = Vec::new();
        plain(level).write_with_encoder(WebPEncoder::new_lossless(&mut still)).unwrap();
        let frame = [&[0; 6], &size[..], &millis.to_le_bytes()[..3], &[2], &still[12..]];
        body.extend(chunk(b"ANMF", &frame.concat()));
    }
    chunk(b"RIFF", &body)
}

#[track_caller]
fn motion_of(loaded: &Loaded) -> Motion {
    let footage = loaded.footage.as_ref().expect("it is an animation");
    footage.read(u64::MAX, |_| {}).unwrap().unwrap()
}

/// The red of each frame's north face, and its length in milliseconds.
#[track_caller]
fn timeline(folder: &Folder, name: &str) -> Vec<(u8, u32)> {
    let Motion { frames, lengths } = motion_of(&load(folder, name));
    let red = |index| frames.frame(index).face(Face::North).get_pixel(0, 0)[0];
    (0..frames.len()).map(red).zip(lengths.iter().map(|length| length.as_millis() as u32)).collect()
}

#[test]
fn each_animated_format_gives_its_frames_at_their_own_pace() {
    let (folder, frames) = (Folder::empty(), [(200, 50), (10, 300), (90, 0)]);
    folder.write("sky.gif", gif(&frames));
    folder.write("sky.webp", webp(&frames));
    folder.write("sky.apng", apng(&frames.map(|(level, millis)| (plain(level), millis as u16))));
    for name in ["sky.gif", "sky.webp", "sky.apng"] {
        assert_eq!(timeline(&folder, name), [(200, 50), (10, 300), (90, 100)], "{name}");
    }
    folder.write("still.gif", gif(&frames[..1]));
    assert!(load(&folder, "still.gif").footage.is_none());
}

#[test]
fn an_animated_png_may_store_its_colours_in_any_way() {
    use png::{BitDepth, ColorType};
    // The bytes that fill each of two frames, and the reds that they stand for.
    let cases = [
        (ColorType::Grayscale, BitDepth::Four, [0x11, 0xcc], [17, 204]),
        (ColorType::Indexed, BitDepth::Two, [0x00, 0x55], [40, 200]),
        (ColorType::Rgb, BitDepth::Eight, [40, 200], [40, 200]),
        (ColorType::Rgb, BitDepth::Sixteen, [40, 200], [40, 200]),
    ];
    for (color, depth, fills, reds) in cases {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 16, 8);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[40, 0, 0, 200, 0, 0][..]);
        }
        encoder.set_animated(2, 0).unwrap();
        let mut writer = encoder.write_header().unwrap();
        for fill in fills {
            writer.set_frame_delay(1, 4).unwrap();
            writer.write_image_data(&vec![fill; 16 * color.samples() * depth as usize]).unwrap();
        }
        writer.finish().unwrap();
        let folder = Folder::empty();
        folder.write("sky.png", bytes);
        assert_eq!(timeline(&folder, "sky.png"), reds.map(|red| (red, 250)), "{color:?} {depth:?}");
    }
}

#[test]
fn the_parts_of_an_animated_png_are_kept_cleared_or_undone_as_it_says() {
    use png::DisposeOp;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 2);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.set_animated(4, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[10; 12]).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    // In OptiFine's order the lower row is west, north and east.
    for (x, level, disposal) in
        [(1, 20, DisposeOp::Background), (1, 30, DisposeOp::Previous), (2, 40, DisposeOp::None)]
    {
        writer.set_frame_position(x, 1).unwrap();
        writer.set_dispose_op(disposal).unwrap();
        writer.write_image_data(&[level; 2]).unwrap();
    }
    writer.finish().unwrap();
    let folder = Folder::empty();
    folder.write("sky.png", bytes);
    let options =
        Options { layout: Some(Layout::Optifine), keep_orientation: true, ..Options::default() };
    let frames = motion_of(&try_load(&folder, "sky.png", &options).unwrap()).frames;
    let north = [0, 1, 2, 3].map(|index| frames.frame(index).texel(Face::North, 0, 0));
    assert_eq!(north, [[10, 10, 10, 255], [20, 20, 20, 255], [30, 30, 30, 255], [0; 4]]);
    assert_eq!(frames.frame(3).texel(Face::West, 0, 0), [10, 10, 10, 255]);
}

#[test]
fn an_animated_sun_is_said_to_stand_still() {
    let folder = Folder::with_faces(4);
    folder.write("sun.gif", gif(&[(200, 50), (100, 50)]));
    assert!(folder.run("build faces --sun sun.gif --game 26.3").succeeds().contains("first frame"));
}

#[test]
fn numbered_pictures_play_in_the_order_of_their_numbers() {
    let namings: [fn(u8) -> String; 5] = [
        |number| format!("{number}.png"),
        |number| format!("Frame_{number:04}.PNG"),
        |number| format!("v2/night 4k {:03}.png", number - 1),
        |number| format!("sky ({number}).png"),
        |number| format!("frame_{number:02}_delay-0.{number}s.png"),
    ];
    for name in namings {
        let folder = Folder::empty();
        (1..=11).for_each(|number| plain(number).save(folder.place(&name(number))).unwrap());
        plain(99).save(folder.path("preview.png")).unwrap();
        let expected: Vec<_> = (1..=11).map(|number| (number, 100)).collect();
        assert_eq!(timeline(&folder, ""), expected, "{}", name(1));
    }
}

#[test]
fn each_frame_may_be_six_faces_however_they_are_filed() {
    let namings: [fn(u8, usize) -> String; 6] = [
        |frame, face| format!("{frame}/{}.png", FACES[face]),
        |frame, face| format!("frame{frame}/{face}.png"),
        |frame, face| format!("frame{frame}_{face}.png"),
        |frame, face| format!("sky_{}_{frame:04}.png", FACES[face]),
        |frame, face| format!("{}{frame}.png", FACES[face]),
        |frame, face| format!("{}/{frame}.png", FACES[face]),
    ];
    for name in namings {
        let folder = Folder::empty();
        for frame in 1..=10 {
            for face in 0..6 {
                let picture = RgbImage::from_pixel(4, 4, Rgb([frame + face as u8, 0, 0]));
                picture.save(folder.place(&name(frame, face))).unwrap();
            }
        }
        let expected: Vec<_> = (1..=10).map(|frame| (frame, 100)).collect();
        assert_eq!(timeline(&folder, ""), expected, "{}", name(1, 1));
    }
}

#[test]
fn six_numbered_squares_are_faces_whatever_they_are_called() {
    for name in ["#", "frame_000#", "anim#"] {
        let names = [1, 2, 3, 4, 5, 6]
            .map(|number| format!("{}.png", name.replace('#', &number.to_string())));
        let loaded = load(&folder_of(&names.join(","), &oracle::faces(SIDE)), "");
        assert!(loaded.footage.is_none() && error(&loaded) == 0, "{name}");
    }
}

#[test]
fn a_numbered_collection_is_no_animation_unless_the_user_says_so() {
    let folder = Folder::empty();
    (1..=4).for_each(|number| {
        plain(60 * number).save(folder.path(&format!("sky_0{number}.png"))).unwrap()
    });
    folder.run("build .").fails_with("holds 4 skies");
    assert!(
        folder.run("build . --frame-rate 5 --game 26.3").succeeds().contains("4 frames in 0.8 s")
    );
    // One frame can still be had by its name.
    let third = Options { set: Some("03".into()), are_frames: true, ..Options::default() };
    assert!(try_load(&folder, "", &third).unwrap().footage.is_none());
}

#[test]
fn a_mcmeta_makes_a_strip_of_frames() {
    let folder = Folder::empty();
    RgbImage::from_fn(16, 40, |_, y| Rgb([y as u8 / 8, 0, 0]))
        .save(folder.path("sky.png"))
        .unwrap();
    let with = |animation: &str| {
        folder.write("sky.png.mcmeta", format!(r#"{{"animation": {animation}}}"#))
    };
    with(r#"{"height": 8, "frametime": 4, "frames": [3, {"index": 0, "time": 1}, 9, 4]}"#);
    assert_eq!(timeline(&folder, "sky.png"), [(3, 200), (0, 50), (4, 200)]);
    with(r#"{"height": 8.0, "frametime": 4.0, "frames": [3.0, {"index": 0, "time": 1.0}]}"#);
    assert_eq!(timeline(&folder, "sky.png"), [(3, 200), (0, 50)]);
    with(r#"{"height": 8, "frametime": "4"}"#);
    folder.run("build sky.png").fails_with("`animation.frametime` is wrong: expected a whole");
    with(r#"{"height": 8, "interpolate": true}"#);
    assert_eq!(timeline(&folder, "").len(), 5);
    assert!(load(&folder, "sky.png").footage.unwrap().cross_fades());
    // Five frames of 2:1 are as high as four of 3:2.
    with("{}");
    folder.run("build sky.png").fails_with("unclear how high each of its frames is");
    assert!(
        folder.run("build sky.png --layout panorama --game 26.3").succeeds().contains("5 frames")
    );
}

#[test]
fn every_frame_is_arranged_as_the_one_that_shows_the_layout() {
    // Alone, a black frame would be taken for OptiFine's order, with its top as it is.
    let mut shuffled = sheet("RLU/DFB", 0);
    imageops::replace(&mut shuffled, &rotate90(&oracle::faces(SIDE)[4]), (2 * SIDE).into(), 0);
    let dimmed = |divisor: u8| {
        let mut frame = DynamicImage::from(shuffled.clone()).into_rgba8();
        frame
            .pixels_mut()
            .for_each(|pixel| pixel.0[..3].iter_mut().for_each(|level| *level /= divisor));
        (frame, 100)
    };
    let folder = Folder::empty();
    folder.write("sky.png", apng(&[dimmed(255), dimmed(1), dimmed(100)]));
    let Motion { frames, lengths } = motion_of(&load(&folder, "sky.png"));
    assert_eq!(lengths, [Duration::from_millis(100); 3]);
    for (index, divisor) in [(1, 1), (2, 100)] {
        for (face, expected) in Face::ALL.into_iter().zip(oracle::faces(SIDE)) {
            let expected: Vec<_> = expected.iter().map(|level| level / divisor).collect();
            assert!(frames.frame(index).face(face).as_bytes() == expected, "{face} of {index}");
        }
    }
}

#[test]
fn a_bad_animation_names_the_file_and_the_cause() {
    let folder = Folder::empty();
    let whole = gif(&[(1, 50), (2, 50), (3, 50)]);
    folder.write("cut.gif", &whole[..whole.len() - 6]);
    folder.run("build cut.gif").fails_with("cut.gif");
    folder.write("long.png", apng(&vec![(RgbaImage::new(2, 1), 50); 2049]));
    folder.run("build long.png").fails_with("more than 2048 frames");

    let mut huge = Vec::new();
    let mut encoder = png::Encoder::new(&mut huge, 8192, 4096);
    encoder.set_animated(2000, 0).unwrap();
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[]).unwrap();
    folder.write("huge.png", huge);
    folder.run("build huge.png").fails_with("2000 frames hold more than 4294 megapixels");

    (1..=3)
        .for_each(|number| plain(0).save(folder.place(&format!("frames/{number}.png"))).unwrap());
    RgbImage::new(32, 16).save(folder.path("frames/4.png")).unwrap();
    folder.run("build frames").fails_with("4.png`: it is 32×16, and another frame is 16×8");
}
