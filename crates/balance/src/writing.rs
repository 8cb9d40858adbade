//! A solution as a spec, and as JSON.

use std::{
    fmt,
    io::{self, Write},
};

use num_traits::Zero;

use super::{Quantity, Solution, spec::Markers};

/// Comments line up, unless that would take more padding than this.
const MOST_COLUMNS: usize = 48;

/// Prints a spec. Its two marker lines are harmless in the middle of another spec with the same
/// markers: one is an empty comment, and the other a node with no name.
impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Markers { comment, node } = &self.markers;
        writeln!(formatter, "{comment}\n{node}\n{node} {}", self.node)?;
        writeln!(formatter, "{comment} {}", self.proof)?;
        for member in &self.members {
            let note = match &member.added {
                added if *added == member.count => String::new(),
                added if added.0.is_zero() => " (contained)".to_owned(),
                added => format!(" ({added} added)"),
            };
            writeln!(
                formatter,
                "{comment} {} {}{note}",
                member.name, member.count
            )?;
        }
        let lines: Vec<_> = self
            .net()
            .map(|(name, net)| {
                // With one space, `Deck 2 500` could be read back as 2500 of `Deck`.
                let is_numbered = name
                    .rsplit(' ')
                    .next()
                    .is_some_and(|word| word.parse::<u16>().is_ok());
                format!("{name} {}{net}", if is_numbered { " " } else { "" })
            })
            .collect();
        let widths = lines.iter().map(|line| line.chars().count());
        let width = widths.max().unwrap_or(0).min(MOST_COLUMNS);
        for (line, balance) in lines.iter().zip(&self.balances) {
            let (made, used) = (balance.made(), balance.used());
            writeln!(
                formatter,
                "{line:width$}  {comment} made {made}, used {used}"
            )?;
        }
        Ok(())
    }
}

impl Solution {
    /// Writes one line of JSON. The numbers keep all of their digits, which `serde_json` would
    /// round.
    #[doc(hidden)]
    pub fn write_json(&self, sink: &mut dyn Write) -> io::Result<()> {
        let (counts, net) = (object(self.counts()), object(self.net()));
        let added = self
            .members
            .iter()
            .filter(|member| !member.added.0.is_zero());
        let added = object(added.map(|member| (member.name.as_str(), &member.added)));
        let (node, proven, gap) = (quoted(&self.node), self.is_proven(), self.gap());
        writeln!(
            sink,
            r#"{{"node":{node},"counts":{counts},"net":{net},"added":{added},"proven":{proven},"gap":{gap}}}"#
        )
    }
}

fn object<'a>(fields: impl Iterator<Item = (&'a str, &'a Quantity)>) -> String {
    let fields: Vec<_> =
        (fields.map(|(name, value)| format!("{}:{value}", quoted(name)))).collect();
    format!("{{{}}}", fields.join(","))
}

fn quoted(text: &str) -> serde_json::Value {
    text.into()
}
