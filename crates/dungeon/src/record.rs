//! A dungeon's whole design, read from assets or from a record.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    ops::Range,
};

use bevy::math::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_assets::Assets;
use tumbletide_base::{
    files::{
        Faults, Format, Name, TextFile, UnknownName, looks_like_record, read_record, write_record,
    },
    seed::Seed,
};
use tumbletide_tables::Tables;

use super::{
    RoomId, Settings,
    plan::{
        Dressing, Effect, Gain, Handle, Installation, Layout, Mechanism, Moment, Orientation,
        Placement, Prize, PrizeKind, RoomPlan,
    },
};

/// Rises whenever the same command would write another dungeon.
const GENERATOR: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Design {
    format: String,
    version: u32,
    generator: u32,
    /// For a dungeon that was drawn, it seeds only the creatures and the ornaments.
    pub seed: Seed,
    pub inputs: Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    pub layout: Layout,
    plans: BTreeMap<Name, RoomPlan>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub mechanisms: BTreeMap<Name, Mechanism>,
}

impl Design {
    pub const FORMAT: Format = Format {
        name: "tumbletide-dungeon",
        version: 2,
    };

    /// A TOML file with any of these is a layout.
    pub const LAYOUT_KEYS: [&str; 2] = ["start", "halls"];

    pub fn alchemist_file(assets: &Assets) -> &TextFile {
        Self::built_in_file(assets, "alchemist")
    }

