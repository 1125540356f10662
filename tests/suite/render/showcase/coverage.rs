//! No core shader that the game draws with is out of the preview's reach.

use std::collections::BTreeSet;

use glam::UVec2;
use skywright::game::sky::{Dimension, Scene};
use skywright::game::{Releases, Stage};
use skywright::pack::{Id, Stack, Vanilla};
use skywright::render::{Extras, Land, Screen};

use crate::render::try_renderer;
use crate::support::*;

fn assert_all_are_run(name: &str) {
    let release = release(name);
    let mut unrun = BTreeSet::new();
    for pipeline in release.pipelines() {
        unrun.insert(pipeline.vertex.clone() + Stage::Vertex.extension());
        unrun.insert(pipeline.fragment.clone() + Stage::Fragment.extension());
    }
    // A pack that overrides each of them with its own stand-in.
    let (stand_ins, mut pack) = (Stack::new(&[], &Vanilla::built_in(release)), pack_of(&[]));
    for file in &unrun {
        let path = format!("assets/minecraft/shaders/{file}");
        pack.insert(&path, stand_ins.find(&path).unwrap().bytes().unwrap().to_vec());
    }

    let dusk = Scene { time: 13_000.0, yaw: 90.0, pitch: 30.0, chunks: 2, ..Scene::default() };
    let mut land = Land::new(&GPU);
    land.advance(&dusk, None);
    let title = Extras { showcase: true, screen: Screen::Title, ..Extras::default() };
    let game = Extras {
        showcase: true,
        post: vec![Id::parse("entity_outline").unwrap()],
        improved_transparency: true,
        ..Extras::default()
    };
    for extras in [title, game] {
        let has_ground = extras.screen == Screen::Game;
        let renderer = try_renderer(&[pack.clone()], name, has_ground, &extras).unwrap();
        assert!(renderer.notes().is_empty(), "{}", renderer.notes()[0]);
        for scene in [dusk, Scene { dimension: Dimension::End, game_time: 850.0, ..dusk }] {
            renderer.image(&scene, Some(&land), UVec2::splat(8)).unwrap();
        }
        let said = renderer.unrun_shaders().map(|note| note.notes.join(" ")).unwrap_or_default();
        assert!(!said.contains("never runs"), "{said}");
        unrun.retain(|file| said.split([' ', ',']).any(|word| word == file));
    }
    assert!(unrun.is_empty(), "{unrun:?}");
}

macro_rules! for_each_release {
    ($($test:ident: $name:literal,)*) => {
        $(
            #[test]
            fn $test() {
                assert_all_are_run($name);
            }
        )*

        #[test]
        fn no_release_from_1_21_6_is_left_out_here() {
            let tested: Releases = [$($name),*].map(release).into_iter().collect();
            assert_eq!(tested, "1.21.6..".parse().unwrap());
        }
    };
}

for_each_release! {
    some_view_runs_each_core_shader_of_1_21_6: "1.21.6",
    some_view_runs_each_core_shader_of_1_21_8: "1.21.8",
    some_view_runs_each_core_shader_of_1_21_10: "1.21.10",
    some_view_runs_each_core_shader_of_1_21_11: "1.21.11",
    some_view_runs_each_core_shader_of_26_1: "26.1",
    some_view_runs_each_core_shader_of_26_2: "26.2",
    some_view_runs_each_core_shader_of_26_3: "26.3",
    some_view_runs_each_core_shader_of_26_4: "26.4",
}
