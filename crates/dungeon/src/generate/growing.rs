//! Lays a tumbling dungeon out: the route from the entry through its puzzles to the vault, and then
//! side rooms until there are enough. With pins, it lays the seed's own dungeon again, as alike as they
//! allow.

use tumbletide_base::seed::{Seed, Stream};

use super::{
    Brief, Kit, Unmakeable,
    brief::share,
    casting::Caster,
    kit::{Named, by_weight},
    pins::Pinned,
    site::{DoorId, Laid, Site},
};
use crate::{Face, plan::Purpose};

/// One layout is given up after this many mechanisms have been tried on its route, and the dungeon
/// after this many layouts.
const MOST_FITTINGS: usize = 400;
const MOST_LAYOUTS: usize = 200;
/// With pins, this many of the layouts follow the seed's own, and the rest are drawn afresh.
const MOST_LIKENESSES: usize = 5;
/// The route has up to this many junctions for each puzzle, and this share of all that are to spare.
const JUNCTIONS_FOR_EACH_PUZZLE: usize = 2;
const ROUTE_SHARE: f32 = 0.6;
/// One side puzzle, which guards a vault of its own, for this many rooms off the route.
const ROOMS_FOR_EACH_SIDE_PUZZLE: usize = 6;

/// The site, and the index in it of the vault that has the prize.
pub(super) fn grow<'a>(
    kit: &'a Kit,
    brief: &'a Brief,
    rooms: usize,
    seed: Seed,
) -> Result<(Site<'a>, usize), Unmakeable> {
    for purpose in Purpose::ALL {
        kit.mechanisms(*purpose)
            .next()
            .ok_or(Unmakeable::NoMechanism(*purpose))?;
    }
    let (none, pinned) = (Pinned::default(), Pinned::of(kit, &brief.pins)?);
    let stream = &mut seed.stream("layout");
    let lay = |pinned: &Pinned<'a>, own: Option<&(Site<'a>, usize)>, stream: &mut Stream| {
        let entries = kit.mechanisms(Purpose::Entry).map(|it| (it, it.1.weight()));
        let drawn = *by_weight(entries, stream).first()?;
        let entry = pinned
            .at(Purpose::Entry, 0)
            .map(|pin| pin.1)
            .or(own.map(|it| it.0.laid[0].named));
        let mut grower = Grower {
            kit,
            pinned,
            site: Site::with_entry(entry.unwrap_or(drawn)),
            caster: Caster::new(kit, brief),
            fittings_left: MOST_FITTINGS,
            rooms,
        };
        let vault = match own {
            Some((site, vault)) => grower.lay_like(site, *vault, stream)?,
            None => grower.lay_route(stream)?,
        };
        grower.lay_side_rooms(stream)?;
        pinned.check(&grower.site).ok()?;
        Some((grower.site, vault))
    };
    let own = (0..MOST_LAYOUTS).find_map(|_| lay(&none, None, stream));
    let own = own.ok_or(Unmakeable::Cramped(rooms))?;
    let (mut site, vault) = match pinned.check(&own.0) {
        Ok(()) => own,
        Err(refusal) => {
            let stream = &mut seed.stream("pins");
            (0..MOST_LAYOUTS)
                .find_map(|tries| lay(&pinned, (tries < MOST_LIKENESSES).then_some(&own), stream))
                .ok_or(refusal)?
        }
    };
    let gaps = site.gaps().into_iter();
    site.joins
        .extend(gaps.filter(|_| stream.chance(share(brief.loops_percent))));
    Ok((site, vault))
}

struct Grower<'a, 'p> {
    kit: &'a Kit,
    pinned: &'p Pinned<'a>,
    site: Site<'a>,
    caster: Caster<'a>,
    fittings_left: usize,
    rooms: usize,
}

#[derive(Clone, Copy)]
enum Wanted<'a> {
    This(Named<'a>),
    Any(Purpose),
    /// As it lay in the seed's own dungeon, beyond a door that faced this way.
    Like(Laid<'a>, Face),
}

impl Wanted<'_> {
    fn purpose(self) -> Purpose {
        match self {
            Self::This(named) | Self::Like(Laid { named, .. }, _) => named.1.purpose,
            Self::Any(purpose) => purpose,
        }
    }
}

