//! What is wanted of a metric's mean, or of the ratio of two means.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use tumbletide_base::files::{UnknownName, named_enum};

use crate::{Stage, survey::Metric};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub metric: Metric,
    /// The metric's mean is divided by this one's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub per: Option<Metric>,
    #[serde(default)]
    pub bound: Bound,
    pub mean: f64,
}

named_enum! {
    #[derive(Default)]
    pub enum Bound as "bound" {
        #[default]
        About = "about",
        AtMost = "at-most",
        AtLeast = "at-least",
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TargetError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(
        "a target is a metric or a ratio of two, then =, <= or >=, and a mean from 0 to {}, as in loops=3.5 or 'critters/rooms<=1'",
        Target::LARGEST
    )]
    Malformed,
}

impl Bound {
    pub fn sign(self) -> &'static str {
        ["=", "<=", ">="][self as usize]
    }
}

impl Target {
    /// A mean that is wanted exactly is reached if it is missed by no more than this share.
    pub const TOLERANCE: f64 = 0.05;
    pub const LARGEST: f64 = 10_000_000.0;
    /// The search aims this share inside a bound, so that other seeds keep it too.
    const MARGIN: f64 = 0.03;

    pub fn about(metric: Metric, mean: f64) -> Self {
        Self {
            metric,
            per: None,
            bound: Bound::About,
            mean,
        }
    }

    /// The metric, or the ratio, as in `critters/rooms`.
    pub fn name(self) -> String {
        self.per.map_or_else(
            || self.metric.to_string(),
            |per| format!("{}/{per}", self.metric),
        )
    }

    /// The stage after which it is known.
    pub fn stage(self) -> Stage {
        self.metric
            .stage()
            .max(self.per.map_or(Stage::Size, Metric::stage))
    }

    /// Its value, given the mean of each metric. A ratio to nothing counts as very large.
    pub fn value(self, mean_of: impl Fn(Metric) -> f64) -> f64 {
        mean_of(self.metric) / self.per.map_or(1.0, |per| mean_of(per).max(1e-6))
    }

    /// Whether no value could meet both, or they say the same thing twice.
    pub fn clashes_with(self, other: Self) -> bool {
        let is_range = |low: Self, high: Self| {
            (low.bound, high.bound) == (Bound::AtLeast, Bound::AtMost) && low.mean <= high.mean
        };
        (self.metric, self.per) == (other.metric, other.per)
            && !is_range(self, other)
            && !is_range(other, self)
    }

    /// The share by which `mean` exceeds the target. For a target of 0, it is the plain difference.
    /// It is 0 on the right side of a bound.
    pub fn miss(self, mean: f64) -> f64 {
        (mean - self.nearest_allowed(mean)) / self.scale()
    }

    pub fn is_reached(self, mean: f64) -> bool {
        let slack = if self.bound == Bound::About {
            Self::TOLERANCE
        } else {
            0.0
        };
        self.miss(mean).abs() <= slack
    }

    /// What the search aims at.
    pub(super) fn with_margin(self) -> Self {
        let share = [0.0, -Self::MARGIN, Self::MARGIN][self.bound as usize];
        Self {
            mean: self.mean * (1.0 + share),
            ..self
        }
    }

    /// The error that the search reduces. It is close to `miss` near the target but grows only
    /// logarithmically, so that one far target can't drown out the others.
    pub(super) fn error(self, mean: f64) -> f64 {
        let floor = self.scale() / 10.0;
        libm::log((mean + floor) / (self.nearest_allowed(mean) + floor))
    }

    fn nearest_allowed(self, mean: f64) -> f64 {
        match self.bound {
            Bound::AtMost => mean.min(self.mean),
            Bound::AtLeast if mean.is_finite() => mean.max(self.mean),
            _ => self.mean,
        }
    }

    fn scale(self) -> f64 {
        if self.mean > 0.0 { self.mean } else { 1.0 }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{}{}{}",
            self.name(),
            self.bound.sign(),
            self.mean
        )
    }
}

impl FromStr for Target {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, TargetError> {
        let mut bounds = Bound::ALL.iter().rev();
        let (bound, (name, mean)) = (bounds
            .find_map(|&it| Some((it, text.split_once(it.sign())?))))
        .filter(|(_, (name, _))| !name.contains(['<', '>', '!', '=']))
        .ok_or(TargetError::Malformed)?;
        let mean = (mean.trim().parse().ok()).filter(|mean| (0.0..=Self::LARGEST).contains(mean));
        let (name, per) = name
            .split_once('/')
            .map_or((name, None), |(name, per)| (name, Some(per)));
        let metric = |name: &str| Metric::parse(&name.trim().replace('-', "_"));
        Ok(Self {
            metric: metric(name)?,
            per: per.map(metric).transpose()?,
            bound,
            mean: mean.ok_or(TargetError::Malformed)?,
        })
    }
}
