//! Warnings about input that could be read in two ways. Each says how the input was read, and how
//! to change that.

use super::reading::DieError;

#[derive(Debug, thiserror::Error)]
pub(super) enum Ambiguity {
    #[error(
        "this line is taken for the header, so what is above it is left out as a title; give each column a name, and put an empty row under a title"
    )]
    Title,
    #[error(
        "this line is taken for the header, though `{0}` looks like an entry's; the first row must name the columns"
    )]
    NumberInHeader(String),
    #[error("column {0} has no name in this header, so it makes no table")]
    Nameless(usize),
    #[error("this row adds up the ones above it, so it is left out")]
    Totals,
    #[error(
        "this row does not add up the ones above it, so it is kept as an entry; delete it if it is a row of totals"
    )]
    NotTotals,
    #[error("this follows a closing Markdown fence, so it is left out")]
    AfterFence,
    #[error("a weight can't be negative, so this `^` stays text")]
    NegativeWeight,
    #[error(
        "a mark on a `>>` line is `[allocate]`, `[start]` or a die, so this is part of the name"
    )]
    OddMark,
    #[error(
        "the column `{0}` is read as plain values, such as pounds, so the rows roll evenly; name it `Chance` if it gives their odds, or add its unit, as in `Weight (lb)`"
    )]
    MayBeOdds(String),
    #[error(
        "the column `{0}` is read as plain values, so the rows roll evenly; if it lists rolls, name it after their dice, as in `d20`"
    )]
    MayBeRolls(String),
    #[error(
        "the column `{0}` adds up to 100%, so it is read as the rows' odds; name it `Chance` to confirm that"
    )]
    TakenForOdds(String),
    #[error("the column `{0}` stands beside another column of odds, and only that one is used")]
    UnusedOdds(String),
    #[error("the chances of `{0}` add up to {1:.1}%, and are scaled to 100%")]
    NotWhole(String, f64),
    #[error(
        "the rolls are read as those of {0}; name the dice in the header to confirm or change that"
    )]
    DiceOfColumn(String),
    #[error(
        "the numbers that open these entries are read as rolls of {0}; mark the table `[{0}]` to confirm that, or write `[\\1]` for a number that is text"
    )]
    DiceOfList(String),
    #[error(
        "the numbers that open these entries stay text, since {0}; mend that if they are rolls, or write `[\\1]` for a number that is text"
    )]
    NotRolls(DieError),
    #[error("{0} can't give this roll, so the entry never comes up")]
    NeverRolled(String),
}
