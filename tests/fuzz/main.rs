//! Feeds spoilt files to every reader. Most of what one accepts is then built or played.
//!
//! `cargo test --test fuzz` tries a few of each, and `scripts/soak fuzz` a hundred times as many.

mod harness;
mod mutation;
mod readers;
mod uses;
