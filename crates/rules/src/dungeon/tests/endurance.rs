//! The whole dungeon, turned over and over.

use bevy_rapier3d::prelude::ImpulseJoint;
use tumbletide_dungeon::{Fixing, plan::Mount};
use tumbletide_matter::{Cave, Substance};

use super::*;

/// The cells that hold sand and water may stand this far outside a wall that slants.
const CELL_SLACK_METRES: f32 = 0.36;
const JOINT_SLACK_METRES: f32 = 0.08;

/// A round on each axis, and from then on the axis changes while it is upside down.
fn lever_for(turn: usize) -> Lever {
    let is_down = if turn < 8 {
        turn >= 4
    } else {
        ((turn + 2) / 8).is_multiple_of(2)
    };
    if is_down { Lever::Down } else { Lever::Up }
}

fn endure(turns: usize) {
    let mut app = expedition().empty_app();
    for number in 0..turns {
        turn(&mut app, lever_for(number));
        run_for(&mut app, 30.0);
        let down = app.world().resource::<Clockwork>().stance.down;
        let when = format!("after turn {}, to {down}", number + 1);
        check_matter(&mut app, down, &when);
        check_bodies(&mut app, down, &when);
    }
}

fn check_matter(app: &mut App, down: Face, when: &str) {
    let world = app.world_mut();
    let is_charmed = world.resource::<Clockwork>().axis == Lever::Down;
    for (pool, matter) in world.query::<(&FillIndex, &Pool)>().iter(world) {
        let (walls, (room, fill)) = (world.resource::<Cave>(), DUNGEON.fills[pool.fill]);
        let room = &DUNGEON.rooms[room.0];
        let points: Vec<_> = matter.points(walls).collect();
        let share = |test: &dyn Fn(Vec3) -> bool| {
            points.iter().filter(|&&point| test(point)).count() as f32 / points.len() as f32
        };
        let filled = Pool::default().fill(
            &DUNGEON.walls,
            fill.material,
            fill.corners.map(|corner| *corner),
            |_| true,
        );
        assert_eq!(points.len(), filled, "{when}");
        assert!(points.iter().all(|&point| walls.is_open(point)), "{when}");

        let is_near = |point: Vec3| {
            let mut hollows = room.hollows.iter();
            hollows.any(|hollow| {
                hollow
                    .faces
                    .iter()
                    .all(|face| face.height(point) < CELL_SLACK_METRES)
            })
        };
        assert!(
            share(&is_near) >= 0.95,
            "the {} holds {} {when}",
            room.title,
            share(&is_near)
        );
        if fill.charm.is_some() {
            assert_eq!(
                share(&|point| point.length() < 1.8) > 0.95,
                is_charmed,
                "{when}"
            );
        } else if fill.material == Substance::Water {
            let in_well = share(&|point| point.y < room.middle.y - 4.5);
            let flooding = share(&|point| (point - room.middle).dot(down.vector()) > 1.4);
            let is_right = if down == Face::MinusY {
                in_well > 0.9
            } else {
                in_well < 0.08 && flooding > 0.9
            };
            assert!(
                is_right,
                "{in_well} is in the well and {flooding} floods the room {when}"
            );
        }
    }
}

fn check_bodies(app: &mut App, down: Face, when: &str) {
    for (mover, pose) in DUNGEON.movers.iter().zip(mover_poses(app)) {
        let room = DUNGEON.room_at(pose.translation);
        assert!(
            room.is_some(),
            "{:?} is at {} {when}",
            mover.fixing,
            pose.translation
        );
        match mover.fixing {
            Fixing::Mount(Mount::Rolling) if down == Face::MinusY => {
                let astray = pose.translation - mover.at;
                assert!(
                    astray.length() < 0.3,
                    "the stone of {} is {astray} from home {when}",
                    mover.at
                );
            }
            Fixing::Mount(Mount::Rolling) if matches!(down, Face::PlusY | Face::MinusZ) => {
                let from_middle = (pose.translation - DUNGEON.rooms[mover.room.0].middle).xy();
                assert!(
                    from_middle.length() < 0.4,
                    "the way is open at {} {when}",
                    pose.translation
                );
            }
            Fixing::Mount(Mount::Gimbal { .. }) => {
                assert!(pose.down().dot(down.vector()) > 0.99, "{when}");
            }
            Fixing::Mount(Mount::Raft | Mount::Loose) => {
                assert_eq!(room, Some(mover.room), "{when}");
            }
            _ => {}
        }
    }
    let world = app.world_mut();
    for (joint, pose) in world.query::<(&ImpulseJoint, &Transform)>().iter(world) {
        let (parent, joint) = (
            world.get::<Transform>(joint.parent).unwrap(),
            joint.data.as_ref(),
        );
        let gap = parent
            .transform_point(joint.local_anchor1())
            .distance(pose.transform_point(joint.local_anchor2()));
        assert!(
            gap < JOINT_SLACK_METRES,
            "a joint at {} is {gap} m apart {when}",
            pose.translation
        );
    }
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn nothing_is_lost_or_broken_in_a_round_on_each_axis() {
    endure(8);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_nothing_is_lost_or_broken_in_forty_turns() {
    endure(40);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn at_rest_all_the_sand_and_water_falls_asleep_and_stays_so() {
    let mut app = expedition().empty_app();
    turn(&mut app, Lever::Up);
    run_for(&mut app, 60.0);
    for _ in 0..30 {
        run_for(&mut app, 1.0);
        let world = app.world_mut();
        assert!(world.query::<&Pool>().iter(world).all(Pool::is_asleep));
    }
}
