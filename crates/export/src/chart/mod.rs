//! A chart as a listing, a map, a booklet and a map of tiles.

mod booklet;
mod listing;
mod map;
#[cfg(test)]
mod tests;
mod text_map;
mod tiles;
mod wording;

pub(super) use wording::Listing;
