//! What the boat needs for its crew, from `assets/specs/boat.txt`.

use std::time::Duration;

use crate::{
    balance::{Options, Spec},
    files::{Assets, Faults, UnknownName, shortened},
    tables::counted,
};

const SPEC: &str = "boat";
/// The node for one person aboard.
const HAND: &str = "Hand";
/// The resource that fittings cost, and the node that makes one of it.
const MONEY: &str = "money";
const COIN: &str = "Coin";
/// The built-in spec is proved in a millisecond, so that a price never depends on the clock.
const TIME_LIMIT: Duration = Duration::from_secs(2);
const MOST_COINS: f64 = 1e6;

#[derive(Debug)]
pub(crate) struct Outfit(Spec);

/// The cheapest fittings for some number of hands.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fittings {
    /// Each part's name in lower case, and how many of it there are.
    pub parts: Vec<(String, u64)>,
    pub coins: u32,
}

impl Outfit {
    pub fn load(assets: &Assets) -> Result<Self, Faults> {
        let mut files = assets.folder(Assets::SPECS);
        if let Some((name, file)) = files.find(|(name, _)| name.as_str() != SPEC) {
            return Err(file.fault(UnknownName::new("spec", name.as_str(), [SPEC])));
        }
        let found = assets.folder(Assets::SPECS).next();
        let spec = Spec::of_file(
            found
                .expect("it is built in, and a folder can only replace it")
                .1,
        )?;
        spec.solve(HAND, &cheapest())?;
        Ok(Self(spec))
    }

    pub fn for_hands(&self, hands: u32) -> Option<Fittings> {
        let solution = self.0.solve_copies(HAND, hands.into(), &cheapest()).ok()?;
        let mut fittings = Fittings::default();
        for (name, count) in solution.counts() {
            if name.eq_ignore_ascii_case(COIN) {
                fittings.coins = count.to_f64().min(MOST_COINS) as u32;
            } else {
                (fittings.parts).push((name.to_lowercase(), count.to_f64() as u64));
            }
        }
        Some(fittings)
    }
}

impl Fittings {
    /// What must be added to `fewer` to give these.
    pub fn beyond(&self, fewer: &Self) -> Self {
        let had =
            |name: &str| (fewer.parts.iter().find(|part| part.0 == name)).map_or(0, |part| part.1);
        let added = (self.parts.iter())
            .map(|(name, count)| (name.clone(), count.saturating_sub(had(name))));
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
