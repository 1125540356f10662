//! Opens the window on Windows with no console beside it.
//!
//! The program is marked as a console program, because cmd and PowerShell wait for no other kind
//! and would miss its output and its exit code. So a double click may give it a console of its own.

#![allow(unsafe_code)]

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::ptr;

use rfd::{MessageDialog, MessageLevel};
use skywright::{Diagnostic, Result};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Runs `window`. If no one would read what is printed, a failure is shown in a message box.
pub fn run_window(window: impl FnOnce() -> Result<ExitCode>) -> Result<ExitCode> {
    if is_shared() || is_redirected() {
        return window();
    }
    close();
    let outcome = panic::catch_unwind(AssertUnwindSafe(window)).unwrap_or_else(|_| {
        let hint = "start it from PowerShell to see why, and please report what it prints";
        Err(Diagnostic::error("Skywright has crashed").hint(hint).into())
    });
    outcome.inspect_err(|error| {
        let dialog = MessageDialog::new().set_title("Skywright").set_level(MessageLevel::Error);
        dialog.set_description(error.full_text()).show();
    })
}

/// Whether another program, such as a shell, uses the same console.
fn is_shared() -> bool {
    let mut first = 0;
    // SAFETY: `first` has room for the one process that is asked for.
    unsafe { GetConsoleProcessList(&mut first, 1) > 1 }
}

fn is_redirected() -> bool {
    // SAFETY: a missing handle is allowed, and has the type "unknown".
    let kind = unsafe { GetFileType(GetStdHandle(STD_ERROR_HANDLE)) };
    matches!(kind, FILE_TYPE_DISK | FILE_TYPE_PIPE)
}

fn close() {
    // SAFETY: Rust asks for these handles anew at each use, and writes nothing to a missing one.
    // Left as they were, their numbers could come to stand for files that are opened later.
    unsafe {
        FreeConsole();
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            SetStdHandle(stream, ptr::null_mut());
        }
    }
}
