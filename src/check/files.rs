//! The pack as a container: its `pack.mcmeta`, and the names of its files.

use std::collections::HashSet;

use super::{Effect, Log};
use crate::diagnostic::{Severity, Span};
use crate::game::{RELEASES, Stage};
use crate::glsl::Sources;
use crate::pack::{Meta, Pack, is_legal_path};
use crate::{Result, Rule};

/// The folders below a namespace whose files `check` has a say in.
const FOLDERS: [&str; 4] = ["/shaders/", "/post_effect/", "/atlases/", "/textures/environment/"];
const EXTENSIONS: [&str; 5] = [".vsh", ".fsh", ".glsl", ".json", ".png"];

pub fn check(pack: &Pack, meta: &Result<Meta>, log: &mut Log) {
    let at = |path: &str| Span::of_file(pack.display(path));
    if let Some(zip) =
        pack.origin().filter(|it| it.is_file() && it.extension().is_none_or(|it| it != "zip"))
    {
        let error = Rule::PackLayout.error("a pack's name has to end in `.zip`, in lower case");
        log.add(error.at(Span::of_file(zip.display().to_string())), Effect::Unlisted);
    }
    for link in pack.links().take(20) {
        let error = Rule::Symlink.error("this is a symbolic link").at(at(link));
        log.add(
            error.hint("put the file itself here, since players would have to allow the link"),
            Effect::Unlisted,
        );
    }
    let meta = match meta {
        Ok(meta) => meta,
        Err(error) => return log.add(*error.clone(), Effect::Unlisted),
    };
    for fault in &meta.faults {
        let effect = match (fault.rule, fault.severity) {
            (Some(Rule::PackFormat), _) => Effect::Incompatible,
            (_, Severity::Error) if log.release.quirks.bad_overlay_hides_pack => Effect::Unlisted,
            (_, Severity::Error) => Effect::NoOverlays,
            _ => Effect::Skipped,
        };
        log.add(fault.clone(), effect);
    }
    let roots = meta.roots(log.release);
    for (path, message) in
        pack.paths().filter_map(|path| Some((path, bad_name(path, &roots)?))).take(100)
    {
        log.add(Rule::FileName.warning(message).at(at(path)), Effect::Skipped);
    }
}

/// Why the game passes over a file that was meant for it.
fn bad_name(path: &str, roots: &[String]) -> Option<&'static str> {
    if path.starts_with('/') || path.split(['/', '\\']).any(|part| part == "..") {
        return Some("this path leads outside the pack");
    }
    let inside =
        roots.iter().find_map(|root| path.strip_prefix(root)).filter(|it| !is_legal_path(it))?;
    let meant = inside.to_lowercase().replace('\\', "/");
    let matters = meant.starts_with("assets/")
        && !meant.contains("/.")
        && FOLDERS.iter().any(|folder| meant.contains(folder))
        && EXTENSIONS.iter().any(|extension| meant.ends_with(extension));
    matters.then_some(match inside.contains('\\') {
        true => {
            "this zip has `\\` between folders, where the game needs `/`; pack it with another tool"
        }
        false => "a file's path may hold only a-z, 0-9 and _-./",
    })
}

/// Warns of files in `minecraft/shaders` that the game would once have run, and no longer does.
pub fn check_unused(sources: &Sources, used: &HashSet<String>, log: &mut Log) {
    let (stack, release) = (sources.stack, log.release);
    let own = |path: &str| stack.find(path).filter(|file| !file.is_vanilla);
    for path in sources.paths().filter(|path| !used.contains(*path)) {
        let (Some(stage), Some(file)) = (Stage::of_path(path), own(path)) else { continue };
        let Some(name) = path
            .strip_prefix("assets/minecraft/shaders/core/")
            .filter(|_| !used.contains(&file.name()))
        else {
            continue;
        };
        let warning = Rule::UnusedOverride.warning(format!("nothing uses `core/{name}`"));
        let warning = warning.at(Span::of_file(file.name()));
        let stem = name.trim_end_matches(stage.extension());
        // A new file beside the one that it takes over from is there for newer releases.
        let is_predecessor = |old: &str| {
            RELEASES.iter().any(|later| later.successor(old) == Some(stem))
                && own(&format!("assets/minecraft/shaders/core/{old}{}", stage.extension()))
                    .is_some()
        };
        let current = release
            .stages()
            .filter_map(|it| it.file.strip_prefix("core/")?.strip_suffix(stage.extension()));
        if current.into_iter().any(is_predecessor) {
            continue;
        }
        let successor = release.successor(stem);
        let warning = match successor
            .map(|successor| format!("core/{successor}{}", stage.extension()))
        {
            // The old file is there for older releases.
            Some(successor) if own(&format!("assets/minecraft/shaders/{successor}")).is_some() => {
                continue;
            }
            Some(successor) => warning.hint(format!("`{successor}` has taken its place")),
            None => warning.suggest(
                name,
                release
                    .stages()
                    .filter_map(|it| it.file.strip_prefix("core/"))
                    .filter(|it| *it != name),
            ),
        };
        log.add(warning, Effect::Skipped);
    }
}
