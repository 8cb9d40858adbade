//! What a referee is told of each room of a dungeon.

use std::{collections::BTreeSet, sync::Arc};

use tumbletide_dungeon::{
    Design, Dungeon, Face, RoomId,
    plan::{Effect, Era, Gain, Handle, Moment, Requirement},
    reachability::{Puzzle, PuzzleStep},
    verify::{Season, prove},
};
use tumbletide_tables::{capitalised, counted};

use super::{
    states::{FACES, letter, states},
    ways::{self, Passing, Way, deed_of},
};
use crate::RenderError;

pub(crate) struct DungeonListing {
    /// The dungeon as the party finds it. `eras` has it as it is in each era, if it has eras.
    pub(super) dungeon: Arc<Dungeon>,
    pub(super) eras: Vec<Dungeon>,
    pub(super) states: Vec<Season>,
    pub(super) rooms: Vec<Entry>,
    /// The steps of the shortest win, if the dungeon is a grid of prefabs or a machine.
    pub(super) solution: Vec<String>,
}

pub(super) struct Entry {
    pub title: String,
    /// What is fixed to each face that is not bare.
    pub faces: Vec<(Face, String)>,
    /// What no turn changes, or what is there in one era.
    pub remarks: Vec<(String, String)>,
    pub ways: Vec<Way>,
    /// The room's prize or lever, and the states in which it can be reached.
    pub niche: Option<(String, Vec<Passing>)>,
    pub notes: Option<String>,
}

impl DungeonListing {
    pub fn of(
        design: &Design,
        find_reachability: crate::FindReachability,
    ) -> Result<Self, RenderError> {
        let dungeon = Arc::new(Dungeon::assemble(design.clone())?);
        let (layout, states) = (&design.layout, states(design));
        let (ways, solution) = if layout.is_declared() || layout.temporal {
            let proof = prove(design).map_err(|breaches| {
                RenderError::Unfair(
                    breaches
                        .first()
                        .map(ToString::to_string)
                        .unwrap_or_default(),
                )
            })?;
            let steps = proof
                .solution
                .iter()
                .map(|step| format!("{} ({})", step.text, step.room.0 + 1));
            let ways = if layout.has_mechanisms() {
                ways::declared(&dungeon, &proof, &states)
            } else {
                ways::proved(design, &proof, &states)
            };
            (ways, steps.collect())
        } else {
            (
                ways::mapped(&dungeon, &find_reachability(&dungeon), &states),
                machines_win(&dungeon),
            )
        };
        let mut key = Self {
            eras: eras(design)?,
            dungeon,
            states,
            rooms: Vec::new(),
            solution,
        };
        key.rooms = (0..)
            .zip(ways)
            .map(|(room, ways)| key.entry(RoomId(room), ways))
            .collect();
        Ok(key)
    }

    pub(super) fn design(&self) -> &Design {
        &self.dungeon.design
    }

    pub(super) fn title(&self) -> &str {
        &self.design().layout.title
    }

    pub(super) fn subtitle(&self) -> String {
        let (design, rooms) = (self.design(), counted(self.rooms.len(), "room"));
        let kind = if design.layout.temporal {
            "that shifts in time"
        } else {
            "that turns over"
        };
        let seed = design
            .inputs
            .generator
            .map(|_| format!(" Seed {}.", design.seed));
        format!("A dungeon of {rooms} {kind}.{}", seed.unwrap_or_default())
    }

    fn entry(&self, room: RoomId, ways: Vec<Way>) -> Entry {
        let (dungeon, placement) = (&*self.dungeon, &self.design().layout.rooms[room.0]);
        let mut entry = Entry {
            title: dungeon.rooms[room.0].title.clone(),
            faces: Vec::new(),
            remarks: Vec::new(),
            ways,
            niche: None,
            notes: placement.notes.clone(),
        };
        let plan = self.design().plan(&placement.plan).ok();
        if let Some(plan) = plan.filter(|_| !self.eras.is_empty()) {
            entry.title.clone_from(&plan.title);
            let always = listed(plan.features.iter().map(|it| it.text.clone()));
            entry
                .remarks
                .extend(always.map(|words| ("Always".to_owned(), words)));
            let eras = self.eras.iter().zip(&self.states);
            (entry.remarks)
                .extend(eras.map(|(seen, &state)| (letter(state).to_owned(), told(seen, room))));
            return entry;
        }
        let things = dungeon.things_in(room);
        let on = |face| {
            things
                .iter()
                .filter(move |it| it.on == face)
                .map(|it| it.text.clone())
        };
        entry.faces = FACES
            .into_iter()
            .filter_map(|face| Some((face, listed(on(Some(face)))?)))
            .collect();
        let loose = dungeon
            .matter_in(room)
            .map(|matter| matter.to_string())
            .chain(on(None));
        entry
            .remarks
            .extend(listed(loose).map(|words| ("Loose".to_owned(), words)));
        (entry.remarks)
            .extend(inscriptions(dungeon, room).map(|(label, words)| (label.to_owned(), words)));
        let workings = self.design().workings_at(room);
        (entry.remarks).extend(
            workings
                .into_iter()
                .map(|(label, words)| (label.to_owned(), words)),
        );
        let stock = self.design().dressings_of(placement).flat_map(|dressing| {
            let prizes = dressing
                .prizes
                .iter()
                .map(|prize| format!("the {}", prize.title()));
            prizes.chain(dressing.levers.iter().map(|_| "the lever".to_owned()))
        });
        let niche = plan.and_then(|plan| plan.prefab.as_ref()?.niche);
        entry.niche = niche
            .zip(stock.reduce(|all, next| all + " and " + &next))
            .map(|(niche, stock)| {
                let reach = niche.reach.turned(placement.turn);
                (
                    format!("Reach {stock}"),
                    FACES.map(|down| Passing::of(reach.has(down))).into(),
                )
            });
        entry
    }
}

