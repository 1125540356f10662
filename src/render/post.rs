//! A post effect, run over the frame as the classes `PostChain` and `PostPass` run it.

use std::collections::HashMap;

use glam::{Mat4, UVec2, Vec4};
use image::DynamicImage;
use wgpu::{AddressMode, FilterMode};

use super::batch::Batch;
use super::commands::Clear;
use super::frame::Frame;
use super::gpu::{Gpu, Sampled, Target};
use super::program::Wanted;
use super::shape::Shape;
use super::state::{Output, State};
use super::uniforms::word;
use crate::diagnostic::Span;
use crate::game::sky::stand_in_sprite;
use crate::game::{Numeric, Pipeline, Release, Releases, Std140};
use crate::pack::json::Located;
use crate::pack::post::{self, MAIN, Pass, PostEffect, Shaders, Source, UniformBlock};
use crate::pack::{Id, Stack, texture};
use crate::{Diagnostic, Result, Rule};

/// Far more than any published effect has. A target of a full screen takes 7 MB or more.
const MAX_TARGETS: usize = 64;
const MAX_PASSES: usize = 256;
const MAX_TEXELS: u64 = 1 << 26;

const STATE: State = State { output: Output::Flat, ..State::PLAIN };

pub struct Effect {
    id: Id,
    definition: PostEffect,
    has_position: bool,
    /// By their paths.
    textures: HashMap<String, wgpu::Texture>,
}

impl Effect {
    pub fn exists(stack: &Stack, id: &Id) -> bool {
        stack.find(&id.file(stack.release.loader.post.folder, ".json")).is_some()
    }

    pub fn load(gpu: &Gpu, stack: &Stack, id: &Id, warnings: &mut Vec<Diagnostic>) -> Result<Self> {
        let (release, rules) = (stack.release, stack.release.loader.post);
        let Some(file) = stack.find(&id.file(rules.folder, ".json")) else {
            let paths = stack.list(rules.folder);
            let known = paths.iter().filter_map(|path| Id::of_file(path, rules.folder, ".json"));
            let known: Vec<String> = known.map(|id| format!("`{id}`")).collect();
            let releases = Releases::from(release);
            let error = Diagnostic::error(format!("there is no post effect `{id}` on {releases}"));
            return Err(error.hint(format!("these exist: {}", known.join(", "))).into());
        };
        let definition = PostEffect::read(&file, release)?;
        let mut effect = Self {
            id: id.clone(),
            definition,
            has_position: rules.has_position,
            textures: HashMap::new(),
        };
        effect.check_size(gpu).map_err(|error| error.at(Span::of_file(file.name())))?;
        effect.check_targets(release)?;
        for name in effect.definition.passes.iter().filter_map(own_output_read) {
            let warning = Diagnostic::warning("this pass reads the target that it writes");
            warnings.push(warning.at(name.span.clone()).note(
                "here it reads the target as it was before the pass, and in the game a player's \
                 driver may show it half written",
            ));
        }
        for input in effect.definition.passes.iter().flat_map(|pass| &pass.inputs) {
            let Source::Texture { file, .. } = &input.source else { continue };
            if !effect.textures.contains_key(&file.value) {
                effect
                    .textures
                    .insert(file.value.clone(), load_texture(gpu, stack, file, warnings)?);
            }
        }
        Ok(effect)
    }

    fn check_size(&self, gpu: &Gpu) -> Result<()> {
        let PostEffect { targets, passes } = &self.definition;
        let sizes: Vec<UVec2> = targets.iter().map(|target| size_of(target, UVec2::ONE)).collect();
        sizes.iter().try_for_each(|&size| gpu.ensure_fits("one of its targets", size))?;
        let texels: u64 = sizes.iter().map(|size| size.as_u64vec2().element_product()).sum();
        if targets.len() > MAX_TARGETS || passes.len() > MAX_PASSES || texels > MAX_TEXELS {
            let error = Rule::Preview.error("this effect is too large to draw").note(format!(
                "it may have {MAX_TARGETS} targets and {MAX_PASSES} passes, and its targets may \
                 have {MAX_TEXELS} pixels between them"
            ));
            return Err(error.into());
        }
        Ok(())
    }

