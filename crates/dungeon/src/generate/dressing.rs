//! Gives each room of a tumbling dungeon its builders' stone and style, the marks of its history, and
//! what lies in its niche.

use bevy::math::Vec3;
use tumbletide_base::{files::Number, seed::Stream};

use super::{
    Unmakeable,
    history::{Story, StoryRoller, Stratum, Style, in_niche},
    layers::Decorator,
    site::Site,
};
use crate::{
    Face,
    plan::{
        BayStyle, Downs, Dressing, Element, Layout, Niche, Piece, Point, PrizeKind, Purpose,
        RoomPlan, WandererKind,
    },
};

/// The shares of the mechanisms that the successors settled and that the calamity struck. Each takes
/// those nearest to where it began.
const SETTLED_SHARE: f32 = 0.4;
const STRICKEN_SHARE: f32 = 0.35;
const CARVING_CHANCE: f64 = 0.4;
/// How much of a later layer's colour the builders' stone takes.
const STAIN_SHARE: f32 = 0.15;
const RIB_INSET_METRES: f32 = 0.25;
const KEY_FINDING: &str =
    "You lift the winding key from its stand. Now the house turns when you say.";

/// Each list and number here stands for mechanisms, by their indices in the site.
pub(super) struct Dresser<'a> {
    site: &'a Site<'a>,
    story: &'a Story,
    style: Style,
    vault: usize,
    settled: Vec<usize>,
    stricken: Vec<usize>,
    lamplit: Vec<usize>,
    timetable: Option<usize>,
}

impl<'a> Dresser<'a> {
    pub fn new(
        site: &'a Site<'a>,
        vault: usize,
        (story, roller): (&'a Story, &mut StoryRoller),
        layout: &Layout,
        stream: &mut Stream,
    ) -> Result<Self, Unmakeable> {
        let all = || 0..site.laid.len();
        let mut spread = |share: f32| {
            let (from, mut nearest) = (
                site.laid[stream.below(all().len())].cell,
                all().collect::<Vec<_>>(),
            );
            nearest.sort_by_key(|&it| site.laid[it].cell.distance_squared(from));
            nearest.truncate((all().len() as f32 * share).ceil() as usize);
            nearest
        };
        let lamps = layout
            .wanderers
            .iter()
            .filter(|it| it.kind == WandererKind::Lamp);
        let lit: Vec<_> = lamps.flat_map(|it| &it.route).collect();
        let is_junction = |&it: &usize| site.laid[it].named.1.purpose == Purpose::Junction;
        let shown = site.laid[vault]
            .named
            .1
            .niche
            .map_or(Face::MinusY, |it| it.on);
        roller.set("floor", site.laid[vault].turn.face(shown).title());
        Ok(Self {
            style: roller.style_of(&story.builders)?,
            settled: spread(SETTLED_SHARE),
            stricken: spread(STRICKEN_SHARE),
            lamplit: all()
                .filter(|&it| lit.contains(&&Point(site.laid[it].origin())))
                .collect(),
            timetable: all()
                .find(is_junction)
                .filter(|_| !layout.wanderers.is_empty()),
            site,
            story,
            vault,
        })
    }

    /// Dresses one of the rooms of one of the site's mechanisms.
    pub fn dress(
        &self,
        (laid, room): (usize, usize),
        roller: &mut StoryRoller,
        stream: &mut Stream,
    ) -> Result<Dressing, Unmakeable> {
        let (story, mechanism) = (self.story, self.site.laid[laid].named.1);
        let plan = &mechanism.rooms[room];
        let spare = self.site.spare_doors(laid);
        let doors = mechanism.doors.iter().enumerate();
        let used = doors.filter(|it| spare.iter().all(|door| door.1 != it.0));
        let doors: Vec<_> = used.map(|(_, door)| door.face).collect();
        let (architecture, windows) = self.architecture(plan, &doors, stream);
        let mut panels = mechanism.panels[room].clone();
        panels.retain(|panel| !doors.contains(&panel.on) && !windows.contains(&panel.on));
        stream.shuffle(&mut panels);
        let mut decorator = Decorator::new(self.site.laid[laid].turn, panels);
        if self.lamplit.contains(&laid) {
            decorator.inscribe(roller.tell("Hidden runes")?, true);
        }
        let layers = [
            (&story.builders, true, 3),
            (&story.successors, self.settled.contains(&laid), 3),
            (&story.calamity, self.stricken.contains(&laid), 4),
        ];
        let layers: Vec<(&Stratum, _, _)> = layers.into_iter().filter(|layer| layer.1).collect();
        let top = layers[layers.len() - 1].0;
        if stream.chance(CARVING_CHANCE) {
            decorator.inscribe(roller.tell_of(top, "Stratum carving")?, false);
        }
        // The latest layer goes first, so that it is the one seen where there is little space.
        for &(stratum, _, count) in layers.iter().rev() {
            decorator.ornament(stratum, count, stream);
        }
        let epithet = roller.tell_of(top, "Stratum epithet")?;
        let mut dressing = Dressing {
            title: (laid != 0).then(|| format!("{epithet} {}", plan.title)),
            stone: Some(
                plan.stone
                    .mix(story.builders.stone, 0.6)
                    .mix(top.stone, STAIN_SHARE),
            ),
            light: Some(story.builders.glow),
            architecture,
            ..decorator.dressing
        };
        if let Some(niche) = mechanism.niche.filter(|_| room == 0) {
            let niche = Niche {
                at: niche.at,
                on: niche.on,
                reach: Downs::default(),
            };
            dressing.prizes.push(match laid {
                0 => in_niche(niche, PrizeKind::Key, KEY_FINDING.to_owned()),
                _ if laid == self.vault => story.relic(niche),
                _ if Some(laid) == self.timetable => in_niche(
                    niche,
                    PrizeKind::Timetable,
                    roller.tell("Timetable finding")?,
                ),
                _ => roller.treasure(niche)?,
            });
        }
        Ok(dressing)
    }

    /// The builders' carving for each face of a room, and the faces that it gives windows.
    fn architecture(
        &self,
        plan: &RoomPlan,
        doors: &[Face],
        stream: &mut Stream,
    ) -> (Vec<Element>, Vec<Face>) {
        let mut faces = Face::ROUND.to_vec();
        stream.shuffle(&mut faces);
        let is_flat =
            |face: &Face| !doors.contains(face) && plan.plates.iter().all(|it| it.on != *face);
        let windows: Vec<_> = faces.into_iter().filter(is_flat).take(2).collect();
        let bays = Face::each().map(|on| {
            let style = stream
                .pick(&self.style.bays)
                .copied()
                .unwrap_or(BayStyle::Coffers);
            let style = if windows.contains(&on) {
                BayStyle::Windows
            } else {
                style
            };
            Element::Bays { on, style }
        });
        let mut elements: Vec<_> = bays.collect();
        let main = plan.hollows.iter().flat_map(Piece::solids).next();
        if let Some(main) = main.filter(|it| {
            self.style.has_ribs
                && it.faces.len() == 6
                && (it.max.x - it.max.y).abs() < 0.01
                && it.min.truncate() == -it.max.truncate()
        }) {
            elements.extend(
                [main.min.z + RIB_INSET_METRES, main.max.z - RIB_INSET_METRES].map(|z| {
                    Element::Rib {
                        at: Point(Vec3::Z * z),
                        about: Face::PlusZ,
                        half: Number(main.max.x),
                    }
                }),
            );
        }
        (elements, windows)
    }
}
