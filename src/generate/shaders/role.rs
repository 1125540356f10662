//! The jobs that the sky does in the game's draws, and what each needs.

use super::uniforms::SAMPLER;
use crate::game::{Release, Stage, SunSpace};
use crate::generate::abilities;
use crate::generate::plan::Plan;

/// One job, such as painting the sun's quad. Several may share a shader.
#[derive(Clone, Debug)]
pub struct Role {
    pub job: Job,
    /// The name of its stages in `shaders/core/`.
    pub shader: &'static str,
    vertex: Option<Part>,
    fragment: Option<Part>,
    /// Declarations without their direction, as in `flat int sw_draw`.
    pub varyings: Vec<&'static str>,
    /// What would be varyings, if the fragment stage did not have to work them out itself.
    pub per_pixel: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Disc,
    Stars,
    Fan,
    Sun,
    End,
    Occluder,
}

/// A role's share of one stage.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// The game's uniforms, of any release.
    pub reads: Vec<&'static str>,
    /// Files in `templates/sky/include`.
    pub includes: Vec<&'static str>,
    /// In a vertex stage, what to call after the host. In a fragment stage, what gives the colour.
    pub function: &'static str,
    /// In a fragment stage, the test for whether the pixel is this role's.
    pub condition: &'static str,
}

/// Which of the sky's draws a vertex belongs to.
pub const DRAW: &str = "flat int sw_draw";
const WORLD_RAY: &str = "vec3 sw_worldRay";
const FOR_LAYERS: [&str; 3] = [WORLD_RAY, "flat vec4 sw_moment", "flat uvec2 sw_shown"];
const LOOKS: [&str; 4] = ["vec4 sw_look0", "vec4 sw_look1", "vec4 sw_look2", "vec4 sw_look3"];
const FOR_CORNERS: [&str; 8] = [
    "vec3 sw_viewRay",
    "vec3 sw_weights",
    "vec3 sw_coarse0",
    "vec3 sw_coarse1",
    "vec3 sw_coarse2",
    "vec3 sw_fine0",
    "vec3 sw_fine1",
    "vec3 sw_fine2",
];

const CAMERA: [&str; 3] = ["ProjMat", "ModelViewMat", "IViewRotMat"];
const WORLD: [&str; 2] = ["GameTime", "CameraBlockPos"];
pub const FOG: [&str; 2] = ["FogColor", "FogStart"];

impl Role {
    /// The roles that the sky has in `release`.
    pub fn all(plan: &Plan, release: &Release) -> Vec<Self> {
        let mut roles = Vec::new();
        if plan.overworld.is_some() {
            roles.extend([disc(release), stars(plan, release), fan(release), sun(plan, release)]);
            roles.extend(occluder(release));
        }
        if plan.end.is_some() {
            roles.push(end(plan, release));
        }
        roles
    }

    pub fn part(&self, stage: Stage) -> Option<&Part> {
        match stage {
            Stage::Vertex => self.vertex.as_ref(),
            Stage::Fragment => self.fragment.as_ref(),
        }
    }

    fn new(job: Job, shader: &'static str, vertex: Option<Part>, fragment: Option<Part>) -> Self {
        Self { job, shader, vertex, fragment, varyings: Vec::new(), per_pixel: Vec::new() }
    }

    /// Gives the work of `preparing` to the first stage that knows the camera's turn. `results` are
    /// what that work hands to the painting.
    fn prepare(&mut self, release: &Release, preparing: Part, results: Vec<&'static str>) {
        let (Some(vertex), Some(fragment)) = (&mut self.vertex, &mut self.fragment) else { return };
        let part = if release.recipe.sun_space == SunSpace::View {
            self.varyings.extend(FOR_CORNERS);
            self.per_pixel = results;
            vertex.includes.push("corners");
            fragment.includes.push("corners");
            fragment
        } else {
            self.varyings.extend(results);
            vertex.includes.push("camera");
            vertex
        };
        part.reads.extend(preparing.reads);
        part.includes.extend(preparing.includes);
    }
}

impl Part {
    fn new(function: &'static str, reads: &[&[&'static str]], includes: &[&'static str]) -> Self {
        Self { function, reads: reads.concat(), includes: includes.into(), condition: "" }
    }

    fn when(self, condition: &'static str) -> Self {
        Self { condition, ..self }
    }
}

/// How many layers have their look worked out at the corners, or 0 if each pixel has to do that.
pub fn looks(plan: &Plan) -> usize {
    let most = plan.sky.overworld.most_at_once().max(plan.sky.end.most_at_once());
    if most <= LOOKS.len() { most } else { 0 }
}

/// What the painting of layers is handed.
fn for_layers(plan: &Plan) -> Vec<&'static str> {
    let mut varyings = [&FOR_LAYERS, &LOOKS[..looks(plan).max(1)]].concat();
    let (has_animations, has_looks) = (plan.sky.has_animations(), looks(plan) > 0);
    if has_animations && has_looks {
        varyings.push("flat vec4 sw_frames");
    }
    if plan.sky.has_functions() || (has_animations && !has_looks) {
        varyings.push("flat float sw_age");
    }
    varyings
}

