//! Two compiled stages as the rules see them, and the ways to record what is wrong with them.

use std::collections::HashMap;

use crate::Diagnostic;
use crate::check::catalog::Program;
use crate::check::{Driver, Effect};
use crate::diagnostic::{Edit, Span};
use crate::game::{Api, Backend, Release, Stage};
use crate::glsl::{Interface, Unit, Variable};

/// No one reads more findings than this about one program.
const MAX_FINDINGS: usize = 50;

/// A stage that has compiled.
#[derive(Clone, Copy)]
pub struct Shader<'a> {
    pub unit: &'a Unit,
    pub interface: &'a Interface,
}

pub struct Found {
    pub diagnostic: Diagnostic,
    pub effect: Effect,
    /// The graphics APIs on which it has that effect.
    pub apis: &'static [Api],
}

/// What the rules look at, and where they put what they find.
pub struct Link<'a> {
    pub release: &'static Release,
    pub backend: Backend,
    pub program: &'a Program,
    pub vertex: Shader<'a>,
    pub fragment: Shader<'a>,
    /// The vertex stage's outputs, by name.
    pub outputs: HashMap<&'a str, &'a Variable>,
    /// The fragment stage's inputs, by name.
    pub inputs: HashMap<&'a str, &'a Variable>,
    pub found: Vec<Found>,
}

/// A variable, and the stage that declares it.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub shader: Shader<'a>,
    pub variable: &'a Variable,
}

pub fn by_name(variables: &[Variable]) -> HashMap<&str, &Variable> {
    variables.iter().map(|variable| (variable.name.as_str(), variable)).collect()
}

impl<'a> Shader<'a> {
    pub fn declares(self, variable: &'a Variable) -> Declared<'a> {
        Declared { shader: self, variable }
    }
}

impl Declared<'_> {
    pub fn span(self) -> Span {
        self.shader.unit.span(self.variable.line)
    }

    /// The whole declaration, if it declares nothing else and is written out in the pack.
    pub fn statement(self) -> Option<Span> {
        let [first, last] = self.variable.statement?.map(|line| self.shader.unit.span(line));
        let is_plain = self.span().text() == self.variable.name && last.text() == ";";
        let is_editable = !first.file.is_vanilla && first.file.name == last.file.name;
        (is_plain && is_editable).then(|| first.file.span(first.range.start..last.range.end))
    }

    /// Adds a cure that puts `new` in the place of the token on `line`, if that reads `old`.
    pub fn fix(
        self,
        error: Diagnostic,
        title: String,
        line: usize,
        [old, new]: [&str; 2],
    ) -> Diagnostic {
        let span = self.shader.unit.span(line);
        if span.text() == old && !span.file.is_vanilla {
            error.fix(title, [Edit::new(span, new)])
        } else {
            error.hint(title)
        }
    }
}

