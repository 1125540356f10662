//! One of OptiFine's `.properties` files.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::project::convert::candidate::UNBOUNDED;
use crate::project::convert::files::Reason;

/// A file's keys in lower case, which are taken out as they are read.
pub struct Keys {
    values: BTreeMap<String, String>,
    /// Each key and value that could not be read.
    invalid: Vec<String>,
}

impl Keys {
    pub fn parse(text: &str) -> Result<Self, Reason> {
        let mut values = BTreeMap::new();
        let mut lines =
            java_properties::PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8);
        let read = lines.read_into(|key, value| {
            values.insert(key.to_lowercase(), value.trim().to_owned());
        });
        read.map_err(|cause| format!("its file cannot be read: {cause}"))?;
        Ok(Self { values, invalid: Vec::new() })
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        self.values.remove(&key.to_lowercase()).filter(|value| !value.is_empty())
    }

    /// OptiFine falls back on its default where it cannot read a value.
    pub fn read<T>(&mut self, key: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let text = self.take(key)?;
        let value = parse(&text.to_lowercase());
        if value.is_none() {
            self.invalid.push(format!("{key}={text}"));
        }
        value
    }

    /// A remark on each value that was not valid, and on each key that was never read.
    pub fn into_remarks(self, unread: impl Fn(&str) -> String) -> Vec<String> {
        let invalid =
            self.invalid.iter().map(|line| format!("ignored `{line}`, which is not valid"));
        invalid.chain(self.values.keys().map(|key| unread(key))).collect()
    }
}

/// Reads `3 5-7 (-64)-(-1) 100-`.
pub fn ranges(text: &str) -> Option<Vec<[i32; 2]>> {
    static RANGE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\(?(-?[0-9]+)\)?(-(?:\(?(-?[0-9]+)\)?)?)?$").expect("the pattern is valid")
    });
    let range = |word: &str| {
        let found = RANGE.captures(word)?;
        let first = found[1].parse().ok()?;
        let open_end = if found.get(2).is_some() { UNBOUNDED } else { first };
        let last = found.get(3).map_or(Some(open_end), |last| last.as_str().parse().ok())?;
        Some([first.min(last), first.max(last)])
    };
    words(text).map(range).collect()
}

pub fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(|letter: char| letter == ',' || letter.is_whitespace())
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_may_be_single_negative_or_open() {
        assert_eq!(
            ranges("3, 5-7 (-64)-(-1) 100-"),
            Some(vec![[3, 3], [5, 7], [-64, -1], [100, 1_000_000]])
        );
        assert_eq!(ranges("low"), None);
    }
}
