//! Shaders that would keep a driver's compiler busy for good.

use skywright::pack::{Stack, Vanilla};
use skywright::render::{Renderer, Setup};

use crate::support::*;

fn doubling(count: usize) -> String {
    let functions = (1..=count)
        .map(|at| format!("float f{at}(float x) {{ return f{0}(x) + f{0}(x * 0.5); }}\n", at - 1));
    format!(
        "float f0(float x) {{ return sin(x); }}\n{}\
        void main() {{ color = vec4(f{count}(gl_FragCoord.x)); }}",
        functions.collect::<String>()
    )
}

fn refusal(fragment: &str) -> Option<String> {
    let text = format!("#version 330\nout vec4 color;\n{fragment}");
    let pack = pack_of(&[("shaders/core/sky.fsh", &text)]);
    let stack = Stack::new(&[pack], &Vanilla::built_in(release("26.1")));
    Renderer::new(&GPU, &stack, Setup::default(), None).err().map(|error| error.to_string())
}

#[test]
fn functions_that_each_call_the_last_twice_are_refused_once_they_are_many() {
    assert_eq!(refusal(&doubling(4)), None);
    for count in [30, 100] {
        let refusal = refusal(&doubling(count)).unwrap();
        assert!(refusal.contains("sky.fsh") && refusal.contains("written out"), "{refusal}");
    }
}

#[test]
fn huge_arrays_are_refused() {
    let main = "void main() { color = vec4(huge[int(gl_FragCoord.x)]); }";
    assert!(refusal(&format!("float huge[20000000];\n{main}")).unwrap().contains("written out"));
    assert!(refusal(&format!("in float huge[5000];\n{main}")).unwrap().contains("512 vectors"));
}

#[test]
fn a_shader_that_is_too_much_for_the_driver_is_stopped_in_a_worker() {
    let folder = Folder::empty();
    let text = format!("#version 330\nout vec4 color;\n{}", doubling(15));
    pack_of(&[("shaders/core/sky.fsh", &text)]).write(&folder.path("slow")).unwrap();
    folder.run("render slow --game 26.1 -o shot.png").fails_with("takes too much time or memory");
}
