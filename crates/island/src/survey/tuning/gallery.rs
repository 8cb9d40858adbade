//! Fills a grid over two metrics with islands, by searching the settings (MAP-Elites).
//!
//! Each step takes an island from the grid, moves a few of its settings, and makes another. A cell
//! keeps the island whose settings are nearest to the designer's own.

use tumbletide_base::seed::{Seed, Stream};

use super::search::{distance, moved};
use crate::{
    Config, Generator, Recipe, Setting, Stage,
    survey::{Measures, Metric},
};

/// This many islands of random settings show how far each metric can go. Then this many more are
/// bred from the furthest.
const SCOUTS: usize = 100;
const PIONEERS: usize = 80;
/// The furthest that a step moves a setting, as a share of its range.
const STRIDE: f32 = 0.3;
/// No island is more than this many times as large as the designer's.
const MOST_GROWTH: u32 = 3;

pub struct Gallery {
    pub axes: [Axis; 2],
    /// Row by row, from the least of both metrics.
    pub cells: Vec<Option<Exhibit>>,
    breeder: Breeder,
}

/// A metric's values, cut into cells of one width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub metric: Metric,
    pub cells: usize,
    /// These two count the metric's smallest parts.
    lowest: u32,
    width: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exhibit {
    /// It names the seed.
    pub config: Config,
    pub measures: Measures,
    /// How far its settings are from the designer's, in shares of their ranges.
    pub distance: f64,
}

struct Breeder {
    recipe: Recipe,
    free: Vec<&'static Setting>,
    generator: Generator,
    stream: Stream,
}

impl Gallery {
    /// `size` is the most cells along each metric.
    pub fn new(
        recipe: Recipe,
        free: Vec<&'static Setting>,
        metrics: [Metric; 2],
        size: [usize; 2],
    ) -> Self {
        let (generator, stream) = (Generator::new(), Seed::from(0).stream("gallery"));
        let mut breeder = Breeder {
            recipe,
            free,
            generator,
            stream,
        };
        let own = breeder.recipe.config.clone();
        let mut scouts: Vec<_> = (0..SCOUTS)
            .filter_map(|rank| breeder.breed(&own, rank % 10))
            .collect();
        for rank in 0..PIONEERS {
            let (metric, sign) = (metrics[rank % 2], [1.0, -1.0][rank / 2 % 2]);
            let value = |it: &&Exhibit| sign * it.measures[metric];
            let furthest = scouts.iter().max_by(|a, b| value(a).total_cmp(&value(b)));
            scouts.extend(furthest.and_then(|it| breeder.breed(&it.config, 3)));
        }
        let axes = [0, 1].map(|way| Axis::covering(metrics[way], size[way], &scouts));
        let mut gallery = Self {
            axes,
            cells: vec![None; axes[0].cells * axes[1].cells],
            breeder,
        };
        for exhibit in scouts {
            gallery.offer(exhibit);
        }
        gallery
    }

    /// Tries one more island.
    pub fn step(&mut self) {
        let parents: Vec<_> = self.cells.iter().flatten().collect();
        let (parent, moves) = (
            self.breeder.stream.pick(&parents),
            self.breeder.stream.below(4),
        );
        if let Some(child) = parent.and_then(|it| self.breeder.breed(&it.config, moves)) {
            self.offer(child);
        }
    }

    fn offer(&mut self, exhibit: Exhibit) {
        if let [Some(column), Some(row)] = self.axes.map(|axis| axis.cell_of(&exhibit.measures)) {
            let cell = &mut self.cells[row * self.axes[0].cells + column];
            if cell
                .as_ref()
                .is_none_or(|held| exhibit.distance < held.distance)
            {
                *cell = Some(exhibit);
            }
        }
    }
}

impl Breeder {
    /// There is none if the settings or the sketch can't be met.
    fn breed(&mut self, parent: &Config, moves: usize) -> Option<Exhibit> {
        let (own, mut config) = (&self.recipe.inputs, parent.clone());
        let mut settings = own.settings.clone();
        config.changes.apply(&mut settings);
        for &setting in self.stream.deal(&mut self.free, moves) {
            // One move in five goes back to the designer's value, so that needless ones die out.
            let [now, usual] = [&settings, &own.settings].map(setting.get);
            let stride = self.stream.between(-STRIDE, STRIDE).into();
            config.changes.put(
                setting,
                if self.stream.chance(0.2) {
                    usual
                } else {
                    moved(setting, now, stride)
                },
            );
        }
        let seed = Seed::from(self.stream.below(1_000_000) as u64);
        config.seed = Some(seed);
        let recipe = Recipe::from_config(config, self.recipe.content.clone()).ok()?;
        if recipe.inputs.usual_rooms() > MOST_GROWTH * own.usual_rooms() {
            return None;
        }
        let moved_by = |it: &&Setting| {
            distance(
                it,
                (it.get)(&own.settings),
                (it.get)(&recipe.inputs.settings),
            )
            .abs()
        };
        Some(Exhibit {
            distance: self.free.iter().map(moved_by).sum(),
            config: Config {
                seed: Some(seed),
                ..recipe.inputs.config(&recipe.content)
            },
            measures: Measures::of(
                &self
                    .generator
                    .generate(&recipe.until(Stage::Population), seed),
            ),
        })
    }
}

impl Axis {
    fn covering(metric: Metric, most_cells: usize, sample: &[Exhibit]) -> Self {
        let mut values: Vec<_> = sample
            .iter()
            .map(|it| parts(metric, &it.measures))
            .collect();
        values.sort_unstable();
        // A few far outliers would leave most of the grid out of reach.
        let at = |rank: usize| values.get(rank).copied().unwrap_or(0);
        let (lowest, highest) = (at(0), at(values.len() * 98 / 100));
        let span = highest - lowest + 1;
        let width = span.div_ceil(most_cells as u32);
        Self {
            metric,
            cells: span.div_ceil(width) as usize,
            lowest,
            width,
        }
    }

    pub fn cell_of(self, measures: &Measures) -> Option<usize> {
        let cell = parts(self.metric, measures).checked_sub(self.lowest)? / self.width;
        Some(cell as usize).filter(|&cell| cell < self.cells)
    }

    /// The least value of a cell.
    pub fn start_of(self, cell: usize) -> f64 {
        f64::from(self.lowest + self.width * cell as u32) / self.metric.parts_per_unit()
    }
}

fn parts(metric: Metric, measures: &Measures) -> u32 {
    (measures[metric] * metric.parts_per_unit()).round() as u32
}
