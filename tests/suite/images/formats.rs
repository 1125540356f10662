//! Each format, written here byte by byte or by an encoder that shares no code with its decoder.

use std::io::Write;

use gamut_avif::AvifEncoder;
use gamut_core::{Dimensions, EncodeImage, ImageRef, Rgb8};
use image::{ImageEncoder, RgbImage};
use moxcms::ColorProfile;
use skywright::cubemap::ImageFile;

use super::*;

fn decode(bytes: impl AsRef<[u8]>) -> Result<DynamicImage, String> {
    let folder = Folder::empty();
    folder.write("picture", bytes);
    ImageFile::from(folder.path("picture")).decode().map_err(|error| error.to_string())
}

fn load_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Loaded {
    let folder = Folder::empty();
    folder.write(name, bytes);
    load(&folder, "")
}

#[track_caller]
fn assert_near(image: &DynamicImage, expected: &[u8], tolerance: u8) {
    let bytes = image.as_bytes();
    let is_near = bytes.iter().zip(expected).all(|(one, other)| one.abs_diff(*other) <= tolerance);
    assert!(is_near && bytes.len() == expected.len(), "{bytes:?}");
}

const BITS: u16 = 258;
const MEANING: u16 = 262;
const CHANNELS: u16 = 277;
const PREDICTOR: u16 = 317;
const PALETTE: u16 = 320;
const EXTRA: u16 = 338;
const SAMPLE_FORMAT: u16 = 339;

/// A TIFF of 2×1 pixels, as a classic file and as a BigTIFF, in both byte orders.
/// Each of `samples` has as many bytes as `sample_bytes` says.
fn tiffs(tags: &[(u16, &[u16])], samples: &[u16], sample_bytes: usize) -> Vec<Vec<u8>> {
    let write = |word: usize, is_big_endian: bool| {
        let number = |value: usize, length: usize| {
            let mut bytes = (value as u64).to_le_bytes()[..length].to_vec();
            if is_big_endian {
                bytes.reverse();
            }
            bytes
        };
        let numbers = |values: &[u16], length| -> Vec<u8> {
            values.iter().flat_map(|&value| number(value.into(), length)).collect()
        };
        let mut file = if is_big_endian { b"MM".to_vec() } else { b"II".to_vec() };
        file.extend(numbers(if word == 8 { &[43, 8, 0] } else { &[42] }, 2));
        let mut data = numbers(samples, sample_bytes);
        let (start, length) = ([2 * word as u16], [data.len() as u16]);
        let mut tags =
            [&[(256, &[2][..]), (257, &[1]), (273, &start), (279, &length)], tags].concat();
        tags.sort();
        let mut directory = number(tags.len(), if word == 8 { 8 } else { 2 });
        for (tag, values) in tags {
            let mut value = numbers(values, 2);
            if value.len() > word {
                let offset = number(2 * word + data.len(), word);
                data.extend(std::mem::replace(&mut value, offset));
            }
            value.resize(word, 0);
            directory.extend([numbers(&[tag, 3], 2), number(values.len(), word), value].concat());
        }
        [file, number(2 * word + data.len(), word), data, directory, number(0, word)].concat()
    };
    vec![write(4, false), write(4, true), write(8, false), write(8, true)]
}

