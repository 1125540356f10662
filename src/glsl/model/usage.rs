//! What `main` reaches, and which variables' values flow into which.

use super::{Access, Declaration, DeclarationId, Kind, Model, Reference, Storage};
use crate::glsl::model::maps::{HashMap, HashSet};

/// What the code that `main` reaches does with one declaration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Use {
    /// The token of the first mention.
    pub first: Option<usize>,
    pub is_read: bool,
    pub is_written: bool,
}

/// Where it cannot tell, it errs towards "used": all `#if` arms count, and all overloads that take
/// as many arguments as a call gives.
pub struct Usage<'a> {
    model: &'a Model,
    /// For each declaration, the one that stands for it and its overloads.
    leaders: Vec<DeclarationId>,
    /// The references in code that `main` reaches, in the order of the text.
    reached: Vec<&'a Reference>,
    uses: Vec<Use>,
    /// What is read into each variable or function. Under `None`, what is read for any other end.
    sources: HashMap<Option<DeclarationId>, Vec<DeclarationId>>,
}

impl Model {
    /// What `main` reaches, and what it does with each variable.
    pub fn usage(&self) -> Usage<'_> {
        Usage::of(self)
    }
}

impl<'a> Usage<'a> {
    fn of(model: &'a Model) -> Self {
        let mut usage = Self {
            model,
            leaders: leaders(model),
            reached: Vec::new(),
            uses: vec![Use::default(); model.declarations.len()],
            sources: HashMap::default(),
        };
        usage.reach();
        usage.trace_values();
        usage
    }

    pub fn get(&self, id: DeclarationId) -> Use {
        self.uses[self.leader(id).0]
    }

    /// The references in code that `main` reaches, in the order of the text.
    pub fn reached(&self) -> &[&'a Reference] {
        &self.reached
    }

    /// All whose value can flow into `variable`.
    pub fn sources_of(&self, variable: DeclarationId) -> HashSet<DeclarationId> {
        closure(self.sources.get(&Some(variable)), |id| self.sources.get(&Some(id)))
    }

    /// All whose value can do more than flow into variables: decide an `if`, or set `gl_Position`.
    pub fn sources_of_effects(&self) -> HashSet<DeclarationId> {
        closure(self.sources.get(&None), |id| self.sources.get(&Some(id)))
    }

    fn leader(&self, id: DeclarationId) -> DeclarationId {
        self.leaders[id.0]
    }

    fn reach(&mut self) {
        let model = self.model;
        let mut mentioned: HashMap<DeclarationId, Vec<DeclarationId>> = HashMap::default();
        for reference in &model.references {
            if let (Some(within), Some(target)) = (reference.within, reference.target) {
                mentioned.entry(self.leader(within)).or_default().push(self.leader(target));
            }
        }
        // The values of globals are worked out before `main` starts.
        let is_root = |global: &&Declaration| match global.kind {
            Kind::Function => global.name == "main",
            kind => kind == Kind::Variable && global.value.is_some(),
        };
        let roots = model.globals().filter(is_root).map(|root| self.leader(root.id)).collect();
        let live = closure(Some(&roots), |id| mentioned.get(&id));
        for reference in &model.references {
            if !reference.within.is_some_and(|within| live.contains(&self.leader(within))) {
                continue;
            }
            self.reached.push(reference);
            if let Some(target) = reference.target {
                let used = &mut self.uses[self.leaders[target.0].0];
                used.first = used.first.or(Some(reference.token));
                used.is_read |= reference.access != Access::Write;
                used.is_written |= reference.access != Access::Read;
            }
        }
    }

    /// The functions and macros that may do more than return a value.
    fn with_effects(&self) -> HashSet<DeclarationId> {
        let model = self.model;
        let has_own = |global: &&Declaration| {
            let discards = |body| model.words(body).any(|word| word == "discard");
            global.kind == Kind::Macro
                || global.name == "main"
                || global.body.clone().is_some_and(discards)
        };
        let mut direct: Vec<_> =
            model.globals().filter(has_own).map(|global| self.leader(global.id)).collect();
        let mut callers: HashMap<DeclarationId, Vec<DeclarationId>> = HashMap::default();
        for reference in &self.reached {
            let Some(within) = reference.within.map(|within| self.leader(within)) else { continue };
            let target = reference.target.map(|target| &model[target]);
            if reference.access != Access::Read && target.is_none_or(is_seen_outside) {
                direct.push(within);
            } else if let Some(target) = target {
                callers.entry(self.leader(target.id)).or_default().push(within);
            }
        }
        closure(Some(&direct), |id| callers.get(&id))
    }

    fn trace_values(&mut self) {
        let (model, with_effects) = (self.model, self.with_effects());
        // The end of the calls with effects so far, whose arguments may end up anywhere.
        let mut effects_end = 0;
        for reference in &self.reached {
            let Some(source) = reference.target.map(|target| self.leaders[target.0]) else {
                continue;
            };
            if with_effects.contains(&source)
                && let Some(call) = model.call_at(reference.token)
            {
                effects_end = effects_end.max(call.tokens.end);
            }
            if reference.access == Access::Write {
                continue;
            }
            let variable = reference.feeds.filter(|&fed| holds_values(&model[fed]));
            let result = reference.within.map(|within| self.leaders[within.0]);
            let sink = variable
                .filter(|_| reference.token >= effects_end)
                .or(result.filter(|function| !with_effects.contains(function)));
            self.sources.entry(sink).or_default().push(source);
        }
    }
}

/// Whether writing it shows outside the function that does so.
fn is_seen_outside(declaration: &Declaration) -> bool {
    declaration.is_global || matches!(declaration.storage, Storage::Out | Storage::InOut)
}

/// Whether what is put into it comes out only where it is read, or as an output of the stage.
fn holds_values(declaration: &Declaration) -> bool {
    match declaration.kind {
        Kind::Variable => declaration.storage != Storage::Buffer,
        Kind::Parameter => !is_seen_outside(declaration),
        _ => false,
    }
}

/// Overloads stand as one, and so do the globals that different `#if` arms give the same name.
fn leaders(model: &Model) -> Vec<DeclarationId> {
    let mut firsts = HashMap::default();
    let leader = |declaration: &Declaration| {
        let Declaration { id, kind, children, is_global, .. } = declaration;
        let key = (*kind, declaration.name.clone(), children.len());
        if *is_global { *firsts.entry(key).or_insert(*id) } else { *id }
    };
    model.declarations.iter().map(leader).collect()
}

/// `roots`, and all that `next` leads to from them.
fn closure<'a>(
    roots: Option<&Vec<DeclarationId>>,
    next: impl Fn(DeclarationId) -> Option<&'a Vec<DeclarationId>>,
) -> HashSet<DeclarationId> {
    let (mut pending, mut found) = (roots.cloned().unwrap_or_default(), HashSet::default());
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(next(id).into_iter().flatten());
        }
    }
    found
}
