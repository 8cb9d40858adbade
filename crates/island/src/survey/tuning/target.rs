//! The mean that is wanted of a metric.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tumbletide_base::files::UnknownName;

use crate::survey::Metric;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub metric: Metric,
    pub mean: f64,
}

#[derive(Debug, thiserror::Error)]
pub enum TargetError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(
        "a target is a metric and a mean from 0 to {}, as in loops=3.5",
        Target::LARGEST
    )]
    Malformed,
}

impl Target {
    /// A target is reached if the mean misses it by no more than this share.
    pub const TOLERANCE: f64 = 0.05;
    pub const LARGEST: f64 = 10_000_000.0;

    /// The share by which `mean` exceeds the target. For a target of 0, it is the plain difference.
    pub fn miss(self, mean: f64) -> f64 {
        (mean - self.mean) / self.scale()
    }

    /// The error that the search reduces. It is close to `miss` near the target but grows only
    /// logarithmically, so that one far target can't drown out the others.
    pub(super) fn error(self, mean: f64) -> f64 {
        let floor = self.scale() / 10.0;
        libm::log((mean + floor) / (self.mean + floor))
    }

    fn scale(self) -> f64 {
        if self.mean > 0.0 { self.mean } else { 1.0 }
    }
}

impl FromStr for Target {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, TargetError> {
        let (name, mean) = text
            .split_once('=')
            .filter(|(name, _)| !name.contains(['<', '>', '!']))
            .ok_or(TargetError::Malformed)?;
        let mean = mean
            .trim()
            .parse()
            .ok()
            .filter(|mean| (0.0..=Self::LARGEST).contains(mean));
        Ok(Self {
            metric: Metric::parse(&name.replace('-', "_"))?,
            mean: mean.ok_or(TargetError::Malformed)?,
        })
    }
}
