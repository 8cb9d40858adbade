//! How each era of a temporal dungeon looks, who is there, and what can be done.

use bevy::math::Vec3;
use tumbletide_base::seed::Stream;

use super::{
    Unmakeable,
    change::{Runs, Site},
    history::{Story, StoryRoller, Stratum},
    kit::LaidPart,
    layers::Decorator,
    spine::{Gate, Spine},
};
use crate::{
    Face,
    openings::HALF_WAY_METRES,
    plan::{
        Denizen, DenizenKind, Dressing, Effect, Era, Handle, Look, Point, Prop, PropKind, RoomPlan,
        When,
    },
};

/// The height of every chamber's floor. Each chamber also keeps a ring about its middle free.
const FLOOR_METRES: f32 = -HALF_WAY_METRES;
const RING_METRES: f32 = 2.2;
/// Where a deed by a passage is done: how far from the room's middle towards the passage, and how
/// far to one side.
const SITE_METRES: [f32; 2] = [3.7, 1.0];
const HANDLE_METRES: f32 = 0.9;
const ORNAMENTS: usize = 10;
const COMPANY_CHANCE: f64 = 0.45;
const FLOOD_CHANCE: f64 = 0.4;

pub(super) struct EraDresser<'a> {
    spine: &'a Spine<'a>,
    story: &'a Story,
    /// For each era.
    strata: Vec<Stratum>,
}

impl<'a> EraDresser<'a> {
    pub fn roll(
        spine: &'a Spine<'a>,
        story: &'a Story,
        roller: &mut StoryRoller,
    ) -> Result<Self, Unmakeable> {
        let strata = Era::ALL.iter().map(|era| roller.stratum(era.name()));
        Ok(Self {
            spine,
            story,
            strata: strata.collect::<Result<_, _>>()?,
        })
    }

    /// Gives a plan each era's stone and light.
    pub fn weather(&self, plan: &mut RoomPlan) {
        let own = plan.stone.mix(self.story.builders.stone, 0.5);
        for (&era, stratum) in Era::ALL.iter().zip(&self.strata) {
            plan.dressings.push(Dressing {
                when: When::during(era),
                stone: Some(own.mix(stratum.stone, if era == Era::Child { 0.35 } else { 0.8 })),
                walls: (era == Era::Infant).then_some(Look::Rock),
                light: Some(stratum.glow),
                ..Dressing::default()
            });
        }
    }

    pub fn dress(
        &self,
        room: usize,
        lie: LaidPart,
        roller: &mut StoryRoller,
        stream: &mut Stream,
    ) -> Result<Vec<Dressing>, Unmakeable> {
        let mut dressings = Vec::new();
        for (&era, stratum) in Era::ALL.iter().zip(&self.strata) {
            let mut decorator = Decorator::new(lie, (&self.spine.skeleton, room), stream);
            let history = match era {
                Era::Infant => None,
                Era::Child => Some(&self.story.builders),
                Era::Adult => Some(&self.story.successors),
                Era::Aged => Some(&self.story.calamity),
            };
            if let Some(history) = history {
                decorator.ornament(history, 2, stream);
                if stream.chance(COMPANY_CHANCE) {
                    decorator.inscribe(roller.tell_of(history, "Stratum carving")?, false);
                }
            }
            decorator.ornament(stratum, ORNAMENTS, stream);
            let mut dressing = Dressing {
                when: When::during(era),
                title: Some(format!(
                    "{} {}",
                    roller.tell_of(stratum, "Stratum epithet")?,
                    lie.part.plan.title
                )),
                ..decorator.dressing
            };
            if let Some(kind) = self.company(room, era, stream) {
                dressing.denizens.push(Denizen {
                    kind,
                    at: Point(post(0.0)),
                    words: self.words(kind, stratum, roller)?,
                });
            }
            let has_hole = (self.spine.skeleton.around(room)).any(|(_, face)| face == Face::MinusY);
            if era == Era::Aged && !has_hole && stream.chance(FLOOD_CHANCE) {
                dressing
                    .props
                    .push(standing(PropKind::Flood, Vec3::Y * FLOOR_METRES));
            }
            match lie.part.prefab.niche.filter(|_| era == Era::Aged) {
                Some(niche) if room == self.spine.goal => {
                    dressing.prizes.push(self.story.relic(niche));
                }
                Some(niche) if Some(room) == self.spine.side_room => {
                    dressing.prizes.push(roller.treasure(niche)?);
                }
                _ => {}
            }
            dressings.push(dressing);
        }
        dressings.extend(self.deeds(room, lie));
        Ok(dressings)
    }

