//! The values of uniforms by name, whether a release hands them over loose or in blocks.

use std::collections::HashMap;

use bytemuck::Pod;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use crate::game::sky::Fog;
use crate::game::{Block, Numeric};

/// A value that is a run of floats. Whole numbers are given as floats too.
pub trait Floats: Pod {}

impl Floats for f32 {}
impl Floats for Vec2 {}
impl Floats for Vec3 {}
impl Floats for Vec4 {}
impl Floats for Mat3 {}
impl Floats for Mat4 {}

/// A name that a release or a shader does not have is passed over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Uniforms(HashMap<&'static str, Vec<f32>>);

impl Uniforms {
    pub fn set(&mut self, name: &'static str, value: impl Floats) -> &mut Self {
        self.0.insert(name, bytemuck::cast_slice(&[value]).to_vec());
        self
    }

    pub fn with(mut self, name: &'static str, value: impl Floats) -> Self {
        self.set(name, value);
        self
    }

    /// The fog in all the forms that releases have for it.
    pub(super) fn set_fog(&mut self, fog: &Fog) {
        self.set("FogColor", fog.color)
            .set("FogStart", fog.sky_ramp.start)
            .set("FogEnd", fog.sky_ramp.end)
            .set("FogShape", f32::from(fog.sky_ramp.is_cylinder))
            .set("FogEnvironmentalStart", fog.environmental[0])
            .set("FogEnvironmentalEnd", fog.environmental[1])
            .set("FogRenderDistanceStart", fog.render_distance[0])
            .set("FogRenderDistanceEnd", fog.render_distance[1])
            .set("FogSkyEnd", fog.sky_end)
            .set("FogCloudsEnd", fog.clouds_end);
    }

    /// The two lights of a level, turned by `pose` (`Lighting`).
    pub(super) fn set_lights(&mut self, pose: Mat4) {
        let light = |x, z| pose.transform_vector3(Vec3::new(x, 1.0, z).normalize());
        self.set("Light0_Direction", light(0.2, -0.7)).set("Light1_Direction", light(-0.2, 0.7));
    }
}

/// The values of one draw, over those of its frame.
#[derive(Clone, Copy)]
pub(super) struct Given<'a> {
    pub own: &'a Uniforms,
    pub shared: &'a Uniforms,
}

impl<'a> Given<'a> {
    pub fn get(self, name: &str) -> Option<&'a [f32]> {
        self.own.0.get(name).or_else(|| self.shared.0.get(name)).map(Vec::as_slice)
    }

    /// The block as the game lays it out, whatever a shader declares. What has no value is zero.
    pub fn words_of(self, block: &Block) -> Vec<u32> {
        let mut words = Vec::new();
        for member in &block.members {
            if let (Some(values), Some(ty)) = (self.get(&member.name), Numeric::named(&member.ty)) {
                words.resize(member.offset as usize / 4, 0);
                words.extend(values.iter().map(|&value| word(value, ty)));
            }
        }
        words
    }
}

/// The bits of one number in a value of the type `ty`.
pub(super) fn word(number: f32, ty: Numeric) -> u32 {
    if ty.scalar == "float" { number.to_bits() } else { (number as i32).cast_unsigned() }
}