    fn check_targets(&self, release: &Release) -> Result<()> {
        let games = release.effect_targets(&self.id.to_string());
        let exists = |name: &str| {
            let short = name.strip_prefix("minecraft:").unwrap_or(name);
            name == MAIN || self.own(name).is_some() || games.is_some_and(|games| games.has(short))
        };
        for pass in &self.definition.passes {
            if let Some(lost) = pass.read_targets().chain([&pass.output]).find(|name| !exists(name))
            {
                let error = Rule::PostEffect.error(format!("there is no target `{}`", lost.value));
                return Err(error.at(lost.span.clone()).into());
            }
        }
        Ok(())
    }

    /// Whether it keeps a target from one frame to the next.
    pub fn has_history(&self) -> bool {
        self.definition.targets.iter().any(|target| target.is_persistent)
    }

    fn own(&self, name: &str) -> Option<&post::Target> {
        self.definition.targets.iter().find(|target| target.name == name)
    }

    /// The names by which the renderer keeps the targets that it reads or writes, but for the screen.
    pub fn target_names(&self) -> impl Iterator<Item = String> {
        let passes = self.definition.passes.iter();
        let names = passes.flat_map(|pass| pass.read_targets().chain([&pass.output]));
        names.filter(|name| name.value != MAIN).map(|name| self.kept_name(name))
    }

    fn kept_name(&self, name: &str) -> String {
        match self.own(name) {
            Some(_) => format!("{} in {}", name.trim_start_matches("minecraft:"), self.id),
            None => name.into(),
        }
    }

    fn pass_name(&self, index: usize) -> String {
        format!("{}/{index}", self.id)
    }

    pub fn programs(&self) -> Vec<Wanted> {
        let wanted = |(index, pass): (usize, &Pass)| {
            let pipeline = pipeline_of(pass, self.has_position)?;
            let is_depth = |input: &&post::Input| {
                matches!(input.source, Source::Target { is_depth: true, .. })
            };
            let depths = pass.inputs.iter().filter(is_depth).map(|input| input.sampler.clone());
            let name = self.pass_name(index);
            Some(Wanted {
                name,
                pipeline,
                state: STATE,
                unfiltered: depths.collect(),
                is_optional: false,
            })
        };
        self.definition.passes.iter().enumerate().filter_map(wanted).collect()
    }

    /// The game's other targets are taken from the frame, by their ids.
    pub fn run(&self, frame: &mut Frame, main: &Target) {
        for own in &self.definition.targets {
            let (name, size) = (self.kept_name(&own.name), size_of(own, main.size));
            if !own.is_persistent || frame.targets.kept(&name, size).is_none() {
                let target = frame.targets.get(frame.gpu, &name, size);
                frame.clear(&target, Vec4::from(own.clear_color));
            }
        }
        let projection = frame.flat_projection(main.size.as_vec2(), [0.1, 1000.0], false);
        for (index, pass) in self.definition.passes.iter().enumerate() {
            let output = self.target(frame, &pass.output, main);
            let mut batch = Batch::of(Shape::screen(frame.gpu, frame.release));
            let mut sizes = vec![output.size.as_vec2()];
            for input in &pass.inputs {
                let sampled = self.input(frame, input, &pass.output, main);
                let texture = sampled.view.texture();
                sizes.push(UVec2::new(texture.width(), texture.height()).as_vec2());
                batch = batch.reading(&input.sampler, &sampled);
            }
            for block in &pass.blocks {
                let words = words(block, frame.release.loader.post.pads_vectors);
                batch.blocks.push((block.name.value.clone(), words));
            }
            batch.blocks.push(("SamplerInfo".into(), bytemuck::cast_slice(&sizes).to_vec()));
            frame.begin(&[&output], None, Clear::default());
            frame.draw(&self.pass_name(index), &batch.with("ProjMat", projection));
        }
    }

