use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;
use crate::diagnostic::SourceFile;

const SYNTAXES: [Syntax; 4] =
    [Syntax::Strict, Syntax::StrictStart, Syntax::OldStart, Syntax::Lenient];

fn parse(text: &str, syntax: Syntax) -> Result<Json> {
    Json::parse(&SourceFile::new("a.json", text), syntax)
}

#[test]
fn each_syntax_takes_what_gson_takes() {
    let cases = [
        ("\u{feff}{\"a\": 1}\r\n", [true, true, true, true]),
        ("{\"a\": 1} }", [false, true, true, false]),
        ("{\"a\": 1} // end", [false, true, true, false]),
        ("{\"a\": \"two\nlines\"}", [false, false, true, true]),
        (r#"{"a": "it\'s"}"#, [false, false, true, true]),
        (r#"{"a": TRUE}"#, [false, false, true, true]),
        (r#"{/* } */ "a": 1}"#, [false, false, false, true]),
        ("{a = 'b'; c => d # e\n}", [false, false, false, true]),
        (r#"{"a": [1,]}"#, [false, false, false, true]),
        (r#"{"a": 1,}"#, [false; 4]),
        (r#"{"a": 1 "b": 2}"#, [false; 4]),
        ("{\"a\":\u{a0} 1}", [false; 4]),
        (r#"{"a": "\q"}"#, [false; 4]),
        ("", [false; 4]),
    ];
    for (text, verdicts) in cases {
        assert_eq!(SYNTAXES.map(|syntax| parse(text, syntax).is_ok()), verdicts, "{text}");
        assert_eq!(parse(text, Syntax::Any).is_ok(), verdicts.contains(&true), "{text}");
    }
}

#[test]
fn lenient_text_means_what_it_does_to_gson() {
    let text = "{a: é.b, 'c': [1.5, .5, NULL,], \"d\": \"// #\", a2: 07}";
    assert_eq!(
        parse(text, Syntax::Lenient).unwrap().to_value(),
        json!({"a": "é.b", "c": [1.5, ".5", null, null], "d": "// #", "a2": "07"})
    );
    let string = parse("[\"it\\'s\n\\u00e9\\\"\"]", Syntax::OldStart).unwrap();
    assert_eq!(string.to_value(), json!(["it's\né\""]));
}

#[test]
fn an_error_points_at_the_value_and_not_at_one_like_it() {
    let json = parse(r#"{"a": "true", "b": "true", "c": [1, "x"], "hieght": 1}"#, Syntax::Strict);
    let json = json.unwrap();
    let error = json.require("b").unwrap().flag().unwrap_err();
    assert_eq!(error.message, "`b` has to be `true` or `false`");
    assert_eq!(error.span.unwrap().range, 19..25);
    assert_eq!(error.fixes[0].edits[0].text, "true");
    let error = json.each_of("c", Json::number).unwrap_err();
    assert_eq!(error.message, "each item of `c` has to be a number");
    assert_eq!(json.require("height").unwrap_err().fixes[0].edits[0].span.text(), "hieght");
}

#[test]
fn a_null_is_not_called_missing() {
    let json = parse(r#"{"pack": null}"#, Syntax::Strict).unwrap();
    let error = json.require("pack").unwrap_err();
    assert_eq!(error.message, "`pack` needs a value other than `null`");
    assert_eq!(error.span.unwrap().text(), "null");
}

#[test]
fn the_wrong_encoding_and_curly_quotes_are_named() {
    let refusal = |text: &str| parse(text, Syntax::StrictStart).unwrap_err().to_string();
    for saved in [&b"\xff\xfe{\0}\0"[..], b"\xfe\xff\0{\0}", b"{\0}\0"] {
        assert!(refusal(&String::from_utf8_lossy(saved)).contains("UTF-16"), "{saved:?}");
    }
    assert!(refusal("{“a”: 1}").contains("curly"));
    assert!(refusal("{\"a\": “b”}").contains("curly"));
}

#[test]
fn the_last_of_a_repeated_key_wins_and_a_null_is_absent() {
    let json = parse(r#"{"a": 1, "a": 2, "b": 1, "b": null}"#, Syntax::Strict).unwrap();
    assert_eq!(json.require("a").unwrap().int(), Ok(2));
    assert!(json.get("b").is_none());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn strict_reading_agrees_with_serde_and_no_reading_panics(
        text in r#"(\[|\]|\{"a":|\}|,|1|-0\.5|"é"|"|'|\\|/\*|\*/|#|\n| |=>|null|é){0,9}"#,
    ) {
        let readings = SYNTAXES.map(|syntax| parse(&text, syntax).ok());
        let strict = readings[0].as_ref().map(Json::to_value);
        prop_assert_eq!(strict, serde_json::from_str::<Value>(&text).ok());
    }
}
