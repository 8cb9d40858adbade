//! Puts a dungeon together from its design.

use bevy::math::Vec3;

use super::{
    Design, Dungeon, Fixing, Mover, Room, RoomId, Rungs, halls,
    limits::DesignError,
    openings::{self, HALF_ROOM_METRES},
    plan::{
        Chain, Fill, Inscription, LeverPlan, Look, MoverPlan, Piece, Point, Prize, Prop, RoomPlan,
        RungsPlan,
    },
    shell,
};
use crate::{
    files::{Assets, Exactly, Faults, TextFile},
    matter::{CELL_METRES, Walls},
};

const LINK_METRES: f32 = 0.6;
const LINK_KILOGRAMS: f32 = 6.0;
const GRUB_METRES: f32 = 0.22;
const GRUB_KILOGRAMS: f32 = 4.0;
const SPIKE_METRES: f32 = 0.55;
const ARC_PIECE_METRES: f32 = 0.9;

impl Dungeon {
    #[cfg(any(test, feature = "peers"))]
    pub fn alchemist() -> Self {
        let assets = Assets::built_in();
        Self::read(Design::alchemist_file(&assets), &assets)
            .expect("the tests check the built-in assets")
    }

    /// From a record or a layout.
    pub fn read(file: &TextFile, assets: &Assets) -> Result<Self, Faults> {
        Self::assemble(Design::read(file, assets)?).map_err(|error| file.fault(error))
    }

    pub fn assemble(design: Design) -> Result<Self, DesignError> {
        let layout = &design.layout;
        layout.check()?;
        let mut dungeon = Self {
            design: design.clone(),
            rooms: Vec::new(),
            rungs: Vec::new(),
            spikes: Vec::new(),
            shutters: Vec::new(),
            movers: Vec::new(),
            fills: Vec::new(),
            levers: Vec::new(),
            prizes: Vec::new(),
            inscriptions: Vec::new(),
            walls: Walls::solid(Vec3::ZERO, Vec3::ONE, CELL_METRES),
        };
        for placement in &layout.rooms {
            dungeon.add_room(design.plan(&placement.plan)?, *placement.at)?;
        }
        dungeon
            .rooms
            .extend(layout.halls.iter().copied().map(halls::carve));
        dungeon.check()?;
        for (room, &hall) in (layout.rooms.len()..).zip(&layout.halls) {
            halls::fit_out(&mut dungeon, room, hall);
        }
        dungeon.face_the_rock();
        dungeon.lay_walls();
        Ok(dungeon)
    }

    fn add_room(&mut self, plan: &RoomPlan, middle: Vec3) -> Result<(), DesignError> {
        plan.check()?;
        if middle % CELL_METRES != Vec3::ZERO {
            return Err(DesignError::OffGrid(plan.title.clone(), middle));
        }
        let (id, placed) = (RoomId(self.rooms.len()), |point: Point| {
            Point(*point + middle)
        });
        let fixtures = plan.fixtures.iter().flat_map(|piece| {
            piece
                .solids()
                .map(|solid| (solid.moved(middle), piece.look(), piece.colour()))
        });
        let mut room = Room {
            title: plan.title.clone(),
            middle,
            stone: plan.stone,
            hollows: plan
                .hollows
                .iter()
                .flat_map(Piece::solids)
                .map(|solid| solid.moved(middle))
                .collect(),
            shell: Vec::new(),
            fixtures: fixtures.collect(),
            props: plan
                .props
                .iter()
                .map(|&prop| Prop {
                    at: placed(prop.at),
                    ..prop
                })
                .collect(),
            features: plan.features.clone(),
        };
        for &opening in &plan.openings {
            openings::add(self, &mut room, opening);
        }
        self.rooms.push(room);

        self.rungs
            .extend(plan.rungs.iter().flat_map(|&rungs| runs(rungs, middle)));
        self.spikes.extend(plan.spikes.iter().map(|&face| {
            let (out, wide) = (
                face.vector(),
                (1.0 - face.vector().abs()) * HALF_ROOM_METRES,
            );
            let [tips, roots] =
                [SPIKE_METRES, 0.0].map(|deep| middle + out * (HALF_ROOM_METRES - deep));
            ([tips.min(roots) - wide, tips.max(roots) + wide], face)
        }));
        self.levers
            .extend(plan.levers.iter().map(|&lever| LeverPlan {
                at: placed(lever.at),
                ..lever
            }));
        self.prizes.extend(plan.prizes.iter().map(|prize| {
            (
                Prize {
                    at: placed(prize.at),
                    ..prize.clone()
                },
                None,
            )
        }));
        self.inscriptions
            .extend(plan.inscriptions.iter().map(|words| {
                (
                    Inscription {
                        at: placed(words.at),
                        ..words.clone()
                    },
                    None,
                )
            }));
        self.fills.extend(plan.fills.iter().map(|&fill| {
            let [a, b] = fill.corners.map(placed);
            let (corners, charm) = ([a.min(*b), a.max(*b)].map(Point), fill.charm.map(placed));
            (
                id,
                Fill {
                    corners: Exactly(corners),
                    charm,
                    ..fill
                },
            )
        }));
        self.movers.extend(
            plan.chains
                .iter()
                .flat_map(|&chain| links(chain, id, middle)),
        );
        self.movers
            .extend(plan.grubs.iter().map(|&at| grub(id, *placed(at))));
        for mover in &plan.movers {
            for &at in [&mover.at].into_iter().chain(&mover.also_at) {
                self.add_mover(mover, id, *placed(at));
            }
        }
        Ok(())
    }

