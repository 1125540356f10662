//! The `render` command that draws what is on screen.

use glam::UVec2;

use super::state::State;
use crate::diagnostic::shown;
use crate::game::Release;

pub fn render_command(state: &State, release: Option<&Release>, size: UVec2) -> String {
    let (request, extras) = (&state.request, &state.request.extras);
    let mut words: Vec<String> = vec!["skywright".into(), "render".into()];
    words.extend(request.inputs.iter().map(shown));
    words.extend(["-o".into(), "shot.png".into(), format!("--size={}x{}", size.x, size.y)]);
    words.extend(release.map(|release| format!("--game={release}")));
    let own_mode = state.document.as_ref().map(|document| document.opened.project.sky.mode);
    words.extend(own_mode.or(request.mode).map(|mode| format!("--mode={}", u8::from(mode))));
    if request.ground {
        words.push("--ground".into());
    }
    if extras.showcase {
        words.push("--showcase".into());
    }
    if extras.showcase && extras.text.is_some() {
        words.push(format!("--text={}", state.text));
    }
    words.extend(extras.post.iter().map(|effect| format!("--post={effect}")));
    if extras.improved_transparency {
        words.push("--improved-transparency".into());
    }
    words.extend(state.scene.options());
    words.extend_from_slice(&state.fixed_options);
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

/// `shlex` alone would put every word with `=` in quotes.
fn quoted(word: &str) -> String {
    if word.chars().all(|letter| letter.is_alphanumeric() || "-_=./:".contains(letter)) {
        return word.into();
    }
    if cfg!(windows) {
        // Its command prompt knows only double quotes.
        return format!("\"{}\"", word.replace('"', "\"\""));
    }
    shlex::try_quote(word).unwrap_or_default().into()
}
