//! The jobs that the sky does in the game's draws, and what each needs.

use super::uniforms::SAMPLER;
use crate::game::{Release, Stage, SunSpace};
use crate::generate::{Plan, abilities};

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

/// The includes that work out how each layer looks at one moment.
fn looking(plan: &Plan) -> Vec<&'static str> {
    let mut includes = vec!["clock", "layer", "layers", "look"];
    includes.extend(plan.sky.has_animations().then_some("frames"));
    includes
}

/// The includes that paint layers, and `more`.
fn painting(plan: &Plan, more: &[&'static str]) -> Vec<&'static str> {
    let mut includes = [&["layer", "layers", "cube", "paint"], more].concat();
    if looks(plan) == 0 {
        includes.extend(looking(plan));
    }
    includes.extend(plan.sky.has_functions().then_some("functions"));
    includes
}

fn disc(release: &Release) -> Role {
    let includes = ["water", "disc"];
    let matrices = ["ProjMat", "ModelViewMat"];
    let vertex = Part::new("sw_placeDiscs", &[&matrices, &FOG], &includes);
    let fragment = Part::new("sw_paintDisc", &[&matrices, &FOG, &["ColorModulator"]], &includes);
    let role = |fragment| Role::new(Job::Disc, release.recipe.disc.shader, Some(vertex), fragment);
    // With loose uniforms the discs share their shader, so a flag has to cross between the stages.
    if abilities::has_loose_uniforms(release) {
        Role { varyings: vec![DRAW, WORLD_RAY], ..role(Some(fragment.when("sw_draw == SW_DISC"))) }
    } else {
        let mut fragment = fragment.when("SW_HIDES_GAME_SKY && sw_changesDiscs()");
        fragment.reads.push("ScreenSize");
        role(Some(fragment))
    }
}

fn stars(plan: &Plan, release: &Release) -> Role {
    let reads: [&[_]; 3] = [&CAMERA, &WORLD, &["ColorModulator"]];
    let mut vertex = Part::new("sw_placeStars", &reads, &["clock", "world", "poses", "stars"]);
    vertex.includes.extend(plan.sky.bodies.any_is_solid().then_some("outlines"));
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
    let vertex = Part::new("sw_placeBodies", &[&CAMERA, &[SAMPLER, "ColorModulator"]], &["sun"]);
    let is_one_picture = plan.sky.overworld.is_one_picture();
    let painting = if is_one_picture {
        vec!["layer", "layers", "cube", "overworld", "sun"]
    } else {
        painting(plan, &["overworld", "sun"])
    };
    let fragment = Part::new("sw_paintBodies", &[&[SAMPLER]], &painting)
        .when("sw_draw == SW_SUN || sw_draw == SW_MOON");
    let mut role = Role::new(Job::Sun, release.recipe.bodies.shader, Some(vertex), Some(fragment));
    role.varyings = vec![DRAW, "flat vec4 sw_sheet", "flat vec4 sw_modulator"];
    role.varyings
        .extend((release.recipe.sun_space == SunSpace::View).then_some("vec2 sw_moonCell"));

    let mut preparing = Part::new(
        "",
        &[&WORLD, &["ProjMat", "ColorModulator"]],
        &["world", "water", "anchor", "air", "prepare"],
    );
    preparing.includes.extend(looking(plan));
    preparing.reads.extend(FOG.into_iter().filter(|_| abilities::sun_sees_fog(release)));
    preparing.includes.extend(abilities::has_blind_poses(release).then_some("poses"));
    let mut results = for_layers(plan);
    results.extend(["vec3 sw_sunRay", "flat vec4 sw_fog"]);
    results.extend(is_one_picture.then_some("flat vec3 sw_tint"));
    results.extend(plan.sky.bodies.moon_outline.is_some().then_some("vec3 sw_moonRay"));
    results.extend(plan.sky.needs_backdrop().then_some("flat vec4 sw_backdrop"));
    let may_glow = plan.sky.needs_backdrop() || plan.sky.overworld.is_day_and_night_pair();
    results.extend(may_glow.then_some("flat vec4 sw_glow"));
    role.prepare(release, preparing, results);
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
