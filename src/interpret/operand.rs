//! The forms that an expression takes, and how a routine is fitted to each.

use std::sync::Arc;

use super::affine::Linear;
use super::gate::Gate;
use super::machine::Machine;
use super::op::Routine;
use super::table::Table;
use super::{Fault, Working};
use crate::ir::Expr;
use crate::number::Number;
use crate::vocabulary::Rounding;

/// The working and the unrounded value, if a log is listening.
pub(crate) type Explained = Option<Box<(Working, Number)>>;

/// What gives a number, as things stand in a battle.
pub(crate) trait Amount: Send + Sync + 'static {
    fn exact(&self, machine: &mut Machine<'_>) -> Result<Number, Fault>;

    /// Held to a size that is past every limit, but safe to add.
    #[inline(always)]
    fn rounded(&self, machine: &mut Machine<'_>) -> Result<i64, Fault> {
        Ok(safely_rounded(self.exact(machine)?, machine.rounding))
    }

    #[inline(always)]
    fn explained(&self, _: &mut Machine<'_>) -> Result<Explained, Fault> {
        Ok(None)
    }
}

#[inline(always)]
pub(super) fn safely_rounded(number: Number, rounding: Rounding) -> i64 {
    rounding.apply(number).clamp(-1 << 62, 1 << 62)
}

#[repr(u8)]
pub(super) enum Form {
    Constant(Constant),
    /// With a divisor of 1.
    Whole(Linear<1>),
    Fraction(Linear<2>),
    Table(Table),
    InFlight(InFlight),
    Local(Local),
    Compound(Routine<Number>),
}

/// Compiles the body once for each form, so that a routine made in it reads its amount in line.
macro_rules! for_form {
    ($form:expr, $amount:ident => $body:expr) => {
        match $form {
            Form::Constant($amount) => $body,
            Form::Whole($amount) => $body,
            Form::Fraction($amount) => $body,
            Form::Table($amount) => $body,
            Form::InFlight($amount) => $body,
            Form::Local($amount) => $body,
            Form::Compound($amount) => $body,
        }
    };
}

/// Likewise once for each operator, which the body has as a constant.
macro_rules! for_operator {
    ($operator:expr, $name:ident => $body:expr) => {
        for_operator!($operator, $name => $body, Add Subtract Multiply Divide)
    };
    ($operator:expr, $name:ident => $body:expr, $($variant:ident)*) => {
        match $operator {
            $(Arithmetic::$variant => {
                const $name: Arithmetic = Arithmetic::$variant;
                $body
            })*
        }
    };
}
pub(super) use {for_form, for_operator};

pub(super) struct Constant {
    pub(super) exact: Number,
    pub(super) rounded: i64,
}

/// `damage` or `amount`.
pub(super) struct InFlight;

/// A `let`, or a fn's argument.
pub(super) struct Local(pub(super) usize);

impl Amount for Constant {
    #[inline(always)]
    fn exact(&self, _: &mut Machine<'_>) -> Result<Number, Fault> {
        Ok(self.exact)
    }

    #[inline(always)]
    fn rounded(&self, _: &mut Machine<'_>) -> Result<i64, Fault> {
        Ok(self.rounded)
    }
}

impl Amount for Linear<1> {
    #[inline(always)]
    fn exact(&self, machine: &mut Machine<'_>) -> Result<Number, Fault> {
        self.rounded(machine).map(Number::whole)
    }

    #[inline(always)]
    fn rounded(&self, machine: &mut Machine<'_>) -> Result<i64, Fault> {
        Ok(self.numerator(&machine.fighters, &machine.play.roles))
    }
}

impl Amount for Linear<2> {
    #[inline(always)]
    fn exact(&self, machine: &mut Machine<'_>) -> Result<Number, Fault> {
        let numerator = self.numerator(&machine.fighters, &machine.play.roles);
        Ok(Number::fraction(numerator, self.divisor.into()))
    }

    #[inline(always)]
    fn rounded(&self, machine: &mut Machine<'_>) -> Result<i64, Fault> {
        Ok(machine.rounding.apply(self.exact(machine)?))
    }
}

impl Amount for InFlight {
    #[inline(always)]
    fn exact(&self, machine: &mut Machine<'_>) -> Result<Number, Fault> {
        Ok(machine.in_flight)
    }
}

impl Amount for Local {
    #[inline(always)]
    fn exact(&self, machine: &mut Machine<'_>) -> Result<Number, Fault> {
        Ok(machine.locals[machine.base + self.0])
    }
}

impl Amount for Routine<Number> {
    #[inline(always)]
    fn exact(&self, machine: &mut Machine<'_>) -> Result<Number, Fault> {
        self(machine)
    }
}

/// An amount in any form.
pub(crate) struct Operand {
    pub(super) form: Form,
    /// What a log shows the working of.
    pub(super) written: Option<Arc<Expr>>,
}

impl Amount for Operand {
    #[inline(always)]
    fn exact(&self, machine: &mut Machine<'_>) -> Result<Number, Fault> {
        match &self.form {
            Form::Constant(constant) => Ok(constant.exact),
            Form::Whole(sum) => sum.exact(machine),
            Form::Table(table) => table.exact(machine),
            form => form.exact(machine),
        }
    }

    #[inline(always)]
    fn rounded(&self, machine: &mut Machine<'_>) -> Result<i64, Fault> {
        match &self.form {
            Form::Constant(constant) => Ok(constant.rounded),
            Form::Whole(sum) => sum.rounded(machine),
            Form::Table(table) => table.rounded(machine),
            form => form.rounded(machine),
        }
    }

    #[inline(always)]
    fn explained(&self, machine: &mut Machine<'_>) -> Result<Explained, Fault> {
        match &self.written {
            Some(written) if machine.explains => machine.explain(written),
            _ => Ok(None),
        }
    }
}

impl Amount for Form {
    #[inline(never)]
    fn exact(&self, machine: &mut Machine<'_>) -> Result<Number, Fault> {
        for_form!(self, amount => amount.exact(machine))
    }

    #[inline(never)]
    fn rounded(&self, machine: &mut Machine<'_>) -> Result<i64, Fault> {
        for_form!(self, amount => amount.rounded(machine))
    }
}

pub(crate) enum Test {
    Gate(Gate),
    /// `or` if the truth is true, and `and` if it is false.
    UntilOneIs(bool, Box<[Test]>),
    Compound(Routine<bool>),
}

impl Test {
    #[inline(always)]
    pub(crate) fn holds(&self, machine: &mut Machine<'_>) -> Result<bool, Fault> {
        match self {
            Test::Gate(gate) => Ok(gate.passes(&machine.fighters, &machine.play.roles)),
            Test::UntilOneIs(truth, tests) => until_one_is(*truth, tests, machine),
            Test::Compound(routine) => routine(machine),
        }
    }
}

fn until_one_is(truth: bool, tests: &[Test], machine: &mut Machine<'_>) -> Result<bool, Fault> {
    for test in tests {
        if test.holds(machine)? == truth {
            return Ok(truth);
        }
    }
    Ok(!truth)
}
