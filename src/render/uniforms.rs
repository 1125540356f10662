//! The values of uniforms by name, whether a release hands them over loose or in blocks.

use std::collections::HashMap;

use bytemuck::Pod;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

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

    pub(super) fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    pub(super) fn get(&self, name: &str) -> Option<&[f32]> {
        self.0.get(name).map(Vec::as_slice)
    }

    /// The block as the game lays it out, whatever a shader declares. What has no value is zero.
    pub(super) fn words_of(&self, block: &Block) -> Vec<u32> {
        let mut words = Vec::new();
        for member in &block.members {
            let is_float = Numeric::named(&member.ty).is_some_and(|ty| ty.scalar == "float");
            let word = |&number: &f32| {
                if is_float { number.to_bits() } else { (number as i32).cast_unsigned() }
            };
            words.resize(member.offset as usize / 4, 0);
            words.extend(self.get(&member.name).unwrap_or_default().iter().map(word));
        }
        words
    }
}
