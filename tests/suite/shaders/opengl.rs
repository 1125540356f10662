//! Every generated shader, on the driver that the game hands it to on Linux.

use std::collections::HashSet;
use std::path::PathBuf;

use skywright::game::{Release, Releases, Stage};
use skywright::glsl::{Sources, translate};
use skywright::pack::{Pack, Stack, Vanilla};

use super::skies;
use crate::mesa::Mesa;

/// Links each pipeline that has a stage of `pack`'s, and gives how many there were. From 26.3 the
/// game goes by way of SPIR-V, so there Mesa is only a second opinion on the text.
fn link_all(
    mesa: &Mesa,
    pack: &Pack,
    vanilla: &Vanilla,
    linked: &mut HashSet<[String; 2]>,
) -> usize {
    let stack = Stack::new(std::slice::from_ref(pack), vanilla);
    let sources = Sources::new(&stack);
    let is_ours = |name: &str, stage: Stage| {
        let path = format!("assets/minecraft/shaders/{name}{}", stage.extension());
        stack.find(&path).is_some_and(|file| !file.text().unwrap().is_vanilla)
    };
    let mut count = 0;
    for pipeline in vanilla.release.pipelines() {
        let is_for_vulkan_alone = pipeline.defines.iter().any(|name| name.starts_with("OIT"));
        let has_our_stage = is_ours(&pipeline.vertex, Stage::Vertex)
            || is_ours(&pipeline.fragment, Stage::Fragment);
        if !has_our_stage || is_for_vulkan_alone {
            continue;
        }
        count += 1;
        let units = translate::units(&sources, pipeline).unwrap();
        let [vertex, fragment] =
            units.map(|unit| unit.text.replace("gl_VertexIndex", "gl_VertexID"));
        if linked.insert([vertex.clone(), fragment.clone()])
            && let Err(log) = mesa.link(&vertex, &fragment, &pipeline.attributes)
        {
            panic!("{} in {}: {log}", pipeline.vertex, vanilla.release);
        }
    }
    count
}

fn link_against(vanillas: &[Vanilla]) {
    let (mesa, mut linked) = (Mesa::new(), HashSet::new());
    for pack in skies("1.20.1..") {
        for vanilla in vanillas {
            assert!(link_all(&mesa, &pack, vanilla, &mut linked) >= 3, "{}", vanilla.release);
        }
    }
}

fn served() -> impl Iterator<Item = &'static Release> {
    "1.20.1..".parse::<Releases>().unwrap().iter()
}

#[test]
fn every_generated_shader_of_every_release_compiles_and_links() {
    link_against(&served().map(Vanilla::built_in).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs the game's own files in the folders of SKYWRIGHT_VANILLA"]
fn every_generated_shader_links_with_the_games_own_includes() {
    let root =
        PathBuf::from(std::env::var_os("SKYWRIGHT_VANILLA").expect("SKYWRIGHT_VANILLA is set"));
    let at_hand = |release: &'static Release| {
        let folder =
            release.patches.iter().map(|name| root.join(name)).find(|folder| folder.is_dir())?;
        println!("{release}: {}", folder.display());
        Some(Vanilla::open(&folder, Some(release)).unwrap())
    };
    let vanillas: Vec<_> = served().filter_map(at_hand).collect();
    assert!(!vanillas.is_empty());
    link_against(&vanillas);
}
