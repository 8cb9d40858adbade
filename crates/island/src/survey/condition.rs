//! What an island must be like, as in `loops >= 3 and dead_ends / rooms < 0.25`.
//!
//! There are no brackets, so nothing nests.

use std::{cmp::Ordering, fmt::Display, iter::Peekable, str::FromStr, vec};

use tumbletide_base::files::UnknownName;

use super::{Measures, Metric};

const MOST_CHARACTERS: usize = 2000;

/// The ways to write each operator. A spelling that is a prefix of another must come after it.
const SIGNS: [(&[&str], Token); 12] = [
    (
        &["<=", "=<", "≤"],
        Token::Compare(Comparison(Ordering::Greater, false)),
    ),
    (
        &[">=", "=>", "≥"],
        Token::Compare(Comparison(Ordering::Less, false)),
    ),
    (
        &["!=", "<>", "≠"],
        Token::Compare(Comparison(Ordering::Equal, false)),
    ),
    (
        &["==", "="],
        Token::Compare(Comparison(Ordering::Equal, true)),
    ),
    (&["<"], Token::Compare(Comparison(Ordering::Less, true))),
    (&[">"], Token::Compare(Comparison(Ordering::Greater, true))),
    (&["&&", "&", ",", ";"], Token::And),
    (&["||", "|"], Token::Or),
    (&["+"], Token::Plus),
    (&["-", "−"], Token::Minus),
    (&["*", "×"], Token::Times),
    (&["/"], Token::Over),
];

/// An `or` of `and`s: the condition holds if all the tests of any one list do.
#[derive(Clone, Debug)]
pub struct Condition<M = Metric> {
    choices: Vec<Vec<Test>>,
    known: Vec<M>,
}

#[derive(Clone, Debug)]
struct Test(Sum, Comparison, Sum);

/// An ordering, and whether the two sides must have it (`true`) or must not (`false`).
#[derive(Clone, Copy, Debug, PartialEq)]
struct Comparison(Ordering, bool);

/// The terms of a sum. Each term is a list of factors that multiply or divide.
type Sum = Vec<Vec<Factor>>;

#[derive(Clone, Copy, Debug)]
struct Factor {
    value: Value,
    divides: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Value {
    Number(f64),
    /// An index into the metrics that are known.
    Metric(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Value(Value),
    Compare(Comparison),
    Plus,
    Minus,
    Times,
    Over,
    And,
    Or,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ConditionError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("a condition may have at most {MOST_CHARACTERS} characters")]
    TooLong,
    #[error("a condition has no brackets; `and` binds tighter than `or`")]
    Bracket,
    #[error("`{0}` is not a number, a metric or a sign")]
    Stray(String),
    #[error("expected {0} {1}, as in `loops >= 3 and locks < 5`")]
    Expected(&'static str, String),
}

/// The tokens that are left, each with the text that it came from.
struct Tokens<'a>(Peekable<vec::IntoIter<(Token, &'a str)>>);

impl Condition {
    pub fn holds(&self, measures: &Measures) -> bool {
        self.holds_for(|metric| measures[metric])
    }
}

impl<M: Copy + Display> Condition<M> {
    /// Reads a condition on any metrics, such as a dungeon's. Each is named as it is displayed.
    pub fn over(known: &[M], text: &str) -> Result<Self, ConditionError> {
        let names: Vec<_> = known.iter().map(M::to_string).collect();
        let mut tokens = Tokens::of(text, &names)?;
        let (mut choices, mut tests) = (Vec::new(), Vec::new());
        loop {
            tokens.read_tests(&mut tests)?;
            if tokens.take(Token::And) {
                continue;
            }
            choices.push(std::mem::take(&mut tests));
            if tokens.0.peek().is_none() {
                return Ok(Self {
                    choices,
                    known: known.to_vec(),
                });
            } else if !tokens.take(Token::Or) {
                return Err(tokens.expected("`and` or `or`"));
            }
        }
    }

    pub fn holds_for(&self, measure: impl Fn(M) -> f64) -> bool {
        let measures = &|index: usize| measure(self.known[index]);
        let passes = |Test(left, Comparison(order, is_wanted), right): &Test| {
            let found = total(left, measures).partial_cmp(&total(right, measures));
            found.is_some_and(|found| (found == *order) == *is_wanted)
        };
        self.choices.iter().any(|tests| tests.iter().all(passes))
    }

    /// The metrics that the condition names, each once.
    pub fn metrics(&self) -> impl Iterator<Item = M> {
        let sums = self
            .choices
            .iter()
            .flatten()
            .flat_map(|Test(left, _, right)| [left, right]);
        let factors = sums.flatten().flatten();
        let is_named = move |&metric: &usize| {
            factors
                .clone()
                .any(|factor| factor.value == Value::Metric(metric))
        };
        (0..self.known.len())
            .filter(is_named)
            .map(|it| self.known[it])
    }
}

