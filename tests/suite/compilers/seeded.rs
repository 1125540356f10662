//! Shaders that are made at random from small grammars. `PROPTEST_CASES=1000` makes as many as
//! one post effect can hold.

use proptest::prelude::any;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use skywright::Result;
use skywright::game::{Backend, Stage};
use skywright::glsl::Sources;
use skywright::pack::{Id, Stack, Vanilla};

use super::{Route, assert_agreement, on_mesa, pack_with, shaderc};
use crate::mesa::Mesa;
use crate::support::*;

/// Each rule is a name and its choices, with `¦` between them. `«name»` stands for one of a rule's
/// choices, and deep down for its first.
type Grammar = [(&'static str, &'static str)];

/// Macros may take the names of these constants, so that one that refers to itself still compiles.
const CONSTANTS: &str = "const int A = 3, B = 5, C = 7, AB = 11, A1 = 13, F = 17, G = 19;";

const MACROS: &Grammar = &[
    ("shader", "«lines»«lines»const int value = «sum»;\n"),
    ("lines", "«line»¦«line»«line»¦«line»«block»¦«block»"),
    (
        "block",
        "«if»\n«line»#endif\n¦«if»\n«lines»#else\n«line»#endif\n¦«if»\n«line»#elif «test»\n«line»#endif\n",
    ),
    ("if", "#ifdef «name»¦#ifndef «name»¦#if «test»¦#if «test»"),
    (
        "test",
        "«number»¦defined «name»¦!defined(«name») && «test»¦«sum» > «sum»¦(«test») || «test»¦GL_ARB_gpu_shader5¦__VERSION__ >= 330",
    ),
    (
        "line",
        "\n¦#undef «name»\n#define «name» «sum»\n¦#define «name» «sum»\n¦#undef F\n#define F(x) «body»\n¦#undef G\n#define G(x, y) «pair»\n¦#line «number»\n¦// a /* b\n¦/* a\n*/\n¦«odd»\n",
    ),
    (
        "odd",
        "#undef «name»¦#¦#define «name»¦#pragma a¦#line 40 2¦#define F(x)x¦# /**/ define C 1¦#define G(x, y) x",
    ),
    ("body", "x¦x + x¦(x * «sum»)¦G(x, «sum»)¦A ## x¦F(x)"),
    ("pair", "x + y¦x ## y¦F(x) * y¦x(y)¦y¦«sum»"),
    ("sum", "«term»¦«term»¦«term» + «term»¦«term»*«term»¦(«sum») - «term»"),
    ("term", "«number»¦«name»¦«name»¦«name»¦«call»¦__LINE__¦__FILE__"),
    ("call", "F(«name»)¦F («sum»)¦G(«name», «term»)¦G(F, «sum»)"),
    ("name", "A¦B¦C"),
    ("number", "1¦0¦2¦010¦0x1F"),
];

const LANGUAGE: &Grammar = &[
    (
        "shader",
        "«global»\n«global»\nconst int value = 1;\nfloat used(int i, uint u, float f) { «statement» «statement» return f; }\n",
    ),
    (
        "global",
        "¦«type» «function»(«type» p) { return «literal»; }¦float «function»(float p) { return p; }«end»¦const «type» «name» = «constant»;¦float «name»;",
    ),
    ("end", "¦¦;"),
    ("function", "own¦other¦mix¦abs¦round"),
    ("name", "a¦b¦c¦d¦e¦packed¦shared¦sample"),
    ("type", "float¦float¦int¦uint"),
    ("literal", "1¦1.0¦1u¦p"),
    ("constant", "1¦1u¦int(sqrt(4.0))¦int(determinant(mat2(1.0)))¦int(transpose(mat2(1.0))[0].x)"),
    (
        "statement",
        "f += «float»;¦f = «float» * «float»;¦switch («whole») { case «label»: f = «float»; default: break; }¦if («whole» > «whole») f = 0.0;¦for (int n = 0; n < 2; n++) f += «float»;",
    ),
    ("float", "f¦i¦u¦2.0¦abs(«float»)¦abs(i)¦round(f)¦mix(f, «float», 0.5)¦float(«whole»)"),
    ("whole", "i¦i¦u¦int(«float»)¦i + 1¦u & 3u"),
    ("label", "1¦1¦2u"),
];

