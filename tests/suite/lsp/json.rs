//! `pack.mcmeta` and post effects in an editor.

use super::*;

const META: &str = "my pack/pack.mcmeta";

#[test]
fn a_format_is_explained_however_it_is_written() {
    let mut session = Session::new(&[]);
    for (keys, release) in [
        (r#""max_format": 8|8"#, "26.2"),
        (r#""max_format": [97, |1]"#, "26.3"),
        (r#""supported_formats": [34, |46]"#, "1.21.4"),
        (r#""supported_formats": {"min_inclusive": |46}"#, "1.21.4"),
    ] {
        let hover = session.hover(META, &format!(r#"{{"pack": {{{keys}}}}}"#));
        assert!(hover.ends_with(release), "{keys}: {hover}");
    }
    session.editor.quit();
}

#[test]
fn formats_are_offered_with_their_releases_in_json_that_is_not_yet_whole() {
    let mut session = Session::new(&[]);
    let offered = session.ask_in("completion", META, r#"{"pack": {"min_format": |"#);
    let mut offered = offered.as_array().unwrap().iter();
    assert_eq!(offered.find(|offer| offer["label"] == "88").unwrap()["detail"], "26.2");
    assert_eq!(session.offers(META, r#"{"pack": {"pack_format": |"#)[0], "64");
    assert!(session.offers(META, r#"{"pack": {"description": |"#).is_empty());
    session.editor.quit();
}