fn total(sum: &Sum, measures: &impl Fn(usize) -> f64) -> f64 {
    let apply = |so_far: f64, factor: &Factor| {
        let number = match factor.value {
            Value::Number(number) => number,
            Value::Metric(metric) => measures(metric),
        };
        if factor.divides {
            so_far / number
        } else {
            so_far * number
        }
    };
    sum.iter()
        .map(|product| product.iter().fold(1.0, apply))
        .sum()
}

impl FromStr for Condition {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        Self::over(Metric::ALL, text)
    }
}

impl<'a> Tokens<'a> {
    fn of(text: &'a str, names: &[String]) -> Result<Self, ConditionError> {
        if text.chars().nth(MOST_CHARACTERS).is_some() {
            return Err(ConditionError::TooLong);
        }
        let (mut tokens, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() {
            let (token, bytes) = first_token(rest, names)?;
            tokens.push((token, &rest[..bytes]));
            rest = rest[bytes..].trim_start();
        }
        Ok(Self(tokens.into_iter().peekable()))
    }

    /// A chain such as `2 <= loops <= 4` gives a test for each of its signs.
    fn read_tests(&mut self, tests: &mut Vec<Test>) -> Result<(), ConditionError> {
        let (mut left, earlier) = (self.read_sum()?, tests.len());
        while let Some(&(Token::Compare(comparison), _)) = self.0.peek() {
            self.0.next();
            let right = self.read_sum()?;
            tests.push(Test(
                std::mem::replace(&mut left, right.clone()),
                comparison,
                right,
            ));
        }
        if tests.len() == earlier {
            return Err(self.expected("one of < <= = != >= >"));
        }
        Ok(())
    }

    fn read_sum(&mut self) -> Result<Sum, ConditionError> {
        let mut sum = Vec::new();
        loop {
            let is_added = self.take(Token::Plus);
            let is_negative = self.take(Token::Minus);
            if !(is_negative || is_added || sum.is_empty()) {
                return Ok(sum);
            }
            let sign = Value::Number(if is_negative { -1.0 } else { 1.0 });
            let mut product = vec![
                Factor {
                    value: sign,
                    divides: false,
                },
                self.read_factor(false)?,
            ];
            while let Some((sign, _)) = self
                .0
                .next_if(|(token, _)| matches!(token, Token::Times | Token::Over))
            {
                product.push(self.read_factor(sign == Token::Over)?);
            }
            sum.push(product);
        }
    }

    fn read_factor(&mut self, divides: bool) -> Result<Factor, ConditionError> {
        let Some(&(Token::Value(value), _)) = self.0.peek() else {
            return Err(self.expected("a metric or a number"));
        };
        self.0.next();
        Ok(Factor { value, divides })
    }

    fn take(&mut self, wanted: Token) -> bool {
        self.0.next_if(|(token, _)| *token == wanted).is_some()
    }

    fn expected(&mut self, what: &'static str) -> ConditionError {
        let place = self.0.peek().map_or_else(
            || "at the end".to_owned(),
            |(_, text)| format!("before `{text}`"),
        );
        ConditionError::Expected(what, place)
    }
}

/// The token at the start of `text`, with its length in bytes.
fn first_token(text: &str, names: &[String]) -> Result<(Token, usize), ConditionError> {
    let mut signs = SIGNS
        .iter()
        .flat_map(|&(forms, token)| forms.iter().map(move |form| (token, form)));
    if let Some((token, form)) = signs.find(|(_, form)| text.starts_with(*form)) {
        return Ok((token, form.len()));
    }
    // A name may be typed with a hyphen, as a setting's may.
    let is_typed = |name: &String| {
        let typed = text.get(..name.len());
        typed.is_some_and(|it| {
            it.contains('-')
                && it
                    .replace('_', "-")
                    .eq_ignore_ascii_case(&name.replace('_', "-"))
        })
    };
    if let Some(metric) = names.iter().position(is_typed) {
        return Ok((Token::Value(Value::Metric(metric)), names[metric].len()));
    }
    let mut words = text.split(|mark: char| !mark.is_alphanumeric() && !"._".contains(mark));
    let word = words.next().unwrap_or_default();
    let token = match &*word.to_lowercase() {
        "and" => Token::And,
        "or" => Token::Or,
        "" if text.starts_with(['(', ')']) => return Err(ConditionError::Bracket),
        "" => return Err(ConditionError::Stray(text.chars().take(1).collect())),
        _ if word.starts_with(char::is_alphabetic) => {
            let found = names
                .iter()
                .position(|it| it.replace('-', "_").eq_ignore_ascii_case(word));
            let unknown = || UnknownName::new("metric", word, names.iter().map(String::as_str));
            Token::Value(Value::Metric(found.ok_or_else(unknown)?))
        }
        _ => Token::Value(Value::Number(
            word.parse()
                .map_err(|_| ConditionError::Stray(word.to_owned()))?,
        )),
    };
    Ok((token, word.len()))
}
