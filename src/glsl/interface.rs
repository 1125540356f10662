//! What a compiled shader declares, read from its tokens so that each name keeps its place.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::lexer::is_name;
use super::preprocess::condition::evaluate;
use crate::game::Numeric;

#[derive(Clone, Debug, Default)]
pub struct Interface {
    pub inputs: Vec<Variable>,
    /// In the order of first use, as glslang writes them into SPIR-V.
    pub outputs: Vec<Variable>,
    /// Blocks, samplers and loose values.
    pub uniforms: Vec<Variable>,
    /// Each function that is called but not defined, with the line of its first call.
    pub built_in_calls: BTreeMap<String, usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// A block goes by the name of its type.
    pub name: String,
    pub ty: String,
    /// Set for an array: its length, or 0 if that cannot be told.
    pub length: Option<u32>,
    pub location: Option<u32>,
    /// Words such as `flat`, and the names within `layout(...)`.
    pub qualifiers: Vec<String>,
    /// Empty unless it is a block.
    pub members: Vec<Variable>,
    pub has_value: bool,
    /// The line of its name in the unit's text.
    pub line: usize,
    /// The line of its first mention in code that `main` can reach.
    pub first_use: Option<usize>,
    /// What the statements that mention it assign to, with an empty name for any other statement.
    pub feeds: BTreeSet<String>,
}

impl Variable {
    pub fn has(&self, qualifier: &str) -> bool {
        self.qualifiers.iter().any(|known| known == qualifier)
    }

    pub fn is_block(&self) -> bool {
        !self.members.is_empty()
    }

    pub fn is_sampler(&self) -> bool {
        self.ty.trim_start_matches(['i', 'u']).starts_with("sampler")
    }

    pub fn is_used(&self) -> bool {
        self.first_use.is_some() || self.members.iter().any(Self::is_used)
    }

    /// How many locations it takes.
    pub fn slots(&self) -> u32 {
        Numeric::named(&self.ty).map_or(1, |ty| ty.columns).saturating_mul(self.length.unwrap_or(1))
    }

    /// Its type as written, with any length.
    pub fn full_type(&self) -> String {
        self.length.map_or(self.ty.clone(), |length| format!("{}[{length}]", self.ty))
    }
}

const QUALIFIERS: [&str; 20] = [
    "attribute",
    "buffer",
    "centroid",
    "coherent",
    "const",
    "flat",
    "highp",
    "in",
    "invariant",
    "lowp",
    "mediump",
    "noperspective",
    "out",
    "precise",
    "readonly",
    "sample",
    "smooth",
    "uniform",
    "varying",
    "writeonly",
];

impl Interface {
    /// Reads the text of a unit that the compiler has accepted.
    pub fn of(text: &str, is_vertex: bool) -> Self {
        let tokens: Vec<&str> = text.lines().collect();
        let mut reader = Reader { tokens: &tokens, at: 0, ..Reader::default() };
        let mut variables = Vec::new();
        while reader.at < tokens.len() {
            match reader.peek().starts_with('#') {
                true => reader.at += 1,
                false => variables.extend(reader.declaration()),
            }
        }
        let (uses, built_in_calls) = reader.reach();
        let mut interface = Self { built_in_calls, ..Self::default() };
        for mut variable in variables.into_iter().filter(|it| !it.name.starts_with("gl_")) {
            let first_use = |name: &str| uses.get(name).map(|used| used.first_line);
            variable.members.iter_mut().for_each(|it| it.first_use = first_use(&it.name));
            variable.first_use = first_use(&variable.name);
            variable.feeds.extend(
                uses.get(&*variable.name).iter().flat_map(|it| &it.feeds).map(|it| it.to_string()),
            );
            let is_varying = variable.has("varying");
            if variable.has("uniform") || variable.has("buffer") {
                interface.uniforms.push(variable);
            } else if variable.has("out") || (is_varying && is_vertex) {
                interface.outputs.push(variable);
            } else if variable.has("in") || variable.has("attribute") || is_varying {
                interface.inputs.push(variable);
            }
        }
        interface.outputs.sort_by_key(|output| output.first_use.unwrap_or(usize::MAX));
        interface
    }
}

#[derive(Default)]
struct Use<'a> {
    first_line: usize,
    feeds: HashSet<&'a str>,
}

#[derive(Default)]
struct Reader<'a> {
    tokens: &'a [&'a str],
    at: usize,
    constants: HashMap<&'a str, i32>,
    /// The tokens of each function by name. Initialisers count as part of `main`.
    bodies: HashMap<&'a str, Vec<std::ops::Range<usize>>>,
    /// Blocks cannot nest, but structs can.
    depth: u32,
}

