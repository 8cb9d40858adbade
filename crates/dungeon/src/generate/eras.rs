//! How each era of a temporal dungeon looks, who is there, and what lies in its niches.

use bevy::math::Vec3;
use tumbletide_base::seed::Stream;

use super::{
    Unmakeable,
    history::{Story, StoryRoller, Stratum, in_niche},
    kit::LaidPart,
    layers::Decorator,
    panels,
    spine::Spine,
};
use crate::{
    Face,
    openings::HALF_WAY_METRES,
    plan::{
        Denizen, DenizenKind, Dressing, Era, Look, Niche, Point, Prize, PrizeKind, Prop, PropKind,
        RoomPlan, When,
    },
};

/// The height of every chamber's floor. Each chamber also keeps a ring about its middle free.
pub(super) const FLOOR_METRES: f32 = -HALF_WAY_METRES;
pub(super) const RING_METRES: f32 = 2.2;
const GLASS_FINDING: &str = "A glass that no age has dimmed. It shows this room in other eras.";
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
            let mut decorator = Decorator::new(
                lie.turn,
                panels::of_chamber(lie, (&self.spine.skeleton, room), stream),
            );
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
            // A flood would hide the course of a stream.
            if era == Era::Aged
                && !has_hole
                && !self.spine.has_gate_in(room)
                && stream.chance(FLOOD_CHANCE)
            {
                dressing
                    .props
                    .push(standing(PropKind::Flood, Vec3::Y * FLOOR_METRES));
            }
            if let Some(niche) = lie.part.prefab.niche {
                (dressing.prizes).extend(self.prize((room, era), niche, roller)?);
            }
            dressings.push(dressing);
        }
        Ok(dressings)
    }

    /// Who is in a room in an era. Room 0, which has the portal, is always empty.
    fn company(&self, room: usize, era: Era, stream: &mut Stream) -> Option<DenizenKind> {
        // Where there is something to study, nobody gives chase.
        let is_calm = room <= Spine::FIRST_ROOM || self.spine.has_gate_in(room);
        let is_met = !is_calm && stream.chance(COMPANY_CHANCE);
        match era {
            Era::Infant if room == Spine::ARCHITECTS_ROOM => Some(DenizenKind::Architect),
            Era::Aged => (room == Spine::FIRST_ROOM).then_some(DenizenKind::Hermit),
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
                let deeds = self.spine.gates.iter().filter(|gate| !gate.way.is_price);
                let hints: Vec<_> = deeds.map(|gate| &*gate.way.change.hint).collect();
                roller.set("hints", &hints.join(" "));
                roller.tell("Hermit greeting")
            }
        }
    }

    /// What is in a room's niche in an era.
    fn prize(
        &self,
        (room, era): (usize, Era),
        niche: Niche,
        roller: &mut StoryRoller,
    ) -> Result<Option<Prize>, Unmakeable> {
        let mut tools = self.spine.tools.iter();
        Ok(match tools.find(|it| (it.room, it.era) == (room, era)) {
            Some(it) => Some(in_niche(niche, it.tool.kind, it.tool.found.clone())),
            None if room == Spine::FIRST_ROOM => {
                Some(in_niche(niche, PrizeKind::Glass, GLASS_FINDING.to_owned()))
            }
            None if era != Era::Aged => None,
            None if room == self.spine.goal => Some(self.story.relic(niche)),
            None if room == self.spine.treasury => Some(roller.treasure(niche)?),
            None => None,
        })
    }
}

/// A place to stand on a chamber's free ring. Rank 0 is in a corner of the ring, and later ranks
/// lie to either side by turns.
pub(super) fn post(rank: f32) -> Vec3 {
    const APART_METRES: f32 = 1.5;
    let aside = if rank % 2.0 < 0.5 {
        Vec3::NEG_X
    } else {
        Vec3::NEG_Z
    };
    Vec3::new(RING_METRES, FLOOR_METRES, RING_METRES) + aside * (rank / 2.0).ceil() * APART_METRES
}

pub(super) fn standing(kind: PropKind, at: Vec3) -> Prop {
    Prop {
        kind,
        at: Point(at),
        on: Face::MinusY,
        size: None,
        colour: None,
    }
}
