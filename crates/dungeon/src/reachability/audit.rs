//! Finds what a prefab should declare, from reachability maps of its rigs. A rig is the prefab set
//! up alone, with a stub of hall at each way.
//!
//! A room's floor, in each stance, is its largest place. A way counts as open only if it is open
//! from the floor in every rig, whichever way the last turn came from.

use bevy::math::Vec3;

use super::{Deed, SpotId};
use super::{Reachability, Rig, rig_findings::RigFindings};
use crate::{
    Face,
    plan::{Downs, Prefab, Way},
};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("this way is declared wrongly; it is {0}")]
    Way(Way),
    #[error("the `reach` of its `{0}` is declared wrongly; it is {1}")]
    Reach(&'static str, Downs),
    #[error(
        "when its down is {0}, it has nowhere to sit out a turn and be sure to get back to its floor"
    )]
    NoHaven(Face),
    #[error("when its down is {0}, a walker at {1} may never get back to its floor")]
    Trap(Face, Vec3),
}

impl Prefab {
    /// Each declaration of the prefab that differs from what the maps show.
    pub fn flaws(&self, mapped: &[(Rig, Reachability)]) -> Vec<Flaw> {
        let seen = mapped.iter().flat_map(|(rig, reachability)| {
            (reachability.stances.iter()).map(|ways| rig.turn.drawn(ways.stance.down))
        });
        let seen: Downs = seen.collect();
        let mut passes = vec![[seen; 2]; self.ways.len()];
        let (mut niche, mut outside, mut flaws) = (seen, seen, Vec::new());
        for (rig, reachability) in mapped {
            let trial = RigFindings {
                rig,
                reachability,
                prefab: self,
            };
            for stance in 0..reachability.stances.len() {
                let down = trial.down(stance);
                let unless = |is_so: bool| !(!is_so).then_some(down).into_iter().collect::<Downs>();
                for (way, [entered, left]) in passes.iter_mut().enumerate() {
                    let ends = trial.floor(stance).zip(trial.mouth(stance, way));
                    let leads = |from, to| trial.walks(stance, from).contains(&to);
                    *entered =
                        *entered & unless(ends.is_some_and(|(floor, mouth)| leads(mouth, floor)));
                    *left = *left & unless(ends.is_some_and(|(floor, mouth)| leads(floor, mouth)));
                }
                niche = niche & unless(trial.reaches_niche(stance));
                outside = outside & unless(trial.reaches_outside(stance));
            }
            if !self.role.is_hall() && !self.role.is_temporal() {
                flaws.extend(trial.flaw_in_waiting());
            }
        }
        for (way, [entered, left]) in self.ways.iter().zip(passes) {
            let is_true = [way.entered(), way.left()] == [entered, left];
            flaws.extend((!is_true).then_some(Flaw::Way(Way::of(way.face, entered, left))));
        }
        let reaches = [
            ("niche", self.niche.map(|it| it.reach), niche),
            ("outside", self.outside.map(|it| it.reach), outside),
        ];
        for (key, reach, truth) in reaches {
            flaws.extend(
                reach
                    .filter(|&reach| reach != truth)
                    .map(|_| Flaw::Reach(key, truth)),
            );
        }
        flaws.dedup();
        flaws
    }

    /// The walks that the prefab's declarations promise in one stance of a rig: for each, the spot
    /// to set out from and the edge to follow.
    pub fn claims(
        &self,
        rig: &Rig,
        reachability: &Reachability,
        stance: usize,
    ) -> Vec<(SpotId, super::Edge)> {
        let trial = RigFindings {
            rig,
            reachability,
            prefab: self,
        };
        let (ways, down) = (&reachability.stances[stance], trial.down(stance));
        let Some(floor) = trial.floor(stance).map(|place| ways.places[place].heart) else {
            return Vec::new();
        };
        let walk = |from, spot| {
            (
                from,
                super::Edge {
                    spot,
                    deed: Deed::Arrive,
                    hurts: false,
                },
            )
        };
        let mut claims = Vec::new();
        for (index, way) in self.ways.iter().enumerate() {
            let mouth = || ways.places[trial.mouth(stance, index).unwrap()].heart;
            claims.extend(way.entered().has(down).then(|| walk(mouth(), floor)));
            claims.extend(way.left().has(down).then(|| walk(floor, mouth())));
        }
        if self.niche.is_some_and(|niche| niche.reach.has(down)) {
            let mut edges = trial
                .about_floor(stance)
                .flat_map(|place| &reachability.edges[stance][place]);
            claims.push((
                floor,
                edges
                    .find(|edge| matches!(edge.deed, Deed::Take(..)))
                    .unwrap()
                    .clone(),
            ));
        }
        if self.outside.is_some_and(|outside| outside.reach.has(down)) {
            claims.push(walk(
                floor,
                ways.best_of(0..ways.spots.len(), rig.dungeon.start())
                    .unwrap(),
            ));
        }
        claims
    }
}
