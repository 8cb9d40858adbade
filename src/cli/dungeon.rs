//! `tumbletide dungeon`

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use bevy::math::Vec3;
use clap::Args;

use super::{
    Failure,
    choice::any_of,
    flags::{AssetFlags, OutputFlags},
    running::{Opening, RunFlags, finish},
};
use crate::{
    dungeon::{Design, Dungeon, Face, Lever, Stance, survey::Survey},
    files::{SizeLimit, TextFile, UnknownName},
    play::{
        Outing,
        dungeon::{Bot, Expedition, survey},
    },
    seed::Seed,
};

/// Walk the Alchemist's tumbling dungeon
#[derive(Args)]
#[command(after_help = "Example: tumbletide dungeon --room \"well room\" --down -x")]
pub(super) struct Descend {
    /// Play this dungeon record, or this layout file, instead
    record: Option<PathBuf>,
    /// A TOML file with any of the dungeon's settings
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Begin in this room
    #[arg(long, value_name = "TITLE")]
    room: Option<String>,
    /// Begin after the turns that make this way down
    #[arg(long, value_name = "DIRECTION", value_parser = any_of!(Face), allow_hyphen_values = true)]
    down: Option<Face>,
    /// Begin in a place and a state that are drawn from this seed
    #[arg(long, value_name = "SEED", conflicts_with_all = ["room", "down"])]
    drop: Option<Seed>,
    /// Fix the camera at one point, looking at another
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = viewpoint, allow_hyphen_values = true)]
    viewpoint: Option<[Vec3; 2]>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    assets: AssetFlags,
}

impl Descend {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let assets = self.assets.assets()?;
        let file = match &self.record {
            Some(path) => TextFile::read(path, SizeLimit::RECORD)?,
            None => Design::alchemist_file(&assets).clone(),
        };
        let mut design = Design::read(&file, &assets)?;
        if let Some(path) = &self.config {
            design.inputs = design
                .inputs
                .changed_by(&TextFile::read(path, SizeLimit::EDITED)?)?;
        }
        let dungeon = Arc::new(Dungeon::assemble(design).map_err(|error| file.fault(error))?);
        if self.output.is_file() {
            self.output
                .output()
                .write(|sink| dungeon.design.write(sink))?;
            return Ok(ExitCode::SUCCESS);
        }

        let mut expedition = Expedition::new(dungeon.clone(), dungeon.design.inputs);
        let begins_inside = self.room.is_some() || self.down.is_some() || self.drop.is_some();
        let survey = (begins_inside || self.run.autoplay).then(|| Arc::new(survey(&dungeon)));
        if let Some(survey) = survey.as_deref().filter(|_| begins_inside) {
            expedition = self.begin_inside(expedition, survey)?;
        }
        match survey.filter(|_| self.run.autoplay).map(Bot::new) {
            Some(bot) if self.run.headless => finish(expedition.run_headless(bot)),
            bot => {
                let bot = bot.map(Box::new);
                let opening = self.viewpoint.map_or(Opening::Game, Opening::Viewpoint);
                self.run
                    .open_window(Outing::Dungeon { expedition, bot }, assets, opening)
            }
        }
    }

    fn begin_inside(&self, expedition: Expedition, survey: &Survey) -> Result<Expedition, Failure> {
        if let Some(seed) = self.drop {
            let (stance, lever, middle) = survey.draw_place(&mut seed.stream("drop"));
            return Ok(expedition.beginning(stance, lever, middle));
        }
        let mut turned = Stance::tour().skip(1);
        let found = turned.find(|(_, stance)| Some(stance.down) == self.down);
        let (lever, stance) = found.unwrap_or((Lever::Up, Stance::OPENING));
        let rooms = &expedition.dungeon.rooms;
        let room = match &self.room {
            Some(title) => {
                let found = rooms
                    .iter()
                    .position(|room| room.title.eq_ignore_ascii_case(title.trim()));
                found.ok_or_else(|| {
                    UnknownName::new("room", title, rooms.iter().map(|room| &*room.title))
                })?
            }
            None => 0,
        };
        let middle = survey.foothold(stance, crate::dungeon::RoomId(room));
        let middle = middle.ok_or_else(|| {
            format!(
                "the {} has nowhere to stand when {stance}",
                rooms[room].title
            )
        })?;
        Ok(expedition.beginning(stance, lever, middle))
    }
}

fn viewpoint(text: &str) -> Result<[Vec3; 2], &'static str> {
    let number = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|number: &f32| number.abs() < 1e4)
    };
    match text
        .split([',', ':'])
        .map(number)
        .collect::<Option<Vec<_>>>()
    {
        Some(numbers) if numbers.len() == 6 => {
            Ok([0, 3].map(|first| Vec3::from_slice(&numbers[first..])))
        }
        _ => Err("give two points in metres, as in 17,2,-9:20,-2,-12"),
    }
}
