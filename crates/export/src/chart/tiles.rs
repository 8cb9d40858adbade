//! A chart as a map for Tiled.

use bevy::math::{UVec2, Vec2, uvec2};
use tumbletide_base::seed::Seed;
use tumbletide_island::{
    Zone,
    chart::{Labels, SeaHex},
};

use super::{Listing, map::coast};
use crate::{
    print::{Ink, Style, Trace},
    tmx::{HexMap, Look, Object, Properties, Tileset, hexagon, middle_of},
};

const ISLAND_PIXELS: f32 = 38.0;

impl Listing<'_> {
    pub fn hex_map(&self) -> HexMap {
        let (chart, nouns) = (self.chart, self.labels.nouns());
        let size = uvec2(chart.size().columns().into(), chart.size().rows().into());
        let mut ground = vec![0; size.element_product() as usize];
        for isle in &chart.islands {
            let cell = cell_of(isle.hex);
            ground[(cell.y * size.x + cell.x) as usize] = 1 + isle.zone() as u16;
        }
        let islands = chart.islands.iter().map(|isle| Object {
            name: isle.name.clone(),
            class: nouns.island,
            at: middle_of(cell_of(isle.hex)),
            look: Look::Point,
            properties: (Properties::default().text("hex", Some(chart.label(isle.hex))))
                .text("seed", Some(isle.seed))
                .text("digits", Some(isle.digits))
                .text("zone", Some(isle.zone()))
                .text("difficulty", Some(isle.difficulty()))
                .flag("fort", isle.fort)
                .flag("lighthouse", isle.lighthouse)
                .text("landmark", isle.landmark.as_ref())
                .text("people", isle.people.as_ref())
                .text("captain", isle.captain.as_ref())
                .text("treasure", isle.treasure.as_ref())
                .text(
                    "encounters",
                    Some(isle.encounters.join("\n")).filter(|all| !all.is_empty()),
                )
                .text("notes", isle.notes.as_ref()),
        });
        let lanes = chart.lanes(self.lanes).into_iter().map(|lane| {
            let [from, to] = [lane.from, lane.to].map(|hex| middle_of(cell_of(hex)));
            Object {
                name: String::new(),
                class: nouns.lane,
                at: from,
                look: Look::Line(vec![Vec2::ZERO, to - from]),
                properties: (Properties::default().text("from", Some(chart.label(lane.from))))
                    .text("to", Some(chart.label(lane.to)))
                    .count("distance", lane.distance),
            }
        });
        HexMap {
            size,
            properties: (Properties::default().text("name", chart.name.as_ref()))
                .text("notes", chart.notes.as_ref())
                .text("seed", Some(chart.seed)),
            tileset: self.tileset(),
            ground,
            layers: vec![("lanes", lanes.collect()), ("islands", islands.collect())],
        }
    }

    /// An empty tile, and then a tile with an island of each zone.
    fn tileset(&self) -> Tileset {
        let is_sea = self.labels == Labels::Sea;
        let (name, deep) = if is_sea {
            ("sea", Ink::hex(0x9c_cc_e0))
        } else {
            ("space", Ink::hex(0x28_2c_48))
        };
        let mut tiles = Tileset {
            name: format!("tumbletide-{name}-chart"),
            tiles: Vec::new(),
        };
        let empty = Style {
            pen: Some((Ink::BLUE, 1.0)),
            ..deep.fill()
        };
        tiles.add(name, move |sheet, at| sheet.draw(hexagon(at), empty));
        for &zone in Zone::ALL {
            let ink = Ink::hex(self.content.habitat(zone).palette.ground.srgb());
            tiles.add(zone.name(), move |sheet, at| {
                let coast = coast(Seed::from(0).stream(zone.name()))
                    .map(|corner| at + corner * ISLAND_PIXELS);
                sheet.draw(hexagon(at), empty);
                sheet.draw(
                    if is_sea {
                        Trace::blob(&coast)
                    } else {
                        Trace::circle(at, ISLAND_PIXELS)
                    },
                    ink.edged(2.0),
                );
            });
        }
        tiles
    }
}

fn cell_of(hex: SeaHex) -> UVec2 {
    uvec2(hex.column.into(), hex.row.into()) - 1
}
