//! Keeps users' text as text in Markdown.

use std::{
    fmt::{self, Write},
    io,
};

/// A user's text, escaped for Markdown. It stays on one line, so it is safe in a heading or a cell.
/// It must not begin a line.
pub(super) struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut marks = self.0.chars().peekable();
        while let Some(mark) = marks.next() {
            match mark {
                '\r' if marks.peek() == Some(&'\n') => Ok(()),
                '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => formatter.write_str("<br>"),
                '&' => formatter.write_str("&amp;"),
                '<' => formatter.write_str("&lt;"),
                '>' => formatter.write_str("&gt;"),
                '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => {
                    write!(formatter, "\\{mark}")
                }
                '\t' => formatter.write_char(' '),
                _ if mark.is_control() => formatter.write_char('\u{fffd}'),
                _ => formatter.write_char(mark),
            }?;
        }
        Ok(())
    }
}

pub(super) fn write_notes(page: &mut dyn io::Write, notes: Option<&str>) -> io::Result<()> {
    notes.map_or(Ok(()), |notes| {
        writeln!(page, "\n**Notes:** {}", Text(notes))
    })
}
