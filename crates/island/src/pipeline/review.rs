//! Turns what another program's systems have left into a sound island, or into their faults.

use tumbletide_base::files::Faults;

use super::{Draft, Stage};
use crate::{Island, ROOM_COUNTS, Setting, content::Dealer, verify::verify};

/// Far more than the largest island's rooms can hold.
const MOST_OF_A_KIND: u32 = 10_000_000;

impl Draft {
    /// Verifies the draft and gives its island. Any faults are reported under `name`.
    pub(super) fn finish(mut self, name: &str) -> Result<Island, Faults> {
        self.island.cut_openings();
        self.island.dissolve_broken_landmarks();
        self.refit();
        self.check_counts();
        // Later stages number the rooms in this order.
        self.island
            .rooms
            .sort_by_key(|room| (room.hex.y, room.hex.x));
        if !self.has_own_levels {
            self.island.settle_levels();
            self.island.cut_openings();
        }
        let mut breaches = verify(&self.island);
        if !breaches.is_empty() && !self.has_own_routes {
            self.island.clear_routes();
            breaches = verify(&self.island);
        }
        let mut faults = Faults::default();
        for cause in self
            .mistakes
            .into_iter()
            .chain(breaches.iter().map(ToString::to_string))
        {
            faults.add(Faults::one(name, None, cause));
        }
        faults.or(self.island)
    }

    /// Each room whose prefab no longer fits its exits draws another.
    pub(super) fn refit(&mut self) {
        let (mut stream, wetness) = (self.seed.stream("refit"), self.inputs.settings.wetness);
        let content = self.content.clone();
        let mut dealer = Dealer::new(&content, &self.inputs.zone_name(), wetness)
            .after(self.island.rooms.iter().map(|room| &room.prefab));
        for room in &mut self.island.rooms {
            let open = room.exits.union(room.pier);
            let fits = content
                .place_prefab(room, open)
                .is_ok_and(|it| it.open() == open);
            if !fits && !open.is_empty() {
                let fit = dealer.deal(open, &mut stream);
                (room.rotation, room.variant) = (fit.placement.rotation, fit.placement.variant());
                room.prefab = fit.prefab;
            }
            if room.special.is_some() {
                room.challenge = None;
            }
            let built = room
                .special
                .as_ref()
                .and_then(|_| content.site(room))
                .map(|site| site.rotation);
            room.special_rotation = built.filter(|&built| built != room.rotation);
        }
    }

    /// Checks the limits that the later stages rely on. The verifier does not hold records to them.
    fn check_counts(&mut self) {
        let island = &self.island;
        let base = island.plan.size.base_rooms;
        let rooms = match island.plan.quota {
            _ if island.has_run(Stage::Regions) => island.rooms.len() as u32,
            quota if island.has_run(Stage::Difficulty) => quota.unwrap_or_default().rooms,
            _ => island.inputs.final_rooms(base),
        };
        let quota = island
            .plan
            .quota
            .filter(|_| island.has_run(Stage::Difficulty));
        let tablets = quota.map_or(island.inputs.settings.tablets, |quota| quota.tablets);
        let most_tablets = Setting::named("tablets").map_or(1, |it| *it.range.end() as u32);
        let others = quota.map_or(0, |it| it.critters.max(it.crew).max(it.chests));
        let limits = [
            ("the base room count", base, 1..=2 * *ROOM_COUNTS.end()),
            ("the room count", rooms, ROOM_COUNTS),
            (
                "the quota of tablets",
                tablets,
                1..=most_tablets.min(rooms.max(2) - 1),
            ),
            ("the largest other quota", others, 0..=MOST_OF_A_KIND),
        ];
        for (what, count, range) in limits
            .into_iter()
            .filter(|(_, count, range)| !range.contains(count))
        {
            self.mistakes.push(format!(
                "{what} is {count}, and must be from {} to {}",
                range.start(),
                range.end()
            ));
        }
    }
}
