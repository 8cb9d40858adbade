//! A quick answer that holds, though it may not be the best. The search starts from it, and falls
//! back on it if the time runs out.

use web_time::Instant;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::problem::FloatRow;

const MOST_TRIES: usize = 12;

pub(super) struct Rounded {
    pub counts: Vec<f64>,
    /// The least cost if fractions of parts were allowed, which no whole numbers can beat.
    pub bound: f64,
}

/// Solves in fractions and rounds up. Where that leaves a row short, it asks for more, and tries
/// again.
pub(super) fn round(costs: &[f64], rows: &[FloatRow], deadline: Instant) -> Option<Rounded> {
    let mut wanted: Vec<_> = rows.iter().map(|row| row.least).collect();
    let mut first_cost = None;
    for tries in 1..=MOST_TRIES {
        let (fractions, cost) = relaxed(costs, rows, &wanted, deadline)?;
        let bound = *first_cost.get_or_insert(cost);
        let mut counts: Vec<_> = fractions
            .iter()
            .map(|count| (count - 1e-9).ceil().max(0.0))
            .collect();
        let mut spare: Vec<_> = rows
            .iter()
            .map(|row| row.total(&counts) - row.least)
            .collect();
        if spare.iter().all(|&spare| spare >= 0.0) {
            trim(costs, rows, &mut counts, &mut spare);
            return Some(Rounded { counts, bound });
        }
        for ((row, wanted), spare) in rows.iter().zip(&mut wanted).zip(spare) {
            // Rounding up adds at most one of each part. The last try allows for all that those
            // could use, so it must hold.
            let worst: f64 = row.terms.iter().map(|term| (-term.1).max(0.0)).sum();
            *wanted = if tries + 1 == MOST_TRIES {
                row.least + worst
            } else {
                *wanted + (-spare).max(0.0)
            };
        }
    }
    None
}

fn relaxed(
    costs: &[f64],
    rows: &[FloatRow],
    wanted: &[f64],
    deadline: Instant,
) -> Option<(Vec<f64>, f64)> {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    problem.set_time_limit(deadline.saturating_duration_since(Instant::now()));
    let add_part = |&cost: &f64| problem.add_var(cost, (0.0, f64::INFINITY));
    let variables: Vec<_> = costs.iter().map(add_part).collect();
    for (row, &least) in rows.iter().zip(wanted) {
        problem.add_constraint(row.over(&variables), ComparisonOp::Ge, least);
    }
    let outcome = problem
        .solve()
        .ok()
        .filter(microlp::SolveOutcome::is_optimal)?;
    let solution = outcome.solution()?;
    let counts = variables
        .iter()
        .map(|&variable| solution.var_value(variable));
    Some((counts.collect(), solution.objective()))
}

/// Removes the parts that the answer can do without, the most costly first.
fn trim(costs: &[f64], rows: &[FloatRow], counts: &mut [f64], spare: &mut [f64]) {
    let mut columns = vec![Vec::new(); counts.len()];
    for (index, row) in rows.iter().enumerate() {
        for &(place, quantity) in &row.terms {
            columns[place].push((index, quantity));
        }
    }
    let mut places: Vec<_> = (0..counts.len()).collect();
    places.sort_by(|&a, &b| costs[b].total_cmp(&costs[a]));
    for place in places {
        let made = columns[place].iter().filter(|term| term.1 > 0.0);
        let taken = made.fold(counts[place], |most, &(row, each)| {
            most.min((spare[row] / each).floor())
        });
        counts[place] -= taken;
        for &(row, quantity) in &columns[place] {
            spare[row] -= taken * quantity;
        }
    }
}
