//! Which record can be made into what, and how the result is written.

use std::{fmt::Write as _, fs, path::Path, sync::Arc};

use tumbletide_art::Models;
use tumbletide_base::files::{Output, WriteError, has_extension, named_enum};
use tumbletide_dungeon::{Design, DesignError, Dungeon, reachability::Reachability};
use tumbletide_island::{
    Atlas, Content,
    chart::{Chart, Labels, Shown},
};

use super::{
    Paper, chart, dungeon, island,
    print::{Book, Drawing, lacking, pdf, png, svg},
    tmx::HexMap,
};

const MOST_CHARACTERS_NAMED: usize = 12;

named_enum! {
    /// An output format, named by its files' extension.
    pub enum Medium as "format" {
        Markdown = "md",
        Pdf = "pdf",
        Svg = "svg",
        Png = "png",
        Glb = "glb",
        Tmx = "tmx",
    }
}

named_enum! {
    /// How finely an island's scene is modelled.
    pub enum Detail as "level of detail" {
        Full = "full",
        /// Plain blocks for the ground and the walls, and no plants.
        Light = "light",
    }
}

/// Finds the ways through a drawn dungeon. That runs the game's physics, so the caller brings it.
pub type FindReachability = fn(&Arc<Dungeon>) -> Reachability;

pub enum Record {
    Island(Box<Atlas>, Models),
    Dungeon(Box<Design>, FindReachability),
    Chart(Arc<Chart>, Arc<Content>),
}

#[derive(Clone, Copy)]
pub struct Options {
    pub paper: Paper,
    /// These two are for charts.
    pub labels: Labels,
    pub lanes: Shown,
    /// These two are for a glb.
    pub has_collision: bool,
    pub detail: Detail,
}

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error("{0} can't be rendered as {1}; its formats are {2}")]
    Unsuited(&'static str, Medium, String),
    #[error("the island has {0} rooms, and such a glb holds at most {1}")]
    TooManyRooms(usize, usize),
    #[error("its notes are too long for one picture; an svg or a pdf holds them")]
    TooWordy,
    #[error("the dungeon breaks a promise, so its ways can't be told: {0}")]
    Unfair(String),
    #[error(transparent)]
    Design(#[from] DesignError),
    #[error("the file can't be encoded: {0}")]
    Encoding(String),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// A warning of characters that the font lacks, or of models that the assets lack.
type Warning = Option<String>;

impl Medium {
    pub fn of_path(path: &Path) -> Option<Self> {
        (Self::ALL.iter().copied()).find(|medium| has_extension(path, medium.name()))
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Markdown | Self::Svg | Self::Tmx)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            paper: Paper::default(),
            labels: Labels::Sea,
            lanes: Shown::Legible,
            has_collision: false,
            detail: Detail::Full,
        }
    }
}

impl Record {
    pub const DUNGEON_MEDIA: &[Medium] = &[
        Medium::Markdown,
        Medium::Pdf,
        Medium::Svg,
        Medium::Png,
        Medium::Glb,
    ];
    pub const CHART_MEDIA: &[Medium] = &[
        Medium::Markdown,
        Medium::Pdf,
        Medium::Svg,
        Medium::Png,
        Medium::Tmx,
    ];

    pub fn render(
        &self,
        medium: Medium,
        options: Options,
        output: &Output,
    ) -> Result<Warning, RenderError> {
        let (kind, media) = match self {
            Self::Island(..) => ("an island", Medium::ALL),
            Self::Dungeon(..) => ("a dungeon", Self::DUNGEON_MEDIA),
            Self::Chart(..) => ("a chart", Self::CHART_MEDIA),
        };
        if !media.contains(&medium) {
            let names: Vec<_> = media.iter().map(|medium| medium.name()).collect();
            return Err(RenderError::Unsuited(kind, medium, names.join(", ")));
        }
        output.check()?;
        match self {
            Self::Island(atlas, models) => render_island(
                &island::IslandListing::of(atlas),
                models,
                medium,
                options,
                output,
            ),
            Self::Dungeon(design, _) if medium == Medium::Glb => {
                write_bytes(&dungeon::scene(design, options.has_collision)?, output)
            }
            Self::Dungeon(design, find_reachability) => render_dungeon(
                &dungeon::DungeonListing::of(design, *find_reachability)?,
                medium,
                options,
                output,
            ),
            Self::Chart(chart, content) => {
                let listing = chart::Listing {
                    chart,
                    content,
                    labels: options.labels,
                    lanes: options.lanes,
                };
                render_chart(&listing, medium, options, output)
            }
        }
    }
}

