//! Names that people type: matched in any letter case, with a suggestion when misspelt.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize};

/// The name of a piece of content, such as a prefab. It is lower case, and one pointer wide.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub(crate) struct Name(Arc<String>);

impl Name {
    pub fn new(text: &str) -> Self {
        Self(text.trim().to_lowercase().into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(&String::deserialize(deserializer)?))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} `{given}`; the nearest is `{nearest}`{choices}")]
pub(crate) struct UnknownName {
    what: &'static str,
    given: String,
    nearest: String,
    /// A sentence that lists them all, if the nearest is a poor guess.
    choices: Box<str>,
}

impl UnknownName {
    /// Longer names are cut, so that comparing them stays quick.
    const MOST_CHARACTERS: usize = 80;
    const MOST_CHOICES: usize = 32;
    /// The likeness of a name with a slip or two in it.
    const MISSPELT: f64 = 0.87;

    pub fn new<'a>(
        what: &'static str,
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let given: String = given.chars().take(Self::MOST_CHARACTERS).collect();
        let lower = given.to_lowercase();
        let likeness = |name: &str| strsim::jaro_winkler(&lower, name);
        let known: Vec<_> = known.into_iter().collect();
        let nearest = known
            .iter()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let is_poor = nearest.is_some_and(|name| likeness(name) < Self::MISSPELT);
        let choices = if is_poor && (2..=Self::MOST_CHOICES).contains(&known.len()) {
            format!(". The choices are {}", known.join(", "))
        } else {
            String::new()
        };
        Self {
            what,
            given,
            nearest: nearest.copied().unwrap_or_default().to_owned(),
            choices: choices.into(),
        }
    }
}

/// Rewrites serde's list of every expected field as the one that was probably meant.
pub(super) fn suggest_field(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next() {
        Some(given) if message.starts_with("unknown field") => {
            UnknownName::new("key", given, quoted).to_string()
        }
        _ => message.to_owned(),
    }
}

/// Declares an enum whose variants are written and read as names.
macro_rules! named_enum {
    ($(#[$meta:meta])* $visibility:vis enum $type:ident as $what:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            pub(crate) fn parse(text: &str) -> Result<Self, $crate::files::UnknownName> {
                let mut all = Self::ALL.iter().copied();
                all.find(|known| known.name().eq_ignore_ascii_case(text.trim()))
                    .ok_or_else(|| $crate::files::UnknownName::new($what, text, [$($name),+]))
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                Self::parse(&text).map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use named_enum;
