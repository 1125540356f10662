//! The facts in one of the game's shaders, taken from its model.

use std::collections::{BTreeMap, BTreeSet};

use skywright::game::tables::{Guarded, Signature, VanillaShader, Variable};
use skywright::game::{Block, Stage, Words};
use skywright::glsl::Model;
use skywright::glsl::model::{Condition, Declaration, DirectiveKind, Kind, Reference, Storage};

use super::Result;

/// `models` are by their paths below `shaders/`.
pub fn read_all(models: &BTreeMap<&str, Model>) -> Result<Vec<VanillaShader>> {
    let includes = models.iter().filter(|(file, _)| Stage::of_path(file).is_none());
    let globals = includes.flat_map(|(_, model)| model.globals());
    let offered: BTreeSet<&str> = globals.map(|global| global.name.as_str()).collect();
    let read = |(file, model): (&&str, &Model)| {
        let reader =
            Reader { model, guard: guard(model), is_include: Stage::of_path(file).is_none() };
        reader.read(file, &offered)
    };
    models.iter().map(read).collect()
}

/// The macro that the file's include guard tests, and then any other that it defines in its place.
fn guard(model: &Model) -> Words {
    let [test, definition, ..] = &model.directives[..] else { return Words::default() };
    let is_guard = test.tokens.start == 0
        && model.word(1) == "ifndef"
        && definition.kind == DirectiveKind::Define
        && definition.arguments().len() == 1;
    if !is_guard {
        return Words::default();
    }
    let mut names = vec![model.source(test.arguments()), model.source(definition.arguments())];
    names.dedup();
    names.into_iter().collect()
}

struct Reader<'a> {
    model: &'a Model,
    guard: Words,
    is_include: bool,
}

