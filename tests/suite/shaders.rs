//! The shaders that we ship, as text and as input to other compilers.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use skywright::game::RELEASES;
use skywright::glsl::{Sources, in_pool, translate};
use skywright::pack::{Pack, Stack, Vanilla};

use crate::support::*;

/// Uses every template, and every branch of them that settings choose.
fn skies() -> [Pack; 3] {
    let folder = Folder::with_faces(16);
    let layers = "[[layer]]\nimages = 'faces'\nopacity = 0.5\n[[layer]]\nimages = 'faces'\nblend = 'add'\nrotation = 'sun'
        fade = { in = ['18:00', '19:00'], out = ['5:00', '6:00'] }\nheights = [[0, 100]]\n[[end]]\nimages = 'faces'";
    [
        folder.build("[[layer]]\nimages = 'faces'"),
        folder.build(&format!(
            "[sky]\nstars = 'hide'\nsun = 'keep'\nhorizon-fog = 8\nanchor = 'clock'\n{layers}"
        )),
        folder.build(&format!("[sky]\nmode = 0\nanchor = 'pinned'\ndebug-axes = true\n{layers}")),
    ]
}

#[test]
fn the_generated_text_is_as_it_was_reviewed() {
    let [plain, layered, _] = skies();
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
        listed(&plain, &|path| is_filled_in(path) || path.contains("/core/position_tex."))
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
    for (pack, release) in skies()
        .into_iter()
        .chain(lights)
        .chain([Pack::default()])
        .flat_map(|it| RELEASES.each_ref().map(|release| (it.clone(), release)))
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
