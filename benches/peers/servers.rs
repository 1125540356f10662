//! Putting a sky into a large pack, and merging two, beside `zip` adding the same files.

use std::path::Path;

use skywright::pack::Pack;

use crate::timing::{row, shell};

const FILES: usize = 20_000;

pub fn run(folder: &Path) {
    servers_pack().write(&folder.join("server.zip")).unwrap();
    let sky = crate::example("evening");
    let build = format!("$SKYWRIGHT build '{}'", sky.display());
    let name = "a sky into 250 MB in 20,000 files, for 26.1 to 26.3";
    let ours = row(folder, name, &format!("{build} --into server.zip -o out.zip"), None);

    assert!(shell(folder, &format!("{build} --game 26.1..26.3 -o sky")));
    let by_hand =
        "sh -c 'cd sky && zip -qr ../server.zip . --out ../out.zip && sha1sum ../out.zip'";
    row(folder, "zip and sha1sum, given the built sky", by_hand, Some(ours));

    let small = crate::example("warm-light");
    let merge = format!("$SKYWRIGHT merge --no-jar server.zip '{}' -o out.zip", small.display());
    row(folder, "merging the same pack with a small one", &merge, None);
    row(
        folder,
        "six 1024 px faces within 1 MB",
        &format!("{build} --max-size 1MB -o out.zip"),
        None,
    );
}

/// Half of its files are pictures that do not compress, and half are models.
fn servers_pack() -> Pack {
    let mut pack = Pack::default();
    let formats = r#""min_format": 84, "max_format": 97"#;
    pack.insert("pack.mcmeta", format!(r#"{{"pack": {{"description": "", {formats}}}}}"#));
    let mut seed = 1_u64;
    let mut noise = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 56) as u8
    };
    for index in 0..FILES / 2 {
        let picture: Vec<u8> = std::iter::repeat_with(&mut noise).take(24_650).collect();
        pack.insert(format!("assets/server/textures/item/{index}.png"), picture);
        let model = format!(
            r#"{{"parent": "item/generated", "textures": {{"layer0": "server:item/{index}"}}}}"#
        );
        pack.insert(format!("assets/server/models/item/{index}.json"), model);
    }
    pack
}
