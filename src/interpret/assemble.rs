//! Turns checked blocks into routines.

use std::sync::Arc;

use super::Fault;
use super::affine::Linear;
use super::effect::{Cause, Outcome, Provenance};
use super::fold::fold;
use super::gate::Gate;
use super::layout::Layout;
use super::lower::{Lowering, as_written};
use super::machine::Machine;
use super::op::{Op, OpKind, Other, PlainAmount, Routine};
use super::operand::{Amount, Form, Operand, Test, for_form, for_operator};
use super::writes::Write;
use crate::ir::{Action, Block, Change, Expr, Field, Reading, Statement, Target};
use crate::limits::REPEATS;
use crate::number::{Arithmetic, Number};
use crate::vocabulary::{Quantity, Signal, Who};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Preparation {
    /// With everything that is known in advance worked out.
    Folded,
    /// Folded, and reporting each hook and branch that it enters.
    Marked,
    /// Marked, and with no short cut, so that a log can show its working.
    AsWritten,
}

/// For one fighter.
pub(super) struct Assembler<'a> {
    pub(super) layout: &'a Layout,
    pub(super) preparation: Preparation,
    /// The fighter's fields that no rule changes.
    pub(super) fixed: &'a dyn Fn(Field) -> Option<Number>,
}

/// Fits the body to the operand's form, unless a log needs the operand whole.
macro_rules! for_operand {
    ($operand:expr, $amount:ident => $body:expr) => {
        match $operand {
            Operand { form, written: None } => for_form!(form, $amount => $body),
            $amount => $body,
        }
    };
}

