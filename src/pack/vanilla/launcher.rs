//! Where launchers keep the game by default.

use std::env;
use std::path::{Path, PathBuf};

use crate::game::Release;

/// The official launcher's folder, which holds `resourcepacks`.
pub fn game_folder() -> Option<PathBuf> {
    official_folders().find(|folder| folder.is_dir())
}

fn official_folders() -> impl Iterator<Item = PathBuf> {
    let in_data = below(data_folder(), &[".minecraft", "minecraft"]);
    let in_home = &[".minecraft", ".var/app/com.mojang.Minecraft/.minecraft"];
    in_data.chain(below(env::home_dir(), in_home))
}

/// On Windows players know the game's folder as `%APPDATA%\.minecraft`, and some move it by
/// setting that variable.
fn data_folder() -> Option<PathBuf> {
    if cfg!(windows) { env::var_os("APPDATA").map(PathBuf::from) } else { dirs::data_dir() }
}

fn below(root: Option<PathBuf>, paths: &'static [&str]) -> impl Iterator<Item = PathBuf> {
    paths.iter().filter_map(move |path| Some(root.as_ref()?.join(path)))
}

/// Jars that may be `release`, going by their folder's name: it, its patches, and modded copies.
pub fn jars(release: &'static Release) -> impl Iterator<Item = PathBuf> {
    const IN_DATA: &[&str] = &[
        "PrismLauncher/libraries/com/mojang/minecraft",
        "multimc/libraries/com/mojang/minecraft",
        "ModrinthApp/meta/versions",
        "com.modrinth.theseus/meta/versions",
    ];
    const IN_HOME: &[&str] = &[
        ".var/app/org.prismlauncher.PrismLauncher/data/PrismLauncher/libraries/com/mojang/minecraft",
        "curseforge/minecraft/Install/versions",
        "Documents/curseforge/minecraft/Install/versions",
    ];
    let official = official_folders().map(|folder| folder.join("versions"));
    let others = below(data_folder(), IN_DATA).chain(below(env::home_dir(), IN_HOME));
    official.chain(others).flat_map(move |versions| jars_in(&versions, release))
}

/// `versions` holds a folder for each installed version. The last by name comes first.
fn jars_in(versions: &Path, release: &'static Release) -> Vec<PathBuf> {
    let Ok(entries) = versions.read_dir() else { return Vec::new() };
    let mut names: Vec<String> =
        entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| named_in(name) == Some(release));
    names.sort();
    let mut jars = Vec::new();
    for name in names.iter().rev() {
        let folder = versions.join(name);
        jars.push(folder.join(format!("{name}.jar")));
        jars.push(folder.join(format!("minecraft-{name}-client.jar")));
    }
    jars.retain(|jar| jar.is_file());
    jars
}

/// The release whose number `name` starts with, as `1.20.1-forge` and `1.18 Pre-release 1` do.
pub fn named_in(name: &str) -> Option<&'static Release> {
    let number = name.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next()?;
    Release::named(number).ok()
}
