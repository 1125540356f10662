//! Writes a pack as a folder, with a receipt that tells later whether it was changed.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path};
use std::sync::LazyLock;

use regex::Regex;

use crate::diagnostic::shown;
use crate::output::{folder_of, rename};
use crate::pack::files::walk_error;
use crate::pack::{META, Pack};
use crate::{Diagnostic, Result};

/// Lists what was written into a folder, so that nothing else there is ever replaced.
pub const RECEIPT: &str = ".skywright-files.json";
/// File managers leave these in any folder that they show.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// Each file's checksum, by its path.
type Receipt = BTreeMap<String, u32>;

pub fn write(pack: &Pack, path: &Path) -> io::Result<()> {
    // Replacing what a link points to keeps the link, which often leads into the game's folder.
    let path = &path.canonicalize().unwrap_or_else(|_| path.components().collect());
    let staging = tempfile::Builder::new().prefix(".skywright-").tempdir_in(folder_of(path))?;
    let new = staging.path().join("new");
    fs::create_dir(&new)?;
    let mut receipt = Receipt::new();
    for name in pack.paths_to_write() {
        let bytes = pack.read(name).map_err(|error| io::Error::other(error.message))?;
        create_in(&new, name)?.write_all(&bytes)?;
        receipt.insert(name.to_owned(), crc32fast::hash(&bytes));
    }
    fs::write(new.join(RECEIPT), serde_json::to_vec_pretty(&receipt)?)?;

    if !path.exists() {
        return rename(&new, path);
    }
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, &new, CWD, path, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    replace_in_steps(path, &new)
}

/// Makes the file `name` in `folder`, unless the disk would take that name for something else.
fn create_in(folder: &Path, name: &str) -> io::Result<File> {
    let refusal = |cause: &str| io::Error::other(format!("the name `{name}` {cause}"));
    if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(refusal("leads out of the folder"));
    }
    if cfg!(windows) && !name.split('/').all(is_allowed_on_windows) {
        return Err(refusal("is not allowed on Windows, so only a zip can hold it"));
    }
    let file = folder.join(name);
    fs::create_dir_all(folder_of(&file))?;
    File::create_new(file).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => {
            refusal("is the same as another to this disk, so only a zip can hold both")
        }
        _ => cause,
    })
}

/// By Microsoft's "Naming Files, Paths, and Namespaces". Windows would write `nul.png` to a device,
/// hide `a:b` in a file `a`, and drop a dot or a space from the end of a name.
fn is_allowed_on_windows(name: &str) -> bool {
    static FORBIDDEN: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r#"(?i)[<>:"\\|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)"#;
        Regex::new(pattern).expect("the pattern is valid")
    });
    !FORBIDDEN.is_match(name)
}

/// For Windows, and for disks that cannot exchange two folders at once. Until `new` is in place
/// the old folder lies in plain sight beside `path`, so a kill never hides the only copy.
fn replace_in_steps(path: &Path, new: &Path) -> io::Result<()> {
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(".old-");
    let aside = tempfile::Builder::new()
        .prefix(&prefix)
        .disable_cleanup(true)
        .make_in(folder_of(path), |aside| rename(path, aside))?;
    if let Err(cause) = rename(new, path) {
        rename(aside.path(), path)?;
        return Err(cause);
    }
    rename(aside.path(), &new.with_file_name("old"))
}

/// Refuses a folder whose loss no one can have meant, such as `resourcepacks` itself.
pub fn ensure_dispensable(folder: &Path) -> Result<()> {
    let refuse = |cause: &str, hint: &str| {
        Err(Diagnostic::cannot("replace", folder, cause).hint(hint).into())
    };
    let cannot_read = |cause| Diagnostic::cannot("read", folder, cause);
    if !folder.is_dir() {
        return refuse("it is a file", "only a name that ends in `.zip` is written as one file");
    }
    let whole = folder.canonicalize().map_err(cannot_read)?;
    let working = env::current_dir().and_then(fs::canonicalize);
    if working.is_ok_and(|working| working.starts_with(&whole)) {
        let hint = "name a folder or a zip of its own for the pack, as in `-o sky.zip`";
        return refuse("the command is running inside it", hint);
    }
    if folder.join(".git").exists() {
        return refuse("it holds a git repository", "choose another output");
    }
    let is_pack = folder.join(META).exists() || folder.join(RECEIPT).exists();
    if !is_pack && let Some(cause) = objection(folder).map_err(cannot_read)? {
        let inside = shown(folder.join("sky.zip"));
        let hint = format!("to put the pack inside it, write `-o {inside}`");
        return refuse(&format!("it is not a pack, and {cause}"), &hint);
    }
    Ok(())
}

/// Why the folder is not just as Skywright left it, if it is not.
pub fn objection(folder: &Path) -> io::Result<Option<String>> {
    let receipt = fs::read(folder.join(RECEIPT)).unwrap_or_default();
    let receipt: Receipt = serde_json::from_slice(&receipt).unwrap_or_default();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry.map_err(walk_error)?;
        let name = shown(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        let is_litter = LITTER.iter().any(|&litter| entry.file_name() == litter);
        if entry.file_type().is_dir() || name == RECEIPT || is_litter {
            continue;
        }
        let Some(&written) = receipt.get(&name) else {
            return Ok(Some(format!("Skywright did not write `{name}`")));
        };
        if !entry.file_type().is_file() || crc32fast::hash(&fs::read(entry.path())?) != written {
            return Ok(Some(format!("`{name}` was edited after it was built")));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_file_takes_the_place_of_another() {
        let root = tempfile::tempdir().unwrap();
        create_in(root.path(), "a/sky.png").unwrap();
        let ignores_case = root.path().join("a/Sky.png").exists();
        assert_eq!(create_in(root.path(), "a/Sky.png").is_err(), ignores_case);
        let error = create_in(root.path(), "a//sky.png").unwrap_err().to_string();
        assert!(error.contains("only a zip can hold"), "{error}");
    }

    #[test]
    fn names_that_windows_would_change_are_known() {
        for name in ["nul", "AUX.png", "com1.tar.gz", "a:b", "a\\b", "what?", "end.", "end "] {
            assert!(!is_allowed_on_windows(name), "{name}");
        }
        for name in ["null.png", "icon.png", "com10", ".hidden", "a b", "é"] {
            assert!(is_allowed_on_windows(name), "{name}");
        }
    }

    #[test]
    fn replacing_in_steps_leaves_the_new_folder_or_else_the_old_one() {
        let root = tempfile::tempdir().unwrap();
        let (path, new) = (root.path().join("sky"), root.path().join("staging/new"));
        fs::create_dir_all(path.join("before")).unwrap();
        assert!(replace_in_steps(&path, &new).is_err());
        assert!(path.join("before").exists());

        fs::create_dir_all(new.join("after")).unwrap();
        replace_in_steps(&path, &new).unwrap();
        assert!(path.join("after").exists() && !path.join("before").exists());
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
    }
}
