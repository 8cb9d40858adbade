//! A weight or a chance as people write it: `3`, `0.5`, `1/10`, `1 in 10` or `90%`.

use tumbletide_base::files::{Decimal, excerpt};

use super::cause::{Cause, MOST_WEIGHT};

/// Gives `None` for any other text, and for a negative number.
pub(super) fn parse_weight(text: &str) -> Result<Option<f64>, Cause> {
    let text = text.trim();
    let fraction = text
        .split_once(['/', '⁄'])
        .or_else(|| text.split_once(" in "));
    let (top, bottom) = match text.strip_suffix('%') {
        Some(percent) => (percent, "100"),
        None => fraction.unwrap_or((text, "1")),
    };
    let (Some(top), Some(bottom)) = (number(top)?, number(bottom)?) else {
        return Ok(None);
    };
    match top / bottom {
        weight if weight <= MOST_WEIGHT => Ok(Some(weight)),
        _ => Err(Cause::BadWeight(excerpt(text))),
    }
}

fn number(text: &str) -> Result<Option<f64>, Cause> {
    let text = text.trim();
    // A full stop after a number ends a sentence.
    let is_plain = |number: &Decimal| !number.is_negative && !text.ends_with('.');
    Ok(Decimal::parse(text)?.filter(is_plain).map(Decimal::to_f64))
}

/// Whether `total` is as near to 1 as `count` shares would be, if each was rounded to a whole
/// percent.
pub(super) fn is_whole(total: f64, count: usize) -> bool {
    const MOST_SLACK: f64 = 0.03;
    (total - 1.0).abs() <= (0.005 * count as f64).min(MOST_SLACK)
}
