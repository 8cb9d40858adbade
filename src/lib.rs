//! A 3D game of generated islands and a tumbling dungeon, and the generator behind it.
//!
//! | to | use |
//! | --- | --- |
//! | get an island, with no engine loop | [`generate_island`], or a [`Generator`] and a [`Recipe`] |
//! | get an island as entities | [`IslandPlugin`] |
//! | add a system between two stages, or replace one | [`Pipeline`], with [`rooms`] and [`Draft`] |
//! | bring your own prefabs and zones | [`AssetPack`] |
//! | turn gravity, with sand and water | [`tumble`] |
//! | roll random text | [`tables`] |
//! | work out what a set of parts needs | [`balance`] |
//! | run the whole `tumbletide` command | [`run`] |

#![warn(missing_docs)]

mod cli;
#[cfg(feature = "window")]
mod game;
#[cfg(feature = "window")]
mod link;
#[cfg(feature = "window")]
mod page;
#[cfg(feature = "window")]
mod studio;

pub use cli::run;
#[doc(inline)]
pub use tumbletide_island::{
    AssetPack, Beach, Bell, ChallengeKind, Class, Decoration, Difficulty, Dock, Door, Draft,
    EmptySeed, Faults, Generator, Island, IslandFailed, IslandPlugin, IslandRequest, Key, Passage,
    PassageKind, Pipeline, Quota, Recipe, Room, Seed, Solid, Spawn, Stage, Tablet, Tide, Zone,
    generate_island, middle_of, rooms,
};
#[doc(inline)]
pub use tumbletide_matter::tumble;

/// Works out how many of each part a design needs. `docs/balance.md` gives the format.
///
/// ```
/// use tumbletide::balance::{Options, Spec};
///
/// let spec = Spec::parse("raft.txt", "#\n*\n*Raft\nlift -100\n*Cask\nlift 5")?;
/// assert!(spec.solve("Raft", &Options::default())?.is_proven());
/// # Ok::<(), tumbletide::Faults>(())
/// ```
pub mod balance {
    pub use tumbletide_balance::{Options, Quantity, Solution, Spec};
}

/// Random tables: text files that roll text. `docs/tables.md` gives the format.
///
/// ```
/// use tumbletide::tables::Tables;
///
/// let tables = Tables::parse("gems.txt", ">>Gem\nCarnelian^3\nJet")?;
/// assert!(tables.prompt("Ada finds [Gem]")?.roll(7.into())?.starts_with("Ada finds "));
/// # Ok::<(), tumbletide::Faults>(())
/// ```
pub mod tables {
    pub use tumbletide_tables::{Odds, Outcome, Prompt, Run, Tables};
}
