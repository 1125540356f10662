//! Runs commands, and prints their time, memory and output size.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const RUNS: usize = 5;

/// The median of `runs` calls, in seconds.
pub fn median(runs: usize, mut work: impl FnMut()) -> f64 {
    let mut time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    median_of((0..runs).map(&mut time).collect())
}

pub fn median_of(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Runs a shell command in `folder`, where `$SKYWRIGHT` is our binary. Tells whether it succeeded.
pub fn shell(folder: &Path, command: &str) -> bool {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", command])
        .current_dir(folder)
        .env("SKYWRIGHT", env!("CARGO_BIN_EXE_skywright"));
    shell.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

/// Prints a row for `command`, which writes any output to `out.*`. `ours` is the time to compare with.
pub fn row(folder: &Path, name: &str, command: &str, ours: Option<f64>) -> f64 {
    // This run also warms the caches.
    shell(folder, "rm -rf out.*");
    if !shell(folder, &format!("env time -f %M -o peak {command}")) {
        assert!(!command.starts_with("$SKYWRIGHT"), "this failed: {command}");
        println!("{name:52} failed, or is not installed: {command}");
        return f64::NAN;
    }
    let peak: f64 = fs::read_to_string(folder.join("peak")).unwrap().trim().parse().unwrap();
    let outputs = fs::read_dir(folder)
        .unwrap()
        .flatten()
        .filter(|file| file.file_name().to_string_lossy().starts_with("out."));
    let size = outputs
        .map(|file| format!("{:7.2} MB out", file.metadata().unwrap().len() as f64 / 1e6))
        .next();
    let time = median(RUNS, || assert!(shell(folder, &format!("exec {command}"))));
    let ratio = ours.map(|ours| format!("{:6.1}x ours", time / ours));
    println!(
        "{name:52}{time:7.3} s{:6.0} MB peak {:14}{}",
        peak * 1024.0 / 1e6,
        size.unwrap_or_default(),
        ratio.unwrap_or_default()
    );
    time
}
