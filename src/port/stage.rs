//! Edits that add to what a stage declares, and to what its `main` does.

use super::tree::Tree;
use crate::glsl::model::{Declaration, Kind, Storage};
use crate::rewrite::{Rewrite, free_name};

/// Where in `main` new lines go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    First,
    Last,
}

fn is_port(global: &Declaration) -> bool {
    global.kind == Kind::Variable && matches!(global.storage, Storage::In | Storage::Out)
}

/// Puts `lines` after the last input or output that no `#if` holds, or else before the code.
pub fn declare(rewrite: &mut Rewrite, lines: &str) {
    let model = rewrite.model;
    let first_function = model.globals().find(|global| global.kind == Kind::Function);
    let end = first_function.map_or(usize::MAX, |function| function.token);
    let ports = model.globals().filter(|global| is_port(global) && global.token < end);
    match ports.filter(|port| !model.is_conditional(port.token)).last() {
        Some(port) => rewrite.insert_below(port.statement.clone(), lines),
        None => rewrite.insert_after_imports(lines),
    }
}

/// Gives each input, output and sampler a statement of its own, so that each can be edited alone.
pub fn split_lists(tree: &mut Tree) {
    tree.edit_all(|rewrite| {
        let model = rewrite.model;
        let is_split = |global: &&Declaration| is_port(global) || global.ty.contains("sampler");
        let variables: Vec<&Declaration> = model.globals().filter(is_split).collect();
        for list in variables.chunk_by(|first, second| first.statement == second.statement) {
            if list[0].location.is_some() {
                continue;
            }
            let start = model.source(list[0].statement.start..list[0].token);
            for pair in list.windows(2) {
                let comma = pair[0].declarator.end;
                let space = if model.gap_before(comma + 1).is_empty() { " " } else { "" };
                let line = if model.gap_before(comma + 1).contains("//") { "" } else { "\n" };
                rewrite.replace_word(comma, format!(";{line}{start}{space}"));
            }
        }
    });
}

impl Tree {
    /// Has the stage at `path` run `lines` before or after all that its `main` does.
    pub fn extend_main(&mut self, path: &str, when: When, lines: &str) {
        let closure = self.closure(path);
        let is_imported = self.declares(closure.get(1..).unwrap_or_default(), "main");
        let renamed = free_name("own_main", "", |name| !self.mentions(&closure, name));
        let indented: String = lines.lines().map(|line| format!("    {line}\n")).collect();
        self.edit(path, |rewrite| {
            let model = rewrite.model;
            let last =
                model.functions("main").last().filter(|main| !model.is_conditional(main.token));
            let body = last.and_then(|main| main.body.clone());
            let returns = |body| model.words(body).any(|word| word == "return");
            match (body, when) {
                (Some(body), When::First) => {
                    rewrite.insert_below(body.start..body.start + 1, &indented)
                }
                (Some(body), When::Last) if !returns(body.clone()) => {
                    rewrite.insert_above(body.end - 1, &indented);
                }
                _ => {
                    let call = format!("    {renamed}();\n");
                    let body =
                        if when == When::First { indented + &call } else { call + &indented };
                    if is_imported {
                        rewrite.insert_at_top(&format!("#define main {renamed}"));
                        rewrite.append(&format!("#undef main\nvoid main() {{\n{body}}}"));
                    } else {
                        rewrite.rename("main", &renamed);
                        rewrite.append(&format!("void main() {{\n{body}}}"));
                    }
                }
            }
        });
    }
}
