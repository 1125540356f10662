//! What a client jar's `version.json` says of it.

use serde_json::Value;

use super::launcher;
use crate::game::{Format, Release};
use crate::pack::Pack;

#[derive(Debug)]
pub struct Version {
    /// Such as `1.21.4`, `26.3-snapshot-9` or `24w14a`.
    pub id: String,
    /// Whether it is a release, and no snapshot or pre-release.
    pub is_stable: bool,
    pub resource_format: Option<Format>,
    pub data_format: Option<Format>,
}

impl Version {
    pub fn of(jar: &Pack) -> Option<Self> {
        let json: Value = serde_json::from_slice(&jar.read("version.json").ok()?).ok()?;
        Some(Self {
            id: json["id"].as_str()?.to_owned(),
            is_stable: json["stable"] != false,
            resource_format: format(&json["pack_version"], "resource"),
            data_format: format(&json["pack_version"], "data"),
        })
    }

    /// The release that this is, or is a preview of.
    pub fn release(&self) -> Option<&'static Release> {
        launcher::named_in(&self.id)
    }

    /// Whether its shaders can be trusted to be those of `release`. A preview's may differ, so one
    /// counts only while previews are all that is known of the release.
    pub fn can_stand_for(&self, release: &Release) -> bool {
        let is_as_new = self.resource_format == Some(release.resource_format);
        self.release() == Some(release) && (self.is_stable || (release.provisional && is_as_new))
    }
}

/// One number up to 1.16.5, one for each `kind` up to 1.21.8, and then a major and a minor for each.
fn format(stated: &Value, kind: &str) -> Option<Format> {
    let number = |value: &Value| u32::try_from(value.as_u64()?).ok();
    let major =
        [stated, &stated[kind], &stated[format!("{kind}_major")]].into_iter().find_map(number)?;
    Some(Format::new(major, number(&stated[format!("{kind}_minor")]).unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preview_stands_only_for_a_release_that_is_known_from_previews_alone() {
        let can_stand = |id: &str, is_stable, major, name| {
            let resource_format = Some(Format::new(major, 0));
            let version = Version { id: id.into(), is_stable, resource_format, data_format: None };
            version.can_stand_for(Release::named(name).unwrap())
        };
        assert!(can_stand("1.21.1", true, 34, "1.21"));
        assert!(!can_stand("1.21.11", true, 75, "1.21"));
        assert!(!can_stand("26.2-rc-1", false, 88, "26.2"));
        assert!(can_stand("26.4-pre-1", false, 104, "26.4"));
        assert!(!can_stand("26.4-snapshot-1", false, 98, "26.4"));
    }
}
