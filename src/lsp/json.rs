//! Hover and definitions in a pack's JSON.

use super::cursor::{Cursor, Definition, Language};
use super::protocol::Completion;
use crate::game::{Format, Stage};
use crate::pack::json::{Json, Syntax};
use crate::pack::{Id, META};

pub struct PackJson;

impl Language for PackJson {
    /// Says whose format a number in `pack.mcmeta` is.
    fn hover(&self, cursor: &Cursor) -> Option<String> {
        let root = Json::parse(&cursor.file, Syntax::Lenient).ok()?;
        let value = root.at(cursor.offset);
        let is_format = value.key_span().text().contains("format");
        let major =
            value.at_least(0).ok().filter(|_| is_format && cursor.file.name.ends_with(META))?;
        Some(Format::new(major, 0).explain())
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
