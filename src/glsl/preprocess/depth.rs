//! Bounds how deep a statement's syntax tree can be, since glslang walks it by recursion.

use crate::glsl::lexer::is_name;

#[derive(Default)]
pub struct Depth {
    operators: usize,
    /// For each open bracket, whether its commas make a flat list, as in a table of constants.
    lists: Vec<bool>,
    last: Last,
}

/// What the token before makes of a bracket or a minus sign.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    Callee,
    Opener,
    #[default]
    Other,
}

impl Depth {
    /// The operators in the statement so far, `token` included.
    pub fn after(&mut self, token: &str) -> usize {
        match token {
            ";" => self.operators = 0,
            "(" => self.lists.push(self.last == Last::Callee),
            "{" => self.lists.push(self.last == Last::Opener && self.operators > 0),
            "[" => {
                self.lists.push(false);
                self.operators += 1;
            }
            ")" | "}" | "]" => drop(self.lists.pop()),
            "," if self.lists.last() == Some(&true) => {}
            "-" if self.last == Last::Opener => {}
            _ => {
                self.operators += usize::from(
                    !token.contains(|letter: char| letter.is_alphanumeric() || letter == '_'),
                )
            }
        }
        self.last = match token {
            "if" | "while" | "for" | "switch" | "return" | "else" | "do" | "case" => Last::Other,
            "(" | "," | "=" => Last::Opener,
            "{" if self.lists.last() == Some(&true) => Last::Opener,
            _ if token == "]" || is_name(token) => Last::Callee,
            _ => Last::Other,
        };
        self.operators
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chains_count_and_tables_do_not() {
        let count = |code: &str| {
            let mut depth = Depth::default();
            code.split(' ').map(|token| depth.after(token)).last()
        };
        assert_eq!(count("; a = vec2 [ ] ( vec2 ( - 1. , - 2 ) , b , c )"), Some(2));
        assert_eq!(count("a = { { 1 , 2 } , { 3 , 4 } }"), Some(1));
        assert_eq!(count("return ( a , b , c - d . x )"), Some(4));
    }
}
