//! Numbers as people type them, with a decimal point or a decimal comma.

/// A number's digits, exactly as they were meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal<'a> {
    pub is_negative: bool,
    /// The digits before the point. Either this or `fraction` may be empty, but not both.
    pub whole: &'a str,
    pub fraction: &'a str,
    pub has_comma: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the comma in `{0}` may be a decimal comma or may group thousands; use a point for a fraction, and nothing between thousands"
)]
pub struct UnclearComma(String);

impl<'a> Decimal<'a> {
    /// Gives `None` for text that is no number at all.
    pub fn parse(text: &'a str) -> Result<Option<Self>, UnclearComma> {
        let (is_negative, digits) = match text.strip_prefix(['-', '−', '–']) {
            Some(digits) => (true, digits),
            None => (false, text.strip_prefix('+').unwrap_or(text)),
        };
        let is_numeral = |byte: u8| byte.is_ascii_digit() || matches!(byte, b'.' | b',');
        if !digits.bytes().all(is_numeral)
            || !digits.bytes().any(|byte| byte.is_ascii_digit())
            || digits.ends_with(',')
        {
            return Ok(None);
        }
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let number = Self {
            is_negative,
            whole,
            fraction,
            has_comma: digits.contains(','),
        };
        let has_two_marks = fraction.contains(['.', ',']);
        if number.has_comma && (has_two_marks || number.may_be_thousands()) {
            return Err(UnclearComma(text.chars().take(40).collect()));
        }
        Ok((!has_two_marks).then_some(number))
    }

    /// Whether the point or comma could be a thousands separator, as in `1.500`.
    pub fn may_be_thousands(self) -> bool {
        self.fraction.len() == 3
            && (1..=3).contains(&self.whole.len())
            && !self.whole.starts_with('0')
    }

    pub fn to_f64(self) -> f64 {
        let sign = if self.is_negative { "-" } else { "" };
        let text = format!("{sign}0{}.{}", self.whole, self.fraction);
        text.parse().expect("it is digits around a point")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<Option<f64>, UnclearComma> {
        Ok(Decimal::parse(text)?.map(Decimal::to_f64))
    }

    #[test]
    fn a_comma_is_a_point_unless_it_may_group_thousands() {
        for (text, number) in [
            ("0,125", 0.125),
            ("−1,5", -1.5),
            ("+.5", 0.5),
            ("1.500", 1.5),
        ] {
            assert_eq!(value(text), Ok(Some(number)));
        }
        for text in ["1,500", "1,000,000", "1.000,5", "1,000.5"] {
            assert!(value(text).is_err(), "{text}");
        }
        for text in ["", ".", "3,", "1.2.3", "5 kg", "nan"] {
            assert_eq!(value(text), Ok(None));
        }
    }
}
