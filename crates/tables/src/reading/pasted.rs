//! A printed table that was pasted under a `>>` line, with its rolls before its entries.

use std::collections::HashSet;

use super::{
    die::{Dice, DieError, Misfit, dice_named},
    rolls::Rolls,
};
use crate::ambiguity::Ambiguity;

/// The fewest lines that are read as a numbered list. In a shorter list that counts from 1, the
/// numbers are more likely to be amounts.
const FEWEST_NUMBERED: usize = 4;

/// A line's number, its text without any roll, and what its weight is multiplied by.
pub(super) type Weighed<'a> = (u32, &'a str, f64);

struct Line<'a> {
    rolls: Rolls,
    text: &'a str,
    /// The line has a leading zero, or a mark after its rolls, which an amount would not have.
    is_printed: bool,
}

/// `marked` is the dice in brackets on the `>>` line, and `name` the rest of that line.
pub(super) fn weigh_lines<'a>(
    name: &str,
    marked: Option<&str>,
    lines: &[(u32, &'a str)],
    doubts: &mut Vec<(u32, Ambiguity)>,
) -> Result<Vec<Weighed<'a>>, Misfit> {
    let as_text = || {
        Ok(lines
            .iter()
            .map(|&(line, text)| (line, text, 1.0))
            .collect())
    };
    let (header, body) = split_header(lines);
    let read: Vec<_> = body
        .iter()
        .filter_map(|&(line, text)| Some((line, Line::parse(text)?)))
        .collect();
    if read.is_empty() || marked.is_none() && 2 * read.len() <= body.len() {
        return as_text();
    }
    let rows: Vec<_> = read
        .iter()
        .map(|(line, it)| (*line, it.rolls.clone()))
        .collect();
    let named = (marked.map(str::to_owned))
        .or(header)
        .or_else(|| dice_in(name));
    let dice = named
        .as_ref()
        .map_or_else(|| Dice::spanning(&rows), |name| Dice::named(name, &rows));
    let bare = body.iter().find(|(_, text)| Line::parse(text).is_none());
    let weighed = match (dice, bare) {
        (Err(_), _) if named.is_none() => return as_text(),
        (Err(error), _) => Err((rows[0].0, error)),
        (_, Some(&(line, _))) => Err((line, DieError::NoRoll)),
        (Ok(dice), None) => dice.weigh(&rows).map(|weights| (dice, weights)),
    };

    let has_range = rows.len() > 1 && rows.iter().any(|(_, rolls)| rolls.is_several());
    let is_printed = read.iter().any(|(_, line)| line.is_printed);
    let is_rising = Rolls::are_rising(rows.iter().map(|(_, rolls)| rolls));
    match weighed {
        Ok((dice, weights))
            if named.is_some() || is_rising && (has_range || is_numbered_list(&read)) =>
        {
            if named.is_none() && !(is_printed && dice.is_one_die()) {
                doubts.push((rows[0].0, Ambiguity::DiceOfList(dice.name.clone())));
            }
            let weighed = read
                .iter()
                .zip(weights)
                .map(|((line, it), weight)| (*line, it.text, weight));
            let never = weighed.clone().filter(|entry| entry.2 == 0.0);
            doubts.extend(never.map(|entry| (entry.0, Ambiguity::NeverRolled(dice.name.clone()))));
            Ok(weighed.collect())
        }
        Err(misfit) if named.is_some() || has_range && is_printed => Err(misfit),
        Err((line, error)) if has_range && is_rising => {
            doubts.push((line, Ambiguity::NotRolls(error)));
            as_text()
        }
        _ => as_text(),
    }
}

/// Takes off a line such as `d100 Encounter`, or the two that head a Markdown table.
fn split_header<'l, 'a>(lines: &'l [(u32, &'a str)]) -> (Option<String>, &'l [(u32, &'a str)]) {
    let is_rule =
        |text: &str| text.contains("--") && text.chars().all(|mark| "|-: ".contains(mark));
    match lines {
        [(_, header), (_, rule), body @ ..] if is_rule(rule) => (dice_in(header), body),
        [(_, header), body @ ..] if Line::parse(header).is_none() && !header.contains('[') => {
            // `d6 rats`, over `2 wolves` and `1 ogre`, is an entry.
            let rolls: Option<Vec<_>> = body
                .iter()
                .map(|(_, text)| Some(Line::parse(text)?.rolls))
                .collect();
            let is_table = rolls.is_some_and(|rolls| rolls.len() > 1 && Rolls::are_rising(&rolls));
            dice_in(header)
                .filter(|_| is_table)
                .map_or((None, lines), |dice| (Some(dice), body))
        }
        _ => (None, lines),
    }
}

fn dice_in(heading: &str) -> Option<String> {
    let cells = heading.split(['|', '\t', '(', ')']);
    cells.chain(heading.split_whitespace()).find_map(dice_named)
}

/// Whether the numbers only count the lines. In `1 coin`, `2 coins` and so on, they are amounts.
fn is_numbered_list(lines: &[(u32, Line)]) -> bool {
    let texts: HashSet<_> = lines.iter().map(|(_, line)| line.text).collect();
    lines.len() >= FEWEST_NUMBERED && 2 * texts.len() > lines.len()
}

impl<'a> Line<'a> {
    fn parse(source: &'a str) -> Option<Self> {
        let row = source
            .strip_prefix('|')
            .map(|row| row.strip_suffix('|').unwrap_or(row));
        let source = row.unwrap_or(source).trim();
        let (rolls, rest) = Rolls::split(source)?;
        let after_mark = rest
            .trim_start_matches(' ')
            .strip_prefix(['.', ')', ':', '|', '-', '–', '—']);
        let text = after_mark.unwrap_or(rest);
        let is_padded =
            source.starts_with('0') && source[1..].starts_with(|it: char| it.is_ascii_digit());
        (text.starts_with(char::is_whitespace) || row.is_some()).then(|| Self {
            rolls,
            text: text.trim(),
            is_printed: is_padded || after_mark.is_some() || rest.starts_with('\t'),
        })
    }
}
