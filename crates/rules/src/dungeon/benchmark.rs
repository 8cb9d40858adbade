//! A dungeon at the start of a turn, and the generator, for the benchmarks to time. It is no part
//! of the promised interface.

use std::sync::LazyLock;

use bevy::prelude::*;
use tumbletide_assets::Assets;
use tumbletide_dungeon::{
    Design, Dungeon, Face, Settings,
    generate::{Brief, Kit},
    verify::{Act, prove},
};

use super::{Clockwork, Expedition, Phase};

/// A game that is stepped from outside.
pub struct Benchmark(App);

static KIT: LazyLock<Kit> =
    LazyLock::new(|| Kit::load(&Assets::built_in()).expect("the tests check the built-in assets"));

impl Benchmark {
    /// Generates a tumbling dungeon and proves it. Returns the number of states in the proof.
    #[must_use]
    pub fn make_and_prove(seed: u64, rooms: usize) -> usize {
        prove(&design(seed, rooms)).map_or(0, |proof| proof.states)
    }

    /// A generated dungeon, with a player in its first puzzle, about to make a turn.
    #[must_use]
    pub fn generated(seed: u64, rooms: usize) -> Option<Self> {
        let dungeon = Dungeon::assemble(design(seed, rooms)).ok()?;
        let mut steps = prove(&dungeon.design).ok()?.solution.into_iter();
        let room = steps
            .find(|step| matches!(step.act, Act::Deed { .. }))?
            .room;
        let expedition = Expedition::new(dungeon.into(), Settings::default());
        Some(Self::starting_a_turn(
            expedition
                .beginning_among_mechanisms(room, Face::MinusY)?
                .app(),
        ))
    }

    /// The Alchemist's whole dungeon, with a player at the door, about to make its first turn.
    #[must_use]
    pub fn whole_dungeon() -> Self {
        Self::starting_a_turn(expedition().app())
    }

    /// Runs a sixtieth of a second.
    pub fn step(&mut self) {
        self.0.update();
    }

    fn starting_a_turn(mut app: App) -> Self {
        app.world_mut().resource_mut::<Clockwork>().end_rest();
        while !matches!(
            app.world().resource::<Clockwork>().phase,
            Phase::Turning { .. }
        ) {
            app.update();
        }
        Self(app)
    }
}

fn design(seed: u64, rooms: usize) -> Design {
    let brief = Brief {
        rooms: Some(rooms),
        ..Brief::default()
    };
    (KIT.generate(seed.into(), Settings::asking(brief)))
        .expect("the benchmark asks for sizes in range")
}

fn expedition() -> Expedition {
    Expedition::new(Dungeon::alchemist().into(), Settings::default())
}
