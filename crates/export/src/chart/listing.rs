//! A chart as the Markdown that a referee runs from.

use std::io::{self, Write};

use tumbletide_island::chart::{Isle, SeaHex, Trait};
use tumbletide_tables::{capitalised, plural};

use super::{Listing, text_map, wording::Sheet};
use crate::markdown::{Text, write_notes};

impl Listing<'_> {
    pub fn write(&self, page: &mut dyn Write) -> io::Result<()> {
        let lanes = self.chart.lanes(self.lanes);
        self.write_opening(page, lanes.len())?;
        let sheets = self.sheets(&lanes);
        if let [only] = &sheets[..] {
            return self.write_sheet(page, only, "##");
        }
        self.write_index(page, &sheets)?;
        let noun = capitalised(self.labels.nouns().sheet);
        (1..)
            .zip(&sheets)
            .try_for_each(|(number, sheet): (usize, _)| {
                writeln!(page, "\n## {noun} {number}")?;
                self.write_sheet(page, sheet, "###")
            })
    }

    fn write_opening(&self, page: &mut dyn Write, listed: usize) -> io::Result<()> {
        let (chart, nouns) = (self.chart, self.labels.nouns());
        writeln!(
            page,
            "# {}\n\n{}",
            Text(&self.heading()),
            self.summary(listed)
        )?;
        let flags: String = chart
            .inputs
            .flags()
            .flat_map(|flag| [" ".to_owned(), flag])
            .collect();
        writeln!(
            page,
            "\n```sh\ntumbletide chart --seed {}{flags}\n```",
            chart.seed
        )?;
        write_notes(page, chart.notes.as_deref())?;
        let traits = Trait::ALL.map(|of| self.labels.name_of(of)).join(", ");
        writeln!(
            page,
            "\nOn a map, `(A)` is the class of a {harbour}, `{}` a {} and `{}` a {}. The digits are {harbour}, {traits}.",
            nouns.marks[0],
            nouns.fort,
            nouns.marks[1],
            nouns.lighthouse,
            harbour = nouns.harbour,
        )
    }

    fn write_index(&self, page: &mut dyn Write, sheets: &[Sheet]) -> io::Result<()> {
        let (chart, nouns) = (self.chart, self.labels.nouns());
        writeln!(
            page,
            "\n## Index\n\nThe {sheets} run from left to right, and then down. Each map is ringed by its neighbours' hexes, without outlines. A {} that crosses a seam is listed on both sides.\n\n| {} | first hex | last hex | {} | {} |\n| --- | --- | --- | --- | --- |",
            nouns.lane,
            nouns.sheet,
            plural(nouns.island),
            plural(nouns.lane),
            sheets = plural(nouns.sheet),
        )?;
        (1..)
            .zip(sheets)
            .try_for_each(|(number, Sheet { patch, lanes }): (usize, _)| {
                writeln!(
                    page,
                    "| [{number}](#{}-{number}) | {} | {} | {} | {} |",
                    nouns.sheet,
                    chart.label(patch.first),
                    chart.label(patch.last),
                    chart.within(*patch).count(),
                    lanes.len()
                )
            })
    }

    /// `level` is the run of `#` that begins the sheet's headings.
    fn write_sheet(&self, page: &mut dyn Write, sheet: &Sheet, level: &str) -> io::Result<()> {
        let (chart, nouns) = (self.chart, self.labels.nouns());
        let map = text_map::draw(chart, sheet.patch, self.labels);
        writeln!(
            page,
            "\n{level} Map\n\n```text\n{map}\n```\n\n{level} Roster\n"
        )?;
        if chart.within(sheet.patch).next().is_none() {
            return writeln!(page, "There is no {} here.", nouns.island);
        }
        writeln!(
            page,
            "| hex | name | digits | has | zone | difficulty |\n| --- | --- | --- | --- | --- | --- |"
        )?;
        for isle in chart.within(sheet.patch) {
            let (hex, name, has) = (
                chart.label(isle.hex),
                Text(&isle.name),
                self.buildings(isle),
            );
            writeln!(
                page,
                "| {hex} | {name} | {} | {has} | {} | {} |",
                isle.digits,
                isle.zone(),
                isle.difficulty()
            )?;
        }

        writeln!(page, "\n{level} {}\n", capitalised(&plural(nouns.lane)))?;
        if sheet.lanes.is_empty() {
            writeln!(page, "There is no {} here.", nouns.lane)?;
        } else {
            writeln!(page, "| from | to | distance |\n| --- | --- | --- |")?;
        }
        for lane in &sheet.lanes {
            let [from, to] = [lane.from, lane.to].map(|hex| self.title(hex));
            writeln!(page, "| {from} | {to} | {} |", lane.distance)?;
        }

        writeln!(page, "\n{level} Key")?;
        chart.within(sheet.patch).try_for_each(|isle| {
            writeln!(page, "\n{level}# {}\n", self.title(isle.hex))?;
            self.write_entry(page, isle)
        })
    }

    fn write_entry(&self, page: &mut dyn Write, isle: &Isle) -> io::Result<()> {
        writeln!(page, "`{}`: {}.\n", isle.digits, self.traits(isle))?;
        for (label, words) in self.facts(isle) {
            writeln!(page, "- **{label}:** {}", Text(&words))?;
        }
        if !isle.encounters.is_empty() {
            writeln!(
                page,
                "\n| d{} | encounter |\n| --- | --- |",
                isle.encounters.len()
            )?;
        }
        for (face, encounter) in (1_usize..).zip(&isle.encounters) {
            writeln!(page, "| {face} | {} |", Text(encounter))?;
        }
        write_notes(page, isle.notes.as_deref())?;
        writeln!(page, "\n```sh\n{}\n```", isle.command(self.content))
    }

    fn title(&self, hex: SeaHex) -> String {
        let name = self.chart.isle(hex).map_or("", |isle| &isle.name);
        format!("{} {}", self.chart.label(hex), Text(name))
    }
}
