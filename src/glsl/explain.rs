//! Turns the compiler's refusal into a diagnostic about the user's own file.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::lexer::is_name;
use super::{Refusal, Sources, Unit};
use crate::diagnostic::Span;
use crate::{Diagnostic, Rule};

/// Names that a release or a version of GLSL took away, and what to do about them.
const GONE: [(&str, &str); 9] = [
    ("gl_VertexID", "from 26.3 it is called `gl_VertexIndex`"),
    ("gl_InstanceID", "from 26.3 it is called `gl_InstanceIndex`"),
    ("gl_VertexIndex", "up to 26.2 it is called `gl_VertexID`"),
    ("texture2D", "write `texture`"),
    ("texture2DLod", "write `textureLod`"),
    ("sampler", "`sampler` is a keyword here, so choose another name"),
    ("fog_distance", "use `fog_spherical_distance` and `fog_cylindrical_distance`"),
    ("linear_fog", "use `apply_fog`"),
    ("minecraft_sample_lightmap", "define it yourself or, from 26.1, use `sample_lightmap`"),
];

pub fn explain(refusal: &Refusal, unit: &Unit, sources: &Sources) -> Diagnostic {
    let tokens: Vec<&str> = unit.text.lines().collect();
    let Refusal { subject, message, .. } = refusal;
    // The compiler often objects only once it has read past the subject.
    let reached = refusal.line.unwrap_or(tokens.len()).min(tokens.len().saturating_sub(1));
    let statement = (0..=reached).rev().take_while(|&at| {
        refusal.line.is_none() || at + 1 >= reached || !matches!(tokens[at], ";" | "{" | "}")
    });
    let line = statement
        .into_iter()
        .find(|&at| tokens.get(at) == Some(&subject.as_str()))
        .or(refusal.line);
    let is_unknown = message.contains("undeclared identifier")
        || message.contains("no matching overloaded function");
    let is_named_before = tokens[..line.unwrap_or(0)].contains(&subject.as_str());

    let mut error = match () {
        () if subject.starts_with("non-opaque uniforms") => {
            loose_uniform(tokens[name_before(&tokens, reached)])
        }
        () if message.contains("SPIR-V requires location") => Rule::Compile
            .error("every `in` and `out` needs a location from 26.3")
            .hint("write `layout(location = N)` before it, with the same N in both stages"),
        () if subject.starts_with("location")
            && message.contains("not supported for this version") =>
        {
            Rule::Compile.error("this version of GLSL has no locations between stages").hint(
                "write `#extension GL_ARB_separate_shader_objects : require` after `#version`",
            )
        }
        () if message.contains("undeclared identifier") => {
            Rule::Compile.error(format!("`{subject}` is not declared"))
        }
        () if is_unknown => {
            Rule::Compile.error(format!("no function `{subject}` takes these arguments"))
        }
        () if message.contains("syntax error") => syntax_error(message, &tokens, reached),
        () if matches!(subject.as_str(), "" | "assign" | "=") => Rule::Compile.error(tidy(message)),
        () => Rule::Compile.error(format!("`{subject}`: {}", tidy(message))),
    };
    let line = if error.rule == Some(Rule::LooseUniform) {
        Some(name_before(&tokens, reached))
    } else {
        line
    };
    let near = &tokens[reached.saturating_sub(1)..tokens.len().min(reached + 1)];
    let offered = is_unknown.then(|| offering(subject, sources)).flatten();
    if let Some((_, hint)) = GONE.iter().find(|(name, _)| name == subject || near.contains(name)) {
        error = error.hint(*hint);
    } else if let Some(include) = offered.as_ref().filter(|_| !is_named_before) {
        let directive = sources.stack.release.dialect.directive();
        error =
            error.hint(format!("it is in `{directive} <minecraft:{include}>`, outside any `#if`"));
    } else if is_unknown && !is_named_before {
        error = error
            .suggest(subject, tokens.iter().copied().filter(|it| is_name(it) && it != subject));
    }

    match line {
        Some(line) => unit
            .blame(error.clone(), line)
            .unwrap_or_else(|| blame_include(error, subject, is_unknown, unit)),
        None => error.at(Span::of_file(&unit.file().name)),
    }
}

