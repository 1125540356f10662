//! A diagnostic as text for a terminal.

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Severity, SourceFile, printable};

impl Diagnostic {
    /// The diagnostic with its source lines, in ANSI colours if `styled`.
    pub fn render(&self, styled: bool) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let mut title = level.primary_title(printable(&self.message));
        if let Some(rule) = self.rule {
            title = title.id(rule.name());
        }
        let group = Group::with_title(title)
            .elements(self.files().into_iter().map(|file| self.excerpt(file)))
            .elements(self.all_notes().map(|note| Level::NOTE.message(printable(&note))))
            .elements(self.advice().map(|hint| Level::HELP.message(printable(hint))));
        let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }

    /// All that it says but the places, as lines of plain text.
    pub fn full_text(&self) -> String {
        let mut lines = vec![self.message.clone()];
        lines.extend(self.all_notes().map(|note| format!("note: {note}")));
        lines.extend(self.advice().map(|hint| format!("help: {hint}")));
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }

    /// The imports that lead to it, and then its own notes.
    fn all_notes(&self) -> impl Iterator<Item = String> {
        let trace = self.trace.iter().map(|import| format!("imported at {import}"));
        trace.chain(self.notes.iter().cloned())
    }

    /// Each file that is pointed into, once.
    fn files(&self) -> Vec<&SourceFile> {
        let mut files: Vec<&SourceFile> = Vec::new();
        for span in self.span.iter().chain(self.labels.iter().map(|label| &label.span)) {
            if !files.contains(&&*span.file) {
                files.push(&span.file);
            }
        }
        files
    }

    fn excerpt<'a>(&'a self, file: &'a SourceFile) -> Element<'a> {
        if file.text.is_empty() {
            return Origin::path(printable(&file.name)).into();
        }
        let primary = self.span.iter().filter(|span| *span.file == *file);
        let labels = self.labels.iter().filter(|label| *label.span.file == *file);
        Snippet::source(&file.text)
            .path(printable(&file.name))
            .annotations(primary.map(|span| AnnotationKind::Primary.span(span.range.clone())))
            .annotations(labels.map(|label| {
                AnnotationKind::Context.span(label.span.range.clone()).label(printable(&label.text))
            }))
            .into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_the_trace_and_fixes_are_all_printed() {
        let stage = SourceFile::new("a.vsh", "#moj_import <b.glsl>\nfloat pi;\n");
        let include = SourceFile::new("b.glsl", "float pi = tua;\n");
        let error = Diagnostic::error("`pi` is declared twice")
            .at(include.find("pi"))
            .imported_at([stage.find("<b.glsl>")])
            .label(stage.find("pi"), "also declared here")
            .respell(include.find("tua"), ["tau", "e"]);
        let text = error.render(false);
        for part in [
            "--> b.glsl:1:7",
            "::: a.vsh:2:7",
            "-- also declared here",
            "note: imported at a.vsh:1:13",
            "help: did you mean `tau`?",
        ] {
            assert!(text.contains(part), "no `{part}` in\n{text}");
        }
        assert_eq!(error.fixes[0].edits[0].span.text(), "tua");
    }
}
