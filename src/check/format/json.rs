//! A report as one JSON object. `docs/reference/rules.md` describes its keys, and scripts rely on them.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::common::{Region, level, rule};
use crate::check::{Effect, Finding, Report, Targets};
use crate::diagnostic::{Fix, Span, shown};

#[derive(Serialize)]
struct Whole<'a> {
    ok: bool,
    checked: Value,
    #[serde(serialize_with = "one_at_a_time")]
    findings: &'a [Finding],
}

pub fn report(report: &Report) -> String {
    let checked = report.checked.iter().map(|vanilla| {
        let origin = vanilla.origin().map(shown);
        json!({ "release": vanilla.release.name, "vanilla": origin })
    });
    let whole =
        Whole { ok: report.passes(), checked: checked.collect(), findings: &report.findings };
    serde_json::to_string_pretty(&whole).expect("every key is a string")
}

/// As values, all the findings together would take ten times the memory of their text.
fn one_at_a_time<S: Serializer>(findings: &[Finding], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(findings.iter().map(finding))
}

fn finding(Finding { diagnostic, effects, pipelines }: &Finding) -> Value {
    let labels = diagnostic.labels.iter();
    let labels = labels.map(|label| placed(json!({ "text": label.text }), Some(&label.span)));
    let trace = diagnostic.trace.iter().map(|import| placed(json!({}), Some(import)));
    let affects = effects.iter().flat_map(|(effect, targets)| affected(*effect, *targets));
    let finding = json!({
        "rule": rule(diagnostic),
        "severity": level(diagnostic),
        "message": diagnostic.message,
        "notes": diagnostic.notes,
        "hints": diagnostic.advice().collect::<Value>(),
        "trace": trace.collect::<Value>(),
        "labels": labels.collect::<Value>(),
        "fixes": diagnostic.fixes.iter().map(fix).collect::<Value>(),
        "pipelines": pipelines,
        "affects": affects.collect::<Value>(),
    });
    placed(finding, diagnostic.span.as_ref())
}

fn fix(fix: &Fix) -> Value {
    let edits = fix.edits.iter().map(|edit| placed(json!({ "text": edit.text }), Some(&edit.span)));
    json!({ "title": fix.title, "edits": edits.collect::<Value>() })
}

/// One object for each release and back end.
fn affected(effect: Effect, targets: Targets) -> Vec<Value> {
    let mut affected = Vec::new();
    for release in targets.releases().iter() {
        for backend in release.loader.backends {
            let mut apis = backend.apis().to_vec();
            apis.retain(|&api| targets.on(api).contains(release));
            if !apis.is_empty() {
                let effect = effect.to_string();
                affected.push(json!({ "release": release, "backends": apis, "effect": effect }));
            }
        }
    }
    affected
}

/// `object`, with the keys of a place.
fn placed(mut object: Value, span: Option<&Span>) -> Value {
    let region = span.and_then(Region::of);
    let region = region.as_ref();
    object["file"] = json!(span.map(|span| &span.file.name));
    object["line"] = json!(region.map(|region| region.line));
    object["column"] = json!(region.map(|region| region.column));
    object["end_line"] = json!(region.map(|region| region.end_line));
    object["end_column"] = json!(region.map(|region| region.end_column));
    object
}
