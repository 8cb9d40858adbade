//! `tumbletide schema`

use std::process::ExitCode;

use clap::Args;
use schemars::{Schema, schema_for};
use tumbletide_base::files::named_enum;
use tumbletide_dungeon::{Design, Settings};
use tumbletide_island::{Config, Island, chart::Chart};
use tumbletide_rules::voyage::{Logbook, Voyage};

use super::{Failure, choice::any_of, flags::OutputFlags};

named_enum! {
    enum Kind as "kind of file" {
        Island = "island",
        Chart = "chart",
        Dungeon = "dungeon",
        Save = "save",
        Logbook = "logbook",
        Config = "config",
        DungeonConfig = "dungeon-config",
    }
}

/// Write the JSON Schema of a record or a config
#[derive(Args)]
#[command(after_help = "Example: tumbletide schema island -o island.schema.json")]
pub(super) struct Describe {
    #[arg(value_parser = any_of!(Kind))]
    kind: Kind,
    #[command(flatten)]
    output: OutputFlags,
}

impl Describe {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let text = serde_json::to_string_pretty(&self.kind.schema())?;
        self.output
            .output()
            .write(|sink| writeln!(sink, "{text}"))?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Kind {
    fn schema(self) -> Schema {
        match self {
            Self::Island => Island::schema(),
            Self::Chart => Chart::FORMAT.schema::<Chart>(),
            Self::Dungeon => Design::FORMAT.schema::<Design>(),
            Self::Save => Voyage::schema(),
            Self::Logbook => Logbook::schema(),
            Self::Config => schema_for!(Config),
            Self::DungeonConfig => schema_for!(Settings),
        }
    }
}
