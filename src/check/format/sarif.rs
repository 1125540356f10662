//! A report as SARIF 2.1.0.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::common::{Region, level, relative, rule};
use crate::Diagnostic;
use crate::check::Report;
use crate::diagnostic::Span;

const URI_PATH: AsciiSet = NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn log(report: &Report) -> Value {
    let results = report.findings.iter().map(|finding| result(report, &finding.explained()));
    let tool = json!({ "driver": { "name": "skywright", "version": env!("CARGO_PKG_VERSION") } });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": tool,
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Value>(),
        }],
    })
}

/// GitHub refuses a whole log if one of its results has no location.
fn result(report: &Report, diagnostic: &Diagnostic) -> Value {
    let labels = diagnostic.labels.iter().map(|label| (&label.span, label.text.as_str()));
    let imports = diagnostic.trace.iter().map(|import| (import, "imported here"));
    let related = labels.chain(imports).enumerate().map(|(id, (span, text))| {
        json!({ "id": id, "physicalLocation": location(span), "message": { "text": text } })
    });
    let locations = report.place_of(diagnostic).into_iter();
    let locations = locations.map(|span| json!({ "physicalLocation": location(span) }));
    json!({
        "ruleId": rule(diagnostic),
        "level": level(diagnostic),
        "message": { "text": diagnostic.full_text() },
        "locations": locations.collect::<Value>(),
        "relatedLocations": related.collect::<Value>(),
    })
}

fn location(span: &Span) -> Value {
    let uri = utf8_percent_encode(&relative(span), &URI_PATH).to_string();
    let mut location = json!({ "artifactLocation": { "uri": uri } });
    if let Some(region) = Region::of(span) {
        location["region"] = json!({
            "startLine": region.line,
            "startColumn": region.column,
            "endLine": region.end_line,
            "endColumn": region.end_column,
        });
    }
    location
}
