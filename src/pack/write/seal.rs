//! Tells whether a zip is just as Skywright wrote it.
//!
//! A zip ends in a comment, which the game does not read. Ours is a checksum of all before it.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use zip::{DateTime, ZipArchive};

const MAKER: &str = "Skywright ";
pub const LENGTH: u16 = MAKER.len() as u16 + 8;

pub fn text(checksum: u32) -> String {
    format!("{MAKER}{checksum:08x}")
}

/// Why the zip is not just as Skywright left it, if it is not.
pub fn objection(path: &Path) -> io::Result<Option<String>> {
    if path.metadata()?.len() == 0 || is_sealed(path)? {
        return Ok(None);
    }
    let not_ours = Ok(Some("Skywright did not write it".into()));
    let Ok(mut zip) = ZipArchive::new(BufReader::new(File::open(path)?)) else { return not_ours };
    let was_sealed = zip.comment().starts_with(MAKER.as_bytes());
    let names: Vec<String> =
        zip.file_names_raw().map(|name| String::from_utf8_lossy(name).into()).collect();
    let is_ours =
        |name: &String| name.contains("assets/skywright/") || name.contains("data/skywright/");
    if !was_sealed && !names.iter().any(is_ours) {
        return not_ours;
    }
    for (index, name) in names.iter().enumerate() {
        // Skywright dates no file, and every program that edits a zip does.
        let entry = zip.by_index_raw(index);
        let is_undated =
            entry.is_ok_and(|entry| entry.last_modified() == Some(DateTime::default()));
        let may_be_ours = was_sealed || FIRST_VERSIONS_FILE.is_match(name);
        if !is_undated || !may_be_ours {
            return Ok(Some(format!("`{name}` was added or edited after it was built")));
        }
    }
    let is_from_first_version = !was_sealed && names.is_sorted();
    if is_from_first_version {
        return Ok(None);
    }
    Ok(Some("it was changed after it was built".into()))
}

fn is_sealed(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len().saturating_sub(LENGTH.into());
    let mut before = BufReader::with_capacity(1 << 18, file.by_ref().take(length));
    let mut summed = flate2::CrcWriter::new(io::sink());
    io::copy(&mut before, &mut summed)?;
    let expected = text(summed.crc().sum());
    let mut comment = Vec::new();
    file.read_to_end(&mut comment)?;
    Ok(comment == expected.as_bytes())
}

/// Skywright 0.1 left no seal. Its zips hold only these files, undated and in order.
static FIRST_VERSIONS_FILE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)^(?:[0-9.-]+/)?(?:
          pack\.(?:mcmeta|png)
        | (?:assets|data)/skywright/(?:shaders/include|textures/sky|timeline)/[^/]+
        | data/minecraft/tags/timeline/in_overworld\.json
        | assets/minecraft/(?:
              atlases/celestials\.json
            | shaders/include/skybox_config\.glsl
            | shaders/core/(?:sky|sky_occluder|stars|position_(?:color|tex|tex_color))\.[vf]sh
            | textures/environment/(?:end_sky\.png(?:\.mcmeta)?|celestial/moon/[a-z_]+\.png)))$";
    Regex::new(pattern).expect("the pattern is valid")
});
