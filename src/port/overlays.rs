//! Writes the ported files into a pack: each once, in an overlay for the releases that share it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::file::{File, stand_in};
use super::programs::in_use;
use super::tree::{Tree, games_file, is_json, own_files};
use crate::check;
use crate::diagnostic::{SourceFile, Span};
use crate::game::{Release, Releases, Run, Stage};
use crate::pack::{Formats, META, Manifest, Meta, Overlay, Pack, PackKind, formats_of};
use crate::rewrite::free_name;
use crate::{Diagnostic, Result};

/// A file that the port writes.
pub struct Written {
    /// Its name is its path in the pack.
    pub new: Arc<SourceFile>,
    /// What it was made from: the file for the release before, or the author's.
    pub base: Option<Arc<SourceFile>>,
}

/// One text of a file, and the releases that get it.
struct Variant {
    file: File,
    releases: Releases,
}

fn formats(releases: Releases) -> Formats {
    let major =
        |release: Option<&Release>| release.map_or(0, |release| release.resource_format.major);
    formats_of(major(releases.oldest()), major(releases.newest()))
}

fn with_manifest(pack: &Pack, manifest: &Manifest) -> Result<Pack> {
    let mut metadata = Meta::of(pack)?.to_value();
    manifest.write_into(&mut metadata);
    let mut pack = pack.clone();
    pack.insert(META, format!("{metadata:#}\n"));
    Ok(pack)
}

/// `pack` with its formats widened to `served`. An overlay that reached the pack's old end reaches
/// the new one, since it may hold models or textures that the new releases need too.
pub fn widened(pack: &Pack, served: Releases) -> Result<Pack> {
    let mut manifest = Meta::of(pack)?.manifest();
    let (old, wanted) = (manifest.formats.clone(), formats(served));
    let (start, end) = (*old.start().min(wanted.start()), *old.end().max(wanted.end()));
    for Overlay { formats, .. } in &mut manifest.overlays {
        if formats.start() <= old.end() && formats.end().major >= old.end().major {
            *formats = *formats.start()..=end.max(*formats.end());
        }
    }
    with_manifest(pack, &Manifest { formats: start..=end, ..manifest })
}

/// `pack` with overlays that give each release its tree.
pub fn add(
    pack: &Pack,
    trees: &[Tree],
    options: &check::Options,
    todos: &mut Vec<Diagnostic>,
) -> Result<(Pack, Vec<Written>)> {
    let served: Releases = trees.iter().map(|tree| tree.release).collect();
    let widened = widened(pack, served)?;
    let mut manifest = Meta::of(&widened)?.manifest();
    let (mut folders, mut written) = (BTreeMap::new(), Vec::new());
    for (path, variants) in variants(&widened, trees, options, todos)? {
        let mut base = variants[0].file.origins.first().cloned();
        for Variant { file, releases } in variants {
            for Run { first, last } in releases.runs() {
                let folder =
                    folders.entry([first, last]).or_insert_with(|| folder_name(pack, first, last));
                let new = SourceFile::new(format!("{folder}/{path}"), file.text());
                written.push(Written { new: new.clone(), base: base.replace(new) });
            }
        }
    }
    for ([first, last], directory) in folders {
        let formats = formats(Releases::between(first, last));
        manifest.overlays.push(Overlay { directory, formats });
    }
    let mut ported = with_manifest(pack, &manifest)?;
    for Written { new, .. } in &written {
        ported.insert(&new.name, new.text.as_str());
    }
    Ok((ported, written))
}

/// What each path has to hold where `pack` does not show that already, in the order of the port.
fn variants(
    pack: &Pack,
    trees: &[Tree],
    options: &check::Options,
    todos: &mut Vec<Diagnostic>,
) -> Result<BTreeMap<String, Vec<Variant>>> {
    let mut by_path: BTreeMap<String, Vec<Variant>> = BTreeMap::new();
    for tree in trees {
        let beneath = Tree::of(pack, tree.release)?;
        let mut files = tree.files.clone();
        files.extend(covers(tree, &beneath, options, todos));
        for (path, file) in files {
            if beneath.files.get(&path).is_some_and(|old| old.text() == file.text()) {
                continue;
            }
            let variants = by_path.entry(path).or_default();
            match variants.iter_mut().find(|known| known.file.text() == file.text()) {
                Some(known) => known.releases.insert(tree.release),
                None => variants.push(Variant { file, releases: tree.release.into() }),
            }
        }
    }
    Ok(by_path)
}

