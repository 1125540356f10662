//! Spares the compiler the functions that it has passed before.
//!
//! Most of a shader is its includes, which come again in every variant. Whether a function's body
//! compiles depends on its own tokens, on the directives above it, and on the earlier declarations
//! of the names in it. A body that has passed with all of those the same is replaced by a stub, and
//! a text with nothing new is not compiled at all. Whatever does not pass is compiled whole.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Mutex;

use foldhash::{fast, quality};

use crate::glsl::compiler::{Answer, Compiler, Failure, Job};
use crate::glsl::lexer::is_name;
use crate::glsl::model::{Declaration, Kind, Model, Tokens};
use crate::sync::lock;

/// Past so many, all are forgotten.
const MAX_KEYS: usize = 1 << 20;

/// The built-in variables whose use in one function has no bearing on the rest of the shader.
/// Others do: `gl_FragColor` rules out an `out`, and `gl_ClipDistance` takes its size from its uses.
const HARMLESS: [&str; 10] = [
    "gl_FragCoord",
    "gl_FragDepth",
    "gl_FrontFacing",
    "gl_InstanceID",
    "gl_InstanceIndex",
    "gl_PointCoord",
    "gl_PointSize",
    "gl_Position",
    "gl_VertexID",
    "gl_VertexIndex",
];

/// A hash of some tokens, and of all that they depend on.
type Key = u64;

#[derive(Default)]
pub struct Proven {
    hasher: quality::RandomState,
    keys: Mutex<HashSet<Key, fast::RandomState>>,
}

/// A text, in the parts that can pass apart from one another.
struct Outline<'a> {
    /// All but the bodies of functions.
    frame: Key,
    bodies: Vec<(Key, &'a Declaration)>,
}

/// What is asked in the place of one job.
#[derive(Default)]
struct Plan {
    /// The parts that are left out, as passed already or as part of an earlier job.
    assumed: Vec<Key>,
    new: Vec<Key>,
    /// What is compiled, if any part is new.
    text: Option<String>,
}

impl Proven {
    /// What `compiler` would answer to `jobs`, whose texts `models` have read.
    pub fn run_all(
        &self,
        jobs: &[Job],
        models: &[Model],
        compiler: &Compiler,
    ) -> Vec<Result<Answer, Failure>> {
        let mut asked = HashSet::new();
        let plan = |(job, model): (&Job, &Model)| match self.outline(job, model) {
            Some(outline) => self.plan(&outline, model, &mut asked),
            None => Plan { text: Some(model.text().into()), ..Plan::default() },
        };
        let plans: Vec<Plan> = jobs.iter().zip(models).map(plan).collect();
        let shortened = plans
            .iter()
            .zip(jobs)
            .filter_map(|(plan, job)| Some(Job { text: plan.text.as_deref()?.into(), ..*job }));
        let mut answers = compiler.run_all(&shortened.collect::<Vec<_>>()).into_iter();
        let outcome = |(plan, job): (Plan, &Job)| {
            let answer = match plan.text.and_then(|_| answers.next()) {
                Some(answer) => answer?,
                None => Answer::default(),
            };
            let is_founded = plan.assumed.iter().all(|key| lock(&self.keys).contains(key));
            if is_founded && is_clean(&answer) {
                lock(&self.keys).extend(plan.new);
            } else if !plan.assumed.is_empty() {
                return compiler.run(job.clone());
            }
            Ok(answer)
        };
        plans.into_iter().zip(jobs).map(outcome).collect()
    }

    pub fn forget_if_large(&mut self) {
        if lock(&self.keys).len() > MAX_KEYS {
            *self = Self::default();
        }
    }

    /// `asked` holds the parts of the earlier jobs.
    fn plan(&self, outline: &Outline, model: &Model, asked: &mut HashSet<Key>) -> Plan {
        let mut plan = Plan::default();
        let mut is_new = |key: Key| {
            let is_new = !lock(&self.keys).contains(&key) && asked.insert(key);
            if is_new { &mut plan.new } else { &mut plan.assumed }.push(key);
            is_new
        };
        let (mut text, mut done) = (String::new(), 0);
        for &(key, function) in &outline.bodies {
            let Some(body) = function.body.clone().filter(|_| !is_new(key)) else { continue };
            let body = model.bytes(body);
            text += &model.text()[done..body.start];
            match function.ty.as_str() {
                "void" => text += "{}",
                ty => text.extend(["{", ty, " stub_;return stub_;}"]),
            }
            done = body.end;
        }
        is_new(outline.frame);
        plan.text = (!plan.new.is_empty()).then(|| text + &model.text()[done..]);
        plan
    }

