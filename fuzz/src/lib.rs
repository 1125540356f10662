//! What the fuzz targets share.

use skywright::check::format::Format;
use skywright::check::{Options, check};
use skywright::game::Release;
use skywright::pack::Pack;

/// A release of each loader, chosen by the input's length so that any file is a seed for all.
pub fn release_for(data: &[u8]) -> &'static Release {
    let names = ["1.20.1", "1.21.4", "1.21.5", "26.2", "26.3"];
    Release::named(names[data.len() % names.len()]).expect("these are releases")
}

/// A pack in which the parts of `data` between its NUL bytes are the files at `paths`. The last
/// part fills any paths that are left.
pub fn pack_of(data: &[u8], paths: &[&str]) -> Pack {
    let mut pack = Pack::default();
    pack.insert("pack.mcmeta", r#"{"pack": {"description": "", "pack_format": 15}}"#);
    let (mut parts, mut part) = (data.split(|&byte| byte == 0), data);
    for path in paths {
        part = parts.next().unwrap_or(part);
        pack.insert(*path, part);
    }
    pack
}

/// Checks `pack`, and prints the report in the formats that show spans and edits.
pub fn check_and_print(pack: Pack, release: &'static Release) {
    let report = check(&[pack], &Options { releases: release.into(), ..Options::default() });
    for format in [Format::Human, Format::Sarif] {
        assert!(!report.format(format, false).contains('\0'));
    }
}
