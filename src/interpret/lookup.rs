//! The value of an operand or a test, as things stand in a battle.

use super::effect::Observer;
use super::evaluate::Evaluator;
use super::formula::Formula;
use super::machine::Machine;
use super::operand::{Operand, Test, safely_rounded};
use super::readings::View;
use super::state::Shape;
use super::{Fault, Play, Working};
use crate::ir::Reading;
use crate::number::Number;

/// Borrows only what a view needs, and leaves the machine's locals free.
macro_rules! view {
    ($machine:ident, $play:ident) => {
        View {
            fighters: &$machine.fighters,
            layout: &$machine.programs[0].layout,
            play: $play,
            in_flight: &$machine.in_flight,
        }
    };
}

impl<S: Shape, O: Observer> Machine<'_, S, O> {
    fn evaluator<'s>(
        &'s mut self,
        play: &'s Play,
    ) -> Evaluator<'s, impl Fn(Reading) -> Option<Number> + 's> {
        let view = view!(self, play);
        Evaluator {
            read: move |reading| view.read(reading),
            locals: &mut self.locals,
            base: self.base,
        }
    }

    #[inline(always)]
    fn work_out(&mut self, formula: &Formula, play: &Play) -> Result<Number, Fault> {
        match view!(self, play).look_up(&formula.table) {
            Some(value) => Ok(value),
            None => self.step_through(formula, play),
        }
    }

    #[cold]
    #[inline(never)]
    fn step_through(&mut self, formula: &Formula, play: &Play) -> Result<Number, Fault> {
        self.chores += 1;
        let lets = |slot| self.locals.get(self.base + slot).copied();
        match formula.run(&view!(self, play), lets, &mut self.kept) {
            Some(value) => Ok(value),
            None => self.work_out_as_written(formula, play),
        }
    }

    #[cold]
    #[inline(never)]
    fn work_out_as_written(&mut self, formula: &Formula, play: &Play) -> Result<Number, Fault> {
        self.evaluator(play).value(&formula.written)
    }

    #[inline(always)]
    pub(crate) fn value(&mut self, operand: &Operand, play: &Play) -> Result<Number, Fault> {
        match operand {
            Operand::Constant { exact, .. } => Ok(*exact),
            Operand::Whole(linear) | Operand::Fraction(linear) => {
                Ok(view!(self, play).exactly(linear))
            }
            Operand::Formula(formula) => self.work_out(formula, play),
        }
    }

    /// Rounded, and held to a size that is past every limit but safe to add.
    #[inline(always)]
    pub(crate) fn rounded(&mut self, operand: &Operand, play: &Play) -> Result<i64, Fault> {
        match operand {
            Operand::Constant { rounded: linear, .. } | Operand::Whole(linear) => {
                Ok(view!(self, play).numerator(linear))
            }
            Operand::Fraction(linear) => Ok(self.rounding.apply(view!(self, play).exactly(linear))),
            Operand::Formula(formula) => {
                Ok(safely_rounded(self.work_out(formula, play)?, self.rounding))
            }
        }
    }

    #[inline(always)]
    pub(crate) fn holds(&mut self, test: &Test, play: &Play) -> Result<bool, Fault> {
        match test {
            Test::OneCell(linear, passing) => {
                Ok(passing.contains(view!(self, play).numerator(linear)))
            }
            Test::TwoCells(linear, passing) => {
                Ok(passing.contains(view!(self, play).numerator(linear)))
            }
            Test::Formula(formula) => Ok(self.work_out(formula, play)?.is_true()),
        }
    }

    /// The operand's working and exact value, if anyone is listening.
    #[inline(always)]
    pub(crate) fn explain(
        &mut self,
        operand: &Operand,
        play: &Play,
    ) -> Result<Option<(Working, Number)>, Fault> {
        if !O::EXPLAINS {
            return Ok(None);
        }
        let exact = self.value(operand, play)?;
        let working = match operand {
            Operand::Formula(formula) => self.evaluator(play).explain(&formula.written)?,
            _ => Working::Number(exact),
        };
        Ok(Some((working, exact)))
    }
}
