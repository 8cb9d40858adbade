//! Quotes a user's text: shortened for a message, or escaped for XML.

use std::fmt::{self, Write};

/// Displays its text with XML's special characters escaped.
pub struct Escaped<'a>(pub &'a str);

/// As much of a user's text as a message needs.
pub fn excerpt(text: &str) -> String {
    shortened(text, 80)
}

pub fn shortened(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Names with arrows between them. A long chain keeps its two ends.
pub fn chain(names: &[&str]) -> String {
    const END: usize = 6;
    if names.len() <= 2 * END + 1 {
        let names: Vec<_> = names.iter().map(|name| excerpt(name)).collect();
        return names.join(" → ");
    }
    let (first, last) = (&names[..END], &names[names.len() - END..]);
    let left_out = names.len() - 2 * END;
    format!("{} → ({left_out} more) → {}", chain(first), chain(last))
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|mark| match mark {
            '&' => formatter.write_str("&amp;"),
            '<' => formatter.write_str("&lt;"),
            '>' => formatter.write_str("&gt;"),
            '"' => formatter.write_str("&quot;"),
            // In an attribute, a reader would turn these into spaces.
            '\t' | '\n' | '\r' => write!(formatter, "&#{};", u32::from(mark)),
            // XML has no way to hold these.
            '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
                formatter.write_char('\u{fffd}')
            }
            _ => formatter.write_char(mark),
        })
    }
}
