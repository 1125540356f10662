//! The device, and the textures and buffers that live on it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use glam::UVec2;
use image::RgbaImage;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::glsl::translate::{BUFFER_WIDTH, ResourceKind};
use crate::sync::lock;
use crate::{Diagnostic, Result};

/// The game converts nothing to or from sRGB.
pub const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// How long a picture may take, besides [`PATIENCE_FOR_A_PIXEL`]. A real GPU's driver ends a shader
/// that runs for seconds, and a software one lets it run for hours.
const PATIENCE: Duration = Duration::from_secs(20);
const PATIENCE_FOR_A_PIXEL: Duration = Duration::from_micros(20);

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The adapter's name.
    pub name: String,
    /// Whether the adapter draws on the CPU, where every vertex and pixel counts.
    pub is_software: bool,
    nearest: wgpu::Sampler,
    /// The first error that no one was waiting for.
    failure: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    /// The best adapter, which may be a software one.
    pub fn new() -> Result<Self> {
        let instance = wgpu::Instance::new(Self::instance_descriptor());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).map_err(Self::missing)?;
        let request = adapter.request_device(&Self::device_descriptor(&adapter));
        let (device, queue) = pollster::block_on(request).map_err(Self::missing)?;
        Ok(Self::of(&adapter, device, queue))
    }

    /// Takes a device that was asked for with [`Self::device_descriptor`].
    pub fn of(adapter: &wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let failure = Arc::<Mutex<Option<String>>>::default();
        let first = failure.clone();
        let remember = move |cause: String| {
            lock(&first).get_or_insert(cause);
        };
        let remember_loss = remember.clone();
        device.set_device_lost_callback(move |_, cause| {
            remember_loss(format!("its driver gave up: {cause}"));
        });
        // By default wgpu would panic.
        device.on_uncaptured_error(Arc::new(move |error| remember(error.to_string())));
        let nearest = device.create_sampler(&Default::default());
        let wgpu::AdapterInfo { name, device_type, .. } = adapter.get_info();
        let is_software = device_type == wgpu::DeviceType::Cpu;
        Self { device, queue, name, is_software, nearest, failure }
    }

    pub fn instance_descriptor() -> wgpu::InstanceDescriptor {
        let flags = wgpu::InstanceFlags::empty();
        wgpu::InstanceDescriptor { flags, ..wgpu::InstanceDescriptor::new_without_display_handle() }
            .with_env()
    }

    pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        // The first is for `gl_PrimitiveID`, and the second for the transparency phases.
        let wanted = wgpu::Features::PRIMITIVE_INDEX | wgpu::Features::FLOAT32_BLENDABLE;
        wgpu::DeviceDescriptor {
            required_features: adapter.features() & wanted,
            required_limits: adapter.limits(),
            ..Default::default()
        }
    }

    pub fn missing(cause: impl ToString) -> Diagnostic {
        let error =
            Diagnostic::error("there is no graphics adapter to draw with").note(cause.to_string());
        if cfg!(target_os = "linux") {
            error
                .hint("on Debian or Ubuntu, run `apt install mesa-vulkan-drivers libvulkan1`, which needs no GPU")
                .hint("elsewhere, install your graphics card's Vulkan driver")
        } else {
            error.hint(
                "update your graphics card's driver: Skywright needs Direct3D 12, Vulkan or Metal",
            )
        }
    }

    /// Waits for all submitted work, and tells of any error since the last call.
    pub fn finish(&self) -> Result<()> {
        self.finish_within(None)
    }

    fn finish_within(&self, timeout: Option<Duration>) -> Result<()> {
        if self.device.poll(wgpu::PollType::Wait { submission_index: None, timeout }).is_err() {
            // The work cannot be stopped, and to drop the device would be to wait for it.
            std::mem::forget(self.clone());
            let seconds = timeout.unwrap_or_default().as_secs();
            let message = format!("{} did not finish the picture in {seconds} seconds", self.name);
            let hint = "look in the pack's shaders for a loop that never ends";
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        self.take_failure()
    }

    /// Tells of any error since the last call, without waiting.
    pub fn take_failure(&self) -> Result<()> {
        match lock(&self.failure).take() {
            Some(cause) => Err(Diagnostic::error(format!("{} could not draw this", self.name))
                .note(cause)
                .into()),
            None => Ok(()),
        }
    }

    pub(crate) fn buffer<T: bytemuck::Pod>(
        &self,
        usage: BufferUsages,
        items: &[T],
    ) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(items);
        // wgpu's `create_buffer_init` would panic once the device is lost.
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of_val(items) as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.queue.write_buffer(&buffer, 0, contents);
        buffer
    }

    pub(super) fn ensure_fits(&self, what: &str, size: UVec2) -> Result<()> {
        let limit = self.device.limits().max_texture_dimension_2d;
        if size.min_element() == 0 || size.max_element() > limit {
            let message =
                format!("{what} is {}×{}, and {} stops at {limit}", size.x, size.y, self.name);
            return Err(Diagnostic::error(message).into());
        }
        Ok(())
    }

    pub(super) fn texture(
        &self,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
        mips: u32,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: mips,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// A texture to fill with [`Self::write`] and then sample.
    pub(super) fn picture_texture(&self, size: UVec2, mips: u32) -> wgpu::Texture {
        self.texture(size, COLOR, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST, mips)
    }

    pub(super) fn write(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        corner: UVec2,
        picture: &RgbaImage,
    ) {
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        let to = wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() };
        self.queue.write_texture(
            to,
            picture,
            rows_of(4 * picture.width()),
            extent(picture.dimensions().into()),
        );
    }

    pub(super) fn upload(&self, picture: &RgbaImage) -> wgpu::Texture {
        let texture = self.picture_texture(picture.dimensions().into(), 1);
        self.write(&texture, 0, UVec2::ZERO, picture);
        texture
    }

    /// A picture as the game samples it by default: nearest, and repeating.
    pub(super) fn tiled(&self, picture: &RgbaImage) -> Sampled {
        self.sampled(&self.upload(picture), wgpu::FilterMode::Nearest, wgpu::AddressMode::Repeat)
    }

    /// What a `samplerCube` stands for. `faces` are six squares, one below another.
    pub(super) fn cube_map(&self, faces: &RgbaImage) -> Sampled {
        let side = faces.width();
        let size = wgpu::Extent3d { depth_or_array_layers: 6, ..extent(UVec2::splat(side)) };
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: COLOR,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let rows = wgpu::TexelCopyBufferLayout { rows_per_image: Some(side), ..rows_of(4 * side) };
        self.queue.write_texture(texture.as_image_copy(), faces, rows, size);
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::Cube),
            ..Default::default()
        });
        let smooth = self.sampled(&texture, wgpu::FilterMode::Linear, Default::default());
        Sampled { view, ..smooth }
    }

    /// What OpenGL reads from a unit with no texture.
    pub(super) fn blank(&self, kind: ResourceKind) -> Sampled {
        let (format, one) = match kind {
            ResourceKind::Texture(naga::ScalarKind::Sint) => (TextureFormat::Rgba8Sint, 1),
            ResourceKind::Texture(naga::ScalarKind::Uint) => (TextureFormat::Rgba8Uint, 1),
            ResourceKind::CubeMap => {
                return self.cube_map(&RgbaImage::from_pixel(1, 6, [0, 0, 0, u8::MAX].into()));
            }
            _ => (COLOR, u8::MAX),
        };
        self.texel_buffer(format, vec![[0, 0, 0, one]; BUFFER_WIDTH as usize])
    }

    /// What a `samplerBuffer` stands for: its texels, in rows of [`BUFFER_WIDTH`].
    pub(super) fn texel_buffer<T: bytemuck::Pod>(
        &self,
        format: TextureFormat,
        mut texels: Vec<T>,
    ) -> Sampled {
        let size = UVec2::new(BUFFER_WIDTH, (texels.len() as u32).div_ceil(BUFFER_WIDTH).max(1));
        texels.resize(size.element_product() as usize, T::zeroed());
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texture = self.texture(size, format, usage, 1);
        let (bytes, rows) =
            (bytemuck::cast_slice(&texels), rows_of(size.x * size_of::<T>() as u32));
        self.queue.write_texture(texture.as_image_copy(), bytes, rows, extent(size));
        Sampled { view: texture.create_view(&Default::default()), sampler: self.nearest.clone() }
    }

    pub(super) fn sampled(
        &self,
        texture: &wgpu::Texture,
        filter: wgpu::FilterMode,
        edge: wgpu::AddressMode,
    ) -> Sampled {
        let sampler = self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: edge,
            address_mode_v: edge,
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        Sampled { view: texture.create_view(&Default::default()), sampler }
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

fn rows_of(bytes: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes), ..Default::default() }
}

