//! The ways in which OptiFine's files name a picture.

use crate::project::convert::files::Files;
use crate::project::location::plain;

/// The plain path of the picture that the file at `from` calls `named`. `home` is OptiFine's folder.
pub fn resolve(files: &Files, home: &str, from: &str, named: &str) -> String {
    let named = format!("{}.png", plain(named).trim_end_matches(".png"));
    if let Some(rest) = named.strip_prefix("./") {
        beside(from, rest)
    } else if let Some(rest) = named.strip_prefix("~/").or(named.strip_prefix('/')) {
        format!("{home}{rest}")
    } else {
        files.asset(named.trim_start_matches("assets/minecraft/"))
    }
}

/// As [`resolve`]. Packs that were moved from `mcpatcher` to `optifine` often keep the old paths,
/// so a picture that is not there is looked for beside the file.
pub fn find_texture(files: &Files, home: &str, from: &str, named: &str) -> String {
    let meant = resolve(files, home, from, named);
    let moved = beside(from, meant.rsplit('/').next().unwrap_or_default());
    if !files.contains(&meant) && files.contains(&moved) { moved } else { meant }
}

pub fn beside(path: &str, name: &str) -> String {
    format!("{}{name}", &path[..path.rfind('/').map_or(0, |slash| slash + 1)])
}
