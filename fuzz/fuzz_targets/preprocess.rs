//! The lexer, the import pass, the preprocessor and the shader's model.

#![no_main]

use libfuzzer_sys::fuzz_target;
use skywright::game::Stage;
use skywright::glsl::{Interface, Model, Sources};
use skywright::pack::{Id, Stack, Vanilla};
use skywright_fuzz::{pack_of, release_for};

fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let model = Model::new(&*text);
    let pieces = model.tokens().flat_map(|token| [model.gap_before(token), model.word(token)]);
    assert_eq!(pieces.collect::<String>() + model.gap_before(model.tokens().end), text);
    Interface::from_model(&model, true);

    let paths = ["assets/minecraft/shaders/a.fsh", "assets/minecraft/shaders/include/a.glsl"];
    let (pack, release) = (pack_of(data, &paths), release_for(data));
    let stack = Stack::new(&[pack], &Vanilla::built_in(release));
    let (sources, id) = (Sources::new(&stack), Id::parse("a").expect("it is an id"));
    for &backend in release.loader.backends {
        let _ = sources.compiler_input(&id, Stage::Fragment, &["A=1"], backend);
        if let Ok(unit) = sources.unit(&id, Stage::Fragment, &["A=1"], backend) {
            for line in 0..unit.text.lines().count() {
                unit.span(line).text();
            }
        }
    }
});
