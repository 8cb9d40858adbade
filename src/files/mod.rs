//! Reading the text that people write, and writing results safely.

mod assets;
mod background;
mod bounded;
mod complaints;
mod decimal;
mod draft;
mod fault;
mod keeping;
mod names;
mod output;
mod quoting;
mod record;
mod spreadsheet;
mod text;
mod toml_file;

pub(crate) use assets::Assets;
pub(crate) use background::BackgroundWriter;
pub(crate) use bounded::{Exactly, Number};
pub(crate) use decimal::{Decimal, UnclearComma};
pub use fault::Faults;
pub(crate) use fault::Findings;
pub(crate) use keeping::{claim, set_aside, users_folder};
pub(crate) use names::{Name, UnknownName, named_enum};
pub(crate) use output::{Output, WriteError};
pub(crate) use quoting::{Escaped, chain, excerpt, shortened};
pub(crate) use record::{Format, Row, looks_like_record, read_record, read_records, write_record};
pub(crate) use spreadsheet::Cells;
pub(crate) use text::{SizeLimit, TextFile, has_extension};
pub(crate) use toml_file::has_any;
