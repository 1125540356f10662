//! Results go to standard output, and progress and failures to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use skywright::Diagnostic;
use skywright::generate::Progress;

/// Prints a result.
pub fn print(text: impl Display) {
    ensure_printed(writeln!(anstream::stdout(), "{text}"));
}

/// Ends the program if a result was lost, so that no script takes half a report for the whole.
/// A reader that has closed the pipe has seen enough, so that is no failure.
pub fn ensure_printed(outcome: io::Result<()>) {
    if let Err(cause) = outcome.and_then(|()| io::stdout().flush())
        && cause.kind() != io::ErrorKind::BrokenPipe
    {
        report(&Diagnostic::error(format!("cannot write the report: {cause}")));
        std::process::exit(1);
    }
}

pub fn report(diagnostic: &Diagnostic) {
    let _ = writeln!(anstream::stderr(), "{}", diagnostic.render(true));
}

/// Prints something that is neither a result nor a failure.
pub fn remark(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Shows a bar while `work` runs, if standard error is a terminal.
pub fn with_progress<T>(work: impl FnOnce(Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{spinner} {msg:12} {bar:32} {percent:>3}%");
    let bar = ProgressBar::new(1000).with_style(style.expect("the template is valid"));
    bar.enable_steady_tick(Duration::from_millis(100));
    let result = work(&|step, done| {
        bar.set_message(step);
        bar.set_position((done * 1000.0) as u64);
    });
    bar.finish_and_clear();
    result
}
