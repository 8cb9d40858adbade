//! Nodes inside nodes, to any depth. Nothing here recurses.

use num_rational::BigRational;
use num_traits::{Signed, Zero};
use tumbletide_base::files::{Faults, chain};

use super::{
    Spec,
    quantity::{check_size, whole},
    spec::{Net, NodeId, Thing},
};

/// The limit on the resources that a node has somewhere inside it, summed over all nodes.
const MOST_FLOWS: usize = 1_000_000;

#[derive(Debug, thiserror::Error)]
enum NestingError {
    #[error("a node can't contain itself: {0}")]
    Loop(String),
    #[error("with all that they contain, the nodes pass the limit of {MOST_FLOWS} flows")]
    TooManyFlows,
}

impl Spec {
    /// Fills in `inside_out` and `nets`.
    pub(super) fn flatten(&mut self) -> Result<(), Faults> {
        self.inside_out = self.order()?;
        self.nets = vec![Net::new(); self.nodes.len()];
        let mut flows = 0;
        for &NodeId(index) in &self.inside_out {
            let (node, mut net) = (&self.nodes[index], Net::new());
            for flow in &node.flows {
                *net.entry(flow.id).or_default() += &flow.quantity;
            }
            for inner in &node.contents {
                flows += self.nets[inner.id.0].len();
                if flows > MOST_FLOWS {
                    return Err(self.fault(Some(inner.number), NestingError::TooManyFlows));
                }
                for (&resource, quantity) in &self.nets[inner.id.0] {
                    *net.entry(resource).or_default() += quantity * &inner.quantity;
                }
            }
            net.retain(|_, quantity| !quantity.is_zero());
            (net.values().try_for_each(check_size))
                .map_err(|error| self.fault(Some(node.line), error))?;
            self.nets[index] = net;
        }
        Ok(())
    }

    fn order(&self) -> Result<Vec<NodeId>, Faults> {
        let mut holders = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            node.contents
                .iter()
                .for_each(|inner| holders[inner.id.0].push(index));
        }
        let mut waits: Vec<_> = self.nodes.iter().map(|node| node.contents.len()).collect();
        let mut ready: Vec<_> = (0..waits.len())
            .filter(|&index| waits[index] == 0)
            .collect();
        let mut order = Vec::new();
        while let Some(index) = ready.pop() {
            order.push(NodeId(index));
            for &holder in &holders[index] {
                waits[holder] -= 1;
                ready.extend((waits[holder] == 0).then_some(holder));
            }
        }
        let Some(start) = waits.iter().position(|&waits| waits > 0) else {
            return Ok(order);
        };
        let next = |index: usize| {
            let mut contents = self.nodes[index].contents.iter().map(|inner| inner.id.0);
            contents.find(|&inner| waits[inner] > 0)
        };
        let ring = ring_from(start, waits.len(), next);
        let names: Vec<_> = ring.iter().map(|&index| &*self.nodes[index].name).collect();
        Err(self.fault(
            Some(self.nodes[ring[0]].line),
            NestingError::Loop(chain(&names)),
        ))
    }

    /// How many of each node there are in all, given the counts of the outermost.
    pub(super) fn unpack(&self, mut counts: Vec<BigRational>) -> Result<Vec<BigRational>, Faults> {
        for &NodeId(index) in self.inside_out.iter().rev() {
            let (node, count) = (&self.nodes[index], counts[index].clone());
            check_size(&count).map_err(|error| self.fault(Some(node.line), error))?;
            for inner in node.contents.iter().filter(|_| !count.is_zero()) {
                counts[inner.id.0] += &inner.quantity * &count;
            }
        }
        Ok(counts)
    }

    /// For each node, how many of `thing` it holds if that is a node, or how much of it is used
    /// inside.
    pub(super) fn costs(&self, thing: Thing) -> Result<Vec<BigRational>, Faults> {
        // Beside each cost is what it would be under a negative count, which swaps what a node
        // makes and what it uses.
        let mut costs = vec![[whole(0), whole(0)]; self.nodes.len()];
        for &id in &self.inside_out {
            let node = &self.nodes[id.0];
            let mut cost = [whole((thing == Thing::Node(id)).into()), whole(0)];
            for flow in node
                .flows
                .iter()
                .filter(|flow| thing == Thing::Resource(flow.id))
            {
                cost[usize::from(flow.quantity.is_positive())] += flow.quantity.abs();
            }
            for inner in &node.contents {
                for (side, inner_cost) in costs[inner.id.0].iter().enumerate() {
                    cost[side ^ usize::from(inner.quantity.is_negative())] +=
                        inner_cost * inner.quantity.abs();
                }
            }
            (cost.iter().try_for_each(check_size))
                .map_err(|error| self.fault(Some(node.line), error))?;
            costs[id.0] = cost;
        }
        Ok(costs.into_iter().map(|[cost, _]| cost).collect())
    }
}

/// Follows `next` until an index repeats. Returns that cycle, with its first index again at the
/// end.
pub(super) fn ring_from(
    start: usize,
    count: usize,
    next: impl Fn(usize) -> Option<usize>,
) -> Vec<usize> {
    let (mut walk, mut is_seen) = (vec![start], vec![false; count]);
    let mut here = start;
    while !std::mem::replace(&mut is_seen[here], true)
        && let Some(onward) = next(here)
    {
        here = onward;
        walk.push(here);
    }
    let first = walk.iter().position(|&place| place == here).unwrap_or(0);
    walk.split_off(first)
}