impl<'a> Grower<'a, '_> {
    fn rooms_left(&self) -> usize {
        self.rooms.saturating_sub(self.site.room_count())
    }

    fn lay_route(&mut self, stream: &mut Stream) -> Option<usize> {
        let puzzles = self.caster.route(self.rooms, stream)?;
        let used = self.rooms_of_puzzles(puzzles.iter().copied());
        let spare = self.rooms_left().checked_sub(used + 1)?;
        let junctions = ((spare as f32 * ROUTE_SHARE).ceil() as usize)
            .min(JUNCTIONS_FOR_EACH_PUZZLE * puzzles.len() + 1);
        let mut route: Vec<_> = puzzles.into_iter().map(Wanted::This).collect();
        for _ in 0..junctions {
            route.insert(
                stream.below(route.len() + 1),
                Wanted::Any(Purpose::Junction),
            );
        }
        route.push(Wanted::Any(Purpose::Vault));
        self.extend(DoorId(0, 0), &route, stream)
            .then(|| self.site.laid.len() - 1)
    }

    /// The rooms that the route's puzzles take, once pins have replaced some.
    fn rooms_of_puzzles(&self, puzzles: impl Iterator<Item = Named<'a>>) -> usize {
        let pinned = |(earlier, own)| {
            self.pinned
                .at(Purpose::Puzzle, earlier)
                .map_or(own, |pin| pin.1)
        };
        puzzles
            .enumerate()
            .map(|it| pinned(it).1.room_count())
            .sum()
    }

    /// Lays the route of `own` again, and those of its side rooms that still fit.
    fn lay_like(&mut self, own: &Site<'a>, vault: usize, stream: &mut Stream) -> Option<usize> {
        let door_to = |place: usize| own.joins[place - 1][0];
        let like = |place: usize| Wanted::Like(own.laid[place], own.face(door_to(place)));
        let is = |purpose, place: usize| like(place).purpose() == purpose;
        let puzzles = (1..vault).filter(|&it| is(Purpose::Puzzle, it));
        let used = self.rooms_of_puzzles(puzzles.map(|it| own.laid[it].named));
        // A larger puzzle takes the place of side rooms, and then of the route's last junctions.
        let spare = self.rooms_left().checked_sub(used + 1)?;
        let dropped: Vec<_> = (1..vault)
            .filter(|&it| is(Purpose::Junction, it))
            .skip(spare)
            .collect();
        let mut kept: Vec<_> = (0..=vault).filter(|it| !dropped.contains(it)).collect();
        let route: Vec<_> = kept[1..].iter().map(|&it| like(it)).collect();
        self.extend(DoorId(0, 0), &route, stream).then_some(())?;
        let prize = kept.len() - 1;
        for place in (vault + 1..own.laid.len()).filter(|&it| !is(Purpose::Vault, it)) {
            let Some(parent) = kept.iter().position(|&it| it == door_to(place).0) else {
                continue;
            };
            let places = place..=place + usize::from(is(Purpose::Puzzle, place));
            let row: Vec<_> = places.clone().map(like).collect();
            self.fittings_left = MOST_FITTINGS;
            if self.extend_from(parent, &row, stream) {
                kept.extend(places);
            }
        }
        Some(prize)
    }

    /// Lays a row beyond any spare door of one mechanism.
    fn extend_from(&mut self, laid: usize, row: &[Wanted<'a>], stream: &mut Stream) -> bool {
        let mut doors = self.site.spare_doors(laid);
        stream.shuffle(&mut doors);
        if let Some(&Wanted::Like(_, face)) = row.first() {
            doors.sort_by_key(|&door| self.site.face(door) != face);
        }
        row.is_empty() || doors.into_iter().any(|door| self.extend(door, row, stream))
    }

    /// Lays each of a row beyond the last, or else lays nothing.
    fn extend(&mut self, door: DoorId, row: &[Wanted<'a>], stream: &mut Stream) -> bool {
        let purpose = row[0].purpose();
        let mut choices = match row[0] {
            Wanted::This(named) => vec![named],
            Wanted::Like(old, _) if purpose == Purpose::Puzzle => vec![old.named],
            Wanted::Like(old, _) => [vec![old.named], self.least_used(purpose, stream)].concat(),
            Wanted::Any(purpose) => self.least_used(purpose, stream),
        };
        let pin = self
            .pinned
            .at(purpose, self.site.of_purpose(purpose).count());
        if let Some((_, named)) = pin {
            choices = vec![named];
        }
        let most_rooms = self.rooms_left();
        for named in choices
            .into_iter()
            .filter(|it| it.1.room_count() <= most_rooms)
        {
            let mut fittings = self.site.fittings(door, named, stream);
            fittings.retain(|(laid, _)| pin.is_none_or(|pin| pin.0.allows(laid)));
            if let Wanted::Like(old, _) = row[0] {
                fittings.sort_by_key(|(it, _)| {
                    (
                        it.turn != old.turn,
                        it.floor() != old.floor(),
                        it.cell != old.cell,
                    )
                });
            }
            for fitting in fittings.into_iter().take(2) {
                let Some(left) = self.fittings_left.checked_sub(1) else {
                    return false;
                };
                self.fittings_left = left;
                let laid = self.site.attach(door, fitting);
                if self.extend_from(laid, &row[1..], stream) {
                    return true;
                }
                self.site.detach();
            }
        }
        false
    }

    /// In a random order, in which what has been used tends to come late.
    fn least_used(&self, purpose: Purpose, stream: &mut Stream) -> Vec<Named<'a>> {
        let weighed = self.kit.mechanisms(purpose).map(|named| {
            let uses = self
                .site
                .laid
                .iter()
                .filter(|it| it.named.0 == named.0)
                .count();
            (named, named.1.weight() / (1.0 + uses as f32).powi(2))
        });
        by_weight(weighed, stream)
    }

    fn lay_side_rooms(&mut self, stream: &mut Stream) -> Option<()> {
        let mut doors: Vec<_> = (0..self.site.laid.len())
            .flat_map(|it| self.site.spare_doors(it))
            .collect();
        let mut puzzles = self.rooms_left() / ROOMS_FOR_EACH_SIDE_PUZZLE;
        while self.rooms_left() > 0 {
            doors.retain(|&door| self.site.has_space_beyond(door));
            let door = doors.swap_remove(
                stream
                    .pick(&(0..doors.len()).collect::<Vec<_>>())
                    .copied()?,
            );
            let (first, is_level) = (self.site.laid.len(), self.site.face(door).vector().z != 0.0);
            // A puzzle ends its branch, so some doors must be left for the rest.
            let puzzle = (puzzles > 0 && is_level && doors.len() > 2)
                .then(|| self.caster.deal(self.rooms_left() - 1, 0.0, stream));
            self.fittings_left = MOST_FITTINGS;
            if (puzzle.flatten()).is_some_and(|it| {
                self.extend(
                    door,
                    &[Wanted::This(it), Wanted::Any(Purpose::Vault)],
                    stream,
                )
            }) {
                puzzles -= 1;
            } else if self.extend(door, &[Wanted::Any(Purpose::Junction)], stream) {
                doors.extend(self.site.spare_doors(first));
            }
        }
        Some(())
    }
}
