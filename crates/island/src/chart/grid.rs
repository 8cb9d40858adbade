//! Hexes by column and row, and the rectangles that they make.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use bevy::math::Vec2;
use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use tumbletide_base::files::excerpt;

/// Flat-topped, with even columns half a hex lower. Both count from 1. They sort in hex order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct SeaHex {
    pub column: u16,
    pub row: u16,
}

/// A hex's printed number, such as `0602`, with as many digits as its chart uses.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    hex: SeaHex,
    digits_each: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "[i64; 2]", into = "[u16; 2]")]
#[schemars(rename = "ChartSize")]
pub struct Size {
    columns: u16,
    rows: u16,
}

/// A range of columns by a range of rows, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    pub first: SeaHex,
    pub last: SeaHex,
}

#[derive(Debug, thiserror::Error)]
pub enum GridError {
    #[error("`{0}` is not a hex; give its column and then its row, as in 0602 or 006002")]
    NotHex(String),
    #[error("`{0}` is not a size; give columns and then rows, as in 8x10")]
    NotSize(String),
    #[error(
        "a chart has 1 to {columns} columns and 1 to {rows} rows, so it can't be {0}x{1}",
        columns = Size::MOST.columns,
        rows = Size::MOST.rows
    )]
    OutOfRange(i64, i64),
}

impl SeaHex {
    pub const fn new(column: u16, row: u16) -> Self {
        Self { column, row }
    }

    pub fn distance(self, other: Self) -> u32 {
        self.axial().unsigned_distance_to(other.axial())
    }

    /// The hex's middle, measured from that of `0101`. Neighbours are 1 apart, x runs east and y
    /// runs south.
    pub fn middle(self) -> Vec2 {
        let (q, r) = (self.axial().x as f32, self.axial().y as f32);
        Vec2::new(q * 0.75_f32.sqrt(), r + q / 2.0)
    }

    /// A number that no other hex has.
    pub(super) fn code(self) -> u64 {
        u64::from(self.column) << 16 | u64::from(self.row)
    }

    fn axial(self) -> Hex {
        let q = i32::from(self.column) - 1;
        Hex::new(q, i32::from(self.row) - 1 - q.div_euclid(2))
    }
}

impl Size {
    pub const MOST: Self = Self::exactly(400, 320);
    /// What one page holds, and the size of a chart by default.
    pub const SHEET: Self = Self::exactly(8, 10);

    pub const fn exactly(columns: u16, rows: u16) -> Self {
        Self { columns, rows }
    }

    pub fn columns(self) -> u16 {
        self.columns
    }

    pub fn rows(self) -> u16 {
        self.rows
    }

    pub fn whole(self) -> Patch {
        Patch::between(SeaHex::new(1, 1), SeaHex::new(self.columns, self.rows))
    }

    pub fn label(self, hex: SeaHex) -> Label {
        let widest = self.columns.max(self.rows).max(hex.column).max(hex.row);
        let digits_each = if widest > 99 { 3 } else { 2 };
        Label { hex, digits_each }
    }

    /// Splits the chart into sheets of one page each, row by row.
    pub fn sheets(self) -> impl Iterator<Item = Patch> {
        let Self { columns, rows } = Self::SHEET;
        (1..=self.rows).step_by(rows.into()).flat_map(move |row| {
            (1..=self.columns)
                .step_by(columns.into())
                .map(move |column| {
                    let last = SeaHex::new(
                        self.columns.min(column + columns - 1),
                        self.rows.min(row + rows - 1),
                    );
                    Patch::between(SeaHex::new(column, row), last)
                })
        })
    }

    /// The index of the hex's sheet among [`Self::sheets`].
    pub fn sheet_of(self, hex: SeaHex) -> usize {
        let across = self.columns.div_ceil(Self::SHEET.columns);
        usize::from(
            (hex.row - 1) / Self::SHEET.rows * across + (hex.column - 1) / Self::SHEET.columns,
        )
    }

