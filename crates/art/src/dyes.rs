//! The colours that are the same in every zone, as sRGB.

#![expect(clippy::unreadable_literal, reason = "colours are read as six digits")]

pub const INK: u32 = 0x241a20;
pub const WOOD: u32 = 0xb98550;
pub const DARK_WOOD: u32 = 0x70492e;
pub const BARK: u32 = 0x8a6644;
pub const DRIFTWOOD: u32 = 0xa89884;
pub const ROPE: u32 = 0xe0c890;
pub const STRAW: u32 = 0xc8a654;
pub const SAND: u32 = 0xe4c48c;
pub const CANVAS: u32 = 0xfaf0dc;
pub const BONE: u32 = 0xf4ecd8;
pub const MASONRY: u32 = 0xcfc6b0;
pub const IRON: u32 = 0x555a66;
pub const STEEL: u32 = 0xdce6ee;
pub const BRASS: u32 = 0xd0a048;
/// In a dungeon, only what a hand can work is this bright. The rest is bronze, green with age.
pub const POLISHED_BRASS: u32 = 0xffc850;
pub const BRONZE: u32 = 0x4f7c72;
pub const GOLD: u32 = 0xffc83c;
pub const FLAME: u32 = 0xff9030;
pub const RED: u32 = 0xd8383c;
pub const DANGER: u32 = 0xff2a20;
pub const NAVY: u32 = 0x2a3f6e;
pub const TEAL: u32 = 0x2a9a9c;
pub const RUNE: u32 = 0x58f4e4;
pub const SKIN: u32 = 0xf0b488;
pub const DARK_SKIN: u32 = 0x9c6644;
pub const GREEN: u32 = 0x4aa84c;
