//! Hides a new place, and holds its rules, until its models and shaders are ready.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Color32};
use tumbletide_art::{Shape, Vertex};
use tumbletide_base::Colour;
use tumbletide_rules::{OfVisit, Rules};

use super::{
    Drawing,
    readiness::Readiness,
    ui::{Interface, widgets::tint},
    visits::is_new_place,
};

/// A new model takes this many frames to reach the renderer, and to ask for its shader.
const UPLOAD_FRAMES: u32 = 3;
const RISING_SECONDS: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Curtain::Rising { opacity: 0.0 });
    app.configure_sets(
        FixedUpdate,
        Rules.run_if(|curtain: Res<Curtain>| !curtain.is_down()),
    );
    app.add_systems(
        RunFixedMainLoop,
        lower
            .run_if(is_new_place)
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
    app.add_systems(Update, raise.after(Drawing));
    app.add_systems(
        EguiPrimaryContextPass,
        draw.after(Interface::Theme).before(Interface::Game),
    );
}

#[derive(Resource, Clone, Copy)]
pub(super) enum Curtain {
    Down { ready_frames: u32 },
    Rising { opacity: f32 },
}

/// It is drawn behind the curtain, so that its shader is compiled before anything needs it.
#[derive(Component)]
#[require(OfVisit, NoFrustumCulling)]
pub(super) struct Primer;

impl Primer {
    /// A triangle that covers no pixel.
    pub fn shape() -> Shape {
        Shape(vec![[Vertex::new(Vec3::ZERO, Colour::hex(0)); 3]])
    }
}

impl Curtain {
    pub const LOWERED: Self = Self::Down { ready_frames: 0 };

    pub fn is_down(self) -> bool {
        matches!(self, Self::Down { .. })
    }

    pub fn opacity(self) -> f32 {
        match self {
            Self::Down { .. } => 1.0,
            Self::Rising { opacity } => opacity,
        }
    }
}

fn lower(mut curtain: ResMut<Curtain>) {
    *curtain = Curtain::LOWERED;
}

fn raise(
    mut commands: Commands,
    (time, readiness): (Res<Time<Real>>, Readiness),
    primers: Query<Entity, With<Primer>>,
    mut curtain: ResMut<Curtain>,
) {
    *curtain = match *curtain {
        Curtain::Down { .. } if !readiness.has_models() => Curtain::LOWERED,
        Curtain::Down { ready_frames }
            if ready_frames < UPLOAD_FRAMES || !readiness.has_shaders() =>
        {
            Curtain::Down {
                ready_frames: ready_frames + 1,
            }
        }
        curtain => {
            for primer in &primers {
                commands.entity(primer).try_despawn();
            }
            Curtain::Rising {
                opacity: (curtain.opacity() - time.delta_secs() / RISING_SECONDS).max(0.0),
            }
        }
    };
}

fn draw(mut contexts: EguiContexts, curtain: Res<Curtain>, colour: Res<ClearColor>) -> Result {
    let [red, green, blue, _] = colour.to_srgba().to_u8_array();
    tint(
        contexts.ctx_mut()?,
        Color32::from_rgb(red, green, blue),
        curtain.opacity(),
    );
    Ok(())
}
