//! TOML, the format of the files that people edit.

use serde::de;

use super::{Faults, SizeLimit, TextFile, complaints::reworded};

/// What word processors and web pages put in place of the characters that TOML needs.
const LOOKALIKES: [(&[char], &str); 3] = [
    (
        &['“', '”', '‘', '’'],
        "curly quotes; use straight ones (\")",
    ),
    (&['−', '–', '—'], "a dash; use a plain minus (-)"),
    (
        &['\u{a0}', '\u{202f}', '\u{200b}'],
        "an invisible or no-break space; use a plain one",
    ),
];

impl TextFile {
    pub fn parse_toml<T: de::DeserializeOwned>(&self) -> Result<T, Faults> {
        self.check_size(SizeLimit::EDITED)?;
        toml::from_str(&self.text).map_err(|error| {
            if self.text.trim_start().starts_with('{') {
                return self.fault("is JSON, such as a record, and a TOML file is needed here");
            }
            let cause = reworded(error.message());
            match error.span().filter(|span| span.end > 0) {
                Some(span) => {
                    let hint = self.hint_for_line_at(span.start).unwrap_or_default();
                    self.fault_at(span, cause + &hint)
                }
                None => self.fault(cause),
            }
        })
    }

    fn hint_for_line_at(&self, offset: usize) -> Option<String> {
        let start = self
            .text
            .get(..offset)?
            .rfind('\n')
            .map_or(0, |end| end + 1);
        let line = self.text[start..].split(['\n', '#']).next()?;
        if let Some((_, what)) = LOOKALIKES.iter().find(|(marks, _)| line.contains(*marks)) {
            return Some(format!(" (this line has {what})"));
        }
        let (whole, fraction) = line.split_once('=')?.1.trim().split_once(',')?;
        (whole.parse::<i64>().is_ok() && fraction.parse::<u64>().is_ok()).then(|| {
            format!(" (write `{whole}.{fraction}` for a fraction, or `{whole}{fraction}` for a whole number)")
        })
    }
}

/// Whether `keys` has any of `names`. Callers use it to tell one kind of file from another.
pub fn has_any(keys: &toml::Table, names: &[&str]) -> bool {
    names.iter().any(|name| keys.contains_key(*name))
}
