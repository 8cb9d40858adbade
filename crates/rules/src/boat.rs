//! What the boat needs for its crew, from `assets/specs/boat.txt`.

use std::time::Duration;

use tumbletide_assets::Assets;
use tumbletide_balance::{Options, Spec};
use tumbletide_base::files::{Faults, Name, TextFile, UnknownName, shortened};
use tumbletide_island::{Content, Fitting};
use tumbletide_tables::counted;

const SPEC: &str = "boat";
/// The spec's node for one person aboard.
const HAND: &str = "Hand";
/// The design that is added to the spec for everything aboard, and the resource that floats it.
const WHOLE: &str = "Everything aboard";
const LIFT: &str = "lift";
/// The resource that fittings cost, and the node that makes one of it.
const MONEY: &str = "money";
const COIN: &str = "Coin";
/// The solver proves the built-in spec's best answer in a millisecond, far inside this limit, so a
/// price never depends on the clock.
const TIME_LIMIT: Duration = Duration::from_secs(2);
const MOST_COINS: f64 = 1e6;

/// The cheapest fittings for some number of hands.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fittings {
    /// Each part's name in lower case, and how many of it there are.
    pub parts: Vec<(String, u64)>,
    pub coins: u32,
}

/// [`Content::load`], which also finds the faults of the boat's spec.
pub fn load_content(assets: &Assets) -> Result<Content, Faults> {
    let mut faults = Faults::default();
    let content = faults.absorb(Content::load(assets));
    let spec = read_spec(assets.folder(Assets::SPECS));
    faults.absorb(spec.and_then(|spec| spec.solve(HAND, &cheapest())));
    faults.or(content.unwrap_or_default())
}

fn read_spec<'a>(files: impl Iterator<Item = (&'a Name, &'a TextFile)>) -> Result<Spec, Faults> {
    let mut boat = None;
    for (name, file) in files {
        if name.as_str() != SPEC {
            return Err(file.fault(UnknownName::new("spec", name.as_str(), [SPEC])));
        }
        boat = Some(file);
    }
    Spec::of_file(boat.expect("it is built in, and a folder can only replace it"))
}

impl Fittings {
    pub fn for_hands(hands: u32, content: &Content) -> Option<Self> {
        Self::carrying(hands, &[], content)
    }

    /// What the boat needs for its hands, and to float these too.
    pub fn carrying(hands: u32, cargo: &[Fitting], content: &Content) -> Option<Self> {
        let file = &content.specs.iter().find(|it| it.0.as_str() == SPEC)?.1;
        let (marker, stone) = (
            Spec::of_file(file).ok()?.node_marker().to_owned(),
            cargo.iter().map(|it| it.stone.0).sum::<f32>(),
        );
        let weight = if stone > 0.0 {
            format!("{LIFT} -{stone}")
        } else {
            String::new()
        };
        let text = format!(
            "{}\n{marker} {WHOLE}\n{HAND} -{hands}\n{weight}\n",
            file.text
        );
        let solution = Spec::parse(&file.name, &text)
            .ok()?
            .solve(WHOLE, &cheapest())
            .ok()?;
        let mut fittings = Self::default();
        for (name, count) in solution.counts() {
            if name.eq_ignore_ascii_case(COIN) {
                fittings.coins = count.to_f64().min(MOST_COINS) as u32;
            } else if !name.eq_ignore_ascii_case(HAND) {
                (fittings.parts).push((name.to_lowercase(), count.to_f64() as u64));
            }
        }
        Some(fittings)
    }

    pub fn count_of(&self, part: &str) -> u64 {
        (self.parts.iter().find(|it| it.0 == part)).map_or(0, |it| it.1)
    }

    /// What must be added to `fewer` to give these.
    pub fn beyond(&self, fewer: &Self) -> Self {
        let added = (self.parts.iter())
            .map(|(name, count)| (name.clone(), count.saturating_sub(fewer.count_of(name))));
        Self {
            parts: added.filter(|&(_, count)| count > 0).collect(),
            coins: self.coins.saturating_sub(fewer.coins),
        }
    }

    /// As in "3 hammocks, 1 sail".
    pub fn in_words(&self) -> String {
        const MOST_LETTERS: usize = 200;
        let parts: Vec<_> = (self.parts.iter().map(|(name, count)| counted(count, name))).collect();
        match &parts[..] {
            [] => "nothing".to_owned(),
            parts => shortened(&parts.join(", "), MOST_LETTERS),
        }
    }
}

fn cheapest() -> Options {
    Options::default().minimise(MONEY).time_limit(TIME_LIMIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_crew_shares_the_boats_fittings() {
        let outfit = |hands| {
            Fittings::for_hands(hands, &Content::built_in())
                .unwrap()
                .in_words()
        };
        assert_eq!(
            outfit(1),
            "1 hammock, 1 water cask, 1 biscuit tin, 1 float, 1 sail"
        );
        assert_eq!(
            outfit(5),
            "5 hammocks, 2 water casks, 3 biscuit tins, 3 floats, 1 sail"
        );
    }
}
