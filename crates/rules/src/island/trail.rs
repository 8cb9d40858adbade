//! Where the bot went on an island, for a designer to look at.

use std::{collections::BTreeMap, ops::ControlFlow, sync::Arc};

use bevy::prelude::*;
use tumbletide_island::{Atlas, hexes::hex_at};

use super::{Bot, Health, Player, Position, Tactics};
use crate::{Report, Visit};

/// The line gets a point each time that the bot has gone this far.
const POINT_METRES: f32 = 1.5;

pub struct Trail {
    pub line: Vec<Vec2>,
    /// By hex.
    pub seconds: BTreeMap<[i32; 2], f32>,
    /// Where it was hurt, and by how many hearts.
    pub wounds: Vec<(Vec2, f32)>,
    pub report: Report,
}

impl Trail {
    /// Has the bot play an island. There is none if `watch` breaks.
    pub async fn of(atlas: Arc<Atlas>, watch: impl AsyncFn() -> ControlFlow<()>) -> Option<Self> {
        let mut app = super::app(atlas);
        app.insert_resource(Bot::new(Tactics::EXPERT));
        let mut players = app
            .world_mut()
            .query_filtered::<(&Position, &Health), With<Player>>();
        let (mut line, mut seconds, mut wounds) = (Vec::<Vec2>::new(), BTreeMap::new(), Vec::new());
        let (mut hearts, mut clock) = (0.0, 0.0);
        loop {
            watch().await.continue_value()?;
            app.update();
            let visit = app.world().resource::<Visit>();
            if let Ok((&Position { now, .. }, health)) = players.single(app.world()) {
                line.extend(
                    line.last()
                        .is_none_or(|last| last.distance(now) >= POINT_METRES)
                        .then_some(now),
                );
                *seconds.entry(hex_at(now).to_array()).or_default() += visit.seconds() - clock;
                wounds.extend((health.left < hearts).then_some((now, hearts - health.left)));
                (hearts, clock) = (health.left, visit.seconds());
            }
            if let Some(report) = visit.report() {
                return Some(Self {
                    line,
                    seconds,
                    wounds,
                    report,
                });
            }
        }
    }
}
