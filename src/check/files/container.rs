//! The folder or the zip that holds a pack.

use crate::Rule;
use crate::check::{Effect, Report};
use crate::diagnostic::{Span, shown};
use crate::game::Releases;
use crate::pack::Pack;

pub fn check(pack: &Pack, releases: Releases, report: &mut Report) {
    let mut errors = Vec::new();
    if let Some(zip) = pack.origin().filter(|origin| origin.is_file()) {
        let whole = Span::of_file(shown(zip));
        // `PackDetector.detectPackResources`
        if zip.extension().is_none_or(|extension| extension != "zip") {
            let error = Rule::PackLayout.error("a pack's name has to end in `.zip`, in lower case");
            errors.push(error.at(whole.clone()));
        }
        // Seen in the game for a name that is not UTF-8, and for LZMA.
        if let Some(cause) = pack.java_refusal() {
            let error = Rule::PackLayout.error(format!("the game cannot open this zip: {cause}"));
            let hint = "zip it again with Deflate, no password and plain English file names";
            errors.push(error.at(whole).hint(hint));
        }
    }
    // `DirectoryValidator.validateKnownDirectory`
    for link in pack.links() {
        let error = Rule::Symlink.error("this is a symbolic link");
        let hint = "put the file itself here, since players would have to allow the link";
        errors.push(error.at(Span::of_file(pack.display(link))).hint(hint));
    }
    for error in errors {
        report.add(error, Effect::Unlisted, releases);
    }
}
