//! Seeded pairs of shaders with float maths, every kind of varying, and a texture.
//!
//! Each value stays between -1 and 1 and changes smoothly, so that rounding cannot show in it.

use skywright::game::sky::JavaRandom;

use super::generator::Generator;

/// In each template `F` is a float, `W` a `vec3`, `N` a small number, and `P` a place in the
/// texture that is well inside a texel.
const FLOATS: &[&str] = &[
    "sin(3.0 * F) * cos(radians(100.0 * F))",
    "tan(0.7 * F)",
    "(asin(0.8 * F) + acos(0.8 * F) - 1.57) * 0.5",
    "degrees(atan(F - 1.5, 2.0 * F)) / 180.0",
    "(atan(F) + tanh(F) + sinh(F) - cosh(F) + 1.0) * 0.25",
    "(asinh(F) + acosh(2.5 + F) + atanh(0.7 * F)) * 0.25",
    "pow(0.6 + 0.4 * F, 1.5 + F)",
    "(exp(F) - exp2(F)) * 0.4",
    "(log(2.0 + F) - log2(2.0 + F)) * 0.6",
    "sqrt(2.0 + F) - inversesqrt(2.0 + F) - 0.5",
    "smoothstep(-0.8, 0.9, F) - smoothstep(vec2(0.9), vec2(-0.5), vec2(F, F)).y",
    "mix(F, F, 0.5 + 0.5 * F)",
    "clamp(2.0 * F, min(F, -0.1), max(abs(F), 0.3))",
    "F / (2.0 + F)",
    "(length(W) - distance(W, W)) * 0.3",
    "dot(W, W) / 3.0",
    "W[(a + N) % 3]",
    "determinant(mat3(W, W, W)) * 0.25",
    "inverse(mat4(mat3(W, W, W)) + mat4(4.0))[1].x * 3.0",
    "inverse(mat2(2.0, F, F, 2.0))[0].y",
    "matrixCompMult(mat2x3(W, W), mat2x3(W, W))[1].z",
    "(mat3x2(F, F, F, F, F, F) * mat2x3(W, W) / 3.0)[1].x",
    "mod(float(a) - 7.5 + 0.2 * F, -2.0) * 0.5",
    "(ceil(float(a) * 0.25) - trunc(float(a - 8) * 0.25) + round(float(a) * 0.25 + 0.1)) / 8.0",
    "textureSize(Sampler0, 0).yx[a & 1] / 5.0 * F",
];

const VECTORS: &[&str] = &[
    "vec3(F, F, F)",
    "cross(W, W) * 0.5",
    "normalize(W + vec3(0, 2, 0))",
    "reflect(W, vec3(0.6, 0, -0.8)) * 0.5",
    "refract(normalize(W - vec3(0, 0, 3)), vec3(0, 0, 1), 0.75)",
    "faceforward(W, vec3(float(a) - 7.5), vec3(1, 0, 0))",
    "mix(W, W.zxy, lessThan(ivec3(a), ivec3(1, 5, 9)))",
    "W * mat3(W, W, W) / 3.0",
    "texture(Sampler0, P).rgb",
    "textureLod(Sampler0, P, 0.0).gba",
    "textureProj(Sampler0, vec4(P * -2.0, 9.0, -2.0)).bar",
    "textureOffset(Sampler0, P, ivec2(N, -2)).rgb",
    "textureGrad(Sampler0, P, vec2(0.1), vec2(F, 0)).agr",
    "textureProjLodOffset(Sampler0, vec3(P * 4.0, 4.0), 0.0, ivec2(-1, N)).rgb",
    "texelFetch(Sampler0, ivec2(a % 5, (b + N) % 3), 0).rgb",
];

const ATTRIBUTES: &[&str] = &["Position.x", "Position.z", "UV0.x", "UV0.y", "Color.r", "Color.a"];

