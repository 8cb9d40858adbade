//! A mechanism's declarations, with each name looked up, and each set of facts as bits.

use tumbletide_base::files::{Name, UnknownName};

use crate::{
    Design, Face,
    machine::Moved,
    plan::{self, Condition, Downs, Mechanism, Walk},
    verify::{Breach, Facts},
};

pub(super) type FactBits = u64;

pub(super) struct Rules<'a> {
    pub mechanism: &'a Mechanism,
    names: Vec<&'a Name>,
    pub first: FactBits,
    falls: Vec<(Moved, Test, [FactBits; 2])>,
    pub deeds: Vec<Deed<'a>>,
    pub ways: Vec<(Place, Place, Vec<Test>)>,
    pub throws: Vec<(Place, Face, Vec<Test>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Room(usize),
    Door(usize),
    Niche,
    Outside,
}

pub(super) struct Deed<'a> {
    pub declared: &'a plan::Deed,
    pub fact: FactBits,
    pub place: Place,
    pub when: Vec<Test>,
    watched: Vec<Place>,
}

pub(super) struct Test(Downs, FactBits, FactBits);

/// Whether any of the tests passes. `down` is as the mechanism is drawn.
pub(super) fn any(tests: &[Test], down: Face, facts: FactBits) -> bool {
    (tests.iter()).any(|Test(downs, with, without)| {
        (downs.is_empty() || downs.has(down)) && facts & (with | without) == *with
    })
}

impl<'a> Rules<'a> {
    pub fn of(design: &'a Design, name: &Name) -> Result<Self, Breach> {
        let mechanism = design.mechanism(name)?;
        let declares = &mechanism.declares;
        let mut places = vec![
            (Name::new(Walk::NICHE), Place::Niche),
            (Name::new(Walk::OUTSIDE), Place::Outside),
        ];
        places.extend((0..mechanism.doors.len()).map(|it| (Walk::door(it), Place::Door(it))));
        for room in 0..mechanism.room_count() {
            let plan = design.plan(&Mechanism::plan_name(name, room))?;
            places.push((Name::new(&plan.title), Place::Room(room)));
        }
        let place = |name: &Name| {
            let (found, known) = (places.iter().find(|it| it.0 == *name), places.iter());
            (found.map(|it| it.1)).ok_or_else(|| {
                UnknownName::new("place", name.as_str(), known.map(|it| it.0.as_str()))
            })
        };
        let changed = declares
            .falls
            .iter()
            .flat_map(|it| it.sets.iter().chain(&it.clears));
        let worked = declares.deeds.iter().map(|deed| &deed.fact);
        let conditions = (declares.ways.iter().flat_map(|it| &it.when))
            .chain(declares.deeds.iter().flat_map(|it| &it.when))
            .chain(declares.throws.iter().flat_map(|it| &it.when))
            .chain(declares.falls.iter().map(|it| &it.when));
        let tested = conditions.flat_map(|it| it.with.iter().chain(&it.without));
        let mut names: Vec<_> = declares
            .facts
            .iter()
            .chain(changed)
            .chain(worked)
            .chain(tested)
            .collect();
        names.sort_unstable();
        names.dedup();
        if names.len() > FactBits::BITS as usize {
            return Err(Breach::Vast);
        }
        let test =
            |it: &Condition| Test(it.down, bits(&names, &it.with), bits(&names, &it.without));
        let tests = |all: &[Condition]| all.iter().map(test).collect();
        let deed = |declared: &'a plan::Deed| {
            Ok(Deed {
                declared,
                fact: bits(&names, [&declared.fact]),
                place: place(&declared.place)?,
                when: tests(&declared.when),
                watched: declared
                    .watched
                    .iter()
                    .map(place)
                    .collect::<Result<_, _>>()?,
            })
        };
        let way = |it: &Walk| Ok((place(&it.from)?, place(&it.to)?, tests(&it.when)));
        let throw = |it: &plan::Throw| Ok((place(&it.from)?, it.to, tests(&it.when)));
        let fall = |it: &plan::Fall| {
            (
                it.moves,
                test(&it.when),
                [&it.sets, &it.clears].map(|it| bits(&names, it)),
            )
        };
        Ok(Self {
            mechanism,
            first: bits(&names, &declares.facts),
            falls: declares.falls.iter().map(fall).collect(),
            deeds: declares
                .deeds
                .iter()
                .map(deed)
                .collect::<Result<_, UnknownName>>()?,
            ways: declares
                .ways
                .iter()
                .map(way)
                .collect::<Result<_, UnknownName>>()?,
            throws: declares
                .throws
                .iter()
                .map(throw)
                .collect::<Result<_, UnknownName>>()?,
            names,
        })
    }

    pub fn bits(&self, facts: &Facts) -> FactBits {
        bits(&self.names, facts)
    }

    pub fn facts(&self, bits: FactBits) -> Facts {
        let names = self
            .names
            .iter()
            .enumerate()
            .filter(|it| bits >> it.0 & 1 == 1);
        names.map(|(_, &name)| name.clone()).collect()
    }

    /// Once all has fallen that will. What is of the kind `held` stays where it is.
    pub fn settled(&self, mut facts: FactBits, down: Face, held: Option<Moved>) -> FactBits {
        // Once for each fall, so that one can lead to another.
        for _ in &self.falls {
            let before = facts;
            for (_, test, [sets, clears]) in self.falls.iter().filter(|it| Some(it.0) != held) {
                if any(std::slice::from_ref(test), down, facts) {
                    facts = facts & !clears | sets;
                }
            }
            if facts == before {
                break;
            }
        }
        facts
    }

    /// Less the facts that last only while the walker is somewhere else.
    pub fn watched_from(&self, facts: FactBits, place: Place) -> FactBits {
        let lapsed =
            (self.deeds.iter()).filter(|it| !it.watched.is_empty() && !it.watched.contains(&place));
        lapsed.fold(facts, |facts, deed| facts & !deed.fact)
    }
}

fn bits<'a>(names: &[&Name], facts: impl IntoIterator<Item = &'a Name>) -> FactBits {
    let places = facts
        .into_iter()
        .filter_map(|name| names.binary_search(&name).ok());
    places.fold(0, |bits, place| bits | 1 << place)
}
