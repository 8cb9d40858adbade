//! Works out dice and sums.

use std::fmt::Write;

use super::{Roll, census::CensusKey, roll::Rolled};
use crate::{
    amount::{Amount, Operator},
    cause::Cause,
    syntax::Sum,
};

impl Roll<'_> {
    pub(super) fn write_sum(&mut self, sum: &Sum) -> Rolled {
        let amount = self.compute(sum)?;
        write!(self.text, "{amount}").expect("a string takes any text");
        Ok(())
    }

    pub(super) fn write_weight(&mut self, sum: &Sum) -> Rolled {
        // Adding 0 turns a product of -0 into 0.
        let weight = self.unrounded(sum)? + 0.0;
        write!(self.text, "{weight}").expect("a string takes any text");
        Ok(())
    }

    fn unrounded(&mut self, sum: &Sum) -> Rolled<f64> {
        let (left, operator, right) = match sum {
            Sum::Both(both) if sum.divides() => &**both,
            // Decimals are exact, so `0.3 - 0.1 * 3` is not a hair below 0.
            _ => return Ok(self.operand(sum)?.to_f64()),
        };
        let (left, right) =
            self.deeper(|roll| Ok((roll.unrounded(left)?, roll.unrounded(right)?)))?;
        Ok(match operator {
            Operator::Plus => left + right,
            Operator::Minus => left - right,
            Operator::Times => left * right,
            Operator::Over if right == 0.0 => return Err(Cause::DivisionByZero.into()),
            Operator::Over => left / right,
        })
    }

    fn compute(&mut self, sum: &Sum) -> Rolled<Amount> {
        Ok(match sum {
            Sum::Number(amount) => *amount,
            &Sum::Dice { count, sides } => {
                self.spend(count)?;
                self.fate.dice(count, sides)?.into()
            }
            &Sum::Range { low, high } => self.fate.between(low, high)?.into(),
            Sum::Variable(variable) => Amount::of(&self.captured(|roll| roll.variable(variable))?)?,
            Sum::Both(both) => {
                let (left, operator, right) = &**both;
                let (left, right) =
                    self.deeper(|roll| Ok((roll.operand(left)?, roll.operand(right)?)))?;
                left.combine(*operator, right)?
            }
        })
    }

    /// A census takes each value once, however many ways lead to it.
    fn operand(&mut self, sum: &Sum) -> Rolled<Amount> {
        if !(self.fate.is_census() && matches!(sum, Sum::Both(_))) {
            return self.compute(sum);
        }
        let key = CensusKey::Sum(sum.clone());
        let text = self.captured(|roll| roll.merged(key, &|roll| roll.write_sum(sum)))?;
        Ok(Amount::of(&text)?)
    }
}
