//! Where the user was in the studio: the tab, the assets folder and the dungeon's stance. Crash
//! recovery keeps these, and undo leaves them alone.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};
use tumbletide_dungeon::Stance;

use super::{Library, Notice, Tab, dungeon::Referee};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Desk {
    tab: Option<Tab>,
    /// The folder of assets that is watched.
    assets: Option<PathBuf>,
    stance: Option<Stance>,
}

#[derive(SystemParam)]
pub(super) struct PresentDesk<'w> {
    tab: Res<'w, Tab>,
    library: Res<'w, Library>,
    referee: Res<'w, Referee>,
}

impl PresentDesk<'_> {
    pub fn get(&self) -> Desk {
        Desk {
            tab: Some(*self.tab),
            // JSON holds only Unicode, so any other path is dropped, lest it make the whole save
            // fail.
            assets: (self.library.folder.clone()).filter(|path| path.to_str().is_some()),
            stance: self.referee.stance(),
        }
    }
}

impl Desk {
    /// If a folder of assets is already watched, that folder stays.
    pub fn restore(self, world: &mut World) {
        world.insert_resource(self.tab.unwrap_or(Tab::Island));
        world.resource_mut::<Referee>().resume(self.stance);
        let is_free = world.resource::<Library>().folder.is_none();
        let Some(folder) = self.assets.filter(|_| is_free) else {
            return;
        };
        let (name, mut notice) = (folder.display(), world.resource_mut::<Notice>());
        if tumbletide_base::files::store::is_folder(&folder) {
            notice.tell(format!("Watching {name}"));
            world.resource_mut::<Library>().watch(folder);
        } else {
            notice.warn(format!(
                "{name} has gone, so the built-in assets are shown."
            ));
        }
    }
}
