//! Chooses a temporal dungeon's changes, and what each of them guards.
//!
//! The way to the prize has two barred ways and a fork. The fork's deed opens a store, which holds
//! the tool for a later deed, but bars the way onward. So every win makes that change and undoes it.

use tumbletide_base::{files::Name, seed::Stream};

use super::{Change, Kit, change::Site};
use crate::{Face, plan::Era};

/// The chance that a second tool lies behind a barred way of its own, and not in the open.
const CLOSET_CHANCE: f64 = 0.7;

pub(super) struct Plot<'a> {
    /// In order from the portal. Each leads into a new wing, and the last wing has the prize.
    pub route: [Way<'a>; 3],
    /// Each leads from a wing of the route into one room.
    pub branches: Vec<Branch<'a>>,
}

/// A passage that a change opens. If it is the change's price, the change bars it.
#[derive(Clone, Copy)]
pub(super) struct Way<'a> {
    pub name: &'a Name,
    pub change: &'a Change,
    pub is_price: bool,
}

pub(super) struct Branch<'a> {
    pub way: Way<'a>,
    pub wing: usize,
    /// The change whose tool it holds. With none, it holds a treasure.
    pub holds: Option<&'a Name>,
}

impl<'a> Plot<'a> {
    /// Gives `None` if the changes that it drew don't fit together.
    pub fn draw(kit: &'a Kit, stream: &mut Stream) -> Option<Self> {
        let mut deck = Deck::shuffled(kit, stream);
        let fork = deck.deal(|it| it.change.price.is_some())?;
        let price = Way {
            is_price: true,
            ..fork
        };
        let is_fork_first = stream.chance(0.5);
        let route = if is_fork_first {
            let second = deck.deal_after(&[price], |it| it.tool.is_some())?;
            [price, second, deck.deal_after(&[price, second], |_| true)?]
        } else {
            let first = deck.deal(|it| it.can_be_passed(kit, fork.change.era))?;
            let last = deck.deal_after(&[first, price], |it| it.tool.is_some())?;
            [first, price, last]
        };
        let (forked, other) = if is_fork_first { (0, 2) } else { (1, 0) };
        let mut branches = vec![Branch {
            way: fork,
            wing: forked,
            holds: Some(route[forked + 1].name),
        }];
        let (wing, other) = (other, route[other]);
        let is_plain = |it: &Change| it.price.is_none() && it.tool.is_none();
        if other.change.tool.is_some() && stream.chance(CLOSET_CHANCE) {
            branches.push(Branch {
                way: deck.deal_after(&[], is_plain)?,
                wing: 0,
                holds: Some(other.name),
            });
        }
        branches.push(if other.change.price.is_some() {
            Branch {
                way: Way {
                    is_price: true,
                    ..other
                },
                wing,
                holds: None,
            }
        } else {
            let wing = stream.below(route.len());
            Branch {
                way: deck.deal_after(&route[..wing], |it| it.price.is_none())?,
                wing,
                holds: None,
            }
        });
        Some(Self { route, branches })
    }
}

impl<'a> Way<'a> {
    /// The passage's prefab, or `None` for solid rock.
    pub fn passage(self, era: Era, is_made: bool) -> Option<&'a Name> {
        self.change.passage(era, is_made != self.is_price)
    }

    pub fn is_open(self, kit: &Kit, era: Era, is_made: bool) -> bool {
        let way = (self.passage(era, is_made)).and_then(|name| kit.named(name).prefab.ways.first());
        way.is_some_and(|way| way.open.has(Face::MinusY))
    }

    /// Whether it is open in an era, once the player has made it open in the last.
    pub fn can_be_passed(self, kit: &Kit, era: Era) -> bool {
        self.is_open(kit, era, !self.is_price)
    }
}

/// The changes that are left to choose from.
struct Deck<'a> {
    kit: &'a Kit,
    ways: Vec<Way<'a>>,
}

impl<'a> Deck<'a> {
    fn shuffled(kit: &'a Kit, stream: &mut Stream) -> Self {
        let ways = kit.changes.iter().map(|(name, change)| Way {
            name,
            change,
            is_price: false,
        });
        let mends =
            |way: &Way| !way.is_open(kit, Era::Aged, false) && way.can_be_passed(kit, Era::Aged);
        let mut ways: Vec<_> = ways.filter(mends).collect();
        stream.shuffle(&mut ways);
        Self { kit, ways }
    }

    /// No two changes of one dungeon share a tool, or the architect.
    fn deal(&mut self, suits: impl Fn(&Way) -> bool) -> Option<Way<'a>> {
        let dealt = self.ways.remove(self.ways.iter().position(suits)?);
        let (site, tool) = (dealt.change.site, dealt.change.tool_kind());
        self.ways.retain(|it| {
            (site != Site::Architect || it.change.site != site)
                && (tool.is_none() || it.change.tool_kind() != tool)
        });
        Some(dealt)
    }

    /// A change whose site can be reached in its era, through the ways `before`.
    fn deal_after(&mut self, before: &[Way], suits: impl Fn(&Change) -> bool) -> Option<Way<'a>> {
        let kit = self.kit;
        self.deal(|&Way { change, .. }| {
            let is_reached = before.iter().all(|it| it.can_be_passed(kit, change.era));
            suits(change) && (is_reached || change.site == Site::Architect)
        })
    }
}
