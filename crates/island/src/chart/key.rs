//! Rolls a chart's names and descriptions, from `assets/tables/chart.txt`.

use tumbletide_base::{files::Faults, seed::Seed};
use tumbletide_tables::Prompt;

use super::{Chart, Harbour, Isle, Trait, names::name_islands};
use crate::{Content, Difficulty};

/// How many faces of an island's encounter die give the zone's critters. The rest give
/// `OTHER_FACES`.
const CRITTER_FACES: usize = 3;
const OTHER_FACES: [&str; 3] = ["[Stranger]", "[Mishap]", "[Wonder]"];

struct Prompts<'a> {
    landmark: Prompt<'a>,
    people: Prompt<'a>,
    critters: Prompt<'a>,
    others: Vec<Prompt<'a>>,
}

pub(super) fn write(chart: &mut Chart, content: &Content) -> Result<(), Faults> {
    let tables = content.lore.tables();
    let others = OTHER_FACES.map(|prompt| tables.prompt(prompt));
    let prompts = Prompts {
        landmark: tables.prompt("[Sea mark]")?,
        people: tables.prompt("[People]")?,
        critters: tables.prompt("[Critters met]")?,
        others: others.into_iter().collect::<Result<_, _>>()?,
    };
    chart.name = words(
        &tables
            .prompt("[Sea name]")?
            .roll(chart.seed.named("name"))?,
    );
    name_islands(chart, content);
    for isle in &mut chart.islands {
        describe(isle, &prompts, content)?;
    }

    let hoards = (chart.islands.iter_mut())
        .filter(|isle| isle.difficulty() == Difficulty::Hard)
        .map(|isle| &mut isle.treasure);
    allocate(
        &tables.prompt("[Treasure]")?,
        chart.seed.named("treasures"),
        hoards.collect(),
    )?;
    let berths = (chart.islands.iter_mut())
        .filter(|isle| isle.digits.harbour <= Harbour::C && isle.digits[Trait::Population] > 0)
        .map(|isle| &mut isle.captain);
    allocate(
        &tables.prompt("[Captain]")?,
        chart.seed.named("captains"),
        berths.collect(),
    )
}

fn describe(isle: &mut Isle, prompts: &Prompts, content: &Content) -> Result<(), Faults> {
    let (zone, seed) = (isle.zone(), isle.seed);
    let inputs = [
        ("zone", zone.to_string()),
        ("population", isle.digits[Trait::Population].to_string()),
    ];
    let roll = |prompt: &Prompt, seed: Seed| {
        let given = (inputs.iter()).fold(prompt.clone(), |prompt, (name, value)| {
            prompt.with(name, value)
        });
        given.roll(seed)
    };
    isle.landmark = words(&roll(&prompts.landmark, seed.named("landmark"))?);
    isle.people = words(&roll(&prompts.people, seed.named("people"))?);

    let residents = content
        .habitat(zone)
        .critters
        .iter()
        .cycle()
        .take(CRITTER_FACES);
    let critters: Vec<_> = residents
        .map(|resident| (prompts.critters.clone()).with("beast", &resident.kind.get_ref().spoken()))
        .collect();
    let faces = (0..).zip(critters.iter().chain(&prompts.others));
    isle.encounters = faces
        .map(|(face, prompt)| roll(prompt, seed.named("encounters").after(face)))
        .collect::<Result<_, _>>()?;
    Ok(())
}

/// Fills all the places in one run, so that no entry of an allocated table goes to two of them.
fn allocate(prompt: &Prompt, seed: Seed, places: Vec<&mut Option<String>>) -> Result<(), Faults> {
    for (rolled, place) in prompt.run(seed, places.len() as u64).zip(places) {
        *place = words(&rolled?);
    }
    Ok(())
}

fn words(rolled: &str) -> Option<String> {
    Some(rolled.trim().to_owned()).filter(|words| !words.is_empty())
}
