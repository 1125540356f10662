//! Hover and completion in `skywright.toml`. What the keys are, and what each means, is read from
//! the file that `init` writes.

use std::path::Path;

use super::cursor::{Cursor, Language};
use super::project::expected_words;
use super::protocol::{Completion, Kind};
use crate::diagnostic::{SourceFile, Span};
use crate::generate::{Control, SETTINGS};
use crate::project::Project;

const TEMPLATE: &str = include_str!("../../templates/skywright.toml");

const SKY: &str = "[sky]";
const LAYER: &str = "[[layer]]";
/// It has the keys of a layer, so the template shows none under it.
const END: &str = "[[end]]";

pub struct ProjectFile;

/// A key or a table's header, as the template shows it.
struct Shown {
    /// The header of the table that it is in. Empty for a header.
    table: &'static str,
    name: &'static str,
    /// The default or an example. Empty for a header.
    value: &'static str,
    /// The comment above it, line by line.
    comment: Vec<&'static str>,
}

/// The cursor's line, and the table that it is in.
struct Place<'a> {
    table: &'a str,
    line: &'a str,
    /// The part of the line before the cursor.
    before: &'a str,
    /// The keys that the table's other lines set.
    taken: Vec<&'a str>,
}

impl Language for ProjectFile {
    fn hover(&self, cursor: &Cursor) -> Option<String> {
        let place = Place::of(cursor);
        // A new project has most of its keys in comments.
        let line = place.line.trim_start().trim_start_matches(['#', ' ']);
        let shown = match header_in(line) {
            Some(header) => find("", like(header))?,
            None => find(place.table, assignment_in(line)?.0)?,
        };
        Some(shown.markdown())
    }

    fn completions(&self, cursor: &Cursor) -> Vec<Completion> {
        let place = Place::of(cursor);
        let before = place.before.trim_start();
        if let Some((key, value)) = assignment_in(before) {
            return find(place.table, key).map_or_else(Vec::new, |key| values(&key, value, cursor));
        }
        if !before.trim_start_matches('[').chars().all(is_in_key) {
            return Vec::new();
        }
        let typed = cursor.file.span(cursor.offset - before.len()..cursor.offset);
        if before.starts_with('[') {
            return headers(&with_following(&typed, ']'));
        }
        let mut keys = template();
        keys.retain(|key| key.table == place.table && !key.value.is_empty());
        keys.retain(|key| !place.taken.contains(&key.name));
        keys.iter().map(|key| key.completion(key.name, &typed)).collect()
    }
}

impl<'a> Place<'a> {
    fn of(cursor: &'a Cursor) -> Self {
        let text = cursor.file.text.as_str();
        let start = cursor.text_before().rfind('\n').map_or(0, |end| end + 1);
        let mut below = text[start..].lines();
        let line = below.next().unwrap_or_default();
        let above = text[..start].lines().rev();
        let is_in_table = |line: &&str| header_in(line).is_none();
        let others = above.clone().take_while(is_in_table).chain(below.take_while(is_in_table));
        Self {
            table: like(above.clone().find_map(header_in).unwrap_or_default()),
            line,
            before: &text[start..cursor.offset],
            taken: others.filter_map(assignment_in).map(|(key, _)| key).collect(),
        }
    }
}

/// The header, such as `[sky]`, that `line` holds.
fn header_in(line: &str) -> Option<&str> {
    let code = line.split('#').next()?.trim();
    let name = code.strip_prefix('[')?.strip_suffix(']')?.trim_matches(['[', ']']);
    // A list that runs over several lines may have a line such as `[0, 64]`.
    name.starts_with(|letter: char| letter.is_ascii_alphabetic()).then_some(code)
}

/// The key that `line` sets, and all that follows the `=`.
fn assignment_in(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=')?;
    let key = key.trim();
    (!key.is_empty() && key.chars().all(is_in_key)).then_some((key, value.trim_start()))
}

fn is_in_key(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_')
}

/// The header under which the template shows the keys of `header`.
fn like(header: &str) -> &str {
    if header == END { LAYER } else { header }
}

