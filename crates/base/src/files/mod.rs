//! Reading the text that people write, and writing results safely.

mod background;
mod binary;
mod bounded;
mod complaints;
mod decimal;
mod fault;
mod keeping;
mod names;
mod output;
mod quoting;
mod record;
mod spreadsheet;
pub mod store;
mod text;
mod toml_file;

pub use background::BackgroundWriter;
pub use binary::BinaryFile;
pub use bounded::{Exactly, Number};
pub use complaints::reworded;
pub use decimal::{Decimal, UnclearComma};
pub use fault::Faults;
pub use fault::Findings;
pub use keeping::set_aside;
pub use names::{Name, UnknownName};
pub use output::{Output, WriteError};
pub use quoting::{Escaped, chain, excerpt, shortened};
pub use record::{Format, Row, looks_like_record, read_record, read_records, write_record};
pub use spreadsheet::Cells;
pub use store::users_folder;
pub use text::{SizeLimit, TextFile, has_extension};
pub use toml_file::has_any;

pub use crate::named_enum;
