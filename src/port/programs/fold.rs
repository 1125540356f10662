//! Several programs become one: each body goes under the `#if` that tells its draws apart.

use std::collections::{BTreeMap, BTreeSet};

use include_dir::{Dir, include_dir};

use crate::diagnostic::quoted;
use crate::game::Stage;
use crate::glsl::model::DirectiveKind;
use crate::port::condition::{Flags, Split};
use crate::port::dialect::plain_extensions;
use crate::port::file::File;
use crate::port::imports::{make_absolute, remove_imports, target};
use crate::port::tree::{Tree, core, stem};

/// Shaders of ours that draw as the game's do, for the draws that a pack has left alone. Each is
/// written for the release in which its programs are folded.
static PLAIN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/port/plain");

/// One of the programs that are folded.
#[derive(Clone)]
pub struct Source {
    pub name: String,
    /// What the pipelines that draw for it now define.
    pub flags: Flags,
    /// The pack's stages for it.
    pub bodies: [Option<File>; 2],
}

fn words(file: &Option<File>) -> Option<Vec<&str>> {
    file.as_ref().map(|file| file.model.words(file.model.tokens()).collect())
}

impl Source {
    fn is_overridden(&self) -> bool {
        self.bodies.iter().any(Option::is_some)
    }

    fn is_like(&self, other: &Self) -> bool {
        self.bodies.iter().map(words).eq(other.bodies.iter().map(words))
    }
}

/// One text, and the pipelines that are to compile it.
struct Arm {
    /// `None` for the draws that the pack has left alone.
    body: Option<File>,
    name: String,
    flags: BTreeSet<Flags>,
}

/// Makes the stages called `target` from those of `sources`, which import only by id.
pub fn fold(tree: &mut Tree, target: &str, sources: Vec<Source>) {
    let mut classes: BTreeMap<&Flags, Vec<&Source>> = BTreeMap::new();
    for source in &sources {
        classes.entry(&source.flags).or_default().push(source);
    }
    let chosen: Vec<&Source> = classes.values().map(|class| choose(tree, target, class)).collect();
    for stage in Stage::BOTH {
        let mut arms: Vec<Arm> = Vec::new();
        for Source { name, flags, bodies } in &chosen {
            let body = &bodies[stage as usize];
            match arms.iter_mut().find(|arm| words(&arm.body) == words(body)) {
                Some(arm) => {
                    arm.flags.insert(flags.clone());
                    if name.len() < arm.name.len() {
                        arm.name.clone_from(name);
                    }
                }
                None => arms.push(Arm {
                    body: body.clone(),
                    name: name.clone(),
                    flags: [flags.clone()].into(),
                }),
            }
        }
        arms.sort_by_key(|arm| (arm.body.is_none(), arm.flags.len()));
        let path = core(target, stage);
        match &arms[..] {
            [] | [Arm { body: None, .. }] => _ = tree.files.remove(&path),
            [Arm { body: Some(body), .. }] => _ = tree.files.insert(path.clone(), body.clone()),
            _ => compose(tree, &path, arms),
        }
        let bodies = sources.iter().filter_map(|source| source.bodies[stage as usize].as_ref());
        if let Some(file) = tree.files.get_mut(&path) {
            for origin in bodies.flat_map(|body| &body.origins) {
                if !file.origins.contains(origin) {
                    file.origins.push(origin.clone());
                }
            }
        }
    }
}

/// The one of `class` to go on with, since nothing in a shader can tell its programs apart.
fn choose<'a>(tree: &mut Tree, target: &str, class: &[&'a Source]) -> &'a Source {
    let likes = |source: &Source| class.iter().filter(|other| other.is_like(source)).count();
    // Of equals, the last by name: that is the one that draws players, or the solid blocks.
    let rank =
        |source: &Source| (source.is_overridden(), likes(source), source.name.ends_with("solid"));
    let chosen = class.iter().copied().max_by_key(|source| rank(source)).unwrap_or(class[0]);
    let others = || class.iter().filter(|other| !other.is_like(chosen));
    let reached: Vec<_> =
        others().filter(|other| !other.is_overridden()).map(|other| &other.name).collect();
    if !reached.is_empty()
        && let Some(body) = chosen.bodies.iter().flatten().next()
    {
        let change =
            format!("`{target}` cannot tell `{}` from {}", chosen.name, quoted(reached, 5));
        let advice = "this shader now draws those too. If that shows, make it test for its own textures or colours";
        tree.flag_file(body, &[], &change, advice);
    }
    for lost in others() {
        let differing =
            lost.bodies.iter().zip(&chosen.bodies).filter(|(own, kept)| words(own) != words(kept));
        if let Some(body) = differing.filter_map(|(own, _)| own.as_ref()).next() {
            let change = format!(
                "`{target}` cannot tell `{}` from `{}`, whose shader is kept",
                lost.name, chosen.name
            );
            tree.flag_file(body, &[], &change, "copy what is different here into that one");
        }
    }
    chosen
}

