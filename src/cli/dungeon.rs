//! `tumbletide dungeon`

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use bevy::math::Vec3;
use clap::Args;
use tumbletide_assets::Assets;
use tumbletide_base::{
    files::{Faults, SizeLimit, TextFile, UnknownName, write_record},
    seed::Seed,
};
use tumbletide_dungeon::{
    Design, Dungeon, Face, Lever, RoomId, Settings, Stance,
    generate::{Difficulty, Kit},
    reachability::{Puzzle, Reachability},
    verify,
};
use tumbletide_rules::{
    GameMode,
    dungeon::{Bot, Expedition, reachability},
};

use super::{
    Failure,
    choice::any_of,
    flags::{AssetFlags, OutputFlags},
    remark,
    running::{Opening, RunFlags, finish},
    solution::Solution,
    warn,
};

/// Walk the Alchemist's tumbling dungeon, or one that is generated from a seed
#[derive(Args)]
#[command(after_help = "Example: tumbletide dungeon --seed 7 --rooms 12")]
pub(super) struct Descend {
    /// Play this dungeon record, or this layout file, instead
    #[arg(conflicts_with_all = ["seed", "rooms", "temporal", "difficulty"])]
    record: Option<PathBuf>,
    /// Generate a dungeon from this number or word
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// How many rooms it has: 4 to 125, or 10 to 12 if it is temporal [default: 8]
    #[arg(long, value_name = "N")]
    rooms: Option<usize>,
    /// Generate one that shifts in time, and never turns
    #[arg(long, conflicts_with_all = ["down", "drop"])]
    temporal: bool,
    /// How much a tumbling one's puzzles ask [default: normal]
    #[arg(long, value_parser = any_of!(Difficulty), conflicts_with = "temporal")]
    difficulty: Option<Difficulty>,
    /// A TOML file with any of the dungeon's settings
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Any one setting, as in `generator.loops_percent=60`. It wins over --config.
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Begin in this room
    #[arg(long, value_name = "TITLE")]
    room: Option<String>,
    /// Begin after the turns that make this way down
    #[arg(long, value_name = "DIRECTION", value_parser = any_of!(Face), allow_hyphen_values = true)]
    down: Option<Face>,
    /// Begin in a place and a state that are drawn from this seed
    #[arg(long, value_name = "SEED", allow_negative_numbers = true, conflicts_with_all = ["room", "down"])]
    drop: Option<Seed>,
    /// Print the shortest win as a line of JSON, and open no window
    #[arg(long, conflicts_with_all = ["room", "down", "drop", "viewpoint", "autoplay"])]
    solution: bool,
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
    pub fn run(mut self) -> Result<ExitCode, Failure> {
        self.run.picture.may_replace = self.output.force;
        let assets = self.assets.assets()?;
        let dungeon = Arc::new(self.dungeon(&assets)?);
        if self.solution {
            let solution = Solution::of(&dungeon)?;
            self.output
                .output()
                .write(|sink| write_record(sink, &solution))?;
            return Ok(ExitCode::SUCCESS);
        } else if self.output.is_file() {
            self.output
                .output()
                .write(|sink| dungeon.design.write(sink))?;
            return Ok(ExitCode::SUCCESS);
        }

        let (expedition, bot) = self.outset(&dungeon)?;
        match bot {
            Some(bot) if self.run.headless => finish(&expedition.run_headless(bot)),
            bot => {
                let bot = bot.map(Box::new);
                let opening = self.viewpoint.map_or(Opening::Game, Opening::Viewpoint);
                self.run
                    .open_window(GameMode::Dungeon { expedition, bot }, assets, opening)
            }
        }
    }

    /// Where play begins, and the bot if there is one. The two share one map of the dungeon.
    fn outset(&self, dungeon: &Arc<Dungeon>) -> Result<(Expedition, Option<Bot>), Failure> {
        let (expedition, has_bot) = (
            Expedition::new(dungeon.clone(), dungeon.design.inputs),
            self.run.autoplay,
        );
        let is_temporal = dungeon.design.layout.temporal;
        let begins_inside = self.room.is_some() || self.down.is_some() || self.drop.is_some();
        if !dungeon.is_machine && (begins_inside || has_bot && !is_temporal) {
            remark("mapping the dungeon's ways first, which takes minutes if it is large");
        }
        if !begins_inside {
            Ok((expedition, has_bot.then(|| Bot::of(dungeon))))
        } else if dungeon.design.layout.has_mechanisms() {
            Ok((
                self.begin_among_mechanisms(expedition)?,
                has_bot.then(|| Bot::of(dungeon)),
            ))
        } else if dungeon.is_machine {
            let puzzle = Arc::new(Puzzle::of(dungeon));
            Ok((
                self.begin_in_machine(expedition, &puzzle)?,
                has_bot.then(|| Bot::operating(puzzle)),
            ))
        } else {
            let reachability = Arc::new(reachability(dungeon));
            let expedition = self.begin_inside(expedition, &reachability)?;
            let bot = || {
                if is_temporal {
                    Bot::of(dungeon)
                } else {
                    Bot::new(reachability)
                }
            };
            Ok((expedition, has_bot.then(bot)))
        }
    }

