//! A game whose controls a test works. To set a scene, it may put the player anywhere.

use super::*;

pub(super) struct Game(pub App);

impl Game {
    /// With the player at a point, before anything has turned.
    pub fn at(x: f32, y: f32, z: f32) -> Self {
        let mut game = Self(expedition().app());
        game.place(Vec3::new(x, y, z));
        game
    }

    /// With the player at the dungeon's start.
    pub fn of(design: tumbletide_dungeon::Design) -> Self {
        Self(
            Expedition::new(
                Dungeon::assemble(design).unwrap().into(),
                Settings::default(),
            )
            .app(),
        )
    }

    /// The Alchemist's dungeon in a state, with the player at a point.
    pub fn laid(state: &tumbletide_dungeon::machine::MachineState, middle: Vec3) -> Self {
        Self(machine().beginning_in(*state, middle).app())
    }

    pub fn works(&self) -> &Works {
        self.0.world().resource()
    }

    pub fn deaths(&self) -> u32 {
        self.0.world().resource::<snapshot::Checkpoint>().deaths
    }

    pub fn dungeon(&self) -> Arc<Dungeon> {
        self.0.world().resource::<CurrentDungeon>().0.clone()
    }

    /// Looks at a thing from where the player is, and presses.
    pub fn press(&mut self, thing: Vec3) -> &mut Self {
        let eye = self.middle() + self.clockwork().up() * tumbletide_dungeon::stature::EYE;
        let controls = Controls {
            interact: true,
            ..Controls::looking((thing - eye).normalize())
        };
        self.hold(controls, 0.1)
    }

    pub fn place(&mut self, middle: Vec3) {
        self.player_mut::<Transform>().translation = middle;
        *self.player_mut::<Walker>() = Walker::default();
        *self.player_mut::<Velocity>() = Velocity::default();
    }

    pub fn player_mut<T: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, T> {
        let world = self.0.world_mut();
        world
            .query_filtered::<&mut T, With<Player>>()
            .single_mut(world)
            .unwrap()
    }

    pub fn middle(&mut self) -> Vec3 {
        self.player_mut::<Transform>().translation
    }

    pub fn hearts(&mut self) -> f32 {
        self.player_mut::<Health>().left
    }

    pub fn gait(&mut self) -> Gait {
        self.player_mut::<Walker>().gait
    }

    pub fn clockwork(&self) -> Clockwork {
        *self.0.world().resource()
    }

    pub fn poses_of<T: Component>(&mut self) -> Vec<Transform> {
        let world = self.0.world_mut();
        world
            .query_filtered::<&Transform, With<T>>()
            .iter(world)
            .copied()
            .collect()
    }

    /// A press among the controls lasts for the first step only.
    pub fn hold(&mut self, controls: Controls, seconds: f32) -> &mut Self {
        *self.player_mut::<Controls>() = controls;
        run_for(&mut self.0, seconds);
        self
    }

    pub fn idle(&mut self, seconds: f32) -> &mut Self {
        self.hold(Controls::default(), seconds)
    }

    pub fn stride(&mut self, stride: Vec3, seconds: f32) -> &mut Self {
        self.hold(
            Controls {
                stride,
                ..Controls::looking(stride)
            },
            seconds,
        )
    }

    pub fn turn(&mut self, lever: Lever) -> &mut Self {
        self.idle(0.0);
        turn(&mut self.0, lever);
        self
    }

    /// Takes out the sand and water, for a test that is quicker without them.
    pub fn drained(mut self) -> Self {
        let dungeon = self.dungeon();
        rehearsal::clear_adrift(self.0.world_mut(), &dungeon);
        self
    }
}