    /// `None` if one part of the text might bear on another in a way that names do not show.
    fn outline<'a>(&self, job: &Job, model: &'a Model) -> Option<Outline<'a>> {
        let mut keys = Keys {
            hasher: &self.hasher,
            model,
            context: self.hasher.hash_one((job.rules, job.is_vertex)),
            declared: HashMap::default(),
        };
        // A prototype lets calls go round in a circle.
        let is_prototype =
            |known: &Declaration| known.kind == Kind::Function && known.body.is_none();
        if model.declarations.iter().any(is_prototype) {
            return None;
        }
        let mut globals = model.globals().peekable();
        let (mut outline, mut at) = (Outline { frame: keys.context, bodies: Vec::new() }, 0);
        while at < model.tokens().end {
            let (key, end) = match model.directive_at(at) {
                Some(directive) => {
                    keys.context = keys.of(directive.tokens.clone())?;
                    (keys.context, directive.tokens.end)
                }
                None => {
                    // A statement that declares nothing, such as `invariant x;`, changes what is there.
                    let first = *globals.peek().filter(|first| first.statement.start == at)?;
                    let body = first.body.clone().filter(|_| first.kind == Kind::Function);
                    let end = if body.is_some() {
                        first.statement.end
                    } else {
                        end_of_statement(model, at)?
                    };
                    // A stub would lose an `#extension` in here, which counts for all that follows.
                    if model.words(at..end).any(|word| word == "#") {
                        return None;
                    }
                    let key = keys.of(at..body.as_ref().map_or(end, |body| body.start))?;
                    while let Some(global) = globals.next_if(|global| global.token < end) {
                        keys.declare(global, key)?;
                    }
                    if body.is_some() {
                        outline.bodies.push((keys.of(at..end)?, first));
                    }
                    (key, end)
                }
            };
            outline.frame = self.hasher.hash_one((outline.frame, key));
            at = end.max(at + 1);
        }
        Some(outline)
    }
}

struct Keys<'a> {
    hasher: &'a quality::RandomState,
    model: &'a Model,
    /// The rules, the stage and the directives so far.
    context: Key,
    /// For each name, all its declarations so far.
    declared: HashMap<&'a str, Key, fast::RandomState>,
}

impl<'a> Keys<'a> {
    fn of(&self, tokens: Tokens) -> Option<Key> {
        let mut hasher = self.hasher.build_hasher();
        (self.context, self.model.source(tokens.clone())).hash(&mut hasher);
        for name in self.model.words(tokens).filter(|word| is_name(word)) {
            if name.starts_with("gl_") && !HARMLESS.contains(&name) {
                return None;
            }
            self.declared.get(name).hash(&mut hasher);
        }
        Some(hasher.finish())
    }

    /// `None` for a redeclared built-in, for an array that takes its size from its uses, and for a
    /// function that returns an array, which has no stub.
    fn declare(&mut self, global: &'a Declaration, key: Key) -> Option<()> {
        let is_unsized = |known: &Declaration| known.length == Some(0) && known.value.is_none();
        let mut members = global.children.iter().map(|&member| &self.model[member]);
        let returns_an_array = global.kind == Kind::Function && global.dimensions > 0;
        if global.name.starts_with("gl_")
            || is_unsized(global)
            || members.any(is_unsized)
            || returns_an_array
        {
            return None;
        }
        let earlier = self.declared.entry(&global.name).or_default();
        *earlier = self.hasher.hash_one((*earlier, key));
        Some(())
    }
}

fn end_of_statement(model: &Model, mut at: usize) -> Option<usize> {
    while model.word(at) != ";" {
        at = model.after(at);
        if at >= model.tokens().end {
            return None;
        }
    }
    Some(at + 1)
}

