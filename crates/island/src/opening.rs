//! Opens a stored island. No island comes out that has not passed the verifier.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, de};
use tumbletide_base::files::{Faults, TextFile, read_records};

use super::{
    Content, Island, IslandRecord,
    record::{FORMAT, version_1},
    verify::verify,
};

#[derive(Debug, thiserror::Error)]
#[error("holds {0} islands, and only one can be opened")]
struct NotOneIsland(usize);

/// Passes each sound island of a file to `take` as it is read, and returns the faults of the rest.
pub fn read_verified(
    file: &TextFile,
    content: &Arc<Content>,
    mut take: impl FnMut(Island),
) -> Result<(), Faults> {
    read_records(file, FORMAT, |record: IslandRecord, line| {
        let opened = record.open(content).map(&mut take);
        opened.map_err(|faults| faults.within(&file.name, Some(line)))
    })
}

/// For a file that must hold just one island.
pub fn read_one(file: &TextFile, content: &Arc<Content>) -> Result<Island, Faults> {
    let (mut last, mut count) = (None, 0);
    read_verified(file, content, |island| {
        (last, count) = (Some(island), count + 1);
    })?;
    last.filter(|_| count == 1)
        .ok_or_else(|| file.fault(NotOneIsland(count)))
}

impl IslandRecord<'_> {
    /// Turns the record into a verified island. `content` gives the text tables, and any asset that
    /// the record names and does not hold. [`Faults::within`] gives the faults their file.
    pub fn open(self, content: &Arc<Content>) -> Result<Island, Faults> {
        FORMAT
            .check(&self.format, self.version)
            .map_err(|error| Faults::one("", None, error))?;
        if self.version > 1 {
            let content = content.overridden_by(&self.assets)?;
            return verified(self.into_island(content));
        }
        let mut first_faults = None;
        for content in version_1::contents(content) {
            let opened = content.and_then(|content| {
                let mut island = self.clone().into_island(content);
                version_1::turn_specials(&mut island);
                version_1::flatten_settings(&mut island);
                verified(island)
            });
            match opened {
                Ok(island) => return Ok(island),
                Err(faults) => _ = first_faults.get_or_insert(faults),
            }
        }
        Err(first_faults.unwrap_or_default())
    }
}

fn verified(island: Island) -> Result<Island, Faults> {
    let mut faults = Faults::default();
    for breach in verify(&island) {
        faults.add(Faults::one("", None, breach));
    }
    faults.or(island)
}

impl<'de> Deserialize<'de> for Island {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let opened = IslandRecord::deserialize(deserializer)?.open(&Content::built_in());
        opened.map_err(|faults| de::Error::custom(faults.within("the island", None)))
    }
}
