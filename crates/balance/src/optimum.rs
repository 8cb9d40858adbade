//! Asks the solver for the best whole numbers, and takes them only if they hold in exact
//! arithmetic.

use web_time::Instant;

use microlp::{ComparisonOp, OptimizationDirection, SolutionStatus, SolveOptions, SolveOutcome};

use super::{
    problem::{FloatRow, Row},
    quantity::to_f64,
    rounding::round,
};

/// The largest count of one part in an answer. An `f64` holds whole numbers exactly well past this.
pub(super) const MOST_OF_A_PART: f64 = 1e12;
/// If an answer leaves a row just short in exact arithmetic, the solver is asked again with a
/// margin on that row. Each margin is a share of the row's largest number.
const MARGINS: [f64; 5] = [0.0, 1e-9, 1e-7, 1e-5, 1e-3];

pub(super) struct Best {
    pub counts: Vec<u64>,
    /// No answer costs less than this. It is `None` if this one is proven the best.
    pub bound: Option<f64>,
}

pub(super) enum Failure {
    NoAnswer,
    OutOfTime,
    TooMany,
    Imprecise,
}

/// Finds the cheapest counts that satisfy every row. `start`, if given, must satisfy them too.
/// Where floating point can't be trusted, only an exact bound proves an answer the best.
pub(super) fn minimise(
    cost: &Row,
    rows: &[Row],
    parts: usize,
    start: Option<&[u64]>,
    deadline: Instant,
) -> Result<Best, Failure> {
    let none = vec![0; parts];
    if rows.iter().all(|row| row.holds(&none)) {
        return Ok(Best {
            counts: none,
            bound: None,
        });
    }
    let best = search(&cost.to_floats(), rows, parts, start, deadline)?;
    if rows.iter().chain([cost]).all(Row::suits_floats) {
        return Ok(best);
    }
    let least = cost.least_total(rows);
    Ok(Best {
        bound: (cost.total(&best.counts) > least).then(|| to_f64(&least)),
        counts: best.counts,
    })
}

fn search(
    cost: &FloatRow,
    rows: &[Row],
    parts: usize,
    start: Option<&[u64]>,
    deadline: Instant,
) -> Result<Best, Failure> {
    let mut asked: Vec<_> = rows.iter().map(Row::to_floats).collect();
    let mut first_bound = None;
    for (attempt, margin) in [0.0].into_iter().chain(MARGINS).enumerate() {
        let found = match ask(cost, &asked, parts, start, attempt > 0, deadline) {
            Err(Failure::NoAnswer) if first_bound.is_some() => break,
            found => found?,
        };
        // Margins change the problem, so only the first attempt's bound holds for the true one.
        let bound = *first_bound.get_or_insert(found.bound);
        let short: Vec<_> = (0..rows.len())
            .filter(|&row| !rows[row].holds(&found.counts))
            .collect();
        if short.is_empty() {
            let is_proven = found.is_optimal && attempt <= 1 || found.cost <= bound;
            return Ok(Best {
                counts: found.counts,
                bound: (!is_proven).then_some(bound / cost.scale),
            });
        }
        for row in short {
            let row = &mut asked[row];
            let sizes = row.terms.iter().map(|term| term.1.abs());
            row.least += margin * sizes.fold(row.least.abs(), f64::max);
        }
    }
    Err(Failure::Imprecise)
}

struct Found {
    counts: Vec<u64>,
    cost: f64,
    bound: f64,
    is_optimal: bool,
}

fn ask(
    cost: &FloatRow,
    rows: &[FloatRow],
    parts: usize,
    start: Option<&[u64]>,
    is_strict: bool,
    deadline: Instant,
) -> Result<Found, Failure> {
    let mut costs = vec![0.0; parts];
    cost.terms
        .iter()
        .for_each(|&(place, cost)| costs[place] = cost);
    let mut problem = microlp::Problem::new(OptimizationDirection::Minimize);
    let add_part = |&cost: &f64| problem.add_integer_var(cost, (0.0, f64::INFINITY));
    let variables: Vec<_> = costs.iter().map(add_part).collect();
    for row in rows {
        problem.add_constraint(row.over(&variables), ComparisonOp::Ge, row.least);
    }
    let rounded = round(&costs, rows, deadline);
    let least = rounded.as_ref().map_or(0.0, |rounded| rounded.bound);
    let start = start.map(|counts| counts.iter().map(|&count| count as f64).collect());
    let start: Option<Vec<_>> = start.or(rounded.map(|rounded| rounded.counts));

    let mut options = SolveOptions::default();
    options.time_limit = Some(deadline.saturating_duration_since(Instant::now()));
    options.warm_start =
        (start.clone()).map(|counts| variables.iter().copied().zip(counts).collect());
    if is_strict {
        options.int_tol = 1e-10;
    }
    let (counts, bound, is_optimal) = match (problem.solve_with(options), start) {
        (Ok(SolveOutcome::Solution(solution)), _) => (
            (variables
                .iter()
                .map(|&variable| solution.var_value(variable).round()))
            .collect(),
            solution
                .stats()
                .best_bound
                .map_or(least, |bound| bound.max(least)),
            solution.status() == SolutionStatus::Optimal,
        ),
        (_, Some(counts)) => (counts, least, false),
        (Ok(_), None) => return Err(Failure::OutOfTime),
        (Err(microlp::Error::Infeasible), None) => return Err(Failure::NoAnswer),
        (Err(_), None) => return Err(Failure::Imprecise),
    };
    if counts.iter().any(|&count| count > MOST_OF_A_PART) {
        return Err(Failure::TooMany);
    }
    let cost = cost.total(&counts);
    Ok(Found {
        counts: counts.into_iter().map(|count| count as u64).collect(),
        cost,
        bound: if is_optimal { cost } else { bound },
        is_optimal,
    })
}
