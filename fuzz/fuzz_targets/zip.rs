//! The reading of zips, as Java does it.

#![no_main]

use std::io::Write;

use libfuzzer_sys::fuzz_target;
use skywright::pack::Pack;

fuzz_target!(|data: &[u8]| {
    let mut file = tempfile::Builder::new().suffix(".zip").tempfile().expect("there is room");
    file.write_all(data).expect("there is room");
    if let Ok(pack) = Pack::open(file.path()) {
        for path in pack.paths() {
            let _ = (pack.read_within(path, 1 << 20), pack.stored(path));
        }
    }
});
