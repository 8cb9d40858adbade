//! Tries the reachability map's edges with real walkers, in the real physics. They go all at once,
//! since walkers pass through each other.

use tumbletide_dungeon::{
    reachability::{Deed, Edge, Support, Ways},
    stature::{EYE, Probe, REACH, THRESHOLD},
};

use super::*;
use crate::dungeon::bot::{Pilot, Progress, wait_to_land};

const LONGEST_WALK_SECONDS: u32 = 60;

#[derive(Component)]
struct Attempt {
    edge: Edge,
    name: String,
    progress: Progress,
    arrived_at: Vec3,
}

/// The walkers that a tumble killed. They complete no edge, but break no promise of the proof.
#[derive(Resource, Default)]
struct TumbleDeaths(usize);

/// Returns how many edges there are from a stance, and a line for each that failed.
fn try_from(stance: Stance, app: &mut App) -> (usize, Vec<String>) {
    let index = REACHABILITY.index_of(stance);
    let (ways, settled) = (
        &REACHABILITY.stances[index],
        Snapshot::take(app.world_mut()),
    );
    let (mut count, mut failures) = (0, Vec::new());
    let levers = if stance.heeds_lever() {
        &Lever::BOTH[..]
    } else {
        &[Lever::Up]
    };
    for &lever in levers {
        settled.restore(app.world_mut());
        for (place, edges) in ways.places.iter().zip(&REACHABILITY.edges[index]) {
            let is_due = |edge: &&Edge| match edge.deed {
                Deed::Wait { lever: needed, .. } => needed == lever,
                _ => lever == Lever::Up,
            };
            for edge in edges.iter().filter(is_due) {
                count += 1;
                app.world_mut()
                    .spawn(attempt(&DUNGEON, ways, place.heart, edge));
            }
        }
        walk_all(app, ways);
        failures.extend(judge(app, |attempt, _, solids| {
            judge_walk(ways, attempt, solids)
        }));

        turn(app, lever);
        let next = &REACHABILITY.stances[REACHABILITY.index_of(stance.next(lever))];
        for _ in 0..(SETTLING_SECONDS / STEP_SECONDS) as u32 {
            let mut walkers = app.world_mut().query::<(&Walker, &mut Controls)>();
            for (walker, mut controls) in walkers.iter_mut(app.world_mut()) {
                *controls = Controls::default();
                wait_to_land(walker, &mut controls);
            }
            app.update();
        }
        failures.extend(judge(app, |attempt, at, solids| {
            judge_wait(next, attempt, at, solids)
        }));
    }
    settled.restore(app.world_mut());
    (count, failures)
}

fn attempt(dungeon: &Dungeon, ways: &Ways, from: usize, edge: &Edge) -> impl Bundle {
    let (start, goal) = (ways.spots[from], ways.spots[edge.spot]);
    let deed = match &edge.deed {
        Deed::Wait { ends, .. } => format!("wait for one of {} places", ends.len()),
        deed => format!("{deed:?}"),
    };
    let name = format!(
        "{}, {}: from {:.2} ({:?}) to {:.2} ({:?}), {deed}",
        ways.stance,
        dungeon.rooms[start.room.0].title,
        start.at,
        start.support,
        goal.at,
        goal.support
    );
    let attempt = Attempt {
        edge: edge.clone(),
        name,
        progress: Progress::Going,
        arrived_at: start.at,
    };
    (
        walker::body(start.at, ways.stance.up()),
        Pilot::to(edge.spot),
        attempt,
    )
}

/// Sends a walker on each errand, and gives a line for each that failed.
pub(super) fn try_errands(
    app: &mut App,
    dungeon: &Dungeon,
    ways: &Ways,
    errands: &[(usize, Edge)],
) -> Vec<String> {
    for (from, edge) in errands {
        app.world_mut().spawn(attempt(dungeon, ways, *from, edge));
    }
    walk_all(app, ways);
    judge(app, |attempt, _, solids| judge_walk(ways, attempt, solids))
}

fn walk_all(app: &mut App, ways: &Ways) {
    type Walkers<'w, 's, 'a> = Query<
        'w,
        's,
        (
            &'a mut Pilot,
            &'a mut Attempt,
            &'a Transform,
            (&'a Walker, &'a Health),
            &'a mut Controls,
        ),
    >;
    let mut access = SystemState::<(Solids, Walkers)>::new(app.world_mut());
    for _ in 0..LONGEST_WALK_SECONDS * 60 {
        app.update();
        let (solids, mut walkers) = access.get_mut(app.world_mut()).unwrap();
        let mut is_done = true;
        for (mut pilot, mut attempt, pose, walker, mut controls) in &mut walkers {
            *controls = Controls::default();
            let has_arrived = attempt.progress == Progress::Arrived;
            let is_over = has_arrived && !matches!(attempt.edge.deed, Deed::Wait { .. });
            if !is_over && attempt.progress != Progress::Lost {
                let progress = pilot.steer(ways, &solids, pose.translation, walker, &mut controls);
                attempt.progress = if has_arrived {
                    Progress::Arrived
                } else {
                    progress
                };
            }
            is_done &= attempt.progress != Progress::Going;
            if attempt.progress == Progress::Arrived && !has_arrived {
                attempt.arrived_at = pose.translation;
            }
        }
        if is_done {
            break;
        }
    }
}