fn compose(tree: &mut Tree, path: &str, mut arms: Vec<Arm>) {
    let name = path.rsplit('/').next().unwrap_or_default();
    let plain = PLAIN.get_file(name).and_then(|file| file.contents_utf8()).map(File::new);
    // The bodies go into the tree for a moment, so that their imports can be followed.
    let mut places = Vec::new();
    for arm in &mut arms {
        let Some(body) = arm.body.take().or(plain.clone()) else { return };
        let place = tree.free_path(&path.replace(stem(path), "folding"));
        tree.files.insert(place.clone(), body);
        places.push(place);
    }
    let (mut taken, mut shared) = (BTreeSet::new(), BTreeSet::new());
    for (arm, place) in arms.iter().zip(&places) {
        separate_includes(tree, place, &arm.name, &mut taken);
        shared.extend(
            tree.edges(place).into_iter().map(|edge| edge.to).filter(|to| is_shared(tree, to)),
        );
    }
    let bodies: Vec<File> = places.iter().filter_map(|place| tree.files.remove(place)).collect();
    let version = bodies.iter().filter_map(|body| body.model.version()).max();
    let mut text = format!("#version {}\n", version.unwrap_or(tree.release.loader.glsl_version));
    let mut extensions = BTreeSet::new();
    for File { model, .. } in &bodies {
        extensions.extend(plain_extensions(model).into_iter().map(|line| model.source(line)));
    }
    for line in extensions {
        text += &format!("{line}\n");
    }
    for (index, body) in bodies.iter().enumerate() {
        let later = arms[index + 1..].iter().flat_map(|arm| arm.flags.clone());
        let split = Split { yes: arms[index].flags.clone(), no: later.collect() };
        text += &match split.condition() {
            Some(condition) if index == 0 => format!("\n#if {}\n", condition.text()),
            Some(condition) if !condition.is_always() => format!("\n#elif {}\n", condition.text()),
            _ => "\n#else\n".into(),
        };
        if !body.origins.is_empty() {
            text += &format!("// This was {}.\n\n", arms[index].name);
        }
        text += without_heading(body, &shared).text().trim_start_matches('\u{feff}').trim();
        text.push('\n');
    }
    text += "\n#endif\n";
    if bodies[0].text().contains("\r\n") {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    tree.files.insert(path.into(), File::new(text));
    for include in shared.iter().rev() {
        tree.import_path(path, include);
    }
}

/// Whether the include at `path` stands by itself, so that all arms can share one import of it.
fn is_shared(tree: &Tree, path: &str) -> bool {
    tree.is_games_include(path) || path.contains("/include/ported/")
}

/// `#moj_import` expands a file only where it first stands, even in an arm that is not compiled.
/// So an arm gets copies of the includes that an earlier one has `taken`.
fn separate_includes(tree: &mut Tree, body: &str, name: &str, taken: &mut BTreeSet<String>) {
    let mut own = tree.closure(body).split_off(1);
    own.retain(|path| !is_shared(tree, path));
    let mut copies = BTreeMap::new();
    if own.iter().any(|path| taken.contains(path)) {
        for path in &own {
            let suffix = name.trim_start_matches("rendertype_");
            let copy = tree.free_path(&format!("{}_{suffix}.glsl", path.trim_end_matches(".glsl")));
            tree.files.insert(copy.clone(), tree.files[path].clone());
            copies.insert(path.clone(), copy);
        }
    }
    let paths: Vec<String> = copies.values().cloned().chain([body.to_owned()]).collect();
    tree.redirect(&paths, &copies);
    taken.extend(own);
}

fn without_heading(body: &File, shared: &BTreeSet<String>) -> File {
    body.edited(|rewrite| {
        let model = rewrite.model;
        for line in model.directives_of(DirectiveKind::Version) {
            rewrite.remove(line.tokens.clone());
        }
        for line in plain_extensions(model) {
            rewrite.remove(line);
        }
        for import in model.imports().filter_map(|import| target(&import, None)) {
            if shared.contains(&import) {
                remove_imports(rewrite, &import);
            }
        }
    })
}

/// A program that the game folds into another.
pub struct Folded {
    pub name: &'static str,
    /// What the pipelines that draw for it now define.
    pub flags: &'static [&'static str],
    /// The program whose shaders it takes if the pack has none for it.
    pub follows: Option<&'static str>,
}

pub fn fold_programs(tree: &mut Tree, target: &str, programs: &[Folded]) {
    let is_overridden =
        |program: &Folded| Stage::BOTH.iter().any(|&stage| tree.has(&core(program.name, stage)));
    if programs.iter().skip(1).any(is_overridden) {
        make_absolute(tree);
    }
    let mut sources: Vec<Source> = Vec::new();
    for Folded { name, flags, follows } in programs {
        let mut bodies = Stage::BOTH.map(|stage| tree.files.get(&core(name, stage)).cloned());
        let followed = sources.iter().find(|source| Some(source.name.as_str()) == *follows);
        if bodies.iter().all(Option::is_none)
            && let Some(followed) = followed
        {
            bodies = followed.bodies.clone();
        }
        let flags = flags.iter().map(|flag| flag.to_string()).collect();
        sources.push(Source { name: name.to_string(), flags, bodies });
    }
    if sources.iter().any(Source::is_overridden) {
        fold(tree, target, sources);
    }
}

/// Gives each of the programs that were folded into `source` its own copy again.
pub fn unfold(tree: &mut Tree, source: &str, programs: &[Folded]) {
    for stage in Stage::BOTH {
        let Some(file) = tree.files.get(&core(source, stage)).cloned() else { continue };
        for Folded { name, flags, .. } in programs {
            let defined = file.edited(|rewrite| {
                for flag in *flags {
                    rewrite.insert_after_version(&format!("#define {flag}"));
                }
            });
            tree.files.insert(core(name, stage), defined);
        }
    }
}
