//! What is asked of a chart: its size, and how thickly its islands lie. A DM is a dice modifier,
//! added to the throw that decides whether a hex has an island.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};
use tumbletide_base::files::excerpt;

use super::{
    Patch, SeaHex, Size,
    grid::{GridError, Label},
};

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Unchecked")]
#[schemars(with = "Unchecked")]
#[schemars(rename = "ChartInputs")]
pub struct Inputs {
    size: Size,
    pub dm: Dm,
    /// They lie on the chart, and share no hex.
    areas: Vec<Area>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Unchecked {
    size: Size,
    #[serde(default)]
    occurrence_dm: Dm,
    #[serde(default)]
    occurrence_areas: Vec<Area>,
}

/// What is added to the throw for an island.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "i64")]
#[schemars(with = "i64")]
pub enum Dm {
    Sparse = -1,
    #[default]
    Even = 0,
    Dense = 1,
}

/// A patch of the chart with its own dice modifier, which replaces the chart's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Area {
    pub dm: Dm,
    pub patch: Patch,
}

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("an occurrence DM is -1, 0 or +1, so it can't be `{0}`")]
    NotDm(String),
    #[error("`{0}` is not an area; give a DM and two opposite corners, as in -1@0101-0805")]
    NotArea(String),
    #[error("the area {0} has a corner off the chart, which runs from {1} to {2}")]
    OffChart(String, Label, Label),
    #[error("the areas {0} and {1} share the hex {2}")]
    Overlap(String, String, Label),
}

impl Inputs {
    pub fn new(size: Size, dm: Dm, areas: Vec<Area>) -> Result<Self, InputError> {
        let (whole, mut owners) = (size.whole(), Sea::filled(size, None));
        for area in &areas {
            if whole.overlap(area.patch) != Some(area.patch) {
                let [first, last] = [whole.first, whole.last].map(|hex| size.label(hex));
                return Err(InputError::OffChart(area.on(size), first, last));
            }
            for hex in area.patch.hexes() {
                if let Some(earlier) = owners.at(hex).replace(area) {
                    let (earlier, later) = (earlier.on(size), area.on(size));
                    return Err(InputError::Overlap(earlier, later, size.label(hex)));
                }
            }
        }
        Ok(Self { size, dm, areas })
    }

    pub fn of_size(size: Size) -> Self {
        Self {
            size,
            dm: Dm::Even,
            areas: Vec::new(),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    /// Changes the size, and cuts off the parts of areas that no longer fit.
    pub fn resize(&mut self, size: Size) {
        self.size = size;
        self.areas.retain_mut(|area| {
            let kept = size.whole().overlap(area.patch);
            kept.map(|patch| area.patch = patch).is_some()
        });
    }

    /// Gives a patch a DM of its own, or the chart's if `dm` is `None`. Older areas lose the hexes
    /// that they share with it.
    pub fn paint(&mut self, patch: Patch, dm: Option<Dm>) {
        let older = self.areas.iter().flat_map(|area| area.without(patch));
        let painted = dm.zip(self.size.whole().overlap(patch));
        self.areas = (older.chain(painted.map(|(dm, patch)| Area { dm, patch }))).collect();
    }

    /// Every hex with its DM, in hex order.
    pub(super) fn hexes(&self) -> impl Iterator<Item = (SeaHex, Dm)> {
        let mut dms = Sea::filled(self.size, self.dm);
        for area in &self.areas {
            area.patch.hexes().for_each(|hex| *dms.at(hex) = area.dm);
        }
        self.size.whole().hexes().zip(dms.values)
    }

    /// The flags of the `chart` command that give these inputs. None needs quotes.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let size = (self.size != Size::SHEET).then(|| format!("--size {}", self.size));
        let dm = (self.dm != Dm::Even).then(|| format!("--occurrence-dm {}", self.dm));
        let areas = self
            .areas
            .iter()
            .map(|area| format!("--occurrence-area {}", area.on(self.size)));
        size.into_iter().chain(dm).chain(areas)
    }
}

/// A value for each hex, in hex order.
struct Sea<T> {
    size: Size,
    values: Vec<T>,
}

impl<T: Clone> Sea<T> {
    fn filled(size: Size, value: T) -> Self {
        let values = vec![value; usize::from(size.columns()) * usize::from(size.rows())];
        Self { size, values }
    }

