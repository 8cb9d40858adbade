//! A dungeon's whole design, read from assets or from a record.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
};

use serde::{Deserialize, Serialize};

use super::{
    Settings,
    plan::{Layout, RoomPlan},
};
use crate::{
    files::{
        Assets, Faults, Format, Name, TextFile, UnknownName, looks_like_record, read_record,
        write_record,
    },
    seed::Seed,
    tables::Tables,
};

/// Rises whenever the same command would write another dungeon.
const GENERATOR: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Design {
    format: String,
    version: u32,
    generator: u32,
    /// For a dungeon that was drawn, it seeds only the creatures and the ornaments.
    pub seed: Seed,
    pub inputs: Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    notes: Option<String>,
    pub layout: Layout,
    plans: BTreeMap<Name, RoomPlan>,
}

impl Design {
    pub const FORMAT: Format = Format {
        name: "tumbletide-dungeon",
        version: 1,
    };

    /// A TOML file with any of these is a layout.
    pub const LAYOUT_KEYS: [&str; 2] = ["start", "halls"];

    pub fn alchemist_file(assets: &Assets) -> &TextFile {
        let mut files = assets.folder("dungeons");
        let found = files.find(|(name, _)| name.as_str() == "alchemist");
        found
            .expect("it is built in, and a folder can only replace it")
            .1
    }

    /// Reads a record, or a layout and the plans that it names.
    pub fn read(file: &TextFile, assets: &Assets) -> Result<Self, Faults> {
        if looks_like_record(file) {
            read_record(file, Self::FORMAT)
        } else {
            Self::from_layout(file, assets)
        }
    }

    fn from_layout(file: &TextFile, assets: &Assets) -> Result<Self, Faults> {
        let layout: Layout = file.parse_toml()?;
        let (mut plans, mut faults) = (BTreeMap::new(), Faults::default());
        let (tables, seed) = (Tables::of_assets(assets)?, Seed::from(0));
        let names: BTreeSet<_> = layout.rooms.iter().map(|room| &room.plan).collect();
        for name in names {
            let found = assets.folder("rooms").find(|(known, _)| *known == name);
            let plan = found.ok_or_else(|| {
                let known = assets.folder("rooms").map(|(known, _)| known.as_str());
                let unknown = UnknownName::new("room", name.as_str(), known);
                match quoted(&file.text, name) {
                    Some(offset) => file.fault_at(offset..offset, unknown),
                    None => file.fault(unknown),
                }
            });
            let plan = faults.absorb(
                plan.and_then(|(_, file)| RoomPlan::parse(file)?.inscribed(file, &tables, seed)),
            );
            plans.extend(plan.map(|plan| (name.clone(), plan)));
        }
        faults.or(Self {
            format: Self::FORMAT.name.to_owned(),
            version: Self::FORMAT.version,
            generator: GENERATOR,
            seed,
            inputs: Settings::default(),
            notes: None,
            layout,
            plans,
        })
    }

    pub fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        write_record(sink, self)
    }

    pub(super) fn plan(&self, name: &Name) -> Result<&RoomPlan, UnknownName> {
        let known = self.plans.keys().map(Name::as_str);
        self.plans
            .get(name)
            .ok_or_else(|| UnknownName::new("room", name.as_str(), known))
    }
}

impl RoomPlan {
    pub fn parse(file: &TextFile) -> Result<Self, Faults> {
        let plan: Self = file.parse_toml()?;
        plan.check().map_err(|error| file.fault(error))?;
        Ok(plan)
    }

    /// Rolls the text of each inscription. A record holds what was rolled.
    pub fn inscribed(
        mut self,
        file: &TextFile,
        tables: &Tables,
        seed: Seed,
    ) -> Result<Self, Faults> {
        let carried = self
            .movers
            .iter_mut()
            .flat_map(|mover| &mut mover.inscriptions);
        for (place, words) in (0..).zip(self.inscriptions.iter_mut().chain(carried)) {
            let seed = seed.named(&self.title).after(place);
            words.text = tables
                .prompt_of(tables.prepare(&words.text))
                .roll(seed)
                .map_err(|faults| {
                    let offset = file.text.find(&words.text).unwrap_or(0);
                    file.fault_at(
                        offset..offset,
                        format_args!("in this inscription, {faults}"),
                    )
                })?;
        }
        Ok(self)
    }
}

/// Where a name first stands in quotes.
fn quoted(text: &str, name: &Name) -> Option<usize> {
    let text = text.to_ascii_lowercase();
    let find = |quote: &str| text.find(&[quote, name.as_str(), quote].concat());
    find("\"").or_else(|| find("'"))
}
