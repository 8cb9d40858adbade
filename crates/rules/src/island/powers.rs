//! What the captain's upgrades add up to, and which of them may be offered next.

use std::collections::BTreeSet;

use bevy::prelude::*;
use tumbletide_base::{files::Name, seed::Stream};
use tumbletide_island::{CharmRule, Content, Move, Stat, UpgradeKind};

use super::{CurrentIsland, Hand, IslandInventory, Landfall, combat::Blow};

/// However the shares add up, a stat multiplies by this much at least, and by the other at most.
const LEAST_FACTOR: f32 = 0.25;
const MOST_FACTOR: f32 = 5.0;

#[derive(Resource, Clone, Default)]
pub struct Powers {
    names: Vec<Name>,
    stats: [f32; Stat::ALL.len()],
    moves: BTreeSet<Move>,
    /// Each rule, with how often it has been set off since it last acted.
    pub(super) rules: Vec<(CharmRule, u8)>,
    /// The harm that charms have yet to deal. A message would not outlast the pause after a hit.
    pub(super) blows: Vec<Blow>,
}

impl Powers {
    /// The traits of a fevered crew do nothing.
    pub fn of(upgrades: &[Name], crew: &[Hand], is_fevered: bool, content: &Content) -> Self {
        let mut powers = Self {
            names: names(upgrades, crew, is_fevered).cloned().collect(),
            ..default()
        };
        for upgrade in content.upgrades_named(&powers.names) {
            for (&stat, amount) in &upgrade.stats {
                powers.stats[stat as usize] += amount.0;
            }
            powers.moves.extend(upgrade.teaches);
            powers
                .rules
                .extend(upgrade.rules.iter().map(|&rule| (rule, 0)));
        }
        powers
    }

    pub fn knows(&self, wanted: Move) -> bool {
        self.moves.contains(&wanted)
    }

    pub fn stat(&self, stat: Stat) -> f32 {
        self.stats[stat as usize]
    }

    /// What a stat that is a share multiplies by.
    pub fn factor(&self, stat: Stat) -> f32 {
        (1.0 + self.stat(stat)).clamp(LEAST_FACTOR, MOST_FACTOR)
    }

    /// The upgrades of a kind that would be new and of use, in a random order.
    pub fn wanted(&self, kind: UpgradeKind, content: &Content, stream: &mut Stream) -> Vec<Name> {
        let mut wanted: Vec<_> = (content.upgrades_of(kind))
            .filter(|(name, it)| {
                !self.names.contains(name)
                    && it.needs.is_none_or(|it| self.knows(it))
                    && it.teaches.is_none_or(|it| !self.knows(it))
            })
            .map(|it| it.0.clone())
            .collect();
        stream.shuffle(&mut wanted);
        wanted
    }
}

fn names<'a>(
    upgrades: &'a [Name],
    crew: &'a [Hand],
    is_fevered: bool,
) -> impl Iterator<Item = &'a Name> {
    let traits = crew.iter().filter_map(|hand| hand.knack.as_ref());
    upgrades.iter().chain(traits.filter(move |_| !is_fevered))
}

pub(super) fn keep_up(
    (atlas, inventory, landfall): (Res<CurrentIsland>, Res<IslandInventory>, Res<Landfall>),
    mut powers: ResMut<Powers>,
) {
    if !names(&inventory.upgrades, &inventory.crew, landfall.is_fevered).eq(&powers.names) {
        *powers = Powers::of(
            &inventory.upgrades,
            &inventory.crew,
            landfall.is_fevered,
            &atlas.content,
        );
    }
}
