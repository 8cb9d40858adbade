//! A design (a node to be solved) as a system of inequalities. Each part (a node that could be
//! added) is a variable, and each resource that could be short is a row.

use std::collections::{BTreeMap, BTreeSet};

use microlp::Variable;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::{
    Spec,
    quantity::{to_f64, whole},
    spec::{NodeId, ResourceId},
};

/// A row is scaled to whole numbers, unless that needs a coefficient larger than this.
const LARGEST_COEFFICIENT: u64 = 1_000_000_000;

/// The solver's floating point is trusted while a row's terms are within this factor of each other,
/// and its `least` is at most [`LARGEST_COEFFICIENT`] times its smallest term.
const WIDEST_SPREAD: u64 = 1_000_000;

pub(super) struct Problem {
    pub parts: Vec<NodeId>,
    pub resources: Vec<ResourceId>,
    /// One for each of those resources.
    pub rows: Vec<Row>,
}

/// One inequality. It holds if its terms, each times the count of its part, add to at least
/// `least`.
#[derive(Clone)]
pub(super) struct Row {
    /// Each term is an index into `Problem::parts`, and that part's coefficient.
    pub terms: Vec<(usize, BigRational)>,
    pub least: BigRational,
}

/// A row for the solver, and what it was multiplied by.
pub(super) struct FloatRow {
    pub terms: Vec<(usize, f64)>,
    pub least: f64,
    pub scale: f64,
}

impl Problem {
    pub fn new(spec: &Spec, design: NodeId, copies: u64) -> Self {
        let mut makers = vec![Vec::new(); spec.resources.len()];
        for (part, net) in spec.parts() {
            for (resource, _) in net.iter().filter(|(_, quantity)| quantity.is_positive()) {
                makers[resource.0].push(part);
            }
        }
        let (mut parts, mut resources) = (BTreeSet::new(), BTreeSet::new());
        let mut users = vec![design];
        while let Some(user) = users.pop() {
            for (&resource, quantity) in &spec.nets[user.0] {
                if quantity.is_negative() && resources.insert(resource) {
                    users.extend(
                        makers[resource.0]
                            .iter()
                            .filter(|&&part| parts.insert(part)),
                    );
                }
            }
        }
        let (parts, resources) = (Vec::from_iter(parts), Vec::from_iter(resources));
        let row = |resource| Row {
            terms: Vec::new(),
            least: -spec.nets[design.0]
                .get(resource)
                .cloned()
                .unwrap_or_default()
                * whole(copies),
        };
        let mut rows: Vec<_> = resources.iter().map(row).collect();
        for (place, part) in parts.iter().enumerate() {
            for (resource, quantity) in &spec.nets[part.0] {
                if let Ok(row) = resources.binary_search(resource) {
                    rows[row].terms.push((place, quantity.clone()));
                }
            }
        }
        Self {
            parts,
            resources,
            rows,
        }
    }
}

impl Row {
    pub fn total(&self, counts: &[u64]) -> BigRational {
        (self
            .terms
            .iter()
            .map(|(place, quantity)| quantity * whole(counts[*place])))
        .sum()
    }

    pub fn holds(&self, counts: &[u64]) -> bool {
        self.total(counts) >= self.least
    }

    pub fn has_maker(&self) -> bool {
        self.terms
            .iter()
            .any(|(_, quantity)| quantity.is_positive())
    }

    pub fn suits_floats(&self) -> bool {
        let sizes = self.terms.iter().map(|(_, quantity)| quantity.abs());
        sizes
            .clone()
            .min()
            .zip(sizes.max())
            .is_none_or(|(least, most)| {
                most <= &least * whole(WIDEST_SPREAD)
                    && self.least.abs() <= least * whole(LARGEST_COEFFICIENT)
            })
    }

    /// Takes this row's terms as costs, and gives a lower bound on the cost of any answer to
    /// `rows`. The arithmetic is exact, but it looks at only one row at a time.
    pub fn least_total(&self, rows: &[Self]) -> BigRational {
        let costs: BTreeMap<_, _> = self.terms.iter().cloned().collect();
        let least_for = |row: &Self| {
            let makers = row
                .terms
                .iter()
                .filter(|(_, quantity)| quantity.is_positive());
            let prices = makers
                .map(|(place, quantity)| costs.get(place).cloned().unwrap_or_default() / quantity);
            prices.min().unwrap_or_default() * &row.least
        };
        let least = rows.iter().map(least_for).fold(whole(0), BigRational::max);
        let unit = costs
            .into_values()
            .map(|cost| cost.abs())
            .fold(whole(0), common_measure);
        if unit.is_zero() {
            least
        } else {
            (least / &unit).ceil() * unit
        }
    }

    /// The row that holds where this one's total is at most `most`.
    pub fn at_most(&self, most: &BigRational) -> Self {
        Self {
            terms: (self
                .terms
                .iter()
                .map(|(place, quantity)| (*place, -quantity)))
            .collect(),
            least: -most,
        }
    }

    /// Scales the row to whole numbers if it can. A shortage is then at least 1, and can't hide in
    /// the solver's tolerance.
    pub fn to_floats(&self) -> FloatRow {
        let quantities = self.terms.iter().map(|(_, quantity)| quantity.abs());
        let unit = quantities.clone().fold(whole(0), common_measure);
        let largest = quantities.max().filter(|largest| !largest.is_zero());
        let (unit, least) = match largest {
            None => (whole(1), self.least.signum()),
            Some(largest) if &largest / &unit <= whole(LARGEST_COEFFICIENT) => {
                let least = (&self.least / &unit).ceil();
                (unit, least)
            }
            Some(largest) => {
                let unit = largest / BigInt::from(1000);
                let least = &self.least / &unit;
                (unit, least)
            }
        };
        let term = |(place, quantity): &(usize, BigRational)| (*place, to_f64(&(quantity / &unit)));
        FloatRow {
            terms: self.terms.iter().map(term).collect(),
            least: to_f64(&least),
            scale: to_f64(&unit.recip()),
        }
    }
}

impl FloatRow {
    pub fn total(&self, counts: &[f64]) -> f64 {
        self.terms
            .iter()
            .map(|&(place, quantity)| counts[place] * quantity)
            .sum()
    }

    /// Its terms, with the solver's variable for each part.
    pub fn over(&self, variables: &[Variable]) -> impl Iterator<Item = (Variable, f64)> {
        self.terms
            .iter()
            .map(|&(place, quantity)| (variables[place], quantity))
    }
}

/// The largest number that goes a whole number of times into both, by Euclid's method.
fn common_measure(mut first: BigRational, mut second: BigRational) -> BigRational {
    while !second.is_zero() {
        (first, second) = (second.clone(), first % second);
    }
    first
}
