//! A dungeon's key as Markdown: for each room, a table with a column for each state.

use std::io::{self, Write};

use super::{
    DungeonListing,
    key::Entry,
    states::{basis, face_letter, letter, meaning, role, rules},
    ways::Passing,
};
use crate::markdown::{Text, write_notes};

impl DungeonListing {
    pub fn write_markdown(&self, page: &mut dyn Write) -> io::Result<()> {
        let design = self.design();
        writeln!(page, "# {}\n\n{}", Text(self.title()), self.subtitle())?;
        if let Some(history) = &design.layout.history {
            writeln!(
                page,
                "\n**History:** {}",
                Text(&history.sentences().join(" "))
            )?;
        }
        write_notes(page, design.notes.as_deref())?;
        writeln!(
            page,
            "\n## States\n\n| state | {} |\n| --- | --- |",
            basis(design)
        )?;
        for &state in &self.states {
            writeln!(page, "| {} | {} |", letter(state), meaning(state))?;
        }
        for rule in rules(design) {
            writeln!(page, "\n{}", Text(&rule))?;
        }
        writeln!(page, "\n| of a way | means |\n| --- | --- |")?;
        for passing in self.passings() {
            writeln!(page, "| {} | {} |", passing.word(), passing.meaning(design))?;
        }
        writeln!(page, "\n## Rooms")?;
        for (number, room) in (1_usize..).zip(&self.rooms) {
            writeln!(page, "\n### {number}. {}\n", Text(&room.title))?;
            self.write_room(page, room)?;
        }
        if !self.solution.is_empty() {
            writeln!(page, "\n## The shortest win\n")?;
        }
        (1_usize..)
            .zip(&self.solution)
            .try_for_each(|(number, step)| writeln!(page, "{number}. {}", Text(step)))
    }

    /// The kinds of `Passing` that some way of this dungeon has.
    pub(super) fn passings(&self) -> impl Iterator<Item = Passing> {
        Passing::ALL.into_iter().filter(|passing| {
            let mut ways = self.rooms.iter().flat_map(|room| &room.ways);
            ways.any(|way| way.passing.contains(passing))
        })
    }

    fn write_room(&self, page: &mut dyn Write, room: &Entry) -> io::Result<()> {
        let mut row = |first: &str, cell: &dyn Fn(usize) -> &'static str| {
            let cells: Vec<_> = (0..self.states.len()).map(cell).collect();
            writeln!(page, "| {first} | {} |", cells.join(" | "))
        };
        row("in state", &|state| letter(self.states[state]))?;
        row("---", &|_| "---")?;
        for (face, words) in &room.faces {
            row(
                &format!("**{}:** {}", face_letter(*face), Text(words)),
                &|state| role(*face, self.states[state]),
            )?;
        }
        for (words, passing) in room.passings() {
            row(&Text(&words).to_string(), &|state| passing[state].word())?;
        }
        for (index, (label, words)) in room.remarks.iter().enumerate() {
            writeln!(
                page,
                "{}- **{label}:** {}",
                if index == 0 { "\n" } else { "" },
                Text(words)
            )?;
        }
        write_notes(page, room.notes.as_deref())
    }
}
