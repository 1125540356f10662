//! What each release makes of a `pack.mcmeta`.

use super::opened::Opened;
use crate::check::{Effect, Log, Report};
use crate::diagnostic::Severity;
use crate::game::Releases;
use crate::pack::json::Located;
use crate::pack::{Manifest, Meta, Overlay};
use crate::{Diagnostic, Rule};

pub fn check(opened: &Opened, checked: Releases, report: &mut Report) {
    let meta = &opened.meta;
    for release in checked.iter() {
        let log = &mut Log { report, release };
        if let Err(error) = meta.ensure_listed(release) {
            log.add(error.under(Rule::PackMeta), Effect::Unlisted);
        }
        if let Err(error) = meta.validate_formats(release) {
            let warning = error.under(Rule::PackFormat).with_severity(Severity::Warning);
            // The older releases drop the range, and so only lose each other.
            let is_judged = release.loader.meta.reads_min_and_max;
            let effect = if is_judged { Effect::Incompatible } else { Effect::Skipped };
            log.add(warning.hint(valid_formats(meta)), effect);
        }
        check_overlays(opened, log);
        check_filter(meta, log);
    }
}

fn valid_formats(meta: &Meta) -> String {
    let mut metadata = serde_json::Value::Null;
    Manifest { overlays: Vec::new(), ..meta.manifest() }.write_into(&mut metadata);
    let keys = metadata["pack"].as_object().into_iter().flatten();
    let keys: Vec<String> = keys.map(|(key, value)| format!("\"{key}\": {value}")).collect();
    format!("every release accepts `{}`", keys.join(", "))
}

fn check_overlays(opened: &Opened, log: &mut Log) {
    let rules = log.release.loader.meta;
    let overlays = match opened.meta.overlays(log.release) {
        Ok(overlays) => overlays,
        Err(error) if rules.bad_overlay_hides_pack => return log.add(*error, Effect::Unlisted),
        Err(error) => return log.add(*error, Effect::NoOverlays),
    };
    for overlay in &overlays {
        if let Some(warning) = empty_overlay(opened, overlay) {
            log.add(warning, Effect::Skipped);
        }
    }
    // `PackFormat.validateHolderList`
    for name in opened.meta.formatless_overlays().filter(|_| rules.reads_min_and_max) {
        let message = format!("the overlay `{}` declares no formats, so it is skipped", name.value);
        log.add(Rule::Overlay.warning(message).at(name.span), Effect::Skipped);
    }
}

/// The game says nothing of it, and the overlay's shaders never run (seen in the game).
fn empty_overlay(opened: &Opened, overlay: &Located<Overlay>) -> Option<Diagnostic> {
    let Opened { pack, roots, .. } = opened;
    let name = &overlay.directory;
    let holds = |folder: &str| pack.paths_under(&format!("{name}/{folder}")).next().is_some();
    // One zip may be both a resource pack and a data pack.
    if holds("assets/") || holds("data/") {
        return None;
    }
    if holds("") {
        let warning =
            Rule::Overlay.warning(format!("the overlay `{name}` holds no `assets` folder"));
        return Some(warning.at(overlay.span.clone()));
    }
    let warning = Rule::Overlay.warning(format!("the pack has no folder `{name}`"));
    let spare = pack.folders_in("").into_iter().filter(|folder| !roots.contains_key(*folder));
    let spare = spare.map(|folder| folder.trim_end_matches('/')).filter(|name| *name != "assets");
    Some(warning.at(overlay.span.clone()).respell(overlay.span.unquoted(), spare))
}

fn check_filter(meta: &Meta, log: &mut Log) {
    let patterns = match meta.filter(log.release) {
        Ok(patterns) => patterns,
        // `MultiPackResourceManager.getPackFilterSection` logs it, and goes on with no filter.
        Err(error) => {
            let warning = error.under(Rule::PackMeta).with_severity(Severity::Warning);
            return log.add(warning, Effect::Skipped);
        }
    };
    for pattern in patterns.iter().filter(|pattern| pattern.is_unreadable()) {
        let warning =
            Rule::PackMeta.warning("this pattern cannot be read").at(pattern.span.clone());
        let note = "it is invalid, or only Java understands it, so this check assumes that it hides nothing";
        log.add(warning.note(note), Effect::Skipped);
    }
}
