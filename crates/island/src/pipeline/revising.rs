//! Changes the settings of a stored island, and keeps all that the change does not reach.

use tumbletide_base::files::Faults;

use super::{Draft, Generator, Recipe, Stage, custom::go_on};
use crate::{Island, SETTINGS, settings::Inputs};

impl Generator {
    /// Remakes `record` with the settings of `recipe`. The stages before the first that reads a
    /// changed setting stay as the record has them, with any edits. Gives `None` if not even the
    /// land would stay.
    #[doc(hidden)]
    pub fn revise(&mut self, record: &Island, recipe: &Recipe) -> Result<Option<Island>, Faults> {
        let mut island = record.clone();
        island.content = record.content_over(&recipe.content)?;
        let first_changed = record.inputs.first_stage_to_differ(&recipe.inputs);
        // The record was made for its own sketch. A caller lays any other over the result.
        let mut recipe = recipe.clone();
        recipe.inputs.sketch = record.inputs.sketch.clone();
        island.inputs = recipe.inputs.clone();
        let Some(first_changed) = first_changed else {
            return Ok(Some(island));
        };
        let last_kept = first_changed
            .before_it()
            .min(Some(record.until.unwrap_or(Stage::Decoration)));
        let Some(last_kept) = last_kept.filter(|&stage| stage >= Stage::Regions) else {
            return Ok(None);
        };
        island.content.check_stock()?;
        let recipe = Recipe {
            content: island.content.clone(),
            ..recipe
        };
        if island.plan.quota.is_none() {
            island.plan = self
                .generate(&recipe.clone().until(Stage::Difficulty), island.seed)
                .plan;
        }
        let kept = Draft::of(island.cut_after(last_kept), last_kept).finish("the record")?;
        let mut island = go_on(self, &recipe, record.seed, Some(kept), Some(recipe.until));
        island.notes.clone_from(&record.notes);
        Draft::of(island, recipe.until)
            .finish("the stages after the record's")
            .map(Some)
    }
}

impl Inputs {
    fn first_stage_to_differ(&self, other: &Self) -> Option<Stage> {
        let names = |it: &Self| (it.zone_name(), it.difficulty, it.rooms);
        let changed = SETTINGS.iter().filter(|setting| {
            let [own, others] = [self, other].map(|it| (setting.get)(&it.settings).to_bits());
            own != others
        });
        let rolled = (Stage::ALL.iter().copied()).filter(|&stage| {
            self.rerolls.seed_of(stage, 0.into()) != other.rerolls.seed_of(stage, 0.into())
        });
        let renamed = (names(self) != names(other)).then_some(Stage::Size);
        (changed
            .filter_map(|setting| setting.stage)
            .chain(rolled)
            .chain(renamed))
        .min()
    }
}

impl Island {
    /// As [`Self::cut_after`], but with a room that has lost its pier given a prefab that fits.
    pub(super) fn left_by(self, stage: Stage) -> Self {
        let mut draft = Draft::of(self.cut_after(stage), stage);
        if stage < Stage::CriticalPath {
            draft.island.cut_openings();
            draft.refit();
        }
        draft.island
    }

    /// The island without what the stages after `stage` added. The dock's room stays open towards
    /// its pier.
    #[doc(hidden)]
    pub fn cut_after(mut self, stage: Stage) -> Self {
        if stage < Stage::Decoration {
            (self.until, self.ground, self.decorations) = (Some(stage), None, Vec::new());
        }
        if stage < Stage::Population {
            self.spawns.clear();
        }
        if stage < Stage::Doors {
            (self.doors, self.keys) = Default::default();
            self.clear_routes();
            self.rooms.iter_mut().for_each(|room| room.challenge = None);
        }
        if stage < Stage::CriticalPath {
            (self.dock, self.critical_path, self.tablets) = Default::default();
            for room in &mut self.rooms {
                (room.special, room.special_rotation) = (None, None);
            }
        }
        if stage < Stage::Beaches {
            self.beaches.clear();
        }
        if stage < Stage::Regions {
            self.rooms.clear();
        }
        self
    }
}
