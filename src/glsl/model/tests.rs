use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn names<'a>(declarations: impl IntoIterator<Item = &'a Declaration>) -> Vec<&'a str> {
    declarations.into_iter().map(|declaration| declaration.name.as_str()).collect()
}

/// The inputs that `main` reads.
fn read_inputs(code: &str) -> String {
    let model = Model::new(code);
    let usage = model.usage();
    let inputs = model.globals().filter(|global| global.storage == Storage::In);
    names(inputs.filter(|input| usage.get(input.id).is_read)).join(" ")
}

/// The inputs that flow into the output `result`, and those that have some other effect.
fn flows(code: &str) -> [String; 2] {
    let model = Model::new(format!("in float a, b, c; out float result, other; {code}"));
    let usage = model.usage();
    [usage.sources_of(model.global("result").unwrap().id), usage.sources_of_effects()].map(
        |found| {
            let inputs = model.globals().filter(|global| global.storage == Storage::In);
            names(inputs.filter(|input| found.contains(&input.id))).join(" ")
        },
    )
}

#[test]
fn declarations_keep_their_types_lengths_and_locations() {
    let model = Model::new(
        "#define M 3u\nconst int N = 2; layout(location = N + 1) flat out mat3[N] a[int(M)], b;",
    );
    let [a, b] = ["a", "b"].map(|name| model.global(name).unwrap());
    assert_eq!((a.ty.as_str(), a.storage, a.location), ("mat3", Storage::Out, Some(3)));
    assert_eq!((a.length, a.dimensions, b.length), (Some(6), 2, Some(2)));
    assert_eq!(model.source(a.qualifiers.clone()), "layout(location = N + 1) flat out");
    assert_eq!(model.source(a.declarator.clone()), "a[int(M)]");
    assert_eq!(a.statement, b.statement);
}

#[test]
fn members_are_globals_only_in_a_block_with_no_instance_name() {
    let model = Model::new(
        "uniform Fog { vec4 Color; float Near, Far; }; uniform Info { float Sky; } info;
         void main() { gl_FragDepth = info.Sky + Far; }",
    );
    assert_eq!(names(model.globals()), ["Fog", "Color", "Near", "Far", "Info", "info", "main"]);
    let usage = model.usage();
    let read = model.declarations.iter().filter(|declared| usage.get(declared.id).is_read);
    assert_eq!(names(read), ["Far", "Sky", "info"]);
    let fog = model.global("Fog").unwrap();
    assert_eq!(
        model.source(fog.statement.clone()),
        "uniform Fog { vec4 Color; float Near, Far; };"
    );
}

#[test]
fn a_local_hides_a_global_only_within_its_scope() {
    let read = |body: &str| read_inputs(&format!("in float i; void main() {{ {body} }}"));
    assert_eq!(read("for (int i = 0; i < 2; i++) if (i > 0) i++; else { i--; }"), "");
    assert_eq!(read("for (int i = 0; i < 2; i++) {} float x = i;"), "i");
    assert_eq!(read("for (int i = 0; i < 2; i++) do i++; while (i < 0); float x = i;"), "i");
    assert_eq!(read("{ float i = 0.0; } float x = i;"), "i");
    assert_eq!(read("float x = 0.0, i = 1.0; x = i;"), "");
    assert_eq!(read("float i = i;"), "i");
    assert_eq!(read("float[2] i; i[0] = i[1];"), "");
    assert_eq!(read("switch (1) { case 0: float x = 1.0; default: x = i; }"), "i");
}

#[test]
fn a_member_or_a_parameter_is_not_the_global_of_the_same_name() {
    let code = "in vec4 Color, x; struct S { vec4 Color; };
        vec4 tint(vec4 Color) { return Color.xxxx; }
        void main() { S s; s.Color = tint(vec4(0)); gl_Position = s.Color; }";
    assert_eq!(read_inputs(code), "");
    assert_eq!(Model::new(code).mentions("Color").count(), 0);
}

#[test]
fn only_what_main_reaches_is_used() {
    let code = "in float called, dead, other, early; float start = early;
        float f(); float f(int x) { return other; } float g() { return dead; }
        void main() { f(); } float f() { return called; }";
    assert_eq!(read_inputs(code), "called early");
}

#[test]
fn an_out_argument_is_written_and_not_read() {
    let model = Model::new(
        "out float a, b, c; void set(out float x, inout float y) { x = y; }
         void main() { set(a, b); modf(1.5, c); }",
    );
    let usage = model.usage();
    let uses = ["a", "b", "c"].map(|name| usage.get(model.global(name).unwrap().id));
    assert_eq!(uses.map(|used| used.is_written), [true; 3]);
    assert_eq!(uses.map(|used| used.is_read), [false, true, false]);
}

#[test]
fn values_are_followed_through_commas_locals_and_plain_functions() {
    assert_eq!(flows("void main() { result = a, other = b; }"), ["a", ""]);
    assert_eq!(flows("void main() { float t = a; t *= b; other = c; result = t; }"), ["a b", ""]);
    let plain = "float f(float x) { if (x > b) return 0.0; return x; }";
    assert_eq!(
        flows(&format!("{plain} void main() {{ result = f(a); other = f(c); }}")),
        ["a b", ""]
    );
}

