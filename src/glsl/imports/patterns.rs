//! The regular expressions by which the game finds directives (`GlslPreprocessor`).

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::diagnostic::Span;
use crate::{Diagnostic, Rule};

const COMMENT: &str = r"/\*(?:[^*]|\*+[^*/])*\*+/";

/// Java's matcher recurses for each character of white space or of a block comment, and for each
/// `//` comment. These are the frames that it takes, as measured on Java 17.
const FRAMES_FOR_A_CHARACTER: usize = 4;
const FRAMES_FOR_A_LINE_COMMENT: usize = 6;
/// Fewer frames fit even before Java has compiled the matcher: a comment of about 1,190 characters.
const SAFE_FRAMES: usize = 4_700;
/// A comment of 3,080 characters was seen to fail the reload in the game.
const FATAL_FRAMES: usize = 12_000;

fn pattern(text: &str) -> Regex {
    let text = text.replace("GAP", "(?:COMMENT|[ \t])*").replace("COMMENT", COMMENT);
    Regex::new(&text).expect("the pattern is valid")
}

/// The name runs to the last closing mark on its line.
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"#GAPmoj_importGAP(?:"([^\r\n]*)"|<([^\r\n]*)>)"#));
static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern("#GAPversionGAP([0-9]+)(?-u:\\b)"));
static ONLY_COMMENTS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|[\r\n])(?:(?-u:\s)|COMMENT|(//[^\r\n]*))*\z"));

/// Each thing in `text` that looks like an import, and where the haystack of its match starts.
pub fn imports(text: &str) -> impl Iterator<Item = (Captures<'_>, usize)> {
    // Matching no further than the line of each keyword keeps the time in proportion to the text.
    let mut start = 0;
    std::iter::from_fn(move || {
        loop {
            let keyword = start + text[start..].find("moj_import")?;
            let end = text[keyword..].find(['\r', '\n']).map_or(text.len(), |end| keyword + end);
            let from = std::mem::replace(&mut start, end);
            if let Some(found) = IMPORT.captures(&text[from..end]) {
                return Some((found, from));
            }
        }
    })
}

/// `None` unless only comments stand before a directive on its line, which `before` leads up to.
/// Otherwise, where the last `//` comment among them ends.
pub fn comment_end(before: &str) -> Option<Option<usize>> {
    let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    if line.trim().is_empty() {
        return Some(None);
    }
    Some(ONLY_COMMENTS.captures(before)?.get(1).map(|comment| comment.end()))
}

/// The first thing in a text that looks like `#version`.
pub struct Version {
    pub directive: Range<usize>,
    pub digits: Range<usize>,
    /// `None` if a comment or code stands in its way.
    pub number: Option<u32>,
}

pub fn version_in(text: &str) -> Option<Version> {
    let found = VERSION.captures(text)?;
    let (directive, digits) = (found.get_match().range(), found.get(1)?);
    let is_live =
        comment_end(&text[..directive.start]).is_some_and(|end| end != Some(directive.start));
    let number = digits.as_str().parse().ok().filter(|_| is_live);
    Some(Version { directive, digits: digits.range(), number })
}

/// The finding, if the comments in `before` overflow the stack as the game looks past them at
/// `directive`. It is a warning where that depends on how much of the matcher Java has compiled.
pub fn overflow(before: &Span, directive: &Span) -> Option<Diagnostic> {
    let text = before.text();
    if text.len() * FRAMES_FOR_A_CHARACTER < SAFE_FRAMES {
        return None;
    }
    let run = runs(text).into_iter().max_by_key(|run| run.frames)?;
    let finding = match run.frames {
        ..SAFE_FRAMES => return None,
        SAFE_FRAMES..FATAL_FRAMES => {
            Rule::LongComment.warning("this comment may be too long for the game to read past")
        }
        _ => Rule::LongComment.error("this comment is too long for the game to read past"),
    };
    let start = before.range.start + run.first_comment.unwrap_or_default();
    let finding = finding
        .at(before.file.span(start..start + 2))
        .label(directive.clone(), "the game's stack overflows as it looks at this")
        .hint("move the comment below `#version` and the last import, where any length is safe");
    Some(finding)
}

/// White space and comments from the start of a line on, which the matcher takes in one go.
#[derive(Default)]
struct Run {
    frames: usize,
    first_comment: Option<usize>,
}

fn runs(text: &str) -> Vec<Run> {
    let line_length = |rest: &str| rest.find(['\r', '\n']).unwrap_or(rest.len());
    let last_closer = text.rfind("*/").unwrap_or_default();
    let (mut runs, mut run, mut at) = (Vec::new(), Run::default(), 0);
    while at < text.len() {
        let rest = &text[at..];
        if rest.starts_with(|letter: char| letter.is_ascii_whitespace()) {
            run.frames += FRAMES_FOR_A_CHARACTER;
            at += 1;
        } else if rest.starts_with("//") {
            run.first_comment.get_or_insert(at);
            run.frames += FRAMES_FOR_A_LINE_COMMENT;
            at += line_length(rest);
        } else if rest.starts_with("/*") && at + 2 <= last_closer {
            let inner = rest[2..].split("*/").next().unwrap_or_default();
            run.first_comment.get_or_insert(at);
            // A row of stars is taken in one step with the character after it.
            let steps = inner.chars().filter(|&letter| letter != '*').count();
            run.frames += steps * FRAMES_FOR_A_CHARACTER;
            at += inner.len() + 4;
        } else {
            runs.push(std::mem::take(&mut run));
            at += line_length(rest);
        }
    }
    runs.push(run);
    runs
}
