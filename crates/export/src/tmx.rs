//! Writes a map of flat-topped hexes for Tiled, whose odd columns are half a hex lower.

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::math::{UVec2, Vec2, vec2};
use tumbletide_base::files::Escaped;

use super::{
    RenderError,
    print::{Drawing, Trace, png},
};

/// A tile's size in pixels, in whole numbers that are very near a regular hexagon's.
pub(super) const TILE: Vec2 = vec2(148.0, 128.0);
const SIDE_PIXELS: f32 = 74.0;
const TILES_ACROSS: usize = 12;
/// An object's picture is its tile, at this share of its size.
const OBJECT_SCALE: f32 = 0.25;

pub(super) struct HexMap {
    pub size: UVec2,
    pub properties: Properties,
    pub tileset: Tileset,
    /// Row by row, each hex's place in the tileset.
    pub ground: Vec<u16>,
    pub layers: Vec<(&'static str, Vec<Object>)>,
}

pub(super) struct Tileset {
    /// Also names the tileset's picture, which maps with the same tiles share.
    pub name: String,
    /// Each tile's type, and a function that draws the tile around a point.
    pub tiles: Vec<(String, Box<dyn Fn(&mut Drawing, Vec2)>)>,
}

pub(super) struct Object {
    pub name: String,
    pub class: &'static str,
    /// In pixels.
    pub at: Vec2,
    pub look: Look,
    pub properties: Properties,
}

pub(super) enum Look {
    Point,
    Tile(u16),
    /// A line through these points, which are relative to the object's position.
    Line(Vec<Vec2>),
    /// The same, but closed.
    Polygon(Vec<Vec2>),
}

#[derive(Default)]
pub(super) struct Properties(Vec<(&'static str, &'static str, String)>);

/// The middle of a hex, in pixels.
pub(super) fn middle_of(cell: UVec2) -> Vec2 {
    let drop = (cell.x % 2) as f32 / 2.0;
    vec2(cell.x as f32 * 0.75, cell.y as f32 + drop) * TILE + TILE / 2.0
}

/// A tile's outline. It is a little too large, so that no seam shows between two.
pub(super) fn hexagon(middle: Vec2) -> Trace {
    let (wide, side, high) = (TILE.x / 2.0, SIDE_PIXELS / 2.0 + 0.5, TILE.y / 2.0);
    let half = [
        vec2(wide, -0.9),
        vec2(wide, 0.9),
        vec2(side, high),
        vec2(-side, high),
    ];
    Trace::polygon(
        half.into_iter()
            .chain(half.map(|corner| -corner))
            .map(|corner| middle + corner),
    )
}

impl Properties {
    pub fn text(mut self, name: &'static str, text: Option<impl ToString>) -> Self {
        self.0
            .extend(text.map(|text| (name, "string", text.to_string())));
        self
    }

    pub fn count(mut self, name: &'static str, count: impl Into<i64>) -> Self {
        self.0.push((name, "int", count.into().to_string()));
        self
    }

    pub fn metres(mut self, name: &'static str, metres: f32) -> Self {
        self.0.push((name, "float", format!("{metres:.2}")));
        self
    }

    pub fn flag(mut self, name: &'static str, is_so: bool) -> Self {
        self.0.push((name, "bool", is_so.to_string()));
        self
    }

    fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        write!(sink, "<properties>")?;
        for (name, kind, value) in &self.0 {
            write!(
                sink,
                r#"<property name="{name}" type="{kind}" value="{}"/>"#,
                Escaped(value)
            )?;
        }
        write!(sink, "</properties>")
    }
}

impl Tileset {
    pub fn add(
        &mut self,
        class: impl Into<String>,
        draw: impl Fn(&mut Drawing, Vec2) + 'static,
    ) -> u16 {
        self.tiles.push((class.into(), Box::new(draw)));
        self.tiles.len() as u16 - 1
    }

    pub fn file_name(&self) -> String {
        format!("{}.png", self.name)
    }

    /// All the tiles in one picture.
    pub fn sheet(&self) -> Result<Vec<u8>, RenderError> {
        let mut sheet = Drawing::blank(self.sheet_size(), "");
        for (index, (_, draw)) in self.tiles.iter().enumerate() {
            let cell = vec2((index % TILES_ACROSS) as f32, (index / TILES_ACROSS) as f32);
            draw(&mut sheet, cell * (TILE + 4.0) + 2.0 + TILE / 2.0);
        }
        png::sprites(&sheet)
    }

    fn sheet_size(&self) -> Vec2 {
        let rows = self.tiles.len().div_ceil(TILES_ACROSS);
        vec2(TILES_ACROSS as f32, rows as f32) * (TILE + 4.0)
    }