    fn begin_among_mechanisms(&self, expedition: Expedition) -> Result<Expedition, Failure> {
        let dungeon = expedition.dungeon.clone();
        let (room, down) = (self.room_in(&dungeon)?, self.down.unwrap_or(Face::MinusY));
        let mut places = vec![(room, down)];
        if let Some(seed) = self.drop {
            let rooms = (0..dungeon.design.layout.rooms.len()).map(RoomId);
            places = rooms
                .flat_map(|room| Face::ROUND.map(|down| (room, down)))
                .collect();
            seed.stream("drop").shuffle(&mut places);
        }
        let begin = |(room, down)| expedition.clone().beginning_among_mechanisms(room, down);
        Ok(places
            .into_iter()
            .find_map(begin)
            .ok_or_else(|| never(&dungeon, room, down))?)
    }

    fn begin_in_machine(
        &self,
        expedition: Expedition,
        puzzle: &Puzzle,
    ) -> Result<Expedition, Failure> {
        let (room, down) = (
            self.room_in(&expedition.dungeon)?,
            self.down.unwrap_or(Face::MinusY),
        );
        let found = match self.drop {
            Some(seed) => puzzle.foothold(|_, _| true, Some(&mut seed.stream("drop"))),
            None => puzzle.foothold(|it, face| (it, face) == (room, down), None),
        };
        let (state, middle) = found.ok_or_else(|| never(&expedition.dungeon, room, down))?;
        Ok(expedition.beginning_in(state, middle))
    }

    /// The room that `--room` names, or else the first.
    fn room_in(&self, dungeon: &Dungeon) -> Result<RoomId, UnknownName> {
        let Some(title) = &self.room else {
            return Ok(RoomId(0));
        };
        let titles = dungeon.rooms.iter().map(|room| &*room.title);
        let found = titles
            .clone()
            .position(|it| it.eq_ignore_ascii_case(title.trim()));
        found
            .map(RoomId)
            .ok_or_else(|| UnknownName::new("room", title, titles))
    }

    fn dungeon(&self, assets: &Assets) -> Result<Dungeon, Failure> {
        let read = |path: &PathBuf| TextFile::read(path, SizeLimit::EDITED);
        let sets =
            (self.set.iter()).map(|line| TextFile::decode("--set", line.clone().into_bytes()));
        let configs: Vec<_> =
            (self.config.iter().map(read).chain(sets)).collect::<Result<_, _>>()?;
        let settings = (configs.iter()).try_fold(Settings::default(), Settings::changed_by)?;
        let is_asked = self.seed.is_some()
            || self.rooms.is_some()
            || self.difficulty.is_some()
            || self.temporal;
        let file = match &self.record {
            Some(path) => TextFile::read(path, SizeLimit::RECORD)?,
            None if is_asked || settings.generator.is_some() => {
                return self.generated(settings, assets);
            }
            None => Design::alchemist_file(assets).clone(),
        };
        let mut design = Design::read(&file, assets)?;
        for config in &configs {
            let inputs = design.inputs.changed_by(config)?;
            if inputs.generator != design.inputs.generator {
                return Err(config
                    .fault("its `generator` table can't change a dungeon that is already made")
                    .into());
            }
            design.inputs = inputs;
        }
        Ok(Dungeon::assemble(design).map_err(|error| file.fault(error))?)
    }

    fn generated(&self, mut settings: Settings, assets: &Assets) -> Result<Dungeon, Failure> {
        let brief = settings.generator.get_or_insert_default();
        brief.rooms = self.rooms.or(brief.rooms);
        brief.temporal |= self.temporal;
        brief.difficulty = self.difficulty.unwrap_or(brief.difficulty);
        let seed = self.seed.unwrap_or_else(|| Seed::from_system().shortened());
        let design = Kit::load(assets)?.generate(seed, settings)?;
        if self.seed.is_none() {
            remark(format_args!("seed {seed}"));
        }
        // The built-in mechanisms and prefabs always pass, but a user's may not.
        if let Err(breaches) = verify::prove(&design) {
            let mut faults = Faults::default();
            for breach in breaches {
                faults.add(Faults::one(&format!("seed {seed}"), None, breach));
            }
            warn(&faults);
        }
        Ok(Dungeon::assemble(design)?)
    }

    fn begin_inside(
        &self,
        expedition: Expedition,
        reachability: &Reachability,
    ) -> Result<Expedition, Failure> {
        if expedition.dungeon.design.layout.temporal && self.down.is_some() {
            return Err("a temporal dungeon never turns, so it has no other `--down`".into());
        }
        if let Some(seed) = self.drop {
            let (stance, lever, middle) = reachability.draw_place(&mut seed.stream("drop"));
            return Ok(expedition.beginning(stance, lever, middle));
        }
        let mut turned = Stance::tour().skip(1);
        let found = turned.find(|(_, stance)| Some(stance.down) == self.down);
        let (lever, stance) = found.unwrap_or((Lever::Up, Stance::OPENING));
        let room = self.room_in(&expedition.dungeon)?;
        let middle = reachability.foothold(stance, room);
        let middle = middle.ok_or_else(|| {
            format!(
                "the {} has nowhere to stand when {stance}",
                expedition.dungeon.rooms[room.0].title
            )
        })?;
        Ok(expedition.beginning(stance, lever, middle))
    }
}

fn never(dungeon: &Dungeon, room: RoomId, down: Face) -> String {
    let title = &dungeon.rooms[room.0].title;
    format!("play never comes to the {title} when down is {down}")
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
