//! Reads dice, ranges, variables and the arithmetic between them.

use tumbletide_base::files::Name;

use crate::{
    amount::{Amount, LARGEST, Operator},
    cause::{Cause, MOST_NESTING, MOST_STEPS},
    syntax::{Subject, Sum, Variable},
};

/// Anything longer is taken for words.
const MOST_SUM_BYTES: usize = 1000;
const DASHES: [char; 3] = ['-', '−', '–'];

/// Gives `None` for text that is no sum.
pub(crate) fn parse_sum(source: &str) -> Result<Option<Sum>, Cause> {
    if source.len() > MOST_SUM_BYTES {
        return Ok(None);
    }
    if let Some(range) = parse_range(source) {
        return range.map(Some);
    }
    let mut reader = Reader {
        rest: source,
        fault: None,
    };
    let sum = reader.sum(0).filter(|_| reader.rest.trim().is_empty());
    sum.map(|sum| reader.fault.map_or(Ok(sum), Err)).transpose()
}

/// Reads a variable that stands alone, so that its column's name may have spaces and punctuation,
/// as in `$gem.price (gp)`.
pub(super) fn parse_variable(source: &str) -> Option<Variable> {
    let (name, rest) = variable_name(source)?;
    let column = rest
        .strip_prefix('.')
        .filter(|column| !column.contains(['[', '$']));
    (rest.is_empty() || column.is_some()).then(|| Variable {
        name,
        column: column.map(Name::new),
        may_be_unset: false,
    })
}

/// The name after a `$`, and what follows it.
pub(super) fn variable_name(source: &str) -> Option<(Name, &str)> {
    let source = source.strip_prefix('$')?;
    let rest = source.trim_start_matches(is_of_word);
    let name = &source[..source.len() - rest.len()];
    (name.starts_with(|first: char| !first.is_ascii_digit())).then(|| (Name::new(name), rest))
}

fn is_of_word(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_'
}

fn parse_range(source: &str) -> Option<Result<Sum, Cause>> {
    let (at, dash) = (source.char_indices().skip(1)).find(|(_, mark)| DASHES.contains(mark))?;
    let ends = [&source[..at], &source[at + dash.len_utf8()..]];
    let is_whole = |end: &&str| {
        let digits = end.trim().strip_prefix(DASHES).unwrap_or(end.trim());
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    ends.iter().all(is_whole).then(|| {
        let (first, last) = (Amount::of(ends[0])?, Amount::of(ends[1])?);
        Ok(Sum::Range {
            low: first.min(last).rounded_down(),
            high: first.max(last).rounded_down(),
        })
    })
}

impl From<Sum> for Subject {
    fn from(sum: Sum) -> Self {
        match sum {
            Sum::Variable(variable) => Self::Variable(variable),
            sum => Self::Sum(sum),
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
    /// A fault that is reported only if all of the text turns out to be a sum.
    fault: Option<Cause>,
}

impl<'a> Reader<'a> {
    fn sum(&mut self, nesting: usize) -> Option<Sum> {
        let mut sum = self.product(nesting)?;
        loop {
            let operator = match () {
                () if self.takes(&['+']) => Operator::Plus,
                () if self.takes(&DASHES) => Operator::Minus,
                () => return Some(sum),
            };
            sum = Sum::Both((sum, operator, self.product(nesting)?).into());
        }
    }

    fn product(&mut self, nesting: usize) -> Option<Sum> {
        let mut product = self.term(nesting)?;
        loop {
            let operator = match () {
                () if self.takes(&['*', 'x', '×']) => Operator::Times,
                () if self.takes(&['/']) => Operator::Over,
                () => return Some(product),
            };
            product = Sum::Both((product, operator, self.term(nesting)?).into());
        }
    }

    fn term(&mut self, nesting: usize) -> Option<Sum> {
        if nesting > MOST_NESTING {
            None
        } else if self.takes(&['(']) {
            self.sum(nesting + 1).filter(|_| self.takes(&[')']))
        } else if self.takes(&DASHES) {
            Some(match self.term(nesting + 1)? {
                Sum::Number(number) => Sum::Number(number.negated()),
                term => Sum::Both((Sum::Number(Amount::ZERO), Operator::Minus, term).into()),
            })
        } else if let Some((name, rest)) = variable_name(self.rest) {
            self.rest = rest;
            let column = rest.strip_prefix('.').map(|column| {
                self.rest = column;
                Name::new(self.run(|mark| is_of_word(mark) || mark == ' '))
            });
            Some(Sum::Variable(Variable {
                name,
                column,
                may_be_unset: false,
            }))
        } else {
            let digits = self.run(|mark| mark.is_ascii_digit() || matches!(mark, '.' | ','));
            let term = if self.takes(&['d', 'D']) {
                self.dice(digits)?
            } else {
                Amount::parse(digits).transpose()?.map(Sum::Number)
            };
            Some(term.unwrap_or_else(|cause| {
                self.fault = Some(cause);
                Sum::Number(Amount::ZERO)
            }))
        }
    }

    fn dice(&mut self, count: &str) -> Option<Result<Sum, Cause>> {
        let sides = if self.takes(&['%']) {
            "100"
        } else {
            self.run(|mark| mark.is_ascii_digit())
        };
        if sides.is_empty() || count.contains(['.', ',']) {
            return None;
        }
        let count = if count.is_empty() { "1" } else { count };
        let [count, sides] = [count, sides].map(|digits| digits.parse().unwrap_or(u64::MAX));
        Some(if sides == 0 {
            Err(Cause::NoSides)
        } else if count >= MOST_STEPS {
            Err(Cause::TooManySteps)
        } else if count.max(1).saturating_mul(sides) > LARGEST as u64 {
            Err(Cause::NumberTooLarge)
        } else {
            Ok(Sum::Dice { count, sides })
        })
    }

    /// Passes over any spaces, and then over one of `marks` if it is next.
    fn takes(&mut self, marks: &[char]) -> bool {
        self.rest = self.rest.trim_start();
        let rest = self.rest.strip_prefix(marks);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn run(&mut self, is_of_run: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.len() - self.rest.trim_start_matches(is_of_run).len();
        let (run, rest) = self.rest.split_at(length);
        self.rest = rest;
        run
    }
}