#[test]
fn a_tiff_is_read_whatever_its_channels_mean() {
    struct Case<'a> {
        tags: &'a [(u16, &'a [u16])],
        samples: &'a [u16],
        expected: &'a [u8],
    }
    let palette: Vec<u16> = (0..48).map(|index| index * 5 * 257).collect();
    let cases = [
        Case {
            tags: &[
                (BITS, &[8]),
                (MEANING, &[2]),
                (CHANNELS, &[4]),
                (EXTRA, &[0]),
                (PREDICTOR, &[2]),
            ],
            samples: &[10, 20, 30, 40, 1, 2, 3, 4],
            expected: &[10, 20, 30, 11, 22, 33],
        },
        Case {
            tags: &[
                (BITS, &[8]),
                (MEANING, &[2]),
                (CHANNELS, &[5]),
                (EXTRA, &[2, 0]),
                (PREDICTOR, &[2]),
            ],
            samples: &[10, 20, 30, 40, 50, 1, 2, 3, 4, 5],
            expected: &[10, 20, 30, 40, 11, 22, 33, 44],
        },
        Case {
            tags: &[(BITS, &[8]), (MEANING, &[2]), (CHANNELS, &[4]), (EXTRA, &[1])],
            samples: &[10, 20, 30, 51, 1, 2, 3, 255],
            expected: &[50, 100, 150, 51, 1, 2, 3, 255],
        },
        Case {
            tags: &[(BITS, &[4]), (MEANING, &[3]), (PALETTE, &palette)],
            samples: &[0x2F],
            expected: &[10, 90, 170, 75, 155, 235],
        },
        Case {
            tags: &[(BITS, &[8]), (MEANING, &[1]), (CHANNELS, &[2]), (EXTRA, &[2])],
            samples: &[7, 100, 9, 255],
            expected: &[7, 7, 7, 100, 9, 9, 9, 255],
        },
        Case {
            tags: &[(BITS, &[8]), (MEANING, &[5]), (CHANNELS, &[4])],
            samples: &[255, 0, 0, 0, 0, 0, 0, 51],
            expected: &[0, 255, 255, 204, 204, 204],
        },
    ];
    for case in cases {
        for file in tiffs(case.tags, case.samples, 1) {
            assert_near(&decode(file).unwrap(), case.expected, 0);
        }
    }
}

#[test]
fn a_half_float_tiff_is_hdr() {
    let tags: [(u16, &[u16]); 4] =
        [(BITS, &[16]), (MEANING, &[2]), (CHANNELS, &[3]), (SAMPLE_FORMAT, &[3])];
    // 1, 2 and 4. The brightest channel is exposed to 0.22, which is level 129.
    for file in tiffs(&tags, &[0x3C00, 0x4000, 0x4400].repeat(2), 2) {
        assert_near(&decode(file).unwrap(), &[66, 93, 129].repeat(2), 2);
    }
}

/// A raw PSD of 2×1 pixels without layers.
fn psd(mode: u8, planes: &[[u8; 2]], profile: &[u8]) -> Vec<u8> {
    let length = |bytes: &[u8]| (bytes.len() as u32).to_be_bytes();
    let padding = vec![0; profile.len() % 2];
    let resources = [b"8BIM\x04\x0F\0\0", &length(profile)[..], profile, &padding].concat();
    let header = [0, planes.len() as u8, 0, 0, 0, 1, 0, 0, 0, 2, 0, 8, 0, mode, 0, 0, 0, 0];
    let start = b"8BPS\0\x01\0\0\0\0\0\0";
    [start, &header[..], &length(&resources), &resources, &[0; 6], planes.as_flattened()].concat()
}

#[test]
fn a_psd_gives_its_flattened_picture_without_saved_selections() {
    let file = psd(3, &[[1, 4], [2, 5], [3, 6], [0, 9]], &[]);
    assert_near(&decode(&file).unwrap(), &[1, 2, 3, 4, 5, 6], 0);
    assert!(decode(&file[..file.len() - 3]).unwrap_err().contains("truncated"));
    assert!(decode(psd(4, &[[0; 2]; 4], &[])).unwrap_err().contains("Image > Mode > RGB"));
}

