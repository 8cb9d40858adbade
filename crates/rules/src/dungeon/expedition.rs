//! Going into a dungeon, and what has been done there.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_dungeon::{
    Dungeon, Face, Lever, RoomId, Settings, Stance,
    machine::{Control, MachineState},
    plan::{PrizeKind, WandererKind},
};
use tumbletide_matter::physics::Gravity;

use super::{
    Bot, Clockwork, Controls, Focus, Foothold, Gait, Glass, Harm, Rounds, Timeline, Walker, bodies,
    denizens,
    fills::RestingMatter,
    pools,
    shutters::Shutters,
    sleeping::Sleepers,
    snapshot::{Checkpoint, Snapshot},
    vermin, walker,
    witches::Trail,
    works::{self, Works},
};
use crate::{Report, Visit, visit};

/// A dungeon, and the moment at which play in it begins.
#[derive(Clone)]
pub struct Expedition {
    pub dungeon: Arc<Dungeon>,
    pub settings: Settings,
    /// What is carried in.
    pub inventory: DungeonInventory,
    /// Where a saved visit goes on from.
    pub foothold: Option<Box<Foothold>>,
    /// The snapshot to begin from, if play does not begin at the entrance before any turn.
    pub(super) outset: Option<Arc<Snapshot>>,
}

/// The dungeon that is being played.
#[derive(Resource, Deref)]
pub struct CurrentDungeon(pub Arc<Dungeon>);

#[derive(Component)]
pub struct Player;

/// What the player has gained.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DungeonInventory {
    pub prizes: BTreeSet<PrizeKind>,
    /// What has been taken, as indices into the dungeon's lists.
    pub taken: BTreeSet<usize>,
    pub read: BTreeSet<usize>,
    pub rooms: BTreeSet<RoomId>,
}

/// News for whoever shows the game.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Discovered(RoomId),
    Rumbled,
    /// The player began a turn with the winding key, or took one back.
    Called,
    Undone,
    NothingToUndo,
    Turned(Face),
    Worked(Control),
    /// A handle would not move.
    Refused,
    /// An index into the machine's gates. It began to open or to shut.
    GateMoved(usize),
    /// The last of a gate's movers came home, and they all locked.
    Locked,
    WitchesShut,
    Pulled(Lever),
    /// An index into the dungeon's list of prizes.
    Took(usize),
    Boarded(WandererKind),
    /// The player travelled in time or made a change. The [`Timeline`] has the text for it.
    Shifted,
    /// An index into the sights of the era that the [`Glass`] shows, or else of the player's.
    Saw(usize),
    /// The glass was raised, wound or lowered.
    Glimpsed,
    Hurt(Harm),
    Died,
}

impl Expedition {
    pub fn new(dungeon: Arc<Dungeon>, settings: Settings) -> Self {
        Self {
            dungeon,
            settings,
            inventory: default(),
            foothold: None,
            outset: None,
        }
    }

    pub fn begin(&self, world: &mut World) {
        self.furnish(world);
        if let Some(foothold) = &self.foothold {
            foothold.restore(world);
        } else {
            let facing = self.dungeon.design.layout.facing.vector();
            world.spawn((
                Player,
                walker::body(self.dungeon.start(), Vec3::Y),
                Controls::looking(facing),
            ));
        }
        if let Some(outset) = &self.outset {
            outset.restore(world);
        }
        let checkpoint = Checkpoint::new(Snapshot::take(world));
        world.insert_resource(checkpoint);
    }

    pub fn run_headless(&self, bot: Bot) -> Report {
        crate::play_out(self.app().insert_resource(bot))
    }

    pub(super) fn app(&self) -> App {
        let mut app = crate::headless_app();
        self.begin(app.world_mut());
        app
    }

    /// Puts the whole dungeon into the world, except the player.
    pub(super) fn furnish(&self, world: &mut World) {
        let dungeon = &self.dungeon;
        visit::begin(world);
        world.insert_resource(CurrentDungeon(dungeon.clone()));
        world.insert_resource(self.settings);
        let (mut walls, resting) = (
            dungeon.walls.clone(),
            RestingMatter::of(dungeon, Stance::OPENING),
        );
        world.insert_resource(if dungeon.is_tumbling_grid() {
            Shutters::over(dungeon, &resting, &mut walls)
        } else {
            Shutters::open(dungeon)
        });
        world.insert_resource(Works::shut(
            dungeon,
            &MachineState::as_drawn(dungeon),
            &mut walls,
        ));
        world.insert_resource(walls);
        world.insert_resource(resting);
        world.insert_resource(Sleepers::of(dungeon));
        world.insert_resource(Clockwork::default());
        world.insert_resource(Rounds::default());
        world.insert_resource(Timeline::default());
        world.insert_resource(Glass::default());
        world.insert_resource(self.inventory.clone());
        world.insert_resource(Focus::default());
        world.insert_resource(Trail::default());
        world.insert_resource(Gravity::default());
        world.insert_resource(vermin::GrubRng(dungeon.design.seed.stream("grubs")));
        bodies::spawn(world, dungeon);
        works::spawn_gates(world, dungeon);
        denizens::spawn(world, dungeon);
        pools::spawn(world, dungeon, &self.settings);
    }
}

impl DungeonInventory {
    /// Whether the player has each prize of the quest.
    pub fn holds(&self, dungeon: &Dungeon) -> [bool; 2] {
        dungeon
            .design
            .layout
            .quest()
            .map(|kind| self.prizes.contains(&kind))
    }
}

pub(super) fn keep_log(
    (dungeon, clockwork, checkpoint): (
        Res<CurrentDungeon>,
        Res<Clockwork>,
        Option<Res<Checkpoint>>,
    ),
    player: Single<(&Transform, &Walker), With<Player>>,
    (mut visit, mut inventory): (ResMut<Visit>, ResMut<DungeonInventory>),
    mut news: MessageWriter<Happening>,
) {
    let (pose, walker) = *player;
    let speed = if walker.gait == Gait::Falling {
        0.0
    } else {
        walker.velocity.length()
    };
    let metres = speed * tumbletide_matter::physics::STEP_SECONDS;
    visit.log_step(metres);
    *visit.tally.climbed.get_or_insert(0.0) += metres * f32::from(walker.gait == Gait::Holding);
    visit.tally.turns = Some(clockwork.turns);
    visit.tally.deaths = checkpoint.map(|checkpoint| checkpoint.deaths);
    if let Some(room) = dungeon
        .room_at(pose.translation)
        .filter(|room| !inventory.rooms.contains(room))
    {
        inventory.rooms.insert(room);
        news.write(Happening::Discovered(room));
    }
}
