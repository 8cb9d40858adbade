//! Fits a model to an obstacle's footprint, so that what looks solid is solid.

use bevy::math::{Vec2, Vec3Swizzles};
use tumbletide_island::layout::Footprint;

use super::{
    Shape,
    set_pieces::{self, MODEL_LENGTH, MODEL_RADIUS},
    walls::WallBuilder,
};

pub(super) fn built_in(
    name: &str,
    footprint: Footprint,
    builder: &mut WallBuilder,
) -> Option<Shape> {
    let (palette, stream) = (&builder.habitat.palette, &mut builder.stream);
    let (spine, scale) = (
        footprint.to - footprint.from,
        footprint.radius / MODEL_RADIUS,
    );
    let round = |model: Shape| model.scaled(scale).on(footprint.middle(), 0.0);
    let long = |model: Shape| {
        let length = spine.length() + 2.0 * footprint.radius;
        model
            .stretched(length / MODEL_LENGTH, scale, scale)
            .along(spine)
            .on(footprint.middle(), 0.0)
    };
    Some(match name {
        "cliff" => builder.cliff(footprint, 2.0),
        "rock" => builder.rocks(footprint),
        "thicket" => builder.thicket(footprint),
        "ruin" => builder.ruin(footprint),
        "pillar" => builder.pillars(footprint),
        // A pond needs no model: the ground dips there, and holds the water.
        "pond" => Shape::default(),
        "shrine" => round(set_pieces::shrine(palette)),
        "idol" => round(set_pieces::idol(palette)),
        "obelisk" => round(set_pieces::obelisk()),
        "hut" => round(set_pieces::hut()),
        "elder-tree" => round(set_pieces::elder_tree(palette, stream)),
        "beacon" => round(set_pieces::beacon(palette)),
        "spire" => round(set_pieces::spire(palette, stream)),
        "crater" => round(set_pieces::crater(palette, stream)),
        "iceberg" => round(set_pieces::iceberg(stream)),
        "ribcage" => long(set_pieces::ribcage()),
        "wreck" => long(set_pieces::wreck(palette, stream)),
        "plane" => long(set_pieces::plane()),
        _ => return None,
    })
}

/// Scales a model of any size to the footprint's width, and stretches its x axis along a bar.
pub(super) fn fitted(model: Shape, footprint: Footprint) -> Shape {
    const LEAST_METRES: f32 = 0.01;
    let points = || model.0.iter().flatten().map(|corner| corner.position.xz());
    let (min, max) = points().fold((Vec2::MAX, Vec2::MIN), |(min, max), at| {
        (min.min(at), max.max(at))
    });
    let (size, spine) = (
        (max - min).max(Vec2::splat(LEAST_METRES)),
        footprint.to - footprint.from,
    );
    let width = 2.0 * footprint.radius;
    let (along, across) = if spine == Vec2::ZERO {
        (width / size.max_element(), width / size.max_element())
    } else {
        ((spine.length() + width) / size.x, width / size.y)
    };
    model
        .on(-min.midpoint(max), 0.0)
        .stretched(along, along.min(across), across)
        .along(spine)
        .on(footprint.middle(), 0.0)
}
