//! Hover and definitions in a pack's JSON.

use super::cursor::{Cursor, Definition, Language};
use super::protocol::Completion;
use crate::game::Stage;
use crate::pack::Id;
use crate::pack::json::{Json, Syntax};

pub struct PackJson;

impl Language for PackJson {
    fn hover(&self, _cursor: &Cursor) -> Option<String> {
        None
    }

    fn completions(&self, _cursor: &Cursor) -> Vec<Completion> {
        Vec::new()
    }

    /// The file that a post effect or a program's JSON names under the cursor.
    fn definition(&self, cursor: &Cursor) -> Option<Definition> {
        let root = Json::parse(&cursor.file, Syntax::Lenient).ok()?;
        let value = root.at(cursor.offset);
        let extension = match value.key_span().unquoted().text() {
            "vertex" | "vertex_shader" => Stage::Vertex.extension(),
            "fragment" | "fragment_shader" => Stage::Fragment.extension(),
            "program" | "name" => ".json",
            _ => return None,
        };
        let id = Id::parse(value.string().ok()?)?;
        cursor.views.iter().find_map(|view| {
            // Up to 1.21.1 the folder goes without saying.
            let folder =
                if view.path.contains("/core/") { "shaders/core/" } else { "shaders/program/" };
            ["shaders/", folder]
                .iter()
                .find_map(|folder| Definition::of_file(view, &id.file(folder, extension)))
        })
    }
}
