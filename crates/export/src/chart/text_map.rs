//! One sheet of a chart, drawn in plain characters.

use tumbletide_island::chart::{Chart, Labels, Patch, SeaHex};

/// A hex's outline. Its neighbours' overlap it by one line, or by two characters.
const OUTLINE: [&str; 5] = [
    r"  ______  ",
    r" /      \ ",
    r"/        \",
    r"\        /",
    r" \______/ ",
];
const COLUMN_PITCH: usize = 8;
const ROW_PITCH: usize = 4;

/// Draws a sheet, ringed by the nearest hexes of the neighbouring sheets, which have no outlines.
pub(super) fn draw(chart: &Chart, sheet: Patch, labels: Labels) -> String {
    let ringed = sheet.grown(1, chart.size());
    let width = ringed.columns().count() * COLUMN_PITCH + 2;
    let mut lines = vec![vec![b' '; width]; ringed.rows().count() * ROW_PITCH + 3];
    for hex in ringed.hexes() {
        let left = usize::from(hex.column - ringed.first.column) * COLUMN_PITCH;
        let drop = if hex.column % 2 == 0 {
            ROW_PITCH / 2
        } else {
            0
        };
        let top = usize::from(hex.row - ringed.first.row) * ROW_PITCH + drop;
        let mut stamp = |line: usize, text: &str| {
            let cells = lines[top + line][left..].iter_mut().zip(text.bytes());
            cells
                .filter(|&(_, mark)| mark != b' ')
                .for_each(|(cell, mark)| *cell = mark);
        };
        if sheet.contains(hex) {
            (0..)
                .zip(OUTLINE)
                .for_each(|(line, text)| stamp(line, text));
        }
        stamp(1, &format!("{:^10}", chart.label(hex).to_string()));
        stamp(2, &format!("{:^10}", marks(chart, hex, labels)));
    }
    let lines = lines
        .iter()
        .map(|line| String::from_utf8_lossy(line.trim_ascii_end()) + "\n");
    lines.collect::<String>().trim_matches('\n').to_owned()
}

fn marks(chart: &Chart, hex: SeaHex, labels: Labels) -> String {
    let Some(isle) = chart.isle(hex) else {
        return String::new();
    };
    let buildings = labels
        .nouns()
        .marks
        .into_iter()
        .zip([isle.fort, isle.lighthouse]);
    let buildings: String = buildings
        .filter_map(|(mark, stands)| stands.then_some(mark))
        .collect();
    format!("({}){buildings}", isle.digits.harbour.letter())
}
