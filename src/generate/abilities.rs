//! What a release lets the sky's shaders know.

use crate::game::{Backend, Release, SunSpace, Timelines, Uniforms};

/// The height that layers go by where a release does not tell it: standing at sea level.
pub const ASSUMED_HEIGHT: i32 = 63;

/// Whether two poses hide the sun's angle, because nothing holds the camera's turn alone.
pub fn has_blind_poses(release: &Release) -> bool {
    matches!(release.recipe.sun_space, SunSpace::UnitQuad | SunSpace::View)
}

pub fn has_timelines(release: &Release) -> bool {
    release.recipe.timelines != Timelines::Absent
}

pub fn has_loose_uniforms(release: &Release) -> bool {
    release.loader.uniforms != Uniforms::InBlocks
}

/// Where pipelines list loose uniforms, none of the sky's lists `GameTime` (`RenderPipelines`).
pub fn knows_age(release: &Release) -> bool {
    release.loader.uniforms != Uniforms::ListedInPipeline
}

pub fn knows_height(release: &Release) -> bool {
    release.block("Globals").is_some_and(|block| block.member("CameraBlockPos").is_some())
}

/// Whether the sun's draw can read the fog on any back end.
pub fn sun_sees_fog(release: &Release) -> bool {
    release.loader.backends.iter().any(|&backend| sun_sees_fog_on(release, backend))
}

/// The sun's pipeline never lists the fog. But a program's JSON may, and OpenGL binds the block to
/// any shader that asks (`GlProgram`).
pub fn sun_sees_fog_on(release: &Release, backend: Backend) -> bool {
    match release.loader.uniforms {
        Uniforms::ListedInJson => true,
        Uniforms::ListedInPipeline => false,
        Uniforms::InBlocks => backend.free_blocks().contains(&"Fog"),
    }
}
