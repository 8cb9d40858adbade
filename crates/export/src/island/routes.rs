//! Terraces and passages, as a map draws them and a key tells of them.

use bevy::math::Vec2;
use hexx::Hex;
use tumbletide_island::{
    ChallengeKind, Crossing, PassageKind, Site, Span,
    hexes::{Side, Sides, centre},
    layout::{Footing, OPENING_RADIUS},
    terrain::Join,
};
use tumbletide_tables::capitalised;

use super::{IslandListing, map::Map};
use crate::print::{Dashes, Drawing, Ink, Legend, Symbol, Trace};

/// The ground darkens with each level up to this one.
const DARKEST_LEVEL: u8 = 5;

impl Map<'_> {
    pub(super) fn terraces(&self, drawing: &mut Drawing, legend: &mut Legend) {
        for level in 1..=DARKEST_LEVEL {
            let rooms = self.key.sites.iter().map(|site| site.room);
            let outline = |hex| {
                Sides::ALL
                    .iter()
                    .map(move |side| centre(hex) + side.corners()[0])
            };
            let raised: Vec<_> = (rooms.filter(|room| room.level.min(DARKEST_LEVEL) == level))
                .map(|room| Trace::polygon(self.placed(outline(room.hex))))
                .collect();
            if !raised.is_empty() {
                drawing.draw(raised.into_iter().collect(), self.tint(level).fill());
                legend.explain(Symbol::Wash(self.tint(DARKEST_LEVEL)), "higher ground");
            }
        }
    }

    pub(super) fn tint(&self, level: u8) -> Ink {
        let ground = self.key.atlas.habitat().palette.ground;
        let depth = f32::from(level.min(DARKEST_LEVEL)) / f32::from(DARKEST_LEVEL);
        // Even basalt must be paler than the sea, in black and white.
        let pale = ground.shade((1.0 - 0.62 * depth) / ground.0.max_element().max(0.01));
        Ink::hex(pale.srgb()).wash(0.13 + 0.27 * depth)
    }

    /// The treads of the stairs that lead up from a room.
    pub(super) fn stairs(&self, drawing: &mut Drawing, site: Site, legend: &mut Legend) {
        let (atlas, hex) = (self.key.atlas, site.room.hex);
        let leads_up = |side: &Side| {
            atlas.join(hex, *side) == Join::Stairs
                && atlas.floor(hex + side.step()) > atlas.floor(hex)
        };
        for side in site.room.exits.iter().filter(leads_up) {
            let tread = |step: i8| {
                let middle = centre(hex) + side.midpoint() + side.outward() * f32::from(step) * 0.8;
                let half = side.outward().perp() * OPENING_RADIUS * (0.7 + 0.12 * f32::from(step));
                Trace::line(self.placed([middle - half, middle + half]))
            };
            drawing.draw((-2..=2).map(tread).collect(), Ink::BLACK.pen(0.4));
            legend.explain(Symbol::Stairs, "stairs, wider at the top");
        }
    }

    /// Ropes, causeways and pontoons. The other passages are signs.
    pub(super) fn long_passages(&self, drawing: &mut Drawing, legend: &mut Legend) {
        for crossing in self.key.crossings() {
            let (dashes, words) = match crossing.passage.kind {
                _ if crossing.span == Span::Rope => (Dashes::Rope, "rope"),
                PassageKind::Causeway => (Dashes::Causeway, "causeway, at low tide"),
                PassageKind::Pontoon => (Dashes::Pontoon, "pontoons, at high tide"),
                _ => continue,
            };
            let course = match dashes {
                Dashes::Rope => self.key.atlas.masts(crossing).to_vec(),
                _ => crossing.course(),
            };
            drawing.draw(
                Trace::line(self.placed(course)),
                Symbol::Line(dashes).style(),
            );
            legend.explain(Symbol::Line(dashes), words);
        }
    }
}

