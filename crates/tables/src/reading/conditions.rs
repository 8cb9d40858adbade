//! Reads the tests of `if` and `where`.

use tumbletide_base::files::excerpt;

use super::{
    Parser,
    brackets::{outside, split},
    sums::{parse_sum, parse_variable},
};
use crate::{
    amount::proper_fraction,
    cause::Cause,
    syntax::{Bracket, Comparison, Condition, Subject, Sum, Test, Text},
};

/// Where two signs match at the same place, such as `<=` and `<`, the one listed first wins.
const SIGNS: [(&str, Comparison); 7] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("=", Comparison::Equal),
    ("<", Comparison::Less),
    (">", Comparison::More),
];

impl Parser<'_> {
    pub(super) fn condition(self, source: &str) -> Result<Condition, Cause> {
        let condition = self.tests(source, Self::operand);
        // In `$zone = swamp or jungle`, the second test would always hold.
        for test in condition.0.iter().flatten() {
            if let (Text::Plain(words), None) = (&test.left, &test.against) {
                return Err(Cause::IdleTest(excerpt(words)));
            }
        }
        Ok(condition)
    }

    pub(super) fn filter(self, source: &str) -> Result<Condition, Cause> {
        let condition = self.tests(source, |parser, column, _| parser.text(column));
        if (condition.0.iter().flatten()).any(|test| test.against.is_none()) {
            return Err(Cause::BadWhere);
        }
        Ok(condition)
    }

    fn tests(self, source: &str, left: fn(Self, &str, bool) -> Text) -> Condition {
        let test = |source: &str| {
            let blanked = outside(source);
            let found = |&(sign, comparison)| Some((blanked.find(sign)?, sign, comparison));
            match SIGNS.iter().filter_map(found).min_by_key(|found| found.0) {
                Some((at, sign, comparison)) => {
                    let may_be_unset = !comparison.is_of_order();
                    let right = source[at + str::len(sign)..].trim();
                    Test {
                        left: left(self, source[..at].trim(), may_be_unset),
                        against: Some((comparison, self.operand(right, may_be_unset))),
                    }
                }
                None => Test {
                    left: left(self, source.trim(), true),
                    against: None,
                },
            }
        };
        let all = |source| split(source, " and ").into_iter().map(test).collect();
        Condition(split(source, " or ").into_iter().map(all).collect())
    }

    /// Reads an operand, in which a variable or a sum needs no brackets. Anything else is text.
    pub(super) fn operand(self, source: &str, may_be_unset: bool) -> Text {
        let mut subject = match parse_sum(source) {
            Ok(Some(Sum::Number(_))) => return Text::plain(source),
            _ if proper_fraction(source).is_some() => return Text::plain(source),
            Ok(Some(sum)) => sum.into(),
            Ok(None) => match parse_variable(source) {
                Some(variable) => Subject::Variable(variable),
                None => return self.text(source),
            },
            Err(cause) => Subject::Broken(cause),
        };
        if let Subject::Variable(variable) = &mut subject {
            variable.may_be_unset = may_be_unset;
        }
        Text::of(Bracket::new(source, subject))
    }
}