fn template() -> Vec<Shown> {
    let mut all = Vec::new();
    let (mut table, mut comment) = ("", Vec::new());
    for line in TEMPLATE.lines() {
        let text = line.strip_prefix("# ").unwrap_or(line);
        if let Some(name) = header_in(line) {
            table = name;
            all.push(Shown { table: "", name, value: "", comment: std::mem::take(&mut comment) });
        } else if let Some((name, value)) = assignment_in(text) {
            all.push(Shown { table, name, value, comment: comment.clone() });
        } else if line.is_empty() {
            comment.clear();
        } else {
            comment.push(text);
        }
    }
    all
}

fn find(table: &str, name: &str) -> Option<Shown> {
    template().into_iter().find(|shown| shown.table == table && shown.name == name)
}

impl Shown {
    fn markdown(&self) -> String {
        let mut text = match self.value {
            "" => format!("```toml\n{}\n```", self.name),
            value => format!("```toml\n{} = {value}\n```", self.name),
        };
        for line in &self.comment {
            // The template indents a key's choices.
            text += if line.starts_with(' ') { "\n- " } else { "\n" };
            text += line.trim_start();
        }
        text
    }

    fn completion(&self, text: &str, typed: &Span) -> Completion {
        let completion = Completion::new(text, Kind::Field, typed, self.value);
        Completion { documentation: self.markdown(), ..completion }
    }
}

fn headers(typed: &Span) -> Vec<Completion> {
    let mut completions = Vec::new();
    for header in template().iter().filter(|shown| shown.value.is_empty()) {
        completions.push(header.completion(header.name, typed));
        if header.name == LAYER {
            completions.push(header.completion(END, typed));
        }
    }
    completions
}

/// What `key` can be set to. `written` is what stands between its `=` and the cursor.
fn values(key: &Shown, written: &str, cursor: &Cursor) -> Vec<Completion> {
    let word = cursor.typed(is_in_key);
    let lead = written[..written.len() - word.text().len()].trim_end();
    let is_list = key.value.starts_with('[');
    let is_in_list = is_list && lead.starts_with('[') && !lead.contains(']');
    let quote = lead.chars().next_back().filter(|letter| matches!(letter, '"' | '\''));
    let is_at_start = lead.len() == usize::from(quote.is_some());
    if !(is_at_start || is_in_list) || quote.is_some_and(|quote| is_closed(lead, quote)) {
        return Vec::new();
    }
    let typed = match quote {
        Some(quote) => with_following(&word.file.span(word.range.start - 1..word.range.end), quote),
        None => word,
    };
    let mut completions = Vec::new();
    let mut offer = |text: String, help: &str| {
        if completions.iter().all(|known: &Completion| known.text != text) {
            completions.push(Completion::new(text, Kind::Value, &typed, help));
        }
    };
    let setting = SETTINGS.iter().find(|setting| key.table == SKY && setting.key == key.name);
    match setting.map(|setting| &setting.control) {
        Some(Control::Choice(choices)) => {
            choices.iter().for_each(|choice| offer(literal(choice.word), choice.help));
        }
        Some(Control::Body) => {
            ["keep", "hide"].into_iter().for_each(|word| offer(literal(word), ""))
        }
        _ if is_list != is_in_list => {}
        _ => words_taken_by(key).iter().for_each(|word| offer(literal(word), "")),
    }
    match key.value {
        "true" | "false" => ["true", "false"].into_iter().for_each(|word| offer(word.into(), "")),
        example if !is_in_list => offer(example.into(), ""),
        _ => {}
    }
    completions
}

/// Whether the last `quote` in `text` ends a string.
fn is_closed(text: &str, quote: char) -> bool {
    text.matches(quote).count().is_multiple_of(2)
}

/// `span` and any `closer` straight after it, which many editors type along with the opener.
fn with_following(span: &Span, closer: char) -> Span {
    let rest = span.file.text[span.range.end..].trim_start_matches(closer);
    span.file.span(span.range.start..span.file.text.len() - rest.len())
}

fn literal(word: &str) -> String {
    if word.parse::<u32>().is_ok() { word.to_owned() } else { format!("\"{word}\"") }
}

/// The words that a project's reader lists when it refuses another for `key`.
fn words_taken_by(key: &Shown) -> Vec<String> {
    let value = if key.value.starts_with('[') { "['?']" } else { "'?'" };
    let trial = SourceFile::new("", format!("{}\n{} = {value}", key.table, key.name));
    Project::of_file(&trial, Path::new(""))
        .err()
        .map_or_else(Vec::new, |error| expected_words(&error))
}
