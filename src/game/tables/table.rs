//! A table's text: on each line, some releases and then a fact about them in JSON.

use std::sync::OnceLock;

use serde::de::DeserializeOwned;

use crate::Result;
use crate::game::{Release, Releases};

/// The releases and the JSON of each row. Blank lines and those that start with `#` are no rows.
pub fn rows(text: &str) -> impl Iterator<Item = Result<(Releases, &str)>> {
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| {
        let (releases, json) = line.split_at(line.find('{').unwrap_or(line.len()));
        Ok((releases.parse()?, json))
    })
}

/// Reads a row only once one of its releases is asked about, since most runs need few of them.
pub(super) struct Table<T> {
    text: &'static str,
    rows: OnceLock<Vec<Row<T>>>,
}

struct Row<T> {
    releases: Releases,
    json: &'static str,
    fact: OnceLock<T>,
}

impl<T: DeserializeOwned> Table<T> {
    pub const fn new(text: &'static str) -> Self {
        Self { text, rows: OnceLock::new() }
    }

    pub fn of(&'static self, release: &Release) -> impl Iterator<Item = &'static T> + use<T> {
        let all = self.rows.get_or_init(|| {
            let rows = rows(self.text).map(|row| row.expect("the tables name known releases"));
            rows.map(|(releases, json)| Row { releases, json, fact: OnceLock::new() }).collect()
        });
        let wanted = Releases::from(release);
        all.iter().filter(move |row| !(row.releases & wanted).is_empty()).map(Row::fact)
    }
}

impl<T: DeserializeOwned> Row<T> {
    fn fact(&self) -> &T {
        self.fact.get_or_init(|| {
            let fact = serde_json::from_str(self.json);
            fact.unwrap_or_else(|error| panic!("a built-in table is bad: {error}: {}", self.json))
        })
    }
}
