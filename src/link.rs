//! A page's address as a command line, and the other way round.

use form_urlencoded::Serializer;
use tumbletide_base::files::{UnknownName, named_enum};
use tumbletide_island::Config;

/// A sketch of a thousand rooms is well under this.
const MOST_BYTES: usize = 200_000;

named_enum! {
    pub(crate) enum Mode as "mode" {
        Island = "island",
        Voyage = "voyage",
        Dungeon = "dungeon",
        Studio = "studio",
    }
}

/// Each key is the name of a flag, and has the flag's value.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Link {
    /// With none, it opens the title menu.
    pub mode: Option<Mode>,
    pairs: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LinkError {
    #[error("the address is longer than the limit of {MOST_BYTES} letters")]
    TooLong,
    #[error(transparent)]
    Mode(#[from] UnknownName),
}

impl Mode {
    /// None of these flags names a file.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Island => &["seed", "zone", "difficulty", "rooms", "set", "quality"],
            Self::Voyage => &["seed", "captain", "sea", "quality"],
            Self::Dungeon => &["seed", "difficulty", "rooms", "temporal", "set", "quality"],
            Self::Studio => &[
                "seed",
                "zone",
                "difficulty",
                "rooms",
                "set",
                "quality",
                "tab",
            ],
        }
    }
}

impl Link {
    pub fn to(mode: Mode) -> Self {
        Self {
            mode: Some(mode),
            pairs: Vec::new(),
        }
    }

    pub fn to_island(config: &Config) -> Self {
        let flags = config.flags().collect::<Vec<_>>().join(" ");
        (Self::to(Mode::Island).with_flags(&flags)).with_all("set", config.sketch_setting())
    }

    /// Other keys are ignored, since sites that share a link add their own.
    pub fn parse(query: &str) -> Result<Self, LinkError> {
        if query.len() > MOST_BYTES {
            return Err(LinkError::TooLong);
        }
        let pairs = form_urlencoded::parse(query.as_bytes())
            .map(|(key, value)| (key.trim().to_lowercase(), value.trim().to_owned()));
        let mut pairs: Vec<_> = pairs
            .filter(|it| !it.1.is_empty() || it.0 == "temporal")
            .collect();
        let named = pairs.iter().rfind(|it| it.0 == "mode");
        let named = named.map(|it| Mode::parse(&it.1)).transpose()?;
        pairs.retain(|it| named.unwrap_or(Mode::Island).keys().contains(&&*it.0));
        Ok(Self {
            mode: named.or((!pairs.is_empty()).then_some(Mode::Island)),
            pairs,
        })
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.pairs.push((key.to_owned(), value.to_string()));
        self
    }

    pub fn with_all(self, key: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        (values.into_iter()).fold(self, |link, value| link.with(key, value))
    }

    /// Takes the flags of a command line whose values have no spaces.
    pub fn with_flags(self, line: &str) -> Self {
        format!(" {line}")
            .split(" --")
            .skip(1)
            .fold(self, |link, flag| {
                let (key, value) = flag.split_once(' ').unwrap_or((flag, ""));
                link.with(key, value)
            })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        Some(&self.pairs.iter().rfind(|it| it.0 == key)?.1)
    }

    pub fn query(&self) -> String {
        let mut query = Serializer::new(String::new());
        query.extend_pairs(self.mode.map(|mode| ("mode", mode.name())));
        query.extend_pairs(&self.pairs).finish()
    }

    /// A value is joined to its flag, so that it can't pass for another flag.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        self.pairs.iter().map(|(key, value)| match &**key {
            "temporal" => "--temporal".to_owned(),
            _ => format!("--{key}={value}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn flags(query: &str) -> (Option<Mode>, Vec<String>) {
        let link = Link::parse(query).unwrap();
        (link.mode, link.flags().collect())
    }

    #[test]
    fn an_address_as_people_type_or_share_it_gives_the_same_flags() {
        let clean = flags("mode=island&seed=gull&zone=swamp");
        assert_eq!(clean.1, ["--seed=gull", "--zone=swamp"]);
        assert_eq!(
            flags("Seed=gull+&&utm_source=x&rooms=&ZONE=swamp&Mode=Island"),
            clean
        );
        assert_eq!(flags("seed=gull&zone=swamp"), clean);
        assert_eq!(flags("fbclid=1"), (None, Vec::new()));
        assert!(
            Link::parse("mode=dungeoon")
                .unwrap_err()
                .to_string()
                .contains("dungeon")
        );
    }

    #[test]
    fn no_address_reaches_a_flag_that_names_a_file() {
        let (_, flags) = flags("mode=voyage&save=x&assets=y&seed=1+--save%3Dz");
        assert_eq!(flags, ["--seed=1 --save=z"]);
    }

    proptest! {
        #[test]
        fn any_value_comes_back_from_its_link(value in "\\PC+") {
            prop_assume!(value.trim() == value);
            let link = Link::to(Mode::Studio).with("set", value);
            prop_assert_eq!(Link::parse(&link.query()).unwrap(), link);
        }
    }
}
