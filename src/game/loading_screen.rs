//! Covers a new island or dungeon, and pauses its rules, until its models and shaders are ready.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Color32};
use tumbletide_art::{Shape, Vertex};
use tumbletide_base::Colour;
use tumbletide_rules::{OfVisit, Rules};

use super::{
    Drawing,
    dungeon::Ageing,
    readiness::Readiness,
    ui::{Interface, widgets::tint},
    visits::is_new_place,
};

/// A new model takes this many frames to reach the renderer, and to ask for its shader.
const UPLOAD_FRAMES: u32 = 3;
const RISING_SECONDS: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(LoadingScreen::Rising { opacity: 0.0 });
    app.configure_sets(
        FixedUpdate,
        Rules.run_if(|loading_screen: Res<LoadingScreen>| !loading_screen.is_down()),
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
        // A journey in time has a cover of its own.
        (draw.run_if(not(any_with_component::<Ageing>)))
            .after(Interface::Theme)
            .before(Interface::Game),
    );
}

#[derive(Resource, Clone, Copy)]
pub(super) enum LoadingScreen {
    Down { ready_frames: u32 },
    Rising { opacity: f32 },
}

/// An entity drawn behind the loading screen, so that its shader is compiled before it is needed.
#[derive(Component)]
#[require(OfVisit, NoFrustumCulling)]
pub(super) struct ShaderWarmup;

impl ShaderWarmup {
    /// A triangle that covers no pixel.
    pub fn shape() -> Shape {
        Shape(vec![[Vertex::new(Vec3::ZERO, Colour::hex(0)); 3]])
    }
}

impl LoadingScreen {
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

fn lower(mut loading_screen: ResMut<LoadingScreen>) {
    *loading_screen = LoadingScreen::LOWERED;
}

fn raise(
    mut commands: Commands,
    (time, readiness): (Res<Time<Real>>, Readiness),
    warmups: Query<Entity, With<ShaderWarmup>>,
    mut loading_screen: ResMut<LoadingScreen>,
) {
    *loading_screen = match *loading_screen {
        LoadingScreen::Down { .. } if !readiness.has_models() => LoadingScreen::LOWERED,
        LoadingScreen::Down { ready_frames }
            if ready_frames < UPLOAD_FRAMES || !readiness.has_shaders() =>
        {
            LoadingScreen::Down {
                ready_frames: ready_frames + 1,
            }
        }
        loading_screen => {
            for warmup in &warmups {
                commands.entity(warmup).try_despawn();
            }
            LoadingScreen::Rising {
                opacity: (loading_screen.opacity() - time.delta_secs() / RISING_SECONDS).max(0.0),
            }
        }
    };
}

fn draw(
    mut contexts: EguiContexts,
    loading_screen: Res<LoadingScreen>,
    colour: Res<ClearColor>,
) -> Result {
    let [red, green, blue, _] = colour.to_srgba().to_u8_array();
    tint(
        contexts.ctx_mut()?,
        Color32::from_rgb(red, green, blue),
        loading_screen.opacity(),
    );
    Ok(())
}
