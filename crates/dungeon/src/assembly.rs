//! Puts a dungeon together from its design.

use bevy::math::Vec3;
use tumbletide_assets::Assets;
use tumbletide_base::files::{Exactly, Faults, Name, TextFile};
use tumbletide_matter::{CELL_METRES, Cave};

use super::{
    Design, Dungeon, Fixing, Mover, Room, RoomId, Rungs, architecture,
    buckets::Buckets,
    convex::HAIR,
    halls,
    limits::DesignError,
    machine::Machine,
    openings::{self, HALF_ROOM_METRES},
    plan::{
        Catch, Chain, Fill, GatePlan, Look, Moment, MoverPlan, NeedPlan, PITCH_METRES, Piece,
        Placement, PlatePlan, Point, RoomPlan, RungsPlan,
    },
    shell,
};

const LINK_KILOGRAMS: f32 = 6.0;
const GRUB_METRES: f32 = 0.22;
const GRUB_KILOGRAMS: f32 = 4.0;
const SPIKE_METRES: f32 = 0.55;
const ARC_PIECE_METRES: f32 = 0.9;

/// Gates and plates, which are joined up once every room is in place.
struct Unlinked {
    gates: Vec<GatePlan>,
    plates: Vec<PlatePlan>,
}

impl Unlinked {
    fn take_from(&mut self, plan: &mut RoomPlan, middle: Vec3) {
        for mut gate in plan.gates.drain(..) {
            gate.at.0 += middle;
            if let Some(NeedPlan::Handles(handles)) = &mut gate.needs {
                for handle in handles {
                    handle.at.0 += middle;
                }
            }
            self.gates.push(gate);
        }
        for mut plate in plan.plates.drain(..) {
            plate.at.0 += middle;
            self.plates.push(plate);
        }
    }
}

impl Dungeon {
    pub fn alchemist() -> Self {
        Self::built_in("alchemist")
    }

    /// The name must be that of a built-in layout.
    pub fn built_in(name: &str) -> Self {
        let assets = Assets::built_in();
        Self::read(Design::built_in_file(&assets, name), &assets)
            .expect("the tests check the built-in assets")
    }

    /// Reads a dungeon from a JSON record or a TOML layout, and assembles it.
    pub fn read(file: &TextFile, assets: &Assets) -> Result<Self, Faults> {
        Self::assemble(Design::read(file, assets)?).map_err(|error| file.fault(error))
    }

    /// Assembles the dungeon as the player first finds it: in their own era, with no changes made.
    pub fn assemble(design: Design) -> Result<Self, DesignError> {
        Self::assemble_at(design, Moment::default())
    }

    pub fn assemble_at(design: Design, moment: Moment) -> Result<Self, DesignError> {
        design.check()?;
        let layout = &design.layout;
        let mut dungeon = Self {
            design: design.clone(),
            moment,
            rooms: Vec::new(),
            room_buckets: Buckets::default(),
            rungs: Vec::new(),
            spikes: Vec::new(),
            shutters: Vec::new(),
            shutter_floors: std::sync::OnceLock::new(),
            movers: Vec::new(),
            fills: Vec::new(),
            levers: Vec::new(),
            prizes: Vec::new(),
            inscriptions: Vec::new(),
            handles: Vec::new(),
            sights: Vec::new(),
            denizens: Vec::new(),
            is_machine: design.is_machine(),
            machine: Machine::default(),
            walls: Cave::solid(Vec3::ZERO, Vec3::ONE, CELL_METRES),
        };
        let mut unlinked = Unlinked {
            gates: layout.gates.clone(),
            plates: Vec::new(),
        };
        for placement in &layout.rooms {
            dungeon.place(placement, &mut unlinked)?;
        }
        dungeon
            .rooms
            .extend(layout.halls.iter().copied().map(halls::carve));
        for link in &layout.links {
            if link.when.is(&dungeon.moment) {
                dungeon.place(
                    &Placement::new(&link.plan, *link.at, link.turn),
                    &mut unlinked,
                )?;
            }
        }
        dungeon.check_span()?;
        dungeon.room_buckets = Buckets::of(dungeon.rooms.iter().map(Room::bounds), 2.0 * HAIR);
        dungeon.check()?;
        for (room, &hall) in (layout.rooms.len()..).zip(&layout.halls) {
            halls::fit_out(&mut dungeon, room, hall);
        }
        dungeon.machine = Machine::link(&dungeon, unlinked.gates, &unlinked.plates)?;
        dungeon.face_the_rock();
        dungeon.lay_walls();
        Ok(dungeon)
    }

    fn place(&mut self, placement: &Placement, unlinked: &mut Unlinked) -> Result<(), DesignError> {
        let (mut plan, middle) = (self.design.plan(&placement.plan)?.clone(), *placement.at);
        for dressing in std::mem::take(&mut plan.dressings)
            .iter()
            .chain(&placement.dressings)
        {
            if dressing.when.is(&self.moment) {
                plan.put_on(dressing.clone());
            }
        }
        plan.check()?;
        if middle % CELL_METRES != Vec3::ZERO {
            return Err(DesignError::OffGrid(plan.title, middle));
        }
        plan.unfold();
        self.fit_into_mechanism(&mut plan)?;
        plan.turn(placement.turn);
        unlinked.take_from(&mut plan, middle);
        self.add_room(&plan, placement);
        self.add_contents(plan, middle);
        Ok(())
    }

