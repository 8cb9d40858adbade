//! Names that people type: matched in any letter case, with a suggestion when misspelt.

use std::{borrow::Borrow, fmt, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

/// The name of a piece of content, such as a prefab. It is lower case, and one pointer wide.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Name(Arc<String>);

impl Name {
    pub fn new(text: &str) -> Self {
        Self(text.trim().to_lowercase().into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it can stand in a command or a file's name as it is.
    pub fn is_plain(&self) -> bool {
        let is_plain = |mark: char| mark.is_alphanumeric() || mark == '-' || mark == '_';
        !self.0.is_empty() && self.0.chars().all(is_plain)
    }

    /// The name with spaces in place of its hyphens.
    pub fn spoken(&self) -> String {
        self.0.replace('-', " ")
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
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
#[error("unknown {what} `{given}`{advice}")]
pub struct UnknownName {
    what: &'static str,
    given: String,
    /// Suggests the nearest name, and lists all the names if that is a poor guess.
    advice: String,
}

impl UnknownName {
    /// Longer names are cut, so that comparing them stays quick.
    const MOST_CHARACTERS: usize = 80;
    const MOST_CHOICES: usize = 32;
    /// A name whose likeness to a known one, from 0 to 1, is at least this is taken for a typo.
    const MISSPELT: f64 = 0.87;

    pub fn new<'a>(
        what: &'static str,
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let given: String = given.chars().take(Self::MOST_CHARACTERS).collect();
        let known: Vec<_> = known.into_iter().collect();
        let advice = match Self::nearest(&given, known.iter().copied()) {
            None => String::new(),
            Some((nearest, likeness))
                if likeness < Self::MISSPELT && (2..=Self::MOST_CHOICES).contains(&known.len()) =>
            {
                let all = known.join(", ");
                format!("; the nearest is `{nearest}`. The choices are {all}")
            }
            Some((nearest, _)) => format!("; the nearest is `{nearest}`"),
        };
        Self {
            what,
            given,
            advice,
        }
    }

    /// The known name that `given` is probably a typo for.
    pub fn meant<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        let (nearest, likeness) = Self::nearest(given, known)?;
        (likeness >= Self::MISSPELT).then_some(nearest)
    }

    /// The known name that is most like `given`, and their likeness, from 0 to 1.
    fn nearest<'a>(
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Option<(&'a str, f64)> {
        let fold = |name: &str| -> String {
            let start = name.chars().take(Self::MOST_CHARACTERS);
            start.flat_map(char::to_lowercase).collect()
        };
        let given = fold(given);
        let scored = |name| {
            // Jaro's measure alone misses a single typo in a short name.
            let (folded, is_long) = (fold(name), given.chars().count() > 2);
            let is_one_slip = is_long && strsim::osa_distance(&given, &folded) == 1;
            let least = if is_one_slip { Self::MISSPELT } else { 0.0 };
            (name, strsim::jaro_winkler(&given, &folded).max(least))
        };
        (known.into_iter().map(scored)).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// Declares an enum whose variants are written and read as names.
#[macro_export]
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
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            #[doc(hidden)]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            #[doc(hidden)]
            pub fn parse(text: &str) -> Result<Self, $crate::files::UnknownName> {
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

        impl $crate::schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut $crate::schemars::SchemaGenerator) -> $crate::schemars::Schema {
                $crate::schemars::json_schema!({"enum": [$($name),+]})
            }
        }

        impl $crate::serde::Serialize for $type {
            fn serialize<S: $crate::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for $type {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as $crate::serde::Deserialize>::deserialize(deserializer)?;
                Self::parse(&text).map_err($crate::serde::de::Error::custom)
            }
        }
    };
}
