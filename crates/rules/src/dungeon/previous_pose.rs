//! The pose before each step, so that the view can draw between two.

use bevy::prelude::*;

use crate::OfVisit;

/// Where something was a step ago.
#[derive(Component, Default, Deref)]
#[require(OfVisit)]
pub struct PreviousPose(Option<Transform>);

/// Runs in a pause too, so that what is drawn between two steps stands still.
pub(super) fn remember_poses(mut traced: Query<(&mut PreviousPose, &Transform)>) {
    for (mut trace, pose) in &mut traced {
        trace.0 = Some(*pose);
    }
}