    pub(super) fn built_in_file<'a>(assets: &'a Assets, name: &str) -> &'a TextFile {
        let found = assets.folder("dungeons").find(|it| it.0.as_str() == name);
        found
            .expect("it is built in, and a folder can only replace it")
            .1
    }

    /// Reads a record, or a layout and the plans that it names.
    pub fn read(file: &TextFile, assets: &Assets) -> Result<Self, Faults> {
        if looks_like_record(file) {
            read_record(file, Self::FORMAT)
        } else {
            Self::from_layout(file, assets)
        }
    }

    fn from_layout(file: &TextFile, assets: &Assets) -> Result<Self, Faults> {
        let layout: Layout = file.parse_toml()?;
        let (mut plans, mut faults) = (BTreeMap::new(), Faults::default());
        let (tables, seed) = (assets.tables()?, Seed::from(0));
        let rooms = layout.rooms.iter().map(|room| &room.plan);
        let names: BTreeSet<_> = rooms
            .chain(layout.links.iter().map(|link| &link.plan))
            .collect();
        for name in names {
            let found = assets.folder("rooms").find(|(known, _)| *known == name);
            let plan = found.ok_or_else(|| {
                let known = assets.folder("rooms").map(|(known, _)| known.as_str());
                let unknown = UnknownName::new("room", name.as_str(), known);
                match quoted(&file.text, name) {
                    Some(offset) => file.fault_at(offset..offset, unknown),
                    None => file.fault(unknown),
                }
            });
            let plan = faults.absorb(
                plan.and_then(|(_, file)| RoomPlan::parse(file)?.inscribed(file, &tables, seed)),
            );
            plans.extend(plan.map(|mut plan| {
                // A dungeon with a hand-made layout is proved as a whole, and needs no
                // declarations.
                plan.prefab.take_if(|_| !layout.is_grid());
                (name.clone(), plan)
            }));
        }
        faults.or(Self::new(seed, Settings::default(), layout, plans))
    }

    pub(super) fn new(
        seed: Seed,
        inputs: Settings,
        layout: Layout,
        plans: BTreeMap<Name, RoomPlan>,
    ) -> Self {
        Self {
            format: Self::FORMAT.name.to_owned(),
            version: Self::FORMAT.version,
            generator: GENERATOR,
            seed,
            inputs,
            notes: None,
            layout,
            plans,
            mechanisms: BTreeMap::new(),
        }
    }

    /// Adds a mechanism's rooms to the layout, with its first room at a point.
    pub(super) fn install(
        &mut self,
        (name, mechanism): (&Name, &Mechanism),
        at: Vec3,
        turn: Orientation,
    ) -> &mut Installation {
        if !self.mechanisms.contains_key(name) {
            let mut kept = mechanism.clone();
            let names = (0..).map(|room| Mechanism::plan_name(name, room));
            self.plans.extend(names.zip(kept.rooms.drain(..)));
            self.mechanisms.insert(name.clone(), kept);
        }
        let first_room = self.layout.rooms.len();
        self.layout
            .rooms
            .extend((0..mechanism.room_count()).map(|room| {
                let middle = at + turn.vector(mechanism.middle(room));
                Placement::new(&Mechanism::plan_name(name, room), middle, turn)
            }));
        self.layout.mechanisms.push_mut(Installation {
            mechanism: name.clone(),
            first_room,
            walled: Vec::new(),
        })
    }

    pub fn mechanism(&self, name: &Name) -> Result<&Mechanism, UnknownName> {
        let known = self.mechanisms.keys().map(Name::as_str);
        (self.mechanisms.get(name))
            .ok_or_else(|| UnknownName::new("mechanism", name.as_str(), known))
    }

    /// A mechanism with its rooms, as its file had it.
    pub fn whole_mechanism(&self, name: &Name) -> Result<Mechanism, UnknownName> {
        let mut mechanism = self.mechanism(name)?.clone();
        let plans = (0..mechanism.room_count())
            .map(|room| self.plan(&Mechanism::plan_name(name, room)).cloned());
        mechanism.rooms = plans.collect::<Result<_, _>>()?;
        Ok(mechanism)
    }

    /// The index of the layout's mechanism that a room is part of.
    pub fn installation_of(&self, room: RoomId) -> Option<usize> {
        (self.layout.mechanisms.iter()).position(|it| self.rooms_of(it).contains(&room.0))
    }

    /// Whether a room is a mechanism's tank or silo, which no declared way leads into.
    fn is_sealed(&self, room: RoomId) -> bool {
        let sealed = self.installation_of(room).and_then(|index| {
            let mechanism = self
                .mechanisms
                .get(&self.layout.mechanisms[index].mechanism)?;
            let place = Name::new(&self.plans.get(&self.layout.rooms[room.0].plan)?.title);
            Some(mechanism.declares.ways.iter().all(|way| way.to != place))
        });
        sealed == Some(true)
    }

    /// How many of the rooms in a list count as explored, and how many could.
    pub fn explored<'a>(&self, entered: impl IntoIterator<Item = &'a RoomId>) -> [usize; 2] {
        let rooms = self.layout.rooms.len();
        let counts = |room: &RoomId| room.0 < rooms && !self.is_sealed(*room);
        [
            entered.into_iter().copied().filter(counts).count(),
            (0..rooms).map(RoomId).filter(counts).count(),
        ]
    }

    pub fn rooms_of(&self, installation: &Installation) -> Range<usize> {
        (self.mechanisms.get(&installation.mechanism)).map_or(0..0, |it| installation.rooms(it))
    }

    pub fn plans(&self) -> impl Iterator<Item = (&Name, &RoomPlan)> {
        self.plans.iter()
    }

    /// A room's dressings for all eras: its plan's, and then its own.
    pub fn dressings_of<'a>(&'a self, room: &'a Placement) -> impl Iterator<Item = &'a Dressing> {
        let plan = self.plans.get(&room.plan).into_iter();
        plan.flat_map(|plan| &plan.dressings).chain(&room.dressings)
    }

    /// Every handle that some era has.
    pub fn handles(&self) -> impl Iterator<Item = &Handle> {
        self.layout.rooms.iter().flat_map(|room| {
            let drawn = self.plans.get(&room.plan).map(|it| &it.handles);
            let dressed = self.dressings_of(room).map(|it| &it.handles);
            drawn.into_iter().chain(dressed).flatten()
        })
    }

    /// Every prize in the dungeon, in any era.
    pub fn prizes(&self) -> impl Iterator<Item = &Prize> {
        self.layout.rooms.iter().flat_map(|room| {
            let drawn = self
                .plans
                .get(&room.plan)
                .map(|it| (&it.prizes, &it.movers));
            let dressed = self.dressings_of(room).map(|it| (&it.prizes, &it.movers));
            drawn
                .into_iter()
                .chain(dressed)
                .flat_map(|(prizes, movers)| {
                    let carried = movers.iter().flat_map(|mover| &mover.prizes);
                    prizes.iter().chain(carried)
                })
        })
    }

    /// Whether some deed that is yet to be done needs a tool.
    pub fn has_use_for(&self, tool: PrizeKind, moment: &Moment) -> bool {
        self.handles().any(|handle| {
            matches!(&handle.does, Effect::Change(name) if !moment.changes.contains(name))
                && handle.needs.iter().any(|it| it.has == Gain::Taken(tool))
        })
    }

    /// Whether it has a winding key.
    pub fn is_machine(&self) -> bool {
        self.prizes().any(|prize| prize.kind == PrizeKind::Key)
    }

    /// The title from a dressing that applies at all times, or else the plan's title.
    pub fn room_title(&self, room: RoomId) -> &str {
        let Some(placement) = self.layout.rooms.get(room.0) else {
            return "hall";
        };
        let lasting = self
            .dressings_of(placement)
            .filter(|it| it.when.is_always());
        let given = lasting
            .filter_map(|dressing| dressing.title.as_deref())
            .last();
        (given.or_else(|| Some(&self.plans.get(&placement.plan)?.title))).unwrap_or_default()
    }

    pub fn title_of(&self, kind: PrizeKind) -> &str {
        let first = self.prizes().find(|prize| prize.kind == kind);
        first.map_or(kind.title(), Prize::title)
    }

    pub fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        write_record(sink, self)
    }

    pub fn plan(&self, name: &Name) -> Result<&RoomPlan, UnknownName> {
        let known = self.plans.keys().map(Name::as_str);
        self.plans
            .get(name)
            .ok_or_else(|| UnknownName::new("room", name.as_str(), known))
    }
}