impl Reader<'_> {
    fn read(&self, file: &str, offered: &BTreeSet<&str>) -> Result<VanillaShader> {
        let model = self.model;
        let mut shader = VanillaShader {
            file: file.to_owned(),
            version: model.version(),
            guard: self.guard.clone(),
            ..VanillaShader::default()
        };
        for import in model.imports() {
            let name = import.path.trim_start_matches("minecraft:").trim_end_matches(".glsl");
            shader.imports.push(self.guarded(name.to_owned(), import.tokens.start));
        }
        for global in model.globals().filter(|global| global.name != "main") {
            self.declare(global, &mut shader)?;
        }
        if !self.is_include {
            shader.uses = self.uses(&shader, offered);
        }
        Ok(shader)
    }

    fn declare(&self, global: &Declaration, shader: &mut VanillaShader) -> Result<()> {
        let model = self.model;
        let name = global.name.clone();
        let value = global.value.clone().filter(|value| self.is_include && !value.is_empty());
        let variable = || self.guarded(self.variable(global), global.token);
        let has_own_type = |declaration: &Declaration| declaration.shape.is_some();
        match (global.kind, global.storage, value) {
            (Kind::Macro, _, Some(value)) => {
                shader.macros.push(format!("{name} {}", model.source(value)));
            }
            (Kind::Macro | Kind::Member | Kind::Parameter, ..) => {}
            (Kind::Block, ..) => shader.blocks.push(self.block(global)?),
            (Kind::Struct, ..) => shader.names.0.push(name),
            _ if has_own_type(global) => shader.names.0.push(name),
            (Kind::Function, ..) => {
                shader.functions.push(self.guarded(self.signature(global), global.token));
            }
            (Kind::Variable, Storage::In, _) => shader.inputs.push(variable()),
            (Kind::Variable, Storage::Out, _) => shader.outputs.push(variable()),
            (Kind::Variable, Storage::Uniform, _) => shader.uniforms.push(variable()),
            (Kind::Variable, Storage::Const, Some(value)) => {
                let ty = self.full_type(global);
                shader.constants.push(format!("{ty} {name} = {}", model.source(value)));
            }
            (Kind::Variable, ..) => shader.names.0.push(name),
        }
        Ok(())
    }

    fn variable(&self, declaration: &Declaration) -> Variable {
        let model = self.model;
        let attachment = model.qualifier(declaration, "input_attachment_index");
        Variable {
            is_flat: model.qualifier(declaration, "flat").is_some(),
            ty: self.full_type(declaration),
            name: declaration.name.clone(),
            place: declaration.location.or_else(|| model.word(attachment? + 2).parse().ok()),
        }
    }

    /// The type, with any length that follows the name.
    fn full_type(&self, declaration: &Declaration) -> String {
        let opener = declaration.token + 1;
        match self.model.partner(opener).filter(|_| self.model.word(opener) == "[") {
            Some(closer) => format!("{}{}", declaration.ty, self.model.source(opener..closer + 1)),
            None => declaration.ty.clone(),
        }
    }

    fn block(&self, block: &Declaration) -> Result<Block> {
        let members = block.children.iter().map(|&member| &self.model[member]);
        let members = members.map(|member| format!("{} {}", self.full_type(member), member.name));
        Ok(format!("{}: {}", block.name, members.collect::<Vec<_>>().join(", ")).try_into()?)
    }

    fn signature(&self, function: &Declaration) -> Signature {
        let parameters = function.children.iter().map(|&id| self.full_type(&self.model[id]));
        Signature {
            result: function.ty.clone(),
            name: function.name.clone(),
            parameters: parameters.collect(),
        }
    }

    /// The interface and the imported names that the code mentions, in the order of first mention.
    fn uses(&self, shader: &VanillaShader, offered: &BTreeSet<&str>) -> Vec<Guarded<String>> {
        let model = self.model;
        let mut seen: Vec<Guarded<&str>> = Vec::new();
        for reference in &model.references {
            let name = model.word(reference.token);
            let is_wanted = match reference.target.map(|target| &model[target]) {
                Some(target) if target.kind == Kind::Member => target.storage == Storage::Uniform,
                Some(target) => target.is_global && target.kind != Kind::Macro,
                None => offered.contains(name) && model.word_before(reference.token) != ".",
            };
            let mention = Guarded { item: name, condition: as_test(&self.reached_if(reference)) };
            let covers = |earlier: &Guarded<&str>| {
                *earlier == mention || (earlier.item == name && earlier.condition.is_none())
            };
            if is_wanted && !shader.names.has(name) && !seen.iter().any(covers) {
                seen.push(mention);
            }
        }
        let runs = seen.chunk_by(|one, next| one.condition == next.condition).map(|run| {
            let names: Vec<&str> = run.iter().map(|mention| mention.item).collect();
            Guarded { item: names.join(" "), condition: run[0].condition.clone() }
        });
        runs.collect()
    }

    /// `item`, under the `#if` arms around `token`.
    fn guarded<T>(&self, item: T, token: usize) -> Guarded<T> {
        Guarded { item, condition: as_test(&self.conditions(token)) }
    }

    /// The `#if` arms around `token`, less the include guard.
    fn conditions(&self, token: usize) -> Vec<Condition> {
        let skipped = usize::from(!self.guard.is_empty());
        self.model.conditions(token).into_iter().skip(skipped).collect()
    }

    /// The arms around `reference`, and around the call of its function if there is only one.
    fn reached_if(&self, reference: &Reference) -> Vec<Condition> {
        let function = reference.within.map(|within| &self.model[within]);
        let calls = function.into_iter().flat_map(|function| self.model.mentions(&function.name));
        let mut conditions = match calls.collect::<Vec<_>>()[..] {
            [call] if call.within != reference.within => self.reached_if(call),
            _ => Vec::new(),
        };
        for own in self.conditions(reference.token) {
            if !conditions.iter().any(|outer| (&outer.test, outer.holds) == (&own.test, own.holds))
            {
                conditions.push(own);
            }
        }
        conditions
    }
}

/// All of `conditions` as one expression for `#if`.
fn as_test(conditions: &[Condition]) -> Option<String> {
    let tests = conditions.iter().map(|Condition { test, holds, .. }| {
        let is_simple = !test.contains(' ');
        match holds {
            true if is_simple || conditions.len() == 1 => test.clone(),
            true => format!("({test})"),
            false if is_simple => format!("!{test}"),
            false => format!("!({test})"),
        }
    });
    (!conditions.is_empty()).then(|| tests.collect::<Vec<_>>().join(" && "))
}