impl Assembler<'_> {
    pub(super) fn takes_short_cuts(&self) -> bool {
        self.preparation != Preparation::AsWritten
    }

    pub(super) fn folded(&self, expr: &Expr, cause: Cause) -> Expr {
        if !self.takes_short_cuts() {
            return expr.clone();
        }
        fold(expr, self.layout, &|reading| match (reading, cause) {
            (Reading::Field(Who::Own, field), _)
            | (Reading::Field(Who::User, field), Cause::Technique(..)) => (self.fixed)(field),
            _ => None,
        })
    }

    pub(super) fn operand(&self, expr: &Expr, cause: Cause) -> Operand {
        let expr = self.folded(expr, cause);
        if self.takes_short_cuts() {
            return Operand { form: Lowering::new(self.layout).number(&expr), written: None };
        }
        let written = Arc::new(expr);
        Operand { form: Form::Compound(as_written(written.clone())), written: Some(written) }
    }

    /// With whether it may fail.
    pub(super) fn test(&self, folded: Expr) -> (Test, bool) {
        if self.takes_short_cuts() {
            let mut lowering = Lowering::new(self.layout);
            return (lowering.test(&folded), lowering.can_fail);
        }
        let holds: Routine<bool> =
            Box::new(move |machine| Ok(machine.evaluate(&folded)?.is_true()));
        (Test::Compound(holds), true)
    }

    /// A hook, one of a technique's stages, or a test's `setup`.
    pub(super) fn whole(&self, block: &Block, cause: Cause) -> Vec<Op> {
        let ops = self.statements(block, cause);
        let mut has_let = false;
        block.walk(&mut |statement| has_let |= matches!(statement.action, Action::Let { .. }));
        if !has_let {
            return ops;
        }
        vec![call(Box::new(move |machine| {
            machine.in_frame_from(machine.locals.len(), |machine| machine.run(&ops))
        }))]
    }

    fn statements(&self, block: &Block, cause: Cause) -> Vec<Op> {
        let is_marked = self.preparation != Preparation::Folded && !block.is_empty();
        let mark = block.mark.filter(|_| is_marked).map(|mark| {
            call(simple(move |machine| {
                machine.reached.get_mut(mark).into_iter().for_each(|is| *is = true)
            }))
        });
        let statements = block.statements.iter();
        mark.into_iter().chain(statements.flat_map(|each| self.statement(each, cause))).collect()
    }

    fn statement(&self, statement: &Statement, cause: Cause) -> Vec<Op> {
        let operand = |expr| self.operand(expr, cause);
        let at = Provenance { span: statement.span.clone(), cause };
        vec![call(match statement.action {
            Action::If(ref arms, ref otherwise) => return self.branches(arms, otherwise, cause),
            Action::Assign(who, target, change, ref amount) => {
                return vec![self.assignment(
                    Write::new(who, change, at),
                    (target, change),
                    operand(amount),
                )];
            }
            Action::Repeat(ref times, ref block) => {
                repeat(at, operand(times), self.statements(block, cause))
            }
            Action::Let { slot, ref name, ref value } => {
                for_operand!(operand(value), value => bind(cause, (slot, name.clone()), value))
            }
            Action::Deal(ref amount, victim) => return vec![deal(at, operand(amount), victim)],
            Action::Perform(performed) => {
                Box::new(move |machine| machine.perform(cause, performed))
            }
            Action::Refresh => {
                simple(|machine| machine.play.refreshes |= !machine.nesting.is_performing)
            }
            Action::Adjust(quantity, operator, ref amount) => {
                for_operand!(operand(amount), amount => match operator {
                    None => adjust(at, quantity, || None, amount),
                    Some(operator) => for_operator!(
                        operator, OPERATOR => adjust(at, quantity, || Some(OPERATOR), amount)
                    ),
                })
            }
            Action::Ignore(target) => {
                let bits = self.layout.bits(target);
                simple(move |machine| {
                    machine.play.ignored |= bits;
                    machine.tell(cause, machine.play.holder(), |_| Outcome::Ignored(target));
                })
            }
            Action::Consume(status) => {
                let slot = self.layout.slot(Field::Stacks(status));
                let stacks = (status, slot.cell, slot.bit);
                simple(move |machine| machine.consume(cause, stacks))
            }
            Action::Vanish => simple(move |machine| vanish(machine, cause)),
            Action::Signal(signal) => simple(move |machine| give(machine, cause, signal)),
        })]
    }

    fn assignment(&self, write: Write, (target, change): (Target, Change), amount: Operand) -> Op {
        let (Target::Field(field), true) =
            (target, self.takes_short_cuts() && change != Change::SetAtOnce)
        else {
            let slots: Box<[_]> = self.layout.slots(target).collect();
            let is_tag = matches!(target, Target::Tag(_));
            return call(Box::new(move |machine| {
                machine.assign(&write, (&slots, is_tag), &amount)
            }));
        };
        let slot = self.layout.slot(field);
        if slot.given_now.is_some() {
            return call(Box::new(move |machine| {
                let amount = amount.rounded(machine)?;
                machine.write_watched(&write, &slot, amount, None)
            }));
        }
        if let Some(plain) = plain(&amount) {
            return Op(OpKind::Write(plain.rounded, slot, write));
        }
        call(for_form!(amount.form, amount => Box::new(move |machine| {
            let amount = amount.rounded(machine)?;
            machine.write(&write, &slot, amount)
        })))
    }

    fn branches(&self, arms: &[(Expr, Block)], otherwise: &Block, cause: Cause) -> Vec<Op> {
        let mut open = Vec::new();
        let mut otherwise = otherwise;
        for (test, block) in arms {
            let test = self.folded(test, cause);
            match test.constant().map(Number::is_true) {
                Some(true) => {
                    otherwise = block;
                    break;
                }
                Some(false) => {}
                None => open.push((self.test(test).0, self.statements(block, cause))),
            }
        }
        // From the last arm to the first, so that each knows how much to jump over.
        let mut backwards = Vec::from_iter(self.statements(otherwise, cause).into_iter().rev());
        for (test, mut then) in open.into_iter().rev() {
            if !backwards.is_empty() {
                then.push(unless(Test::Gate(Gate::SHUT), backwards.len()));
            }
            let guard = unless(test, then.len());
            backwards.extend(then.into_iter().rev().chain([guard]));
        }
        backwards.into_iter().rev().collect()
    }
}

fn call(routine: Routine) -> Op {
    Op(OpKind::Other(Other::Call(routine)))
}

fn unless(test: Test, length: usize) -> Op {
    Op(OpKind::Other(Other::Unless(test, length)))
}

