//! Messages are written for the command line. This words them for the window, and shows them.

use std::sync::LazyLock;

use eframe::egui::{Color32, Label, RichText, ScrollArea, Ui};
use regex::{Captures, Regex};

use super::fields;
use crate::Diagnostic;
use crate::cubemap::Layout;
use crate::diagnostic::Severity;
use crate::generate::Tick;
use crate::render::views;

/// An option in backticks, with its name and any value.
static OPTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(pass | \(see )?`--([a-z-]+)(?:[ =]([^`]+))?`(\))?").expect("it is valid")
});

const MOST_SHOWN: usize = 20;

/// With a capital at its start, unless that is a file's name or is in backticks.
pub fn sentence(text: &str) -> String {
    if text.split(' ').next().is_some_and(|word| word.contains(['/', '\\', '.'])) {
        return text.into();
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What a key's control is called.
pub fn label(key: &str) -> String {
    match key {
        "datapack" => "Data pack".into(),
        "datapack-sun" => "Data pack sun".into(),
        "game" | "games" => "Releases".into(),
        "images" => "Files".into(),
        "into" => "Server pack".into(),
        "set" => "Which sky".into(),
        _ => sentence(&key.replace('-', " ")),
    }
}

/// What a choice among a key's values is called.
pub fn word(value: &str) -> String {
    match value {
        "true" => "yes".into(),
        "false" => "no".into(),
        _ => value.replace('-', " "),
    }
}

/// The time as it would be typed. A minute starts within a tick, and is named by that tick.
pub fn clock(time: Tick) -> String {
    const END_OF_TICK: f64 = 0.9;
    views::clock(f64::from(time.get()) + END_OF_TICK)
}

/// `text` as a sentence, with each option replaced by the name of its control.
pub fn plain(text: &str) -> String {
    let control = |option: &Captures| {
        let verb = match option.get(1).map(|lead| lead.as_str()) {
            Some("pass ") => "choose ",
            // A pointer to the command line.
            Some(_) => return String::new(),
            None => "",
        };
        let value = option.get(3).map(|value| format!(": {}", word(value.as_str())));
        let bracket = option.get(4).map_or("", |bracket| bracket.as_str());
        format!("{verb}“{}{}”{bracket}", label(&option[2]), value.unwrap_or_default())
    };
    let text = text.split(" (os error ").next().unwrap_or(text);
    sentence(&OPTION.replace_all(text, control)).replace('`', "")
}

/// A hint without the ways that only the command line has, unless nothing is left of it.
fn hint(text: &str) -> Option<String> {
    let has_control = |option: Captures| &option[2] == "game" || fields::has_key(&option[2]);
    let works_here = |way: &&str| {
        !way.contains("`-o") && !way.contains("`[[") && OPTION.captures_iter(way).all(has_control)
    };
    let ways: Vec<_> = text.split(", or ").filter(works_here).collect();
    (!ways.is_empty()).then(|| plain(&ways.join(", or ")))
}

/// The first layout that one of the hints names.
pub fn suggested_layout(diagnostic: &Diagnostic) -> Option<Layout> {
    let mut options = diagnostic.hints.iter().flat_map(|hint| OPTION.captures_iter(hint));
    options.find(|option| &option[2] == "layout")?.get(3)?.as_str().parse().ok()
}

pub fn show_all<'a>(ui: &mut Ui, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    for (index, diagnostic) in diagnostics.into_iter().take(MOST_SHOWN).enumerate() {
        ui.push_id(index, |ui| show(ui, diagnostic));
        ui.add_space(3.0);
    }
}

fn show(ui: &mut Ui, diagnostic: &Diagnostic) {
    let color = match diagnostic.severity {
        Severity::Error => Color32::from_rgb(255, 130, 120),
        Severity::Warning => Color32::from_rgb(240, 196, 100),
        Severity::Note => Color32::from_rgb(150, 190, 240),
    };
    ui.label(RichText::new(plain(&diagnostic.message)).color(color));
    if diagnostic.span.is_some() {
        let source = Diagnostic { notes: Vec::new(), hints: Vec::new(), ..diagnostic.clone() };
        let text = source.render(false);
        // The first line repeats the message, and the second names the file.
        let mut lines = text.lines().skip(1);
        ui.weak(lines.next().unwrap_or_default().trim_start_matches([' ', '-', '>']));
        let code = lines.collect::<Vec<_>>().join("\n");
        if !code.is_empty() {
            // Wrapped lines would no longer match the marks below them.
            let label = Label::new(RichText::new(code).monospace().color(Color32::from_gray(230)));
            ScrollArea::horizontal().show(ui, |ui| ui.add(label.extend()));
        }
    }
    for note in &diagnostic.notes {
        ui.label(plain(note));
    }
    for hint in diagnostic.hints.iter().filter_map(|text| hint(text)) {
        ui.label(RichText::new(hint).color(Color32::WHITE));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_minute_shows_as_it_was_typed() {
        for minute in 0..24 * 60 {
            let typed = format!("{}:{:02}", minute / 60, minute % 60);
            assert_eq!(clock(typed.parse().unwrap()), typed);
        }
    }

    #[test]
    fn a_hint_names_controls_and_leaves_out_what_the_window_lacks() {
        let cases = [
            (
                "if it is stretched, pass `--layout half-panorama`",
                Some("If it is stretched, choose “Layout: half panorama”"),
            ),
            ("pass `--upside-down=false`", Some("Choose “Upside down: no”")),
            ("choose another output, or pass `--force` to lose it", Some("Choose another output")),
            ("name each face with `--north`", None),
            ("name a zip of its own, as in `-o sky.zip`", None),
            ("name releases with `--game`", Some("Name releases with “Releases”")),
            ("give `sky.png` again", Some("Give sky.png again")),
        ];
        for (text, expected) in cases {
            assert_eq!(hint(text).as_deref(), expected);
        }
        assert_eq!(plain("it is for deserts (see `--biome`)"), "It is for deserts");
        assert_eq!(plain("`color` is not declared"), "color is not declared");
        assert_eq!(plain("cannot read `a.png`: denied (os error 5)"), "Cannot read a.png: denied");
    }
}
