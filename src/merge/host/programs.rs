//! Shares each of the sky's programs between the sky and the pack that it is put into.

use std::collections::BTreeSet;

use serde_json::Value;

use super::wrap::{Program, Survey};
use crate::game::{Release, Stage};
use crate::generate::Guest;
use crate::glsl::Sources;
use crate::merge::join::{self, Object};
use crate::merge::layout::{Content, File, Files};
use crate::merge::metadata;
use crate::pack::program::ProgramConfig;
use crate::pack::{Id, Meta, Pack, Stack, Vanilla};
use crate::{Diagnostic, Result};

/// Changes the sky's `files` for one release, so that the pack's shaders still do their work.
pub fn share<'a>(
    pack: &'a Pack,
    guests: &[&Guest],
    files: &mut Files<'a>,
    report: &mut BTreeSet<String>,
) -> Result<()> {
    let Some(release) = guests.first().map(|guest| guest.release) else { return Ok(()) };
    let roots = Meta::of(pack)?.roots(release);
    let mut sharer = Sharer { pack, roots, release, files, report };
    for shader in guests.iter().map(|guest| guest.shader).collect::<BTreeSet<_>>() {
        let guests: Vec<_> =
            guests.iter().copied().filter(|guest| guest.shader == shader).collect();
        sharer.share(shader, &guests)?;
    }
    Ok(())
}

struct Sharer<'a, 'b> {
    pack: &'a Pack,
    roots: Vec<String>,
    release: &'static Release,
    files: &'b mut Files<'a>,
    report: &'b mut BTreeSet<String>,
}

impl<'a> Sharer<'a, '_> {
    fn own(&self, path: &str) -> Option<File<'a>> {
        File::shown(self.pack, &self.roots, path)
    }

    /// `guests` are those for the stages of `shader`.
    fn share(&mut self, shader: &str, guests: &[&Guest]) -> Result<()> {
        let usual = Id::minecraft(format!("core/{shader}"));
        let json_path = usual.file("shaders/", ".json");
        let mut paths = Stage::BOTH.map(|stage| usual.stage_file(stage)).to_vec();
        let mut own_json = None;
        if self.release.loader.program_json.is_some() {
            own_json = self.own(&json_path);
            paths.push(json_path.clone());
        }
        if paths.iter().all(|path| self.own(path).is_none()) {
            return Ok(());
        }
        // Idle guests only undo the sky's files for an older release, as the pack's own do too. A
        // program that cannot be read fails the reload, with or without a sky; the check says why.
        let is_idle = guests.iter().all(|guest| guest.is_idle());
        let program = if is_idle { None } else { self.survey(shader, own_json.is_some()) };
        let Some(program) = program else {
            self.yield_to_pack(paths);
            return Ok(());
        };

        let mut json = own_json.as_ref().map(join::read).transpose()?;
        for guest in guests {
            self.add_guest(guest, &program, &usual, json.as_mut())?;
        }
        if let Some(mut json) = json {
            if let Some(Content::Copied(from_sky)) = self.files.get(&json_path) {
                join::add_uniforms(&mut json, &join::read(from_sky)?);
            }
            self.files.insert(json_path, Content::Made(metadata::text(&json.into())));
        }
        Ok(())
    }

    /// Puts the pack's own files in the place of the sky's.
    fn yield_to_pack(&mut self, paths: Vec<String>) {
        for path in paths {
            if self.files.contains_key(&path)
                && let Some(own) = self.own(&path)
            {
                self.files.insert(path, Content::Copied(own));
            }
        }
    }

    /// Reads the stages that draw `shader` with the pack, which its JSON names if it has one.
    fn survey(&self, shader: &str, has_json: bool) -> Option<Program> {
        let name = format!("core/{shader}");
        let mut pipelines: Vec<_> =
            self.release.pipelines().filter(|pipeline| pipeline.vertex == name).collect();
        pipelines.sort_by_key(|pipeline| pipeline.defines.len());
        let plainest = *pipelines.first()?;
        let stack = Stack::new(std::slice::from_ref(self.pack), &Vanilla::built_in(self.release));
        let (vertex, fragment, variants) = if has_json {
            let config = ProgramConfig::core(&stack, shader).ok()?;
            (config.vertex.value, config.fragment.value, vec![config.defines])
        } else {
            let variants = pipelines.iter().map(|pipeline| pipeline.defines.to_vec()).collect();
            (Id::parse(&plainest.vertex)?, Id::parse(&plainest.fragment)?, variants)
        };
        let sources = Sources::new(&stack);
        Some(Program {
            pipeline: plainest,
            vertex: Survey::of(&sources, vertex, Stage::Vertex, &variants).ok()?,
            fragment: Survey::of(&sources, fragment, Stage::Fragment, &variants).ok()?,
        })
    }

    /// Writes the stage that `guest` is for. The game's own program takes its stages from `usual`.
    fn add_guest(
        &mut self,
        guest: &Guest,
        program: &Program,
        usual: &Id,
        json: Option<&mut Object>,
    ) -> Result<()> {
        let id = &program.stage(guest.stage).id;
        let mut path = id.stage_file(guest.stage);
        let Some(own) = self.own(&path) else {
            if id != usual {
                let json = self.pack.display(&usual.file("shaders/", ".json"));
                let cause = format!(
                    "it names the game's `{id}`, and the sky cannot be added to that shader"
                );
                return Err(Diagnostic::cannot("use", json, cause).into());
            }
            self.files.insert(path, Content::Made(program.with_own_host(guest)));
            return Ok(());
        };
        if id != usual
            && let Some(json) = json
        {
            // Other programs may share this stage. Its copy lies beside it, for quoted imports.
            let suffix = format!("_{}_with_sky", guest.shader);
            let key = if guest.stage == Stage::Vertex { "vertex" } else { "fragment" };
            if let Some(Value::String(name)) = json.get_mut(key) {
                *name += &suffix;
            }
            let copy = Id { path: id.path.clone() + &suffix, ..id.clone() };
            path = copy.stage_file(guest.stage);
            self.files.remove(&usual.stage_file(guest.stage));
        }
        self.report.insert(format!("{}: still draws everything but the sky", own.path));
        self.files.insert(path, Content::Made(program.with_guest(guest)));
        Ok(())
    }
}