    fn target(&self, frame: &Frame, name: &str, main: &Target) -> Target {
        let size = match self.own(name) {
            Some(own) => size_of(own, main.size),
            None if name == MAIN => return main.clone(),
            None => main.size,
        };
        frame.targets.get(frame.gpu, &self.kept_name(name), size)
    }

    fn input(
        &self,
        frame: &mut Frame,
        input: &post::Input,
        output: &str,
        main: &Target,
    ) -> Sampled {
        let filter = if input.is_bilinear { FilterMode::Linear } else { FilterMode::Nearest };
        match &input.source {
            Source::Target { name, is_depth: true } => {
                self.target(frame, name, main).depths(frame.gpu)
            }
            Source::Target { name, .. } if name.value == output => {
                let target = self.target(frame, name, main);
                let name = format!("copy of {}", self.kept_name(name));
                let copy = frame.targets.get(frame.gpu, &name, target.size);
                frame.copy(&target, &copy);
                copy.sampled(frame.gpu, filter)
            }
            Source::Target { name, .. } => {
                self.target(frame, name, main).sampled(frame.gpu, filter)
            }
            Source::Texture { file, .. } => {
                frame.gpu.sampled(&self.textures[&file.value], filter, AddressMode::ClampToEdge)
            }
        }
    }
}

pub fn pipeline_of(pass: &Pass, has_position: bool) -> Option<Pipeline> {
    let Shaders::Stages { vertex, fragment } = &pass.shaders else { return None };
    Some(Pipeline {
        vertex: vertex.value.to_string(),
        fragment: fragment.value.to_string(),
        attributes: has_position.then_some("Position").into_iter().collect(),
        ..Pipeline::default()
    })
}

/// The input by which a pass reads the colours of its own output, if it has one.
fn own_output_read(pass: &Pass) -> Option<&Located<String>> {
    pass.inputs.iter().find_map(|input| match &input.source {
        Source::Target { name, is_depth: false } if name.value == pass.output.value => Some(name),
        _ => None,
    })
}

fn size_of(target: &post::Target, screen: UVec2) -> UVec2 {
    UVec2::new(target.width.unwrap_or(screen.x), target.height.unwrap_or(screen.y))
}

fn load_texture(
    gpu: &Gpu,
    stack: &Stack,
    path: &Located<String>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<wgpu::Texture> {
    let Located { value: path, span } = path;
    let picture = match stack.find(path) {
        Some(file) => texture::decode(&file)?,
        None => {
            let warning = Diagnostic::warning(format!("there is no `{path}`")).at(span.clone());
            warnings.push(
                warning.note("as in the game, the effect reads the purple and black texture"),
            );
            DynamicImage::from(stand_in_sprite("missingno")).into_rgba8()
        }
    };
    gpu.ensure_fits(&format!("`{path}`"), picture.dimensions().into())?;
    Ok(gpu.upload(&picture))
}

/// The values in the order that they are listed, whatever their names (`UniformValue.writeTo`).
fn words(block: &UniformBlock, pads_vectors: bool) -> Vec<u32> {
    let (mut layout, mut words) = (Std140::default(), Vec::new());
    for member in &block.members {
        let Some(ty) = member.ty else { continue };
        let Some(numeric) = Numeric::named(ty) else { continue };
        let padded = if pads_vectors && numeric.rows == 3 { "vec4" } else { ty };
        let Some(offset) = layout.place(padded, None) else { break };
        let mut values = member.values.clone();
        // A matrix is listed row by row.
        if let Ok(rows) = values.as_slice().try_into() {
            values = Mat4::from_cols_array(rows).transpose().to_cols_array().into();
        }
        words.resize(offset as usize / 4, 0);
        words.extend(values.into_iter().map(|value| word(value, numeric)));
    }
    words
}
