//! The names that assets and records choose from. Each has its rule or its model in the code.

use tumbletide_base::files::{Name, named_enum};

named_enum! {
    /// A stretch of the sea, with its own size of island, critters and look.
    #[non_exhaustive]
    pub enum Zone as "zone" {
        /// Palms and ferns, at warm noon. Its islands are the smallest.
        Jungle = "jungle",
        /// Rippled sand and red rock.
        Desert = "desert",
        /// Peat and pools, in green mist.
        Swamp = "swamp",
        /// Snow and blue ice.
        Glacier = "glacier",
        /// Black basalt under a violet storm. Its islands are the largest.
        Maelstrom = "maelstrom",
    }
}

impl Zone {
    /// The next zone out. There is nothing beyond the maelstrom.
    #[doc(hidden)]
    pub fn onward(self) -> Self {
        Self::ALL.get(self as usize + 1).copied().unwrap_or(self)
    }
}

impl From<Zone> for Name {
    fn from(zone: Zone) -> Self {
        Self::new(zone.name())
    }
}

named_enum! {
    /// How large and dangerous an island is, and how little it gives.
    #[non_exhaustive]
    pub enum Difficulty as "difficulty" {
        /// Smaller and safer, with more to find.
        Easy = "easy",
        /// The measure of the other two.
        Normal = "normal",
        /// Larger, with more critters and fewer rewards.
        Hard = "hard",
    }
}

named_enum! {
    pub enum GroundTexture as "ground texture" {
        Grass = "grass",
        Ripples = "ripples",
        Peat = "peat",
        Snow = "snow",
        Basalt = "basalt",
    }
}

named_enum! {
    pub enum BreakableKind as "breakable" {
        Bush = "bush",
        Crate = "crate",
        Barrel = "barrel",
    }
}

named_enum! {
    pub enum CrewKind as "crew member" {
        Deckhand = "deckhand",
        Cook = "cook",
        Lookout = "lookout",
    }
}

named_enum! {
    /// Ordinary rooms hold chests. The rest are the rewards of special rooms.
    pub enum LootKind as "loot" {
        Chest = "chest",
        Hoard = "hoard",
        Heart = "heart",
        Whetstone = "whetstone",
        Boots = "boots",
        Spyglass = "spyglass",
    }
}

named_enum! {
    pub enum AttackStyle as "attack" {
        /// Strikes the ground in front.
        Snap = "snap",
        /// Rushes along a straight lane.
        Charge = "charge",
        /// Lobs a glob at where the player stood.
        Spit = "spit",
        /// Jumps, and lands on its mark.
        Leap = "leap",
        /// Strikes all the ground around itself.
        Quake = "quake",
        /// Strikes a whole lane at once, without moving.
        Beam = "beam",
    }
}

named_enum! {
    pub enum Friend as "friend" {
        Moths = "blossom moths",
        Gecko = "scout gecko",
        Frog = "golden joke frog",
        Fox = "long fox",
        Pup = "probable pup",
        Hamsters = "hamster troupe",
    }
}
