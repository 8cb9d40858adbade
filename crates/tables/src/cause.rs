//! What can be wrong with a table or a roll, and the limits that both keep to.

use tumbletide_base::files::{UnclearComma, UnknownName};

use super::reading::DieError;

/// How deep brackets may nest in one entry.
pub(super) const MOST_NESTING: usize = 32;
/// How deep tables and brackets may nest in one roll.
pub(super) const MOST_DEPTH: u32 = 10_000;
/// The most brackets and dice that one result may roll.
pub(super) const MOST_STEPS: u64 = 1_000_000;
pub(super) const MOST_RESULT_BYTES: usize = 1 << 20;
pub(super) const MOST_OUTCOMES: usize = 250_000;
pub(super) const MOST_UNIQUE: u64 = 2_000_000;
pub(super) const MOST_REPEATS: u32 = 100_000;
pub(super) const MOST_WEIGHT: f64 = 1e100;

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("unknown table `{0}`, and no tables were given")]
    NoTables(String),
    #[error(transparent)]
    Unknown(Box<UnknownName>),
    #[error("there is no table `{0}`; for the input of that name, write `[${0}]`")]
    InputAsTable(String),
    #[error(transparent)]
    Comma(#[from] UnclearComma),
    #[error("`{0}` is not a number")]
    NotNumber(String),
    #[error("a number is past the limit of 10^18")]
    NumberTooLarge,
    #[error("a sum divides by zero")]
    DivisionByZero,
    #[error("a die needs at least one side")]
    NoSides,
    #[error("`{0}` is not a sum that can be worked out")]
    BadSum(String),
    #[error("a weight must be from 0 to 10^100, and this one is `{0}`")]
    BadWeight(String),
    #[error("this row needs a chance, such as `3`, `1/10` or `25%`, and has `{0}`")]
    NotChance(String),
    #[error(transparent)]
    Die(Box<DieError>),
    #[error("a weight belongs to a whole entry, or to one side of a `|`")]
    StrayWeight,
    #[error(
        "`if` takes a condition, a colon and at most two texts, as in `[if $zone = swamp: wet | dry]`"
    )]
    BadIf,
    #[error("`{0}` needs something after it")]
    BareStep(&'static str),
    #[error("`{0}` takes nothing after it")]
    WordyStep(&'static str),
    #[error("`where` needs a column and a value, as in `where biome = swamp`")]
    BadWhere,
    #[error("`{0}` works only on a table")]
    NeedsTable(&'static str),
    #[error("`{0}` can't be used on an allocated table")]
    NotForAllocated(&'static str),
    #[error(
        "`{0}` is a test with nothing to compare; write `$name = {0}`, or `[\\and]` and `[\\or]` for those words in a value"
    )]
    IdleTest(String),
    #[error("this column has decimal commas, so the point in `{0}` may group thousands")]
    UnclearPoint(String),
    #[error("brackets nest deeper than the limit of {MOST_NESTING}")]
    TooNested,
    #[error("`${0}` has no value; set it earlier, or give `--set {0}=VALUE`")]
    Unset(String),
    #[error("`${0}` was not rolled from a CSV file, so it has no columns")]
    NoRow(String),
    #[error("`{0}` is not from a CSV file, so it has no columns")]
    NoColumns(String),
    #[error("`{0}` has no entries")]
    Empty(String),
    #[error("the weights of `{0}` add to nothing")]
    Weightless(String),
    #[error("no entry of `{0}` fits `{1}`{2}")]
    NoMatch(String, String, String),
    #[error("this loop can never end: {0}")]
    Endless(String),
    #[error("the tables loop, and may never end")]
    MayNotEnd,
    #[error("the roll goes deeper than the limit of {MOST_DEPTH} tables and brackets")]
    TooDeep,
    #[error("one result takes more than the limit of {MOST_STEPS} rolls")]
    TooManySteps,
    #[error("one result is longer than the limit of 1 MiB")]
    TooLong,
    #[error("{wanted} unique results were asked for, and there are only {found}")]
    TooFew { wanted: u64, found: usize },
    #[error(
        "{wanted} unique results were asked for, and after {found}, {MOST_REPEATS} rolls gave no new one"
    )]
    NothingNew { wanted: u64, found: usize },
    #[error("unique results are limited to {MOST_UNIQUE}, and to 1 GiB in all")]
    TooManyUnique,
    #[error("`{0}` is allocated, so its odds depend on the whole run")]
    Allocated(String),
    #[error("there are too many outcomes to list")]
    TooManyOutcomes,
    /// Never shown. While exact odds are counted, it drops a path through a loop whose odds are not
    /// known yet.
    #[error("the odds have not settled")]
    Unsettled,
}

impl From<UnknownName> for Cause {
    fn from(unknown: UnknownName) -> Self {
        Self::Unknown(unknown.into())
    }
}

impl From<DieError> for Cause {
    fn from(error: DieError) -> Self {
        Self::Die(error.into())
    }
}
