//! New names, for what is added to a shader or a pack.

/// `name` if `is_free` holds for it, and otherwise `name`, `separator` and the first number from 2
/// for which it does.
pub fn free_name(name: &str, separator: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while !is_free(&candidate) {
        number += 1;
        candidate = format!("{name}{separator}{number}");
    }
    candidate
}
