//! Everything that designers write in `assets`, read, checked and baked.

mod catalogue;
mod critter;
mod dealer;
mod definitions;
mod distinct_names;
mod drafts;
mod kinds;
mod landmark;
mod loading;
mod lore;
mod model_name;
mod model_uses;
mod pack;
mod pattern;
mod placing;
mod room_entries;
mod room_file;
#[cfg(test)]
mod tests;
mod upgrade;
mod zone;

pub use catalogue::{Content, HUNTER, RoomDesign};
pub use critter::{Phase, Role, Species, Technique, Volley};
pub(crate) use dealer::Dealer;
pub use definitions::{Definitions, Folder};
pub use distinct_names::DistinctNames;
pub use drafts::RoomDraft;
pub use kinds::{AttackStyle, BreakableKind, CrewKind, Friend, GroundTexture, LootKind};
pub use kinds::{Difficulty, Zone};
pub use landmark::Landmark;
pub use lore::{Lore, Topic};
pub use model_name::ModelName;
pub use model_uses::ModelUse;
pub use pack::AssetPack;
pub use pattern::{Pattern, Slot};
pub use placing::{Fit, LayoutId, Placement, PrefabEntry, Special};
pub(crate) use placing::{Misfit, furnish};
pub use room_file::SetPiece;
pub use upgrade::{
    CharmEffect, CharmRule, Circumstance, Fitting, FittingModel, Move, Stat, Trigger, Upgrade,
    UpgradeKind,
};
pub use zone::{Habitat, Light, Palette, Weather, ZoneFile};
