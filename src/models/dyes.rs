//! The colours that are the same in every zone, as sRGB.

#![expect(clippy::unreadable_literal, reason = "colours are read as six digits")]

pub(crate) const INK: u32 = 0x241a20;
pub(crate) const WOOD: u32 = 0xb98550;
pub(crate) const DARK_WOOD: u32 = 0x70492e;
pub(crate) const BARK: u32 = 0x8a6644;
pub(crate) const DRIFTWOOD: u32 = 0xa89884;
pub(crate) const ROPE: u32 = 0xe0c890;
pub(crate) const STRAW: u32 = 0xc8a654;
pub(crate) const CANVAS: u32 = 0xfaf0dc;
pub(crate) const BONE: u32 = 0xf4ecd8;
pub(crate) const MASONRY: u32 = 0xcfc6b0;
pub(crate) const IRON: u32 = 0x555a66;
pub(crate) const STEEL: u32 = 0xdce6ee;
pub(crate) const BRASS: u32 = 0xd0a048;
pub(crate) const GOLD: u32 = 0xffc83c;
pub(crate) const FLAME: u32 = 0xff9030;
pub(crate) const RED: u32 = 0xd8383c;
pub(crate) const DANGER: u32 = 0xff2a20;
pub(crate) const NAVY: u32 = 0x2a3f6e;
pub(crate) const TEAL: u32 = 0x2a9a9c;
pub(crate) const RUNE: u32 = 0x58f4e4;
pub(crate) const SKIN: u32 = 0xf0b488;
pub(crate) const DARK_SKIN: u32 = 0x9c6644;
pub(crate) const GREEN: u32 = 0x4aa84c;
