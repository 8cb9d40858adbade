//! The story of one result: each bracket, the entry that it drew and what it gave.

use std::fmt::Write;

use tumbletide_base::files::excerpt;

use crate::{Tables, book::Origin};

/// Deeper brackets are indented no further.
const MOST_INDENTS: usize = 40;

#[derive(Default)]
pub(crate) struct Trace {
    lines: Vec<Line>,
    /// The places of the lines whose brackets have not closed.
    open: Vec<usize>,
}

struct Line {
    depth: usize,
    source: String,
    origin: Option<Origin>,
    result: String,
}

impl Trace {
    pub(super) fn open(&mut self, source: &str) {
        self.lines.push(Line {
            depth: self.open.len(),
            source: excerpt(source),
            origin: None,
            result: String::new(),
        });
        self.open.push(self.lines.len() - 1);
    }

    pub(super) fn drew(&mut self, origin: Option<Origin>) {
        if let Some(&line) = self.open.last() {
            self.lines[line].origin = origin;
        }
    }

    pub(super) fn close(&mut self, result: &str) {
        if let Some(line) = self.open.pop() {
            self.lines[line].result = excerpt(result);
        }
    }

    /// One line for each bracket, under the one that it is in.
    pub fn tell(&self, tables: &Tables) -> String {
        let mut story = String::new();
        for Line {
            depth,
            source,
            origin,
            result,
        } in &self.lines
        {
            let indent = "  ".repeat(MOST_INDENTS.min(*depth));
            let result = if result.is_empty() {
                "(nothing)"
            } else {
                result
            };
            let place = origin.map_or_else(String::new, |Origin { file, line }| {
                format!("  ({}:{line})", tables.files[usize::from(file)])
            });
            writeln!(story, "{indent}[{source}] = {result}{place}")
                .expect("a string takes any text");
        }
        story
    }
}
