//! Feeds spoilt files to every reader. Most of what one accepts is then built or played.
//!
//! `scripts/soak fuzz` tries a hundred times as many as the tests do.

mod harness;
mod mutation;
mod readers;
mod uses;
