//! Writes the ported files into a pack: each once, in an overlay for the releases that share it.

use std::collections::BTreeMap;

use super::imports::stand_in;
use super::tree::{File, Tree, games_file, is_json, own_files};
use crate::check;
use crate::diagnostic::Span;
use crate::game::{Release, Releases, Stage};
use crate::pack::{META, Manifest, Meta, Overlay, Pack, PackKind, formats_of};
use crate::rewrite::free_name;
use crate::{Diagnostic, Result};

/// A file that the port writes.
pub struct Written {
    /// Its path in the pack.
    pub path: String,
    pub text: String,
    /// The name and the text of what it was made from: the file for the release before, or the author's.
    pub base: Option<(String, String)>,
}

fn formats(releases: Releases) -> crate::pack::Formats {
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

/// Widens the pack's formats to `served`. An overlay that reached the pack's old edge reaches the
/// new one, since it may hold models or textures that the new releases need too.
fn widened(mut manifest: Manifest, served: Releases) -> Manifest {
    let (old, wanted) = (manifest.formats.clone(), formats(served));
    let (start, end) = (*old.start().min(wanted.start()), *old.end().max(wanted.end()));
    for Overlay { formats, .. } in &mut manifest.overlays {
        if formats.start() <= old.end() && formats.end().major >= old.end().major {
            *formats = *formats.start()..=end.max(*formats.end());
        }
    }
    Manifest { formats: start..=end, ..manifest }
}

/// `pack` with overlays that give each release its tree.
pub fn add(
    pack: &Pack,
    trees: &[Tree],
    options: &check::Options,
    todos: &mut Vec<Diagnostic>,
) -> Result<(Pack, Vec<Written>)> {
    let served: Releases = trees.iter().map(|tree| tree.release).collect();
    let mut manifest = widened(Meta::of(pack)?.manifest(), served);
    let widened = with_manifest(pack, &manifest)?;
    // Each text of each file, with the releases that need it, in the order of the port.
    let mut versions: BTreeMap<String, Vec<(File, Releases)>> = BTreeMap::new();
    for tree in trees {
        let beneath = Tree::of(&widened, tree.release)?;
        for (path, file) in
            tree.files.clone().into_iter().chain(covers(tree, &beneath, options, todos))
        {
            if beneath.files.get(&path).is_some_and(|old| old.text() == file.text()) {
                continue;
            }
            let versions = versions.entry(path).or_default();
            match versions.iter_mut().find(|(known, _)| known.text() == file.text()) {
                Some((_, releases)) => releases.insert(tree.release),
                None => versions.push((file, [tree.release].into_iter().collect())),
            }
        }
    }
    let (mut folders, mut written) = (BTreeMap::new(), Vec::<Written>::new());
    for (path, versions) in versions {
        let mut base =
            versions[0].0.origins.first().map(|origin| (origin.name.clone(), origin.text.clone()));
        for (file, releases) in versions {
            for run in releases.runs() {
                let folder = folders
                    .entry((run.first, run.last))
                    .or_insert_with(|| folder_name(pack, run.first, run.last));
                let (path, text) = (format!("{folder}/{path}"), file.text().to_owned());
                let base = base.replace((path.clone(), text.clone()));
                written.push(Written { path, text, base });
            }
        }
    }
    manifest.overlays.extend(folders.into_iter().map(|((first, last), directory)| Overlay {
        directory,
        formats: formats(Releases::between(first, last)),
    }));
    let mut ported = with_manifest(pack, &manifest)?;
    written.iter().for_each(|file| ported.insert(&file.path, file.text.as_str()));
    Ok((ported, written))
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
    let used = super::programs::in_use(&visible, release);
    let mut covers = Vec::new();
    for (path, stale) in beneath.files.iter().filter(|(path, _)| !tree.has(path)) {
        let is_games = |path: &str| games_file(release, path).is_some();
        let is_missing = |path: &str| !visible.has(path) && !is_games(path);
        if used.contains(path) && (is_games(path) || is_json(path)) {
            let vanilla = options.vanilla_for(release);
            let Some(games) = File::of_game(&vanilla, path) else { continue };
            let draws =
                Stage::of_path(path).is_none() || games.model.global("stand_in_draw").is_some();
            if let Some(origin) =
                stale.origins.first().filter(|_| vanilla.origin().is_none() && !draws)
            {
                let todo =
                    Diagnostic::error("a later release uses this name for a different shader")
                        .at(Span::of_file(&origin.name))
                        .hint(
                            "rename or delete this file, or name the later jars with `--vanilla`",
                        );
                todos.extend((!todos.contains(&todo)).then_some(todo));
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
    let releases = [tree.release].into_iter().collect();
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
        let base = file.origins.first().map(|origin| (origin.name.clone(), origin.text.clone()));
        written.push(Written { path: path.clone(), text: file.text().to_owned(), base });
    }
    Ok((flat, written))
}
