//! Sums up one declaration of a stage, with its size and where its value goes.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::variable::Variable;
use crate::game::Numeric;
use crate::glsl::lexer::is_name;
use crate::glsl::model::maps::{HashMap, HashSet};
use crate::glsl::model::{Declaration, DeclarationId, Kind, Model, Storage, Usage};

/// Far more outputs than any device has. Past it, every value that is read is taken to matter.
const MAX_TRACED_OUTPUTS: usize = 64;

#[derive(Clone, Copy, Default)]
struct Shape {
    slots: u32,
    components: u32,
    signature: u64,
}

/// An output, and all whose value can flow into it.
struct Traced<'a> {
    name: &'a str,
    sources: HashSet<DeclarationId>,
}

pub struct Reader<'a> {
    model: &'a Model,
    usage: &'a Usage<'a>,
    /// That of each struct and block.
    shapes: HashMap<DeclarationId, Shape>,
    /// `None` if there are too many to trace.
    outputs: Option<Vec<Traced<'a>>>,
    with_effects: HashSet<DeclarationId>,
}

/// Whether it is a block or a variable of the shader's own, and not a block's instance name.
pub fn is_port(model: &Model, global: &Declaration) -> bool {
    matches!(global.kind, Kind::Variable | Kind::Block)
        && !model.is_instance(global)
        && !global.name.starts_with("gl_")
}

pub fn is_output(global: &Declaration, is_vertex: bool) -> bool {
    global.storage == Storage::Out || (is_vertex && global.storage == Storage::Varying)
}

fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model, usage: &'a Usage<'a>, is_vertex: bool) -> Self {
        let outputs: Vec<&Declaration> = model
            .globals()
            .filter(|global| is_port(model, global) && is_output(global, is_vertex))
            .collect();
        let trace = |output: &'a Declaration| Traced {
            name: &output.name,
            sources: usage.sources_of(output.instance.unwrap_or(output.id)),
        };
        let outputs =
            (outputs.len() <= MAX_TRACED_OUTPUTS).then(|| outputs.into_iter().map(trace).collect());
        let with_effects = usage.sources_of_effects();
        let mut reader = Self { model, usage, shapes: HashMap::default(), outputs, with_effects };
        // A struct can hold only those that are declared before it.
        for global in
            model.globals().filter(|global| matches!(global.kind, Kind::Struct | Kind::Block))
        {
            reader.shapes.insert(global.id, reader.sum_of_members(global));
        }
        reader
    }

    fn sum_of_members(&self, owner: &Declaration) -> Shape {
        let is_by_rows = |declared| self.model.qualifier(declared, "row_major").is_some();
        let (mut whole, is_all_by_rows) = (Shape::default(), is_by_rows(owner));
        for member in owner.children.iter().map(|&member| &self.model[member]) {
            let shape = self.shape(member);
            let by_rows = member.ty.contains("mat") && (is_all_by_rows || is_by_rows(member));
            whole.slots = whole.slots.saturating_add(shape.slots);
            whole.components = whole.components.saturating_add(shape.components);
            whole.signature =
                hash((whole.signature, shape.signature, &member.name, member.offset, by_rows));
        }
        whole
    }

    fn shape(&self, declaration: &Declaration) -> Shape {
        let of_members = self.shapes.get(&declaration.shape.unwrap_or(declaration.id)).copied();
        let element = of_members.unwrap_or_else(|| match Numeric::named(&declaration.ty) {
            Some(Numeric { scalar, rows, columns }) => Shape {
                slots: columns,
                components: columns * rows,
                signature: hash((scalar, rows, columns)),
            },
            None => Shape { slots: 1, components: 1, signature: hash(&declaration.ty) },
        });
        let count = declaration.length.unwrap_or(1);
        Shape {
            slots: element.slots.saturating_mul(count),
            components: element.components.saturating_mul(count),
            signature: hash((element.signature, declaration.length)),
        }
    }

    pub fn variable(&self, declaration: &Declaration) -> Variable {
        let model = self.model;
        let holder = declaration.instance.map_or(declaration, |instance| &model[instance]);
        let (used, shape) = (self.usage.get(holder.id), self.shape(holder));
        let members: Vec<Variable> =
            declaration.children.iter().map(|&member| self.variable(&model[member])).collect();
        let words = model.words(declaration.qualifiers.clone());
        let qualifiers: BTreeSet<&str> = words.filter(|word| is_name(word)).collect();
        let fed =
            self.outputs.iter().flatten().filter(|output| output.sources.contains(&holder.id));
        let is_block = declaration.kind == Kind::Block;
        let is_in_a_list = [model.word_before(holder.token), model.word(holder.declarator.end)];
        let ends = [declaration.statement.start, declaration.statement.end.saturating_sub(1)];
        let value = declaration.value.clone().filter(|value| value.len() == 1);
        Variable {
            name: declaration.name.clone(),
            ty: if is_block { declaration.name.clone() } else { declaration.ty.clone() },
            length: holder.length,
            location: declaration.location,
            offset: declaration.offset,
            qualifiers: qualifiers.into_iter().map(String::from).collect(),
            has_instance: declaration.instance.is_some(),
            has_value: declaration.value.is_some(),
            value: value.and_then(|value| model.number(value.start)),
            signature: shape.signature,
            slots: shape.slots,
            components: shape.components,
            line: model.line(declaration.token),
            statement: (!is_in_a_list.contains(&",")).then(|| ends.map(|token| model.line(token))),
            location_line: model
                .qualifier(declaration, "location")
                .map(|name| model.line(name + 2)),
            first_use: used.first.map(|token| model.line(token)),
            is_written: used.is_written || members.iter().any(|member| member.is_written),
            feeds: fed.map(|output| output.name.to_owned()).collect(),
            has_effect: self.with_effects.contains(&holder.id)
                || (self.outputs.is_none() && used.is_read),
            members,
        }
    }
}
