//! Zips are read as Java reads them. Each verdict here is also that of `java.util.zip.ZipFile`.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use skywright::pack::Pack;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::STARS;
use crate::support::*;

const META: &str = r#"{"pack": {"description": "", "min_format": 84, "max_format": 84}}"#;
const CENTRAL: &[u8] = b"PK\x01\x02";
const LOCAL: &[u8] = b"PK\x03\x04";
const END: &[u8] = b"PK\x05\x06";

fn zip_of(files: &[(&str, &str)], options: SimpleFileOptions) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Its last file is a shader that does not compile.
fn broken_pack() -> Vec<u8> {
    let shader = format!("assets/minecraft/{STARS}");
    zip_of(&[("pack.mcmeta", META), (&shader, "#version 330\nbroken")], Default::default())
}

/// Overwrites the bytes at `offset` in every record that starts with `signature`.
fn falsified(mut zip: Vec<u8>, signature: &[u8], offset: usize, bytes: &[u8]) -> Vec<u8> {
    let starts: Vec<usize> =
        (0..zip.len()).filter(|&at| zip[at..].starts_with(signature)).collect();
    for start in starts {
        zip[start + offset..][..bytes.len()].copy_from_slice(bytes);
    }
    zip
}

fn checked(zip: Vec<u8>) -> Ran {
    let folder = Folder::empty();
    folder.write("pack.zip", zip);
    folder.run("check pack.zip --format short")
}

#[test]
fn a_protected_zip_cannot_hide_a_broken_shader() {
    let shader = format!("assets/minecraft/{STARS}");
    let wide = SimpleFileOptions::default().large_file(true);
    let cases = [
        ("one entry claimed", falsified(broken_pack(), END, 8, &[1, 0, 1, 0])),
        ("another disk", falsified(broken_pack(), END, 4, &[7, 0, 9, 0])),
        ("wrong checksums", falsified(broken_pack(), CENTRAL, 16, &[0; 4])),
        ("no unpacked sizes", falsified(broken_pack(), CENTRAL, 24, &[0; 4])),
        ("false local headers", falsified(broken_pack(), LOCAL, 6, &[0xff; 20])),
        ("other local names", falsified(broken_pack(), LOCAL, 30, b"x")),
        ("bytes before it", [b"MZ".repeat(50), broken_pack()].concat()),
        ("bytes after it", [broken_pack(), vec![0; 99]].concat()),
        ("Zip64", zip_of(&[("pack.mcmeta", META), (&shader, "#version 330\nbroken")], wide)),
        (
            "a slash after pack.mcmeta",
            zip_of(
                &[("pack.mcmeta/", META), (&shader, "#version 330\nbroken")],
                Default::default(),
            ),
        ),
    ];
    for (name, zip) in cases {
        let ran = checked(zip);
        let is_only_finding = ran.out.contains("[compile]\nfailed: 1 error, 0 warnings");
        assert!(ran.code == 1 && is_only_finding, "{name}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn the_last_of_two_files_with_one_name_counts() {
    let zip = zip_of(&[("aack.mcmeta", "{"), ("back.mcmeta", META)], Default::default());
    checked(falsified(zip, CENTRAL, 46, b"p")).succeeds();
}

#[test]
fn a_shader_that_poses_as_a_folder_is_not_loaded() {
    let shader = format!("assets/minecraft/{STARS}/");
    checked(zip_of(&[("pack.mcmeta", META), (&shader, "broken")], Default::default())).succeeds();
}

#[test]
fn a_zip_that_java_refuses_is_not_listed() {
    let with_note = || zip_of(&[("pack.mcmeta", META), ("note.txt", "")], Default::default());
    let mut bad_name = with_note();
    let name = bad_name.windows(4).rposition(|bytes| bytes == b"note").unwrap();
    bad_name[name] = 0xe9;
    let cases = [
        (bad_name, "not UTF-8"),
        (falsified(with_note(), CENTRAL, 10, &[14]), "another method than Deflate"),
        (falsified(with_note(), CENTRAL, 8, &[1]), "password"),
        (falsified(with_note(), END, 20, &[1]), "claims to hold more"),
    ];
    for (zip, cause) in cases {
        let ran = checked(zip);
        assert!(ran.out.contains("the game does not list the pack"), "{}", ran.out);
        ran.fails_with(cause);
    }
    checked(broken_pack()[..100].to_vec()).fails_with("it is not a zip, or its end is missing");
}

#[test]
fn an_entry_is_handed_over_as_it_is_compressed() {
    let folder = Folder::empty();
    let text = "sky ".repeat(1000);
    folder.write("a.zip", zip_of(&[("/a.txt", &text)], Default::default()));
    let zip = Pack::open(&folder.path("a.zip")).unwrap();
    assert!(zip.display("/a.txt").contains("a.zip"));
    let mut copy = Pack::default();
    copy.copy_from("b.txt", &zip, "/a.txt");
    let stored = copy.stored("b.txt").unwrap().unwrap();
    assert_eq!((stored.size, stored.crc32), (4000, crc32fast::hash(text.as_bytes())));
    let inflated = std::io::read_to_string(flate2::read::DeflateDecoder::new(&stored.bytes[..]));
    assert_eq!(inflated.unwrap(), text);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_zip_gives_errors_or_files_of_bounded_size(
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..5),
    ) {
        let mut zip = broken_pack();
        for (place, byte) in damage {
            *place.get_mut(&mut zip) = byte;
        }
        let folder = Folder::empty();
        folder.write("a.zip", &zip);
        let pack = Pack::open(&folder.path("a.zip")).unwrap_or_default();
        for bytes in pack.paths().flat_map(|path| pack.read(path)) {
            prop_assert!(bytes.len() <= zip.len() * 1032);
        }
    }
}