    fn add_mover(&mut self, plan: &MoverPlan, room: RoomId, at: Vec3) {
        let carrier = Some(self.movers.len());
        self.prizes
            .extend(plan.prizes.iter().map(|prize| (prize.clone(), carrier)));
        self.inscriptions.extend(
            plan.inscriptions
                .iter()
                .map(|words| (words.clone(), carrier)),
        );
        self.movers.push(Mover {
            room,
            at,
            fixing: Fixing::Mount(plan.mount),
            kilograms: plan.kilograms.0,
            reach: plan.pieces.iter().map(Piece::reach).fold(0.0, f32::max),
            pieces: plan.pieces.clone(),
            props: plan.props.clone(),
        });
    }

    /// In whole metres.
    pub fn bounds(&self) -> [Vec3; 2] {
        let rooms = self.rooms.iter().map(Room::bounds);
        rooms.fold([Vec3::MAX, Vec3::MIN], |[min, max], [low, high]| {
            [min.min(low.floor()), max.max(high.ceil())]
        })
    }

    fn face_the_rock(&mut self) {
        let owned = self.rooms.iter().enumerate();
        let owned =
            owned.flat_map(|(owner, room)| room.hollows.iter().map(move |hollow| (owner, hollow)));
        let (owners, hollows): (Vec<_>, Vec<_>) = owned.unzip();
        let shells: Vec<_> = (0..hollows.len())
            .map(|index| shell::walls_of(index, &hollows))
            .collect();
        for (owner, shell) in owners.into_iter().zip(shells) {
            self.rooms[owner].shell.extend(shell);
        }
    }

    fn lay_walls(&mut self) {
        let [min, max] = self.bounds();
        self.walls = Walls::solid(min, max, CELL_METRES);
        let hollows = self.rooms.iter().flat_map(|room| &room.hollows);
        let fixtures = self.rooms.iter().flat_map(|room| &room.fixtures);
        let solids = hollows
            .map(|solid| (solid, true))
            .chain(fixtures.map(|(solid, ..)| (solid, false)));
        for (solid, open) in solids {
            self.walls
                .set([solid.min, solid.max], open, |point| solid.contains(point));
        }
    }
}

fn runs(plan: RungsPlan, middle: Vec3) -> Vec<Rungs> {
    match plan {
        RungsPlan::Line { from, to, on } => vec![Rungs {
            ends: [*from + middle, *to + middle],
            out: -on.vector(),
        }],
        RungsPlan::Arc { from, to, about } => {
            let count = (from.distance(*to) / ARC_PIECE_METRES).ceil();
            let spoke = |piece: f32| (*from - *about).slerp(*to - *about, piece / count);
            let run = |piece: u32| {
                let spokes = [piece, piece + 1].map(|end| spoke(end as f32));
                Rungs {
                    ends: spokes.map(|spoke| middle + *about + spoke),
                    out: -(spokes[0] + *about)
                        .midpoint(spokes[1] + *about)
                        .normalize_or(Vec3::Y),
                }
            };
            (0..count as u32).map(run).collect()
        }
    }
}

pub(super) fn link_count(chain: Chain) -> usize {
    (chain.from.distance(*chain.to) / LINK_METRES).round() as usize
}

fn links(chain: Chain, room: RoomId, middle: Vec3) -> impl Iterator<Item = Mover> {
    let count = link_count(chain);
    let half = (*chain.to - *chain.from) / (2 * count) as f32;
    (0..count).map(move |rank| Mover {
        room,
        at: middle + *chain.from + half * (2 * rank + 1) as f32,
        fixing: Fixing::Link { half, rank },
        kilograms: LINK_KILOGRAMS,
        reach: half.length(),
        pieces: Vec::new(),
        props: Vec::new(),
    })
}

fn grub(room: RoomId, at: Vec3) -> Mover {
    Mover {
        room,
        at,
        fixing: Fixing::Grub,
        kilograms: GRUB_KILOGRAMS,
        reach: GRUB_METRES,
        pieces: vec![Piece::ball(GRUB_METRES, Look::Unseen)],
        props: Vec::new(),
    }
}
