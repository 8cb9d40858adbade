use bevy::math::{Vec2, vec2};

use super::{proof::Flaw, *};
use crate::{Content, ModelName, hexes::Side};

/// A north-south room with a wall across it, in which is a gap of the given width.
fn room_with_gap(metres: f32) -> Layout {
    let half_wall = |sign: f32| Obstacle {
        kind: ModelName::new("cliff").unwrap(),
        footprint: Footprint {
            from: vec2(sign * (metres / 2.0 + 1.0), 0.0),
            to: vec2(sign * 9.0, 0.0),
            radius: 1.0,
        },
        part: 0,
    };
    let spots = SpawnSpots {
        tablet: vec2(0.0, -5.0),
        key: vec2(0.0, 5.0),
        ..SpawnSpots::default()
    };
    let interior = Interior {
        obstacles: vec![half_wall(-1.0), half_wall(1.0)],
        spots,
        ..Interior::default()
    };
    Layout::bake([Side::North, Side::South].into_iter().collect(), interior)
}

#[test]
fn a_gap_narrower_than_the_player_cuts_off_what_lies_beyond() {
    assert_eq!(room_with_gap(2.0).flaws(), []);
    assert_eq!(
        room_with_gap(0.85).flaws(),
        [
            Flaw::ExitCutOff(Side::South),
            Flaw::SpotCutOff(vec2(0.0, 5.0))
        ]
    );
}

#[test]
fn a_breakable_in_the_only_gap_is_a_flaw() {
    let layout = room_with_gap(2.0);
    assert_eq!(layout.flaws_with_breakables(&[vec2(4.0, 3.0)]), []);
    assert!(
        layout
            .flaws_with_breakables(&[Vec2::ZERO])
            .contains(&Flaw::ExitCutOff(Side::South))
    );
}

#[test]
fn following_waypoints_crosses_every_layout_without_touching_a_solid() {
    let content = Content::built_in();
    for (_, layout) in content.rooms().flat_map(|room| room.hexes) {
        let goal = layout.interior.spots.tablet;
        for side in layout.open.iter() {
            let mut here = side.midpoint();
            for _ in 0..20 {
                let next = layout.navigation.waypoint(here, goal);
                assert!(
                    layout
                        .solids()
                        .all(|solid| solid.distance_to_line(here, next) >= WALKER_RADIUS)
                );
                here = next;
            }
            assert_eq!(here, goal);
        }
    }
}