fn write(grammar: &Grammar, rule: &str, depth: u32, runner: &mut TestRunner) -> String {
    let choices = grammar.iter().find(|(name, _)| *name == rule).unwrap().1.split('¦');
    let choices: Vec<&str> = choices.collect();
    let roll = any::<usize>().new_tree(runner).unwrap().current();
    let choice = choices[if depth > 7 { 0 } else { roll % choices.len() }];
    let mut text = String::new();
    for (index, part) in choice.split(['«', '»']).enumerate() {
        let is_rule = index % 2 == 1;
        text += &if is_rule { write(grammar, part, depth + 1, runner) } else { part.into() };
    }
    text
}

fn shaders(grammar: &Grammar, count: u32, result: &str) -> Vec<String> {
    let mut runner = TestRunner::new(seeded(count));
    let cases = runner.config().cases;
    let shader = |_| {
        let code = write(grammar, "shader", 0, &mut runner);
        format!(
            "#version 330\n{CONSTANTS}\n{code}layout(location = 0) out vec4 color;\nvoid main() {{ color = vec4({result}); }}\n"
        )
    };
    (0..cases).map(shader).collect()
}

/// Each shader as our preprocessor leaves it.
fn preprocessed(shaders: &[String], name: &str, backend: Backend) -> Vec<Result<String>> {
    let stack = Stack::new(&[pack_with(shaders)], &Vanilla::built_in(release(name)));
    let sources = Sources::new(&stack);
    let text = |index| {
        let id = Id::parse(&format!("case/{index}")).unwrap();
        Ok(sources.unit(&id, Stage::Fragment, &[], backend)?.text)
    };
    (0..shaders.len()).map(text).collect()
}

#[test]
fn our_preprocessor_leads_to_the_same_spirv_as_shadercs() {
    let shaders = shaders(MACROS, 300, "value");
    let ours = preprocessed(&shaders, "26.3", Backend::SpirV);
    let text = |(ours, shader): (Result<String>, &String)| match ours {
        // Debian's glslang still takes `#if F(UNDEFINED)`. A unit test holds that against ours.
        Err(error) if error.message.contains("plain whole number") => shader.clone(),
        ours => ours.unwrap_or("#error".into()),
    };
    let ours: Vec<_> = ours.into_iter().zip(&shaders).map(text).collect();
    let [real, through_ours] = [&shaders, &ours].map(|texts| shaderc(&Folder::empty(), texts));
    let differing = (0..shaders.len()).filter(|&index| real[index] != through_ours[index]);
    let shown = |index: usize| {
        let ours = ours[index].replace('\n', " ");
        format!("\n---- glslc takes it: {}\n{}{ours}", real[index].is_some(), shaders[index])
    };
    let differences: String = differing.map(shown).collect();
    assert!(differences.is_empty(), "{differences}");
    assert!(real.iter().flatten().count() * 4 > shaders.len());
}

#[test]
fn our_preprocessor_leads_to_the_same_value_as_mesas() {
    let (shaders, mesa) = (shaders(MACROS, 300, "value"), Mesa::new());
    let mut compared = 0;
    for (shader, ours) in shaders.iter().zip(preprocessed(&shaders, "26.2", Backend::OpenGl)) {
        let Some(ours) = ours.ok().filter(|_| mesa.compile(Stage::Fragment, shader).is_ok()) else {
            continue;
        };
        let value = ours.split("value\n=").nth(1).and_then(|rest| rest.split(';').next()).unwrap();
        let constants = format!("{CONSTANTS} const int ours = {};", value.replace('\n', " "));
        let asserting =
            shader.replace(CONSTANTS, &constants) + "float same[value == ours ? 1 : -1];\n";
        assert_eq!(on_mesa(&mesa, &asserting), Ok(()), "{asserting}");
        compared += 1;
    }
    assert!(compared * 4 > shaders.len());
}

#[test]
fn random_directives_get_mesas_verdict() {
    assert_agreement(Route::Driver, &shaders(MACROS, 300, "value"));
}

#[test]
fn random_code_gets_the_verdict_of_each_route() {
    let result = "used(int(gl_FragCoord.x), uint(gl_FragCoord.y), gl_FragCoord.z)";
    let shaders = shaders(LANGUAGE, 120, result);
    for route in [Route::Driver, Route::Shaderc, Route::Cross] {
        assert_agreement(route, &shaders);
    }
}
