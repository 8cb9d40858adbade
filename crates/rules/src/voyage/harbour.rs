//! Fitting out the boat, and what else a harbour sells.

use tumbletide_island::{Friend, chart::Harbour};

use super::{Order, Voyage};
use crate::{Fittings, island::MOST_FOLLOWERS};

const TABLET_COINS: u32 = 20;
const HAT_COINS: u32 = 25;
/// A good harbour divides the price of fittings by this.
const GOOD_HARBOUR_DIVISOR: u32 = 2;

/// What the present harbour offers.
#[derive(Clone, Debug, PartialEq)]
pub struct Shipyard {
    /// The fittings that the boat carries now, for the captain and every berth.
    pub fitted: Fittings,
    /// What one more hand needs, at this harbour's price. There is none once the boat is full.
    pub one_more: Option<Fittings>,
    /// What is paid for a tablet, and what is asked for a hat.
    pub tablet_coins: Option<u32>,
    pub hat_coins: Option<u32>,
}

impl Voyage {
    /// The present harbour's shipyard. The poorest harbours have none.
    pub fn shipyard(&self) -> Option<Shipyard> {
        let (harbour, log) = (self.here().digits.harbour, &self.log);
        let outfit = |berths: usize| Fittings::for_hands(berths as u32 + 1, &self.content);
        let fitted = outfit(log.berths).filter(|_| harbour <= Harbour::D)?;
        let larger = (log.berths < MOST_FOLLOWERS).then(|| outfit(log.berths + 1));
        let one_more = larger.flatten().map(|larger| {
            let mut added = larger.beyond(&fitted);
            added.coins /= if harbour.is_good() {
                GOOD_HARBOUR_DIVISOR
            } else {
                1
            };
            added
        });
        let wants_hat = log.friends.contains(&Friend::Frog) && !log.frog_has_hat;
        Some(Shipyard {
            fitted,
            one_more,
            // The last tablet can't be sold, since the current carries a player with no tablets for
            // free.
            tablet_coins: (harbour.is_good() && log.tablets > 1).then_some(TABLET_COINS),
            hat_coins: wants_hat.then_some(HAT_COINS),
        })
    }

    pub(super) fn trade(&mut self, order: Order) -> bool {
        let purse = self
            .shipyard()
            .and_then(|yard| yard.purse_after(order, self.log.coins));
        let Some(coins) = purse else {
            return false;
        };
        self.log.coins = coins;
        self.log.berths += usize::from(order == Order::AddBerth);
        self.log.tablets -= u32::from(order == Order::SellTablet);
        self.log.frog_has_hat |= order == Order::BuyHat;
        true
    }
}

impl Shipyard {
    /// The coins left after a trade, or `None` if it is not offered or can't be paid for.
    pub fn purse_after(&self, order: Order, coins: u32) -> Option<u32> {
        match order {
            Order::AddBerth => coins.checked_sub(self.one_more.as_ref()?.coins),
            Order::BuyHat => coins.checked_sub(self.hat_coins?),
            Order::SellTablet => coins.checked_add(self.tablet_coins?),
            Order::Sail(_) => None,
        }
    }
}
