//! Names that are rolled, with none given twice.

use std::collections::HashMap;

/// For each name that is taken, the highest number that has been put after it.
#[derive(Default)]
pub struct DistinctNames(HashMap<String, u32>);

impl DistinctNames {
    /// After this many rolls that are all taken, the table is running out of names.
    pub const ATTEMPTS: u64 = 6;

    pub fn besides<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self(taken.into_iter().map(|name| (name.to_owned(), 1)).collect())
    }

    /// Takes the first roll that gives an unused name. If none does, it numbers the first roll, as
    /// in `Gull Rest 2`. An empty roll gives an empty name.
    pub fn take(&mut self, roll: impl Fn(u64) -> String) -> String {
        let new = (0..Self::ATTEMPTS)
            .map(&roll)
            .find(|name| name.is_empty() || !self.0.contains_key(name));
        let name = new.unwrap_or_else(|| self.numbered(&roll(0)));
        self.0.insert(name.clone(), 1);
        name
    }

    fn numbered(&mut self, first: &str) -> String {
        loop {
            let number = self.0.entry(first.to_owned()).or_default();
            *number += 1;
            let name = format!("{first} {number}");
            if !self.0.contains_key(&name) {
                return name;
            }
        }
    }
}
