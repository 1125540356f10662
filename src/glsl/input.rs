//! A shader as the game hands it to the compiler.

use std::fmt::Write;

use super::preprocess::{Variant, place_of_defines};
use super::sources::Sources;
use super::unit::Unit;
use crate::Result;
use crate::game::{Backend, Dialect, Stage};
use crate::pack::Id;

impl Sources<'_> {
    /// One stage with its imports and `defines` written out, and its comments and macros left in.
    ///
    /// Up to 26.2 that is the game's own text. From 26.3 the compiler is given the defines and the
    /// includes apart, so here they stand where it reads them.
    pub fn compiler_input(
        &self,
        id: &Id,
        stage: Stage,
        defines: &[&str],
        backend: Backend,
    ) -> Result<String> {
        let path = id.file("shaders/", stage.extension());
        let variant = Variant::new(stage, backend, defines);
        let unit = self.preprocess(&path, variant)?;
        let mut findings = unit.inclusions[0].source.findings.iter();
        if let Some(error) = findings.find(|finding| unit.errors.contains(finding)) {
            return Err(error.clone().into());
        }
        let mut text = String::new();
        write_out(&unit, &mut 0, &mut text);
        let dialect = self.stack.release.loader.dialect;
        let place = match dialect {
            Dialect::MojImport => place_of_defines(&text),
            Dialect::Include if unit.text.starts_with("#version") => {
                let version = unit.origin(0).end as usize;
                version + place_of_defines(&text[version..])
            }
            Dialect::Include => 0,
        };
        let mut lines = String::new();
        for define in backend.defines().iter().chain(defines) {
            let _ = writeln!(lines, "#define {}", define.replacen('=', " ", 1));
        }
        if !lines.is_empty() {
            let next_line = if dialect == Dialect::Include { line_of(&text, place) } else { 1 };
            text.insert_str(place, &format!("{lines}#line {next_line} 0\n"));
        }
        Ok(text)
    }
}

/// Writes the inclusion whose number is `next`, with each `#include` that was followed in its place.
fn write_out(unit: &Unit, next: &mut usize, output: &mut String) {
    let own = *next;
    let (text, mut done, mut line) = (&unit.inclusions[own].source.text.string, 0, 1);
    *next += 1;
    while let Some(directive) = unit.inclusions.get(*next).and_then(|inner| inner.parent)
        && directive.inclusion as usize == own
    {
        let (start, end) = (directive.start as usize, directive.end as usize);
        let _ = writeln!(
            output,
            "{}#line 1 {next} // {}",
            &text[done..start],
            text[start..end].replace(['\n', '\r'], " ")
        );
        write_out(unit, next, output);
        line += text[done..end].matches('\n').count();
        let _ = write!(output, "\n#line {} {own}", line + 1);
        done = end;
    }
    *output += &text[done..];
}

fn line_of(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}
