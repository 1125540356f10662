#![forbid(unsafe_code)]

mod cli;

use std::process::ExitCode;

use skywright::glsl;

fn main() -> ExitCode {
    if let Some(code) = glsl::serve_as_worker() {
        return code;
    }
    if let Ok(program) = std::env::current_exe() {
        glsl::use_workers(&program);
    }
    cli::run()
}
