//! Cases that the glslang within this program, like the game's, reads otherwise than Debian's older
//! one. The integration tests hold all the rest against Debian's.

use crate::game::{Backend, Release, Stage};
use crate::glsl::compiler::{Compiler, Job, Rules};
use crate::glsl::{Sources, in_pool};
use crate::pack::{Id, Pack, Stack, Vanilla};

#[test]
fn newer_habits_are_those_of_our_own_glslang() {
    let compiles = |text: &str| {
        let job = Job::new(text, Stage::Fragment, Rules::Located);
        in_pool(|| Compiler::default().run(job)).unwrap().errors.is_empty()
    };
    let mut verdicts = Vec::new();
    for case in [
        "#define F(a) # b",
        "#define F(a) # a",
        "#define F(a) a ##",
        "#if (1 << 32) != 0 || (-8 >> 40) != -1\n#error\n#endif",
        "#if !GL_FRAGMENT_SHADER || defined GL_VERTEX_SHADER\n#error\n#endif",
        "#define F(a) a\n#if F(UNDEFINED)\n#endif",
        "#define F(a) a\n#define L (\n#define G(a) 1\nint x = F(G L 2));",
        "const int A = 1;\n#define A A + 1\n#define F(a) a\n#define G(a) F(a)\nint x[G(A) == 3 ? 1 : -1];",
    ] {
        let text = format!("#version 330\n{case}\nvoid main() {{}}\n");
        let mut pack = Pack::default();
        pack.insert("assets/minecraft/shaders/a.fsh", text.as_str());
        let stack = Stack::new(&[pack], &Vanilla::built_in(Release::named("26.3").unwrap()));
        let id = Id::parse("a").unwrap();
        let unit = Sources::new(&stack).unit(&id, Stage::Fragment, &[], Backend::SpirV);
        verdicts.push(compiles(&text));
        assert_eq!(unit.is_ok_and(|unit| compiles(&unit.text)), compiles(&text), "{case}");
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}