impl Entry {
    /// Each way out and then the niche, in words, with how passable it is in each state.
    pub fn passings(&self) -> impl Iterator<Item = (String, &[Passing])> {
        let ways = self.ways.iter().map(|way| (way.words(), &way.passing[..]));
        ways.chain(
            self.niche
                .iter()
                .map(|(words, passing)| (words.clone(), &passing[..])),
        )
    }
}

pub(super) fn eras(design: &Design) -> Result<Vec<Dungeon>, RenderError> {
    let seen = |&era: &Era| {
        let changes = BTreeSet::new();
        Dungeon::assemble_at(design.clone(), Moment { era, changes })
    };
    Ok(Era::ALL
        .iter()
        .filter(|_| design.layout.temporal)
        .map(seen)
        .collect::<Result<_, _>>()?)
}

fn machines_win(dungeon: &Arc<Dungeon>) -> Vec<String> {
    let steps = dungeon.is_machine.then(|| Puzzle::of(dungeon).solution());
    let line = |step: PuzzleStep| {
        Some(format!(
            "In {}, {}.",
            dungeon.place_title(step.before.0),
            step.deed(dungeon)?
        ))
    };
    steps.into_iter().flatten().filter_map(line).collect()
}

/// One sentence, with no repeats.
fn listed(things: impl Iterator<Item = String>) -> Option<String> {
    let mut all: Vec<_> = things.collect();
    all.dedup();
    (!all.is_empty()).then(|| capitalised(&all.join("; ")) + ".")
}

fn inscriptions(dungeon: &Dungeon, room: RoomId) -> impl Iterator<Item = (&'static str, String)> {
    dungeon.inscriptions_in(room).into_iter().map(|words| {
        let is_hidden = dungeon
            .inscriptions
            .iter()
            .any(|(it, _)| it.hidden && it.text == words.text);
        (if is_hidden { "By the lamp" } else { "Reads" }, words.text)
    })
}

/// Describes a room of a temporal dungeon, in one era.
fn told(seen: &Dungeon, room: RoomId) -> String {
    let is_here = |at| seen.room_at(at) == Some(room);
    let mut words = vec![format!("{}.", seen.rooms[room.0].title)];
    for (_, denizen) in seen.denizens.iter().filter(|(home, _)| *home == room) {
        let kind = capitalised(denizen.kind.name());
        words.push(if denizen.words.is_empty() {
            format!("{kind}.")
        } else {
            format!("{kind}: {}", denizen.words)
        });
    }
    let prizes = seen
        .prizes
        .iter()
        .filter(|(prize, _)| is_here(*prize.at - prize.on.vector() * 0.1));
    words.extend(prizes.map(|(prize, _)| format!("Here: the {}.", prize.title())));
    let (design, era) = (&seen.design, seen.moment.era);
    for dressing in design.dressings_of(&design.layout.rooms[room.0]) {
        let is_shown = |is_made| dressing.when.holds(era, |_| is_made);
        let since = match &dressing.when.with {
            _ if !is_shown(false) && !is_shown(true) => continue,
            Some(change) => format!(", once they {}", deed_of(design, change)),
            None => String::new(),
        };
        words.extend((dressing.sights.iter()).map(|it| format!("Barred{since}: {}", it.text)));
        let deeds = dressing.handles.iter().filter(|handle| handle.is_deed());
        words.extend(deeds.map(|handle| deed(design, handle)));
    }
    words.extend(inscriptions(seen, room).map(|(_, words)| format!("Carved: {words}")));
    words.join(" ")
}

fn deed(design: &Design, handle: &Handle) -> String {
    let need = |need: &Requirement| match need.has {
        Gain::Seen(_) => "seen what it mends".to_owned(),
        Gain::Taken(kind) => format!("brought the {}", design.title_of(kind)),
    };
    let needs: Vec<_> = handle.needs.iter().map(need).collect();
    let (deed, told) = (&handle.deed, &handle.text);
    match handle.does {
        Effect::Undo(_) => format!("To undo it: {deed}. {told}"),
        _ if needs.is_empty() => format!("Deed: {deed}. {told}"),
        _ => format!(
            "Deed, once they have {}: {deed}. {told}",
            needs.join(" and ")
        ),
    }
}
