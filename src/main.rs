#![deny(unsafe_code)]

mod cli;

use std::process::ExitCode;

use skywright::glsl;

fn main() -> ExitCode {
    #[cfg(feature = "gpu")]
    let served = glsl::serve_as_worker_with(skywright::render::try_pipeline);
    #[cfg(not(feature = "gpu"))]
    let served = glsl::serve_as_worker();
    if let Some(code) = served {
        return code;
    }
    if let Ok(program) = std::env::current_exe() {
        glsl::use_workers(&program);
    }
    cli::run()
}
