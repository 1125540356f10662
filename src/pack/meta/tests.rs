use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;

fn meta(text: impl ToString) -> Meta {
    let mut pack = Pack::default();
    pack.insert(META, text.to_string());
    Meta::of(&pack).unwrap()
}

/// Where `test` fails, as a range.
fn failing<T>(test: impl Fn(&Release) -> Result<T>) -> String {
    Releases::such_that(|release| test(release).is_err()).to_string()
}

#[test]
fn each_release_goes_by_the_keys_that_it_reads() {
    let declared = |pack| meta(json!({ "pack": pack })).releases().to_string();
    assert_eq!(declared(json!({"pack_format": 15})), "1.20 to 1.20.1");
    assert_eq!(
        declared(json!({"pack_format": 46, "supported_formats": [7, 55]})),
        "1.20.2 to 1.21.5"
    );
    assert_eq!(declared(json!({"pack_format": 46, "supported_formats": [18, 22]})), "1.21.4");
    assert_eq!(
        declared(json!({"pack_format": 46, "min_format": 88, "max_format": 88})),
        "1.21.4 and 26.2"
    );
    assert_eq!(declared(json!({"min_format": 64, "max_format": 69})), "1.21.7 to 1.21.10");
}

#[test]
fn a_description_unlists_the_pack_where_the_game_cannot_read_it() {
    let unlisted = |description: &str| {
        let meta =
            meta(format!(r#"{{"pack": {{"pack_format": 15, "description": {description}}}}}"#));
        Releases::such_that(|release| meta.ensure_listed(release).is_err())
    };
    let from = |name| Releases::between(Release::named(name).unwrap(), Release::newest());
    let good =
        r##"["", {"translate": "a", "color": "#ff8000", "extra": [{"text": "", "bold": true}]}]"##;
    assert!(unlisted(good).is_empty());
    for anywhere in ["[]", "{}", "null", r#"{"text": "", "extra": []}"#, r#"["a", ["b", {}]]"#] {
        assert_eq!(unlisted(anywhere), Releases::all(), "{anywhere}");
    }
    for by_codec in ["5", r#"{"text": "", "color": "orange"}"#, r#"{"text": "", "bold": "true"}"#] {
        assert_eq!(unlisted(by_codec), from("1.20.3"), "{by_codec}");
    }
    assert_eq!(unlisted("\"two\nlines\""), from("1.21.6"));
}

#[test]
fn an_overlay_needs_the_keys_of_each_release_that_it_is_for() {
    let lost_on = |entry| {
        let meta = meta(json!({"pack": {}, "overlays": {"entries": [entry]}}));
        failing(|release| meta.overlays(release))
    };
    assert_eq!(lost_on(json!({"directory": "a", "formats": [18, 64]})), "no release");
    assert_eq!(
        lost_on(json!({"directory": "a", "min_format": 75, "max_format": 88})),
        "no release"
    );
    assert!(lost_on(json!({"directory": "a", "formats": [18, 1000]})).starts_with("1.21.9 to "));
    assert!(
        lost_on(json!({"directory": "a", "min_format": 46, "max_format": 46}))
            .starts_with("1.21.4 and 1.21.9 to ")
    );
}

#[test]
fn rewriting_the_formats_keeps_all_else() {
    let mut metadata = json!({
        "pack": {"description": "a", "pack_format": 46, "supported_formats": 46},
        "overlays": {"entries": []},
        "language": {},
    });
    let manifest =
        Manifest { kind: PackKind::Data, formats: formats_of(94, 107), overlays: vec![] };
    manifest.write_into(&mut metadata);
    let pack = json!({"description": "a", "min_format": 94, "max_format": 107});
    assert_eq!(metadata, json!({"pack": pack, "language": {}}));
}

fn any_formats() -> impl Strategy<Value = Formats> {
    (15..110u32, 0..60u32).prop_map(|(first, more)| formats_of(first, first + more))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_release_reads_a_written_manifest_as_it_is_meant(
        formats in any_formats(),
        overlays in prop::collection::vec(any_formats(), 0..4),
    ) {
        let named = |(index, formats)| Overlay { directory: format!("o{index}"), formats };
        let overlays = overlays.into_iter().enumerate().map(named).collect();
        let manifest = Manifest { kind: PackKind::Resources, formats, overlays };
        let meta = meta(manifest.text("a"));
        prop_assert_eq!(&meta.manifest(), &manifest);
        for release in Release::all() {
            let covers = |formats: &Formats| formats.contains(&release.resource_format);
            prop_assert_eq!(meta.declares(release), covers(&manifest.formats));
            if !meta.declares(release) {
                continue;
            }
            prop_assert_eq!(meta.ensure_listed(release), Ok(()));
            prop_assert_eq!(meta.validate_formats(release), Ok(()));
            let active = manifest.overlays.iter().filter(|overlay| {
                covers(&overlay.formats) && release.loader.meta.reads_overlays
            });
            let read = meta.overlays(release).unwrap();
            prop_assert!(read.iter().map(|overlay| &overlay.value).eq(active));
        }
    }
}
