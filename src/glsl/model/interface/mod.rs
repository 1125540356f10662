//! What a compiled stage declares and really uses: the little of its model that linking needs.

mod corner;
mod reader;
mod variable;

use std::collections::{BTreeMap, BTreeSet};

use super::{DirectiveKind, Kind, Model, Storage};
use reader::{Reader, is_output, is_port};
pub use variable::Variable;

#[derive(Clone, Debug, Default)]
pub struct Interface {
    pub inputs: Vec<Variable>,
    /// In the order of first use, as glslang writes them into SPIR-V.
    pub outputs: Vec<Variable>,
    /// Blocks, samplers and loose values.
    pub uniforms: Vec<Variable>,
    /// Each function that is called but not defined, with the line of its first call.
    pub built_in_calls: BTreeMap<String, usize>,
    /// The functions of its own, or of its imports, that `main` can reach.
    pub own_calls: BTreeSet<String>,
    pub extensions: Vec<Extension>,
    /// The first line that takes a quad's corner from the vertex's number, as `gl_VertexID % 4` does.
    pub corner_from_index: Option<usize>,
}

/// An `#extension`.
#[derive(Clone, Debug)]
pub struct Extension {
    pub name: String,
    pub is_required: bool,
    pub follows_code: bool,
    pub line: usize,
}

impl Interface {
    /// Reads the text of a unit that the compiler has accepted.
    pub fn of(text: &str, is_vertex: bool) -> Self {
        Self::from_model(&Model::new(text), is_vertex)
    }

    /// The same, from the model of that text.
    pub fn from_model(model: &Model, is_vertex: bool) -> Self {
        let usage = model.usage();
        let reader = Reader::new(model, &usage, is_vertex);
        let mut interface = Self { extensions: extensions(model), ..Self::default() };
        for declaration in model.globals().filter(|global| is_port(model, global)) {
            let list = match declaration.storage {
                Storage::Uniform | Storage::Buffer => &mut interface.uniforms,
                _ if is_output(declaration, is_vertex) => &mut interface.outputs,
                Storage::In | Storage::Varying => &mut interface.inputs,
                _ => continue,
            };
            list.push(reader.variable(declaration));
        }
        interface.outputs.sort_by_key(|output| output.first_use.unwrap_or(usize::MAX));
        for reference in usage.reached() {
            let (name, line) = (model.word(reference.token), model.line(reference.token));
            match reference.target.map(|target| model[target].kind) {
                Some(Kind::Function) if !interface.own_calls.contains(name) => {
                    interface.own_calls.insert(name.into());
                }
                None if model.word(reference.token + 1) == "("
                    && !interface.built_in_calls.contains_key(name) =>
                {
                    interface.built_in_calls.insert(name.into(), line);
                }
                _ => {}
            }
        }
        interface.corner_from_index = corner::find(model, &usage).map(|token| model.line(token));
        interface
    }
}

fn extensions(model: &Model) -> Vec<Extension> {
    let first_code = model.first_code();
    let read = model.directives_of(DirectiveKind::Extension).map(|directive| Extension {
        name: model.word(directive.arguments().start).into(),
        is_required: model.word_before(directive.tokens.end) == "require",
        follows_code: directive.tokens.start > first_code,
        line: model.line(directive.tokens.start),
    });
    read.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_count_columns_elements_and_members() {
        let interface = Interface::of(
            "struct S { mat3 m; vec2 v[2]; }; out S many[2]; out Data { S s; float f; } data;
             out vec4 huge[2000000000]; void main() {}",
            true,
        );
        let sizes = interface.outputs.iter().map(|output| (output.slots, output.components));
        assert_eq!(sizes.collect::<Vec<_>>(), [(10, 26), (6, 14), (2_000_000_000, u32::MAX)]);
    }

    #[test]
    fn inputs_know_the_outputs_that_they_feed() {
        let interface = Interface::of(
            "in vec2 UV0, UV2, Position; out vec2 b, a;
             void main() { a = abs(UV0),\n b = UV2; gl_Position = Position.xyxy; }",
            true,
        );
        let fed = |index: usize| Vec::from_iter(&interface.inputs[index].feeds);
        assert_eq!([fed(0), fed(1)], [["a"], ["b"]]);
        let effects: Vec<_> = interface.inputs.iter().map(|input| input.has_effect).collect();
        assert_eq!(effects, [false, false, true]);
        assert!(interface.outputs.iter().map(|output| &output.name).eq(["a", "b"]));
        assert!(interface.built_in_calls.keys().eq(["abs"]));
    }

    #[test]
    fn a_corner_is_seen_to_come_from_the_vertex_number() {
        let takes_corner = |code: &str| {
            let text = format!("const int N = 4; void main() {{ {code}; }}");
            Interface::of(&text, true).corner_from_index.is_some()
        };
        for code in [
            "a[gl_VertexID % 4]",
            "x = (gl_VertexIndex + 1) % N",
            "x = gl_VertexID & 3",
            "x = mod(float(gl_VertexID), 4.0)",
            "int id = gl_VertexID; x = id % 4u",
        ] {
            assert!(takes_corner(code), "{code}");
        }
        for code in [
            "x = (gl_VertexID - gl_BaseVertexARB) % 4",
            "int id = gl_VertexID; id -= gl_BaseVertexARB; x = id % 4",
            "x = gl_VertexID + 5 % 4",
            "x = f(gl_VertexID) % 4",
            "x = gl_VertexID % 2",
        ] {
            assert!(!takes_corner(code), "{code}");
        }
    }
}
