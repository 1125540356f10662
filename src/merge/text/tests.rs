use proptest::prelude::*;

use super::*;

const BASE: &str = "#version 330
#moj_import <fog.glsl>

in vec4 Color;
out vec4 tint;

void main() {
    gl_Position = vec4(0.0, 1.0, 2.0, 1.0);
    float unused = 3.0;
    tint = Color;
}
";

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(BASE.into(), |text: String, (old, new)| {
        assert!(text.contains(old));
        text.replacen(old, new, 1)
    })
}

/// Asserts that merging the two sets of edits gives the tokens of `both`.
#[track_caller]
fn assert_merges(lower: &[(&str, &str)], upper: &[(&str, &str)], both: &[(&str, &str)]) {
    let combined = combine(BASE, &edited(lower), &edited(upper), Side::Upper);
    assert_eq!(combined.conflicts, []);
    assert_eq!(first_difference(&combined.text, &edited(both)), None, "{}", combined.text);
}

#[test]
fn changes_to_one_line_merge_by_token() {
    let (lower, upper) = (("0.0,", "5.0,"), ("2.0", "7.0"));
    assert_merges(&[lower], &[upper], &[lower, upper]);
}

#[test]
fn layout_and_line_ends_count_for_nothing() {
    let squeezed =
        edited(&[("2.0", "7.0")]).replace(";\n", ";").replace(" = ", "=").replace('\n', "\r\n");
    let import = ("#moj_import <fog.glsl>", "#moj_import <fog.glsl>\n#moj_import <globals.glsl>");
    let guard = ("    tint = Color;", "#ifdef A\n    tint = Color;\n#endif");
    let combined = combine(BASE, &edited(&[import, guard]), &squeezed, Side::Upper);
    assert_eq!(first_difference(&combined.text, &edited(&[import, guard, ("2.0", "7.0")])), None);
}

#[test]
fn statements_added_at_one_place_are_both_kept_with_the_lowers_first() {
    let after = |added: &'static str| [("tint = Color;", added)];
    assert_merges(
        &after("tint = Color; if (Color.r > 0.5) { tint.g = 0.0; }"),
        &after("tint = Color; if (Color.b > 0.5) { tint.g = 0.0; }"),
        &after(
            "tint = Color; if (Color.r > 0.5) { tint.g = 0.0; } if (Color.b > 0.5) { tint.g = 0.0; }",
        ),
    );
    assert_merges(
        &after("tint = Color; tint *= 2.0; tint.r = 0.0;"),
        &after("tint = Color; tint *= 2.0; tint.g = 0.0;"),
        &after("tint = Color; tint *= 2.0; tint.r = 0.0; tint.g = 0.0;"),
    );
}

#[test]
fn a_new_statement_does_not_take_the_change_to_its_neighbour() {
    let (lower, upper) =
        (("float unused", "float mine = 1.0; float unused"), ("float unused", "vec2 unused"));
    assert_merges(&[lower], &[upper], &[("float unused", "float mine = 1.0; vec2 unused")]);
}

#[test]
fn what_both_declare_is_declared_once() {
    let early = ("in vec4 Color;", "uniform sampler2D Sampler0;\nin vec4 Color;");
    let late = ("out vec4 tint;", "out vec4 tint;\nuniform sampler2D Sampler0;");
    assert_merges(&[early], &[late], &[early]);
}

#[test]
fn comments_of_both_are_kept() {
    let lower = edited(&[("in vec4", "// By Ada\nin vec4")]);
    let upper = edited(&[("in vec4", "/* By Bo */ in vec4"), ("3.0", "4.0")]);
    let text = combine(BASE, &lower, &upper, Side::Upper).text;
    assert!(text.contains("// By Ada\n") && text.contains("/* By Bo */") && text.contains("4.0"));
}

#[test]
fn a_conflict_names_both_sides_and_goes_whole_to_the_winner() {
    let lower = edited(&[("0.0, 1.0, 2.0", "8.0, 1.0, 9.0")]);
    let upper =
        edited(&[("0.0, 1.0", "6.0, 1.0"), ("3.0", "4.0"), ("tint = Color", "tint = -Color")]);
    let combined = combine(BASE, &lower, &upper, Side::Lower);
    let [Conflict { lower: ours, upper: theirs }] = &combined.conflicts[..] else { panic!() };
    assert!(lower[ours.clone()].contains("8.0") && upper[theirs.clone()].contains("6.0"));
    assert!(combined.text.contains("8.0, 1.0, 9.0"));
}

fn statements() -> impl Strategy<Value = String> {
    let pieces =
        ["a = 1;", "a = 2;", "b();", "if (a) {", "}", "\n#ifdef A\n", "\n#endif\n", " // c\n"];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..10)
        .prop_map(|pieces| format!("void main() {{ {} }}", pieces.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_change_that_one_or_both_make_comes_out_as_it_was_made(base in statements(), changed in statements()) {
        let expected = without_repeats(&changed);
        for (lower, upper) in [(&changed, &base), (&base, &changed), (&changed, &changed)] {
            let combined = combine(&base, lower, upper, Side::Upper);
            prop_assert!(combined.conflicts.is_empty());
            prop_assert_eq!(first_difference(&combined.text, &expected), None);
        }
    }

    #[test]
    fn conflicts_lie_within_the_texts(base in statements(), lower in statements(), upper in statements()) {
        for conflict in combine(&base, &lower, &upper, Side::Lower).conflicts {
            prop_assert!(lower.get(conflict.lower).is_some() && upper.get(conflict.upper).is_some());
        }
    }
}
