//! Chooses the puzzles of a tumbling dungeon.

use tumbletide_base::seed::Stream;

use super::{
    Brief, Difficulty, Kit,
    kit::{Named, by_weight},
};
use crate::{machine::Moved, plan::Purpose};

/// The `effort` that suits each difficulty best.
const EFFORTS: [f32; 3] = [3.0, 7.0, 12.0];
/// A route's first puzzle is aimed this much lower than that, and its last this much higher.
const RISE: f32 = 2.5;
/// How much less often a puzzle is chosen, for each point that its effort is off the mark.
const OFF_THE_MARK: f32 = 0.62;
/// The same, for each time that it has been used, and for each earlier puzzle with the same needs.
const USED: f32 = 0.05;
const ALIKE: f32 = 0.3;

/// Deals puzzles that suit a brief, and differ from those that it has dealt.
pub(super) struct Caster<'a> {
    kit: &'a Kit,
    brief: &'a Brief,
    dealt: Vec<Named<'a>>,
}

impl<'a> Caster<'a> {
    pub fn new(kit: &'a Kit, brief: &'a Brief) -> Self {
        Self {
            kit,
            brief,
            dealt: Vec::new(),
        }
    }

    /// The puzzles on the way to the prize, the easiest first. They leave rooms for the entry and the vault.
    pub fn route(&mut self, rooms: usize, stream: &mut Stream) -> Option<Vec<Named<'a>>> {
        let count = match rooms {
            ..8 => 1,
            _ => {
                (rooms.isqrt() * 4 + 2) / 5
                    + usize::from(self.brief.difficulty == Difficulty::Hard && rooms >= 12)
            }
        };
        let (mut route, mut left) = (Vec::new(), rooms - 2);
        for later in (0..count).rev() {
            // The hardest is dealt first, while there are rooms for it.
            let rise = RISE * (2.0 * later as f32 + 1.0 - count as f32) / (count.max(2) - 1) as f32;
            let puzzle = self.deal(left - later, rise, stream)?;
            left -= puzzle.1.room_count();
            route.push(puzzle);
        }
        route.sort_by_key(|puzzle| puzzle.1.declares.effort);
        Some(route)
    }

    /// `rise` is added to the effort that the difficulty asks for.
    pub fn deal(&mut self, most_rooms: usize, rise: f32, stream: &mut Stream) -> Option<Named<'a>> {
        let weight = |(name, it): Named| {
            let needs = &it.declares.needs;
            let has_matter = needs.contains(&Moved::Sand) || needs.contains(&Moved::Water);
            let liking = if has_matter {
                self.brief.matter_percent.0 / 100.0
            } else {
                1.0
            };
            let off =
                (it.declares.effort as f32 - EFFORTS[self.brief.difficulty as usize] - rise).abs();
            let earlier = self.dealt.iter().map(|other| match () {
                () if other.0 == name => USED,
                () if other.1.declares.needs == *needs => ALIKE,
                () => 1.0,
            });
            let fits =
                it.room_count() <= most_rooms && (has_matter || needs.contains(&Moved::Rolling));
            f32::from(fits)
                * it.weight()
                * liking
                * libm::powf(OFF_THE_MARK, off)
                * earlier.product::<f32>().max(1e-20)
        };
        let puzzles = self
            .kit
            .mechanisms(Purpose::Puzzle)
            .map(|it| (it, weight(it)));
        let dealt = *by_weight(puzzles, stream).first()?;
        self.dealt.push(dealt);
        Some(dealt)
    }
}
