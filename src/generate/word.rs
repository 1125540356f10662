//! Enums that are written as one word, which people type in any letter case.

/// Completes an enum that derives serde's traits with `#[serde(remote = "Self")]`.
macro_rules! in_any_case {
    ($($name:ident),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let word = <String as serde::Deserialize>::deserialize(deserializer)?;
                Self::deserialize(serde::de::value::StringDeserializer::new(word.to_lowercase()))
            }
        }
    )+};
}

pub(super) use in_any_case;
