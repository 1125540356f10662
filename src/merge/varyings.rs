//! Keeps apart the varyings that different packs add to one shader, where they link by location.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::Numeric;
use crate::glsl::Model;
use crate::glsl::model::{Declaration, Kind, Storage};
use crate::rewrite::Rewrite;

/// No driver has more locations than this, so a larger number is the check's to refuse.
const MAX_LOCATIONS: u32 = 64;

/// The new location of each of a pack's varyings that has to move, by its name.
pub type Moves = BTreeMap<String, u32>;

fn located(model: &Model, storage: Storage) -> impl Iterator<Item = &Declaration> {
    model.globals().filter(move |global| {
        let has_location = global.location.is_some_and(|location| location < MAX_LOCATIONS);
        global.kind == Kind::Variable && global.storage == storage && has_location
    })
}

fn locations(varying: &Declaration, first: u32) -> std::ops::Range<u32> {
    let columns = Numeric::named(&varying.ty).map_or(1, |ty| ty.columns);
    let count = varying.length.unwrap_or(1).saturating_mul(columns);
    first..first + count.clamp(1, MAX_LOCATIONS)
}

/// The moves for each of the packs' vertex stages, which are given lowest first.
pub fn moves(vertex_stages: &[String]) -> Vec<Moves> {
    let models: Vec<_> = vertex_stages.iter().map(Model::new).collect();
    let written = |varying: &Declaration| locations(varying, varying.location.unwrap_or_default());
    let outputs = models.iter().flat_map(|model| located(model, Storage::Out));
    let mut free = outputs.map(|varying| written(varying).end).max().unwrap_or_default();

    let (mut taken, mut known) = (BTreeSet::new(), BTreeSet::new());
    let mut moved = Moves::new();
    let mut all = Vec::new();
    for model in &models {
        for varying in located(model, Storage::Out) {
            let collides = written(varying).any(|location| taken.contains(&location));
            if known.insert(&varying.name) && collides {
                moved.insert(varying.name.clone(), free);
                free = locations(varying, free).end;
            }
        }
        taken.extend(located(model, Storage::Out).flat_map(written));
        all.push(moved.clone());
    }
    all
}

/// `text` with its varyings moved. They are the outputs of a vertex stage, or else the inputs.
pub fn apply(moves: &Moves, text: &str, is_vertex: bool) -> String {
    Rewrite::of(text, |rewrite| {
        for varying in located(rewrite.model, if is_vertex { Storage::Out } else { Storage::In }) {
            if let Some(&location) = moves.get(&varying.name) {
                rewrite.set_location(varying, location);
            }
        }
    })
}
