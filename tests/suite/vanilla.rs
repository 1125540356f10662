//! The built-in facts, against the game's own files. Those are not ours to keep, so run this with
//! `SKYWRIGHT_VANILLA=DIR cargo test -- --ignored`, where `DIR/26.2` is that release's unpacked jar.

use std::path::PathBuf;

use skywright::check::{Options, check};
use skywright::game::{Release, Stage};
use skywright::glsl::{Interface, Sources, Variable};
use skywright::pack::{Id, Stack, Vanilla};

use crate::support::pack_of;

fn real(release: &'static Release) -> Vanilla {
    let folder =
        PathBuf::from(std::env::var_os("SKYWRIGHT_VANILLA").expect("SKYWRIGHT_VANILLA is set"));
    Vanilla::open(&folder.join(release.name), Some(release)).unwrap()
}

fn describe(variables: &[Variable]) -> Vec<String> {
    let describe = |it: &Variable| {
        format!(
            "{} {} {:?} {} {:?}",
            it.full_type(),
            it.name,
            it.location,
            it.has("flat"),
            describe(&it.members)
        )
    };
    variables.iter().map(describe).collect()
}

#[test]
#[ignore = "needs the game's files"]
fn the_built_in_interfaces_agree_with_the_real_ones() {
    for release in Release::stable() {
        let stacks =
            [real(release), Vanilla::built_in(release)].map(|vanilla| Stack::new(&[], &vanilla));
        let sources = stacks.each_ref().map(Sources::new);
        for (pipeline, &backend) in release
            .pipelines()
            .flat_map(|it| release.backends.iter().map(move |backend| (it, backend)))
        {
            let defines: Vec<&str> = pipeline.defines.iter().map(String::as_str).collect();
            for (stage, name) in Stage::BOTH.into_iter().zip([&pipeline.vertex, &pipeline.fragment])
            {
                let [real, ours] = sources.each_ref().map(|sources| {
                    let unit =
                        sources.unit(&Id::parse(name).unwrap(), stage, &defines, backend).unwrap();
                    let interface = Interface::of(&unit.text, stage == Stage::Vertex);
                    let mut lists = [&interface.inputs, &interface.uniforms, &interface.outputs]
                        .map(|it| describe(it));
                    // Only the order of outputs matters, and only to 26.2.
                    lists
                        .iter_mut()
                        .take(if release.backends.len() > 1 { 2 } else { 3 })
                        .for_each(|list| list.sort());
                    lists
                });
                assert_eq!(real, ours, "{name} for {:?} in {release}", pipeline.names);
            }
        }
    }
}

#[test]
#[ignore = "needs the game's files"]
fn the_games_shaders_pass_as_a_pack_with_or_without_the_jar() {
    for release in Release::stable() {
        let (stack, mut pack) = (Stack::new(&[], &real(release)), pack_of(&[]));
        for path in ["shaders/", "post_effect/", "atlases/"]
            .into_iter()
            .flat_map(|folder| stack.list(folder))
        {
            pack.insert(&path, stack.find(&path).unwrap().bytes().unwrap().to_vec());
        }
        for vanilla in [vec![], vec![real(release)]] {
            let report = check(
                std::slice::from_ref(&pack),
                &Options { releases: vec![release], vanilla, ..Options::default() },
            );
            assert!(report.passes(), "{}", report.format(Default::default(), false));
        }
    }
}