fn folder_name(pack: &Pack, first: &Release, last: &Release) -> String {
    let name = if first == last {
        first.name.to_owned()
    } else {
        format!("{}-{}", first.name, last.last_name())
    };
    free_name(&name, "_", |name| pack.paths_under(&format!("{name}/")).next().is_none())
}

/// An overlay cannot delete. These are the files that cover what lies `beneath` it and would do harm.
fn covers(
    tree: &Tree,
    beneath: &Tree,
    options: &check::Options,
    todos: &mut Vec<Diagnostic>,
) -> Vec<(String, File)> {
    let release = tree.release;
    let mut visible = beneath.clone();
    visible.files.extend(tree.files.clone());
    let used = in_use(&visible, release);
    let mut covers = Vec::new();
    for (path, stale) in beneath.files.iter().filter(|(path, _)| !tree.has(path)) {
        let is_games = |path: &str| games_file(release, path).is_some();
        let is_missing = |path: &str| !visible.has(path) && !is_games(path);
        if used.contains(path) && (is_games(path) || is_json(path)) {
            let vanilla = options.vanilla_for(release);
            let Some(games) = File::of_game(&vanilla, path) else { continue };
            let draws =
                Stage::of_path(path).is_none() || games.model.global("stand_in_draw").is_some();
            if vanilla.origin().is_none()
                && !draws
                && let Some(origin) = stale.origins.first()
            {
                let todo =
                    Diagnostic::error("a later release uses this name for a different shader")
                        .at(Span::of_file(&origin.name))
                        .hint(
                            "rename or delete this file, or name the later jars with `--vanilla`",
                        );
                if !todos.contains(&todo) {
                    todos.push(todo);
                }
            }
            covers.push((path.clone(), games));
        } else if path.contains("/post_effect/") && stand_in(release, path).is_none() {
            // The game parses every effect, even one that it no longer runs.
            covers.push((path.clone(), File::new("{ \"passes\": [] }\n")));
        } else if release.loader.imports.expand_unused_files
            && Stage::of_path(path).is_some()
            && visible.edges(path).iter().any(|edge| is_missing(&edge.to))
        {
            let text = "#version 150\n// Not used on this release. It covers an older file whose imports are gone.\n";
            covers.push((path.clone(), File::new(text)));
        }
    }
    covers
}

/// A pack with no overlays, for `tree`'s release alone. All but the shaders are as `from` sees them.
pub fn flat(pack: &Pack, tree: &Tree, from: &'static Release) -> Result<(Pack, Vec<Written>)> {
    let meta = Meta::of(pack)?;
    let releases = tree.release.into();
    let manifest =
        Manifest { kind: PackKind::Resources, formats: formats(releases), overlays: Vec::new() };
    let mut flat = with_manifest(pack, &manifest)?;
    let overlays = meta.manifest().overlays;
    for overlay in &overlays {
        pack.paths_under(&format!("{}/", overlay.directory)).for_each(|path| flat.remove(path));
    }
    let seen_by = if meta.declares(tree.release) { tree.release } else { from };
    let mut roots = meta.roots(seen_by);
    roots.reverse();
    for root in roots.iter().filter(|root| !root.is_empty()) {
        for path in pack.paths_under(&format!("{root}assets/")) {
            flat.copy_from(&path[root.len()..], pack, path);
        }
    }
    own_files(&flat, tree.release)?.keys().for_each(|path| flat.remove(path));
    let mut written = Vec::new();
    for (path, file) in &tree.files {
        flat.insert(path, file.text());
        let new = SourceFile::new(path, file.text());
        written.push(Written { new, base: file.origins.first().cloned() });
    }
    Ok((flat, written))
}