/// A conversion in a `return` is only a warning to glslang, and an error to Mesa.
fn is_clean(answer: &Answer) -> bool {
    answer.errors.is_empty() && answer.warnings.iter().all(|warning| warning.subject != "return")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::game::Stage;
    use crate::glsl::compiler::Rules;
    use crate::glsl::in_pool;

    /// Choices for each part of a shader. Each body is right with some of what may come before it.
    const PARTS: [&str; 7] = [
        "|#extension GL_ARB_gpu_shader5 : require",
        "const int N = 2 ;|const int N = 3 ;|const uint N = 3u ;",
        "struct S { float a [ N ] ; } ;|struct S { float a [ 3 ] ; } ;|struct S { vec2 a [ ] ; } ;",
        "S s ; out vec4 o ;|uniform S s ; float a [ ] ;|S s ; float a [ 3 ] ; out vec4 o ;",
        "float f ( ) { return s . a [ 2 ] ; }|float f ( ) { return N ; }|vec2 f ( ) { return vec2 ( 1 ) ; }",
        "|float g ( ) { uint u = 1 ; return f ( ) ; }|float f ( ) { return 1.0 ; }|float g ( ) { return g ( ) ; }",
        "void main ( ) { float x = f ( ) ; }|void main ( ) { gl_FragColor = o = vec4 ( 1 ) ; }|void main ( ) { a [ 4 ] = 1.0 ; }",
    ];

    fn text(choices: &[usize]) -> String {
        let mut text = String::from("#version 330\n");
        for (choices, choice) in PARTS.iter().zip(choices) {
            let part = choices.split('|').cycle().nth(*choice).unwrap();
            text += &if part.starts_with('#') { part.into() } else { part.replace(' ', "\n") };
            text += "\n";
        }
        text
    }

    fn answers(proven: &Proven, texts: &[String]) -> Vec<Answer> {
        let jobs: Vec<_> =
            texts.iter().map(|text| Job::new(text, Stage::Fragment, Rules::OpenGl)).collect();
        let models: Vec<_> = texts.iter().map(Model::new).collect();
        let answers = in_pool(|| proven.run_all(&jobs, &models, &Compiler::default()));
        answers.into_iter().map(Result::unwrap).collect()
    }

    proptest! {
        #![proptest_config(Config { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn what_has_passed_before_changes_no_answer(choices in prop::collection::vec(prop::collection::vec(0..12usize, 7), 60)) {
            let texts: Vec<_> = choices.iter().map(|choices| text(choices)).collect();
            let proven = Proven::default();
            for batch in texts.chunks(10) {
                for (text, answer) in batch.iter().zip(answers(&proven, batch)) {
                    let alone = answers(&Proven::default(), std::slice::from_ref(text)).remove(0);
                    prop_assert_eq!((is_clean(&answer), answer.errors), (is_clean(&alone), alone.errors), "{}", text);
                }
            }
        }
    }

    #[test]
    fn an_extension_inside_one_function_bears_on_the_next() {
        let proven = Proven::default();
        let passes = |directive: &str| {
            let text = format!(
                "#version 330\nvoid f() {{\n{directive}\n}}\nuniform sampler2D s;\nvoid main() {{ textureGather(s, vec2(0)); }}\n"
            );
            answers(&proven, &[text])[0].errors.is_empty()
        };
        assert_eq!(["#extension GL_ARB_texture_gather : require", ""].map(passes), [true, false]);
    }

    #[test]
    fn only_what_is_new_is_compiled() {
        let (proven, first) = (Proven::default(), text(&[0, 1, 0, 0, 0, 0, 0]));
        assert!(answers(&proven, std::slice::from_ref(&first))[0].errors.is_empty());
        let planned = |text: &str| {
            let model = Model::new(text);
            let outline = proven.outline(&Job::new(text, Stage::Fragment, Rules::OpenGl), &model);
            proven.plan(&outline.unwrap(), &model, &mut HashSet::new()).text
        };
        assert_eq!(planned(&first), None);
        let shortened = planned(&first.replace("float\nx", "float\ny")).unwrap();
        assert!(shortened.contains("stub_") && shortened.contains("float\ny"));
        assert!(!planned(&first.replace("=\n3", "=\n4")).unwrap().contains("{float stub_"));
    }
}
