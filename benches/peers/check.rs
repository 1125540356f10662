//! `check`, beside a bare compiler on the same shaders.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use skywright::check::{Checker, Options};
use skywright::game::{Backend, Pipeline, Release, Stage};
use skywright::glsl::{Sources, use_workers};
use skywright::pack::{Formats, Id, Manifest, Overlay, Pack, PackKind, Stack, Vanilla, formats_of};

use crate::timing::{median, row, shell};

/// The releases on which every shader is overridden: one with each way of compiling, and 26.1.
const RELEASES: [&str; 4] = ["1.21.11", "26.1", "26.2", "26.3"];
const ONE_SHADER: &str = "assets/minecraft/shaders/core/position_color.fsh";

pub fn run(folder: &Path) {
    use_workers(env!("CARGO_BIN_EXE_skywright").as_ref());
    beside_the_peer(folder);
    other_packs(folder);
    let light = "assets/warm_light/shaders/include/light.glsl";
    after_an_edit("the small pack", &crate::example("warm-light"), light);
    after_an_edit("one shader, every release", &folder.join("one"), ONE_SHADER);
    after_an_edit("all four, every shader", &folder.join("four"), &format!("26.2/{ONE_SHADER}"));
}

fn check(folder: &Path, name: &str, arguments: &str) -> f64 {
    row(folder, name, &format!("$SKYWRIGHT check --no-jar {arguments}"), None)
}

fn beside_the_peer(folder: &Path) {
    let peer = |name: &str, folders: &str, counts: [usize; 2], ours| {
        for (files, count) in ["all", "distinct"].into_iter().zip(counts) {
            let name = format!("{name}: glslangValidator -t, {files} {count} files");
            row(folder, &name, &format!("glslangValidator -t {files}-{folders}/*"), Some(ours));
        }
    };
    let releases = RELEASES.map(|name| Release::named(name).unwrap());
    let (mut whole, mut overlays, mut variants) = (Pack::default(), Vec::new(), Vec::new());
    for release in releases {
        let pack = overriding_everything(release);
        pack.write(&folder.join(release.name)).unwrap();
        let ours = check(folder, &format!("{release}, every shader: skywright"), release.name);
        let own = flatten(&pack, release);
        peer(release.name, release.name, write_for_peer(&own, folder, release.name), ours);
        variants.extend(own);

        for path in pack.paths_under("assets/") {
            whole.copy_from(format!("{release}/{path}"), &pack, path);
        }
        overlays
            .push(Overlay { directory: release.name.into(), formats: formats(release, release) });
    }
    let formats = formats(releases[0], releases[RELEASES.len() - 1]);
    whole.insert("pack.mcmeta", Manifest { kind: PackKind::Resources, formats, overlays }.text(""));
    whole.write(&folder.join("four")).unwrap();
    let ours = check(folder, "all four, every shader: skywright", "four");
    peer("all four", "four", write_for_peer(&variants, folder, "four"), ours);
}

fn other_packs(folder: &Path) {
    let check = |name: &str, arguments: &str| check(folder, name, arguments);
    let newest = Release::named("26.3").unwrap();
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

    let sky = crate::example("evening");
    assert!(shell(folder, &format!("$SKYWRIGHT build '{}' -o sky.zip", sky.display())));
    check("a built sky, each release that it serves", "sky.zip");
    let mut tint = Pack::default();
    let formats = formats(Release::oldest(), Release::newest());
    tint.insert(
        "pack.mcmeta",
        Manifest { kind: PackKind::Resources, formats, overlays: Vec::new() }.text(""),
    );
    tint.insert(ONE_SHADER, "#version 150\nvoid main() { discard; }\n");
    tint.write(&folder.join("one")).unwrap();
    check("one shader, every release", "one --game all");
}

/// Checks the pack in `folder` again after each change to its file at `path`, as `--watch` does.
fn after_an_edit(name: &str, folder: &Path, path: &str) {
    let (mut checker, mut edits) = (Checker::default(), 0);
    let time = median(9, || {
        let mut pack = Pack::open(folder).unwrap();
        edits += 1;
        let line = format!("\nconst int EDITS = {edits};");
        pack.insert(path, [&pack.read(path).unwrap(), line.as_bytes()].concat());
        assert!(checker.check(&[pack], &Options::default()).passes());
    });
    println!("{:52}{time:7.3} s", format!("after an edit: {name}"));
}

/// The game's shaders as a pack, or our stand-ins if `SKYWRIGHT_VANILLA` does not hold them.
fn overriding_everything(release: &'static Release) -> Pack {
    let real = crate::given("SKYWRIGHT_VANILLA")
        .map(|folder| Vanilla::open(&folder.join(release.name), Some(release)).unwrap());
    let stack = Stack::new(&[], &real.unwrap_or_else(|| Vanilla::built_in(release)));
    let mut pack = Pack::default();
    for path in stack.list("shaders/") {
        pack.insert(&path, stack.find(&path).unwrap().bytes().unwrap().to_vec());
    }
    let (kind, formats) = (PackKind::Resources, formats(release, release));
    pack.insert("pack.mcmeta", Manifest { kind, formats, overlays: Vec::new() }.text(""));
    pack
}

fn formats(first: &Release, last: &Release) -> Formats {
    formats_of(first.resource_format.major, last.resource_format.major)
}

/// One stage of one pipeline, preprocessed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Variant {
    backend: Backend,
    stage: Stage,
    text: String,
}

/// Each variant that the game compiles.
fn flatten(pack: &Pack, release: &'static Release) -> Vec<Variant> {
    let stack = Stack::new(std::slice::from_ref(pack), &Vanilla::built_in(release));
    let sources = Sources::new(&stack);
    let pipelines = release.pipelines().flat_map(|alike| alike.names.iter().map(move |_| alike));
    pipelines.flat_map(|pipeline| variants(&sources, pipeline)).collect()
}

/// Writes `variants` to `all-NAME`, and again without repeats to `distinct-NAME`. Gives both counts.
fn write_for_peer(variants: &[Variant], folder: &Path, name: &str) -> [usize; 2] {
    let distinct = Vec::from_iter(BTreeSet::from_iter(variants.iter().cloned()));
    [("all", variants), ("distinct", &distinct)].map(|(files, variants)| {
        let into = folder.join(format!("{files}-{name}"));
        fs::create_dir(&into).unwrap();
        for (index, Variant { stage, text, .. }) in variants.iter().enumerate() {
            let extension = if *stage == Stage::Vertex { "vert" } else { "frag" };
            let text = text.replace("gl_VertexIndex", "gl_VertexID");
            fs::write(into.join(format!("{index}.{extension}")), text).unwrap();
        }
        variants.len()
    })
}

/// Both stages on each back end, once for each way in which device macros change their text.
fn variants(sources: &Sources, pipeline: &Pipeline) -> BTreeSet<Variant> {
    let mut variants = BTreeSet::new();
    for &backend in sources.stack.release.loader.backends {
        let macros = backend.device_macros();
        for set in 0..1 << macros.len() {
            let chosen =
                (0..).zip(macros).filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, name)| *name);
            let defines: Vec<&str> =
                pipeline.defines.iter().map(String::as_str).chain(chosen).collect();
            for (stage, name) in Stage::BOTH.into_iter().zip([&pipeline.vertex, &pipeline.fragment])
            {
                let unit =
                    sources.unit(&Id::parse(name).unwrap(), stage, &defines, backend).unwrap();
                variants.insert(Variant { backend, stage, text: unit.text });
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
