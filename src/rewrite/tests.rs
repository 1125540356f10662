use super::*;
use crate::game::Release;
use crate::glsl::Model;

#[test]
fn renaming_leaves_locals_members_and_comments_alone() {
    let old = "#define F a\nfloat a; // a\nstruct S { float a; };\nfloat f(S s) { float b = a, a = b; return a + s.a; }";
    let new = "#define F z\nfloat z; // a\nstruct S { float a; };\nfloat f(S s) { float b = z, a = b; return a + s.a; }";
    assert_eq!(Rewrite::of(old, |rewrite| rewrite.rename("a", "z")), new);
}

#[test]
fn a_removed_variable_takes_its_comma_or_its_line_with_it() {
    let without = |names: &str, text: &str| {
        Rewrite::of(text, |rewrite| rewrite.remove_variables(|global| names.contains(&global.name)))
    };
    assert_eq!(without("a", "float a[2], b, c;"), "float b, c;");
    assert_eq!(without("a c", "float a, b = 1.0, c;"), "float b = 1.0;");
    assert_eq!(without("a b", "int x;\r\n  float a, b; \r\nint y;"), "int x;\r\nint y;");
    assert_eq!(without("a", "float a; // why\nint x; float a;\n"), "// why\nint x;\n");
    assert_eq!(without("a b", "float a; float b;\nint x;"), "\nint x;");
}

#[test]
fn added_lines_take_the_indent_and_line_ends_of_the_text() {
    let guarded = |text: &str| {
        Rewrite::of(text, |rewrite| {
            let statement = rewrite.model.global("a").unwrap().statement.clone();
            rewrite.guard(statement, "#ifdef A");
        })
    };
    assert_eq!(
        guarded("\tint a; /* x\r\n */ // y\r\nint b;"),
        "\t#ifdef A\r\n\tint a; /* x\r\n */ // y\r\n\t#endif\r\nint b;"
    );
    assert_eq!(guarded("int b; int a; int c;"), "int b; \n#ifdef A\nint a;\n#endif\n int c;");
    assert_eq!(guarded("int a; // end"), "#ifdef A\nint a; // end\n#endif");
}

#[test]
fn the_top_is_after_every_extension_and_outside_any_arm() {
    let imported = |text: &str| Rewrite::of(text, |rewrite| rewrite.insert_at_top("NEW"));
    assert_eq!(
        imported("#version 330\n#ifdef A\n#extension B : enable\n#endif\nint a;"),
        "#version 330\n#ifdef A\n#extension B : enable\n#endif\n\nNEW\nint a;"
    );
    assert_eq!(imported("#version 330\n\n#include <a>\n"), "#version 330\n\nNEW\n#include <a>\n");
    assert_eq!(imported("// c\nint a;"), "NEW\n// c\nint a;");
}

#[test]
fn an_edit_within_a_replaced_part_is_dropped() {
    let new = Rewrite::of("int a = b + b; int c = b;", |rewrite| {
        rewrite.rename("b", "x");
        let value = rewrite.model.global("a").unwrap().value.clone().unwrap();
        rewrite.replace(value.clone(), "0");
        rewrite.surround(value, "(", ")");
    });
    assert_eq!(new, "int a = (0); int c = x;");
}

#[test]
fn a_location_is_added_or_changed() {
    let placed = |text: &str| {
        Rewrite::of(text, |rewrite| rewrite.set_location(rewrite.model.global("a").unwrap(), 2))
    };
    assert_eq!(placed("flat out int a;"), "layout(location = 2) flat out int a;");
    assert_eq!(placed("layout(location=(N+1)) in int a;"), "layout(location=2) in int a;");
}

#[test]
fn a_shader_is_respelt_for_each_older_loader() {
    let text = "#version 330\n#extension GL_ARB_separate_shader_objects : require\n\
        #include \"minecraft:fog.glsl\" // #include\nlayout (location=1) flat out int a, b;\n\
        layout(index = 0, location = 0) out vec4 c;\nint d = gl_VertexIndex;\n";
    let body =
        " // #include\nflat out int a, b;\nlayout(index = 0) out vec4 c;\nint d = gl_VertexID;\n";
    let respelt = |name| respell(text, Release::named(name).unwrap().loader);
    assert_eq!(respelt("26.3"), text);
    assert_eq!(respelt("26.2"), format!("#version 330\n#moj_import <minecraft:fog.glsl>{body}"));
    assert_eq!(respelt("1.21"), format!("#version 150\n#moj_import <fog.glsl>{body}"));
}

#[test]
fn variants_are_of_whole_lines_and_whole_macros() {
    let model = Model::new("#define A \\\n f(1)\nint a = f(2) + f(f(3)); // f\nint b;");
    let changes = model.calls.iter().map(|call| (call.tokens.clone(), "0".into())).collect();
    let variants = Rewrite::new(&model).variants(changes);
    let texts: Vec<&str> = variants.iter().map(|(_, text)| text.as_str()).collect();
    assert_eq!(texts, ["#define A \\\n 0", "int a = 0 + 0;"]);
}

#[test]
fn guards_on_neighbouring_lines_do_not_interleave() {
    let new = Rewrite::of("int a;\nint b;\n", |rewrite| {
        rewrite.guard(3..6, "#if B");
        rewrite.guard(0..3, "#if A");
    });
    assert_eq!(new, "#if A\nint a;\n#endif\n#if B\nint b;\n#endif\n");
}
