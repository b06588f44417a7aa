//! Exact fractions.
//!
//! `num-rational` reduces after every step and can overflow on the way to a result that fits.
//! Here a fraction is reduced only when it would otherwise outgrow 64 bits, which keeps the gcd
//! out of battles and makes every result that fits in 64 bits work.

use std::cmp::Ordering;
use std::fmt;
use std::hint::select_unpredictable;

use num_integer::Integer;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MathError {
    DivisionByZero,
    Overflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Arithmetic {
    pub(crate) fn is_additive(self) -> bool {
        matches!(self, Arithmetic::Add | Arithmetic::Subtract)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    #[inline]
    pub(crate) fn holds(self, order: Ordering) -> bool {
        match self {
            Comparison::Equal => order.is_eq(),
            Comparison::NotEqual => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
        }
    }
}

/// A fraction with a positive denominator, not necessarily in lowest terms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    numerator: i64,
    denominator: i64,
}

impl Number {
    pub(crate) const ZERO: Number = Number::whole(0);
    pub(crate) const ONE: Number = Number::whole(1);

    #[inline]
    pub(crate) const fn whole(numerator: i64) -> Number {
        Number { numerator, denominator: 1 }
    }

    /// The denominator must be positive.
    #[inline]
    pub(crate) fn fraction(numerator: i64, denominator: i64) -> Number {
        debug_assert!(denominator > 0);
        Number { numerator, denominator }
    }

    #[inline]
    fn narrow(numerator: i128, denominator: i128) -> Result<Number, MathError> {
        match (i64::try_from(numerator), i64::try_from(denominator)) {
            (Ok(numerator), Ok(denominator)) => Ok(Number { numerator, denominator }),
            _ => Number::reduce_to_fit(numerator, denominator),
        }
    }

    #[cold]
    fn reduce_to_fit(numerator: i128, denominator: i128) -> Result<Number, MathError> {
        let common = numerator.gcd(&denominator);
        let fit = |part: i128| i64::try_from(part / common).map_err(|_| MathError::Overflow);
        Ok(Number { numerator: fit(numerator)?, denominator: fit(denominator)? })
    }

    /// Reads `12`, `-0.8` or `1/3`. `None` if it is not a number or does not fit.
    pub(crate) fn parse(text: &str) -> Option<Number> {
        match text.split_once('/') {
            Some((top, bottom)) => {
                Number::decimal(top)?.apply(Arithmetic::Divide, Number::decimal(bottom)?).ok()
            }
            None => Number::decimal(text),
        }
    }

    fn decimal(text: &str) -> Option<Number> {
        let text = text.trim();
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        if !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let decimals = decimals.trim_end_matches('0');
        let numerator: i128 = format!("{whole}{decimals}").parse().ok()?;
        let denominator = 10_i128.checked_pow(u32::try_from(decimals.len()).ok()?)?;
        Number::reduce_to_fit(numerator.max(-i128::MAX), denominator).ok()
    }

    #[inline(always)]
    pub(crate) fn apply(self, operator: Arithmetic, other: Number) -> Result<Number, MathError> {
        match self.apply_in_64_bits(operator, other) {
            Some(result) => Ok(result),
            None => self.apply_wide(operator, other),
        }
    }

    /// `None` if it would fail, or needs more room on the way.
    #[inline(always)]
    fn apply_in_64_bits(self, operator: Arithmetic, other: Number) -> Option<Number> {
        let Number { numerator: a, denominator: b } = self;
        let Number { numerator: c, denominator: d } = other;
        let (numerator, denominator) = match operator {
            Arithmetic::Add => {
                (a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?, b.checked_mul(d)?)
            }
            Arithmetic::Subtract => {
                (a.checked_mul(d)?.checked_sub(c.checked_mul(b)?)?, b.checked_mul(d)?)
            }
            Arithmetic::Multiply => (a.checked_mul(c)?, b.checked_mul(d)?),
            Arithmetic::Divide if c > 0 => (a.checked_mul(d)?, b.checked_mul(c)?),
            Arithmetic::Divide => return None,
        };
        Some(Number { numerator, denominator })
    }

    #[cold]
    fn apply_wide(self, operator: Arithmetic, other: Number) -> Result<Number, MathError> {
        let a = i128::from(self.numerator);
        let b = i128::from(self.denominator);
        let c = i128::from(other.numerator);
        let d = i128::from(other.denominator);
        match operator {
            Arithmetic::Add => Number::narrow(a * d + c * b, b * d),
            Arithmetic::Subtract => Number::narrow(a * d - c * b, b * d),
            Arithmetic::Multiply => Number::narrow(a * c, b * d),
            Arithmetic::Divide if c > 0 => Number::narrow(a * d, b * c),
            Arithmetic::Divide if c < 0 => Number::narrow(-(a * d), -(b * c)),
            Arithmetic::Divide => Err(MathError::DivisionByZero),
        }
    }

    pub(crate) fn negated(self) -> Result<Number, MathError> {
        Number::ZERO.apply(Arithmetic::Subtract, self)
    }

    pub(crate) fn abs(self) -> Result<Number, MathError> {
        if self.numerator < 0 { self.negated() } else { Ok(self) }
    }

    /// Halves go away from zero (四捨五入).
    #[inline]
    pub(crate) fn round(self) -> i64 {
        self.toward_zero_after(|denominator| denominator / 2)
    }

    /// The whole part, once the numerator has been pushed away from zero by less than the denominator.
    #[inline(always)]
    pub(crate) fn toward_zero_after(self, push: impl FnOnce(u64) -> u64) -> i64 {
        let denominator = self.denominator as u64;
        let size = ((self.numerator.unsigned_abs() + push(denominator)) / denominator) as i64;
        select_unpredictable(self.numerator < 0, size.wrapping_neg(), size)
    }

    /// As `min` and `max`, with no branch to mispredict.
    #[inline(always)]
    pub(crate) fn least(self, other: Number) -> Number {
        select_unpredictable(other < self, other, self)
    }

    #[inline(always)]
    pub(crate) fn greatest(self, other: Number) -> Number {
        select_unpredictable(other > self, other, self)
    }

    #[inline]
    pub(crate) fn floor(self) -> i64 {
        self.numerator.div_euclid(self.denominator)
    }

    pub(crate) fn ceil(self) -> i64 {
        self.floor() + i64::from(self.numerator % self.denominator != 0)
    }

    pub(crate) fn as_whole(self) -> Option<i64> {
        (self.numerator % self.denominator == 0).then(|| self.numerator / self.denominator)
    }

    /// Conditions are stored as 1 and 0; the checker keeps the two types apart.
    #[inline]
    pub(crate) fn is_true(self) -> bool {
        self.numerator != 0
    }

    /// Numerator and denominator in lowest terms.
    pub(crate) fn parts(self) -> (i64, i64) {
        let common = self.numerator.unsigned_abs().gcd(&self.denominator.unsigned_abs()) as i64;
        (self.numerator / common, self.denominator / common)
    }

    pub(crate) fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The exact decimal, if it ends within nine places.
    pub(crate) fn to_decimal(self) -> Option<String> {
        let (numerator, denominator) = self.parts();
        let places = (0..=9).find(|&places| 10_i64.pow(places) % denominator == 0)?;
        let scaled = i128::from(numerator) * i128::from(10_i64.pow(places) / denominator);
        Some(with_point(scaled, places))
    }

    /// At least two places, and more where two would look like it rounds the other way.
    pub(crate) fn approximate(self) -> String {
        if let Some(exact) = self.to_decimal() {
            return exact;
        }
        let numerator = i128::from(self.numerator);
        let denominator = i128::from(self.denominator);
        for places in 2..=9 {
            let unit = 10_i128.pow(places);
            let scaled = (2 * numerator.abs() * unit + denominator) / (2 * denominator);
            if scaled % (unit / 2) != 0 {
                return with_point(scaled * numerator.signum(), places);
            }
        }
        self.to_string()
    }
}

fn with_point(scaled: i128, places: u32) -> String {
    let sign = if scaled < 0 { "-" } else { "" };
    let (whole, decimals) = scaled.abs().div_rem(&10_i128.pow(places));
    match places as usize {
        0 => format!("{sign}{whole}"),
        width => format!("{sign}{whole}.{decimals:0width$}"),
    }
}

impl From<bool> for Number {
    #[inline]
    fn from(truth: bool) -> Number {
        Number::whole(truth.into())
    }
}

impl From<i32> for Number {
    #[inline]
    fn from(value: i32) -> Number {
        Number::whole(value.into())
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        let cross = |a: &Number, b: &Number| i128::from(a.numerator) * i128::from(b.denominator);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Number) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numerator, denominator) = self.parts();
        match self.to_decimal() {
            Some(decimal) => f.write_str(&decimal),
            None => write!(f, "{numerator}/{denominator}"),
        }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number {
        Number::parse(text).unwrap()
    }

    #[test]
    fn halves_round_away_from_zero() {
        let rounded = ["0.5", "2.5", "-0.5", "-2.5", "7/3", "-7/3"].map(|n| number(n).round());
        assert_eq!(rounded, [1, 3, -1, -3, 2, -2]);
    }

    #[test]
    fn a_result_that_fits_works_whatever_its_intermediate_size() {
        let large = Number::fraction(i64::MAX, 3);
        let inverse = Number::fraction(6, i64::MAX);
        assert_eq!(large.apply(Arithmetic::Multiply, inverse), Ok(Number::whole(2)));
        assert_eq!(large.apply(Arithmetic::Multiply, large), Err(MathError::Overflow));
    }

    #[test]
    fn the_extremes_do_not_panic() {
        let lowest = Number::whole(i64::MIN);
        assert_eq!(lowest.negated(), Err(MathError::Overflow));
        assert_eq!([lowest.floor(), lowest.ceil(), lowest.round()], [i64::MIN; 3]);
        assert_eq!(lowest.to_string(), i64::MIN.to_string());
        assert_eq!(Number::parse("1/0"), None);
    }

    #[test]
    fn approximations_never_look_like_a_half() {
        assert_eq!(number("1/3").approximate(), "0.33");
        assert_eq!(number("1499/3000").approximate(), "0.4997");
        assert_eq!(number("-2/3").approximate(), "-0.67");
    }
}
