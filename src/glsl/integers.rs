//! Integer expressions, as in `#if` and in the sizes of arrays.

use super::lexer::is_name;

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
    evaluate_in(i32::BITS, tokens, value_of).map(|value| value as i32)
}

/// The same, in signed integers of so many `bits`.
pub fn evaluate_in(
    bits: u32,
    tokens: &[&str],
    value_of: &dyn Fn(&str) -> Option<i32>,
) -> Option<i64> {
    let mut parser = Parser { bits, tokens, value_of };
    parser.binary(0, 0).filter(|_| parser.tokens.is_empty())
}

struct Parser<'a> {
    bits: u32,
    tokens: &'a [&'a str],
    value_of: &'a dyn Fn(&str) -> Option<i32>,
}

impl Parser<'_> {
    fn binary(&mut self, loosest: usize, depth: u32) -> Option<i64> {
        let mut left = self.unary(depth)?;
        while let Some(operator) = self.tokens.first() {
            let level = PRECEDENCE.iter().position(|level| level.contains(operator));
            let Some(level) = level.filter(|&level| level >= loosest) else { break };
            self.tokens = &self.tokens[1..];
            let right = self.binary(level + 1, depth + 1)?;
            left = self.wrapped(self.apply(operator, left, right)?);
        }
        Some(left)
    }

    fn unary(&mut self, depth: u32) -> Option<i64> {
        let value = match *self.tokens.split_off_first().filter(|_| depth < MAX_DEPTH)? {
            "+" => self.unary(depth + 1)?,
            "-" => self.unary(depth + 1)?.wrapping_neg(),
            "~" => !self.unary(depth + 1)?,
            "!" => (self.unary(depth + 1)? == 0).into(),
            "(" => {
                self.binary(0, depth + 1).filter(|_| self.tokens.split_off_first() == Some(&")"))?
            }
            name if is_name(name) => (self.value_of)(name)?.into(),
            number => literal(number).filter(|value| value >> (self.bits - 1) <= 1)? as i64,
        };
        Some(self.wrapped(value))
    }

    /// Division by zero has no value, even where `&&` or `||` would not look at it.
    fn apply(&self, operator: &str, left: i64, right: i64) -> Option<i64> {
        let shift = u32::try_from(right).ok().filter(|&shift| shift < self.bits);
        Some(match operator {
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
            "<<" => shift.map_or(0, |shift| left << shift),
            ">>" => left >> shift.unwrap_or(i64::BITS - 1),
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            "/" => left.checked_div(right)?,
            _ => left.checked_rem(right)?,
        })
    }

    fn wrapped(&self, value: i64) -> i64 {
        let unused = i64::BITS - self.bits;
        (value << unused) >> unused
    }
}

fn literal(token: &str) -> Option<u64> {
    let (digits, radix) = match token.trim_end_matches(['u', 'U']) {
        hex if hex.starts_with("0x") || hex.starts_with("0X") => (&hex[2..], 16),
        octal if octal.starts_with('0') => (octal, 8),
        decimal => (decimal, 10),
    };
    u64::from_str_radix(digits, radix).ok()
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
        assert_eq!(["1 +", "( 1", "1 2", "0.5 > 0", "0 && 1 / 0"].map(value), [None; 5]);
        assert_eq!(
            ["2147483647 + 1 < 0", "1 << 32", "4294967296"].map(value),
            [Some(1), Some(0), None]
        );
    }
}