#[test]
fn a_colour_profile_is_applied_unless_it_is_srgb_or_is_to_be_ignored() {
    // Adobe RGB has sRGB's red and blue, and a greener green. The sRGB value follows from that.
    let (adobe, srgb) = ([100, 150, 200], [66, 151, 203]);
    let profile = ColorProfile::new_adobe_rgb().encode().unwrap();
    let sheet = RgbImage::from_pixel(48, 32, Rgb(adobe));
    let png_with = |profile: Vec<u8>| {
        let mut bytes = Vec::new();
        let mut encoder = image::codecs::png::PngEncoder::new(&mut bytes);
        encoder.set_icc_profile(profile).unwrap();
        sheet.write_with_encoder(encoder).unwrap();
        bytes
    };
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 100);
    encoder.set_icc_profile(profile.clone()).unwrap();
    sheet.write_with_encoder(encoder).unwrap();
    let avif = avif(AvifEncoder::lossless().with_icc_profile(&profile), &sheet);
    let psd = psd(3, &adobe.map(|level| [level; 2]), &profile);
    for file in [png_with(profile.clone()), jpeg, psd, avif] {
        assert_near(&decode(file).unwrap().crop_imm(0, 0, 1, 1), &srgb, 3);
    }

    let plain = load_bytes("sky.png", png_with(ColorProfile::new_srgb().encode().unwrap()));
    assert_eq!(plain.summary, "one 48×32 sheet in OptiFine's order");
    let folder = Folder::empty();
    folder.write("sky.png", png_with(profile));
    assert!(load(&folder, "sky.png").summary.ends_with("applied the colour profile"));
    let ignoring = Options { ignore_profile: true, ..Options::default() };
    assert_eq!(try_load(&folder, "sky.png", &ignoring).unwrap().cubemap, plain.cubemap);
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The oracle's faces in the order of the axes.
fn axis_faces() -> [RgbImage; 6] {
    let faces = oracle::faces(SIDE);
    [1, 3, 4, 5, 0, 2].map(|index| faces[index].clone())
}

/// A cubemap with two mip levels, in BGRA with the alpha left at zero.
fn dds() -> Vec<u8> {
    let size = words(&[124, 0x2_100F, SIDE, SIDE, 4 * SIDE, 0, 2]);
    let format = words(&[32, 0x41, 0, 32, 0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000]);
    let mut file =
        [b"DDS ".into(), size, vec![0; 44], format, words(&[0x40_1008, 0xFE00, 0, 0, 0])].concat();
    for face in axis_faces() {
        file.extend(face.pixels().flat_map(|&Rgb([red, green, blue])| [blue, green, red, 0]));
        file.extend(vec![0; (SIDE * SIDE) as usize]);
    }
    file
}

/// A cubemap in Vulkan's `format`, compressed with zlib.
fn ktx2(format: u32) -> Vec<u8> {
    let mut level = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    axis_faces().iter().for_each(|face| level.write_all(face).unwrap());
    let level = level.finish().unwrap();
    let header = words(&[format, 1, SIDE, SIDE, 0, 0, 6, 1, 3, 104, 4, 0, 0, 0, 0, 0, 0]);
    let index = words(&[108, 0, level.len() as u32, 0, 18 * SIDE * SIDE, 0]);
    [b"\xABKTX 20\xBB\r\n\x1A\n".into(), header, index, words(&[4]), level].concat()
}

#[test]
fn a_dds_or_ktx2_cubemap_gives_its_six_faces() {
    const RGB8_SRGB: u32 = 29;
    for loaded in [load_bytes("sky.dds", dds()), load_bytes("sky.ktx2", ktx2(RGB8_SRGB))] {
        assert!(error(&loaded) == 0 && !loaded.cubemap.has_alpha(), "{}", loaded.summary);
    }
    assert!(decode(ktx2(0)).unwrap_err().contains("compressed with Basis"));
}

fn avif(encoder: AvifEncoder, image: &RgbImage) -> Vec<u8> {
    let size = Dimensions::new(image.width(), image.height()).unwrap();
    let pixels = ImageRef::<Rgb8>::new(image, size).unwrap();
    encoder.encode_to_vec(pixels).unwrap()
}

#[test]
fn a_lossless_avif_gives_the_same_sky() {
    assert_eq!(
        error(&load_bytes("sky.avif", avif(AvifEncoder::lossless(), &sheet("DUB/LFR", 0)))),
        0
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_cut_file_is_refused_and_a_changed_one_never_panics(
        kind in 0..5_usize,
        place: prop::sample::Index,
        byte: u8,
    ) {
        let mut file = match kind {
            0 => tiffs(&[(BITS, &[8]), (MEANING, &[2]), (CHANNELS, &[3])], &[1; 6], 1).remove(0),
            1 => psd(3, &[[1; 2]; 3], &[]),
            2 => dds(),
            3 => ktx2(29),
            _ => avif(AvifEncoder::lossless(), &oracle::panorama(16)),
        };
        prop_assert!(decode(&file[..place.index(file.len() * 9 / 10)]).is_err());
        let header_bytes = file.len().min(400);
        file[place.index(header_bytes)] = byte;
        let _ = decode(&file);
    }
}