#[test]
fn what_cannot_be_followed_counts_as_an_effect() {
    assert_eq!(
        flows("void main() { if (a > 0.0) other = b; gl_Position = vec4(c); }"),
        ["", "a c"]
    );
    assert_eq!(flows("void main() { other = result = a; }"), ["", "a"]);
    let sets = "float f(float x) { gl_PointSize = x; return x; } float g(float x) { return f(x); }";
    assert_eq!(flows(&format!("{sets} void main() {{ other = g(a) + b; }}")), ["", "a"]);
}

#[test]
fn every_arm_and_macro_is_read() {
    let model = Model::new(
        "\u{feff}#version 150\n#moj_import <fog.glsl> // a > b\n# include \"../a b.glsl\"
         #define ID(n) (gl_VertexID % n)
         #ifdef A\nin vec2 uv;\n#elif B > 1\nin vec3 uv;\n#else\n#ifndef C\nin vec4 uv;\n#endif\n#endif
         void main() { int n = ID(4); }",
    );
    assert_eq!(model.version(), Some(150));
    let imports: Vec<_> = model.imports().map(|import| (import.path, import.is_quoted)).collect();
    assert_eq!(imports, [("fog.glsl", false), ("../a b.glsl", true)]);
    let last = model.globals().filter(|global| global.name == "uv").last().unwrap();
    let conditions = model.conditions(last.token);
    let tests: Vec<_> = conditions.iter().map(|test| (test.test.as_str(), test.holds)).collect();
    assert_eq!(tests, [("defined(A)", false), ("B > 1", false), ("defined(C)", false)]);
    assert!(!model.is_conditional(model.global("main").unwrap().token));
    let reached = model.usage().reached().iter().map(|at| model.word(at.token)).collect::<Vec<_>>();
    assert_eq!(reached, ["gl_VertexID", "n", "ID"]);
}

#[test]
fn arms_that_each_open_a_brace_leave_the_rest_readable() {
    let model = Model::new(
        "#if 0\nit's (not code\n#endif\nvoid f() {\n#ifdef A\nif (a) {\n#else\nif (b) {\n#endif\n}}
         uniform float late;",
    );
    assert_eq!(names(model.globals()), ["f", "late"]);
    assert_eq!(model.mentions("b").count(), 1);
}

#[test]
fn reading_goes_on_after_a_mistake_or_a_macro() {
    let model = Model::new(
        "SETUP\nuniform float a\nuniform float b;\nAT(0) in vec2 c; layout(location = 1) FLAT out int d;
         void f() { g(1, ; EFFECT(1) { float sample = 1.0; sample *= a; } x = 1 float y; }
         ) } const int e = 2;",
    );
    assert_eq!(names(model.globals()), ["a", "b", "c", "d", "f", "e"]);
    assert_eq!(names(model.declarations.iter().filter(|local| !local.is_global)), ["sample", "y"]);
}

#[test]
fn calls_know_their_arguments() {
    let model = Model::new("void main() { x = fog(vec2(1, 2), a[0] /* far */ + 1, g()); }");
    let call = model.calls_of("fog").next().unwrap();
    let arguments: Vec<_> = call.arguments.iter().map(|at| model.source(at.clone())).collect();
    assert_eq!(arguments, ["vec2(1, 2)", "a[0] /* far */ + 1", "g()"]);
    assert_eq!(model.partner(call.token + 1), Some(call.tokens.end - 1));
    assert_eq!(model.calls.len(), 2);
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for opener in ["{", "(", "a[", "f(", "if (a) ", "for (;;) ", "do ", "struct s {", "void f() {"]
    {
        let code = format!("in float a; void main() {{ {} a", opener.repeat(20_000));
        assert!(Model::new(code).usage().reached().len() <= 20_001, "{opener}");
    }
    let chain = format!(
        "in float a; void main() {{ {} {{ float a; a; }} }}",
        "if (true) {} else ".repeat(20_000)
    );
    assert_eq!(read_inputs(&chain), "");
}

const PIECES: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    ";",
    ",",
    "=",
    ".",
    ":",
    "a",
    "b",
    "main",
    "float",
    "void",
    "1",
    "struct",
    "uniform",
    "out",
    "const int",
    "layout",
    "if",
    "else",
    "for",
    "do",
    "while",
    "case",
    "return",
    "precision",
    "\n",
    "\n#if A\n",
    "\n#if 0\n",
    "\n#else\n",
    "\n#endif\n",
    "\n#define",
    "\n#define a(",
    "\n#undef",
    "\n#include <",
    "/*",
    "*/",
    "//",
    "é",
    "\\\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: ProptestConfig::default().cases * 20,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_read_without_loss(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40)) {
        let text = pieces.join(" ");
        let model = Model::new(text.as_str());
        let rebuilt: String =
            (0..=model.tokens().end).flat_map(|at| [model.gap_before(at), model.word(at)]).collect();
        prop_assert_eq!(&rebuilt, &text);
        for declaration in model.declarations.iter().filter(|named| !named.name.is_empty()) {
            prop_assert_eq!(model.word(declaration.token), &declaration.name);
            prop_assert!(declaration.statement.contains(&declaration.token));
        }
        prop_assert!(model.references.is_sorted_by(|first, second| first.token < second.token));
        prop_assert!(model.usage().reached().len() <= model.references.len());
    }
}
