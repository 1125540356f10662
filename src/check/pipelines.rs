//! What several rules ask of a pipeline.

use crate::game::{Pipeline, Release, Stage};
use crate::pack::Id;

pub fn shader_id(pipeline: &Pipeline, stage: Stage) -> Id {
    let name = if stage == Stage::Vertex { &pipeline.vertex } else { &pipeline.fragment };
    Id::parse(name).expect("pipelines are made from ids")
}

/// From `assets/` on.
pub fn stage_path(pipeline: &Pipeline, stage: Stage) -> String {
    shader_id(pipeline, stage).file("shaders/", stage.extension())
}

pub fn stage_paths(pipeline: &Pipeline) -> [String; 2] {
    Stage::BOTH.map(|stage| stage_path(pipeline, stage))
}

pub fn draws_the_sky(release: &Release, pipeline: &Pipeline) -> bool {
    let recipe = &release.recipe;
    let draws = [recipe.disc, recipe.stars, recipe.fan, recipe.bodies, recipe.end];
    draws.iter().chain(&recipe.occluder).any(|draw| pipeline.names.has(draw.pipeline))
}
