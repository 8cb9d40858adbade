//! The critters, their guardians and the animal friends.

mod birds;
mod escorts;
mod friends;
mod furred;
mod guardians;
mod parts;
mod scaled;
mod shelled;
mod spirits;

use tumbletide_base::Colour;

use super::Rig;

pub use friends::{friend, pup};

pub(super) fn built_in(name: &str, hide: Colour) -> Option<Rig> {
    Some(match name {
        "crab" => shelled::crab(hide).scaled(1.1),
        "scorpion" => shelled::scorpion(hide).scaled(1.1),
        "beetle" => shelled::beetle(hide).scaled(1.1),
        "urchin" => shelled::urchin(hide),
        "boar" => furred::boar(hide).scaled(1.1),
        "wolf" => furred::wolf(hide).scaled(1.15),
        "monkey" => furred::monkey(hide).scaled(1.1),
        "walrus" => furred::walrus(hide).scaled(1.1),
        "toad" => scaled::toad(hide).scaled(1.1),
        "serpent" => scaled::serpent(hide).scaled(1.1),
        "eel" => scaled::eel(hide).scaled(1.1),
        "crocodile" => scaled::crocodile(hide),
        "heron" => birds::heron(hide),
        "skua" => birds::skua(hide).scaled(1.1),
        "wisp" => spirits::wisp(hide),
        "golem" => spirits::golem(hide),
        "tortoise" => escorts::tortoise(hide),
        "mole" => escorts::mole(hide),
        "shaman" => escorts::shaman(hide),
        "old-tusker" => guardians::old_tusker(hide),
        "sand-queen" => guardians::sand_queen(hide),
        "grandmother" => guardians::grandmother(hide),
        "ice-king" => guardians::ice_king(hide),
        "tide-mother" => guardians::tide_mother(hide),
        _ => return None,
    })
}
