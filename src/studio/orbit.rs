//! The view in the middle of the window: orbit, pan and zoom, and its projection to the screen.
//!
//! The camera covers the whole window, and is moved aside so that its subject lies between the
//! panels. There is thus no viewport to go wrong when the window is minimised or scaled.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Event, MouseWheelUnit, Painter, PointerButton, Pos2, Response, Sense, Ui,
};

use super::{Pane, Panels};

pub(super) const FIELD_OF_VIEW_RADIANS: f32 = 30_f32.to_radians();
const RADIANS_PER_POINT: f32 = 0.007;
/// One notch of a wheel changes the distance by this ratio.
const ZOOM_PER_NOTCH: f32 = 1.2;
const POINTS_PER_NOTCH: f32 = 50.0;
const NEAREST_METRES: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>();
    app.add_systems(
        Panels,
        (|mut view: ResMut<View>| view.0 = None).in_set(Pane::Prepare),
    );
}

/// The camera's pose and projection in this frame, if the tab has a 3D view.
#[derive(Resource, Default)]
pub(super) struct View(pub Option<Lens>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Orbit {
    pub focus: Vec3,
    yaw: f32,
    pitch: f32,
    metres: f32,
    /// Whether the view keeps all of its subject in sight. Panning or zooming turns this off.
    is_fitted: bool,
    /// Whether the left button is in use for something else, and so does not move the view.
    pub is_held: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub middle: Vec3,
    pub radius: f32,
    /// Whether the subject lies on the ground, and so can't be seen from below.
    pub is_flat: bool,
    /// Rotates the screen's up to the subject's up in the world.
    pub frame: Quat,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    pub eye: Transform,
    /// How near and how far its subject can be, in metres.
    pub depths: (f32, f32),
    screen: egui::Rect,
}

/// What the panels have left of the window.
pub(super) struct Canvas {
    pub response: Response,
    pub painter: Painter,
    pub lens: Lens,
}

impl Orbit {
    pub fn new(yaw: f32, pitch: f32) -> Self {
        Self {
            focus: Vec3::ZERO,
            yaw,
            pitch,
            metres: NEAREST_METRES,
            is_fitted: true,
            is_held: false,
        }
    }

    pub fn fit(&mut self) {
        self.is_fitted = true;
    }

    pub fn face_north(&mut self) {
        self.yaw = 0.0;
    }

    pub fn close_in(&mut self, focus: Vec3, metres: f32) {
        (self.focus, self.metres, self.is_fitted) = (focus, metres, false);
    }

    /// Only a drag that begins on the canvas, or a wheel that turns over it, moves the view.
    pub fn canvas(&mut self, ui: &mut Ui, subject: Subject, view: &mut View) -> Canvas {
        let (space, screen) = (ui.available_rect_before_wrap(), ui.ctx().viewport_rect());
        let response = ui.allocate_rect(space, Sense::CLICK | Sense::DRAG);
        let focal = focal_points(screen);
        self.steer(ui, &response, subject, focal);

        let squash = if subject.is_flat {
            (self.pitch.sin() + 0.12).min(1.0)
        } else {
            1.0
        };
        let room_points = space.width().min(space.height() / squash).max(1.0);
        let fitting = subject.radius * (2.0 * focal / room_points + 0.2);
        if self.is_fitted {
            (self.focus, self.metres) = (subject.middle, fitting);
        }
        self.metres = self.metres.min(3.0 * fitting).max(NEAREST_METRES);
        self.focus =
            subject.middle + (self.focus - subject.middle).clamp_length_max(subject.radius);

        let (aside, rotation) = (
            (space.center() - screen.center()) / focal,
            self.rotation(subject),
        );
        let eye = self.focus + rotation * Vec3::new(-aside.x, aside.y, 1.0) * self.metres;
        let lens = Lens {
            eye: Transform::from_translation(eye).with_rotation(rotation),
            depths: (self.metres / 20.0, 4.0 * self.metres + 2.0 * subject.radius),
            screen,
        };
        view.0 = Some(lens);
        Canvas {
            response,
            painter: ui.painter_at(space),
            lens,
        }
    }

    fn steer(&mut self, ui: &Ui, response: &Response, subject: Subject, focal: f32) {
        let is_lent = self.is_held && response.dragged_by(PointerButton::Primary);
        let drag = response.drag_delta() * f32::from(!is_lent);
        if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            let lowest = if subject.is_flat { 0.3 } else { -FRAC_PI_2 };
            self.yaw -= drag.x * RADIANS_PER_POINT;
            self.pitch = (self.pitch + drag.y * RADIANS_PER_POINT).clamp(lowest, FRAC_PI_2);
        } else if drag != egui::Vec2::ZERO {
            let way = if subject.is_flat {
                Quat::from_rotation_y(self.yaw) * Vec3::new(drag.x, 0.0, drag.y / self.pitch.sin())
            } else {
                self.rotation(subject) * Vec3::new(drag.x, -drag.y, 0.0)
            };
            self.close_in(self.focus - way * self.metres / focal, self.metres);
        }
        // Read the raw wheel events, since egui's smoothed scroll would run on after leaving a
        // panel.
        let notches: f32 = ui.input(|input| input.events.iter().map(notches).sum());
        if response.hovered() && notches != 0.0 {
            self.close_in(self.focus, self.metres / ZOOM_PER_NOTCH.powf(notches));
        }
        self.is_fitted |= response.double_clicked() && !self.is_held;
    }

    fn rotation(&self, subject: Subject) -> Quat {
        subject.frame * Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch)
    }
}

impl Lens {
    /// The screen position of `point`, or `None` if it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.eye.rotation.inverse() * (point - self.eye.translation);
        let offset = egui::vec2(seen.x, -seen.y) * focal_points(self.screen) / -seen.z;
        (-seen.z > self.depths.0).then(|| self.screen.center() + offset)
    }

    pub fn ray(&self, at: Pos2) -> Ray3d {
        let aim = (at - self.screen.center()) / focal_points(self.screen);
        let way = Dir3::new(self.eye.rotation * Vec3::new(aim.x, -aim.y, -1.0));
        Ray3d::new(self.eye.translation, way.unwrap_or(self.eye.forward()))
    }

    /// The point of a level ground, `height` metres up, that is seen at a point of the screen.
    pub fn ground_at(&self, at: Pos2, height: f32) -> Option<Vec2> {
        let level = InfinitePlane3d::new(Vec3::Y);
        Some(
            self.ray(at)
                .plane_intersection_point(Vec3::Y * height, level)?
                .xz(),
        )
    }

    /// How large a metre looks at a point.
    pub fn points_per_metre(&self, at: Vec3) -> f32 {
        focal_points(self.screen) / self.eye.translation.distance(at)
    }
}

/// The camera's focal length, in egui points.
fn focal_points(screen: egui::Rect) -> f32 {
    screen.height().max(1.0) / 2.0 / (FIELD_OF_VIEW_RADIANS / 2.0).tan()
}

fn notches(event: &Event) -> f32 {
    match *event {
        Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            ..
        } => delta.y / POINTS_PER_NOTCH,
        Event::MouseWheel { delta, .. } => delta.y,
        Event::Zoom(ratio) => ratio.log(ZOOM_PER_NOTCH),
        _ => 0.0,
    }
}
