//! The preview window.

mod blit;
mod controls;
mod loader;
mod overlay;
mod panel;
mod picture;
mod state;

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui;
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use glam::UVec2;

use crate::game::Release;
use crate::game::sky::Scene;
use crate::generate::Mode;
use crate::project::Subject;
use crate::render::{Gpu, views};
use crate::{Diagnostic, Result, check};
use loader::{Loaded, Loader, Message, Request};
use picture::Picture;
use state::{Action, State};

/// Opens or builds what the paths hold, in a given mode or else in its own.
pub type Open = Box<dyn Fn(&[PathBuf], Option<Mode>) -> Result<Subject> + Send>;

pub struct Config {
    pub inputs: Vec<PathBuf>,
    pub open: Open,
    pub scene: Scene,
    /// If `None`, the newest that the packs declare.
    pub release: Option<&'static Release>,
    pub mode: Option<Mode>,
    pub size: UVec2,
    pub padding: u32,
    pub ground: bool,
    /// Where the game's own files are.
    pub vanilla: check::Options,
    /// Options to repeat in the `render` command for a view.
    pub fixed_options: Vec<String>,
}

/// Shows the window until it is closed.
pub fn run(config: Config) -> Result<()> {
    let mut options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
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
        Box::new(|creation| Ok(Box::new(Window::new(creation, config)?))),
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

struct Window {
    state: State,
    loader: Loader,
    loaded: Loaded,
    /// What the loader was last asked for.
    asked: Option<Request>,
    picture: Picture,
    fixed_options: Vec<String>,
}

impl Window {
    fn new(creation: &eframe::CreationContext, config: Config) -> Result<Self> {
        let egui =
            creation.wgpu_render_state.clone().ok_or_else(|| Gpu::missing("wgpu is not in use"))?;
        let gpu = Gpu::of(&egui.adapter, egui.device.clone(), egui.queue.clone());
        panel::set_style(&creation.egui_ctx);
        Ok(Self {
            state: State::new(&config),
            loader: Loader::start(
                gpu.clone(),
                config.open,
                config.vanilla,
                config.padding,
                creation.egui_ctx.clone(),
            ),
            loaded: Loaded::default(),
            asked: None,
            picture: Picture::new(gpu, egui.target_format),
            fixed_options: config.fixed_options,
        })
    }

    fn receive(&mut self, context: &egui::Context) {
        while let Some(message) = self.loader.receive() {
            match message {
                Message::Loaded(loaded) => {
                    context.send_viewport_cmd(egui::ViewportCommand::Title(format!(
                        "skywright: {}",
                        loaded.name
                    )));
                    self.loaded = *loaded;
                    self.picture.outdate();
                }
                Message::Notice(text) => self.state.notify(text),
            }
        }
    }

    fn act(&mut self, action: Action, context: &egui::Context) {
        match action {
            Action::SwitchMode(mode) => match &self.loaded.mode {
                Ok(_) => self.state.request.mode = Some(mode),
                Err(reason) => self.state.notify(reason.clone()),
            },
            Action::Screenshot => {
                let path = unused_path("screenshot", "png");
                let saved = self.picture.read().and_then(|picture| views::save(picture, &path));
                self.state.notify(
                    saved.map_or_else(
                        |error| error.message,
                        |()| format!("Saved {}", path.display()),
                    ),
                );
            }
            Action::Export => self.loader.export(),
            Action::CopyCommand => {
                context.copy_text(self.state.render_command(
                    &self.loaded,
                    self.picture.size(),
                    &self.fixed_options,
                ));
                self.state.notify("Copied the render command".into());
            }
            Action::Edit { point, block } => {
                self.picture.edit(&self.state, &self.loaded, point, block)
            }
        }
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.receive(&context);
        if self.state.shows_panel {
            panel::show(ui, &mut self.state, &self.loaded, self.picture.frame_rate());
        }
        let area = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(area, egui::Sense::click_and_drag());
        let views = picture::split(area, self.state.request.beside_vanilla);
        controls::handle(&response, &views, &mut self.state);
        for action in std::mem::take(&mut self.state.actions) {
            self.act(action, &context);
        }
        if self.asked.as_ref() != Some(&self.state.request) {
            self.loader.ask(self.asked.insert(self.state.request.clone()).clone());
        }
        if let Err(error) = self.picture.show(ui, &views, &self.state, &self.loaded) {
            self.loaded.errors = vec![*error];
        }
        overlay::show(ui, &views, &self.state, &self.loaded);
    }

    /// The panel's background, which costs less to clear than to draw.
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}

/// `stem.extension` in the current folder, with a number if that is taken.
fn unused_path(stem: &str, extension: &str) -> PathBuf {
    let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
    let mut paths = [format!("{stem}.{extension}")].into_iter().chain(numbered).map(PathBuf::from);
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