/// With `out` or `in` for `$`.
const VARYINGS: &str = "
    $ vec3 curved; noperspective $ vec2 straight; flat $ float fixedValue; flat $ ivec2 whole;
    centroid $ float inside; $ float pair[2]; $ mat2x3 columns;
    struct Parts { float first; vec2 second; }; $ Parts parts;";

const READINGS: &[&str] = &[
    "curved.z",
    "straight.y",
    "fixedValue",
    "float(whole[b & 1]) / 4.0",
    "inside",
    "pair[a & 1]",
    "columns[1].y",
    "parts.first * parts.second.y",
    "gl_FragCoord.z * gl_FragCoord.w * (gl_FrontFacing ? 1.0 : -1.0)",
    "2.0 * (dFdx(slope.x) - dFdy(slope.y) + fwidth(slope.y))",
    "texture(Sampler0, P, 1.0).g",
];

pub struct Shaders {
    pub vertex: String,
    pub fragment: String,
    /// What the rows show from the bottom up, three to a row.
    pub results: Vec<String>,
}

pub fn shaders(seed: i64) -> Shaders {
    let mut generator = Surfaces { random: JavaRandom::new(seed), inputs: ATTRIBUTES };
    let writes = generator.fill(
        &["curved = W; straight = W.xy; fixedValue = F; inside = F; pair = float[](F, F);
        columns = mat2x3(W, W); parts = Parts(F, W.yz);"],
        1,
    );
    let vertex = format!(
        "#version 330
        in vec3 Position; in vec2 UV0; in vec4 Color; uniform sampler2D Sampler0;
        {} noperspective out vec2 slope;
        void main() {{
            int a = 3 * gl_VertexID, b = gl_VertexID;
            gl_Position = vec4(Position, 1.0) * (2.0 + UV0.x);
            whole = ivec2(b, -b); slope = Position.xy * mat2(0.5, 0.2, -0.3, 0.7);
            {writes}
        }}",
        VARYINGS.replace('$', "out")
    );

    // Each template is the outermost of some result, whatever the seed.
    generator.inputs = READINGS;
    let mut results = Vec::new();
    for templates in READINGS.chunks(2) {
        let terms: Vec<_> = templates.iter().map(|term| generator.fill(&[term], 0)).collect();
        results.push(format!("({}) * 0.5", terms.join(" + ")));
    }
    results.extend(FLOATS.iter().map(|template| generator.fill(&[template], 1)));
    for template in VECTORS {
        results.push(format!("({})[a % 3]", generator.fill(&[template], 1)));
    }
    results.resize_with(3 * super::SIDE as usize, || generator.fill(&["F * F"], 2));
    let fragment = format!(
        "#version 330
        uniform sampler2D Sampler0; out vec4 color;
        {} noperspective in vec2 slope;
        void main() {{
            int a = int(gl_FragCoord.x), b = int(gl_FragCoord.y);
            float results[48] = float[]({});
            color = vec4(0.5 + 0.5 * vec3(results[3 * b], results[3 * b + 1], results[3 * b + 2]), 1.0);
        }}",
        VARYINGS.replace('$', "in"),
        results.join(",\n")
    );
    Shaders { vertex, fragment, results }
}

struct Surfaces {
    random: JavaRandom,
    /// What this stage can read.
    inputs: &'static [&'static str],
}

impl Generator for Surfaces {
    fn random(&mut self) -> &mut JavaRandom {
        &mut self.random
    }

    fn expand(&mut self, word: &str, depth: u32) -> Option<String> {
        let is_innermost = depth == 0 || self.below(2) == 0;
        let text = match word {
            "F" if is_innermost => self.fill(self.inputs, 0),
            "F" => self.fill(FLOATS, depth - 1),
            "W" if is_innermost => self.fill(&VECTORS[..1], 0),
            "W" => self.fill(VECTORS, depth - 1),
            "P" => self.fill(&["(vec2(a - 7, b + N) + 0.3) / vec2(5, 3)"], 0),
            "N" => return Some(self.below(4).to_string()),
            _ => return None,
        };
        Some(format!("({text})"))
    }
}
