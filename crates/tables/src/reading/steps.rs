//! Reads the steps that follow a semicolon, as in `[Gem; times 3; unique]`.

use tumbletide_base::files::named_enum;

use super::{Parser, brackets::outside};
use crate::{cause::Cause, english::Form, syntax::Steps};

named_enum! {
    enum Step as "step" {
        Times = "times",
        Unique = "unique",
        Neighbours = "neighbours",
        Where = "where",
        Else = "else",
        Join = "join",
        A = "a",
        Plural = "plural",
        Upper = "upper",
        Lower = "lower",
        Capital = "capital",
        Title = "title",
    }
}

impl Parser<'_> {
    pub(super) fn split_steps(self, source: &str) -> Result<(&str, Option<Steps>), Cause> {
        let blanked = outside(source);
        let Some(first) = blanked.find(';') else {
            return Ok((source, None));
        };
        let read = |text: &str| {
            let (mut steps, mut start) = (Steps::default(), first + 1);
            while start <= text.len() {
                let end = start + step_length(&blanked[start..]);
                self.add_step(&mut steps, text[start..end].trim())?;
                start = end + 1;
            }
            Ok::<_, Cause>(steps)
        };
        // The sides of a choice are prose, which may have semicolons of its own. To tell, the steps
        // are first parsed with inner brackets blanked, or each level of brackets would be read
        // twice.
        if blanked.contains('|') && read(&blanked).is_err() {
            return Ok((source, None));
        }
        Ok((&source[..first], Some(read(source)?)))
    }

    fn add_step(self, steps: &mut Steps, source: &str) -> Result<(), Cause> {
        let (word, rest) = source
            .split_once(char::is_whitespace)
            .unwrap_or((source, ""));
        let step = match &*word.to_lowercase() {
            "an" => Step::A,
            "neighbors" => Step::Neighbours,
            _ => Step::parse(word)?,
        };
        match (step, rest.trim()) {
            (Step::Times | Step::Where | Step::Else | Step::Join, "") => {
                return Err(Cause::BareStep(step.name()));
            }
            (Step::Times, count) => steps.times = Some(self.operand(count, false)),
            (Step::Where, tests) => steps.filters.push(self.filter(tests)?),
            (Step::Else, text) => steps.otherwise = Some(self.text(text)),
            (Step::Join, gap) => steps.join = Some(unquoted(gap).into()),
            (Step::Unique, "") => steps.is_unique = true,
            (Step::Neighbours, "") => steps.has_neighbours = true,
            (Step::A, "") => steps.forms.push((Form::Article, None)),
            (Step::Upper, "") => steps.forms.push((Form::Upper, None)),
            (Step::Lower, "") => steps.forms.push((Form::Lower, None)),
            (Step::Capital, "") => steps.forms.push((Form::Capital, None)),
            (Step::Title, "") => steps.forms.push((Form::Title, None)),
            (Step::Plural, count) => {
                let count = (!count.is_empty()).then(|| self.operand(count, false));
                steps.forms.push((Form::Plural, count));
            }
            _ => return Err(Cause::WordyStep(step.name())),
        }
        Ok(())
    }
}

const QUOTES: [char; 3] = ['"', '“', '”'];

/// Up to the next semicolon that is not in the quotes of a `join`.
fn step_length(blanked: &str) -> usize {
    let after_join = blanked.trim_start().strip_prefix("join");
    let quoted = after_join.and_then(|rest| rest.trim_start().strip_prefix(QUOTES));
    let rest = quoted.and_then(|quoted| quoted.split_once(QUOTES));
    let rest = rest.map_or(blanked, |(_, rest)| rest);
    blanked.len() - rest.len() + rest.find(';').unwrap_or(rest.len())
}

fn unquoted(text: &str) -> &str {
    let inside = text.strip_prefix(QUOTES);
    (inside.and_then(|rest| rest.strip_suffix(QUOTES))).unwrap_or(text)
}
