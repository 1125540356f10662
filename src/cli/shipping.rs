//! What every command that writes a pack does about it: the options, and the lines that follow.

use std::path::{Path, PathBuf};

use indicatif::HumanBytes;
use skywright::diagnostic::{printable, shown};
use skywright::output::{Download, ensure_not_an_input, ensure_outside};
use skywright::pack::{Overwrite, is_zip};
use skywright::{Diagnostic, Result};

use super::terminal;

#[derive(clap::Args)]
pub struct ShippingArgs {
    /// Replace a pack that Skywright did not write, or that you have edited
    #[arg(long)]
    force: bool,
    /// Print the lines for server.properties. URL is where players will download the zip
    #[arg(long, value_name = "URL")]
    server_properties: Option<String>,
}

impl ShippingArgs {
    pub fn overwrite(&self) -> Overwrite {
        if self.force { Overwrite::AnyPack } else { Overwrite::Untouched }
    }

    /// Whether the user has said where players will download the pack.
    pub fn has_address(&self) -> bool {
        self.server_properties.is_some()
    }

    /// Refuses if the pack cannot go to `path`, so that no work is done in vain. It may replace
    /// none of `inputs`, and lie inside none of `packs`.
    pub fn permit(&self, path: &Path, inputs: &[PathBuf], packs: &[PathBuf]) -> Result<()> {
        ensure_not_an_input(path, inputs)?;
        ensure_outside(path, packs)?;
        if self.server_properties.is_some() && !is_zip(path) {
            let error = Diagnostic::cannot("write", path, "a server can send only a zip");
            return Err(error.hint("choose an output whose name ends in `.zip`").into());
        }
        self.overwrite().permit(path)
    }

    /// Says that a resource pack was written to `path`, and what a server needs to know of it.
    pub fn announce(&self, path: &Path) -> Result<()> {
        let Some(download) = announce(path)? else { return Ok(()) };
        download.warning().iter().for_each(terminal::report);
        if let Some(url) = &self.server_properties {
            terminal::print(format!("for server.properties:\n{}", download.server_properties(url)));
        }
        Ok(())
    }
}

/// Says that a pack was written to `path`, with its SHA-1 if it is a zip.
pub fn announce(path: &Path) -> Result<Option<Download>> {
    let name = printable(&shown(path));
    if !is_zip(path) {
        terminal::print(format!("wrote {name}"));
        return Ok(None);
    }
    let download = Download::of(path)?;
    let size = HumanBytes(download.bytes);
    terminal::print(format!("wrote {name} ({size})\n  SHA-1 {}", download.sha1));
    Ok(Some(download))
}
