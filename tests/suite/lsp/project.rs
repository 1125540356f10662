//! `skywright.toml` in an editor.

use super::*;

const FILE: &str = "skywright.toml";

#[test]
fn a_project_file_gets_its_errors_in_place() {
    let mut session = Session::new(&[]);
    let path = session.folder.path("skywright.toml");
    session.editor.open(&path, "\n[[layer]]\nimagse = 'day'\n");
    let [typo] = session.editor.diagnostics(&path).try_into().unwrap();
    assert!(typo["message"].as_str().unwrap().contains("did you mean `images`"), "{typo}");
    session.editor.change(&path, "\n[[layer]]\nimages = 'day'\n");
    let [missing] = session.editor.diagnostics(&path).try_into().unwrap();
    assert_eq!(missing["range"]["start"], json!({ "line": 2, "character": 9 }));
    session.editor.quit();
}

#[test]
fn every_key_that_a_project_takes_is_offered_and_explained() {
    let mut session = Session::new(&[]);
    for table in ["[pack]", "[sky]", "[[layer]]", "[[end]]"] {
        // The refusal of an unknown key lists those that the reader takes.
        session.folder.write(FILE, format!("{table}\nzzzz = 1"));
        let refusal = session.folder.run("build").err;
        let listed = refusal.split_once("expected one of").unwrap().1.lines().next().unwrap();
        let mut taken: Vec<&str> = listed.split('`').skip(1).step_by(2).collect();
        let mut offered = session.offers(FILE, &format!("{table}\n|"));
        taken.sort();
        offered.sort();
        assert_eq!(offered, taken);
        for key in taken {
            let hover = session.hover(FILE, &format!("{table}\n|{key} = 1"));
            assert!(hover.contains(&format!("{key} = ")) && !hover.ends_with("```"), "{hover}");
        }
    }
    session.editor.quit();
}

#[test]
fn a_key_is_offered_only_where_it_can_stand() {
    let mut session = Session::new(&[]);
    let layers = "[[layer]]\r\nname = 'a'\r\n[[layer]] # Stars\r\nheights = [\r\n[0, 64]\r\n]\r\nbl|\r\ntint = 1";
    let offered = session.offers(FILE, layers);
    let has = |key: &str| offered.iter().any(|offer| offer == key);
    assert_eq!(
        ["blend", "name", "heights", "tint", "mode"].map(has),
        [true, true, false, false, false]
    );
    assert!(session.offers(FILE, "[sky]\n# a rem|").is_empty());
    let headers = session.ask_in("completion", FILE, "[[|]]");
    assert_eq!(labels(&headers), ["[pack]", "[sky]", "[[layer]]", "[[end]]"]);
    assert_eq!(headers[0]["textEdit"]["range"]["end"]["character"], 4);
    session.editor.quit();
}

#[test]
fn the_values_of_a_key_are_offered_with_their_quotes() {
    let mut session = Session::new(&[]);
    assert_eq!(session.offers(FILE, "[sky]\nmode = |"), ["0", "1", "2"]);
    assert_eq!(session.offers(FILE, "[pack]\nsmallest=t|"), ["true", "false"]);
    assert_eq!(session.offers(FILE, "[[end]]\nweather = ['rain', |]"), ["\"clear\"", "\"rain\""]);
    assert!(session.offers(FILE, "[[layer]]\nblend = |").contains(&"\"screen\"".into()));
    assert!(session.offers(FILE, "[[layer]]\nlayout = |").len() > 2);
    assert!(session.offers(FILE, "[[layer]]\nblend = 'add'|").is_empty());

    let anchors = session.ask_in("completion", FILE, "[sky]\nanchor = \"c|\"");
    let replaced =
        ["start", "end"].map(|end| anchors[0]["textEdit"]["range"][end]["character"].clone());
    assert_eq!((labels(&anchors)[0], replaced), ("\"camera\"", [json!(9), json!(12)]));
    assert_ne!(anchors[0]["detail"], "");
    session.editor.quit();
}

#[test]
fn a_key_in_a_comment_is_explained_too() {
    let mut session = Session::new(&[]);
    let hover = session.hover(FILE, "[sky]\n# mo|de = 1");
    assert!(hover.contains("mode = 2") && hover.contains("\n- 1: "), "{hover}");
    assert_eq!(session.hover(FILE, "[pack]\nmo|de = 1"), "");
    session.editor.quit();
}

#[test]
fn a_misspelt_key_or_value_has_a_quick_fix() {
    let mut session = Session::new(&[]);
    let file = uri(&session.folder.path(FILE));
    for (text, start, meant) in
        [("[sky]\n|mdoe = 1", 0, "mode"), ("[sky]\n|stars = 'hdie'", 9, "hide")]
    {
        let actions = session.ask_in("codeAction", FILE, text);
        let edit = &actions[0]["edit"]["changes"][&file][0];
        assert_eq!(edit["newText"], meant, "{actions}");
        assert_eq!(edit["range"]["start"]["character"], start);
    }
    session.editor.quit();
}
