//! Writes one release's shaders from the templates in `templates/sky`.
//!
//! Each core file is a host, which draws as the game's own shader does, followed by a guest, which
//! draws the sky. The guest's work lies in includes that are the same for every release.

mod guest;
mod host;
mod includes;
mod program;
mod role;
mod table;
mod uniforms;
mod values;

use std::collections::BTreeSet;

use super::overlays::Files;
use super::paths::CONFIG;
use super::plan::Plan;
use crate::game::{Release, Stage};
pub use guest::{Guest, Host};
use host::OwnHost;
use includes::include_path;
use role::Role;
use values::Values;

const CORE: &str = "assets/minecraft/shaders/core";

/// The shaders of one sky.
pub struct Shaders<'a> {
    plan: &'a Plan<'a>,
    values: Values,
    /// What a release with no overlays gets at the pack's root, where all others see it too.
    at_root: Vec<Guest>,
}

impl<'a> Shaders<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let releases = plan.sky.releases.iter();
        let without_overlays = releases.filter(|release| !release.loader.meta.reads_overlays);
        let at_root = without_overlays.flat_map(|release| working_guests(plan, release)).collect();
        Self { plan, values: Values::of_sky(plan), at_root }
    }

    /// A guest for each core file that the pack holds for `release`.
    pub fn guests(&self, release: &'static Release) -> Vec<Guest> {
        let mut guests = working_guests(self.plan, release);
        // An overlay cannot take a file away, so it puts one that does nothing new in its place.
        for old in &self.at_root {
            let id = format!("core/{}", old.shader);
            let is_used = release.pipelines().any(|pipeline| pipeline.vertex == id);
            if is_used && !guests.iter().any(|guest| guest.file() == old.file()) {
                guests.push(Guest::new(release, old.shader, old.stage, Vec::new()));
            }
        }
        guests
    }

    pub fn files(&self, release: &'static Release) -> Files {
        let guests = self.guests(release);
        let values = self.values.with_release(self.plan, release);
        let mut files = Files::from([(CONFIG.into(), values.fill("skybox_config.glsl"))]);
        let mut includes = BTreeSet::from(["build"]);
        includes.extend(guests.iter().flat_map(Guest::includes));
        for name in includes {
            files.insert(include_path(release, name), values.fill(&format!("include/{name}.glsl")));
        }

        for guest in &guests {
            files.insert(format!("{CORE}/{}", guest.file()), guest.after_own_host(0));
        }
        // A program whose fragment stage is the game's own needs no more uniforms than it has.
        for Guest { shader, .. } in guests.iter().filter(|guest| guest.stage == Stage::Fragment) {
            let mut reads = BTreeSet::new();
            for guest in guests.iter().filter(|guest| guest.shader == *shader) {
                reads.extend(OwnHost::of(guest).reads);
                reads.extend(guest.reads());
            }
            if let Some(json) = program::json(release, shader, &reads) {
                files.insert(format!("{CORE}/{shader}.json"), json);
            }
        }
        files
    }
}

/// The sky's part in each core file that it needs in `release`.
fn working_guests(plan: &Plan, release: &'static Release) -> Vec<Guest> {
    let roles = Role::all(plan, release);
    let shaders: BTreeSet<_> = roles.iter().map(|role| role.shader).collect();
    let mut guests = Vec::new();
    for shader in shaders {
        for stage in Stage::BOTH {
            let works_here = |role: &&Role| role.shader == shader && role.part(stage).is_some();
            let roles_here: Vec<_> = roles.iter().filter(works_here).cloned().collect();
            if !roles_here.is_empty() {
                guests.push(Guest::new(release, shader, stage, roles_here));
            }
        }
    }
    guests
}
