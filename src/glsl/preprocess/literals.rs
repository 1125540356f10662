//! What glslang refuses in any token that it scans, even in a macro's body or a skipped block.

/// Why glslang's scanner refuses `token`, if it does.
pub fn malformed(token: &str) -> Option<&'static str> {
    match token.as_bytes() {
        [b'"'] => Some("this quotation mark is never closed"),
        [b'"', .., last] if *last != b'"' => Some("this quotation mark is never closed"),
        [b'0', b'x' | b'X', ..] => {
            let (digits, suffix) = split_digits(&token[2..], 16);
            match digits {
                "" => Some("this hexadecimal number has no digits"),
                _ => too_big(digits, suffix, 16),
            }
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => decimal(token),
        _ => None,
    }
}

/// Whether `token` is a whole number with a float's suffix, as in `1f`. glslang takes that inside
/// any `#if`, and nowhere else.
pub fn is_bare_float(token: &str) -> bool {
    matches!(split_digits(token, 10), (digits, "f" | "F") if !digits.is_empty())
}

fn decimal(token: &str) -> Option<&'static str> {
    let (digits, rest) = split_digits(token, 10);
    if !rest.starts_with(['.', 'e', 'E', 'f', 'F']) {
        let is_octal = digits.starts_with('0');
        if is_octal && digits.contains(['8', '9']) {
            return Some("a number that starts with 0 is octal");
        }
        return too_big(digits, rest, if is_octal { 8 } else { 10 });
    }
    let after_fraction = rest.strip_prefix('.').map_or(rest, |rest| split_digits(rest, 10).1);
    let exponent = after_fraction.strip_prefix(['e', 'E'])?;
    let exponent = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    split_digits(exponent, 10).0.is_empty().then_some("this number's exponent has no digits")
}

fn too_big(digits: &str, suffix: &str, radix: u32) -> Option<&'static str> {
    let fits = suffix.contains(['l', 'L']) || u32::from_str_radix(digits, radix).is_ok();
    (!fits).then_some("this number does not fit in 32 bits")
}

fn split_digits(text: &str, radix: u32) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_digit(radix)).unwrap_or(text.len()))
}
