//! The files of a mod's pack, by plain paths: in lower case, and with `/` between folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use crate::cubemap::ImageFile;
use crate::diagnostic::SourceFile;
use crate::pack::Pack;
use crate::pack::json::{Json, Syntax};
use crate::project::location::{self, plain};

/// The most files of one kind that are read.
pub const MAX_FILES: usize = 1000;
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// Why a file or its layer is left out, in words that follow "as".
pub type Reason = String;

pub struct Files<'a> {
    pack: Arc<Pack>,
    /// Each file's name in the pack, by its plain path.
    names: BTreeMap<String, &'a str>,
    links: BTreeSet<&'a str>,
    /// What comes before `assets/`, in a zip that wraps the pack in a folder.
    pub root: String,
    /// The files that define OptiFine's animations, by the picture that they animate.
    pub animations: BTreeMap<String, Vec<String>>,
}

impl<'a> Files<'a> {
    pub fn of(pack: &'a Pack) -> Self {
        Self {
            pack: Arc::new(pack.clone()),
            names: pack.paths().map(|name| (plain(name), name)).collect(),
            links: pack.links().collect(),
            root: String::new(),
            animations: BTreeMap::new(),
        }
    }

    pub fn contains(&self, path: &str) -> bool {
        self.names.contains_key(path)
    }

    /// Leaves out the copies that macOS puts into zips.
    pub fn paths_where(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let is_litter = |path: &str| path.contains("__macosx/") || path.contains("/._");
        self.names.keys().filter(|path| is_wanted(path) && !is_litter(path)).cloned().collect()
    }

    /// The plain path of `namespace:path`, or of a bare path in the game's namespace.
    pub fn asset(&self, id: &str) -> String {
        let (namespace, path) = id.split_once(':').unwrap_or(("minecraft", id));
        plain(&format!("{}assets/{namespace}/{path}", self.root))
    }

    fn name(&self, path: &str) -> Result<&'a str, Reason> {
        match self.names.get(path) {
            None => Err(format!("there is no `{path}`")),
            Some(name) if self.links.contains(name) => Err(format!("`{name}` is a symbolic link")),
            Some(name) => Ok(name),
        }
    }

    pub fn text(&self, path: &str) -> Result<String, Reason> {
        let bytes = self.pack.read_within(self.name(path)?, MAX_TEXT_BYTES);
        Ok(encoding_rs::UTF_8.decode(&bytes.map_err(|error| error.message)?).0.into_owned())
    }

    /// Both mods read with a lenient Gson (Nuit's `SkyboxResourceListener`).
    pub fn json(&self, path: &str) -> Result<Value, Reason> {
        let file = SourceFile::new(path, self.text(path)?);
        let json = Json::parse(&file, Syntax::Lenient).map_err(|error| {
            let line = error.span.as_ref().map_or(1, |span| span.position_of(span.range.start).0);
            format!("its JSON is bad at line {line}: {}", error.message)
        })?;
        Ok(json.to_value())
    }

    /// The path by which a project reads the picture at `path`, through this pack alone.
    pub fn picture(&self, path: &str) -> Result<PathBuf, Reason> {
        Ok(self.located(self.name(path)?))
    }

    /// The picture at `path`, to look at now.
    pub fn image(&self, path: &str) -> Result<ImageFile, Reason> {
        Ok(ImageFile::in_pack(&self.pack, self.name(path)?))
    }

    /// As [`Self::picture`], for the folder that holds it.
    pub fn folder_of(&self, path: &str) -> PathBuf {
        self.located(path.rsplit_once('/').map_or("", |(folder, _)| folder))
    }

    fn located(&self, name: &str) -> PathBuf {
        location::in_pack(self.pack.origin().unwrap_or(Path::new("")), name)
    }

    /// The `.mcmeta` beside a picture, or else null.
    pub fn metadata(&self, texture: &str) -> Value {
        self.json(&format!("{texture}.mcmeta")).unwrap_or_default()
    }

    /// A remark for each animation of the sun or the moon at `texture`, which cannot be kept.
    pub fn animations_of(&self, texture: &str) -> Vec<String> {
        let mut definitions = self.animations.get(texture).cloned().unwrap_or_default();
        if !self.metadata(texture)["animation"].is_null() {
            definitions.push(format!("{texture}.mcmeta"));
        }
        let remark = |path| format!("shows a still picture, without the animation in `{path}`");
        definitions.iter().map(remark).collect()
    }
}
