//! The players whom a finding concerns.

use std::fmt::{self, Display};
use std::ops::{BitOr, Sub};

use crate::game::{Api, Release, Releases};

/// Releases, each on some of its graphics APIs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Targets {
    /// By [`Api::BOTH`].
    releases: [Releases; 2],
}

impl Targets {
    /// Those of `releases` that can run on one of `apis`.
    pub fn new(releases: Releases, apis: &[Api]) -> Self {
        let on = |api| {
            let has_api = |release: &&Release| {
                release.loader.backends.iter().any(|backend| backend.apis().contains(&api))
            };
            releases.iter().filter(has_api).filter(|_| apis.contains(&api)).collect()
        };
        Self { releases: Api::BOTH.map(on) }
    }

    pub fn on(self, api: Api) -> Releases {
        self.releases[api as usize]
    }

    /// The releases that are concerned on any API.
    pub fn releases(self) -> Releases {
        self.releases.into_iter().collect()
    }

    pub fn is_empty(self) -> bool {
        self.releases().is_empty()
    }
}

/// Every player of these releases.
impl From<Releases> for Targets {
    fn from(releases: Releases) -> Self {
        Self::new(releases, &Api::BOTH)
    }
}

impl BitOr for Targets {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { releases: Api::BOTH.map(|api| self.on(api) | other.on(api)) }
    }
}

impl Sub for Targets {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { releases: Api::BOTH.map(|api| self.on(api) - other.on(api)) }
    }
}

/// Names an API only for the releases whose other API is spared.
impl Display for Targets {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_part = (Self::from(self.releases()) - *self).releases();
        let mut parts = Vec::new();
        if self.releases() != in_part {
            parts.push((self.releases() - in_part).to_string());
        }
        for api in Api::BOTH {
            let releases = self.on(api) & in_part;
            if !releases.is_empty() {
                parts.push(format!("{releases} with {api}"));
            }
        }
        formatter.write_str(&parts.join(", and "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_read_as_ranges_with_an_api_only_where_it_matters() {
        let targets = |text: &str, api| Targets::new(text.parse().unwrap(), &[api]);
        let opengl = targets("1.21.6..26.3", Api::OpenGl);
        assert_eq!(opengl.to_string(), "1.21.6 to 26.1, and 26.2 to 26.3 with OpenGL");
        let vulkan = targets("1.21.6..26.3", Api::Vulkan);
        assert_eq!(vulkan.to_string(), "26.2 to 26.3 with Vulkan");
        assert_eq!((opengl | vulkan).to_string(), "1.21.6 to 26.3");
    }
}
