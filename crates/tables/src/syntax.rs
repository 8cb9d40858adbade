//! An entry, once it has been read.

use std::sync::Arc;

use tumbletide_base::files::Name;

use super::{
    amount::{Amount, Operator},
    book::{Origin, RowId, TableId},
    candidates::List,
    cause::Cause,
    english::Form,
};

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub text: Text,
    pub weight: f64,
    /// The `[^…]` brackets, each of which multiplies the weight at the time of a roll.
    pub scales: Option<Arc<Vec<Bracket>>>,
    /// The entry's file and line. The sides of an inline choice, such as `[a|b]`, have none.
    pub origin: Option<Origin>,
    pub row: Option<RowId>,
}

#[derive(Clone, Debug)]
pub(super) enum Text {
    Plain(Arc<str>),
    Mixed(Arc<[Part]>),
}

#[derive(Debug)]
pub(super) enum Part {
    Words(Box<str>),
    Bracket(Box<Bracket>),
}

#[derive(Debug)]
pub(super) struct Bracket {
    /// What was written between the brackets.
    pub source: Box<str>,
    pub chance: f64,
    pub subject: Subject,
    pub steps: Option<Box<Steps>>,
}

#[derive(Debug)]
pub(super) enum Subject {
    Table(TableId),
    /// Text that is rolled first, to give the name of a table or some dice.
    Computed(Text),
    Choice(List),
    Sum(Sum),
    /// A sum in `[^…]`, whose divisions are not rounded.
    Weight(Sum),
    Variable(Variable),
    Set(Name, Text),
    If(Condition, Text, Text),
    /// A name that no table has. Like `Broken`, it is reported only when it can be reached, so that
    /// one bad table can't spoil hundreds.
    Unknown(Box<str>),
    Broken(Cause),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sum {
    Number(Amount),
    Dice { count: u64, sides: u64 },
    Range { low: i64, high: i64 },
    Variable(Variable),
    Both(Arc<(Sum, Operator, Sum)>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variable {
    pub name: Name,
    pub column: Option<Name>,
    /// If true, a variable with no value reads as empty, as it does in a test for equality.
    pub may_be_unset: bool,
}

/// Lists of tests. The tests in a list are joined by `and`, and the lists by `or`.
#[derive(Debug, Default)]
pub(super) struct Condition(pub Vec<Vec<Test>>);

#[derive(Debug)]
pub(super) struct Test {
    /// In a filter, this is the name of a column.
    pub left: Text,
    /// With none, the test is that `left` is neither empty nor 0.
    pub against: Option<(Comparison, Text)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

/// What follows the semicolons.
#[derive(Debug, Default)]
pub(super) struct Steps {
    pub times: Option<Text>,
    pub is_unique: bool,
    pub has_neighbours: bool,
    pub filters: Vec<Condition>,
    pub otherwise: Option<Text>,
    /// The word forms to apply, each with the count that `plural` may be given.
    pub forms: Vec<(Form, Option<Text>)>,
    pub join: Option<Box<str>>,
}

impl Text {
    pub fn plain(words: &str) -> Self {
        Self::Plain(words.into())
    }

    pub fn of(bracket: Bracket) -> Self {
        Self::Mixed([Part::Bracket(bracket.into())].into())
    }

    /// The text's outermost brackets.
    pub fn brackets(&self) -> impl Iterator<Item = &Bracket> {
        let parts = match self {
            Self::Plain(_) => &[][..],
            Self::Mixed(parts) => parts,
        };
        parts.iter().filter_map(|part| match part {
            Part::Words(_) => None,
            Part::Bracket(bracket) => Some(&**bracket),
        })
    }

    fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Bracket)) {
        self.brackets().for_each(|bracket| bracket.visit(visitor));
    }
}

impl Entry {
    /// An entry that could not be read. Any prompt that can reach it fails with `cause`.
    pub fn broken(source: &str, cause: Cause) -> Self {
        Self {
            text: Text::of(Bracket::new(source, Subject::Broken(cause))),
            weight: 1.0,
            scales: None,
            origin: None,
            row: None,
        }
    }

    pub fn scales(&self) -> &[Bracket] {
        self.scales.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Shows `visitor` every bracket, at any depth.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Bracket)) {
        self.text.visit(visitor);
        for scale in self.scales() {
            scale.visit(visitor);
        }
    }

    /// Every variable that the entry reads, at any depth.
    pub fn variables(&self) -> Vec<&Variable> {
        let mut found = Vec::new();
        self.visit(&mut |bracket| match &bracket.subject {
            Subject::Variable(variable) => found.push(variable),
            Subject::Sum(sum) | Subject::Weight(sum) => sum.variables(&mut found),
            _ => {}
        });
        found
    }
}

impl Bracket {
    pub fn new(source: &str, subject: Subject) -> Self {
        Self {
            source: source.into(),
            chance: 1.0,
            subject,
            steps: None,
        }
    }

    fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Self)) {
        visitor(self);
        let mut texts: Vec<&Text> = Vec::new();
        match &self.subject {
            Subject::Computed(text) | Subject::Set(_, text) => texts.push(text),
            Subject::Choice(list) => list.entries.iter().for_each(|entry| entry.visit(visitor)),
            Subject::If(condition, then, otherwise) => {
                texts.extend(condition.texts().chain([then, otherwise]));
            }
            _ => {}
        }
        if let Some(steps) = &self.steps {
            texts.extend(steps.times.iter().chain(&steps.otherwise));
            texts.extend(steps.filters.iter().flat_map(Condition::texts));
            texts.extend(steps.forms.iter().flat_map(|(_, count)| count));
        }
        for text in texts {
            text.visit(visitor);
        }
    }
}

impl Sum {
    pub fn divides(&self) -> bool {
        matches!(self, Self::Both(both) if both.1 == Operator::Over || both.0.divides() || both.2.divides())
    }

    fn variables<'a>(&'a self, found: &mut Vec<&'a Variable>) {
        match self {
            Self::Variable(variable) => found.push(variable),
            Self::Both(both) => {
                both.0.variables(found);
                both.2.variables(found);
            }
            _ => {}
        }
    }
}

impl Condition {
    /// Both sides of every test, in order.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.0.iter().flatten().flat_map(|test| {
            std::iter::once(&test.left).chain(test.against.as_ref().map(|(_, right)| right))
        })
    }
}

impl Comparison {
    pub fn is_of_order(self) -> bool {
        !matches!(self, Self::Equal | Self::Unequal)
    }

    pub fn holds(self, left: &str, right: &str) -> Result<bool, Cause> {
        let order = || Ok::<_, Cause>(Amount::of(left)?.cmp(&Amount::of(right)?));
        Ok(match self {
            Self::Equal => comparable(left) == comparable(right),
            Self::Unequal => comparable(left) != comparable(right),
            Self::Less => order()?.is_lt(),
            Self::AtMost => order()?.is_le(),
            Self::More => order()?.is_gt(),
            Self::AtLeast => order()?.is_ge(),
        })
    }
}

/// The form in which text is compared: numbers by value, and other text in lower case.
pub(super) fn comparable(text: &str) -> String {
    match Amount::parse(text) {
        Ok(Some(amount)) => amount.to_string(),
        _ => text.trim().to_lowercase(),
    }
}