impl IslandListing<'_> {
    pub(super) fn crossings(&self) -> impl Iterator<Item = Crossing> {
        (0..self.atlas.island.passages.len()).map(|index| self.atlas.crossing(index))
    }

    pub(super) fn turns_tide(&self, hex: Hex) -> bool {
        (self.atlas.island.tablets.iter()).any(|it| it.room == hex && it.turns_tide)
    }

    /// The sign of a passage, its place, and its words in the legend.
    pub(super) fn passage_sign(&self, crossing: Crossing) -> Option<(Symbol, Vec2, &'static str)> {
        let passage = crossing.passage;
        let [from, to] = [passage.from, passage.to].map(centre);
        let (side, at) = match crossing.span {
            Span::Gap(side) => (side, from.midpoint(to)),
            Span::Rope => {
                let nearness = |side: &Side| side.outward().dot(to - from);
                let side = Sides::ALL
                    .iter()
                    .max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
                (side?, self.atlas.masts(crossing)[0])
            }
            Span::Strand(_) => return None,
        };
        match passage.kind {
            PassageKind::Ledge => Some((Symbol::Ledge(side), at, "ledge, one way")),
            PassageKind::Shortcut => {
                Some((Symbol::Shortcut(side), at, "shortcut, opened this way"))
            }
            PassageKind::Secret => Some((Symbol::Secret, at, "secret way")),
            _ => None,
        }
    }

    /// Sentences on a room's passages, its bell, its challenge and its ground.
    pub(super) fn route_sentences(&self, site: Site) -> Vec<String> {
        let hex = site.room.hex;
        let passages = self
            .atlas
            .crossings(hex)
            .filter_map(|it| self.tell_of(it, hex));
        let bell = self
            .bells
            .contains(&hex)
            .then_some("A bell turns the tide.");
        let ground = site
            .layout
            .interior
            .underfoot
            .first()
            .map(|it| ground_words(it.kind));
        let others = (site
            .room
            .challenge
            .as_ref()
            .map(|it| challenge_words(it.kind))
            .into_iter())
        .chain(ground)
        .chain(bell)
        .chain(
            self.turns_tide(hex)
                .then_some("Taking the tablet turns the tide."),
        );
        others.map(str::to_owned).chain(passages).collect()
    }

    fn tell_of(&self, Crossing { passage, span, .. }: Crossing, hex: Hex) -> Option<String> {
        let is_first = passage.from == hex;
        let other = self.number(if is_first { passage.to } else { passage.from });
        let thing = if span == Span::Rope {
            "rope"
        } else {
            "shortcut"
        };
        Some(match passage.kind {
            PassageKind::Ledge if is_first => format!("A ledge drops to {other}."),
            PassageKind::Shortcut if is_first => format!("A {thing} to {other} opens here."),
            PassageKind::Shortcut => format!("A {thing} to {other} opens from there."),
            PassageKind::Secret => format!("A cairn marks a secret way to {other}."),
            kind => format!(
                "{} to {other}, at {} tide.",
                capitalised(kind.name()),
                kind.tide()?
            ),
        })
    }
}

fn challenge_words(kind: ChallengeKind) -> &'static str {
    match kind {
        ChallengeKind::Ambush => "An ambush seals the room, and guards the prize.",
        ChallengeKind::FalseTablet => "A false tablet springs an ambush.",
        ChallengeKind::Boulder => "Boulders in their hollows open the cage.",
        ChallengeKind::TimedGate => "A far plate opens the cage for a moment.",
        ChallengeKind::TrapRun => "Spikes rise in turn before the prize.",
        ChallengeKind::FallingFloor => "Runes on a falling floor open the cage.",
        ChallengeKind::Thief => "A thief has the prize, and runs.",
        ChallengeKind::Lure => "A boar must break the posts to open the cage.",
        ChallengeKind::Gongs => "The gongs must all ring at once.",
        ChallengeKind::Sequence => "Plates must be trodden in the order shown.",
        ChallengeKind::Vigil => "The ring must be held while totems spit.",
    }
}

fn ground_words(kind: Footing) -> &'static str {
    match kind {
        Footing::Vines => "Vines cling until cut.",
        Footing::Quicksand => "Quicksand.",
        Footing::Mud | Footing::LilyPad => "Deep mud.",
        Footing::Ice => "Slick ice.",
        Footing::Lean => "Gravity leans.",
    }
}
