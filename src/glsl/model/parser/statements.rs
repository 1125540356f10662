//! Statements, read only as far as it takes to know where scopes end.

use super::state::{MAX_DEPTH, Parser};
use super::stream::Places;
use super::words::is_keyword;
use crate::glsl::lexer::is_name;

impl Parser<'_> {
    pub fn statements(&mut self, places: Places) {
        let mut at = places.start;
        while at < places.end {
            at = self.statement(at, places.end);
        }
    }

    /// Reads the statement at `at`, and gives the place after it.
    fn statement(&mut self, at: usize, end: usize) -> usize {
        if at >= end {
            return at;
        }
        if self.depth >= MAX_DEPTH {
            self.scan(at..end, None);
            return end;
        }
        self.depth += 1;
        let next = match self.stream.word(at) {
            "{" => self.compound(at),
            "if" => self.if_chain(at, end),
            "for" if self.stream.word(at + 1) == "(" => self.for_loop(at + 1, end),
            "while" | "switch" => {
                let body = self.condition(at + 1);
                self.statement(body, end)
            }
            "do" => {
                let tail = self.statement(at + 1, end);
                if self.stream.word(tail) == "while" { self.statement(tail, end) } else { tail }
            }
            "case" | "default" => self.value_then(at + 1, end, ":"),
            "return" | "break" | "continue" | "discard" => self.value_then(at + 1, end, ";"),
            ";" | "else" | "precision" => at + 1,
            _ => self.declaration(at, end).unwrap_or_else(|| self.expression_statement(at, end)),
        };
        self.depth -= 1;
        next
    }

    fn compound(&mut self, opener: usize) -> usize {
        self.open_scope();
        self.statements(self.stream.inside(opener));
        self.close_scope_at(opener..self.stream.after(opener))
    }

    /// Ends the scope of the code at `places`, and gives the place after it.
    pub fn close_scope_at(&mut self, places: Places) -> usize {
        self.close_scope(self.stream.tokens(places.clone()).end);
        places.end
    }

    /// A loop follows each `else if`, since generated shaders chain thousands of them.
    fn if_chain(&mut self, mut at: usize, end: usize) -> usize {
        while self.stream.word(at) == "if" {
            let body = self.condition(at + 1);
            at = self.statement(body, end);
            if at >= end || self.stream.word(at) != "else" {
                return at;
            }
            at += 1;
        }
        self.statement(at, end)
    }

    fn for_loop(&mut self, opener: usize, end: usize) -> usize {
        self.open_scope();
        let heading = self.stream.inside(opener);
        let rest = self.statement(heading.start, heading.end);
        self.scan(rest..heading.end, None);
        let next = self.statement(self.stream.after(opener), end);
        self.close_scope_at(opener..next)
    }

    fn condition(&mut self, at: usize) -> usize {
        if self.stream.word(at) != "(" {
            return at;
        }
        self.scan(self.stream.inside(at), None);
        self.stream.after(at)
    }

    fn value_then(&mut self, at: usize, end: usize, closer: &str) -> usize {
        let stop = self.expression_end(at..end, closer);
        self.scan(at..stop, None);
        self.after_any(stop..end, closer)
    }

    fn expression_statement(&mut self, at: usize, end: usize) -> usize {
        let stop = self.expression_end(self.stream.after(at)..end, ";");
        for part in self.stream.parts(at..stop) {
            self.assignment(part);
        }
        self.after_any(stop..end, ";")
    }

    /// The start of `places`, or the next place if `word` is there.
    pub fn after_any(&self, places: Places, word: &str) -> usize {
        places.start + usize::from(!places.is_empty() && self.stream.word(places.start) == word)
    }

    /// The place of `closer` or `;`. Where that is missing, or a macro stands for it, the place at
    /// which another statement clearly starts.
    pub fn expression_end(&self, places: Places, closer: &str) -> usize {
        let mut at = places.start;
        while at < places.end {
            let word = self.stream.word(at);
            let next = self.stream.word(at + 1);
            let starts_declaration = is_name(word) && is_name(next) && !is_keyword(next);
            if word == closer || matches!(word, ";" | "{") || is_keyword(word) || starts_declaration
            {
                break;
            }
            at = self.stream.after(at);
        }
        at
    }
}