fn plain(amount: &Operand) -> Option<PlainAmount> {
    match &amount.form {
        Form::Whole(linear) => Some(PlainAmount { rounded: *linear, exact: None }),
        Form::Constant(constant) => {
            let rounded = Linear { offset: constant.rounded.try_into().ok()?, ..Linear::ZERO };
            Some(PlainAmount { rounded, exact: Some(constant.exact) })
        }
        _ => None,
    }
}

/// What cannot fail.
fn simple(run: impl Fn(&mut Machine<'_>) + Send + Sync + 'static) -> Routine {
    Box::new(move |machine| {
        run(machine);
        Ok(())
    })
}

fn repeat(at: Provenance, times: Operand, once: Vec<Op>) -> Routine {
    Box::new(move |machine| {
        let explained = times.explained(machine)?;
        let times = times.rounded(machine)?.max(0);
        if times > REPEATS {
            return Err(Fault::too_many_repeats(&at.span));
        }
        if let Some(explained) = explained {
            let (working, exact) = *explained;
            let holder = machine.play.holder();
            machine.tell(at.cause, holder, |_| Outcome::Repeated { working, exact, times });
        }
        machine.chores += times as u64;
        (0..times).try_for_each(|_| machine.run(&once))
    })
}

fn bind(cause: Cause, (slot, name): (usize, String), value: impl Amount) -> Routine {
    Box::new(move |machine| {
        if let Some(explained) = value.explained(machine)? {
            let ((working, value), name) = (*explained, name.clone());
            machine.tell(cause, machine.play.holder(), |_| Outcome::Bound { name, working, value });
        }
        let value = value.exact(machine)?;
        machine.locals.truncate(machine.base + slot);
        machine.locals.push(value);
        Ok(())
    })
}

fn deal(at: Provenance, amount: Operand, victim: Option<Who>) -> Op {
    call(match (at.cause, victim, amount) {
        (Cause::Status(..), _, amount) => {
            let victim = victim.unwrap_or(Who::Opponent);
            for_operand!(amount, amount => {
                Box::new(move |machine| machine.hook_hit(&at, &amount, victim))
            })
        }
        (_, None, amount @ Operand { written: None, .. }) => match plain(&amount) {
            Some(plain) => return Op(OpKind::Hit(plain, at)),
            None => {
                for_form!(amount.form, amount => Box::new(move |machine| machine.hit(&at, &amount)))
            }
        },
        (.., amount) => Box::new(move |machine| machine.deal(&at, &amount, victim)),
    })
}

/// The operator is given by a closure, so that each is compiled in.
fn adjust(
    at: Provenance,
    quantity: Quantity,
    operator: impl Fn() -> Option<Arithmetic> + Send + Sync + 'static,
    amount: impl Amount,
) -> Routine {
    Box::new(move |machine| {
        let explained = amount.explained(machine)?;
        let amount = amount.exact(machine)?;
        let (before, operator) = (machine.in_flight, operator());
        let after = operator.map_or(Ok(amount), |operator| before.apply(operator, amount));
        let after = after.map_err(|error| Fault::math(error, &at.span))?;
        machine.in_flight = after;
        if let Some(explained) = explained {
            let outcome =
                Outcome::Adjusted { quantity, operator, working: explained.0, before, after };
            machine.tell(at.cause, machine.play.holder(), |_| outcome);
        }
        Ok(())
    })
}

fn vanish(machine: &mut Machine<'_>, cause: Cause) {
    machine.play.vanished = true;
    // A performed technique has a play of its own, which is thrown away.
    if !machine.nesting.is_performing {
        let holder = machine.play.holder();
        machine.tell(cause, holder, |machine| Outcome::Vanished(machine.play.technique()));
    }
}

fn give(machine: &mut Machine<'_>, cause: Cause, signal: Signal) {
    let play = &mut machine.play;
    match signal {
        Signal::Swap => play.aim_at(play.target().other()),
        Signal::Wait => play.waits = true,
        Signal::Negate | Signal::Cancel | Signal::Skip => play.stopped = true,
    }
    machine.tell(cause, machine.play.holder(), move |_| Outcome::Signalled(signal));
}
