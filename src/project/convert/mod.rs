//! Skies made for mods, as projects. Whatever cannot be kept is reported.

mod keyframes;
mod nuit;
mod optifine;

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Images, LayerSpec, Project};
use crate::cubemap::Layout;
use crate::diagnostic::printable;
use crate::game::sky::Dimension;
use crate::game::sky::day::MOON_PHASES;
use crate::generate::{Body, MAX_LAYERS, Number};
use crate::pack::Pack;
use crate::{Diagnostic, Result};

const MAX_TEXT_BYTES: u64 = 1 << 20;
/// The most layer files that are read.
const MAX_FILES: usize = 1000;

/// Why a layer is left out.
type Dropped = String;

pub fn has_sky(pack: &Pack) -> bool {
    pack.paths().map(plain).any(|path| optifine::place_of(&path).is_some() || nuit::is_layer(&path))
}

/// The project, and a report whose first line says how many layers were kept.
pub fn convert(pack: &Pack) -> Result<(Project, Vec<String>)> {
    let paths = pack.paths().map(|path| (plain(path), path)).collect();
    let mut converter = Converter {
        pack,
        paths,
        root: String::new(),
        project: Project::default(),
        report: Vec::new(),
        seen: 0,
    };
    converter.project.sky.sun = Body::Keep;
    // The layers say for themselves what rain does to them.
    converter.project.sky.rain_grey = Number::ZERO;
    let nuit_files: Vec<_> =
        converter.paths.keys().filter(|path| nuit::is_layer(path)).cloned().collect();
    let kind =
        if optifine::convert(&mut converter) {
            converter.report.extend((!nuit_files.is_empty()).then(|| {
                format!("left out {} Nuit files in favour of OptiFine's", nuit_files.len())
            }));
            "OptiFine"
        } else {
            nuit::convert(&mut converter, &nuit_files);
            "Nuit"
        };
    converter.keep_bodies();

    let Converter { project, mut report, seen, .. } = converter;
    let kept = project.layers.len() + project.end.len();
    if kept == 0 {
        let error =
            Diagnostic::error(format!("no layer of `{}` can be converted", pack.display("")));
        return Err(report.into_iter().take(20).fold(error, Diagnostic::note).into());
    }
    report.insert(0, format!("kept {kept} of {seen} {kind} layers"));
    Ok((project, report))
}

/// Packs for mods are often made on disks that ignore letter case.
fn plain(path: &str) -> String {
    path.replace('\\', "/").to_lowercase()
}

struct Converter<'a> {
    pack: &'a Pack,
    /// Each file's real path by its plain one.
    paths: BTreeMap<String, &'a str>,
    /// What comes before `assets/`, in a zip that wraps the pack in a folder.
    root: String,
    project: Project,
    report: Vec<String>,
    seen: usize,
}

impl Converter<'_> {
    fn text(&self, path: &str) -> Result<String, Dropped> {
        let real = self
            .paths
            .get(path)
            .filter(|_| self.seen <= MAX_FILES)
            .ok_or("there are too many files")?;
        let bytes = self.pack.read_within(real, MAX_TEXT_BYTES).map_err(|error| error.message)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    /// The place on disk of the file whose plain path is `path`.
    fn file(&self, path: &str) -> Option<PathBuf> {
        self.paths.get(&plain(path)).map(|real| self.pack.display(&real.replace('\\', "/")).into())
    }

    /// The plain path of `namespace:path`, or of a bare path in the game's namespace.
    fn asset(&self, id: &str) -> String {
        let (namespace, path) = id.split_once(':').unwrap_or(("minecraft", id));
        plain(&format!("{}assets/{namespace}/{path}", self.root))
    }

    /// A layer that shows `images` exactly as the mods do. `texture` is one of them.
    fn layer(&self, name: &str, images: Images, texture: &str) -> LayerSpec {
        let metadata = self.text(&format!("{}.mcmeta", plain(texture))).ok();
        let metadata: serde_json::Value =
            metadata.and_then(|it| serde_json::from_str(&it).ok()).unwrap_or_default();
        LayerSpec {
            name: Some(name.into()),
            layout: matches!(images, Images::One(_)).then_some(Layout::Optifine),
            keep_orientation: true,
            nearest: metadata["texture"]["blur"] != true,
            ..LayerSpec::new(images)
        }
    }

    /// Keeps or drops one layer, and reports all that was said of it.
    fn add(
        &mut self,
        name: &str,
        dimension: Dimension,
        outcome: Result<(LayerSpec, Vec<String>), Dropped>,
    ) {
        self.seen += 1;
        let layers = match dimension {
            Dimension::Overworld => &mut self.project.layers,
            Dimension::End => &mut self.project.end,
        };
        let remarks = match outcome {
            Ok(_) if layers.len() == MAX_LAYERS => {
                vec![format!("dropped, as a sky holds {MAX_LAYERS} layers")]
            }
            Ok((layer, mut remarks)) => {
                if dimension == Dimension::End && layer.fade.is_some() {
                    remarks.push(
                        "fades by the world's age, as the End has no sun to tell the hour by"
                            .into(),
                    );
                }
                layers.push(layer);
                remarks
            }
            Err(reason) => vec![format!("dropped, as {reason}")],
        };
        self.report.extend(remarks.iter().map(|remark| printable(&format!("{name}: {remark}"))));
    }

    /// The pack's own sun and moon, in either of the places that releases have had them.
    fn keep_bodies(&mut self) {
        let texture =
            |name: &str| self.file(&self.asset(&format!("textures/environment/{name}.png")));
        let sun = texture("celestial/sun").or_else(|| texture("sun"));
        let phases: Option<Vec<_>> =
            MOON_PHASES.iter().map(|it| texture(&format!("celestial/moon/{it}"))).collect();
        let moon = phases
            .and_then(|it| Some(it[0].parent()?.to_owned()))
            .or_else(|| texture("moon_phases"));
        for (body, picture) in
            [(&mut self.project.sky.sun, sun), (&mut self.project.sky.moon, moon)]
        {
            if let (Body::Keep, Some(picture)) = (&body, picture) {
                *body = Body::Replace(picture);
            }
        }
    }
}

/// The shaders cannot tell the biome, so a layer is kept if it shows over the plains.
fn over_plains<'a>(
    mut biomes: impl Iterator<Item = &'a str>,
    excludes: bool,
) -> Result<String, Dropped> {
    match biomes.any(|biome| biome.trim_start_matches("minecraft:").eq_ignore_ascii_case("plains"))
        != excludes
    {
        true => Ok("shows in every biome, as shaders cannot tell them apart".into()),
        false => Err("it is for other biomes than plains, which shaders cannot tell apart".into()),
    }
}

/// Sets a layer's weather, given whether the mod shows it when clear, in rain and in thunder.
fn set_weather(
    layer: &mut LayerSpec,
    [clear, rain, thunder]: [bool; 3],
) -> Result<Option<String>, Dropped> {
    let shown = crate::generate::Weather::ALL.into_iter().zip([clear, rain]);
    layer.weather = shown.filter_map(|(weather, shows)| shows.then_some(weather)).collect();
    if layer.weather.is_empty() {
        return Err(
            "it shows in neither clear weather nor rain, and shaders cannot tell thunder".into()
        );
    }
    Ok((rain != thunder)
        .then(|| "takes thunder for rain, as shaders cannot tell them apart".into()))
}
