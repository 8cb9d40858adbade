//! A room or a zone that is being edited, and may not be sound yet.

use bevy::math::Vec2;
use tumbletide_base::files::{Faults, Name, TextFile};

use super::{Content, Folder, room_file::read_unproved};
use crate::layout::Layout;

pub struct RoomDraft {
    /// One that fits any exits has all its sides open.
    pub layout: Layout,
    /// The points that are cut off, or otherwise at fault.
    pub flawed: Vec<Vec2>,
    pub faults: Faults,
}

impl Content {
    /// Proves a prefab, a special room or a challenge. It fails only if there is no layout to show.
    pub fn room_draft(&self, file: &TextFile) -> Result<RoomDraft, Faults> {
        let (layout, flawed) = read_unproved(file)?;
        let faults = self
            .check_file(file, &file.parse_toml()?)
            .err()
            .unwrap_or_default();
        Ok(RoomDraft {
            layout,
            flawed,
            faults,
        })
    }

    /// This content, with one more file of `zones`, or another in the place of one.
    pub fn with_zone(&self, name: &Name, file: &TextFile) -> Result<Self, Faults> {
        let mut content = self.clone();
        content.add_files([(Folder::Zones, name, file)].into_iter())?;
        Ok(content)
    }
}
