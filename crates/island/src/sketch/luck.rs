//! Random draws that belong to a hex, so that an edit in one place changes none elsewhere.

use bevy::platform::collections::HashMap;
use hexx::Hex;
use tumbletide_base::seed::{Seed, Stream};

/// After this many failures, a shake reaches one hex further.
const FAILURES_FOR_A_HEX: u32 = 8;
/// Once twice this many attempts have failed, a dock that is not pinned moves after each this many.
const FAILURES_FOR_A_DOCK: u32 = 6;
/// After each this many, the whole island is shaken.
const FAILURES_FOR_ALL: u32 = 32;
const WIDEST_SHAKE_HEXES: u32 = 5;

pub(super) struct Luck {
    seed: Seed,
    /// How many attempts have failed.
    pub round: u32,
    /// The last round in which each hex was shaken.
    shaken: HashMap<Hex, u32>,
}

impl Luck {
    pub fn new(seed: Seed) -> Self {
        Self {
            seed,
            round: 0,
            shaken: HashMap::new(),
        }
    }

    /// Gives new draws to the hexes around a conflict, and frees them from how they were.
    pub fn shake(&mut self, hexes: impl IntoIterator<Item = Hex>) {
        self.round += 1;
        // Narrow shakes keep coming between the wide ones, to mend what those leave.
        let widest = (self.round / FAILURES_FOR_A_HEX).min(WIDEST_SHAKE_HEXES);
        let reach = self.round % (widest + 2);
        for hex in hexes.into_iter().flat_map(|hex| hex.range(reach)) {
            self.shaken.insert(hex, self.round);
        }
    }

    pub fn is_shaken(&self, hex: Hex) -> bool {
        self.round >= FAILURES_FOR_ALL || self.shaken.contains_key(&hex)
    }

    pub fn is_restless(&self) -> bool {
        self.round >= 2 * FAILURES_FOR_A_DOCK
    }

    pub fn draw_for_dock(&self, [room, beach]: [Hex; 2]) -> u32 {
        let moves = Hex::splat((self.round / FAILURES_FOR_A_DOCK) as i32);
        self.draw("dock", &[room, beach, moves], u32::MAX)
    }

    pub fn stream(&self, purpose: &str, hexes: &[Hex]) -> Stream {
        let own = hexes.iter().map(|hex| {
            let of_all = self.round - self.round % FAILURES_FOR_ALL;
            let round = u64::from(self.shaken.get(hex).map_or(of_all, |&own| own.max(of_all)));
            Seed::from(round << 32 | u64::from(hex.x as u16) << 16 | u64::from(hex.y as u16))
        });
        own.fold(self.seed, Seed::mixed).stream(purpose)
    }

    /// A number below `count`.
    pub fn draw(&self, purpose: &str, hexes: &[Hex], count: u32) -> u32 {
        self.stream(purpose, hexes).below(count as usize) as u32
    }
}
