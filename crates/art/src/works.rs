//! What joins a room to those around it, and what of that a player can change.
//!
//! Each shape has the middle of the hex, at the height of level 0, as its origin.

use bevy::math::{IVec2, Vec2, Vec3};
use hexx::Hex;
use tumbletide_base::seed::Stream;
use tumbletide_island::{
    Atlas, Crossing, PassageKind, Span, Tide,
    hexes::{OUTER_RADIUS, Sides, centre, hex_at},
    layout::PieceKind,
    terrain::Join,
};

use super::{Shape, challenges, passages, underfoot};

/// Pontoons lie this far down at low tide.
pub const SUNK_METRES: f32 = 0.85;

fn stream_at(atlas: &Atlas, hex: Hex) -> Stream {
    (atlas.island.seed.noise("works")).stream_at(IVec2::new(hex.x, hex.y))
}

/// A room's rock faces, stairs, ledges, causeways, masts and belfry, which never change.
pub fn works(atlas: &Atlas, hex: Hex) -> Shape {
    let (palette, floor) = (&atlas.habitat().palette, atlas.floor(hex));
    let (mut shape, stream) = (Shape::default(), &mut stream_at(atlas, hex));
    for side in Sides::ALL.iter() {
        let drop = floor - atlas.floor(hex + side.step());
        if drop <= 0.0 {
            continue;
        }
        let mut face = || passages::rock_face(drop + 0.3, OUTER_RADIUS, palette, stream);
        let model = match atlas.join(hex, side) {
            Join::Stairs => passages::stairs(drop, palette, stream)
                .mirrored()
                .at(0.0, -drop, 0.0),
            Join::Ledge => face() + passages::ledge(drop, stream),
            _ => face(),
        };
        shape += model.along(side.outward()).on(side.midpoint(), floor);
    }
    let mut afar = Shape::default();
    for crossing in atlas.crossings(hex) {
        let (is_first, kind) = (crossing.passage.from == hex, crossing.passage.kind);
        if crossing.span == Span::Rope {
            afar += passages::mast().on(atlas.masts(crossing)[usize::from(!is_first)], floor);
        } else if is_first && kind.tide().is_some() {
            afar += passages::stakes(&crossing.course(), kind == PassageKind::Causeway);
            if kind == PassageKind::Causeway {
                afar += passages::causeway(&crossing.course(), palette, stream);
            }
        }
    }
    if let Some(bell) = bell_of(atlas, hex) {
        afar += passages::belfry().on(bell, floor);
    }
    shape + afar.on(-centre(hex), 0.0)
}

/// A shortcut's gate or ladder, or a secret's wall, in the place of its opening. Its origin is
/// that of the island.
pub fn barrier(atlas: &Atlas, crossing: Crossing, is_open: bool) -> Shape {
    let (Span::Gap(side), hex) = (crossing.span, crossing.passage.from) else {
        return Shape::default();
    };
    let (near, far) = (atlas.floor(hex), atlas.floor(hex + side.step()));
    let (model, height) = match (crossing.passage.kind, atlas.join(hex, side)) {
        (PassageKind::Shortcut | PassageKind::Secret, Join::Ladder) if near > far => {
            (passages::ladder(near - far, is_open), near)
        }
        (PassageKind::Shortcut | PassageKind::Secret, Join::Ladder) => {
            (passages::ladder(far - near, is_open).mirrored(), far)
        }
        (PassageKind::Shortcut, _) => (passages::barred_gate(is_open), near.midpoint(far)),
        (PassageKind::Secret, _) => {
            let wall = passages::secret_wall(
                is_open,
                &atlas.habitat().palette,
                &mut stream_at(atlas, hex),
            );
            // It lies on the slope of any stairs.
            let slope = (far - near) / (2.0 * tumbletide_island::terrain::STAIRS_METRES);
            (
                wall.each(|it| it.position.y += slope * it.position.x),
                near.midpoint(far),
            )
        }
        _ => return Shape::default(),
    };
    model
        .along(side.outward())
        .on(centre(hex) + side.midpoint(), height)
}

/// All that the game would move in a room, as it is on landing.
pub fn moving_works(atlas: &Atlas, hex: Hex) -> Shape {
    let Some(site) = atlas.site(hex) else {
        return Shape::default();
    };
    let (palette, floor, interior) = (
        &atlas.habitat().palette,
        site.room.height(),
        &site.layout.interior,
    );
    let (mut shape, stream) = (Shape::default(), &mut stream_at(atlas, hex));
    for crossing in atlas.crossings(hex).filter(|it| it.passage.from == hex) {
        shape += barrier(atlas, crossing, false);
        if crossing.span == Span::Rope {
            let [from, to] = atlas.masts(crossing).map(|at| atlas.on_ground(at));
            shape += passages::rope(from, to);
        } else if crossing.passage.kind == PassageKind::Pontoon {
            let sunk = SUNK_METRES * f32::from(atlas.island.tide == Tide::Low);
            shape += passages::pontoons(&crossing.course()).moved(Vec3::NEG_Y * sunk);
        }
    }
    if let Some(bell) = bell_of(atlas, hex) {
        shape += passages::bell().on(bell, floor + passages::BELL_METRES);
    }
    for patch in &interior.underfoot {
        let footprint = site.place(patch.footprint);
        if hex_at(footprint.middle()) == hex {
            shape += underfoot::moving(patch.kind, footprint, palette, stream)
                .on(footprint.middle(), floor);
        }
    }
    for (kind, at) in interior
        .challenge
        .iter()
        .flat_map(|it| it.pieces(&interior.spots))
    {
        let model = match kind {
            PieceKind::Start => challenges::boulder(palette).at(0.0, kind.radius(), 0.0),
            PieceKind::Cage | PieceKind::Bait | PieceKind::Slab | PieceKind::Post => {
                challenges::moving_part(kind, palette)
            }
            _ => continue,
        };
        shape += model.on(site.to_world(at), floor);
    }
    shape.on(-centre(hex), 0.0)
}

fn bell_of(atlas: &Atlas, hex: Hex) -> Option<Vec2> {
    let site = atlas.site(hex)?;
    (atlas.island.bells.iter().any(|bell| bell.room == hex)).then(|| site.bell())
}
