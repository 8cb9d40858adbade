//! What a referee is told of each room. Rooms are numbered outwards from the dock.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    io::{self, Write},
};

use hexx::Hex;
use tumbletide_art::Emblem;
use tumbletide_island::{
    Atlas, Class, KeyId, Occupant, Room, Site, Topic,
    hexes::{Shown, Side},
};
use tumbletide_tables::{capitalised, counted, with_article};

use crate::{
    markdown::{Text, write_notes},
    print::Symbol,
};

pub(crate) struct IslandListing<'a> {
    pub atlas: &'a Atlas,
    /// In the order of their numbers.
    pub(super) sites: Vec<Site<'a>>,
    numbers: HashMap<Hex, u32>,
    /// The keys and tablets.
    prizes: HashMap<Hex, Vec<Symbol>>,
    pub(super) bells: HashSet<Hex>,
}

pub(super) struct Way {
    pub side: Side,
    pub to: u32,
    pub lock: Option<KeyId>,
}

impl<'a> IslandListing<'a> {
    pub fn of(atlas: &'a Atlas) -> Self {
        let hexes = atlas.island.rooms_by_number();
        let mut prizes: HashMap<_, Vec<_>> = HashMap::new();
        let keys = atlas
            .island
            .keys
            .iter()
            .map(|key| (key.room, Symbol::Key(key.id)));
        for (room, prize) in keys.chain(
            atlas
                .island
                .tablets
                .iter()
                .map(|it| (it.room, Symbol::Tablet)),
        ) {
            prizes.entry(room).or_default().push(prize);
        }
        Self {
            atlas,
            sites: hexes.iter().filter_map(|&hex| atlas.site(hex)).collect(),
            numbers: hexes.into_iter().zip(1..).collect(),
            prizes,
            bells: atlas.island.bells.iter().map(|bell| bell.room).collect(),
        }
    }

    pub(super) fn number(&self, hex: Hex) -> u32 {
        self.numbers[&hex]
    }

    pub(super) fn title(&self) -> &str {
        self.atlas.island.name.as_deref().unwrap_or("An island")
    }

    pub(super) fn subtitle(&self) -> String {
        let island = &self.atlas.island;
        format!(
            "{} of {}, with {} and {}. {} difficulty, seed {}.",
            capitalised(&format!("{} island", island.zone_name())),
            counted(island.rooms.len(), "room"),
            counted(island.keys.len(), "key"),
            counted(island.tablets.len(), "tablet"),
            capitalised(island.inputs.difficulty.name()),
            island.seed
        )
    }

    pub(super) fn prizes(&self, hex: Hex) -> &[Symbol] {
        self.prizes.get(&hex).map_or(&[], Vec::as_slice)
    }

    pub(super) fn ways(&self, room: &Room) -> impl Iterator<Item = Way> {
        room.exits.iter().map(|side| {
            let beyond = room.hex + side.step();
            Way {
                side,
                to: self.number(beyond),
                lock: (self.atlas.door_between(room.hex, beyond)).map(|(_, door)| door.key),
            }
        })
    }

    /// Whether a room is listed in the key even when the map is too small to number every room.
    pub(super) fn is_notable(&self, site: Site) -> bool {
        let room = site.room;
        room.hex == self.atlas.dock.0
            || room.notes.is_some()
            || is_landmark(site)
            || !self.prizes(room.hex).is_empty()
    }

