//! The targets that a renderer draws into on the way to a frame, kept from one frame to the next.

use std::collections::HashMap;
use std::sync::Mutex;

use glam::UVec2;

use super::gpu::{COLOR, Gpu, Target};
use crate::sync::lock;

#[derive(Default)]
pub struct Targets(Mutex<HashMap<String, Target>>);

impl Targets {
    /// The target called `name`, unless it is new or had another size.
    pub fn kept(&self, name: &str, size: UVec2) -> Option<Target> {
        self.find(name).filter(|target| target.size == size)
    }

    pub fn find(&self, name: &str) -> Option<Target> {
        lock(&self.0).get(name).cloned()
    }

    /// `size` has to fit the device.
    pub fn get(&self, gpu: &Gpu, name: &str, size: UVec2) -> Target {
        self.of_format(gpu, name, size, COLOR)
    }

    pub fn of_format(
        &self,
        gpu: &Gpu,
        name: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> Target {
        self.kept(name, size).unwrap_or_else(|| {
            let target = Target::of_format(gpu, size, format);
            lock(&self.0).insert(name.into(), target.clone());
            target
        })
    }
}
