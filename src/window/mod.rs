//! The window: an editor for skies, and a viewer for any pack.

mod action;
mod app;
mod blit;
mod chooser;
mod command;
mod config;
mod controls;
mod dialogs;
mod document;
mod editor;
mod errands;
mod faces;
mod fields;
mod loader;
mod opening;
mod overlay;
mod painter;
mod panel;
mod picture;
mod request;
mod save;
mod shipping;
mod state;
mod style;
mod watching;
mod wording;

use std::sync::Arc;

use eframe::egui;
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};

pub use config::Config;
pub use opening::{Content, Open};

use crate::render::Gpu;
use crate::{Diagnostic, Result};
use app::App;

/// Shows the window until it is closed.
pub fn run(config: Config) -> Result<()> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"));
    let mut options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_icon(icon.expect("the icon is a valid PNG"))
            .with_inner_size(config.size.as_vec2().to_array())
            .with_title("skywright"),
        dithering: false,
        ..Default::default()
    };
    options.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(WgpuSetupCreateNew {
        instance_descriptor: Gpu::instance_descriptor(),
        device_descriptor: Arc::new(Gpu::device_descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    });
    let outcome = eframe::run_native(
        "skywright",
        options,
        Box::new(|creation| Ok(Box::new(App::new(creation, config)?))),
    );
    outcome.map_err(|cause| match cause {
        eframe::Error::Wgpu(cause) => Gpu::missing(cause).into(),
        // The cause starts with a place in winit's source.
        cause => Diagnostic::error("cannot open a window")
            .note(cause.to_string().rsplit(": ").next().unwrap_or_default())
            .hint("`skywright render` draws the same picture with no display")
            .into(),
    })
}
