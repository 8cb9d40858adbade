//! Exact decimal numbers.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use tumbletide_base::files::{Decimal, UnclearComma};

/// The most digits on each side of the decimal point.
const MOST_DIGITS: usize = 60;
/// Enough for that many digits on both sides.
const MOST_BITS: u64 = 400;

/// An exact amount of a resource, or count of a node. It prints as a plain decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quantity(pub(super) BigRational);

#[derive(Debug, thiserror::Error)]
pub(super) enum QuantityError {
    #[error(transparent)]
    Comma(#[from] UnclearComma),
    #[error("a quantity is past the limit of {MOST_DIGITS} digits on each side of its point")]
    TooManyDigits,
}

impl Quantity {
    /// The nearest floating-point number.
    #[must_use]
    pub fn to_f64(&self) -> f64 {
        to_f64(&self.0)
    }

    /// Takes a power of ten too, as in `1e-5`. Gives `None` for text that is no number.
    pub(super) fn parse(text: &str) -> Result<Option<Self>, QuantityError> {
        let (digits, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (Some(number), Ok(power)) = (Decimal::parse(digits)?, power.parse::<i64>()) else {
            return Ok(None);
        };
        let sizes = [
            number.whole.len(),
            number.fraction.len(),
            power.unsigned_abs() as usize,
        ];
        if sizes.iter().any(|&size| size > MOST_DIGITS) {
            return Err(QuantityError::TooManyDigits);
        }
        let sign = if number.is_negative { "-" } else { "" };
        let digits = format!("{sign}{}{}", number.whole, number.fraction);
        let digits: BigInt = digits.parse().expect("a decimal has digits");
        let scale = whole(10).pow(power as i32 - number.fraction.len() as i32);
        Ok(Some(Self(scale * digits)))
    }
}

pub(super) fn whole(number: u64) -> BigRational {
    BigInt::from(number).into()
}

pub(super) fn to_f64(number: &BigRational) -> f64 {
    number.to_f64().unwrap_or(f64::NAN)
}

/// Nodes inside nodes multiply their quantities, which could otherwise grow without end.
pub(super) fn check_size(number: &BigRational) -> Result<(), QuantityError> {
    if number.numer().bits().max(number.denom().bits()) > MOST_BITS {
        return Err(QuantityError::TooManyDigits);
    }
    Ok(())
}

impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // Quantities are decimals that are only added and multiplied, so the digits always end.
        let (mut digits, mut places) = (self.0.abs(), 0);
        while !digits.is_integer() {
            (digits, places) = (digits * whole(10), places + 1);
        }
        let digits = format!("{:0>width$}", digits.to_string(), width = places + 1);
        let (before, after) = digits.split_at(digits.len() - places);
        let sign = if self.0.is_negative() { "-" } else { "" };
        let point = if places > 0 { "." } else { "" };
        write!(formatter, "{sign}{before}{point}{after}")
    }
}
