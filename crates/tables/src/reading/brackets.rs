//! Finds brackets, and what lies outside them. One with no partner is only text.

use std::ops::Range;

/// Each outermost pair, with the brackets themselves.
pub fn outermost(text: &str) -> Vec<Range<usize>> {
    let bytes = &text.as_bytes()[..text.rfind(']').map_or(0, |last| last + 1)];
    let (mut open, mut pairs) = (Vec::new(), Vec::<Range<usize>>::new());
    let mut index = 0;
    while let Some(&byte) = bytes.get(index) {
        if byte == b'[' {
            open.push(index);
            // An escape takes its first character whatever it is, and runs to the next `]`.
            if let [b'\\', _, rest @ ..] = &bytes[index + 1..]
                && let Some(length) = rest.iter().position(|&byte| byte == b']')
            {
                index += 2 + length;
            }
        } else if byte == b']'
            && let Some(start) = open.pop()
        {
            while pairs.pop_if(|inner| inner.start > start).is_some() {}
            pairs.push(start..index + 1);
        }
        index += 1;
    }
    pairs
}

/// A copy to search in: of the same length, in lower case, and with its brackets blanked out.
pub(super) fn outside(text: &str) -> String {
    let mut copy = text.to_ascii_lowercase();
    for pair in outermost(text) {
        copy.replace_range(pair.clone(), &"\0".repeat(pair.len()));
    }
    copy
}

/// Splits `text` at each `mark` that is outside brackets. `mark` must be in lower case.
pub(super) fn split<'a>(text: &'a str, mark: &str) -> Vec<&'a str> {
    let mut start = 0;
    let piece = |blanked: &str| {
        let piece = &text[start..start + blanked.len()];
        start += blanked.len() + mark.len();
        piece
    };
    outside(text).split(mark).map(piece).collect()
}

pub(super) fn split_once<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let at = outside(text).find(mark)?;
    Some((&text[..at], &text[at + mark.len()..]))
}

/// What follows `word` and a space, if the text begins with them in any letter case.
pub(super) fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = text.split_once(char::is_whitespace)?;
    first.eq_ignore_ascii_case(word).then(|| rest.trim())
}
