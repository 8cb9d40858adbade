//! A whole chart, as plain data and as JSON.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use tumbletide_base::{
    files::{Faults, Format, TextFile, read_record, write_record},
    seed::Seed,
};

use super::{
    Inputs, Lane, Patch, SeaHex, Size,
    grid::{GridError, Label},
    profile::{NotDigits, Profile},
    rows::Rows,
};

/// The generator's version. Raise it whenever a seed's output changes.
const GENERATOR: u32 = 2;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chart {
    format: String,
    version: u32,
    generator: u32,
    pub seed: Seed,
    pub inputs: Inputs,
    pub name: Option<String>,
    pub notes: Option<String>,
    /// The islands, in hex order, as the lanes are.
    pub islands: Vec<Isle>,
    pub(super) lanes: Vec<Lane>,
}

/// An island as the chart knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "ReadIsle")]
#[schemars(with = "ReadIsle")]
pub struct Isle {
    /// How many digits it takes is the chart's to say.
    #[serde(skip_serializing)]
    pub hex: SeaHex,
    pub name: String,
    pub seed: Seed,
    pub digits: Profile,
    pub fort: bool,
    pub lighthouse: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub landmark: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub people: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub captain: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub treasure: Option<String>,
    /// One for each face of a die.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

impl Chart {
    pub const FORMAT: Format = Format {
        name: "tumbletide-chart",
        version: 1,
    };

    pub(super) fn blank(seed: Seed, inputs: Inputs) -> Self {
        Self {
            format: Self::FORMAT.name.to_owned(),
            version: Self::FORMAT.version,
            generator: GENERATOR,
            seed,
            inputs,
            name: None,
            notes: None,
            islands: Vec::new(),
            lanes: Vec::new(),
        }
    }

    /// Reads a chart, and refuses one that the rules could not have given.
    pub fn read(file: &TextFile) -> Result<Self, Faults> {
        let chart: Self = read_record(file, Self::FORMAT).or_else(|first_fault| {
            // Rows are checked only in a known version, since another's may rightly differ.
            if Self::FORMAT.knows(file) {
                Rows::of(file).check()?;
            }
            Err(first_fault)
        })?;
        chart.verify(file).map(|()| chart)
    }

    pub fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        write_record(sink, self)
    }

    pub fn size(&self) -> Size {
        self.inputs.size()
    }

    pub fn label(&self, hex: SeaHex) -> Label {
        self.size().label(hex)
    }

    pub fn isle(&self, hex: SeaHex) -> Option<&Isle> {
        Some(&self.islands[self.place_of(hex)?])
    }

    pub fn lane_count(&self) -> usize {
        self.lanes.len()
    }

    /// The islands in a patch, in hex order.
    pub fn within(&self, patch: Patch) -> impl Iterator<Item = &Isle> {
        patch.columns().flat_map(move |column| {
            let [first, last] =
                [patch.first.row, patch.last.row].map(|row| SeaHex::new(column, row));
            let from = self.islands.partition_point(|isle| isle.hex < first);
            (self.islands[from..].iter()).take_while(move |isle| isle.hex <= last)
        })
    }

    pub(super) fn place_of(&self, hex: SeaHex) -> Option<usize> {
        self.islands
            .binary_search_by_key(&hex, |isle| isle.hex)
            .ok()
    }
}

/// Its digits are read last, so that a fault in them can name the hex.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct ReadIsle {
    hex: String,
    name: String,
    seed: Seed,
    digits: String,
    fort: bool,
    lighthouse: bool,
    landmark: Option<String>,
    people: Option<String>,
    captain: Option<String>,
    treasure: Option<String>,
    #[serde(default)]
    encounters: Vec<String>,
    notes: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum IsleError {
    #[error(transparent)]
    Hex(#[from] GridError),
    #[error("hex {0}: {1}")]
    Digits(String, NotDigits),
}

impl TryFrom<ReadIsle> for Isle {
    type Error = IsleError;

    fn try_from(read: ReadIsle) -> Result<Self, IsleError> {
        Ok(Self {
            hex: read.hex.parse()?,
            name: read.name,
            seed: read.seed,
            digits: (read.digits.parse())
                .map_err(|error| IsleError::Digits(read.hex.trim().to_owned(), error))?,
            fort: read.fort,
            lighthouse: read.lighthouse,
            landmark: read.landmark,
            people: read.people,
            captain: read.captain,
            treasure: read.treasure,
            encounters: read.encounters,
            notes: read.notes,
        })
    }
}

#[derive(Serialize)]
struct WrittenChart<'a> {
    format: &'a str,
    version: u32,
    generator: u32,
    seed: Seed,
    inputs: &'a Inputs,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<&'a str>,
    islands: Vec<WrittenIsle<'a>>,
    lanes: Vec<WrittenLane>,
}

#[derive(Serialize)]
struct WrittenIsle<'a> {
    hex: Label,
    #[serde(flatten)]
    isle: &'a Isle,
}

#[derive(Serialize)]
struct WrittenLane {
    from: Label,
    to: Label,
    distance: u32,
}

impl Serialize for Chart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let islands = self.islands.iter().map(|isle| WrittenIsle {
            hex: self.label(isle.hex),
            isle,
        });
        let lanes = self.lanes.iter().map(|lane| WrittenLane {
            from: self.label(lane.from),
            to: self.label(lane.to),
            distance: lane.distance,
        });
        let written = WrittenChart {
            format: &self.format,
            version: self.version,
            generator: self.generator,
            seed: self.seed,
            inputs: &self.inputs,
            name: self.name.as_deref(),
            notes: self.notes.as_deref(),
            islands: islands.collect(),
            lanes: lanes.collect(),
        };
        written.serialize(serializer)
    }
}
