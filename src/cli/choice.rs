//! A flag whose value is one of a list of names.

use std::ffi::OsStr;

use clap::{
    Arg, Command,
    builder::{PossibleValue, TypedValueParser},
};
use tumbletide_base::files::UnknownName;

/// Keeps our own matching and suggestions, and gives the names to `--help` and to completions.
#[derive(Clone)]
pub(super) struct Choice<T> {
    pub names: Vec<&'static str>,
    pub parse: fn(&str) -> Result<T, UnknownName>,
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Choice<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        text: &OsStr,
    ) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, flag, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}

/// For an enum that `named_enum!` declared.
macro_rules! any_of {
    ($kind:ty) => {
        $crate::cli::choice::Choice {
            names: <$kind>::ALL.iter().map(|known| known.name()).collect(),
            parse: <$kind>::parse,
        }
    };
}

pub(super) use any_of;
