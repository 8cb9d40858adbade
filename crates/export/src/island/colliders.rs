//! The colliders of an island's scene. What can open or break has its own, as a child of its node.

use bevy::math::{Quat, Vec2};
use tumbletide_base::Colour;
use tumbletide_island::{
    Crossing, PassageKind, Site, Span,
    layout::{BREAKABLE_RADIUS, Footprint, OPENING_RADIUS},
    pier::rails,
};

use super::{
    blocks::{self, SOLID_METRES, prism},
    scene::{SceneBuilder, along},
    walking::walking_surface,
};
use crate::gltf::{MaterialKind, Parent, Thing, Unseen};

const GREY: u32 = 0x80_80_80;

impl SceneBuilder<'_> {
    pub(super) fn room_colliders(&mut self, room: Parent, site: Site) {
        if !self.options.has_collision {
            return;
        }
        let number = self.key.number(site.room.hex);
        let floor = blocks::floor(self.key.atlas, site.room.hex, Colour::hex(GREY));
        let floor = Thing::of(self.glb.model("floor", floor, MaterialKind::Matt));
        self.glb
            .add_unseen(room, &format!("floor {number}"), Unseen::Surface, floor);
        let solids = Thing {
            turn: Quat::from_rotation_y(site.rotation.yaw_radians()),
            ..Thing::of(
                self.glb
                    .model("solids", blocks::solids(site.layout), MaterialKind::Matt),
            )
        };
        self.glb
            .add_unseen(room, &format!("solids {number}"), Unseen::Surface, solids);
    }

    pub(super) fn breakables_collider(&mut self, node: Parent, name: &str) {
        self.convex(
            node,
            name,
            Footprint::disc(Vec2::ZERO, BREAKABLE_RADIUS),
            Quat::IDENTITY,
        );
    }

    /// It fills an opening that lies along the node's x, once turned.
    pub(super) fn barrier(&mut self, node: Parent, name: &str, turn: Quat) {
        let half = Vec2::X * OPENING_RADIUS;
        self.convex(
            node,
            name,
            Footprint {
                from: -half,
                to: half,
                radius: 0.3,
            },
            turn,
        );
    }

    /// A secret or a shortcut starts shut.
    pub(super) fn passage_collider(&mut self, node: Parent, name: &str, crossing: Crossing) {
        if let (Span::Gap(side), PassageKind::Secret | PassageKind::Shortcut) =
            (crossing.span, crossing.passage.kind)
        {
            self.barrier(node, name, along(side.outward().perp()));
        }
    }

    fn convex(&mut self, node: Parent, name: &str, footprint: Footprint, turn: Quat) {
        if self.options.has_collision {
            let shape = prism(footprint, SOLID_METRES, Colour::hex(GREY));
            let thing = Thing {
                turn,
                ..Thing::of(self.glb.model("block", shape, MaterialKind::Matt))
            };
            self.glb
                .add_unseen(node, &format!("body of {name}"), Unseen::Convex, thing);
        }
    }

    /// The pier, the ways across beaches, and the walking surface.
    pub(super) fn outer_colliders(&mut self, top: Parent) {
        if !self.options.has_collision {
            return;
        }
        let (atlas, grey) = (self.key.atlas, Colour::hex(GREY));
        let pier = rails(atlas)
            .into_iter()
            .map(|it| prism(it, SOLID_METRES, grey));
        let strands = (0..atlas.island.passages.len())
            .map(|it| blocks::strand(atlas, atlas.crossing(it), grey));
        for (name, role, shape) in [
            (
                "pier",
                Unseen::Surface,
                pier.chain([prism(blocks::pier(atlas), 0.0, grey)]).sum(),
            ),
            ("strands", Unseen::Surface, strands.sum()),
            (
                "walking surface",
                Unseen::Walkable,
                walking_surface(atlas, &self.key.sites),
            ),
        ] {
            let thing = Thing::of(self.glb.model(name, shape, MaterialKind::Matt));
            self.glb.add_unseen(top, name, role, thing);
        }
    }
}
