//! Lays a tumbling dungeon out: the route from the entry through its puzzles to the vault, and then
//! side rooms until there are enough.

use tumbletide_base::seed::Stream;

use super::{
    Brief, Kit, Unmakeable,
    brief::share,
    casting::Caster,
    kit::{Named, by_weight},
    site::{DoorId, Site},
};
use crate::plan::Purpose;

/// One layout is given up after this many mechanisms have been tried on its route, and the dungeon
/// after this many layouts.
const MOST_FITTINGS: usize = 400;
const MOST_LAYOUTS: usize = 200;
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
    stream: &mut Stream,
) -> Result<(Site<'a>, usize), Unmakeable> {
    for purpose in Purpose::ALL {
        kit.mechanisms(*purpose)
            .next()
            .ok_or(Unmakeable::NoMechanism(*purpose))?;
    }
    let mut layouts = (0..MOST_LAYOUTS).map(|_| {
        let entry = *by_weight(
            kit.mechanisms(Purpose::Entry).map(|it| (it, it.1.weight())),
            stream,
        )
        .first()?;
        let mut grower = Grower {
            kit,
            site: Site::with_entry(entry),
            caster: Caster::new(kit, brief),
            fittings_left: MOST_FITTINGS,
            rooms,
        };
        let vault = grower.lay_route(stream)?;
        grower.lay_side_rooms(stream)?;
        Some((grower.site, vault))
    });
    let (mut site, vault) = layouts
        .find_map(|it| it)
        .ok_or(Unmakeable::Cramped(rooms))?;
    let gaps = site.gaps().into_iter();
    site.joins
        .extend(gaps.filter(|_| stream.chance(share(brief.loops_percent))));
    Ok((site, vault))
}

struct Grower<'a> {
    kit: &'a Kit,
    site: Site<'a>,
    caster: Caster<'a>,
    fittings_left: usize,
    rooms: usize,
}

#[derive(Clone, Copy)]
enum Wanted<'a> {
    This(Named<'a>),
    Any(Purpose),
}

impl<'a> Grower<'a> {
    fn rooms_left(&self) -> usize {
        self.rooms.saturating_sub(self.site.room_count())
    }

    fn lay_route(&mut self, stream: &mut Stream) -> Option<usize> {
        let puzzles = self.caster.route(self.rooms, stream)?;
        let used: usize = puzzles.iter().map(|it| it.1.room_count()).sum();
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

    /// Lays each of a row beyond the last, or else lays nothing.
    fn extend(&mut self, door: DoorId, row: &[Wanted<'a>], stream: &mut Stream) -> bool {
        let choices = match row[0] {
            Wanted::This(named) => vec![named],
            Wanted::Any(purpose) => self.least_used(purpose, stream),
        };
        let most_rooms = self.rooms_left();
        for named in choices
            .into_iter()
            .filter(|it| it.1.room_count() <= most_rooms)
        {
            for fitting in self.site.fittings(door, named, stream).into_iter().take(2) {
                let Some(left) = self.fittings_left.checked_sub(1) else {
                    return false;
                };
                self.fittings_left = left;
                let laid = self.site.attach(door, fitting);
                let mut doors = self.site.spare_doors(laid);
                stream.shuffle(&mut doors);
                if row.len() == 1
                    || doors
                        .into_iter()
                        .any(|door| self.extend(door, &row[1..], stream))
                {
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