impl RoomPlan {
    pub fn parse(file: &TextFile) -> Result<Self, Faults> {
        let plan: Self = file.parse_toml()?;
        plan.check().map_err(|error| file.fault(error))?;
        Ok(plan)
    }

    /// Rolls the text of each inscription. A record holds what was rolled.
    pub fn inscribed(
        mut self,
        file: &TextFile,
        tables: &Tables,
        seed: Seed,
    ) -> Result<Self, Faults> {
        let dressed = self.dressings.iter_mut();
        let lists = [(&mut self.inscriptions, &mut self.movers)]
            .into_iter()
            .chain(dressed.map(|it| (&mut it.inscriptions, &mut it.movers)));
        let all = lists.flat_map(|(own, movers)| {
            let carried = movers.iter_mut().flat_map(|mover| &mut mover.inscriptions);
            own.iter_mut().chain(carried)
        });
        for (place, words) in (0..).zip(all) {
            let seed = seed.named(&self.title).after(place);
            words.text = tables
                .prompt_of(tables.prepare(&words.text))
                .roll(seed)
                .map_err(|faults| {
                    let offset = file.text.find(&words.text).unwrap_or(0);
                    file.fault_at(
                        offset..offset,
                        format_args!("in this inscription, {faults}"),
                    )
                })?;
        }
        Ok(self)
    }
}

/// Where a name first stands in quotes.
fn quoted(text: &str, name: &Name) -> Option<usize> {
    let text = text.to_ascii_lowercase();
    let find = |quote: &str| text.find(&[quote, name.as_str(), quote].concat());
    find("\"").or_else(|| find("'"))
}

impl Mechanism {
    pub fn parse(file: &TextFile) -> Result<Self, Faults> {
        let mechanism: Self = file.parse_toml()?;
        mechanism.check().map_err(|error| file.fault(error))?;
        Ok(mechanism)
    }
}