enum Verdict {
    Passed,
    Failed(&'static str),
    Pending,
}

/// Removes each walker whose trial is over.
fn judge(app: &mut App, verdict: impl Fn(&Attempt, Vec3, &Solids) -> Verdict) -> Vec<String> {
    let world = app.world_mut();
    let mut access =
        SystemState::<(Solids, Query<(Entity, &Attempt, &Transform, &Health)>)>::new(world);
    let (solids, walkers) = access.get(world).unwrap();
    let (mut over, mut failures, mut deaths) = (Vec::new(), Vec::new(), 0);
    for (walker, attempt, pose, hearts) in walkers {
        let why = match verdict(attempt, pose.translation, &solids) {
            // A tumble may kill, and the player then restarts in a place of the reachability map.
            _ if hearts.left <= 0.0 && attempt.is_tumble() => {
                deaths += 1;
                None
            }
            _ if hearts.left <= 0.0 => Some("died"),
            Verdict::Failed(why) => Some(why),
            Verdict::Passed => None,
            Verdict::Pending => continue,
        };
        failures
            .extend(why.map(|why| format!("{}: {why} at {:.2}", attempt.name, pose.translation)));
        over.push(walker);
    }
    for walker in over {
        world.despawn(walker);
    }
    world.get_resource_or_init::<TumbleDeaths>().0 += deaths;
    failures
}

fn judge_walk(ways: &Ways, attempt: &Attempt, solids: &Solids) -> Verdict {
    let eye = attempt.arrived_at + ways.stance.up() * EYE;
    match (attempt.progress, &attempt.edge.deed) {
        (Progress::Going, _) => Verdict::Failed("stuck"),
        (Progress::Lost, _) => Verdict::Failed("lost"),
        (_, Deed::Wait { .. }) => Verdict::Pending,
        (_, &Deed::Pull(thing) | &Deed::Take(_, thing))
            if eye.distance(thing) > REACH || !solids.sees(eye, thing) =>
        {
            Verdict::Failed("out of reach")
        }
        (_, Deed::Leave) if attempt.arrived_at.distance(DUNGEON.start()) > THRESHOLD => {
            Verdict::Failed("short of the door")
        }
        _ => Verdict::Passed,
    }
}

fn judge_wait(next: &Ways, attempt: &Attempt, at: Vec3, solids: &Solids) -> Verdict {
    match (next.locate(at, solids), &attempt.edge.deed) {
        (Some(spot), Deed::Wait { ends, .. })
            if ends.contains(&next.spots[spot].place) || can_let_go(next, spot, ends) =>
        {
            Verdict::Passed
        }
        (Some(_), _) => Verdict::Failed("ended in another place"),
        (None, _) => Verdict::Failed("ended in no place"),
    }
}

/// A real grip is longer than the reachability map's, so a walker may still hang over the place
/// that it was to drop into.
fn can_let_go(next: &Ways, spot: usize, ends: &[usize]) -> bool {
    let route = || next.route(spot, next.places[ends[0]].heart);
    next.spots[spot].support == Support::Hold
        && route().is_some_and(|route| route.windows(2).all(|pair| !next.hurts(pair[0], pair[1])))
}

impl Attempt {
    fn is_tumble(&self) -> bool {
        self.progress == Progress::Arrived
            && matches!(&self.edge.deed, Deed::Wait { ends, .. } if ends.len() > 1)
    }
}

fn try_stances(stances: std::ops::Range<usize>) {
    let mut app = expedition().empty_app();
    let (mut count, mut failures) = (0, Vec::new());
    for (index, (lever, stance)) in Stance::tour().enumerate().take(stances.end) {
        if stance != Stance::OPENING {
            turn(&mut app, lever);
        }
        run_for(&mut app, 2.0 * SETTLING_SECONDS);
        if stances.contains(&index) {
            let (tried, failed) = try_from(stance, &mut app);
            println!("{stance}: {tried} edges\n{}", failed.join("\n"));
            count += tried;
            failures.extend(failed);
        }
    }
    let deaths = app.world().resource::<TumbleDeaths>().0;
    println!("{count} edges, of which {deaths} ended in a death in a tumble");
    assert!(count > 50 * stances.len(), "only {count} edges");
    assert!(
        failures.is_empty(),
        "{} of {count} edges failed",
        failures.len()
    );
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn every_edge_before_the_first_turn_can_be_walked() {
    try_stances(0..1);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_every_edge_of_the_first_axis_can_be_walked() {
    try_stances(0..5);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_every_edge_of_the_second_axis_can_be_walked() {
    try_stances(5..9);
}