impl<'a> Reader<'a> {
    fn peek(&self) -> &'a str {
        self.tokens.get(self.at).copied().unwrap_or(";")
    }

    fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.at += 1;
        token
    }

    fn skip(&mut self, token: &str) -> bool {
        let is_next = self.at < self.tokens.len() && self.peek() == token;
        self.at += usize::from(is_next);
        is_next
    }

    /// Reads up to the first of `ends` outside any brackets.
    fn until(&mut self, ends: &[&str]) -> &'a [&'a str] {
        let (start, mut depth) = (self.at.min(self.tokens.len()), 0);
        while self.at < self.tokens.len() && (depth > 0 || !ends.contains(&self.peek())) {
            match self.take() {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
        }
        &self.tokens[start..self.at.min(self.tokens.len())]
    }

    fn number(&mut self, ends: &[&str]) -> Option<i32> {
        evaluate(self.until(ends), &|name| self.constants.get(name).copied())
    }

    fn length(&mut self) -> Option<u32> {
        let mut length = None;
        while self.skip("[") {
            let side = self.number(&["]"]).map_or(0, i32::unsigned_abs);
            length = Some(side.saturating_mul(length.unwrap_or(1)));
            self.at += 1;
        }
        length
    }

    fn qualifiers(&mut self) -> Variable {
        let mut variable = Variable::default();
        loop {
            if self.skip("layout") {
                while matches!(self.take(), "(" | ",") {
                    let name = self.take();
                    let value = self.skip("=").then(|| self.number(&[",", ")"])).flatten();
                    variable.location = value
                        .filter(|_| name == "location")
                        .map(i32::unsigned_abs)
                        .or(variable.location);
                    variable.qualifiers.push(name.into());
                }
            } else if QUALIFIERS.contains(&self.peek()) {
                variable.qualifiers.push(self.take().into());
            } else {
                return variable;
            }
        }
    }

    /// Reads through the next `;` or function body.
    fn declaration(&mut self) -> Vec<Variable> {
        let mut shared = self.qualifiers();
        let is_struct = self.skip("struct");
        shared.line = self.at;
        if !matches!(self.peek(), ";" | "{") {
            shared.ty = self.take().into();
        }
        if self.skip("{") {
            self.depth += 1;
            while self.at < self.tokens.len() && self.depth < 8 && !self.skip("}") {
                shared.members.extend(self.declaration());
            }
            self.depth -= 1;
            if !is_struct {
                self.until(&[";"]);
                self.at += 1;
                return vec![Variable { name: shared.ty.clone(), ..shared }];
            }
            shared.members.clear();
        }
        shared.length = self.length();
        let mut variables = Vec::new();
        while is_name(self.peek()) {
            let (line, name) = (self.at, self.take());
            if self.peek() == "(" {
                self.function(name);
                return variables;
            }
            let length = self.length().or(shared.length);
            let has_value = self.skip("=");
            if has_value {
                let start = self.at;
                let value = self.number(&[",", ";"]);
                self.constants.extend(value.map(|value| (name, value)));
                self.bodies.entry("main").or_default().push(start..self.at);
            }
            variables.push(Variable {
                name: name.into(),
                line,
                length,
                has_value,
                ..shared.clone()
            });
            self.skip(",");
        }
        self.until(&[";"]);
        self.at += 1;
        variables
    }

    fn function(&mut self, name: &'a str) {
        let start = self.at;
        self.until(&["{", ";"]);
        if self.take() == "{" {
            self.until(&["}"]);
            self.bodies.entry(name).or_default().push(start..self.at);
            self.at += 1;
        }
    }

    /// The first line on which `main` or its callees mention each global name, and call each built-in.
    fn reach(&self) -> (HashMap<&'a str, Use<'a>>, BTreeMap<String, usize>) {
        let (mut uses, mut calls) = (HashMap::from([("main", Use::default())]), BTreeMap::new());
        let mut pending = vec!["main"];
        while let Some(function) = pending.pop() {
            for body in self.bodies.get(function).into_iter().flatten() {
                let (mut locals, mut target) = (HashSet::new(), "");
                for line in body.start..body.end.min(self.tokens.len()) {
                    let (before, name) = (self.tokens[line - 1], self.tokens[line]);
                    if matches!(before, ";" | "{" | "}") {
                        target = if self.tokens.get(line + 1) == Some(&"=") { name } else { "" };
                    }
                    if !is_name(name) {
                        continue;
                    }
                    if is_name(before) && !matches!(before, "return" | "else" | "case" | "do") {
                        locals.insert(name);
                    }
                    if locals.contains(name) {
                        continue;
                    }
                    if !uses.contains_key(name) {
                        if self.bodies.contains_key(name) {
                            pending.push(name);
                        } else if self.tokens.get(line + 1) == Some(&"(") {
                            calls.insert(name.to_owned(), line);
                        }
                    }
                    let used =
                        uses.entry(name).or_insert(Use { first_line: line, ..Use::default() });
                    used.first_line = line.min(used.first_line);
                    used.feeds.insert(target);
                }
            }
        }
        (uses, calls)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(code: &str) -> Interface {
        Interface::of(&code.split_whitespace().collect::<Vec<_>>().join("\n"), true)
    }

    #[test]
    fn declarations_keep_their_types_lengths_and_locations() {
        let interface = read(
            "const int N = 2 ; struct S { float x ; } ; layout ( location = N + 1 ) flat out mat3 a [ N ] , b ;
             layout ( std140 ) uniform Fog { vec4 Color ; float Near , Far ; } fog ; void main ( ) { }",
        );
        let [a, b] = &interface.outputs[..] else { panic!("{interface:?}") };
        assert_eq!(
            (a.full_type().as_str(), a.location, a.slots(), a.has("flat")),
            ("mat3[2]", Some(3), 6, true)
        );
        assert_eq!(b.full_type(), "mat3");
        let names: Vec<_> = interface.uniforms[0].members.iter().map(|it| &it.name).collect();
        assert_eq!(names, ["Color", "Near", "Far"]);
    }

    #[test]
    fn only_what_main_reaches_is_used() {
        let interface = read(
            "in float called , dead , hidden ; float f ( ) { return called ; } float g ( ) { return dead ; }
             void main ( ) { float hidden = abs ( f ( ) ) ; hidden ++ ; }",
        );
        assert_eq!(
            interface.inputs.iter().map(Variable::is_used).collect::<Vec<_>>(),
            [true, false, false]
        );
        assert!(interface.built_in_calls.keys().eq(["abs"]));
    }
}
