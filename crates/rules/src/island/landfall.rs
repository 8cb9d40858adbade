//! What a voyage adds to an island. An island that is played alone has none of it.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_base::files::Name;
use tumbletide_island::{Friend, LootKind, Species};

use super::{Bridge, Escort, Find, FindKind, IslandInventory, Spent};

#[derive(Resource, Clone, Default)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "any of them may hold with any other"
)]
pub struct Landfall {
    /// It waits in the last room, in place of the hunter, and must be beaten.
    pub guardian: Option<Arc<Species>>,
    /// A fort's guns keep the hunter asleep.
    pub has_fort: bool,
    pub is_cold: bool,
    /// A fevered crew does no chores.
    pub is_fevered: bool,
    /// The island's hatch leads to the Alchemist's dungeon, which holds the cure for the fever. Any
    /// other island's dungeon is optional.
    pub has_cure: bool,
    pub frog_has_hat: bool,
    /// The most crew that the boat can take.
    pub berths: Option<usize>,
    /// The names of the crew who were lost on earlier islands. No new castaway is given one.
    pub lost_names: Vec<String>,
    /// The treasure's name, and what it does.
    pub treasure: Option<(String, LootKind)>,
    pub friend: Option<Friend>,
    /// What the shrine offers, and what the guardian leaves. With nothing, there is no such find.
    pub shrine: Vec<Name>,
    pub spoils: Vec<Name>,
    pub caches: Vec<FindKind>,
    pub escorts: Vec<Escort>,
    pub finds: Vec<Find>,
    pub bridge: Option<Bridge>,
}

impl Landfall {
    pub fn has_hunter(&self) -> bool {
        self.guardian.is_none() && !self.has_fort
    }

    /// The finds that are there to be had. A guardian's spoils are not, until it is beaten.
    pub fn waiting<'a>(&'a self, spent: &'a Spent) -> impl Iterator<Item = &'a Find> {
        (self.finds.iter()).filter(|it| {
            !spent.finds.contains(&it.kind)
                && (it.kind != FindKind::Spoils || spent.has_beaten_guardian)
        })
    }

    /// The shrine or the spoils that can be reached from a point, with the gifts to choose from.
    pub fn offer_at<'a>(&'a self, at: Vec2, spent: &'a Spent) -> Option<(Find, &'a [Name])> {
        self.waiting(spent)
            .filter(|it| it.is_in_reach(at))
            .find_map(|&find| match find.kind {
                FindKind::Shrine => Some((find, &self.shrine[..])),
                FindKind::Spoils => Some((find, &self.spoils[..])),
                _ => None,
            })
    }

    pub fn chills(&self, inventory: &IslandInventory) -> bool {
        self.is_cold && !inventory.friends.contains(&Friend::Fox)
    }

    /// Followers wait on the bank while the player is out on the bridge.
    pub(super) fn ground_near(&self, point: Vec2) -> Vec2 {
        let crossed = self
            .bridge
            .filter(|bridge| bridge.pond.distance(point) < 0.0);
        crossed.map_or(point, |bridge| bridge.bank)
    }

    pub fn has_berth_free(&self, inventory: &IslandInventory) -> bool {
        self.berths
            .is_none_or(|berths| inventory.crew.len() < berths)
    }
}