    /// The hex that a point of [`SeaHex::middle`]'s plane lies in.
    pub fn hex_at(self, point: Vec2) -> Option<SeaHex> {
        let q = point.x / 0.75_f32.sqrt();
        let Hex { x: q, y: r } = Hex::round([q, point.y - q / 2.0]);
        let row = r.checked_add(q.div_euclid(2))?;
        let [column, row] = [q, row].map(|from_zero| u16::try_from(from_zero).ok()?.checked_add(1));
        Some(SeaHex::new(column?, row?)).filter(|&hex| self.whole().contains(hex))
    }
}

impl Patch {
    /// From any two opposite corners.
    pub fn between(a: SeaHex, b: SeaHex) -> Self {
        Self {
            first: SeaHex::new(a.column.min(b.column), a.row.min(b.row)),
            last: SeaHex::new(a.column.max(b.column), a.row.max(b.row)),
        }
    }

    pub fn columns(self) -> RangeInclusive<u16> {
        self.first.column..=self.last.column
    }

    pub fn rows(self) -> RangeInclusive<u16> {
        self.first.row..=self.last.row
    }

    pub fn contains(self, hex: SeaHex) -> bool {
        self.columns().contains(&hex.column) && self.rows().contains(&hex.row)
    }

    /// In hex order.
    pub fn hexes(self) -> impl Iterator<Item = SeaHex> {
        (self.columns())
            .flat_map(move |column| self.rows().map(move |row| SeaHex::new(column, row)))
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (a, b) = (self.first, other.first);
        let first = SeaHex::new(a.column.max(b.column), a.row.max(b.row));
        let (a, b) = (self.last, other.last);
        let last = SeaHex::new(a.column.min(b.column), a.row.min(b.row));
        (first.column <= last.column && first.row <= last.row).then_some(Self { first, last })
    }

    /// This patch with `hexes` more on each side, but not past the chart's edge.
    pub fn grown(self, hexes: u16, chart: Size) -> Self {
        let (first, last) = (self.first, self.last);
        let [column, row] = [first.column, first.row].map(|at| at.saturating_sub(hexes).max(1));
        Self {
            first: SeaHex::new(column, row),
            last: SeaHex::new(
                chart.columns.min(last.column + hexes),
                chart.rows.min(last.row + hexes),
            ),
        }
    }
}

impl FromStr for SeaHex {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let digits = text.trim();
        let is_label =
            matches!(digits.len(), 4 | 6) && digits.bytes().all(|mark| mark.is_ascii_digit());
        let halves = is_label.then(|| digits.split_at(digits.len() / 2));
        let hex = halves
            .and_then(|(column, row)| Some(Self::new(column.parse().ok()?, row.parse().ok()?)));
        hex.ok_or_else(|| GridError::NotHex(excerpt(text)))
    }
}

impl TryFrom<String> for SeaHex {
    type Error = GridError;

    fn try_from(text: String) -> Result<Self, GridError> {
        text.parse()
    }
}

/// Writes the hex with as few digits as it needs.
impl fmt::Display for SeaHex {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Size::SHEET.label(*self).fmt(formatter)
    }
}

impl Serialize for SeaHex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (SeaHex { column, row }, width) = (self.hex, self.digits_each);
        write!(formatter, "{column:0width$}{row:0width$}")
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Size {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let halves = text.split_once(['x', 'X', '×']);
        let pair = halves.and_then(|(columns, rows)| {
            Some([columns.trim().parse().ok()?, rows.trim().parse().ok()?])
        });
        Self::try_from(pair.ok_or_else(|| GridError::NotSize(excerpt(text)))?)
    }
}

impl TryFrom<[i64; 2]> for Size {
    type Error = GridError;

    fn try_from([columns, rows]: [i64; 2]) -> Result<Self, GridError> {
        let fits = |count: i64, most: u16| (1..=most.into()).contains(&count);
        (fits(columns, Self::MOST.columns) && fits(rows, Self::MOST.rows))
            .then_some(Self::exactly(columns as u16, rows as u16))
            .ok_or(GridError::OutOfRange(columns, rows))
    }
}

impl From<Size> for [u16; 2] {
    fn from(size: Size) -> Self {
        [size.columns, size.rows]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.columns, self.rows)
    }
}