impl<'a> Link<'a> {
    pub fn new(
        release: &'static Release,
        backend: Backend,
        program: &'a Program,
        [vertex, fragment]: [Shader<'a>; 2],
    ) -> Self {
        let outputs = by_name(&vertex.interface.outputs);
        let inputs = by_name(&fragment.interface.inputs);
        Self { release, backend, program, vertex, fragment, outputs, inputs, found: Vec::new() }
    }

    pub fn shaders(&self) -> [Shader<'a>; 2] {
        [self.vertex, self.fragment]
    }

    /// The uniforms of both stages.
    pub fn uniforms(&self) -> impl Iterator<Item = Declared<'a>> + use<'a> {
        self.shaders().into_iter().flat_map(|shader| {
            shader.interface.uniforms.iter().map(move |uniform| shader.declares(uniform))
        })
    }

    /// Whether a wrong value in a variable could reach the screen. The game's own shaders read
    /// junk into varyings that nothing looks at.
    pub fn matters(&self, Declared { shader, variable }: Declared) -> bool {
        let is_vertex = shader.unit.stage == Stage::Vertex;
        let is_seen = |output: &String| !is_vertex || self.is_read_later(output);
        let shows = variable.has_effect || variable.feeds.iter().any(is_seen);
        variable.is_used() && (variable.is_block() || shows)
    }

    /// Whether the fragment stage may read the vertex stage's `output`.
    pub fn is_read_later(&self, output: &str) -> bool {
        // An output with a location may be read under another name.
        let has_location = self.outputs.get(output).is_some_and(|known| known.location.is_some());
        self.inputs.get(output).map_or(has_location, |input| input.is_used())
    }

    pub fn is_full(&self) -> bool {
        self.found.len() >= MAX_FINDINGS
    }

    /// Records `diagnostic`, unless it is `None` because only the game's own files are at fault.
    pub fn add_on(&mut self, apis: &'static [Api], diagnostic: Option<Diagnostic>, effect: Effect) {
        if let Some(diagnostic) = diagnostic
            && !self.is_full()
        {
            self.found.push(Found { diagnostic, effect, apis });
        }
    }

    pub fn add(&mut self, diagnostic: Option<Diagnostic>, effect: Effect) {
        self.add_on(self.backend.apis(), diagnostic, effect);
    }

    /// Records something that the game itself refuses.
    pub fn refuse(&mut self, diagnostic: Option<Diagnostic>) {
        self.add(diagnostic, self.program.failure);
    }

    /// Whether an OpenGL driver links the stages, as they are or as SPIRV-Cross writes them.
    pub fn reaches_a_driver(&self) -> bool {
        self.backend.driver_links() || self.backend.cross_compiles()
    }

    /// Records something that no OpenGL driver links.
    pub fn fail_to_link(&mut self, diagnostic: Option<Diagnostic>) {
        let is_fatal = self.release.loader.link_error_is_fatal;
        let effect = if is_fatal { self.program.failure } else { Effect::NothingDrawn };
        self.add_on(&[Api::OpenGl], diagnostic, effect);
    }

    /// Records something that `drivers` do not link, and that others may.
    pub fn fail_on(&mut self, drivers: &'static [Driver], diagnostic: Option<Diagnostic>) {
        self.add_on(&[Api::OpenGl], diagnostic, Effect::FailsOn(drivers));
    }

    /// Records a request for what the pipeline lacks. OpenGL loads such a shader, where the other
    /// back ends refuse even what is unused.
    pub fn unsupplied(&mut self, error: Diagnostic, declared: Declared) {
        if self.backend.refuses_unsupplied() {
            let error = match declared.statement().filter(|_| !declared.variable.is_used()) {
                Some(statement) => error.note("this pipeline never reads it").fix(
                    "remove it, if no other pipeline reads it either",
                    [Edit::new(statement, "")],
                ),
                None => error,
            };
            self.refuse(self.blame(error, declared));
        } else if self.matters(declared) {
            self.add(self.blame(error, declared), Effect::WrongValues);
        }
    }

    /// Points at a declaration, or at the JSON that chose one of the game's shaders.
    pub fn blame(&self, diagnostic: Diagnostic, declared: Declared) -> Option<Diagnostic> {
        let Declared { shader, variable } = declared;
        shader.unit.blame(diagnostic.clone(), variable.line).or_else(|| {
            let named_at = self.program.stage_spans[shader.unit.stage as usize].clone()?;
            Some(diagnostic.at(named_at))
        })
    }

    /// Points at the pack's side of a disagreement, `first` if both are, and labels the other.
    pub fn blame_either(
        &self,
        error: Diagnostic,
        first: Declared,
        second: Declared,
    ) -> Option<Diagnostic> {
        let is_swapped = first.span().file.is_vanilla && !second.span().file.is_vanilla;
        let [first, second] = if is_swapped { [second, first] } else { [first, second] };
        let with_other = |other: Declared| {
            let span = other.span();
            if span.file.is_vanilla {
                error
                    .clone()
                    .note(format!("the other is in the game's `{}`", span.file.short_name()))
            } else {
                error.clone().label(span, "the other shader declares this")
            }
        };
        let in_first = first.shader.unit.blame(with_other(second), first.variable.line);
        in_first.or_else(|| self.blame(with_other(first), second))
    }
}
