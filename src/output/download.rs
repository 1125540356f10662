//! A zip as a server sends it.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha1::{Digest, Sha1};

use crate::diagnostic::printable;
use crate::{Diagnostic, Result};

/// The most that a client downloads (`DownloadedPackSource.MAX_PACK_SIZE_BYTES`).
const MAX_BYTES: u64 = 250 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Download {
    pub bytes: u64,
    /// In lower-case hexadecimal, as `server.properties` takes it.
    pub sha1: String,
}

impl Download {
    pub fn of(path: &Path) -> Result<Self> {
        Self::read(path).map_err(|cause| Diagnostic::cannot("read", path, cause).into())
    }

    fn read(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 18, File::open(path)?);
        let (mut hasher, mut bytes) = (Sha1::new(), 0);
        while let piece @ [_, ..] = file.fill_buf()? {
            let length = piece.len();
            hasher.update(piece);
            file.consume(length);
            bytes += length as u64;
        }
        let sha1 = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(Self { bytes, sha1 })
    }

    /// Says so if the game would refuse to download it.
    pub fn warning(&self) -> Option<Diagnostic> {
        let message = format!("the game downloads no pack of more than {} MiB", MAX_BYTES >> 20);
        let warning = Diagnostic::warning(message).note("players can still install it by hand");
        (self.bytes > MAX_BYTES).then_some(warning)
    }

    /// The lines that have a server send it from `url`.
    pub fn server_properties(&self, url: &str) -> String {
        // A backslash starts an escape in such a file, and a line's end would start another key.
        let url = printable(&url.trim().replace('\\', "\\\\"));
        format!("resource-pack={url}\nresource-pack-sha1={}", self.sha1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sha_1_is_that_of_the_standards_example() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "a".repeat(1_000_000)).unwrap();
        let sha1 = "34aa973cd4c4daa4f61eeb2bdbad27316534016f".into();
        assert_eq!(Download::of(file.path()).unwrap(), Download { bytes: 1_000_000, sha1 });
    }

    #[test]
    fn only_a_pack_past_the_games_limit_is_warned_of() {
        let of = |bytes| Download { bytes, sha1: String::new() }.warning();
        assert!(of(262_144_000).is_none() && of(262_144_001).is_some());
    }

    #[test]
    fn an_address_stays_one_value() {
        let url = "https://example.org/a\\b.zip?x=1\nop=me";
        let lines = Download { bytes: 1, sha1: "ab".into() }.server_properties(url);
        let read = java_properties::read(lines.as_bytes()).unwrap();
        assert_eq!((read.len(), read["resource-pack"].as_str()), (2, url));
    }
}
