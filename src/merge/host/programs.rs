//! Shares each of the sky's programs between the sky and the pack that it is put into.

use std::collections::BTreeSet;

use super::Files;
use super::wrap::{Program, Survey};
use crate::game::{Pipeline, Release, Stage};
use crate::generate::Guest;
use crate::glsl::Sources;
use crate::merge::layout::{Content, File};
use crate::merge::{join, metadata};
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

fn path_of(id: &Id, stage: Stage) -> String {
    id.file("shaders/", stage.extension())
}

impl<'a> Sharer<'a, '_> {
    fn own(&self, path: &str) -> Option<File<'a>> {
        File::shown(self.pack, &self.roots, path)
    }

    /// `guests` are those for the stages of `shader`.
    fn share(&mut self, shader: &str, guests: &[&Guest]) -> Result<()> {
        let usual = Id { namespace: "minecraft".into(), path: format!("core/{shader}") };
        let json_path = usual.file("shaders/", ".json");
        let own_json = self.own(&json_path).filter(|_| self.release.loader.program_json.is_some());
        let own_stages = Stage::BOTH.map(|stage| self.own(&path_of(&usual, stage)));
        if guests.iter().all(|guest| guest.is_idle()) {
            // These only undo the sky's files for an older release, which the pack's own do as well.
            let paths =
                Stage::BOTH.map(|stage| path_of(&usual, stage)).into_iter().chain([json_path]);
            for (path, own) in paths.zip(own_stages.into_iter().chain([own_json])) {
                if let (Some(content), Some(own)) = (self.files.get_mut(&path), own) {
                    *content = Content::Copied(own);
                }
            }
            return Ok(());
        }
        if own_json.is_none() && own_stages.iter().all(Option::is_none) {
            return Ok(());
        }

        let stack = Stack::new(std::slice::from_ref(self.pack), &Vanilla::built_in(self.release));
        let config = own_json.as_ref().map(|_| ProgramConfig::core(&stack, shader)).transpose()?;
        let mut json = own_json.as_ref().map(join::read).transpose()?;
        let pipelines = self.pipelines(shader)?;
        let ids = match &config {
            Some(config) => Stage::BOTH.map(|stage| config.stage(stage).value.clone()),
            None => [&pipelines[0].vertex, &pipelines[0].fragment]
                .map(|path| Id { path: path.clone(), ..usual.clone() }),
        };
        let variants: Vec<Vec<&str>> = match &config {
            Some(config) => vec![config.defines.iter().map(String::as_str).collect()],
            None => pipelines
                .iter()
                .map(|pipeline| pipeline.defines.iter().map(String::as_str).collect())
                .collect(),
        };
        let sources = Sources::new(&stack);
        let program = Program {
            pipeline: pipelines[0],
            vertex: Survey::of(&sources, &ids[0], Stage::Vertex, &variants)?,
            fragment: Survey::of(&sources, &ids[1], Stage::Fragment, &variants)?,
        };

        for guest in guests {
            let id = &ids[usize::from(guest.stage == Stage::Fragment)];
            let mut path = path_of(id, guest.stage);
            let Some(own) = self.own(&path) else {
                if *id != usual {
                    let cause = format!("it takes the game's `{id}`, which the sky cannot follow");
                    return Err(
                        Diagnostic::cannot("use", self.pack.display(&json_path), cause).into()
                    );
                }
                self.files.insert(path, Content::Made(program.with_own_host(guest)));
                continue;
            };
            if let Some(json) = json.as_mut().filter(|_| *id != usual) {
                // Other programs may share this stage. Its copy lies beside it, for quoted imports.
                let suffix = format!("_{shader}_with_sky");
                let key = if guest.stage == Stage::Vertex { "vertex" } else { "fragment" };
                json[key] = format!("{}{suffix}", json[key].as_str().unwrap_or_default()).into();
                path = path_of(&Id { path: id.path.clone() + &suffix, ..id.clone() }, guest.stage);
                self.files.remove(&path_of(&usual, guest.stage));
            }
            self.report.insert(format!("{}: goes on drawing all but the sky", own.path));
            self.files.insert(path, Content::Made(program.with_guest(guest)));
        }
        if let Some(mut json) = json {
            if let Some(Content::Copied(skys)) = self.files.get(&json_path) {
                join::add_uniforms(&mut json, &join::read(skys)?);
            }
            self.files.insert(json_path, Content::Made(metadata::text(&json.into())));
        }
        Ok(())
    }

    /// The game's pipelines with a stage of `shader`, the plainest first. There is at least one.
    fn pipelines(&self, shader: &str) -> Result<Vec<&'static Pipeline>> {
        let id = format!("core/{shader}");
        let mut pipelines: Vec<_> =
            self.release.pipelines().filter(|pipeline| pipeline.vertex == id).collect();
        pipelines.sort_by_key(|pipeline| pipeline.defines.len());
        if pipelines.is_empty() {
            return Err(
                Diagnostic::error(format!("{} has no pipeline for `{id}`", self.release)).into()
            );
        }
        Ok(pipelines)
    }
}
