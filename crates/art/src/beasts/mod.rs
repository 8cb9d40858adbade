//! The critters, their guardians and the animal friends.

mod birds;
mod friends;
mod furred;
mod parts;
mod scaled;
mod shelled;
mod spirits;

use tumbletide_base::Colour;
use tumbletide_island::Body;

use super::Rig;

pub use friends::{friend, pup};

pub fn beast(body: Body, hide: Colour) -> Rig {
    match body {
        Body::Crab => shelled::crab(hide).scaled(1.1),
        Body::Scorpion => shelled::scorpion(hide).scaled(1.1),
        Body::Beetle => shelled::beetle(hide).scaled(1.1),
        Body::Urchin => shelled::urchin(hide),
        Body::Boar => furred::boar(hide).scaled(1.1),
        Body::Wolf => furred::wolf(hide).scaled(1.15),
        Body::Monkey => furred::monkey(hide).scaled(1.1),
        Body::Walrus => furred::walrus(hide).scaled(1.1),
        Body::Toad => scaled::toad(hide).scaled(1.1),
        Body::Serpent => scaled::serpent(hide).scaled(1.1),
        Body::Eel => scaled::eel(hide).scaled(1.1),
        Body::Crocodile => scaled::crocodile(hide),
        Body::Heron => birds::heron(hide),
        Body::Skua => birds::skua(hide).scaled(1.1),
        Body::Wisp => spirits::wisp(hide),
        Body::Golem => spirits::golem(hide),
    }
}
