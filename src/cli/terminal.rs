//! Results go to standard output, and progress and failures to standard error.

use std::fmt::Display;
use std::io::Write;

use skywright::Diagnostic;

/// Prints a result. A reader that has closed the pipe has seen enough, so that is no failure.
pub fn print(text: impl Display) {
    let _ = writeln!(anstream::stdout(), "{text}");
}

pub fn report(diagnostic: &Diagnostic) {
    let _ = writeln!(anstream::stderr(), "{}", diagnostic.render(true));
}

/// Prints something that is neither a result nor a failure.
pub fn remark(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}
