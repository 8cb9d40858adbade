//! What the studio can save.

use std::{error::Error, path::Path};

use bevy::{ecs::system::SystemParam, prelude::*};
use tumbletide_base::files::Output;
use tumbletide_dungeon::Design;
use tumbletide_island::{Island, chart::Chart};

use crate::studio::{Library, Project, Tab, chart::Plotted, dungeon::Referee, island::Made};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::studio) enum Saved {
    Preset,
    Island,
    DungeonPreset,
    Dungeon,
    Chart,
}

/// What is open in each tab.
#[derive(SystemParam)]
pub(super) struct Work<'w> {
    project: Res<'w, Project>,
    pub library: Res<'w, Library>,
    pub made: Res<'w, Made>,
    referee: Res<'w, Referee>,
    plotted: Res<'w, Plotted>,
}

impl Work<'_> {
    /// Like `design` and `chart`, this includes the user's notes.
    pub fn island(&self) -> Result<Island, Box<dyn Error>> {
        self.check_settings()?;
        if let Some(conflict) = self.made.conflict() {
            return Err(conflict.clone().into());
        } else if !self.made.order.is_of(&self.project) {
            return Err("The island is still being made.".into());
        }
        Ok(self.project.annotated((*self.made.island).clone()))
    }

    pub fn design(&self) -> Result<Design, &'static str> {
        (self.referee.design(&self.project.dungeon)).ok_or("No dungeon is open.")
    }

    pub fn chart(&self) -> Result<Chart, &'static str> {
        (self.plotted.record(&self.project.chart)).ok_or("The chart is still being made.")
    }

    fn check_settings(&self) -> Result<(), Box<dyn Error>> {
        self.made
            .refusal()
            .map_or(Ok(()), |refusal| Err(refusal.into()))
    }
}

impl Saved {
    /// Makes `path` the open file, unless it is a preset and a record is open, which a preset
    /// lacks.
    pub(super) fn mark(self, project: &mut Project, path: &Path) {
        let (tab, is_preset) = match self {
            Self::Preset | Self::Island => (Tab::Island, self == Self::Preset),
            Self::DungeonPreset | Self::Dungeon => (Tab::Dungeon, self == Self::DungeonPreset),
            Self::Chart => (Tab::Chart, false),
        };
        if !(is_preset && project.has_record(tab)) {
            project.mark_saved(tab, path);
        }
    }

    pub(super) fn write(
        self,
        output: &Output,
        work: &Work,
        leaves_out_seed: bool,
    ) -> Result<(), Box<dyn Error>> {
        let project = &work.project;
        match self {
            Self::Preset => {
                work.check_settings()?;
                let config = if leaves_out_seed {
                    project.settings()
                } else {
                    project.config.clone()
                };
                output.write(|sink| write!(sink, "{config}"))
            }
            Self::Island => {
                let island = work.island()?;
                output.write(|sink| island.write(sink))
            }
            Self::DungeonPreset => {
                let text = toml::to_string(&project.dungeon.settings)?;
                output.write(|sink| sink.write_all(text.as_bytes()))
            }
            Self::Dungeon => {
                let design = work.design()?;
                output.write(|sink| design.write(sink))
            }
            Self::Chart => {
                let chart = work.chart()?;
                output.write(|sink| chart.write(sink))
            }
        }?;
        Ok(())
    }
}
