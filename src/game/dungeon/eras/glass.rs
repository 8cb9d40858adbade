//! The time glass: a circle in the middle of the view, in which another era is drawn.

use bevy::{camera::visibility::NoFrustumCulling, light::NotShadowCaster, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, FontId, Stroke},
};
use tumbletide_art::{
    ball,
    dungeon::signs::era_dye,
    dyes::{DARK_WOOD, POLISHED_BRASS},
};
use tumbletide_base::Colour;
use tumbletide_dungeon::plan::Era;
use tumbletide_rules::{
    OfVisit,
    dungeon::{Glass, Player},
};
use tumbletide_tables::capitalised;

use super::{is_temporal, models::EraModels};
use crate::game::{
    Screen,
    dungeon::{
        Frame, SIGHT_METRES,
        material::{DungeonMaterial, Finish, MeshBuilder, Veil},
    },
    ui::{Interface, icons::colour, theme::INK},
};

/// The veil that is in front of all others.
const VEIL: usize = 0;
/// As a share of half the view's height.
const RADIUS: f32 = 0.7;
const RAISING_RATE: f32 = 14.0;
const RIM_POINTS: f32 = 11.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lens>();
    app.add_systems(Update, fill.run_if(is_temporal).in_set(Frame::Animate));
    let rim = draw_rim.run_if(is_temporal.and_then(in_state(Screen::Playing)));
    app.add_systems(
        EguiPrimaryContextPass,
        rim.in_set(Interface::Game)
            .before(crate::game::dungeon::ui::Hud),
    );
}

#[derive(Resource, Default)]
struct Lens {
    radius: f32,
    shown: Vec<Mesh3d>,
}

#[derive(Component)]
#[require(OfVisit, NotShadowCaster)]
pub(super) struct InGlass;

fn fill(
    mut commands: Commands,
    (glass, models, screen): (Res<Glass>, Res<EraModels>, Res<State<Screen>>),
    (time, player): (Res<Time<Real>>, Single<&Transform, With<Player>>),
    old: Query<Entity, With<InGlass>>,
    (mut lens, mut builder): (ResMut<Lens>, MeshBuilder),
    mut materials: ResMut<Assets<DungeonMaterial>>,
) {
    let era = glass.era().filter(|_| *screen.get() != Screen::Map);
    let Some(era) = era else {
        old.iter()
            .for_each(|entity| commands.entity(entity).despawn());
        lens.radius = 0.0;
        return;
    };
    if RADIUS - lens.radius > 1e-3 {
        (lens.radius).smooth_nudge(&RADIUS, RAISING_RATE, time.delta_secs());
        let veil = Veil {
            radius: lens.radius,
            ..default()
        };
        builder.materials.set_veil(VEIL, veil, &mut materials);
    }
    let near: Vec<_> = models.near(era, player.translation).collect();
    let is_current =
        near.len() == lens.shown.len() && near.iter().all(|it| lens.shown.contains(&it.0));
    if is_current && !old.is_empty() {
        return;
    }
    old.iter()
        .for_each(|entity| commands.entity(entity).despawn());
    lens.shown = near.iter().map(|it| it.0.clone()).collect();
    // So far off that it is all haze. It hides the player's own era where the other has no model.
    let haze = ball(2.0 * SIGHT_METRES, Colour::hex(0)).two_sided();
    let (haze, _) = builder.build(&haze.moved(player.translation), |_, _| Vec3::ZERO);
    for (mesh, finish) in near.into_iter().cloned().chain([(haze, Finish::Solid)]) {
        if let Some(material) = builder.materials.veiled(VEIL, finish) {
            commands.spawn((InGlass, mesh, material, NoFrustumCulling));
        }
    }
}

fn draw_rim(mut contexts: EguiContexts, glass: Res<Glass>, lens: Res<Lens>) -> Result {
    let Some(era) = glass.era() else {
        return Ok(());
    };
    let context = contexts.ctx_mut()?;
    let (painter, view) = (
        context.layer_painter(egui::LayerId::background()),
        context.content_rect(),
    );
    let (middle, radius) = (view.center(), lens.radius * view.height() / 2.0);
    let grip = [1.0, 2.2].map(|far| middle + egui::vec2(-0.64, 0.77) * (radius * far + RIM_POINTS));
    painter.line_segment(grip, Stroke::new(3.6 * RIM_POINTS, INK));
    painter.line_segment(grip, Stroke::new(3.0 * RIM_POINTS, colour(DARK_WOOD)));
    for (width, ink) in [
        (RIM_POINTS + 5.0, INK),
        (RIM_POINTS, colour(POLISHED_BRASS)),
    ] {
        painter.circle_stroke(middle, radius - width / 2.0, Stroke::new(width, ink));
    }
    // The eras are set round the rim, like the hours of a dial.
    for (rank, &other) in (0_u8..).zip(Era::ALL) {
        let (sine, cosine) = (1.25 + 0.21 * f32::from(rank)).sin_cos();
        let at = middle + egui::vec2(sine, -cosine) * radius;
        let bead = if other == era { 15.0 } else { 8.0 };
        painter.circle(at, bead, colour(era_dye(other)), Stroke::new(2.5, INK));
        if other == era {
            let words =
                painter.layout_no_wrap(capitalised(era.title()), FontId::proportional(21.0), INK);
            let space = Align2::LEFT_CENTER.anchor_size(at + egui::vec2(28.0, 0.0), words.size());
            painter.rect_filled(space.expand(5.0), 4, colour(era_dye(era)));
            painter.galley(space.min, words, INK);
        }
    }
    Ok(())
}
