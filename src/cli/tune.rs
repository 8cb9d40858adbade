//! `tumbletide tune`

use std::{
    io::{self, Write},
    ops::ControlFlow,
    process::ExitCode,
};

use bevy::tasks::block_on;
use clap::Args;
use tumbletide_island::{
    Config, SETTINGS, Setting,
    survey::{Goal, Target, Tuned},
};

use super::{
    Failure,
    choice::Choice,
    flags::{AssetFlags, IslandFlags, JobFlags, OutputFlags},
    progress,
    survey::metrics_help,
};

/// Find settings whose islands have the means that you want, and write them as a preset
#[derive(Args)]
#[command(after_help = format!("Example: tumbletide tune --target loops=4 --move wall_wear,region_size -o loopy.toml\n\n{}", metrics_help()))]
pub(super) struct Tune {
    #[command(flatten)]
    flags: IslandFlags,
    /// A metric or a ratio of two, and the mean that it should have. `<=` and `>=` give bounds
    #[arg(
        long = "target",
        value_name = "METRIC=MEAN",
        required = true,
        value_delimiter = ','
    )]
    targets: Vec<Target>,
    /// A setting that may move [default: all that could bear on the targets]
    #[arg(long = "move", value_name = "SETTING", value_delimiter = ',', value_parser = any_setting())]
    free: Vec<&'static Setting>,
    #[command(flatten)]
    jobs: JobFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    assets: AssetFlags,
}

impl Tune {
    pub fn run(mut self) -> Result<ExitCode, Failure> {
        self.targets.sort_by_key(|target| target.metric);
        for (place, target) in self.targets.iter().enumerate() {
            if self.targets[..place]
                .iter()
                .any(|it| it.clashes_with(*target))
            {
                return Err(format!("`{}` has two targets", target.name()).into());
            }
        }
        let output = self.output.output();
        output.check()?;
        let recipe = self.flags.recipe(self.assets.content()?)?;
        let mut free = Goal::settings_for(&self.targets);
        free.retain(|setting| self.free.is_empty() || self.free.contains(setting));
        if free.is_empty() {
            return Err("those settings act only after these metrics are settled, so moving them can't help".into());
        }
        let goal = Goal {
            first: recipe.seed(),
            recipe,
            targets: self.targets,
            free,
            jobs: self.jobs.jobs(),
        };
        if let Some(target) = block_on(goal.immovable(async || {})).first() {
            return Err(format!(
                "no setting that may move has any effect on `{}`, so {target} can't be reached",
                target.name()
            )
            .into());
        }

        let bar = progress(100, "{elapsed}");
        let tuned = block_on(goal.seek(async |done| {
            bar.set_position((done * 100.0) as u64);
            ControlFlow::Continue(())
        }));
        let tuned = tuned.expect("nothing calls it off");
        bar.finish_and_clear();

        let (report, inputs) = (report(&tuned, &goal), &tuned.recipe.inputs);
        let preset = Config {
            seed: None,
            zone: Some(inputs.zone_name()),
            difficulty: Some(inputs.difficulty),
            ..tuned.recipe.config.clone()
        };
        output.write(|sink| {
            report
                .iter()
                .try_for_each(|line| writeln!(sink, "# {line}"))?;
            write!(sink, "{preset}")
        })?;
        if self.output.is_file() {
            // The preset holds the same lines, if nobody can be told here.
            let _ = writeln!(io::stderr(), "{}", report.join("\n"));
        }
        if tuned.is_reached() {
            Ok(ExitCode::SUCCESS)
        } else {
            Err("a target is out of reach of the settings that may move; the preset is the nearest that was found".into())
        }
    }
}

fn any_setting() -> Choice<&'static Setting> {
    let movable = SETTINGS.iter().filter(|setting| setting.stage.is_some());
    Choice {
        names: movable.map(|setting| setting.name).collect(),
        parse: Setting::named,
    }
}

fn report(tuned: &Tuned, goal: &Goal) -> Vec<String> {
    let heading = format!(
        "Tuned from seed {}, and judged on {} other seeds:",
        goal.first, tuned.fresh_seeds
    );
    let results = tuned.results.iter().map(|result| {
        let (metric, mean) = (result.target.name(), result.target.mean);
        let bound = ["", "at most ", "at least "][result.target.bound as usize];
        let verdict = if result.is_reached() {
            "reached"
        } else {
            "OUT OF REACH"
        };
        let percent = result.target.miss(result.after) * 100.0;
        format!(
            "{metric}: was {:.2}, is {:.2}, target {bound}{mean} ({percent:+.1}%, {verdict})",
            result.before, result.after
        )
    });
    let moves = tuned
        .moves
        .iter()
        .map(|(setting, from, to)| format!("{} moved from {from} to {to}", setting.name));
    [heading].into_iter().chain(results).chain(moves).collect()
}
