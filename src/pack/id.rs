//! Resource ids such as `minecraft:core/sky`, and the file names that the game accepts.

use std::fmt::{self, Display};

use crate::game::Stage;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub namespace: String,
    pub path: String,
}

impl Id {
    pub fn minecraft(path: impl Into<String>) -> Self {
        Self { namespace: "minecraft".into(), path: path.into() }
    }

    /// The namespace is `minecraft` unless one is given.
    pub fn parse(text: &str) -> Option<Self> {
        let (namespace, path) = text.split_once(':').unwrap_or(("", text));
        let namespace = if namespace.is_empty() { "minecraft" } else { namespace };
        let is_legal = !namespace.contains('/') && is_legal_path(namespace) && is_legal_path(path);
        is_legal.then(|| Self { namespace: namespace.into(), path: path.into() })
    }

    /// The id of `file`, if it is `assets/<namespace>/<folder><path><extension>`.
    pub fn of_file(file: &str, folder: &str, extension: &str) -> Option<Self> {
        let (namespace, rest) = file.strip_prefix("assets/")?.split_once('/')?;
        let path = rest.strip_prefix(folder)?.strip_suffix(extension)?;
        Some(Self { namespace: namespace.into(), path: path.into() })
    }

    /// The reverse of [`Self::of_file`].
    pub fn file(&self, folder: &str, extension: &str) -> String {
        format!("assets/{}/{folder}{}{extension}", self.namespace, self.path)
    }

    /// The path of the shader that has this id and is of that `stage`.
    pub fn stage_file(&self, stage: Stage) -> String {
        self.file("shaders/", stage.extension())
    }
}

impl TryFrom<String> for Id {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text)
            .ok_or_else(|| format!("`{text}` is not an id, which holds only a-z, 0-9 and _-./"))
    }
}

impl Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.namespace, self.path)
    }
}

/// The game skips a file with any other character in its path, upper case included.
pub fn is_legal_path(path: &str) -> bool {
    path.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'/'))
}
