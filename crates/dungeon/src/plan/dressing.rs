//! What is added to a plan in one place, or at one time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::{Colour, files::named_enum};

use super::{
    Element, Feature, Fill, Handle, Inscription, LeverPlan, Look, MoverPlan, Piece, Point, Prize,
    Prop, PropKind, RoomPlan, Sight, When,
};

/// A room's ornaments and light. Its points are those of the plan, before that is turned.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Dressing {
    #[serde(skip_serializing_if = "When::is_always")]
    pub when: When,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stone: Option<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walls: Option<Look>,
    /// The colour of each lamp that has none of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub light: Option<Colour>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fixtures: Vec<Piece>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub props: Vec<Prop>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub architecture: Vec<Element>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inscriptions: Vec<Inscription>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prizes: Vec<Prize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub levers: Vec<LeverPlan>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub handles: Vec<Handle>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sights: Vec<Sight>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub denizens: Vec<Denizen>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fills: Vec<Fill>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub movers: Vec<MoverPlan>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<Feature>,
}

named_enum! {
    pub enum DenizenKind as "denizen" {
        Beast = "beast",
        Architect = "architect",
        Worker = "worker",
        Resident = "resident",
        Bandit = "bandit",
        Hermit = "hermit",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Denizen {
    pub kind: DenizenKind,
    /// The position of its feet.
    pub at: Point,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub words: String,
}

impl DenizenKind {
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Beast | Self::Bandit)
    }
}

impl Dressing {
    /// Whether it can make a difference to where a walker goes.
    pub fn is_solid(&self) -> bool {
        let is_carving = |it: &Element| {
            matches!(
                it,
                Element::Bays { .. } | Element::Rib { .. } | Element::Cable(_)
            )
        };
        !(self.fixtures.is_empty()
            && self.fills.is_empty()
            && self.movers.is_empty()
            && self.architecture.iter().all(is_carving))
    }
}

impl RoomPlan {
    /// Whether two plans are the same to a walker, and have the same `prefab` declarations.
    pub fn is_built_like(&self, other: &Self) -> bool {
        let bare = |plan: &Self| {
            let movers = plan.movers.iter();
            let movers: Vec<_> = movers
                .map(|it| (it.mount, it.at, &it.also_at, it.kilograms, &it.pieces))
                .collect();
            let dressings: Vec<_> = plan.dressings.iter().filter(|it| it.is_solid()).collect();
            let fixed = (
                &plan.hollows,
                &plan.openings,
                &plan.fixtures,
                &plan.rungs,
                (&plan.spikes, &plan.spike_beds),
                (&plan.architecture, &plan.fourfold),
            );
            serde_json::to_string(&(
                fixed,
                movers,
                &plan.fills,
                &plan.chains,
                dressings,
                &plan.prefab,
            ))
            .ok()
        };
        bare(self) == bare(other)
    }

    /// The plan without its own prizes and levers, which are for a dungeon with a hand-made layout.
    pub(crate) fn emptied(mut self) -> Self {
        self.prizes.clear();
        self.levers.clear();
        for mover in &mut self.movers {
            mover.prizes.clear();
        }
        self
    }

    pub(crate) fn put_on(&mut self, dressing: Dressing) {
        if let Some(title) = dressing.title {
            self.title = title;
        }
        self.stone = dressing.stone.unwrap_or(self.stone);
        self.walls = dressing.walls.or(self.walls);
        self.fixtures.extend(dressing.fixtures);
        self.props.extend(dressing.props);
        self.architecture.extend(dressing.architecture);
        self.inscriptions.extend(dressing.inscriptions);
        self.prizes.extend(dressing.prizes);
        self.levers.extend(dressing.levers);
        self.handles.extend(dressing.handles);
        self.sights.extend(dressing.sights);
        self.denizens.extend(dressing.denizens);
        self.fills.extend(dressing.fills);
        self.movers.extend(dressing.movers);
        self.features.extend(dressing.features);
        for prop in (self.props.iter_mut()).filter(|prop| prop.kind == PropKind::Lamp) {
            prop.colour = prop.colour.or(dressing.light);
        }
    }
}
