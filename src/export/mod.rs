//! Files for people and for other tools, made from records.

mod listing;
mod markdown;
#[cfg(test)]
mod tests;
mod text_map;

pub(crate) use listing::Listing;
