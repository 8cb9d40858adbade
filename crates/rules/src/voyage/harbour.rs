//! What a harbour sells, and the room that the boat has for it.

use tumbletide_base::files::Name;
use tumbletide_island::{Fitting, Friend, Stat, UpgradeKind, chart::Harbour};

use super::{Order, Voyage};
use crate::{Fittings, island::MOST_FOLLOWERS};

/// The share of its price that an upgrade costs in the first zone, and what each later zone adds.
const FIRST_DEARNESS: f32 = 0.4;
const DEARNESS_BY_ZONE: f32 = 0.3;
const TABLET_COINS: u32 = 20;
const HAT_COINS: u32 = 25;
/// Each meal costs more than the one before.
const MEAL_COINS: u32 = 30;
const FURTHER_MEAL_COINS: u32 = 10;
const MOST_MEALS: u32 = 5;
/// What the first ware of each stock costs.
const RELIC_TABLETS: u32 = 4;
/// A good harbour divides the price of a berth, and of what floats a fitting, by this.
const GOOD_HARBOUR_DIVISOR: u32 = 2;
/// A berth takes one, and the captain's is not counted.
pub const HULL_ROOM: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Ware {
    pub order: Order,
    /// The file of `upgrades`, if it is one.
    pub upgrade: Option<Name>,
    pub price: Price,
    /// What a berth or a fitting makes the boat need besides.
    pub parts: Option<Fittings>,
    /// Why it can't be had now.
    pub bar: Option<Bar>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Price {
    Coins(u32),
    Tablets(u32),
    /// The harbour pays these coins, for a tablet.
    Pays(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bar {
    Sold,
    NoRoom,
    TooDear,
}

impl Voyage {
    /// All that the present harbour offers. A ware keeps its place once it is sold, so that one more
    /// press never buys something else.
    pub fn wares(&self) -> Vec<Ware> {
        let (harbour, log) = (self.here().digits.harbour, &self.log);
        let ware = |order, price, is_sold: bool| Ware {
            order,
            upgrade: None,
            price,
            parts: None,
            bar: is_sold.then_some(Bar::Sold),
        };
        let dearness = FIRST_DEARNESS + DEARNESS_BY_ZONE * f32::from(self.here().zone() as u8);
        let mut wares = Vec::new();
        for (place, name) in log.stock.iter().enumerate() {
            let Ok(upgrade) = self.content.upgrade(name) else {
                continue;
            };
            let price = if place == 0 {
                Price::Tablets(RELIC_TABLETS)
            } else {
                Price::Coins((upgrade.price.0 * dearness) as u32)
            };
            let plain = Ware {
                upgrade: Some(name.clone()),
                ..ware(Order::Buy(place), price, log.upgrades.contains(name))
            };
            wares.push(match upgrade.fitting {
                Some(fitting) if plain.bar.is_none() => self.fitted(plain, 0, Some(fitting)),
                _ => plain,
            });
        }
        wares.push(ware(
            Order::BuyMeal,
            Price::Coins(MEAL_COINS + FURTHER_MEAL_COINS * log.meals),
            log.meals >= MOST_MEALS,
        ));
        if harbour <= Harbour::D {
            wares.push(self.fitted(ware(Order::AddBerth, Price::Coins(0), false), 1, None));
            wares.extend(
                (log.friends.contains(&Friend::Frog))
                    .then(|| ware(Order::BuyHat, Price::Coins(HAT_COINS), log.frog_has_hat)),
            );
        }
        wares.extend(
            harbour
                .is_good()
                .then(|| ware(Order::SellTablet, Price::Pays(TABLET_COINS), false)),
        );
        let share = (1.0 - self.powers().stat(Stat::Discount)).clamp(0.25, 4.0);
        for ware in &mut wares {
            let is_affordable = match &mut ware.price {
                Price::Coins(coins) => {
                    *coins = (*coins as f32 * share).round() as u32;
                    *coins <= log.coins
                }
                // The last tablet can't be spent, since the current carries a player with none for free.
                Price::Tablets(tablets) => *tablets < log.tablets,
                Price::Pays(_) => log.tablets > 1,
            };
            ware.bar = ware.bar.or((!is_affordable).then_some(Bar::TooDear));
        }
        wares
    }

    pub fn fittings(&self) -> Vec<Fitting> {
        self.content
            .upgrades_named(&self.log.upgrades)
            .filter_map(|it| it.fitting)
            .collect()
    }

    /// The hammocks, stores, floats and sail that the boat has now.
    pub fn outfit(&self) -> Option<Fittings> {
        Fittings::carrying(self.log.berths as u32 + 1, &self.fittings(), &self.content)
    }

    pub fn room_used(&self) -> usize {
        self.log.berths
            + self
                .fittings()
                .iter()
                .map(|it| usize::from(it.room))
                .sum::<usize>()
    }

    /// Adds to a ware's price what the boat would need for more berths, or for a fitting.
    fn fitted(&self, mut ware: Ware, berths: usize, fitting: Option<Fitting>) -> Ware {
        let room = self.room_used() + berths + fitting.map_or(0, |it| it.room.into());
        let (berths, cargo) = (
            self.log.berths + berths,
            [self.fittings(), fitting.into_iter().collect()].concat(),
        );
        let larger = Fittings::carrying(berths as u32 + 1, &cargo, &self.content);
        ware.parts = larger
            .zip(self.outfit())
            .map(|(larger, now)| larger.beyond(&now));
        ware.bar = (room > HULL_ROOM || berths > MOST_FOLLOWERS || ware.parts.is_none())
            .then_some(Bar::NoRoom);
        if let (Price::Coins(coins), Some(parts)) = (&mut ware.price, &ware.parts) {
            *coins += parts.coins
                / if self.here().digits.harbour.is_good() {
                    GOOD_HARBOUR_DIVISOR
                } else {
                    1
                };
        }
        ware
    }

    /// Rolls the stock: a charm for tablets, more charms, a move at a good harbour, and fittings where
    /// there is a shipyard.
    pub(super) fn restock(&mut self) {
        let (isle, powers) = (self.here(), self.powers());
        let stream = &mut isle.seed.stream("stock");
        let (charms, fittings) = match isle.digits.harbour {
            harbour if harbour.is_good() => (3, 2),
            harbour if harbour <= Harbour::D => (3, 1),
            _ => (2, 0),
        };
        let kinds = [
            (UpgradeKind::Charm, charms),
            (UpgradeKind::Move, isle.digits.harbour.is_good().into()),
            (UpgradeKind::Fitting, fittings),
        ];
        let rolled = kinds.into_iter().flat_map(|(kind, count)| {
            powers
                .wanted(kind, &self.content, stream)
                .into_iter()
                .take(count)
        });
        self.log.stock = rolled.collect();
    }

    pub(super) fn trade(&mut self, order: Order) -> bool {
        let Some(ware) = self
            .wares()
            .into_iter()
            .find(|it| it.order == order && it.bar.is_none())
        else {
            return false;
        };
        let log = &mut self.log;
        match ware.price {
            Price::Coins(coins) => {
                (log.coins, log.coins_spent) = (log.coins - coins, log.coins_spent + coins);
            }
            Price::Tablets(tablets) => log.tablets -= tablets,
            Price::Pays(coins) => {
                (log.tablets, log.coins, log.coins_earned) =
                    (log.tablets - 1, log.coins + coins, log.coins_earned + coins);
            }
        }
        log.upgrades.extend(ware.upgrade);
        log.meals += u32::from(order == Order::BuyMeal);
        log.berths += usize::from(order == Order::AddBerth);
        log.frog_has_hat |= order == Order::BuyHat;
        true
    }
}
