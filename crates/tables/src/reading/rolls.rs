//! The rolls that pick one row of a printed table: `7`, `01-70`, `3 to 5`, `11+` or `1, 2`.

use std::ops::RangeInclusive;

const DASHES: [char; 6] = ['-', '−', '–', '—', '‑', '‒'];
/// What stands between the ends of a range. Where one begins another, the longer comes first.
const LINKS: [&str; 7] = ["to", "through", "thru", "...", "..", "…", "~"];
const UPWARDS: [&str; 7] = [
    "+",
    "or more",
    "or higher",
    "or above",
    "or over",
    "and up",
    "and above",
];
const DOWNWARDS: [&str; 6] = [
    "or less",
    "or lower",
    "or fewer",
    "or below",
    "or under",
    "and below",
];
/// The end of a range that is open. No dice come near it.
pub(super) const ENDLESS: i64 = i64::MAX / 2;

/// A range runs backwards if it was written so, as `96-00` is.
#[derive(Clone, Debug, Default)]
pub(super) struct Rolls(pub Vec<RangeInclusive<i64>>);

impl Rolls {
    /// Reads a cell that holds only rolls. A dash alone marks a row that no roll picks.
    pub fn parse(cell: &str) -> Option<Self> {
        let cell = cell.trim().trim_end_matches(['.', ')', ':']);
        if cell.strip_prefix(DASHES) == Some("") {
            return Some(Self::default());
        }
        let (rolls, rest) = Self::split(cell)?;
        rest.is_empty().then_some(rolls)
    }

    /// The rolls that `text` opens with, and what follows them.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let (first, mut rest) = range(text)?;
        let mut ranges = vec![first];
        while let Some((next, after)) =
            after_any(rest, &[",", ";", "/", "&", "or", "and"]).and_then(range)
        {
            ranges.push(next);
            rest = after;
        }
        Some((Self(ranges), rest))
    }

    pub fn is_several(&self) -> bool {
        self.0.len() > 1 || self.0.iter().any(|range| range.start() != range.end())
    }

    /// Each number that was written.
    pub fn ends(&self) -> impl Iterator<Item = i64> {
        let ends = self
            .0
            .iter()
            .flat_map(|range| [*range.start(), *range.end()]);
        ends.filter(|end| end.abs() != ENDLESS)
    }

    /// Whether each of these begins after the one before it does.
    pub fn are_rising<'a>(all: impl IntoIterator<Item = &'a Self>) -> bool {
        let starts = all.into_iter().filter_map(|rolls| rolls.ends().next());
        // `00` is the highest roll of a d100.
        starts
            .filter(|&start| start != 0)
            .is_sorted_by(|a, b| a < b)
    }
}

fn range(text: &str) -> Option<(RangeInclusive<i64>, &str)> {
    let bounded = |signs: &[&str]| after_any(text, signs).and_then(number);
    if let Some((most, rest)) = bounded(&["<=", "≤", "up to"]) {
        return Some((-ENDLESS..=most, rest));
    } else if let Some((least, rest)) = bounded(&[">=", "≥"]) {
        return Some((least..=ENDLESS, rest));
    } else if let Some((above, rest)) = bounded(&["<"]) {
        return Some((-ENDLESS..=above - 1, rest));
    } else if let Some((below, rest)) = bounded(&[">"]) {
        return Some((below + 1..=ENDLESS, rest));
    }
    let (first, rest) = number(text)?;
    let after_dashes = Some(rest.trim_start().trim_start_matches(DASHES));
    let after_dashes = after_dashes.filter(|after| after.len() < rest.trim_start().len());
    if let Some((last, rest)) = after_dashes
        .or_else(|| after_any(rest, &LINKS))
        .and_then(number)
    {
        Some((first..=last, rest))
    } else if let Some(rest) = after_any(rest, &UPWARDS) {
        Some((first..=ENDLESS, rest))
    } else if let Some(rest) =
        after_any(rest, &DOWNWARDS).or(after_dashes.filter(|it| it.is_empty()))
    {
        Some((-ENDLESS..=first, rest))
    } else {
        Some((first..=first, rest))
    }
}

fn number(text: &str) -> Option<(i64, &str)> {
    let text = text.trim_start();
    let (sign, digits) = text
        .strip_prefix(DASHES)
        .map_or((1, text), |digits| (-1, digits));
    let rest = digits.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let size: i32 = digits[..digits.len() - rest.len()].parse().ok()?;
    Some((sign * i64::from(size), rest))
}

fn after_any<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text = text.trim_start();
    words.iter().find_map(|word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    })
}
