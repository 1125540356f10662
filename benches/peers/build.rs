//! `build`, beside tools that do its heavy part: joining or cutting images into one PNG.

use std::f32::consts::{PI, TAU};
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::BufWriter;
use std::path::Path;

use foldhash::quality::FixedState;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{Rgb, RgbImage};

use crate::timing::{row, shell};

const FACES: [(&str, &str); 6] = [
    ("right", "east"),
    ("left", "west"),
    ("top", "top"),
    ("bottom", "bottom"),
    ("front", "north"),
    ("back", "south"),
];

const PILLOW: &str = "from PIL import Image
sheet = Image.new('RGB', (6144, 4096))
for i, name in enumerate('right left top bottom front back'.split()):
    sheet.paste(Image.open(f'faces/{name}.jpg'), (i % 3 * 2048, i // 3 * 2048))
sheet.save('out.png')";

const PY360CONVERT: &str = "import sys, numpy, py360convert
from PIL import Image
faces = py360convert.e2c(numpy.array(Image.open(sys.argv[1])), face_w=2048, cube_format='horizon')
Image.fromarray(faces).save('out.png')";

/// Puts six 2048 px JPEGs in `faces`, their pack in `faces.zip`, and their panorama beside them.
pub fn prepare(folder: &Path) {
    if fs::create_dir(folder.join("faces")).is_err() {
        return;
    }
    for (name, compass) in FACES {
        let path = folder.join(format!("faces/{name}.jpg"));
        if let Some(given) = crate::given("SKYWRIGHT_FACES") {
            fs::copy(given.join(format!("{name}.jpg")), path).unwrap();
        } else {
            let face = image::open(crate::example(&format!("evening/{compass}.jpg"))).unwrap();
            face.resize(2048, 2048, FilterType::Triangle).save(path).unwrap();
        }
    }
    assert!(shell(folder, "$SKYWRIGHT build faces -o faces.zip"));
    assert!(shell(
        folder,
        "$SKYWRIGHT render faces.zip --no-jar --panorama --size 8192x4096 -o panorama.jpg"
    ));
}

pub fn beside_peers(folder: &Path) {
    prepare(folder);
    let files = FACES.map(|(name, _)| format!("faces/{name}.jpg"));
    let ours = Some(row(folder, "six faces: skywright", "$SKYWRIGHT build faces -o out.zip", None));
    row(
        folder,
        "six faces: vips arrayjoin",
        &format!("vips arrayjoin '{}' out.png --across 3", files.join(" ")),
        ours,
    );
    let stack = "-filter_complex xstack=inputs=6:grid=3x2 out.png";
    row(folder, "six faces: ffmpeg", &format!("ffmpeg -y -i {} {stack}", files.join(" -i ")), ours);

    let ours = Some(row(
        folder,
        "smallest: skywright",
        "$SKYWRIGHT build faces --smallest -o out.zip",
        None,
    ));
    row(folder, "smallest: Pillow", &format!("python3 -c \"{PILLOW}\""), ours);

    let panorama = |name: &str| {
        let command = format!("$SKYWRIGHT build {name}.jpg -o out.zip");
        let ours = Some(row(folder, &format!("{name}: skywright"), &command, None));
        let command = format!("python3 -c \"{PY360CONVERT}\" {name}.jpg");
        row(folder, &format!("{name}: py360convert"), &command, ours);
        ours
    };
    paint_panoramas(folder);
    panorama("smooth-panorama");
    panorama("grainy-panorama");
    let ours = panorama("panorama");
    row(
        folder,
        "panorama: ffmpeg v360",
        "ffmpeg -y -i panorama.jpg -vf v360=e:c3x2:w=6144:h=4096 out.png",
        ours,
    );
}

/// The two ends of what panoramas are like: a gradient, and a photograph with a sensor's noise.
fn paint_panoramas(folder: &Path) {
    let mut grainy = image::open(folder.join("panorama.jpg")).unwrap().into_rgb8();
    let (width, height) = grainy.dimensions();
    let smooth = RgbImage::from_fn(width, height, |x, y| {
        let (round, down) = (TAU * x as f32 / width as f32, PI * y as f32 / height as f32);
        let glow = 60.0 * round.cos() * down.sin();
        Rgb([120.0 + glow, 60.0 + 40.0 * down, 220.0 - 30.0 * down].map(|value| value as u8))
    });
    smooth.save(folder.join("smooth-panorama.jpg")).unwrap();
    for (index, value) in grainy.iter_mut().enumerate() {
        let noise = FixedState::default().hash_one(index) % 13;
        *value = value.saturating_add_signed(noise as i8 - 6);
    }
    let file = BufWriter::new(File::create(folder.join("grainy-panorama.jpg")).unwrap());
    grainy.write_with_encoder(JpegEncoder::new_with_quality(file, 92)).unwrap();
}

pub fn other_inputs(folder: &Path) {
    prepare(folder);
    let panorama = image::open(folder.join("panorama.jpg")).unwrap();
    panorama.resize(16_384, 8192, FilterType::Triangle).save(folder.join("16384.jpg")).unwrap();
    let mut light = panorama.thumbnail(4096, 2048).into_rgb32f();
    light.iter_mut().for_each(|value| *value = 8.0 * value.powi(4));
    light.save(folder.join("4096.hdr")).unwrap();
    fs::create_dir(folder.join("tiny")).unwrap();
    for (name, _) in FACES {
        let face = image::open(folder.join(format!("faces/{name}.jpg"))).unwrap();
        face.thumbnail(16, 16).save(folder.join(format!("tiny/{name}.png"))).unwrap();
    }
    let layers = folder.join("optifine/assets/minecraft/optifine/sky/world0");
    fs::create_dir_all(&layers).unwrap();
    for layer in 1..=30 {
        let sheet = panorama.crop_imm(layer * 200, layer * 100, 1536, 1024);
        sheet.save(layers.join(format!("sky{layer}.png"))).unwrap();
        fs::write(layers.join(format!("sky{layer}.properties")), format!("speed={layer}")).unwrap();
    }
    let fireworks = crate::example("fireworks");
    let jobs = [
        ("16 px faces", "build tiny -o out.zip"),
        ("16384 px panorama", "build 16384.jpg -o out.zip"),
        ("4096 px HDR panorama", "build 4096.hdr -o out.zip"),
        ("OptiFine pack, 30 layers of 512 px", "build optifine -o out.zip"),
        (
            "an animated PNG, packs/fireworks",
            &format!("build '{}' -o out.zip", fireworks.display()),
        ),
        ("render, the game's own sky", "render --no-jar -o out.png"),
        ("render, 2048 px faces", "render faces.zip --no-jar -o out.png"),
        ("render, 2048 px faces and ground", "render faces.zip --no-jar --ground -o out.png"),
        ("render, the showcase", "render --no-jar --showcase -o out.png"),
        ("render, ground and a post effect", "render --no-jar --ground --post creeper -o out.png"),
        ("render, a day as a GIF", "render faces.zip --no-jar --animate -o out.gif"),
    ];
    for (name, arguments) in jobs {
        row(folder, name, &format!("$SKYWRIGHT {arguments}"), None);
    }
    // It never replaces a file.
    let init = "sh -c 'rm -f out.toml && $SKYWRIGHT init optifine -o out.toml'";
    row(folder, "init, from that OptiFine pack", init, None);
}