    fn at(&mut self, hex: SeaHex) -> &mut T {
        &mut self.values
            [usize::from(hex.column - 1) * usize::from(self.size.rows()) + usize::from(hex.row - 1)]
    }
}

impl Dm {
    pub const ALL: [Self; 3] = [Self::Sparse, Self::Even, Self::Dense];
}

impl Area {
    /// The area as text, with hex numbers as long as a chart of `size` uses.
    pub fn on(self, size: Size) -> String {
        let Patch { first, last } = self.patch;
        format!("{}@{}-{}", self.dm, size.label(first), size.label(last))
    }

    /// The pieces of this area that are left to the west, east, north and south of `hole`.
    fn without(self, hole: Patch) -> Vec<Self> {
        let Some(hole) = self.patch.overlap(hole) else {
            return vec![self];
        };
        let (
            Patch { first, last },
            Patch {
                first: from,
                last: to,
            },
        ) = (self.patch, hole);
        let pieces = [
            (first, SeaHex::new(from.column - 1, last.row)),
            (SeaHex::new(to.column + 1, first.row), last),
            (
                SeaHex::new(from.column, first.row),
                SeaHex::new(to.column, from.row - 1),
            ),
            (
                SeaHex::new(from.column, to.row + 1),
                SeaHex::new(to.column, last.row),
            ),
        ];
        let kept = pieces.map(|(first, last)| self.patch.overlap(Patch { first, last }));
        (kept
            .into_iter()
            .flatten()
            .map(|patch| Self { patch, ..self }))
        .collect()
    }
}

impl TryFrom<Unchecked> for Inputs {
    type Error = InputError;

    fn try_from(read: Unchecked) -> Result<Self, InputError> {
        Self::new(read.size, read.occurrence_dm, read.occurrence_areas)
    }
}

impl Serialize for Inputs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let areas: Vec<_> = self.areas.iter().map(|area| area.on(self.size)).collect();
        let mut inputs = serializer.serialize_struct("Inputs", 3)?;
        inputs.serialize_field("size", &self.size)?;
        inputs.serialize_field("occurrence_dm", &(self.dm as i8))?;
        inputs.serialize_field("occurrence_areas", &areas)?;
        inputs.end()
    }
}

impl TryFrom<i64> for Dm {
    type Error = InputError;

    fn try_from(number: i64) -> Result<Self, InputError> {
        let found = Self::ALL.into_iter().find(|&dm| dm as i64 == number);
        found.ok_or_else(|| InputError::NotDm(number.to_string()))
    }
}

impl FromStr for Dm {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = plain_dashes(text).trim().parse::<i64>();
        number
            .map_err(|_| InputError::NotDm(excerpt(text)))?
            .try_into()
    }
}

impl fmt::Display for Dm {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Sparse => "-1",
            Self::Even => "0",
            Self::Dense => "+1",
        })
    }
}

impl FromStr for Area {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let plain = plain_dashes(text);
        let parts = plain
            .split_once('@')
            .and_then(|(dm, corners)| Some((dm, corners.split_once('-')?)));
        let (dm, (from, to)) = parts.ok_or_else(|| InputError::NotArea(excerpt(text)))?;
        Ok(Self {
            dm: dm.parse()?,
            patch: Patch::between(from.parse()?, to.parse()?),
        })
    }
}

impl TryFrom<String> for Area {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}

/// Text that is copied from a rulebook may have typeset dashes and minus signs.
fn plain_dashes(text: &str) -> String {
    text.replace(['−', '–'], "-")
}
