//! Solves one node of a spec.

use web_time::{Duration, Instant};

use num_traits::Zero;
use tumbletide_base::files::{Faults, Findings, excerpt};

use super::{
    Solution, Spec,
    optimum::{Best, Failure, MOST_OF_A_PART, minimise},
    problem::{Problem, Row},
    quantity::{to_f64, whole},
    solution::Proof,
    spec::{NodeId, Thing},
};

/// What to minimise, and for how long to search.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    minimise: Option<String>,
    time_limit: Duration,
}

#[derive(Debug, thiserror::Error)]
enum SolveError {
    #[error("no answer for `{0}` was found within the time limit of {1} s")]
    OutOfTime(String, f64),
    #[error("`{0}` would need more than the limit of {MOST_OF_A_PART} of one node")]
    TooMany(String),
    #[error(
        "the quantities that `{0}` depends on are too far apart in size, or too nearly in balance, for the solver; round them, or change their units"
    )]
    Imprecise(String),
    #[error("no node asks to be solved, since each has a quantity that is not negative")]
    NoDesigns,
}

impl Default for Options {
    /// The fewest added nodes, with 10 seconds to find them.
    fn default() -> Self {
        Self {
            minimise: None,
            time_limit: Self::USUAL_TIME_LIMIT,
        }
    }
}

impl Options {
    #[doc(hidden)]
    pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);
    #[doc(hidden)]
    pub const LONGEST_TIME_LIMIT: Duration = Duration::from_hours(24);

    /// Asks for the least of one node, or the least use of one resource. Of equal answers, the one
    /// with the fewest added nodes is taken.
    pub fn minimise(mut self, name: &str) -> Self {
        self.minimise = Some(name.to_owned());
        self
    }

    /// After this long, or a day at most, the best answer so far is taken.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = limit.min(Self::LONGEST_TIME_LIMIT);
        self
    }
}

impl Spec {
    /// Adds whole numbers of nodes to the node `name`, until none of its resources is short.
    ///
    /// # Errors
    ///
    /// If a name is unknown, if there is no answer, or if none is found in time.
    pub fn solve(&self, name: &str, options: &Options) -> Result<Solution, Faults> {
        self.solve_copies(name, 1, options)
    }

    /// Solves for several of the node together, so that they share what is added.
    #[doc(hidden)]
    pub fn solve_copies(
        &self,
        name: &str,
        copies: u64,
        options: &Options,
    ) -> Result<Solution, Faults> {
        let design = self.find_node(name)?;
        let thing = options
            .minimise
            .as_deref()
            .map(|name| self.find_thing(name))
            .transpose()?;
        let (problem, deadline) = (
            Problem::new(self, design, copies),
            Instant::now() + options.time_limit,
        );
        let costs = thing.map(|thing| self.costs(thing)).transpose()?;
        let row_of = |cost: &dyn Fn(NodeId) -> _| Row {
            terms: (problem.parts.iter().map(|&part| cost(part)).enumerate())
                .filter(|(_, cost): &(_, num_rational::BigRational)| !cost.is_zero())
                .collect(),
            least: whole(0),
        };
        let fewest = row_of(&|_| whole(1));
        let cost = costs
            .as_ref()
            .map(|costs| row_of(&|part| costs[part.0].clone()));
        let given = costs.map_or(whole(0), |mut costs| {
            costs.swap_remove(design.0) * whole(copies)
        });

        let best = search(&problem, cost.as_ref(), &fewest, deadline);
        let best = best.map_err(|failure| self.explain(&failure, design, &problem, options))?;
        let proof = Proof {
            aim: match thing {
                None => "added nodes".to_owned(),
                Some(Thing::Node(id)) => self.node_name(id).to_owned(),
                Some(Thing::Resource(id)) => format!("{} used", self.resource_name(id)),
            },
            bound: best.bound.map(|bound| bound + to_f64(&given)),
            cost: super::Quantity(given + cost.unwrap_or(fewest).total(&best.counts)),
        };
        let mut counts = vec![whole(0); self.nodes.len()];
        for (part, &count) in problem.parts.iter().zip(&best.counts) {
            counts[part.0] = whole(count);
        }
        Solution::new(self, (design, copies), counts, proof)
    }

    /// The names of the designs. Fails if there are none, or if `options` has an unknown name.
    #[doc(hidden)]
    pub fn designs_for(&self, options: &Options) -> Result<Vec<&str>, Faults> {
        options
            .minimise
            .as_deref()
            .map(|name| self.find_thing(name))
            .transpose()?;
        let designs: Vec<_> = self.designs().collect();
        if designs.is_empty() {
            return Err(self.fault(None, SolveError::NoDesigns));
        }
        Ok(designs)
    }

    /// Finds the designs that have no answer. Any answer will do, so none is proven the best.
    #[doc(hidden)]
    pub fn lint(&self) -> Findings {
        let (mut findings, options) = (Findings::default(), Options::default());
        let deadline = Instant::now() + options.time_limit;
        let free = Row {
            terms: Vec::new(),
            least: whole(0),
        };
        for design in (0..self.nodes.len())
            .filter(|&index| self.nodes[index].is_design)
            .map(NodeId)
        {
            let problem = Problem::new(self, design, 1);
            match minimise(&free, &problem.rows, problem.parts.len(), None, deadline) {
                Ok(_) => {}
                Err(failure @ Failure::OutOfTime) => {
                    findings
                        .warnings
                        .add(self.explain(&failure, design, &problem, &options));
                    break;
                }
                Err(failure) => {
                    findings
                        .faults
                        .add_with(|| self.explain(&failure, design, &problem, &options));
                }
            }
        }
        findings.warnings.add(self.doubts.clone());
        findings.warnings.absorb(self.designs_for(&options));
        if findings.faults.is_empty() {
            findings.warnings.add(self.likely_slips());
        }
        findings
    }

    fn explain(
        &self,
        failure: &Failure,
        design: NodeId,
        problem: &Problem,
        options: &Options,
    ) -> Faults {
        let (name, limit) = (excerpt(self.node_name(design)), options.time_limit);
        let error = match failure {
            Failure::NoAnswer => return self.diagnose(design, problem, Instant::now() + limit),
            Failure::OutOfTime => SolveError::OutOfTime(name, limit.as_secs_f64()),
            Failure::TooMany => SolveError::TooMany(name),
            Failure::Imprecise => SolveError::Imprecise(name),
        };
        self.fault(Some(self.nodes[design.0].line), error)
    }
}

/// Minimises `cost`, and then the count of nodes, so that nothing is added that is not needed.
fn search(
    problem: &Problem,
    cost: Option<&Row>,
    fewest: &Row,
    deadline: Instant,
) -> Result<Best, Failure> {
    let (rows, parts) = (&problem.rows, problem.parts.len());
    let best = minimise(cost.unwrap_or(fewest), rows, parts, None, deadline)?;
    let Some(cost) = cost else {
        return Ok(best);
    };
    let rows = [&rows[..], &[cost.at_most(&cost.total(&best.counts))]].concat();
    let trimmed = minimise(fewest, &rows, parts, Some(&best.counts), deadline);
    Ok(Best {
        counts: trimmed.map_or(best.counts, |trimmed| trimmed.counts),
        bound: best.bound,
    })
}
