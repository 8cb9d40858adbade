//! A solved node: what is in it, and where each resource comes from and goes.

use std::{collections::BTreeMap, fmt};

use num_rational::BigRational;
use num_traits::{Signed, Zero};
use tumbletide_base::files::Faults;

use super::{
    Quantity, Spec,
    quantity::whole,
    spec::{Markers, NodeId},
};

/// The answer for one node, checked in exact arithmetic. It prints as a spec.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) node: String,
    pub(super) members: Vec<Member>,
    pub(super) balances: Vec<Balance>,
    pub(super) proof: Proof,
    pub(super) markers: Markers,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub name: String,
    /// How many of this node the solution holds, at any depth.
    pub count: Quantity,
    /// How many of those the solver added, not counting any inside another.
    pub added: Quantity,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Balance {
    pub resource: String,
    pub net: Quantity,
    /// Each node by its name, with how much.
    pub makers: Vec<(String, Quantity)>,
    pub users: Vec<(String, Quantity)>,
}

/// How good the answer is known to be.
#[derive(Clone, Debug)]
pub(super) struct Proof {
    pub aim: String,
    pub cost: Quantity,
    /// No answer costs less than this. It is `None` if this one is proven the best.
    pub bound: Option<f64>,
}

impl Solution {
    pub(super) fn new(
        spec: &Spec,
        (design, copies): (NodeId, u64),
        added: Vec<BigRational>,
        proof: Proof,
    ) -> Result<Self, Faults> {
        let mut outermost = added.clone();
        outermost[design.0] += whole(copies);
        let counts = spec.unpack(outermost)?;
        let (mut members, mut balances) = (Vec::new(), BTreeMap::<_, Balance>::new());
        for (index, (count, added)) in counts.into_iter().zip(added).enumerate() {
            let node = &spec.nodes[index];
            for flow in node.flows.iter().filter(|_| !count.is_zero()) {
                let (balance, amount) = (
                    balances.entry(flow.id).or_default(),
                    &flow.quantity * &count,
                );
                balance.net.0 += &amount;
                let side = if amount.is_negative() {
                    &mut balance.users
                } else {
                    &mut balance.makers
                };
                side.extend(
                    (!amount.is_zero()).then(|| (node.name.clone(), Quantity(amount.abs()))),
                );
            }
            let count = count - whole(copies * u64::from(index == design.0));
            members.extend((!count.is_zero() || !added.is_zero()).then(|| Member {
                name: node.name.clone(),
                count: Quantity(count),
                added: Quantity(added),
            }));
        }
        // A line with a quantity of 0 only keeps its node from being a design, so it is not listed.
        balances.retain(|_, balance| !(balance.makers.is_empty() && balance.users.is_empty()));
        let named = |(id, balance)| Balance {
            resource: spec.resource_name(id).to_owned(),
            ..balance
        };
        Ok(Self {
            node: spec.node_name(design).to_owned(),
            members,
            balances: balances.into_iter().map(named).collect(),
            proof,
            markers: spec.markers.clone(),
        })
    }

    /// The name of the node that was solved.
    #[must_use]
    pub fn node(&self) -> &str {
        &self.node
    }

    /// Every node in it, at any depth, both given and added.
    pub fn counts(&self) -> impl Iterator<Item = (&str, &Quantity)> {
        (self.members.iter()).map(|member| (member.name.as_str(), &member.count))
    }

    /// What is left of each resource that is made or used. None is negative.
    pub fn net(&self) -> impl Iterator<Item = (&str, &Quantity)> {
        (self.balances.iter()).map(|balance| (balance.resource.as_str(), &balance.net))
    }

    /// Whether no better answer exists. It may not be known if the time ran out, or if one
    /// resource's quantities differ too much in size for floating point.
    #[must_use]
    pub fn is_proven(&self) -> bool {
        self.proof.bound.is_none()
    }

    /// The most by which a better answer might beat this one, as a share from 0 to 1.
    #[must_use]
    pub fn gap(&self) -> f64 {
        self.proof.gap()
    }

    #[doc(hidden)]
    pub fn verdict(&self) -> impl fmt::Display {
        &self.proof
    }
}

impl Balance {
    pub fn made(&self) -> Quantity {
        Quantity(self.makers.iter().map(|(_, amount)| &amount.0).sum())
    }

    pub fn used(&self) -> Quantity {
        Quantity(self.made().0 - &self.net.0)
    }
}

impl Proof {
    fn gap(&self) -> f64 {
        let cost = self.cost.to_f64();
        (self.bound.filter(|_| cost > 0.0))
            .map_or(0.0, |bound| (1.0 - bound / cost).clamp(0.0, 1.0))
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}, ", self.aim, self.cost)?;
        match self.bound {
            None => write!(formatter, "proven the least"),
            Some(bound) => {
                // Both are rounded towards the claim that is sure to be true.
                let (bound, percent) = (
                    (bound * 100.0).floor() / 100.0,
                    (self.gap() * 1e4).ceil() / 100.0,
                );
                write!(
                    formatter,
                    "not proven: the least may be as low as {bound}, which is {percent}% less"
                )
            }
        }
    }
}
