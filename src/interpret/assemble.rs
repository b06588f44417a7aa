//! Turns checked blocks into operations.

use std::sync::Arc;

use super::effect::{Cause, Provenance};
use super::fold::fold;
use super::gate::Gate;
use super::layout::Layout;
use super::lower::{Lowering, as_written};
use super::op::{Op, OpKind, PlainAmount, Routine};
use super::operand::{Amount, Form, Operand, Test, for_form, for_operator};
use super::statements::{adjust, bind, consume, give, ignore, repeat, vanish};
use super::writes::Write;
use crate::ir::{Action, Block, Change, Expr, Field, Reading, Statement, Target};
use crate::number::{Arithmetic, Number};
use crate::vocabulary::Who;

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
        vec![Op::call(move |machine| {
            machine.in_frame_from(machine.locals.len(), |machine| machine.run(&ops))
        })]
    }

    fn statements(&self, block: &Block, cause: Cause) -> Vec<Op> {
        let is_marked = self.preparation != Preparation::Folded && !block.is_empty();
        let mark = block.mark.filter(|_| is_marked).map(|mark| {
            Op::infallible(move |machine| {
                if let Some(is_reached) = machine.reached.get_mut(mark) {
                    *is_reached = true;
                }
            })
        });
        let statements = block.statements.iter();
        mark.into_iter().chain(statements.flat_map(|each| self.statement(each, cause))).collect()
    }

    fn statement(&self, statement: &Statement, cause: Cause) -> Vec<Op> {
        let operand = |expr| self.operand(expr, cause);
        let at = Provenance { span: statement.span.clone(), cause };
        let op = match statement.action {
            Action::If(ref arms, ref otherwise) => return self.branches(arms, otherwise, cause),
            Action::Assign(who, target, change, ref amount) => {
                self.assignment(Write::new(who, change, at), target, operand(amount))
            }
            Action::Repeat(ref times, ref block) => {
                repeat(at, operand(times), self.statements(block, cause))
            }
            Action::Let { slot, ref name, ref value } => {
                for_operand!(operand(value), value => bind(cause, (slot, name.clone()), value))
            }
            Action::Deal(ref amount, victim) => deal(at, operand(amount), victim),
            Action::Perform(performed) => {
                Op::call(move |machine| machine.perform(cause, performed))
            }
            Action::Refresh => {
                Op::infallible(|machine| machine.play.refreshes |= !machine.nesting.is_performing)
            }
            Action::Adjust(quantity, operator, ref amount) => {
                for_operand!(operand(amount), amount => match operator {
                    None => adjust(at, quantity, || None, amount),
                    Some(operator) => for_operator!(
                        operator, OPERATOR => adjust(at, quantity, || Some(OPERATOR), amount)
                    ),
                })
            }
            Action::Ignore(target) => ignore(cause, target, self.layout.bits(target)),
            Action::Consume(status) => {
                consume(cause, status, self.layout.slot(Field::Stacks(status)))
            }
            Action::Vanish => vanish(cause),
            Action::Signal(signal) => give(cause, signal),
        };
        vec![op]
    }

    fn assignment(&self, write: Write, target: Target, amount: Operand) -> Op {
        let slot = match target {
            Target::Field(field)
                if self.takes_short_cuts() && write.change != Change::SetAtOnce =>
            {
                self.layout.slot(field)
            }
            _ => {
                let slots: Box<[_]> = self.layout.slots(target).collect();
                let is_tag = matches!(target, Target::Tag(_));
                return Op::call(move |machine| machine.assign(&write, (&slots, is_tag), &amount));
            }
        };
        if slot.given_now.is_some() {
            return Op::call(move |machine| {
                let amount = amount.rounded(machine)?;
                machine.write_watched(&write, &slot, amount, None)
            });
        }
        if let Some(plain) = PlainAmount::of(&amount.form) {
            return Op(OpKind::Write(plain.rounded, slot, write));
        }
        for_form!(amount.form, amount => Op::call(move |machine| {
            let amount = amount.rounded(machine)?;
            machine.write(&write, &slot, amount)
        }))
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
                then.push(Op::unless(Test::Gate(Gate::SHUT), backwards.len()));
            }
            let guard = Op::unless(test, then.len());
            backwards.extend(then.into_iter().rev().chain([guard]));
        }
        backwards.into_iter().rev().collect()
    }
}

fn deal(at: Provenance, amount: Operand, victim: Option<Who>) -> Op {
    match (at.cause, victim, amount) {
        (Cause::Status(..), _, amount) => {
            let victim = victim.unwrap_or(Who::Opponent);
            for_operand!(amount, amount => {
                Op::call(move |machine| machine.hook_hit(&at, &amount, victim))
            })
        }
        (_, None, Operand { form, written: None }) => match PlainAmount::of(&form) {
            Some(plain) => Op(OpKind::Hit(plain, at)),
            None => for_form!(form, amount => Op::call(move |machine| machine.hit(&at, &amount))),
        },
        (.., amount) => Op::call(move |machine| machine.deal(&at, &amount, victim)),
    }
}