    /// Sentences on a room's doors, prizes and dwellers, and then on the words that are found
    /// there. Spawns of the classes after `least` are left out.
    pub(super) fn sentences(&self, site: Site, least: Class) -> Vec<String> {
        let (atlas, hex) = (self.atlas, site.room.hex);
        let mut lines = Vec::new();
        if hex == atlas.dock.0 {
            lines.push(format!(
                "The boat lies at the pier, to the {}.",
                bearing(atlas.dock.1)
            ));
            let is_tidal = atlas
                .island
                .passages
                .iter()
                .any(|it| it.kind.tide().is_some());
            lines.extend(is_tidal.then(|| format!("The tide is {}.", atlas.island.tide)));
        }
        lines.extend(
            (site.room.special.as_ref()).and_then(|name| atlas.tell(Topic::Landmark(hex, name))),
        );
        lines.extend(self.contents(hex, least).map(|all| capitalised(&all) + "."));
        for way in self.ways(site.room) {
            let sign = way.lock.map(|key| with_article(Emblem::of(key).name));
            lines.extend(sign.map(|sign| format!("{} door, to {}.", capitalised(&sign), way.to)));
        }
        lines.extend(self.route_sentences(site));
        let tablet = self
            .prizes(hex)
            .contains(&Symbol::Tablet)
            .then(|| atlas.tell(Topic::Tablet(hex)));
        lines.extend(tablet.flatten().map(|words| format!("The tablet: {words}")));
        lines
    }

    fn contents(&self, hex: Hex, least: Class) -> Option<String> {
        let prizes = self.prizes(hex).iter().map(|&prize| match prize {
            Symbol::Key(key) => format!("the {} key", Emblem::of(key).name),
            _ => "a tablet".to_owned(),
        });
        let (mut crew, mut counts) = (Vec::new(), BTreeMap::new());
        for (index, spawn) in self.atlas.spawns(hex).filter(|(_, it)| it.class() <= least) {
            let kind = spawn.occupant.kind().replace('-', " ");
            match spawn.occupant {
                Occupant::Crew(_) => crew.push(format!(
                    "{}, a stranded {kind}",
                    self.atlas.crew_name(index, [])
                )),
                _ => *counts.entry((spawn.class(), kind)).or_insert(0) += 1,
            }
        }
        let counted = counts
            .into_iter()
            .map(|((_, kind), count)| counted(count, &kind));
        (prizes.chain(crew).chain(counted)).reduce(|all, next| all + "; " + &next)
    }

    pub fn write_markdown(&self, page: &mut dyn Write) -> io::Result<()> {
        writeln!(
            page,
            "# {}\n\n{}",
            Text(self.title()),
            Text(&self.subtitle())
        )?;
        write_notes(page, self.atlas.island.notes.as_deref())?;
        let path = self.atlas.island.critical_path.iter();
        let path: Vec<_> = path.map(|&hex| self.number(hex).to_string()).collect();
        writeln!(
            page,
            "\nTake every tablet, and return to the boat. A key opens each door of its sign, and is never used up.\n\nThe shortest way to the far end: {}.\n\n## Rooms",
            path.join(", ")
        )?;
        for (number, &site) in (1_usize..).zip(&self.sites) {
            let ways = self.ways(site.room);
            let ways: Vec<_> = ways
                .map(|way| format!("{} to {}", bearing(way.side), way.to))
                .collect();
            writeln!(
                page,
                "\n### {number}. {}\n\nHex `{}`, level {}. Ways: {}.",
                Text(&room_title(site)),
                Shown(site.room.hex),
                site.room.level,
                ways.join(", ")
            )?;
            for (index, line) in self.sentences(site, Class::Breakable).iter().enumerate() {
                writeln!(
                    page,
                    "{}- {}",
                    if index == 0 { "\n" } else { "" },
                    Text(line)
                )?;
            }
            write_notes(page, site.room.notes.as_deref())?;
        }
        Ok(())
    }
}

pub(super) fn room_title(site: Site) -> String {
    let titled = (site.set_piece.map(|it| &it.title)).or(site.landmark.map(|it| &it.title));
    let name = (site.room.challenge.as_ref()).map_or(&site.room.prefab, |it| &it.layout);
    capitalised(titled.unwrap_or(&name.spoken()))
}

/// Whether it is a special room, or the first hex of a large one.
pub(super) fn is_landmark(site: Site) -> bool {
    site.set_piece.is_some() || site.room.part_of == Some(site.room.hex)
}

fn bearing(side: Side) -> &'static str {
    [
        "north",
        "north-east",
        "south-east",
        "south",
        "south-west",
        "north-west",
    ][side as usize]
}
