//! The shaders that we ship, as text and as input to other compilers.

#[cfg(target_os = "linux")]
mod opengl;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use skywright::generate::{Mode, with_mode};
use skywright::glsl::{Sources, in_pool, translate};
use skywright::pack::{Pack, Stack, Vanilla};

use crate::sky::animation;
use crate::support::*;

const LAYERS: &str = "[[layer]]\nimages = 'faces'\nopacity = 0.5
    [[layer]]\nimages = 'faces'\nblend = 'add'\nrotation = 'sun'\nheights = [[0, 100]]
    fade = { in = ['18:00', '19:00'], out = ['5:00', '6:00'] }\n[[end]]\nimages = 'faces'";
const PAIR: &str = "[[layer]]\nimages = 'faces'\nnearest = true
    [[layer]]\nimages = 'faces'\nfade = { in = [11867, 13670], out = [22330, 133] }";

/// Uses every template, and every branch of them that settings choose.
fn skies(games: &str) -> [Pack; 7] {
    let folder = Folder::with_faces(16);
    folder.write("aurora.glsl", include_str!("../../packs/aurora/aurora.glsl"));
    folder.flat("body.png", [200, 100, 0, 200]);
    let solid = "sun = 'body.png'\nsun-blend = 'alpha'\nmoon = 'body.png'\nmoon-blend = 'alpha'";
    let build = |toml: &str| folder.build_for(games, toml).pack;
    let by_clock = "stars = 'hide'\nsun = 'keep'\nhorizon-fog = 8\nanchor = 'clock'";
    let with_axes = build(&format!("[sky]\nmoon = 'hide'\ndebug-axes = true\n{LAYERS}"));
    let [animated, crowded] = animation::examples(games);
    [
        build("[[layer]]\nimages = 'faces'"),
        build(&format!("[sky]\n{by_clock}\n{LAYERS}")),
        build(&format!("[sky]\nmode = 1\nanchor = 'pinned'\n{solid}\n{PAIR}")),
        build(&"[[layer]]\nimages = 'aurora.glsl'\nblend = 'add'\n".repeat(5)),
        with_mode(&with_axes, Mode::Vanilla).unwrap(),
        animated,
        crowded,
    ]
}

#[test]
fn the_generated_text_is_as_it_was_reviewed() {
    let [plain, layered, ..] = skies("1.20.2..");
    let text = |pack: &Pack, path: &str| {
        format!("==== {path}\n{}", String::from_utf8_lossy(&pack.read(path).unwrap()))
    };
    let listed = |pack: &Pack, wanted: &dyn Fn(&str) -> bool| {
        let entry =
            |path: &str| if wanted(path) { text(pack, path) } else { format!("==== {path}\n") };
        pack.paths().map(entry).collect::<String>()
    };
    // The rest are the templates word for word.
    let is_filled_in = |path: &str| {
        let endings = ["mcmeta", "json", "config.glsl", "build.glsl", "layers.glsl"];
        endings.iter().any(|ending| path.ends_with(ending))
    };
    insta::assert_snapshot!(
        "plain",
        listed(&plain, &|path| is_filled_in(path)
            || (path.contains("/core/position_tex.")
                && (path.starts_with("26.3") || path.starts_with("1.20.5"))))
    );
    insta::assert_snapshot!(
        "layered",
        listed(&layered, &|path| is_filled_in(path)
            || path.starts_with("26.2/") && path.ends_with("air.glsl"))
    );
}

#[test]
fn every_shader_that_we_draw_with_can_be_written_for_direct3d_and_metal() {
    let lights = ["warm-light", "brighter-light"].map(|name| Pack::open(&example(name)).unwrap());
    let drawn = "sky sunrise_sunset celestial stars end_sky sky_occluder lightmap solid_terrain translucent_terrain weather weather_no_depth_write";
    for (pack, release) in skies("1.21.11..")
        .into_iter()
        .chain(lights)
        .chain([Pack::default()])
        .flat_map(|pack| ["1.21.11", "26.2", "26.4"].map(|name| (pack.clone(), release(name))))
    {
        let stack = Stack::new(&[pack], &Vanilla::built_in(release));
        let sources = Sources::new(&stack);
        for pipeline in drawn.split(' ').filter_map(|name| release.pipeline(name)) {
            let units = translate::units(&sources, pipeline).unwrap();
            let program = in_pool(|| translate::translate(&units, pipeline, &sources))
                .unwrap_or_else(|error| panic!("{error}"));
            [program.vertex, program.fragment].iter().for_each(write_everywhere);
        }
    }
}

fn write_everywhere(module: &naga::Module) {
    use naga::back::{hlsl, msl};
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module).unwrap();
    let mut text = String::new();
    let reflection = hlsl::Writer::new(&mut text, &Default::default(), &Default::default())
        .write(module, &info, None)
        .unwrap();
    reflection.entry_point_names[0].as_ref().unwrap();
    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    msl::write_string(module, &info, &options, &Default::default()).unwrap().1.entry_point_names[0]
        .as_ref()
        .unwrap();
}
