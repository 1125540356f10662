//! A report as text for people, or for their tools.

use serde_json::{Value, json};

use super::{Finding, Report};
use crate::Diagnostic;
use crate::diagnostic::{Severity, Span, printable};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// With source lines, for a terminal
    #[default]
    Human,
    /// One JSON object
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl Report {
    /// `styled` adds ANSI colours to the human format.
    pub fn format(&self, format: Format, styled: bool) -> String {
        let explained = self.findings.iter().map(Finding::explained);
        match format {
            Format::Human => {
                explained.map(|it| it.render(styled) + "\n\n").chain([self.summary()]).collect()
            }
            Format::Github => explained
                .map(|it| annotation(&it))
                .chain([self.summary().replace("##[", "## [")])
                .collect(),
            Format::Json => format!("{:#}", self.json()),
            Format::Sarif => format!("{:#}", sarif(explained)),
        }
    }

    /// The verdict, and what it was checked against.
    pub fn summary(&self) -> String {
        let counted = |severity, noun| match self.count(severity) {
            1 => format!("1 {noun}"),
            count => format!("{count} {noun}s"),
        };
        let verdict = if self.passes() { "ok" } else { "failed" };
        let mut text = format!(
            "{verdict}: {}, {}",
            counted(Severity::Error, "error"),
            counted(Severity::Warning, "warning")
        );
        let (real, built_in): (Vec<_>, Vec<_>) =
            self.checked.iter().partition(|it| it.origin().is_some());
        if !self.checked.is_empty() {
            text += &format!(" in {} pipelines", self.pipelines);
        }
        if !built_in.is_empty() {
            let names: Vec<_> = built_in.iter().map(|vanilla| vanilla.release.name).collect();
            text += &format!("\nchecked {} against built-in interfaces", names.join(", "));
        }
        for (release, jar) in real.iter().filter_map(|it| Some((it.release, it.origin()?))) {
            text += &format!("\nchecked {release} against `{}`", printable(&jar.to_string_lossy()));
        }
        for vanilla in self.checked.iter().filter(|vanilla| vanilla.release.provisional) {
            text += &format!(
                "\n{} is provisional: it is known only from pre-releases",
                vanilla.release
            );
        }
        text
    }

    fn json(&self) -> Value {
        let findings = self.findings.iter().map(|Finding { diagnostic, effects, pipelines }| {
            let affects = effects.iter().flat_map(|(effect, targets)| {
                let targets = Vec::from_iter(targets);
                let releases = targets.chunk_by(|first, second| first.release == second.release);
                Vec::from_iter(releases.map(|hit| {
                    let apis = Vec::from_iter(hit.iter().map(|target| target.api));
                    json!({ "release": hit[0].release, "backends": apis, "effect": effect.to_string() })
                }))
            });
            let start = diagnostic.span.as_ref().and_then(region).map(|[start, _]| start);
            json!({
                "rule": rule(diagnostic),
                "severity": level(diagnostic),
                "message": diagnostic.message,
                "file": diagnostic.span.as_ref().map(|span| &span.file.name),
                "line": start.map(|(line, _)| line),
                "column": start.map(|(_, column)| column),
                "notes": diagnostic.notes,
                "hints": diagnostic.advice().collect::<Vec<_>>(),
                "pipelines": pipelines,
                "affects": affects.collect::<Value>(),
            })
        });
        let checked = self.checked.iter().map(|it| json!({ "release": it.release.name, "vanilla": it.origin().map(|it| it.to_string_lossy()) }));
        json!({ "ok": self.passes(), "checked": checked.collect::<Value>(), "findings": findings.collect::<Value>() })
    }
}

fn rule(diagnostic: &Diagnostic) -> String {
    diagnostic.rule.map_or("input".into(), |rule| rule.to_string())
}

fn level(diagnostic: &Diagnostic) -> &'static str {
    match diagnostic.severity {
        Severity::Note => "note",
        Severity::Warning => "warning",
        Severity::Error => "error",
    }
}

/// The lines and columns of both ends, unless the span is a file as a whole.
fn region(span: &Span) -> Option<[(usize, usize); 2]> {
    (!span.file.text.is_empty())
        .then(|| [span.range.start, span.range.end].map(|it| span.position_of(it)))
}

fn full_text(diagnostic: &Diagnostic) -> String {
    let notes = diagnostic.notes.iter().map(|note| format!("\nnote: {}", printable(note)));
    let hints = diagnostic.advice().map(|hint| format!("\nhelp: {}", printable(hint)));
    printable(&diagnostic.message) + &notes.chain(hints).collect::<String>()
}

/// As a path within a repository.
fn relative(span: &Span) -> String {
    span.file.name.replace('\\', "/").trim_start_matches("./").to_owned()
}

fn annotation(diagnostic: &Diagnostic) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| escape(&printable(text)).replace(':', "%3A").replace(',', "%2C");
    let mut properties = vec![format!("title={}", rule(diagnostic))];
    if let Some(span) = &diagnostic.span {
        properties.push(format!("file={}", property(&relative(span))));
        properties
            .extend(region(span).map(|[(line, column), _]| format!("line={line},col={column}")));
    }
    let command = level(diagnostic).replace("note", "notice");
    format!("::{command} {}::{}\n", properties.join(","), escape(&full_text(diagnostic)))
}

fn sarif(diagnostics: impl Iterator<Item = Diagnostic>) -> Value {
    let results = diagnostics.map(|diagnostic| {
        let locations = diagnostic.span.iter().map(|span| {
            let uri = percent_encoding::utf8_percent_encode(&relative(span), &URI_PATH).to_string();
            let mut location = json!({ "artifactLocation": { "uri": uri } });
            if let Some([start, end]) = region(span) {
                location["region"] = json!({ "startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1 });
            }
            json!({ "physicalLocation": location })
        });
        json!({
            "ruleId": rule(&diagnostic),
            "level": level(&diagnostic),
            "message": { "text": full_text(&diagnostic) },
            "locations": locations.collect::<Value>(),
        })
    });
    let tool = json!({ "driver": { "name": "skywright", "version": env!("CARGO_PKG_VERSION") } });
    let run = json!({ "tool": tool, "columnKind": "unicodeCodePoints", "results": results.collect::<Value>() });
    json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run] })
}

const URI_PATH: percent_encoding::AsciiSet =
    percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