    /// If the next room is part of a mechanism, walls up its spare doors, and makes the names of its
    /// plates and movers that mechanism's own.
    fn fit_into_mechanism(&self, plan: &mut RoomPlan) -> Result<(), DesignError> {
        let room = self.rooms.len();
        let Some(index) = self.design.installation_of(RoomId(room)) else {
            return Ok(());
        };
        let installation = &self.design.layout.mechanisms[index];
        let mechanism = self.design.mechanism(&installation.mechanism)?;
        for &door in &installation.walled {
            plan.wall_up(
                *mechanism.doors[door].at - mechanism.middle(room - installation.first_room),
            );
        }
        let needed = plan
            .gates
            .iter_mut()
            .filter_map(|gate| match gate.needs.as_mut()? {
                NeedPlan::Weight(name)
                | NeedPlan::Bare(name)
                | NeedPlan::Seated(name)
                | NeedPlan::Locked(name) => Some(name),
                NeedPlan::Handles(_) | NeedPlan::Drained => None,
            });
        let names = (plan.plates.iter_mut().map(|plate| &mut plate.name)).chain(
            plan.movers
                .iter_mut()
                .filter_map(|mover| mover.name.as_mut()),
        );
        for name in names.chain(needed) {
            *name = Name::new(&format!("{name} {}", index + 1));
        }
        Ok(())
    }

    fn add_room(&mut self, plan: &RoomPlan, placement: &Placement) {
        let middle = *placement.at;
        let fixtures = plan.fixtures.iter().flat_map(|piece| {
            piece
                .solids()
                .map(|solid| (solid.moved(middle), piece.look(), piece.colour()))
        });
        let (waters, fixtures): (Vec<_>, _) = fixtures.partition(|it| it.1 == Look::Water);
        let hollows = plan.hollows.iter().flat_map(Piece::solids);
        let mut room = Room {
            title: plan.title.clone(),
            middle,
            stone: plan.stone,
            walls: plan.walls.unwrap_or(Look::Masonry),
            hollows: hollows.map(|solid| solid.moved(middle)).collect(),
            shell: Vec::new(),
            fixtures,
            waters: waters.into_iter().map(|(solid, ..)| solid).collect(),
            props: plan.props.clone(),
            architecture: Vec::new(),
            features: plan.features.clone(),
        };
        for element in &plan.architecture {
            architecture::add(&mut room, element.clone());
        }
        for prop in &mut room.props {
            prop.at.0 += middle;
        }
        for &opening in &plan.openings {
            let layout = &self.design.layout;
            let beyond = middle + opening.face.vector() * PITCH_METRES / 2.0;
            let is_way = (plan.prefab.as_ref())
                .is_some_and(|prefab| prefab.way(placement.turn.drawn(opening.face)).is_some());
            let mut links = (layout.links.iter()).filter(|link| *link.at == beyond);
            // In a temporal dungeon, a blind frame marks a way that some other era has.
            let is_marked = !layout.temporal || links.clone().next().is_some();
            let is_blind =
                layout.is_grid() && is_way && !links.any(|link| link.when.is(&self.moment));
            if is_marked || !is_blind {
                openings::add(self, &mut room, opening, is_blind);
            }
        }
        self.rooms.push(room);
    }

    /// Adds the contents of the room that was added last.
    fn add_contents(&mut self, mut plan: RoomPlan, middle: Vec3) {
        let id = RoomId(self.rooms.len() - 1);
        let placed = |point: Point| Point(*point + middle);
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
        self.spikes.extend(plan.spike_beds.iter().map(|bed| {
            let [min, max] = [bed.from.min(*bed.to), bed.from.max(*bed.to)].map(|it| it + middle);
            let height = -bed.on.vector() * SPIKE_METRES;
            ([min.min(min + height), max.max(max + height)], bed.on)
        }));
        let points = (plan.levers.iter_mut().map(|it| &mut it.at))
            .chain(plan.prizes.iter_mut().map(|it| &mut it.at))
            .chain(plan.inscriptions.iter_mut().map(|it| &mut it.at))
            .chain(plan.handles.iter_mut().map(|it| &mut it.at))
            .chain(plan.sights.iter_mut().map(|it| &mut it.at))
            .chain(plan.denizens.iter_mut().map(|it| &mut it.at));
        for point in points {
            *point = placed(*point);
        }
        self.levers.extend(plan.levers);
        self.handles.extend(plan.handles);
        self.sights.extend(plan.sights);
        self.prizes
            .extend(plan.prizes.into_iter().map(|prize| (prize, None)));
        self.inscriptions
            .extend(plan.inscriptions.into_iter().map(|words| (words, None)));
        self.denizens
            .extend(plan.denizens.into_iter().map(|denizen| (id, denizen)));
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
            name: plan.name.clone(),
            run: plan.run.map(|run| *run),
            catch: plan.catch.clone().map(|catch| Catch {
                at: Point(*catch.at + self.rooms[room.0].middle),
                ..catch
            }),
        });
    }

    /// The least and greatest corners of the dungeon, rounded outwards to whole metres.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.bounds_of(&self.room_ids())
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
        self.walls = Cave::solid(min, max, CELL_METRES);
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

fn links(chain: Chain, room: RoomId, middle: Vec3) -> impl Iterator<Item = Mover> {
    let count = chain.link_count();
    let half = (*chain.to - *chain.from) / (2 * count) as f32;
    (0..count).map(move |rank| {
        let at = middle + *chain.from + half * (2 * rank + 1) as f32;
        Mover::bare(
            room,
            at,
            Fixing::Link { half, rank },
            LINK_KILOGRAMS,
            half.length(),
        )
    })
}

fn grub(room: RoomId, at: Vec3) -> Mover {
    Mover {
        pieces: vec![Piece::ball(GRUB_METRES, Look::Unseen)],
        ..Mover::bare(room, at, Fixing::Grub, GRUB_KILOGRAMS, GRUB_METRES)
    }
}
