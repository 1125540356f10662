//! Integer expressions, as in `#if` and in the sizes of arrays.

const MAX_DEPTH: u32 = 256;

/// From the loosest to the tightest.
const PRECEDENCE: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// The value of `tokens`, whose names `value_of` knows, if they are one whole expression.
pub fn evaluate(tokens: &[&str], value_of: &dyn Fn(&str) -> Option<i32>) -> Option<i32> {
    let mut parser = Parser { tokens, value_of };
    parser.binary(0, 0).filter(|_| parser.tokens.is_empty())
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    value_of: &'a dyn Fn(&str) -> Option<i32>,
}

impl Parser<'_> {
    fn binary(&mut self, loosest: usize, depth: u32) -> Option<i32> {
        let mut left = self.unary(depth)?;
        while let Some(operator) = self.tokens.first() {
            let level = PRECEDENCE.iter().position(|level| level.contains(operator));
            let Some(level) = level.filter(|&level| level >= loosest) else { break };
            self.tokens = &self.tokens[1..];
            left = apply(operator, left, self.binary(level + 1, depth + 1)?);
        }
        Some(left)
    }

    fn unary(&mut self, depth: u32) -> Option<i32> {
        match *self.tokens.split_off_first().filter(|_| depth < MAX_DEPTH)? {
            "+" => self.unary(depth + 1),
            "-" => Some(self.unary(depth + 1)?.wrapping_neg()),
            "~" => Some(!self.unary(depth + 1)?),
            "!" => Some((self.unary(depth + 1)? == 0).into()),
            "(" => {
                self.binary(0, depth + 1).filter(|_| self.tokens.split_off_first() == Some(&")"))
            }
            name if crate::glsl::lexer::is_name(name) => (self.value_of)(name),
            number => literal(number),
        }
    }
}

fn apply(operator: &str, left: i32, right: i32) -> i32 {
    match operator {
        "||" => (left != 0 || right != 0).into(),
        "&&" => (left != 0 && right != 0).into(),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        "<<" => left.wrapping_shl(right as u32),
        ">>" => left.wrapping_shr(right as u32),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right).unwrap_or(0),
        _ => left.checked_rem(right).unwrap_or(0),
    }
}

fn literal(token: &str) -> Option<i32> {
    let (digits, radix) = match token.trim_end_matches(['u', 'U']) {
        hex if hex.starts_with("0x") || hex.starts_with("0X") => (&hex[2..], 16),
        octal if octal.starts_with('0') => (octal, 8),
        decimal => (decimal, 10),
    };
    u32::from_str_radix(digits, radix).ok().map(u32::cast_signed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_bind_as_in_c() {
        let value = |text: &str| evaluate(&text.split(' ').collect::<Vec<_>>(), &|_| Some(3));
        assert_eq!(value("1 + 2 * N - 010 / 0x4"), Some(5));
        assert_eq!(value("10 - 4 - 3"), Some(3));
        assert_eq!(value("! 0 && ( 1 << N ) == 8 || 0"), Some(1));
        assert_eq!(["1 +", "( 1", "1 2", "0.5 > 0"].map(value), [None; 4]);
    }
}
