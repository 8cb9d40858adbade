//! What the boat needs for its crew, from `assets/specs/boat.txt`.

use std::time::Duration;

use crate::{
    balance::{Options, Solution, Spec},
    files::{Assets, Faults, UnknownName},
};

const SPEC: &str = "boat";
/// The node for one person aboard.
const HAND: &str = "Hand";
/// A player is waiting, and any answer will do.
const TIME_LIMIT: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(crate) struct Outfit(Spec);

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
        spec.solve(HAND, &Options::default())?;
        Ok(Self(spec))
    }

    pub fn for_hands(&self, hands: u32) -> Option<Solution> {
        let options = Options::default().time_limit(TIME_LIMIT);
        self.0.solve_copies(HAND, hands.into(), &options).ok()
    }
}
