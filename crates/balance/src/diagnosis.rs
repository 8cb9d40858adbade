//! Says why a design has no answer, and which names look misspelt.

use std::collections::HashMap;

use web_time::Instant;

use microlp::{ComparisonOp, OptimizationDirection};
use num_traits::Signed;
use tumbletide_base::files::{Faults, UnknownName, chain, excerpt};

use super::{
    Spec,
    nesting::ring_from,
    problem::Problem,
    spec::{NodeId, ResourceId},
};

/// The most names that are checked for a misspelling, since each is compared with every other.
const MOST_SUSPECTS: usize = 100;

#[derive(Debug, thiserror::Error)]
enum Reason {
    #[error("`{user}` uses `{resource}`, and no node that can be added makes it{advice}")]
    Unmade {
        user: String,
        resource: String,
        advice: String,
    },
    #[error("this loop uses at least as much as it makes: {0}")]
    Loop(String),
    #[error("no whole numbers of nodes leave enough of all of these: {0}")]
    Fractional(String),
}

impl Spec {
    pub(super) fn diagnose(&self, design: NodeId, problem: &Problem, deadline: Instant) -> Faults {
        let fault = |(line, reason): (usize, Reason)| {
            let design = excerpt(self.node_name(design));
            self.fault(
                Some(line),
                format_args!("`{design}` has no answer: {reason}"),
            )
        };
        let rows = 0..problem.rows.len();
        let is_unmade = |&row: &usize| !problem.rows[row].has_maker();
        let is_wanted = |&row: &usize| problem.rows[row].least.is_positive();
        let mut culprits: Vec<_> = rows.clone().filter(is_wanted).filter(is_unmade).collect();
        if culprits.is_empty() {
            culprits = scarce_rows(problem, deadline);
        }
        let mut faults = Faults::default();
        for row in culprits.iter().copied().filter(is_unmade) {
            let mut users = problem.rows[row]
                .terms
                .iter()
                .map(|term| problem.parts[term.0]);
            let user = users.next().filter(|_| !is_wanted(&row)).unwrap_or(design);
            faults.add_with(|| fault(self.unmade(user, problem.resources[row])));
        }
        if !faults.is_empty() {
            return faults;
        }
        let line = self.nodes[design.0].line;
        fault((
            line,
            if culprits.is_empty() {
                let names: Vec<_> = rows
                    .map(|row| self.resource_name(problem.resources[row]))
                    .collect();
                Reason::Fractional(excerpt(&names.join(", ")))
            } else {
                self.losing_loop(problem, &culprits)
            },
        ))
    }

    /// Warns of resources that are used and never made, and that look like another name misspelt.
    #[doc(hidden)]
    pub fn likely_slips(&self) -> Faults {
        let (mut warnings, is_made) = (Faults::default(), self.made_resources());
        let uses = self.nodes.iter().flat_map(|node| &node.flows);
        let uses = uses.filter(|flow| flow.quantity.is_negative() && !is_made[flow.id.0]);
        for flow in uses.take(MOST_SUSPECTS) {
            if let Some(meant) = self.meant(flow.id, &is_made) {
                let name = excerpt(self.resource_name(flow.id));
                let cause = format!("nothing makes `{name}`; did you mean `{meant}`?");
                warnings.add(self.fault(Some(flow.number), cause));
            }
        }
        warnings
    }

    /// The names that differ only in letter case. A node `Coin` may rightly make `coin`.
    pub(super) fn twin_names(&self) -> Faults {
        let mut lines = vec![None; self.resources.len()];
        for node in &self.nodes {
            for flow in &node.flows {
                let is_namesake =
                    node.name.to_lowercase() == self.resource_name(flow.id).to_lowercase();
                let first = lines[flow.id.0].get_or_insert((flow.number, false));
                first.1 |= is_namesake;
            }
        }
        let nodes = self.nodes.iter().map(|node| (&node.name, node.line, false));
        let resources = (self.resources.iter().zip(lines.into_iter().flatten()))
            .map(|(name, (line, is_namesake))| (name, line, is_namesake));
        let (mut firsts, mut warnings) = (HashMap::new(), Faults::default());
        for (place, (name, line, is_namesake)) in nodes.chain(resources).enumerate() {
            let is_node = place < self.nodes.len();
            if let Some((twin, twins_line, is_twin_node)) =
                firsts.insert(name.to_lowercase(), (name, line, is_node))
                && !(is_namesake && is_twin_node)
            {
                let [name, twin] = [name, twin].map(|name| excerpt(name));
                let cause = format!(
                    "`{name}` is taken to differ from `{twin}` on line {twins_line}; if they are one thing, spell them alike"
                );
                warnings.add(self.fault(Some(line), cause));
            }
        }
        warnings
    }

