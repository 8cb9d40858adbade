//! A spec: nodes that make and use resources, and that contain other nodes.

use std::{collections::BTreeMap, fmt::Display};

use num_rational::BigRational;
use tumbletide_base::files::{Faults, UnknownName};

/// A file of nodes, in the format of Universal Architect.
#[derive(Debug)]
pub struct Spec {
    pub(super) file: String,
    pub(super) markers: Markers,
    pub(super) nodes: Vec<Node>,
    pub(super) resources: Vec<String>,
    /// Every node, ordered so that each comes after all that it contains.
    pub(super) inside_out: Vec<NodeId>,
    /// For each node, the net amount of each resource over all that is in it, at any depth. A
    /// resource whose net amount is 0 is left out.
    pub(super) nets: Vec<Net>,
    pub(super) doubts: Faults,
}

#[derive(Clone, Debug)]
pub(super) struct Markers {
    pub comment: String,
    pub node: String,
}

#[derive(Debug)]
pub(super) struct Node {
    pub name: String,
    pub line: usize,
    /// A design is a node written with only negative quantities, which asks for it to be solved.
    pub is_design: bool,
    pub flows: Vec<Line<ResourceId>>,
    /// The nodes inside this one. A negative count reverses a node: what it made is used.
    pub contents: Vec<Line<NodeId>>,
}

#[derive(Debug)]
pub(super) struct Line<Id> {
    pub id: Id,
    pub quantity: BigRational,
    pub number: usize,
}

pub(super) type Net = BTreeMap<ResourceId, BigRational>;

/// Both kinds of id count in the order of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NodeId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ResourceId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Thing {
    Node(NodeId),
    Resource(ResourceId),
}

impl Spec {
    /// What begins a node in its file, for a program that adds one to the text.
    #[doc(hidden)]
    pub fn node_marker(&self) -> &str {
        &self.markers.node
    }

    /// The nodes that ask to be solved, in the order of the file.
    pub fn designs(&self) -> impl Iterator<Item = &str> {
        let designs = self.nodes.iter().filter(|node| node.is_design);
        designs.map(|node| node.name.as_str())
    }

    /// What the file left unclear, such as two names that differ only in letter case. Each line
    /// says how it was read.
    #[must_use]
    pub fn warnings(&self) -> Option<&Faults> {
        Some(&self.doubts).filter(|doubts| !doubts.is_empty())
    }

    /// The nodes that solving may add, each with its balance.
    pub(super) fn parts(&self) -> impl Iterator<Item = (NodeId, &Net)> {
        let all = self.nets.iter().enumerate();
        let parts = all.filter(|&(index, _)| !self.nodes[index].is_design);
        parts.map(|(index, net)| (NodeId(index), net))
    }

    pub(super) fn node_name(&self, NodeId(index): NodeId) -> &str {
        &self.nodes[index].name
    }

    pub(super) fn resource_name(&self, ResourceId(index): ResourceId) -> &str {
        &self.resources[index]
    }

    pub(super) fn find_node(&self, name: &str) -> Result<NodeId, Faults> {
        let names = self.nodes.iter().map(|node| node.name.as_str());
        self.find("node", name, names).map(NodeId)
    }

    pub(super) fn find_thing(&self, name: &str) -> Result<Thing, Faults> {
        let names = self
            .nodes
            .iter()
            .map(|node| &node.name)
            .chain(&self.resources);
        let index = self.find("node or resource", name, names.map(String::as_str))?;
        Ok(match index.checked_sub(self.nodes.len()) {
            Some(index) => Thing::Resource(ResourceId(index)),
            None => Thing::Node(NodeId(index)),
        })
    }

    /// In a file, `Fuel` and `fuel` differ. Here a name matches in any case, if none matches
    /// exactly.
    fn find<'a>(
        &self,
        what: &'static str,
        name: &str,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<usize, Faults> {
        let (name, lower) = (tidy_name(name), tidy_name(name).to_lowercase());
        (names.clone().position(|known| known == name))
            .or_else(|| {
                names
                    .clone()
                    .position(|known| known.to_lowercase() == lower)
            })
            .ok_or_else(|| self.fault(None, UnknownName::new(what, &name, names)))
    }

    pub(super) fn fault(&self, line: Option<usize>, cause: impl Display) -> Faults {
        Faults::one(&self.file, line, cause)
    }
}

/// Any run of spaces and tabs in a name is one space.
pub(super) fn tidy_name(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}
