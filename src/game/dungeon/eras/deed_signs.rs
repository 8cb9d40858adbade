//! An hourglass hangs over each place where a deed can be done.

use bevy::prelude::*;
use tumbletide_art as art;
use tumbletide_dungeon::{Dungeon, plan::Handle as Deed};
use tumbletide_rules::{
    OfVisit,
    dungeon::{CurrentDungeon, DungeonInventory, Timeline},
};

use crate::game::dungeon::{
    Frame, material::MeshBuilder, rooms::InSight, things::ROAMING_LIGHT, visible_if,
};

/// How far over its handle a sign hangs: by itself, and where someone stands.
const HEIGHTS_METRES: [f32; 2] = [0.45, 1.35];
const SPIN_RADIANS_PER_SECOND: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    let hang = hang.run_if(resource_exists_and_changed::<CurrentDungeon>);
    app.add_systems(
        Update,
        (hang.in_set(Frame::Dress), show.in_set(Frame::Animate)),
    );
}

/// Each handle has a bright sign and a dull one, of which one is shown.
#[derive(Component)]
#[require(OfVisit)]
struct DeedSign {
    handle: usize,
    is_bright: bool,
}

pub(super) fn place(dungeon: &Dungeon, deed: &Deed) -> Vec3 {
    let is_manned = (dungeon.denizens.iter()).any(|(_, it)| it.at.distance(*deed.at) < 1.0);
    *deed.at + Vec3::Y * HEIGHTS_METRES[usize::from(is_manned)]
}

fn hang(mut commands: Commands, dungeon: Res<CurrentDungeon>, mut builder: MeshBuilder) {
    for (handle, deed) in dungeon
        .handles
        .iter()
        .enumerate()
        .filter(|it| it.1.is_deed())
    {
        for is_bright in [false, true] {
            commands.spawn((
                DeedSign { handle, is_bright },
                Transform::from_translation(place(&dungeon, deed)),
                builder.build(&art::dungeon::deed_sign(is_bright), |_, _| {
                    3.0 * ROAMING_LIGHT
                }),
            ));
        }
    }
}

fn show(
    (dungeon, timeline, inventory): (Res<CurrentDungeon>, Res<Timeline>, Res<DungeonInventory>),
    (time, in_sight): (Res<Time>, Res<InSight>),
    mut signs: Query<(&DeedSign, &mut Transform, &mut Visibility)>,
) {
    for (sign, mut pose, mut visibility) in &mut signs {
        let lack = dungeon.handles[sign.handle].lack(|gain| timeline.has(&inventory, gain));
        let is_seen = in_sight.has_point(&dungeon, pose.translation);
        visibility.set_if_neq(visible_if(is_seen && lack.is_none() == sign.is_bright));
        if sign.is_bright {
            pose.rotate_y(SPIN_RADIANS_PER_SECOND * time.delta_secs());
        }
    }
}
