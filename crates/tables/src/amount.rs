//! The numbers that dice and sums work with. They are decimals, so 0.1 × 3 is 0.3.

use std::{fmt, iter::repeat};

use tumbletide_base::files::{Decimal, excerpt};

use super::cause::Cause;

const PLACES: usize = 9;
const ONE: i128 = 10_i128.pow(PLACES as u32);
pub(super) const LARGEST: i64 = 10_i64.pow(18);

/// A fixed-point number, counted in billionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Amount(i128);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operator {
    Plus,
    Minus,
    Times,
    /// Rounds down, as dice do.
    Over,
}

impl Amount {
    pub const ZERO: Self = Self(0);

    /// Gives `None` for text that is no number.
    pub fn parse(text: &str) -> Result<Option<Self>, Cause> {
        if let Some((top, bottom)) = proper_fraction(text) {
            return Ok(Some(Self(i128::from(top) * ONE / i128::from(bottom))));
        }
        // A spreadsheet may write 2500 as 2.5E+03.
        let (digits, power) = text
            .trim()
            .split_once(['e', 'E'])
            .unwrap_or((text.trim(), "0"));
        let Ok(power) = power.parse::<i8>() else {
            return Ok(None);
        };
        let Some(number) = Decimal::parse(digits)? else {
            return Ok(None);
        };
        let sign = if number.is_negative { "-" } else { "" };
        let kept = (number.whole.len() + PLACES).saturating_add_signed(power.into());
        let digits = number
            .whole
            .chars()
            .chain(number.fraction.chars())
            .chain(repeat('0'));
        let billionths: String = sign.chars().chain(['0']).chain(digits.take(kept)).collect();
        Self::within_limit(billionths.parse().ok()).map(Some)
    }

    pub fn of(text: &str) -> Result<Self, Cause> {
        Self::parse(text)?.ok_or_else(|| Cause::NotNumber(excerpt(text)))
    }

    pub fn combine(self, operator: Operator, Self(other): Self) -> Result<Self, Cause> {
        Self::within_limit(match operator {
            Operator::Plus => Some(self.0 + other),
            Operator::Minus => Some(self.0 - other),
            // In two parts, since the whole product would not fit.
            Operator::Times => (self.0 / ONE)
                .checked_mul(other)
                .and_then(|whole| whole.checked_add(self.0 % ONE * other / ONE)),
            Operator::Over if other == 0 => return Err(Cause::DivisionByZero),
            Operator::Over => Some((self.0 * other.signum()).div_euclid(other.abs()) * ONE),
        })
    }

    pub fn negated(self) -> Self {
        Self(-self.0)
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / ONE as f64
    }

    pub fn rounded_down(self) -> i64 {
        self.0.div_euclid(ONE) as i64
    }

    fn within_limit(billionths: Option<i128>) -> Result<Self, Cause> {
        let is_within = |size: &i128| size.unsigned_abs() <= LARGEST as u128 * ONE as u128;
        billionths
            .filter(is_within)
            .map(Self)
            .ok_or(Cause::NumberTooLarge)
    }
}

/// Reads a fraction under 1, such as a challenge rating of `1/4`. It counts as one number, since as
/// a division it would round down to 0.
pub(super) fn proper_fraction(text: &str) -> Option<(u32, u32)> {
    let (top, bottom) = text.trim().split_once('/')?;
    Some((top.parse().ok()?, bottom.parse().ok()?)).filter(|(top, bottom)| top < bottom)
}

impl From<i64> for Amount {
    fn from(whole: i64) -> Self {
        Self(i128::from(whole) * ONE)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let (whole, fraction) = (self.0.abs() / ONE, self.0.abs() % ONE);
        write!(formatter, "{sign}{whole}")?;
        if fraction > 0 {
            formatter.write_str(format!(".{fraction:0PLACES$}").trim_end_matches('0'))?;
        }
        Ok(())
    }
}
