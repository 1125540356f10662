//! A pair of shaders, and all that the game supplies to them.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::check::Effect;
use crate::diagnostic::{SourceFile, Span};
use crate::game::{Block, Pipeline, Stage, Words};
use crate::pack::Id;
use crate::pack::json::Located;
use crate::pack::program::ProgramConfig;

/// One of the game's pipelines, or a pass of a post effect.
pub struct Program {
    pub pipeline: Cow<'static, Pipeline>,
    /// What it supplies besides the game's own blocks.
    pub blocks: Vec<Block>,
    /// The loose uniforms that its JSON or its pass gives values to.
    pub listed: Vec<FedUniform>,
    /// What the player sees if it does not compile.
    pub failure: Effect,
    /// The pack's JSON that defines it.
    pub definition: Option<Arc<SourceFile>>,
    /// Where that JSON names each stage.
    pub stage_spans: [Option<Span>; 2],
    pub is_post: bool,
}

/// Covers all that can decide whether something is found, and not where it would be reported.
impl Hash for Program {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { pipeline, blocks, listed, failure, definition, stage_spans, is_post } = self;
        let listed: Vec<_> =
            listed.iter().map(|FedUniform { name, ty, span }| (name, ty, span.is_some())).collect();
        let has_spans = stage_spans.each_ref().map(Option::is_some);
        (pipeline, blocks, listed, failure, definition.is_some(), has_spans, is_post).hash(state);
    }
}

#[derive(Clone, Debug)]
pub struct FedUniform {
    pub name: String,
    /// As GLSL names it.
    pub ty: String,
    /// Where a pack lists it.
    pub span: Option<Span>,
}

impl Program {
    pub fn of_pipeline(pipeline: Cow<'static, Pipeline>) -> Self {
        Self {
            pipeline,
            blocks: Vec::new(),
            listed: Vec::new(),
            failure: Effect::PacksOff,
            definition: None,
            stage_spans: [None, None],
            is_post: false,
        }
    }

    /// Takes the shaders that some JSON names.
    pub(super) fn set_stages(&mut self, vertex: &Located<Id>, fragment: &Located<Id>) {
        let pipeline = self.pipeline.to_mut();
        pipeline.vertex = vertex.to_string();
        pipeline.fragment = fragment.to_string();
        self.stage_spans = [vertex, fragment].map(|id| own(&id.span));
        if let Some(span) = own(&vertex.span) {
            self.definition = Some(span.file);
        }
    }

    /// Takes all that a program's JSON says.
    pub(super) fn configure(&mut self, config: &ProgramConfig) {
        self.set_stages(config.stage(Stage::Vertex), config.stage(Stage::Fragment));
        let pipeline = self.pipeline.to_mut();
        pipeline.defines = Words(config.defines.clone());
        pipeline.uniforms = Words(config.samplers.iter().map(|name| name.value.clone()).collect());
        for uniform in &config.uniforms {
            let name = uniform.name.value.clone();
            // An unknown type has been reported, and the shader is not at fault.
            let ty = uniform.ty.unwrap_or_default().into();
            self.listed.push(FedUniform { name, ty, span: own(&uniform.name.span) });
        }
    }
}

/// `span`, unless it is in one of the game's files.
pub(super) fn own(span: &Span) -> Option<Span> {
    Some(span.clone()).filter(|span| !span.file.is_vanilla)
}
