//! A size as people write it, such as `5MB`.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
struct Unit {
    name: &'static str,
    bytes: u64,
}

const UNITS: [Unit; 7] = [
    Unit { name: "B", bytes: 1 },
    Unit { name: "kB", bytes: 1000 },
    Unit { name: "KiB", bytes: 1 << 10 },
    Unit { name: "MB", bytes: 1_000_000 },
    Unit { name: "MiB", bytes: 1 << 20 },
    Unit { name: "GB", bytes: 1_000_000_000 },
    Unit { name: "GiB", bytes: 1 << 30 },
];

/// A number of bytes. `MB` is a million of them, and `MiB` is 1,048,576.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "toml::Value", into = "String")]
pub struct FileSize(pub u64);

impl FromStr for FileSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let is_meant = |known: &Unit| {
            let short = known.name.trim_end_matches('B');
            unit.eq_ignore_ascii_case(known.name) || unit.eq_ignore_ascii_case(short)
        };
        let number = number.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
        match (number, UNITS.into_iter().find(is_meant)) {
            (Some(number), Some(unit)) => Ok(Self((number * unit.bytes as f64).round() as u64)),
            _ => Err(format!("`{text}` is not a size such as 5MB, 2.5MiB or 800kB")),
        }
    }
}

impl TryFrom<toml::Value> for FileSize {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

/// Exactly, in the largest unit that takes at most two decimals.
impl Display for FileSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fits = |unit: &Unit| {
            self.0 >= unit.bytes
                && (u128::from(self.0) * 100).is_multiple_of(u128::from(unit.bytes))
        };
        let Unit { name, bytes } = UNITS.into_iter().rfind(fits).unwrap_or(UNITS[0]);
        write!(formatter, "{} {name}", self.0 as f64 / bytes as f64)
    }
}

impl From<FileSize> for String {
    fn from(size: FileSize) -> Self {
        size.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_write_them_and_written_back_exactly() {
        for (text, bytes) in [
            ("5MB", 5_000_000),
            ("5 m", 5_000_000),
            ("2.5MiB", 2_621_440),
            ("800kb", 800_000),
            ("12345", 12_345),
        ] {
            assert_eq!(text.parse(), Ok(FileSize(bytes)));
            assert_eq!(FileSize(bytes).to_string().parse(), Ok(FileSize(bytes)));
        }
        for bad in ["", "MB", "-1MB", "5,5MB", "5 bananas", "nan"] {
            assert!(bad.parse::<FileSize>().is_err(), "{bad}");
        }
    }
}
