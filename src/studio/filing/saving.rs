//! What the studio can save.

use std::error::Error;

use crate::{
    files::Output,
    studio::{Draft, chart::Plotted, dungeon::Referee, island::Made},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::studio) enum Saved {
    Preset,
    Island,
    DungeonPreset,
    Dungeon,
    Chart,
}

impl Saved {
    pub(super) fn write(
        self,
        output: &Output,
        (draft, made, referee, plotted): (&Draft, &Made, &Referee, &Plotted),
        leaves_out_seed: bool,
    ) -> Result<(), Box<dyn Error>> {
        if let (Self::Preset | Self::Island, Some(refusal)) = (self, &made.refusal) {
            return Err(refusal.clone().into());
        }
        match self {
            Self::Preset if leaves_out_seed => {
                output.write(|sink| write!(sink, "{}", draft.settings()))
            }
            Self::Preset => output.write(|sink| write!(sink, "{}", draft.config)),
            Self::Island if made.recipe.config != draft.config => {
                return Err("The island is still being made.".into());
            }
            Self::Island => {
                output.write(|sink| draft.annotated((*made.island).clone()).write(sink))
            }
            Self::DungeonPreset => {
                let text = toml::to_string(&draft.dungeon.settings)?;
                output.write(|sink| sink.write_all(text.as_bytes()))
            }
            Self::Dungeon => {
                let design = referee
                    .design(&draft.dungeon)
                    .ok_or("No dungeon is open.")?;
                output.write(|sink| design.write(sink))
            }
            Self::Chart => {
                let chart = plotted
                    .record(&draft.chart)
                    .ok_or("The chart is still being made.")?;
                output.write(|sink| chart.write(sink))
            }
        }?;
        Ok(())
    }
}