/// The same message on every back end, so that they make one finding.
pub fn loose_uniform(name: &str) -> Diagnostic {
    Rule::LooseUniform
        .error(format!("the uniform `{name}` is outside any block"))
        .hint("the game sets only blocks and samplers, so import the block that holds the value")
}

/// The name that the declaration around `line` declares.
fn name_before(tokens: &[&str], line: usize) -> usize {
    let start = tokens[..line].iter().rposition(|&token| token == "uniform").unwrap_or(line);
    let end = tokens[start..].iter().position(|token| matches!(*token, ";" | "," | "[" | "="));
    end.map_or(line, |end| (start + end).saturating_sub(1))
}

fn syntax_error(message: &str, tokens: &[&str], line: usize) -> Diagnostic {
    let found = match tokens.get(line) {
        Some(token) if !message.contains("end of file") => format!("`{token}`"),
        _ => "the end of the file".into(),
    };
    let error = Rule::Compile.error(format!("did not expect {found}"));
    match message.split_once("expecting ") {
        Some((_, expected)) if expected.contains("SEMICOLON") => {
            error.hint("a `;` may be missing before it")
        }
        Some((_, expected)) => {
            error.note(format!("expected {}", expected.to_lowercase().replace('_', " ")))
        }
        None => error,
    }
}

/// Names types as GLSL does, where glslang writes `' temp highp 3-component vector of float'`.
fn tidy(message: &str) -> String {
    static TYPE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"'(?: |layout)[^']*?(?:([2-4])-component vector of |([2-4])X([2-4]) matrix of )?(float|u?int|bool|double)'";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let message = TYPE.replace_all(message, |found: &Captures| {
        let scalar = &found[4];
        let prefix = if scalar == "float" { "" } else { &scalar[..1] };
        match [1, 2, 3].map(|group| found.get(group).map(|it| it.as_str())) {
            _ if found[0].contains("array") => found[0].to_owned(),
            [Some(rows), ..] => format!("`{prefix}vec{rows}`"),
            [_, Some(columns), Some(rows)] if columns == rows => format!("`{prefix}mat{rows}`"),
            [_, Some(columns), Some(rows)] => format!("`{prefix}mat{columns}x{rows}`"),
            _ => format!("`{scalar}`"),
        }
    });
    let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let (first, rest) = message.split_at(message.ceil_char_boundary(1));
    first.to_lowercase() + rest.trim_end_matches(':')
}

/// The include of the game's that declares `name`.
fn offering(name: &str, sources: &Sources) -> Option<String> {
    let includes = sources.stack.release.includes().map(|include| format!("{}.glsl", include.name));
    includes.into_iter().find(|include| {
        let versions =
            sources.stack.find_all(&format!("assets/minecraft/shaders/include/{include}")).last();
        let text = versions.and_then(|file| file.text().ok());
        text.is_some_and(|it| {
            [";", "("].iter().any(|after| it.text.contains(&format!(" {name}{after}")))
        })
    })
}

/// An error in one of the game's shaders is the fault of the pack's include.
fn blame_include(error: Diagnostic, subject: &str, is_unknown: bool, unit: &Unit) -> Diagnostic {
    let own: Vec<_> = unit.files().filter(|file| !file.is_vanilla).collect();
    let wanted =
        error.hints.iter().find_map(|hint| hint.split_once("<minecraft:")?.1.split_once('>'));
    let replaced =
        own.iter().find(|file| wanted.is_some_and(|(name, _)| file.name.ends_with(name)));
    let naming = own.iter().find(|file| !subject.is_empty() && file.text.contains(subject));
    let Some(file) = replaced.or(naming).or(own.last()) else {
        return error.at(Span::of_file(&unit.file().name));
    };
    let message = match is_unknown {
        true => format!("this include does not offer `{subject}` as the game's shaders use it"),
        false => format!("this include breaks the game's own shaders: {}", error.message),
    };
    let span =
        naming.filter(|it| it == &file).map_or(Span::of_file(&file.name), |it| it.find(subject));
    Rule::IncludeContract
        .error(message)
        .at(span)
        .note(format!("imported by the game's `{}`", unit.file().short_name()))
        .hint("start again from this release's copy of the file")
}
