//! Prepared statements, and the loop that runs them.
//!
//! A processor guesses a two-way branch far better than a jump through a table, so the loop tells
//! only the commonest statements apart. Each of the others is a routine, fitted to its amount.

use super::Fault;
use super::affine::Linear;
use super::effect::Provenance;
use super::layout::Slot;
use super::machine::Machine;
use super::operand::{Amount, Form, Test};
use super::writes::Write;
use crate::number::Number;

/// One of a fixed set of small functions, and the numbers that it works with.
pub(crate) type Routine<T> = Box<dyn Fn(&mut Machine<'_>) -> Result<T, Fault> + Send + Sync>;

pub(crate) type Code = Box<[Op]>;

pub(crate) struct Op(pub(super) OpKind);

#[repr(u8)]
pub(super) enum OpKind {
    Write(Linear, Slot, Write),
    Hit(PlainAmount, Provenance),
    Other(Other),
}

/// Apart from the rest, since four cases together would be told apart by a table.
pub(super) enum Other {
    /// Jumps over this many operations unless the test holds.
    Unless(Test, usize),
    Call(Routine<()>),
}

impl Op {
    pub(super) fn call(
        routine: impl Fn(&mut Machine<'_>) -> Result<(), Fault> + Send + Sync + 'static,
    ) -> Op {
        Op(OpKind::Other(Other::Call(Box::new(routine))))
    }

    pub(super) fn infallible(run: impl Fn(&mut Machine<'_>) + Send + Sync + 'static) -> Op {
        Op::call(move |machine| {
            run(machine);
            Ok(())
        })
    }

    pub(super) fn unless(test: Test, length: usize) -> Op {
        Op(OpKind::Other(Other::Unless(test, length)))
    }
}

/// A constant or a whole multiple of a cell, which are read alike so as to need no branch.
pub(super) struct PlainAmount {
    pub(super) rounded: Linear,
    /// Of a constant.
    exact: Option<Number>,
}

impl PlainAmount {
    pub(super) fn of(form: &Form) -> Option<PlainAmount> {
        match form {
            Form::Whole(linear) => Some(PlainAmount { rounded: *linear, exact: None }),
            Form::Constant(constant) => {
                let rounded = Linear { offset: constant.rounded.try_into().ok()?, ..Linear::ZERO };
                Some(PlainAmount { rounded, exact: Some(constant.exact) })
            }
            _ => None,
        }
    }
}

impl Amount for PlainAmount {
    #[inline(always)]
    fn exact(&self, machine: &mut Machine<'_>) -> Result<Number, Fault> {
        Ok(self.exact.unwrap_or(self.rounded.exact(machine)?))
    }

    #[inline(always)]
    fn rounded(&self, machine: &mut Machine<'_>) -> Result<i64, Fault> {
        self.rounded.rounded(machine)
    }
}

impl Machine<'_> {
    #[inline(never)]
    pub(crate) fn run(&mut self, ops: &[Op]) -> Result<(), Fault> {
        self.execute::<true>(ops)
    }

    /// A hook's hits are routines, and saying so keeps hits out of its copy of this loop.
    #[inline(always)]
    pub(super) fn execute<const MAY_HIT: bool>(&mut self, mut ops: &[Op]) -> Result<(), Fault> {
        while let [Op(op), rest @ ..] = ops {
            ops = rest;
            match op {
                OpKind::Write(amount, slot, write) => {
                    let amount = amount.rounded(self)?;
                    self.write(write, slot, amount)?
                }
                OpKind::Hit(amount, at) if MAY_HIT => self.hit(at, amount)?,
                OpKind::Hit(..) => {}
                OpKind::Other(Other::Call(routine)) => routine(self)?,
                OpKind::Other(Other::Unless(test, length)) => {
                    if !test.holds(self)? {
                        ops = &ops[*length..];
                    }
                }
            }
        }
        Ok(())
    }
}