    /// Who is in a room in an era. Room 0, which has the portal, is always empty.
    fn company(&self, room: usize, era: Era, stream: &mut Stream) -> Option<DenizenKind> {
        let is_busy = self
            .spine
            .gates
            .iter()
            .any(|gate| gate.change.era == era && self.room_of(gate) == room);
        let is_met = room != 0 && !is_busy && stream.chance(COMPANY_CHANCE);
        match era {
            Era::Infant if room == self.spine.architect => Some(DenizenKind::Architect),
            Era::Aged => (room == self.spine.hermit).then_some(DenizenKind::Hermit),
            Era::Infant if is_met => Some(DenizenKind::Beast),
            Era::Infant => (room != 0).then_some(DenizenKind::Worker),
            Era::Child => (room != 0).then_some(DenizenKind::Resident),
            Era::Adult => is_met.then_some(DenizenKind::Bandit),
        }
    }

    fn words(
        &self,
        kind: DenizenKind,
        stratum: &Stratum,
        roller: &mut StoryRoller,
    ) -> Result<String, Unmakeable> {
        match kind {
            DenizenKind::Beast | DenizenKind::Bandit => Ok(String::new()),
            DenizenKind::Architect => roller.tell("Architect greeting"),
            DenizenKind::Worker | DenizenKind::Resident => {
                roller.tell_of(stratum, "Stratum carving")
            }
            DenizenKind::Hermit => {
                let hints: Vec<_> = self
                    .spine
                    .gates
                    .iter()
                    .map(|gate| &*gate.change.hint)
                    .collect();
                roller.set("hints", &hints.join(" "));
                roller.tell("Hermit greeting")
            }
        }
    }

    fn room_of(&self, gate: &Gate) -> usize {
        match gate.change.site {
            Site::Architect => self.spine.architect,
            Site::Passage => self.spine.skeleton.joins[gate.join].rooms[0],
        }
    }

    /// For each site in a room: what marks it, and the deed until it is done.
    fn deeds(&self, room: usize, lie: LaidPart) -> Vec<Dressing> {
        let (mut dressings, mut drawings) = (Vec::new(), 0.0);
        for gate in self
            .spine
            .gates
            .iter()
            .filter(|gate| self.room_of(gate) == room)
        {
            let (change, face) = (gate.change, self.spine.skeleton.joins[gate.join].face);
            let out = lie.turn.drawn(face).vector();
            let floor = match (change.site, change.runs) {
                (Site::Architect, _) => {
                    drawings += 1.0;
                    post(drawings)
                }
                (Site::Passage, Runs::Level) => {
                    out * SITE_METRES[0] + out.cross(Vec3::Y) * SITE_METRES[1]
                }
                (Site::Passage, Runs::Up) => Vec3::ZERO,
                (Site::Passage, Runs::Down) => Vec3::NEG_Z * RING_METRES,
            }
            .with_y(FLOOR_METRES);
            let by = change.by.map(|kind| Denizen {
                kind,
                at: Point(floor),
                words: String::new(),
            });
            dressings.push(Dressing {
                when: When::during(change.era),
                props: change
                    .prop
                    .iter()
                    .map(|&kind| standing(kind, floor))
                    .collect(),
                denizens: by.into_iter().collect(),
                ..Dressing::default()
            });
            dressings.push(Dressing {
                when: When {
                    without: Some(gate.name.clone()),
                    ..When::during(change.era)
                },
                handles: vec![Handle {
                    at: Point(floor + Vec3::Y * HANDLE_METRES),
                    does: Effect::Change(gate.name.clone()),
                    deed: change.deed.clone(),
                    text: change.told.clone(),
                }],
                ..Dressing::default()
            });
        }
        dressings
    }
}

/// A place to stand on a chamber's free ring. Rank 0 is in a corner of the ring, and later ranks
/// lie to either side by turns.
fn post(rank: f32) -> Vec3 {
    const APART_METRES: f32 = 1.5;
    let aside = if rank % 2.0 < 0.5 {
        Vec3::NEG_X
    } else {
        Vec3::NEG_Z
    };
    Vec3::new(RING_METRES, FLOOR_METRES, RING_METRES) + aside * (rank / 2.0).ceil() * APART_METRES
}

fn standing(kind: PropKind, at: Vec3) -> Prop {
    Prop {
        kind,
        at: Point(at),
        on: Face::MinusY,
        size: None,
        colour: None,
    }
}
