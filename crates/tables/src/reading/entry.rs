//! Reads one entry: its words, its brackets and its weight.

use tumbletide_base::files::{Name, excerpt};

use super::{
    brackets::{after_word, outermost, outside, split, split_once},
    sums::{parse_sum, parse_variable, variable_name},
};
use crate::{
    amount::Amount,
    book::Names,
    candidates::List,
    cause::{Cause, MOST_NESTING},
    syntax::{Bracket, Entry, Part, Subject, Sum, Text},
    weight::parse_weight,
};

#[derive(Clone, Copy)]
pub(crate) struct Parser<'a> {
    names: &'a Names,
    nesting: usize,
}

/// What a pair of brackets turns out to be.
enum Piece<'a> {
    Words(&'a str),
    Comment,
    Scale(Bracket),
    Bracket(Bracket),
}

impl<'a> Parser<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self { names, nesting: 0 }
    }

    /// A prompt has no weight, and keeps its spaces.
    pub fn prompt(self, source: &str) -> Entry {
        Entry {
            text: self.text(source),
            weight: 1.0,
            scales: None,
            origin: None,
            row: None,
        }
    }

    pub(super) fn is_only_comments(self, line: &str) -> bool {
        line.starts_with("[#") && self.split_tail(line, &['#']).0.is_empty()
    }

    pub(super) fn entry(self, line: &str) -> Entry {
        let (head, tail) = self.split_tail(line, &['#', '^']);
        let (head, weight) = match split_weight(head) {
            Ok(both) => both,
            Err(cause) => return Entry::broken(line, cause),
        };
        let mut scales = Vec::new();
        let text = self.parts(&[head, tail.trim()].concat(), Some(&mut scales));
        let is_never =
            |scale: &Bracket| matches!(scale.subject, Subject::Sum(Sum::Number(Amount::ZERO)));
        Entry {
            text,
            weight: if scales.iter().any(is_never) {
                0.0
            } else {
                weight
            },
            scales: (!scales.is_empty()).then(|| scales.into()),
            origin: None,
            row: None,
        }
    }

    pub(super) fn text(self, source: &str) -> Text {
        self.parts(source, None)
    }

    /// Splits off the last brackets that begin with one of `marks`, so that a weight may stand
    /// before them.
    fn split_tail<'l>(self, line: &'l str, marks: &[char]) -> (&'l str, &'l str) {
        let (line, mut head) = (line.trim(), line.trim());
        for pair in outermost(line).into_iter().rev() {
            let inside = &line[pair.start + 1..pair.end - 1];
            if pair.end < head.len()
                || !inside.starts_with(marks)
                || inside == "^"
                || self.is_name(inside)
            {
                break;
            }
            head = line[..pair.start].trim_end();
        }
        line.split_at(head.len())
    }

    fn is_name(self, inside: &str) -> bool {
        self.names.find(inside.trim()).is_some()
    }

    fn parts(self, source: &str, mut scales: Option<&mut Vec<Bracket>>) -> Text {
        let (mut parts, mut words, mut done) = (Vec::new(), String::new(), 0);
        // A bracket that shows nothing leaves no gap.
        let mut is_at_gap = true;
        let mut pairs = outermost(source).into_iter().peekable();
        while let Some(pair) = pairs.next() {
            let mut before = &source[done.min(pair.start)..pair.start];
            let mut piece = self.piece(&source[pair.clone()]);
            if let Piece::Bracket(bracket) = &mut piece {
                (before, bracket.chance) = split_chance(before);
            }
            let is_silent = piece.is_silent();
            let after = &source[pair.end..];
            if is_silent && pairs.peek().is_none() && after.trim().is_empty() {
                before = before.trim_end();
            }
            words += before;
            is_at_gap = before.chars().last().map_or(is_at_gap, char::is_whitespace) && is_silent;
            done = source.len() - if is_at_gap { after.trim_start() } else { after }.len();
            let bracket = match (piece, &mut scales) {
                (Piece::Words(more), _) => {
                    words += more;
                    continue;
                }
                (Piece::Comment, _) => continue,
                (Piece::Scale(scale), Some(scales)) => {
                    scales.push(scale);
                    continue;
                }
                (Piece::Scale(scale), None) => {
                    Bracket::new(&scale.source, Subject::Broken(Cause::StrayWeight))
                }
                (Piece::Bracket(bracket), _) => bracket,
            };
            if !words.is_empty() {
                parts.push(Part::Words(std::mem::take(&mut words).into()));
            }
            parts.push(Part::Bracket(bracket.into()));
        }
        words += &source[done..];
        if parts.is_empty() {
            return Text::plain(&words);
        }
        parts.extend((!words.is_empty()).then(|| Part::Words(words.into())));
        Text::Mixed(parts.into())
    }

    /// Decides what a pair of brackets is. A table's name always wins, so new syntax can't change
    /// what an older file means.
    fn piece(self, pair: &str) -> Piece<'_> {
        let inside = &pair[1..pair.len() - 1];
        let trimmed = inside.trim();
        if self.is_name(trimmed) {
            Piece::Bracket(self.bracket(trimmed))
        } else if let Some(escaped) = inside.strip_prefix('\\') {
            Piece::Words(escaped)
        } else if inside.starts_with('#') {
            Piece::Comment
        } else if let Some(scale) = trimmed.strip_prefix('^').filter(|rest| !rest.is_empty()) {
            Piece::Scale(self.scale(scale.trim()))
        } else if is_only_text(trimmed) {
            Piece::Words(pair)
        } else {
            Piece::Bracket(self.bracket(trimmed))
        }
    }

    /// In a weight, `/` gives a fraction, where elsewhere it rounds down.
    fn scale(self, source: &str) -> Bracket {
        let fraction = source
            .strip_suffix('%')
            .filter(|_| matches!(parse_weight(source), Ok(Some(_))));
        let fraction = fraction.map(|percent| format!("{percent}/100"));
        let mut scale = self.bracket(fraction.as_deref().unwrap_or(source));
        scale.subject = match scale.subject {
            Subject::Sum(sum) if sum.divides() => Subject::Weight(sum),
            other => other,
        };
        scale
    }

    pub(super) fn bracket(self, source: &str) -> Bracket {
        let inner = Self {
            nesting: self.nesting + 1,
            ..self
        };
        let mut bracket = Bracket::new(source, Subject::Broken(Cause::TooNested));
        if inner.nesting <= MOST_NESTING
            && let Err(cause) = inner.fill(&mut bracket, source)
        {
            bracket.subject = Subject::Broken(cause);
        }
        bracket
    }

    fn fill(self, bracket: &mut Bracket, source: &str) -> Result<(), Cause> {
        bracket.subject = if let Some(id) = self.names.find(source) {
            Subject::Table(id)
        } else if let Some((name, value)) = split_assignment(source) {
            Subject::Set(name, self.operand(value, false))
        } else if let Some(rest) = after_word(source, "if") {
            self.conditional(rest)?
        } else {
            let (subject, steps) = self.split_steps(source)?;
            bracket.steps = steps.map(Box::new);
            self.subject(subject.trim())?
        };
        Ok(())
    }

    fn conditional(self, source: &str) -> Result<Subject, Cause> {
        // An `if` with no text gives 1 or nothing, which is all that a weight needs.
        let (condition, texts) = split_once(source, ":").unwrap_or((source, "1"));
        let (then, otherwise) = split_once(texts, "|").unwrap_or((texts, ""));
        if split_once(otherwise, "|").is_some() {
            return Err(Cause::BadIf);
        }
        let [then, otherwise] = [then, otherwise].map(|text| self.text(text.trim()));
        Ok(Subject::If(self.condition(condition)?, then, otherwise))
    }

    fn subject(self, source: &str) -> Result<Subject, Cause> {
        let blanked = outside(source);
        Ok(if let Some(id) = self.names.find(source) {
            Subject::Table(id)
        } else if blanked.contains('|') {
            let entries = split(source, "|").into_iter().map(|side| self.entry(side));
            Subject::Choice(List::new(entries.collect()))
        } else if blanked.contains('\0') {
            Subject::Computed(self.text(source))
        } else if let Some(sum) = parse_sum(source)? {
            sum.into()
        } else if let Some(variable) = parse_variable(source) {
            Subject::Variable(variable)
        } else if source.starts_with('$') {
            return Err(Cause::BadSum(excerpt(source)));
        } else {
            Subject::Unknown(source.into())
        })
    }
}