/// What the painting of the Overworld's sky is handed.
fn for_overworld(plan: &Plan) -> Vec<&'static str> {
    let sky = plan.sky;
    let mut varyings = for_layers(plan);
    varyings.extend(["vec3 sw_sunRay", "flat vec4 sw_fog"]);
    if sky.overworld.is_one_picture() {
        varyings.push("flat vec3 sw_tint");
    }
    if sky.bodies.moon_outline.is_some() {
        varyings.push("vec3 sw_moonRay");
    }
    if sky.needs_backdrop() {
        varyings.push("flat vec4 sw_backdrop");
    }
    if sky.needs_backdrop() || sky.overworld.is_day_and_night_pair() {
        varyings.push("flat vec4 sw_glow");
    }
    varyings
}

/// The includes that work out how each layer looks at one moment.
fn looking(plan: &Plan) -> Vec<&'static str> {
    let mut includes = vec!["clock", "layer", "layers", "look"];
    if plan.sky.has_animations() {
        includes.push("frames");
    }
    includes
}

/// The includes that paint layers, and `more`.
fn painting(plan: &Plan, more: &[&'static str]) -> Vec<&'static str> {
    let mut includes = [&["layer", "layers", "cube", "paint"], more].concat();
    if looks(plan) == 0 {
        includes.extend(looking(plan));
    }
    if plan.sky.has_functions() {
        includes.push("functions");
    }
    includes
}

fn disc(release: &Release) -> Role {
    let includes = ["water", "disc"];
    let matrices = ["ProjMat", "ModelViewMat"];
    let vertex = Part::new("sw_placeDiscs", &[&matrices, &FOG], &includes);
    let mut fragment =
        Part::new("sw_paintDisc", &[&matrices, &FOG, &["ColorModulator"]], &includes);
    let mut varyings = Vec::new();
    if abilities::has_loose_uniforms(release) {
        // Here the discs share their shader, so a flag has to cross between the stages.
        varyings = vec![DRAW, WORLD_RAY];
        fragment.condition = "sw_draw == SW_DISC";
    } else {
        fragment.reads.push("ScreenSize");
        fragment.condition = "SW_HIDES_GAME_SKY && sw_changesDiscs()";
    }
    Role {
        varyings,
        ..Role::new(Job::Disc, release.recipe.disc.shader, Some(vertex), Some(fragment))
    }
}

fn stars(plan: &Plan, release: &Release) -> Role {
    let reads: [&[_]; 3] = [&CAMERA, &WORLD, &["ColorModulator"]];
    let mut vertex = Part::new("sw_placeStars", &reads, &["clock", "world", "poses", "stars"]);
    if plan.sky.bodies.any_is_solid() {
        vertex.includes.push("outlines");
    }
    Role::new(Job::Stars, release.recipe.stars.shader, Some(vertex), None)
}

fn fan(release: &Release) -> Role {
    let vertex = Part::new("sw_placeFan", &[&["ProjMat", "ModelViewMat"]], &["fan"]);
    Role::new(Job::Fan, release.recipe.fan.shader, Some(vertex), None)
}

fn occluder(release: &Release) -> Option<Role> {
    let fragment =
        Part::new("sw_paintOccluder", &[&FOG, &["ColorModulator"]], &["water", "occluder"]);
    let shader = release.recipe.occluder?.shader;
    Some(Role::new(Job::Occluder, shader, None, Some(fragment.when("SUN_MODE != 0"))))
}

fn sun(plan: &Plan, release: &Release) -> Role {
    let sky = plan.sky;
    let includes = if sky.overworld.is_one_picture() {
        vec!["layer", "layers", "cube", "overworld", "sun"]
    } else {
        painting(plan, &["overworld", "sun"])
    };
    let vertex = Part::new("sw_placeBodies", &[&CAMERA, &[SAMPLER, "ColorModulator"]], &["sun"]);
    let fragment = Part::new("sw_paintBodies", &[&[SAMPLER]], &includes)
        .when("sw_draw == SW_SUN || sw_draw == SW_MOON");
    let mut role = Role::new(Job::Sun, release.recipe.bodies.shader, Some(vertex), Some(fragment));
    role.varyings = vec![DRAW, "flat vec4 sw_sheet", "flat vec4 sw_modulator"];
    if release.recipe.sun_space == SunSpace::View {
        role.varyings.push("vec2 sw_moonCell");
    }

    let mut preparing = Part::new("", &[&WORLD, &["ProjMat", "ColorModulator"]], &looking(plan));
    preparing.includes.extend(["world", "water", "anchor", "air", "prepare"]);
    if abilities::sun_sees_fog(release) {
        preparing.reads.extend(FOG);
    }
    if abilities::has_blind_poses(release) {
        preparing.includes.push("poses");
    }
    role.prepare(release, preparing, for_overworld(plan));
    role
}

fn end(plan: &Plan, release: &Release) -> Role {
    let vertex = Part::new("sw_placeEnd", &[&CAMERA, &[SAMPLER]], &["end"]);
    let painting = painting(plan, &["end"]);
    let fragment = Part::new("sw_paintEnd", &[&[SAMPLER]], &painting).when("sw_draw == SW_END");
    let mut role = Role::new(Job::End, release.recipe.end.shader, Some(vertex), Some(fragment));
    role.varyings = vec![DRAW];
    let mut preparing = Part::new("", &[&WORLD], &["world", "prepare"]);
    preparing.includes.extend(looking(plan));
    role.prepare(release, preparing, for_layers(plan));
    role
}
