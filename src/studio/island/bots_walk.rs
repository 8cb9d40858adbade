//! The overlay of the bot's walk: its line, where it lingered, and where it was hurt.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use hexx::Hex;
use tumbletide_island::{
    Atlas,
    hexes::{centre, hex_at},
};
use tumbletide_rules::{Outcome, island::Trail};

use super::{Made, Viewer, overlays::Overlay};
use crate::{
    game::{
        Unready,
        ui::{icons::Icon, widgets::clock},
    },
    studio::{Job, Pane, Panels, orbit::Canvas, plan::Plan},
};

const LINE_INK: Color32 = Color32::from_rgb(255, 170, 40);
const LINGERING_WASH: Color32 = Color32::from_rgba_premultiplied(130, 80, 10, 130);
/// A room in which it spent this long is labelled with the time.
const LONG_SECONDS: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BotsWalk>();
    app.add_systems(Panels, follow.in_set(Pane::Bottom));
}

#[derive(Resource, Default)]
pub(in crate::studio) struct BotsWalk {
    /// The `Made::edition` of the island that it is for, while the overlay is on.
    edition: Option<u64>,
    job: Job<Trail>,
    pub trail: Option<Trail>,
}

fn follow(
    made: Res<Made>,
    viewer: Res<Viewer>,
    mut walk: ResMut<BotsWalk>,
    mut unready: ResMut<Unready>,
) {
    let edition = viewer
        .overlays
        .contains(&Overlay::BotsWalk)
        .then_some(made.edition);
    if walk.edition != edition {
        *walk = BotsWalk {
            edition,
            ..default()
        };
        if let Some(island) = edition.map(|_| made.shown.clone()) {
            walk.job.start(async move |post| {
                if let Ok(atlas) = Atlas::new(Arc::unwrap_or_clone(island))
                    && let Some(trail) =
                        Trail::of(atlas.into(), async || post.progress(0.0).await).await
                {
                    post.send(trail);
                }
            });
        }
    }
    walk.trail = walk.job.take().or(walk.trail.take());
    unready.0 |= walk.job.is_running();
}

impl BotsWalk {
    pub(super) fn draw(&self, canvas: &Canvas, made: &Made) {
        let (Some(trail), plan) = (&self.trail, Plan::over(canvas, |at| made.floor(hex_at(at))))
        else {
            return;
        };
        let stays = || {
            trail
                .seconds
                .iter()
                .map(|(&hex, &seconds)| (centre(Hex::from_array(hex)), seconds))
        };
        for (at, seconds) in stays() {
            // The disc's area goes with the time.
            let metres = (1.6 * seconds.sqrt()).min(10.0);
            plan.fill(
                (0..20_u8).map(|step| {
                    at + Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 20.0) * metres
                }),
                LINGERING_WASH,
            );
        }
        plan.line(trail.line.iter().copied(), 1.5, LINE_INK);
        for &(at, hearts) in &trail.wounds {
            plan.icon(Icon::Heart(hearts.min(1.0)), at, 7.0);
        }
        for (at, seconds) in stays().filter(|it| it.1 >= LONG_SECONDS) {
            plan.tag(at - Vec2::Y * 6.0, &format!("{seconds:.0} s"));
        }
    }

    pub(super) fn caption(&self) -> Option<String> {
        let Some(Trail { report, wounds, .. }) = &self.trail else {
            return self
                .job
                .is_running()
                .then(|| "The bot is playing…".to_owned());
        };
        let hearts = wounds.iter().map(|it| it.1).sum::<f32>() + 0.0;
        Some(format!(
            "The bot {} after {}. Hearts lost: {hearts}.",
            ending(report.outcome),
            clock(report.seconds)
        ))
    }
}

pub(super) fn ending(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "sailed away",
        Outcome::Died => "died",
        Outcome::Stuck => "gave up",
    }
}