    /// Reports that nothing makes `resource`, with the line that uses it. That line may be in a
    /// node inside `user`.
    fn unmade(&self, user: NodeId, resource: ResourceId) -> (usize, Reason) {
        let mut node = &self.nodes[user.0];
        let line = loop {
            if let Some(flow) = node.flows.iter().find(|flow| flow.id == resource) {
                break flow.number;
            }
            match (node.contents.iter()).find(|inner| self.nets[inner.id.0].contains_key(&resource))
            {
                Some(inner) => node = &self.nodes[inner.id.0],
                None => break node.line,
            }
        };
        let meant = self.meant(resource, &self.made_resources());
        let reason = Reason::Unmade {
            user: excerpt(&node.name),
            resource: excerpt(self.resource_name(resource)),
            advice: meant.map_or_else(String::new, |name| format!("; did you mean `{name}`?")),
        };
        (line, reason)
    }

    fn made_resources(&self) -> Vec<bool> {
        let mut is_made = vec![false; self.resources.len()];
        for flow in self.nodes.iter().flat_map(|node| &node.flows) {
            is_made[flow.id.0] |= flow.quantity.is_positive();
        }
        is_made
    }

    fn meant(&self, resource: ResourceId, is_made: &[bool]) -> Option<String> {
        let others = (0..is_made.len()).filter(|&other| is_made[other] && other != resource.0);
        let nodes = self.nodes.iter().map(|node| node.name.as_str());
        let known = nodes.chain(others.map(|other| self.resources[other].as_str()));
        UnknownName::meant(self.resource_name(resource), known).map(excerpt)
    }

    /// Finds a loop that uses at least as much as it makes. Each maker of a scarce resource uses
    /// another scarce one, so following the makers must lead into such a loop.
    fn losing_loop(&self, problem: &Problem, scarce: &[usize]) -> Reason {
        let maker = |row: usize| {
            let term = problem.rows[row]
                .terms
                .iter()
                .find(|term| term.1.is_positive());
            term.map(|term| problem.parts[term.0])
        };
        let next = |row: usize| {
            let uses = self.nets[maker(row)?.0]
                .iter()
                .filter(|flow| flow.1.is_negative());
            let mut rows = uses.filter_map(|flow| problem.resources.binary_search(flow.0).ok());
            rows.find(|row| scarce.binary_search(row).is_ok())
        };
        let mut names = Vec::new();
        for row in ring_from(scarce[0], problem.rows.len(), next) {
            names.push(self.resource_name(problem.resources[row]));
            names.extend(maker(row).map(|part| self.node_name(part)));
        }
        names.pop();
        Reason::Loop(chain(&names))
    }
}

/// By Farkas's lemma, a system with no answer has prices at which the design needs something and no
/// part makes a profit. This gives the rows that have a price, or none if fractions would do.
fn scarce_rows(problem: &Problem, deadline: Instant) -> Vec<usize> {
    let mut pricing = microlp::Problem::new(OptimizationDirection::Minimize);
    pricing.set_time_limit(deadline.saturating_duration_since(Instant::now()));
    let (mut need, mut profits) = (Vec::new(), vec![Vec::new(); problem.parts.len()]);
    for row in problem.rows.iter().map(super::problem::Row::to_floats) {
        let price = pricing.add_var(1.0, (0.0, f64::INFINITY));
        need.push((price, row.least));
        for (place, quantity) in row.terms {
            profits[place].push((price, quantity));
        }
    }
    pricing.add_constraint(&need, ComparisonOp::Ge, 1.0);
    for profit in profits {
        pricing.add_constraint(profit, ComparisonOp::Le, 0.0);
    }
    let Ok(Ok(prices)) = pricing.solve().map(microlp::SolveOutcome::into_solution) else {
        return Vec::new();
    };
    let price = |row: usize| prices.var_value(need[row].0);
    let highest = (0..need.len()).map(price).fold(0.0, f64::max);
    (0..need.len())
        .filter(|&row| price(row) > highest * 1e-12)
        .collect()
}