/// What a `sampler2D` stands for.
#[derive(Clone, PartialEq)]
pub struct Sampled {
    pub view: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
}

/// What a frame is drawn into. As in OpenGL, its first row is the bottom one.
#[derive(Clone)]
pub struct Target {
    pub size: UVec2,
    pub color: wgpu::TextureView,
    pub(super) depth: wgpu::TextureView,
}

impl Target {
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        gpu.ensure_fits("the picture", size)?;
        Ok(Self::of_format(gpu, size, COLOR))
    }

    pub(super) fn of_format(gpu: &Gpu, size: UVec2, format: TextureFormat) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST;
        let view = |format| gpu.texture(size, format, usage, 1).create_view(&Default::default());
        Self { size, color: view(format), depth: view(DEPTH) }
    }

    /// Its depth, for a later pass to read.
    pub(super) fn depths(&self, gpu: &Gpu) -> Sampled {
        Sampled { view: self.depth.clone(), sampler: gpu.nearest.clone() }
    }

    /// Its colours, for a later pass to read.
    pub(super) fn sampled(&self, gpu: &Gpu, filter: wgpu::FilterMode) -> Sampled {
        gpu.sampled(self.color.texture(), filter, wgpu::AddressMode::ClampToEdge)
    }

    /// The picture, upright and opaque.
    pub fn read(&self, gpu: &Gpu) -> Result<RgbaImage> {
        let row_bytes = (4 * self.size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row_bytes) * u64::from(self.size.y),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: rows_of(row_bytes) };
        encoder.copy_texture_to_buffer(self.color.texture().as_image_copy(), to, extent(self.size));
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.finish_within(Some(PATIENCE + PATIENCE_FOR_A_PIXEL * self.size.element_product()))?;

        let rows =
            buffer.get_mapped_range(..).map_err(|cause| Diagnostic::error(cause.to_string()))?;
        let mut picture = RgbaImage::new(self.size.x, self.size.y);
        for (to, from) in
            picture.chunks_mut(4 * self.size.x as usize).zip(rows.chunks(row_bytes as usize).rev())
        {
            to.copy_from_slice(&from[..to.len()]);
        }
        picture.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        Ok(picture)
    }
}
