//! What many tests need: a scratch folder, a GPU, and the command line.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use glam::UVec2;
use image::{Rgba, RgbaImage};
use proptest::test_runner::{Config, RngSeed};
use skywright::game::Release;
use skywright::game::sky::Scene;
use skywright::pack::{Pack, Stack, Vanilla};
use skywright::project::{self, Built};
use skywright::render::{Gpu, Renderer, Setup};

use crate::oracle;

pub const SIZE: UVec2 = UVec2::new(96, 54);

/// With no adapter, every test that draws fails and says what to install.
pub static GPU: LazyLock<Gpu> =
    LazyLock::new(|| Gpu::new().unwrap_or_else(|error| panic!("{error}")));

pub fn release(name: &str) -> &'static Release {
    Release::named(name).unwrap()
}

pub fn renderer_with(packs: &[Pack], release: &'static Release, setup: Setup) -> Renderer {
    Renderer::new(&GPU, &Stack::new(packs, &Vanilla::built_in(release)), setup, None)
        .unwrap_or_else(|error| panic!("{error}"))
}

/// Draws scenes with `pack`, or with none.
pub fn camera(
    pack: Option<&Pack>,
    release: &'static Release,
) -> impl Fn(&Scene) -> RgbaImage + use<> {
    let renderer = renderer_with(pack.cloned().as_slice(), release, Setup::default());
    move |scene| renderer.image(scene, None, SIZE).unwrap()
}

pub fn looking(yaw: f32, pitch: f32, time: f64) -> Scene {
    Scene { yaw, pitch, time, ..Scene::default() }
}

pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A pack for 1.21.11 to 26.3, of files given by their path below `assets/minecraft`.
pub fn pack_of(files: &[(&str, &str)]) -> Pack {
    let mut pack = Pack::default();
    pack.insert(
        "pack.mcmeta",
        r#"{"pack": {"description": "", "min_format": 75, "max_format": 97}}"#,
    );
    files.iter().for_each(|(path, text)| pack.insert(format!("assets/minecraft/{path}"), *text));
    pack
}

pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("packs").join(name)
}

pub struct Folder(tempfile::TempDir);

/// What a command did.
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }

    /// Gives standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn fails_with(self, text: &str) {
        assert_eq!(self.code, 1, "{}{}", self.out, self.err);
        assert!(self.err.contains(text) || self.out.contains(text), "{}{}", self.out, self.err);
    }
}

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Holds the oracle's sky in `faces`.
    pub fn with_faces(size: u32) -> Self {
        let folder = Self::empty();
        for (name, face) in oracle::FACES.iter().zip(oracle::faces(size)) {
            face.save(folder.place(&format!("faces/{name}.png"))).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A path whose folder exists.
    pub fn place(&self, name: &str) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        self.path(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.place(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Writes a 3:2 sheet of one colour.
    pub fn flat(&self, name: &str, color: [u8; 4]) {
        RgbaImage::from_pixel(6, 4, Rgba(color)).save(self.place(name)).unwrap();
    }

    /// Builds a project for 1.21.11 and later, the provisional 26.4 too.
    pub fn build(&self, toml: &str) -> Pack {
        self.build_for("1.21.11..26.4", toml).pack
    }

    pub fn build_for(&self, games: &str, toml: &str) -> Built {
        self.write("skywright.toml", format!("{toml}\n[pack]\ngames = '{games}'"));
        self.build_input("skywright.toml")
    }

    pub fn build_input(&self, name: &str) -> Built {
        project::open(&[self.path(name)])
            .and_then(|opened| opened.project.build(&|_, _| {}))
            .unwrap_or_else(|error| panic!("{error}"))
    }

    /// A command that runs here, and finds no launcher but one that the test has put here.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.0)
            .envs(
                ["HOME", "USERPROFILE", "APPDATA", "XDG_RUNTIME_DIR"]
                    .map(|name| (name, self.0.path())),
            )
            .env_remove("XDG_DATA_HOME");
        command
    }

    /// Our program, with `arguments` split at spaces outside quotes. No shell takes part.
    pub fn skywright(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_skywright"));
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.skywright(arguments))
    }

    pub fn run_in(&self, subfolder: &str, arguments: &str) -> Ran {
        Ran::of(self.skywright(arguments).current_dir(self.path(subfolder)))
    }

    /// Runs a script in which `$0` is our program.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(self.command("sh").args(["-c", script, env!("CARGO_BIN_EXE_skywright")]))
    }
}
