//! A real preview window on a virtual X server, driven with xdotool.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::{Rgba, RgbaImage};
use tempfile::TempDir;

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;
/// Enough for a machine that is busy with other tests.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Screen {
    pub window: Child,
    server: Child,
    pub display: String,
    /// Holds the server's framebuffer, and whatever the window saves.
    pub folder: TempDir,
}

impl Screen {
    /// Starts `skywright preview` with `arguments`.
    pub fn preview(arguments: &[&dyn AsRef<OsStr>]) -> Self {
        Self::start(&[&[&"preview" as &dyn AsRef<OsStr>, &"--no-jar"], arguments].concat())
    }

    /// Starts `skywright`, with `folder` as its home and as the first place to look for programs.
    pub fn start(arguments: &[&dyn AsRef<OsStr>]) -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-nocursor"])
            .args(["-screen", "0", &format!("{WIDTH}x{HEIGHT}x24"), "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed; .ci/run does that");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let window = Command::new(env!("CARGO_BIN_EXE_skywright"))
            .args(arguments.iter().map(|argument| argument.as_ref()))
            .current_dir(&folder)
            .env("DISPLAY", &display)
            .env("XDG_RUNTIME_DIR", folder.path())
            .env("HOME", folder.path())
            .env("PATH", format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap()))
            // No bus is there, so a file dialog never reaches the desktop of whoever runs this.
            .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/bus", folder.path().display()))
            .env_remove("XDG_DATA_HOME")
            .env_remove("WAYLAND_DISPLAY")
            .spawn()
            .unwrap();
        Self { window, server, display, folder }
    }

    /// Runs xdotool commands on the window, which has the focus, and gives what they print.
    pub fn input(&self, commands: &str) -> String {
        self.xdotool("search --sync --onlyvisible --name ^skywright windowfocus --sync");
        self.xdotool(commands)
    }

    fn xdotool(&self, commands: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        xdotool.env("DISPLAY", &self.display).args(commands.split(' '));
        let output = xdotool.output().expect("xdotool is installed; .ci/run does that");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Whole rows of the screen, from the end of the server's file.
    pub fn rows(&self, rows: std::ops::Range<u32>) -> RgbaImage {
        let file = File::open(self.folder.path().join("Xvfb_screen0")).unwrap();
        let mut picture = RgbaImage::new(WIDTH, rows.len() as u32);
        let start = file.metadata().unwrap().len() - u64::from(4 * WIDTH * (HEIGHT - rows.start));
        file.read_exact_at(&mut picture, start).unwrap();
        picture.pixels_mut().for_each(|pixel| *pixel = Rgba([pixel[2], pixel[1], pixel[0], 255]));
        picture
    }

    /// Waits until `rows` of the screen are as `wanted`, and gives them.
    pub fn wait_for_rows(
        &self,
        what: &str,
        rows: std::ops::Range<u32>,
        wanted: impl Fn(&RgbaImage) -> bool,
    ) -> RgbaImage {
        let start = Instant::now();
        loop {
            let picture = self.rows(rows.clone());
            if wanted(&picture) {
                return picture;
            }
            if start.elapsed() > PATIENCE {
                let name = format!("window-{}.png", what.replace(' ', "-"));
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
                fs::create_dir_all(env!("CARGO_TARGET_TMPDIR")).unwrap();
                self.rows(0..HEIGHT).save(&path).unwrap();
                panic!("the window never showed {what}; see {}", path.display());
            }
            sleep(Duration::from_micros(1000 + 100 * rows.len() as u64));
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.window.kill();
        let _ = self.window.wait();
        // Unlike `Child::kill`, this lets the server remove its lock file.
        let _ = Command::new("kill").arg(self.server.id().to_string()).status();
        let _ = self.server.wait();
    }
}