fn render_island(
    key: &island::IslandListing,
    models: &Models,
    medium: Medium,
    options: Options,
    output: &Output,
) -> Result<Warning, RenderError> {
    match medium {
        Medium::Markdown => Ok(output
            .write(|sink| key.write_markdown(sink))
            .map(|()| None)?),
        Medium::Pdf => write_book(key.book(options.paper), output),
        Medium::Svg | Medium::Png => write_map(&key.poster(largest_map(medium)), medium, output),
        Medium::Glb => {
            write_bytes(&key.scene(models, options)?, output)?;
            Ok(models.lacking(&key.atlas.content))
        }
        Medium::Tmx => write_tiles(&key.hex_map(), output),
    }
}

fn render_dungeon(
    key: &dungeon::DungeonListing,
    medium: Medium,
    options: Options,
    output: &Output,
) -> Result<Warning, RenderError> {
    match medium {
        Medium::Markdown => Ok(output
            .write(|sink| key.write_markdown(sink))
            .map(|()| None)?),
        Medium::Pdf => write_book(key.book(options.paper), output),
        _ => write_map(&key.poster(), medium, output),
    }
}

fn render_chart(
    listing: &chart::Listing,
    medium: Medium,
    options: Options,
    output: &Output,
) -> Result<Warning, RenderError> {
    match medium {
        Medium::Markdown => Ok(output.write(|sink| listing.write(sink)).map(|()| None)?),
        Medium::Pdf => write_book(listing.booklet(options.paper), output),
        Medium::Tmx => write_tiles(&listing.hex_map(), output),
        _ => write_map(&listing.poster(largest_map(medium)), medium, output),
    }
}

/// The most width or height of a map, in points. A larger world is drawn smaller, with less detail.
fn largest_map(medium: Medium) -> f32 {
    if medium == Medium::Png {
        3600.0
    } else {
        24_000.0
    }
}

fn write_bytes(bytes: &[u8], output: &Output) -> Result<Warning, RenderError> {
    output.write(|sink| sink.write_all(bytes))?;
    Ok(None)
}

fn write_map(map: &Drawing, medium: Medium, output: &Output) -> Result<Warning, RenderError> {
    if medium == Medium::Svg {
        // An SVG's viewer brings its own fonts, so no character is reported as lacking.
        return Ok(output.write(|sink| svg::write(map, sink)).map(|()| None)?);
    }
    write_bytes(&png::picture(map)?, output)?;
    Ok(warning([map]))
}

fn write_book(book: Book, output: &Output) -> Result<Warning, RenderError> {
    let warning = warning(&book.pages);
    write_bytes(&pdf::bind(book.numbered())?, output)?;
    Ok(warning)
}

/// The tileset's picture is written first, so that no map is ever without it.
fn write_tiles(map: &HexMap, output: &Output) -> Result<Warning, RenderError> {
    let beside = output.beside(&map.tileset.file_name());
    if let Some((path, output)) = &beside {
        let sheet = map.tileset.sheet()?;
        if !fs::read(path).is_ok_and(|old| old == sheet) {
            write_bytes(&sheet, output)?;
        }
    }
    output.write(|sink| map.write(beside.is_some(), sink))?;
    Ok(None)
}

fn warning<'a>(pages: impl IntoIterator<Item = &'a Drawing>) -> Warning {
    let lacking = lacking(pages);
    let mut named = String::new();
    for &mark in lacking.iter().take(MOST_CHARACTERS_NAMED) {
        let gap = if named.is_empty() { "" } else { ", " };
        write!(
            named,
            "{gap}{} (U+{:04X})",
            mark.escape_debug(),
            u32::from(mark)
        )
        .ok()?;
    }
    if let more @ 1.. = lacking.len().saturating_sub(MOST_CHARACTERS_NAMED) {
        write!(named, " and {more} more").ok()?;
    }
    (!lacking.is_empty()).then(|| {
        format!("the font lacks {named}; each is drawn as \u{fffd}, but md and svg keep them")
    })
}
