//! Skies made for mods, as projects. Whatever cannot be kept is reported.

mod biome;
mod candidate;
mod converter;
mod files;
mod nuit;
mod optifine;

pub use biome::Biome;
pub use converter::LeftOut;

use super::Project;
use super::location::plain;
use crate::pack::Pack;
use crate::{Diagnostic, Result};
use converter::Converter;
use files::MAX_FILES;

/// A mod's sky as a project.
pub struct Converted {
    pub project: Project,
    /// How many layers were kept, and then each thing that was dropped or approximated.
    pub report: Vec<String>,
    pub left_out: Vec<LeftOut>,
    /// Every biome that a layer names, in order.
    pub biomes: Vec<String>,
}

pub fn has_sky(pack: &Pack) -> bool {
    pack.paths().map(plain).any(|path| optifine::is_layer(&path) || nuit::is_layer(&path))
}

/// Keeps the layers that show in `biome`, or else those that show over the plains.
pub fn convert(pack: &Pack, biome: Option<Biome>) -> Result<Converted> {
    let mut converter = Converter::new(pack, biome);
    let nuit_files = converter.files.paths_where(nuit::is_layer);
    let optifine_files = converter.files.paths_where(optifine::is_layer);
    let kind = if optifine_files.is_empty() { "Nuit" } else { "OptiFine" };
    if nuit_files.len().max(optifine_files.len()) > MAX_FILES {
        let cause = format!("it has more than {MAX_FILES} layers");
        return Err(Diagnostic::cannot("convert", pack.display(""), cause).into());
    }
    if optifine_files.is_empty() {
        nuit::convert(&mut converter, &nuit_files);
    } else {
        optifine::convert(&mut converter, &optifine_files);
        if !nuit_files.is_empty() {
            let count = nuit_files.len();
            converter.report.push(format!(
                "left out {count} Nuit files because the pack has an OptiFine sky too"
            ));
        }
    }
    converter.remark_on_biome();

    let biomes = converter.biome_names().into_iter().collect();
    let Converter { project, mut report, left_out, seen, .. } = converter;
    let kept = project.layers.len() + project.end.len();
    if kept == 0 {
        let error =
            Diagnostic::error(format!("no layer of `{}` can be converted", pack.display("")));
        return Err(report.into_iter().take(20).fold(error, Diagnostic::note).into());
    }
    report.insert(0, format!("kept {kept} of {seen} {kind} layers"));
    Ok(Converted { project, report, left_out, biomes })
}
