//! Spoils a text in the ways that matter to a parser and to what runs after it.
//!
//! Most edits swap one token for another of its kind. Flipped bytes would seldom get past the
//! syntax, to the code that trusts the values.

use std::ops::Range;

use tumbletide_base::seed::Stream;

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "-0.0", "1", "-1", "2", "3", "0.5", "-0.5", "6", "7", "12", "13", "64", "255", "256", "499",
    "-500", "1000", "4000", "65536", "2147483647", "-2147483648", "4294967295", "4294967296",
    "9223372036854775807", "18446744073709551616", "0.001", "1e-7", "1e-38", "1e-46", "1e9", "3e38",
    "1e39", "1e308", "nan", "inf", "-inf",
];
#[rustfmt::skip]
const ODDITIES: &[&str] = &[
    "[]", "{}", "\"\"", "null", "true", "[[]]", "[0]", "[0, 0]", "[0, 0, 0]", "1979-05-27", "é", "İ",
    "\u{1f980}", "\u{202e}", "\u{1b}[2J", "\\u0000", "\\ud800", "\"", "'", "\\", "#", "`", "\n", ",", "=",
    "-", ".", "/", "<", "<=", "!", "(", " and ", " or ", "[", "]", "|", ";", "^", "$", "*", ":", "\n>>",
];

pub(super) fn mutate(sample: &str, stream: &mut Stream) -> String {
    let mut text = sample.to_owned();
    for _ in 0..[1, 1, 1, 2, 2, 3, 6][stream.below(7)] {
        if let Some((span, new)) = edit(&text, stream) {
            text.replace_range(span, &new);
        }
    }
    text
}

fn edit(text: &str, stream: &mut Stream) -> Option<(Range<usize>, String)> {
    let (numbers, words): (Vec<_>, Vec<_>) =
        tokens(text).partition(|span| text[span.clone()].parse::<f64>().is_ok());
    let mut any = |spans: &[Range<usize>]| stream.pick(spans).cloned();
    let (number, other_number) = (any(&numbers), any(&numbers));
    let (word, other_word) = (any(&words), any(&words));
    let groups = groups(text);
    let (group, other_group) = (any(&groups), any(&groups));
    let copy = |span: Option<Range<usize>>| Some(text[span?].to_owned());
    let oddity = (*stream.pick(ODDITIES)?).to_owned();
    Some(match stream.below(16) {
        0..=4 => (number?, (*stream.pick(NUMBERS)?).to_owned()),
        5 | 6 => (number?, copy(other_number)?),
        7 => {
            let old: f64 = copy(number.clone())?.parse().ok()?;
            (
                number?,
                (old * stream.pick(&[-1.0, 0.01, 0.5, 2.0, 30.0])?).to_string(),
            )
        }
        8 | 9 => (word?, copy(other_word)?),
        10 => (group?, copy(other_group)?),
        11 => (group?, String::new()),
        12 => (group.clone()?, copy(group)?.repeat(2 + stream.below(3))),
        13 => (group?, oddity),
        14 => (word.clone()?.start..word?.start, oddity),
        _ => (word?.end..text.len(), String::new()),
    })
}

/// Names and numbers.
fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let pieces = text.split(|mark: char| !mark.is_alphanumeric() && !"_.+-".contains(mark));
    pieces
        .filter(|piece| !piece.is_empty())
        .map(|piece| span_of(piece, text))
}

/// Lines, what is in brackets, and the same with the comma after it.
fn groups(text: &str) -> Vec<Range<usize>> {
    let mut groups: Vec<_> = text
        .split_inclusive('\n')
        .map(|line| span_of(line, text))
        .collect();
    let mut open = Vec::new();
    for (at, mark) in text.char_indices() {
        if "[{".contains(mark) {
            open.push(at);
        } else if let Some(start) = open.pop_if(|_| "]}".contains(mark)) {
            groups.push(start..at + 1);
            groups.extend(text[at + 1..].starts_with(',').then_some(start..at + 2));
        }
    }
    groups
}

fn span_of(piece: &str, text: &str) -> Range<usize> {
    let start = piece.as_ptr().addr() - text.as_ptr().addr();
    start..start + piece.len()
}
