//! Edits to names and declarations.

use super::Rewrite;
use crate::glsl::model::{Declaration, Kind, Tokens};

impl Rewrite<'_> {
    /// Renames the global `old` wherever it is declared or meant, in every `#if` arm and macro.
    /// Locals, parameters, struct members and comments of that name stay as they are.
    pub fn rename(&mut self, old: &str, new: &str) {
        for declared in self.model.globals().filter(|global| global.name == old) {
            self.replace_word(declared.token, new);
        }
        self.replace_uses(old, new);
    }

    /// Puts `text` wherever the global `name` is meant, and leaves its declaration.
    pub fn replace_uses(&mut self, name: &str, text: &str) {
        for mention in self.model.mentions(name) {
            self.replace_word(mention.token, text);
        }
    }

    /// Removes the variables for which `is_unwanted` holds, from lists such as `float a, b;` too.
    pub fn remove_variables(&mut self, is_unwanted: impl Fn(&Declaration) -> bool) {
        let variables: Vec<&Declaration> =
            self.model.globals().filter(|global| global.kind == Kind::Variable).collect();
        for list in variables.chunk_by(|first, second| first.statement == second.statement) {
            let items: Vec<_> = list.iter().map(|variable| variable.declarator.clone()).collect();
            let unwanted: Vec<_> = list.iter().map(|variable| is_unwanted(variable)).collect();
            self.remove_items(list[0].statement.clone(), &items, &unwanted);
        }
    }

    /// Removes the unwanted `items` of a list with their commas, or the `whole` if none is left.
    pub fn remove_items(&mut self, whole: Tokens, items: &[Tokens], unwanted: &[bool]) {
        let Some(first_kept) = unwanted.iter().position(|&is_unwanted| !is_unwanted) else {
            return self.remove(whole);
        };
        let model = self.model;
        let bytes = |index: usize| model.bytes(items[index].clone());
        for index in (0..items.len()).filter(|&index| unwanted[index]) {
            if index < first_kept {
                self.change(bytes(index).start..bytes(index + 1).start, "");
            } else {
                self.change(bytes(index - 1).end..bytes(index).end, "");
            }
        }
    }

    /// Takes `location = N` out of a declaration's `layout(...)`.
    pub fn remove_location(&mut self, declaration: &Declaration) {
        let model = self.model;
        let layouts = declaration.qualifiers.clone().filter(|&token| model.word(token) == "layout");
        for layout in layouts {
            let Some(closer) = model.partner(layout + 1) else { continue };
            let items = model.split(layout + 2..closer);
            let unwanted: Vec<_> =
                items.iter().map(|item| model.word(item.start) == "location").collect();
            self.remove_items(layout..closer + 1, &items, &unwanted);
        }
    }

    /// Gives a declaration `layout(location = N)`, in place of any location that it has.
    pub fn set_location(&mut self, declaration: &Declaration, location: u32) {
        let model = self.model;
        match model.qualifier(declaration, "location") {
            Some(_) if declaration.location == Some(location) => {}
            Some(name) => {
                let value = model.split(name + 2..declaration.qualifiers.end).remove(0);
                self.replace(value, location.to_string());
            }
            None => {
                let layout = format!("layout(location = {location}) ");
                self.insert_before(declaration.statement.start, layout);
            }
        }
    }
}
