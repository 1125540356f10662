//! A post effect's JSON, read into one shape whatever the release.

mod by_id;
mod by_name;
mod effect;

use super::Resource;
use super::json::Syntax;
use crate::game::{PostFormat, Release};
use crate::{Result, Rule};
pub use effect::{Input, MAIN, Pass, PostEffect, Shaders, Source, Target, Uniform, UniformBlock};

impl PostEffect {
    pub fn read(file: &Resource, release: &Release) -> Result<Self> {
        let rules = release.loader.post;
        let effect = match rules.format {
            PostFormat::NamedPrograms => {
                file.json(Syntax::OldStart).and_then(|json| by_name::read(&json))
            }
            format => file
                .json(Syntax::lenient_if(rules.is_lenient))
                .and_then(|json| by_id::read(&json, format)),
        };
        effect.map_err(|error| error.under(Rule::PostEffect).into())
    }
}
