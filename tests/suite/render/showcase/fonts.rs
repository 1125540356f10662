//! Unihex and TrueType fonts. The chat's line starts at (4, 312), and its baseline is 7 below that.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use skywright::pack::Pack;
use skywright::render::Extras;

use super::{assert_color, shot};
use crate::render::{fragment, try_renderer, with_file};
use crate::support::*;

const INK: [f64; 3] = [255.0, 85.0, 85.0];

fn font(provider: Value, file: &str, bytes: Vec<u8>) -> Pack {
    let pack = pack_of(&[("font/own.json", &json!({"providers": [provider]}).to_string())]);
    with_file(pack, &format!("font/{file}"), bytes)
}

fn saying(words: &str) -> Extras {
    let text = format!("{{text: '{words}', font: own, color: red, shadow_color: 0}}");
    Extras { showcase: true, text: Some(text.parse().unwrap()), ..Extras::default() }
}

fn unihex(lines: &str) -> Pack {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("own.hex", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(lines.as_bytes()).unwrap();
    let overrides = json!([{"from": "b", "to": "c", "left": 0, "right": 15}]);
    let provider =
        json!({"type": "unihex", "hex_file": "font/own.zip", "size_overrides": overrides});
    font(provider, "own.zip", zip.finish().unwrap().into_inner())
}

#[test]
fn a_unihex_glyph_is_cut_to_its_ink_unless_its_size_is_given_and_is_drawn_at_half_size() {
    let lines =
        format!("0061:{}\n0062:{}{}\n", "3C".repeat(16), "0000".repeat(8), "000F".repeat(8));
    let picture = shot(&unihex(&lines), "26.1", saying("ab"));
    let inked =
        |y| (0..20).filter(|&x| picture[(x, y)].0 == [255, 85, 85, 255]).collect::<Vec<_>>();
    assert_eq!(inked(312), [4, 5]);
    assert_eq!(inked(319), [4, 5, 13, 14]);
}

#[test]
fn a_truetype_glyph_is_greyscale_and_has_its_size_and_shift() {
    // The window's own fonts have a full block, which is 0.6 of the size wide.
    let bytes = eframe::egui::FontDefinitions::default().font_data["Hack"].bytes().to_vec();
    let provider =
        json!({"type": "ttf", "file": "own.ttf", "size": 20, "oversample": 2, "shift": [10, 0]});
    let pack = font(provider, "own.ttf", bytes);
    let other_shader = fragment("void main() { discard; }");
    let pack = with_file(pack, "shaders/core/rendertype_text.fsh", other_shader.into());
    let picture = shot(&pack, "26.1", saying("\u{2588} \u{2588}"));
    for x in [15, 24, 39, 48] {
        assert_color(&picture, (x, 314), INK, &format!("column {x}"));
    }
    for x in [12, 28, 36, 52] {
        assert!(picture[(x, 314)][0] < 128, "column {x}");
    }
}

#[test]
fn a_font_that_cannot_be_read_is_named() {
    let damaged = font(json!({"type": "ttf", "file": "own.ttf"}), "own.ttf", b"nonsense".into());
    let absent = font(json!({"type": "ttf", "file": "lost.ttf"}), "own.ttf", Vec::new());
    let cases =
        [(damaged, "own.ttf"), (absent, "font/lost.ttf"), (unihex("0061:12"), "0061 needs")];
    for (pack, cause) in cases {
        let notes = try_renderer(&[pack], "26.1", false, &saying("a")).unwrap().notes();
        assert!(notes[0].to_string().contains(cause), "{}", notes[0]);
        assert!(notes[1].message.contains("has no glyph for `a`"), "{}", notes[1]);
    }
}
