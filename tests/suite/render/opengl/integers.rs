//! Seeded GLSL whose every result is exact and defined, so that two drivers have to agree on it.

use skywright::game::sky::JavaRandom;

use super::generator::Generator;

/// In each template `E` is an integer, `C` a condition, `V` a variable, `N` a small number, `S`
/// some statements and `L` those of a loop.
const INTEGERS: [&str; 30] = [
    "(E + E)",
    "(E - E)",
    "((E & 1023) * (E & 63))",
    "((E & 4095) / (N + 1))",
    "((E & 0x7fffffff) % (N + 2))",
    "(E ^ E)",
    "(~E | N)",
    "((E & 255) << N)",
    "(-E >> N)",
    "int(uint(-E) >> 27u)",
    "int(uint(E) % 7u)",
    "(C ? E : E)",
    "clamp(E, -N, 40)",
    "min(abs(E), max(E, sign(E)))",
    "int(C)",
    "table[E & 3]",
    "ivec4(E, E, N, 9)[E & 3]",
    "ivec3(E, N, E).zx.y",
    "int(floor(float(E & 255) * -0.25))",
    "int(float(E & 255) * -0.25)",
    "int(roundEven(float(E & 31) * 0.5))",
    "int(4.0 * mod(float(E & 63) - 30.25, 8.0))",
    "int(dot(vec2(E & 15, N), vec2(0.5, -2.0)))",
    "int((mat2x3(1, 2, 3, 4, N, E & 7) * vec2(E & 7, 2)).z)",
    "int((vec2(E & 7, 1) * transpose(mat2(N, 2, E & 7, 4))).y)",
    "int(outerProduct(vec2(E & 7, 2), vec3(1, N, 3))[1][0])",
    "int(mix(vec2(1, 2), vec2(E & 31, 5), bvec2(C, C)).x)",
    "int(step(4.0, float(E & 7)) + 8.0 * fract(float(E & 15) * 0.125))",
    "(floatBitsToInt(float(E & 255)) >> 20)",
    "pair.second[E & 1]",
];

const CONDITIONS: [&str; 10] = [
    "E < E",
    "(E & 1) == 0",
    "uint(E) >= uint(E)",
    "(C && C)",
    "(C || C)",
    "((C) ^^ (C))",
    "!(C)",
    "any(lessThan(ivec2(E, E), ivec2(N)))",
    "ivec2(E & 1, N) != ivec2(1, N)",
    "pair == Pair(E, ivec2(N))",
];

const SIMPLE: [&str; 11] = [
    "V = E;",
    "V += E;",
    "V ^= E + a;",
    "V -= b;",
    "table[a & 3] = E;",
    "pair.second.yx = ivec2(E, E);",
    "pair.second[b & 1] += E;",
    "pair = Pair(E, pair.second.yx + E);",
    "{ int kept[4] = table; table[1]++; V += kept[1]; }",
    "if (C && ++c > 9) b--;",
    "{ int taken = C ? a++ : --b; c += taken; }",
];

const COMPOUND: [&str; 5] = [
    "if (C) { S }",
    "if (C) { S } else { S }",
    "for (int i = 0, last = E & 3; i <= last; i++) { c += i; L }",
    "{ int left = E & 3; while (left-- > 0) { L } }",
    "{ int left = E & 3; do { L } while (--left > 0); }",
];

const GLOBALS: &str = "struct Pair { int first; ivec2 second; };
    Pair pair = Pair(1, ivec2(2, 3));
    int table[4] = int[](5, 6, 7, 8);\n";

/// Functions, and a body for `main`.
pub fn shader(seed: i64) -> (String, String) {
    let mut generator = Integers { random: JavaRandom::new(seed), exits: vec!["return;"] };
    let helper = generator.statements(3);
    generator.exits.clear();
    let body = [(); 2].map(|()| generator.statements(3)).join("helper(a, b, c);\n");
    let functions =
        format!("{GLOBALS}void helper(int a, inout int b, out int c) {{ c = a + 1;\n{helper} }}");
    (functions, body + "c += pair.first + pair.second.x + pair.second.y + table[b & 3];")
}

struct Integers {
    random: JavaRandom,
    /// The jumps that are allowed here.
    exits: Vec<&'static str>,
}

impl Generator for Integers {
    fn random(&mut self) -> &mut JavaRandom {
        &mut self.random
    }

    fn expand(&mut self, word: &str, depth: u32) -> Option<String> {
        let inner = depth.saturating_sub(1);
        Some(match word {
            "E" if depth == 0 => self.one_of(&["a", "b", "c"]).into(),
            "E" => self.fill(&INTEGERS, inner.min(1)),
            "C" if depth == 0 => self.one_of(&["a < b", "(a & 2) == 0", "b > 5"]).into(),
            "C" => self.fill(&CONDITIONS, inner.min(1)),
            "V" => self.one_of(&["a", "b", "c"]).into(),
            "N" => self.below(6).to_string(),
            "S" => self.statements(inner),
            "L" => self.within(&["break;", "continue;"], inner),
            _ => return None,
        })
    }
}

impl Integers {
    fn within(&mut self, exits: &[&'static str], depth: u32) -> String {
        self.exits.extend(exits);
        let statements = self.statements(depth);
        self.exits.truncate(self.exits.len() - exits.len());
        statements
    }

    fn statements(&mut self, depth: u32) -> String {
        let count = 1 + self.below(2) + usize::from(depth == 3);
        (0..count).map(|_| self.statement(depth) + "\n").collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.below(8) {
            0 if !self.exits.is_empty() => {
                let exit = self.one_of(&self.exits.clone());
                format!("if ({}) {exit}", self.fill(&CONDITIONS, 0))
            }
            1..=3 if depth > 0 => self.fill(&COMPOUND, depth),
            4 | 5 if depth > 0 => self.switch(depth),
            _ => self.fill(&SIMPLE, 2),
        }
    }

    /// Labels in any order, which may be shared, fall through, or break.
    fn switch(&mut self, depth: u32) -> String {
        let mut labels = vec!["case 0:", "case 1:", "case 2:", "case -1:", "default:"];
        let mut text = self.fill(&["switch ((E & 7) - 2) {\n"], 1);
        for left in (0..1 + self.below(labels.len())).rev() {
            let label = self.below(labels.len());
            text += labels.swap_remove(label);
            if left == 0 || self.below(3) > 0 {
                text += &self.within(&["break;"], depth.saturating_sub(2));
                text += self.one_of(&["", "break;"]);
            }
        }
        text + "}"
    }
}