    fn write(&self, has_sheet: bool, sink: &mut dyn Write) -> io::Result<()> {
        let (Vec2 { x, y }, count) = (TILE, self.tiles.len());
        let grid = if has_sheet {
            format!(r#"columns="{TILES_ACROSS}" spacing="4" margin="2""#)
        } else {
            r#"columns="0""#.to_owned()
        };
        writeln!(
            sink,
            r#"<tileset firstgid="1" name="{}" tilewidth="{x}" tileheight="{y}" tilecount="{count}" {grid} objectalignment="center">"#,
            Escaped(&self.name)
        )?;
        if has_sheet {
            let (Vec2 { x, y }, file) = (self.sheet_size(), self.file_name());
            writeln!(
                sink,
                r#"<image source="{}" width="{x}" height="{y}"/>"#,
                Escaped(&file)
            )?;
        }
        for (index, (class, draw)) in self.tiles.iter().enumerate() {
            write!(sink, r#"<tile id="{index}" type="{}">"#, Escaped(class))?;
            if !has_sheet {
                let mut tile = Drawing::blank(TILE, "");
                draw(&mut tile, TILE / 2.0);
                let picture = STANDARD.encode(png::sprites(&tile).map_err(io::Error::other)?);
                write!(
                    sink,
                    r#"<image format="png" width="{x}" height="{y}"><data encoding="base64">{picture}</data></image>"#
                )?;
            }
            writeln!(sink, "</tile>")?;
        }
        writeln!(sink, "</tileset>")
    }
}

impl HexMap {
    /// `has_sheet` says that the tileset's picture is in a file beside the map. If not, the map
    /// holds the tiles' pictures itself.
    pub fn write(&self, has_sheet: bool, sink: &mut dyn Write) -> io::Result<()> {
        let (
            UVec2 {
                x: width,
                y: height,
            },
            Vec2 { x, y },
        ) = (self.size, TILE);
        let objects: usize = self.layers.iter().map(|(_, objects)| objects.len()).sum();
        writeln!(
            sink,
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="hexagonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{x}" tileheight="{y}" infinite="0" hexsidelength="{SIDE_PIXELS}" staggeraxis="x" staggerindex="odd" nextlayerid="{}" nextobjectid="{}">"#,
            self.layers.len() + 2,
            objects + 1
        )?;
        self.properties.write(sink)?;
        writeln!(sink)?;
        self.tileset.write(has_sheet, sink)?;
        write!(
            sink,
            r#"<layer id="1" name="ground" width="{width}" height="{height}"><data encoding="csv">"#
        )?;
        for (index, tile) in self.ground.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            let gap = if index % width as usize == 0 {
                "\n"
            } else {
                ""
            };
            write!(sink, "{comma}{gap}{}", tile + 1)?;
        }
        writeln!(sink, "\n</data></layer>")?;
        let mut ids = 1_usize..;
        for (id, (name, objects)) in (2..).zip(&self.layers) {
            writeln!(sink, r#"<objectgroup id="{id}" name="{name}">"#)?;
            for (object, id) in objects.iter().zip(&mut ids) {
                object.write(id, sink)?;
            }
            writeln!(sink, "</objectgroup>")?;
        }
        writeln!(sink, "</map>")
    }
}

impl Object {
    fn write(&self, id: usize, sink: &mut dyn Write) -> io::Result<()> {
        let (name, class, Vec2 { x, y }) = (Escaped(&self.name), self.class, self.at);
        write!(
            sink,
            r#"<object id="{id}" name="{name}" type="{class}" x="{x:.1}" y="{y:.1}""#
        )?;
        if let Look::Tile(tile) = self.look {
            let Vec2 { x, y } = TILE * OBJECT_SCALE;
            write!(sink, r#" gid="{}" width="{x}" height="{y}""#, tile + 1)?;
        }
        write!(sink, ">")?;
        self.properties.write(sink)?;
        match &self.look {
            Look::Point => write!(sink, "<point/>")?,
            Look::Tile(_) => {}
            Look::Line(points) | Look::Polygon(points) => {
                let tag = if matches!(self.look, Look::Line(_)) {
                    "polyline"
                } else {
                    "polygon"
                };
                let points: Vec<_> = points
                    .iter()
                    .map(|at| format!("{:.1},{:.1}", at.x, at.y))
                    .collect();
                write!(sink, r#"<{tag} points="{}"/>"#, points.join(" "))?;
            }
        }
        writeln!(sink, "</object>")
    }
}