impl Piece<'_> {
    fn is_silent(&self) -> bool {
        match self {
            Self::Words(_) => false,
            Self::Comment | Self::Scale(_) => true,
            Self::Bracket(bracket) => matches!(bracket.subject, Subject::Set(..)),
        }
    }
}

/// Whether a bracket is only text, as are `[ ]`, `[...]`, a footnote's `[1]` and a sword's `[+1]`.
fn is_only_text(inside: &str) -> bool {
    (inside.trim_start_matches(['+', '-']).bytes()).all(|byte| byte.is_ascii_digit())
        || (inside.chars()).all(|mark| mark == '…' || mark.is_ascii_punctuation() && mark != '|')
}

pub(super) fn split_assignment(source: &str) -> Option<(Name, &str)> {
    let (name, rest) = variable_name(source)?;
    Some((name, rest.trim_start().strip_prefix('=')?.trim()))
}

/// A `^` is a weight only if a number, a fraction or a percentage, and nothing else, follows it.
pub(super) fn split_weight(line: &str) -> Result<(&str, f64), Cause> {
    let Some((text, tail)) = line.rsplit_once('^') else {
        return Ok((line, 1.0));
    };
    Ok(parse_weight(tail)?.map_or((line, 1.0), |weight| (text.trim_end(), weight)))
}

/// Takes a chance such as `0.33*`, `1/3*` or `33%*` off the end. One above 1 is only text.
fn split_chance(words: &str) -> (&str, f64) {
    let Some(rest) = words.strip_suffix('*') else {
        return (words, 1.0);
    };
    let mut before = before_number(rest.strip_suffix('%').unwrap_or(rest));
    if let Some(top) = before
        .strip_suffix('/')
        .filter(|top| top.ends_with(is_digit))
    {
        before = before_number(top);
    }
    match parse_weight(&rest[before.len()..]) {
        Ok(Some(chance)) if chance <= 1.0 => (before, chance),
        _ => (words, 1.0),
    }
}

fn before_number(text: &str) -> &str {
    let before = text.trim_end_matches(is_digit);
    match before.strip_suffix(['.', ',']) {
        Some(whole) if whole.ends_with(is_digit) || before.ends_with('.') => {
            whole.trim_end_matches(is_digit)
        }
        _ => before,
    }
}

fn is_digit(mark: char) -> bool {
    mark.is_ascii_digit()
}
