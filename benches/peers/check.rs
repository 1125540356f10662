//! `check`, beside a bare compiler on the same shaders.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use skywright::check::{Checker, Options};
use skywright::game::{Backend, Pipeline, Release, Stage};
use skywright::glsl::Sources;
use skywright::pack::{Id, Pack, Stack, Vanilla};

use crate::timing::{median, row};

pub fn run(folder: &Path) {
    let check = |name: &str, arguments: &str| {
        row(folder, name, &format!("$SKYWRIGHT check --no-jar {arguments}"), None)
    };
    for release in Release::stable() {
        let pack = overriding_everything(release);
        pack.write(&folder.join(release.name)).unwrap();
        let ours = Some(check(&format!("{release}, every shader: skywright"), release.name));
        check(&format!("{release}: the same without naga"), &format!("{release} --allow preview"));
        let counts = flatten(&pack, release, folder);
        for (files, count) in ["all", "distinct"].into_iter().zip(counts) {
            let name = format!("{release}: glslangValidator -t, {files} {count} files");
            row(folder, &name, &format!("glslangValidator -t {files}-{release}/*"), ours);
        }
    }
    let newest = Release::stable().next_back().unwrap();
    let mut large = overriding_everything(newest);
    let effects = with_ten_times_the_shaders(&mut large);
    large.write(&folder.join("large")).unwrap();
    check(&format!("{newest}, and {effects} post shaders of its own"), "large");

    let small = crate::example("warm-light");
    check("a small pack, one release", &format!("'{}' --game {newest}", small.display()));
    check("a small pack, four releases", &format!("'{}'", small.display()));
    let mut heavy = Pack::open(&small).unwrap();
    (0..20_000).for_each(|index| {
        heavy.insert(format!("assets/minecraft/textures/{index}.png"), vec![7; 25_000])
    });
    heavy.write(&folder.join("heavy.zip")).unwrap();
    check("the same, with 500 MB in 20,000 textures", "heavy.zip");

    let (mut checker, mut edits) = (Checker::default(), 0);
    let time = median(9, || {
        let (mut pack, path) =
            (Pack::open(&small).unwrap(), "assets/warm_light/shaders/include/light.glsl");
        edits += 1;
        pack.insert(
            path,
            [&pack.read(path).unwrap(), format!("const int EDITS = {edits};").as_bytes()].concat(),
        );
        assert!(checker.check(&[pack], &Options::default()).passes());
    });
    println!("{:52}{time:7.3} s", "the small pack again after an edit, four releases");
}

/// The game's shaders as a pack, or our stand-ins if `SKYWRIGHT_VANILLA` does not hold them.
fn overriding_everything(release: &'static Release) -> Pack {
    let real = crate::given("SKYWRIGHT_VANILLA")
        .map(|it| Vanilla::open(&it.join(release.name), Some(release)).unwrap());
    let stack = Stack::new(&[], &real.unwrap_or_else(|| Vanilla::built_in(release)));
    let mut pack = Pack::default();
    for path in stack.list("shaders/") {
        pack.insert(&path, stack.find(&path).unwrap().bytes().unwrap().to_vec());
    }
    let format = release.resource_format.major;
    pack.insert("pack.mcmeta", serde_json::json!({ "pack": { "description": "", "min_format": format, "max_format": format } }).to_string());
    pack
}

/// Writes each variant, preprocessed, and again without repeats. Gives both counts.
fn flatten(pack: &Pack, release: &'static Release, folder: &Path) -> [usize; 2] {
    let stack = Stack::new(std::slice::from_ref(pack), &Vanilla::built_in(release));
    let sources = Sources::new(&stack);
    let pipelines = release.pipelines().flat_map(|it| it.names.iter().map(move |_| it));
    let all: Vec<_> = pipelines.flat_map(|pipeline| variants(&sources, pipeline)).collect();
    let distinct: Vec<_> = BTreeSet::from_iter(all.clone()).into_iter().collect();
    [("all", all), ("distinct", distinct)].map(|(name, variants)| {
        let into = folder.join(format!("{name}-{release}"));
        fs::create_dir(&into).unwrap();
        for (index, (_, stage, text)) in variants.iter().enumerate() {
            let extension = if *stage == Stage::Vertex { "vert" } else { "frag" };
            let text = text.replace("gl_VertexIndex", "gl_VertexID");
            fs::write(into.join(format!("{index}.{extension}")), text).unwrap();
        }
        variants.len()
    })
}

/// Both stages on each back end, once for each way in which device macros change their text.
fn variants(sources: &Sources, pipeline: &Pipeline) -> BTreeSet<(Backend, Stage, String)> {
    let mut variants = BTreeSet::new();
    for &backend in sources.stack.release.backends {
        let macros = backend.device_macros();
        for set in 0..1 << macros.len() {
            let chosen =
                (0..).zip(macros).filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, it)| *it);
            let defines: Vec<&str> =
                pipeline.defines.iter().map(String::as_str).chain(chosen).collect();
            for (stage, name) in Stage::BOTH.into_iter().zip([&pipeline.vertex, &pipeline.fragment])
            {
                let unit =
                    sources.unit(&Id::parse(name).unwrap(), stage, &defines, backend).unwrap();
                variants.insert((backend, stage, unit.text));
            }
        }
    }
    variants
}

fn with_ten_times_the_shaders(pack: &mut Pack) -> usize {
    let count = 10 * pack.paths().filter(|path| Stage::of_path(path).is_some()).count();
    let blit = pack.read("assets/minecraft/shaders/post/blit.fsh").unwrap();
    for index in 0..count {
        pack.insert(
            format!("assets/own/shaders/{index}.fsh"),
            [&blit, format!("\nconst int NUMBER = {index};").as_bytes()].concat(),
        );
        let pass = serde_json::json!({
            "vertex_shader": "core/screenquad", "fragment_shader": format!("own:{index}"), "output": "main",
            "inputs": [{ "sampler_name": "In", "target": "main" }],
            "uniforms": { "BlitConfig": [{ "type": "vec4", "value": [1, 1, 1, 1] }] },
        });
        pack.insert(
            format!("assets/own/post_effect/{index}.json"),
            serde_json::json!({ "passes": [pass] }).to_string(),
        );
    }
    count
}
