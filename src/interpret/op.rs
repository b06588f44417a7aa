//! Blocks as flat runs of operations with forward jumps.

use super::effect::Cause;
use super::fold::fold;
use super::formula::Formula;
use super::layout::{Layout, Slot};
use super::operand::{Operand, Test};
use super::play::Predecided;
use crate::ir::{Action, Block, Change, Expr, Field, Performed, Reading, Statement, Target};
use crate::limits::REPEATS;
use crate::number::{Arithmetic, Number};
use crate::source::Span;
use crate::vocabulary::{Quantity, Signal, Who};

/// The most operations that a `repeat` with a known count is written out as.
const MOST_WRITTEN_OUT: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Preparation {
    /// With everything that is known in advance worked out.
    Folded,
    /// Folded, and reporting each hook and branch that it enters.
    Marked,
    /// Marked and not folded, so that a log can show its working.
    AsWritten,
}

pub(crate) struct Op {
    pub(super) kind: OpKind,
    /// Needed only for logs and faults, so kept out of the way.
    pub(super) provenance: Box<Provenance>,
}

pub(super) struct Provenance {
    pub(super) span: Span,
    pub(super) cause: Cause,
    pub(super) name: Option<String>,
}

#[repr(u8)]
pub(super) enum OpKind {
    Write(Who, Slot, Change, Operand),
    Deal(Operand),
    Adjust(Quantity, Option<Arithmetic>, Operand),
    Let(usize, Operand),
    /// Jumps over this many operations unless the test holds.
    Unless(Test, usize),

    Ignore(Target, u64),
    Consume(Slot),
    Mark(usize),
    Vanish,
    Signal(Signal),
    Chain(Box<Link>),
}

/// What may set off more than itself. These run out of line, so that rules with none lose nothing.
pub(super) enum Link {
    /// An assignment to a tag, by `:=`, or to a field whose change has consequences.
    Assign(Who, Target, Change, Operand),
    /// A technique's hit on a named fighter.
    DealTo(Who, Operand),
    HookHit(Who, Operand),
    Perform(Performed),
    Refresh,
    Repeat(Operand, Box<[Op]>),
}

/// Turns checked code into operations, for one fighter.
pub(super) struct Assembler<'a> {
    pub(super) layout: &'a Layout,
    pub(super) preparation: Preparation,
    /// The fighter's fields that no rule changes.
    pub(super) fixed: &'a dyn Fn(Field) -> Option<Number>,
}

impl Assembler<'_> {
    pub(super) fn folded(&self, expr: &Expr, cause: Cause) -> Expr {
        if self.preparation == Preparation::AsWritten {
            return expr.clone();
        }
        fold(expr, &|reading| match (reading, cause) {
            (Reading::Field(Who::Own, field), _)
            | (Reading::Field(Who::User, field), Cause::Technique(..)) => (self.fixed)(field),
            _ => None,
        })
    }

    pub(super) fn operand(&self, expr: &Expr, cause: Cause) -> Operand {
        match self.preparation {
            Preparation::AsWritten => Operand::Formula(Formula::as_written(expr.clone())),
            _ => Operand::quickest(self.folded(expr, cause), self.layout),
        }
    }

    pub(super) fn test(&self, folded: Expr) -> Test {
        match self.preparation {
            Preparation::AsWritten => Test::Formula(Formula::as_written(folded)),
            _ => Test::quickest(folded, self.layout),
        }
    }

    pub(super) fn block(&self, block: &Block, cause: Cause, ops: &mut Vec<Op>) {
        if let (Some(mark), Some(first), false) =
            (block.mark, block.statements.first(), self.preparation == Preparation::Folded)
        {
            ops.push(op(OpKind::Mark(mark), first, cause));
        }
        block.statements.iter().for_each(|statement| self.statement(statement, cause, ops));
    }

    /// One of a technique's blocks. What is sure to be decided goes into `predecided` instead.
    pub(super) fn stage(
        &self,
        block: &Block,
        cause: Cause,
        ops: &mut Vec<Op>,
        predecided: &mut Predecided,
    ) {
        if self.preparation != Preparation::Folded {
            return self.block(block, cause, ops);
        }
        for statement in &block.statements {
            match statement.action {
                Action::Vanish => predecided.vanishes = true,
                Action::Ignore(target) if ops.is_empty() => {
                    predecided.ignored |= self.layout.bits(target)
                }
                _ => self.statement(statement, cause, ops),
            }
        }
    }

    fn statement(&self, statement: &Statement, cause: Cause, ops: &mut Vec<Op>) {
        let operand = |expr| self.operand(expr, cause);
        let kind = match &statement.action {
            Action::If(arms, otherwise) => {
                return self.branches(arms, otherwise, statement, cause, ops);
            }
            Action::Assign(who, target, change, amount) => match *target {
                Target::Field(field)
                    if *change != Change::SetAtOnce && !self.layout.has_consequences(field) =>
                {
                    OpKind::Write(*who, self.layout.slot(field), *change, operand(amount))
                }
                _ => chain(Link::Assign(*who, *target, *change, operand(amount))),
            },
            Action::Repeat(times, block) => {
                let mut once = Vec::new();
                self.block(block, cause, &mut once);
                let known = self
                    .folded(times, cause)
                    .constant()
                    .map(|times| self.layout.rounding.apply(times).max(0));
                let is_short = |times: &i64| {
                    *times <= REPEATS && *times as usize * once.len() <= MOST_WRITTEN_OUT
                };
                match known
                    .filter(|times| self.preparation != Preparation::AsWritten && is_short(times))
                {
                    Some(times) => return (0..times).for_each(|_| self.block(block, cause, ops)),
                    None => chain(Link::Repeat(operand(times), once.into())),
                }
            }
            Action::Let { slot, value, .. } => OpKind::Let(*slot, operand(value)),
            Action::Deal(amount, victim) => match (cause, victim) {
                (Cause::Status(..), _) => {
                    chain(Link::HookHit(victim.unwrap_or(Who::Opponent), operand(amount)))
                }
                (_, Some(victim)) => chain(Link::DealTo(*victim, operand(amount))),
                (_, None) => OpKind::Deal(operand(amount)),
            },
            Action::Perform(performed) => chain(Link::Perform(*performed)),
            Action::Refresh => chain(Link::Refresh),
            Action::Adjust(quantity, operator, amount) => {
                OpKind::Adjust(*quantity, *operator, operand(amount))
            }
            Action::Ignore(target) => OpKind::Ignore(*target, self.layout.bits(*target)),
            Action::Consume(status) => OpKind::Consume(self.layout.slot(Field::Stacks(*status))),
            Action::Vanish => OpKind::Vanish,
            Action::Signal(signal) => OpKind::Signal(*signal),
        };
        ops.push(op(kind, statement, cause));
    }

    fn branches<'b>(
        &self,
        arms: &'b [(Expr, Block)],
        mut otherwise: &'b Block,
        whole: &Statement,
        cause: Cause,
        ops: &mut Vec<Op>,
    ) {
        let mut exits = Vec::new();
        for (index, (test, block)) in arms.iter().enumerate() {
            let test = self.folded(test, cause);
            match test.constant().map(Number::is_true) {
                Some(true) => {
                    otherwise = block;
                    break;
                }
                Some(false) => continue,
                None => {}
            }
            let guard = ops.len();
            ops.push(op(jump(0), whole, cause));
            self.block(block, cause, ops);
            if index + 1 < arms.len() || !otherwise.is_empty() {
                exits.push(ops.len());
                ops.push(op(jump(0), whole, cause));
            }
            ops[guard].kind = OpKind::Unless(self.test(test), ops.len() - guard - 1);
        }
        self.block(otherwise, cause, ops);
        for exit in exits {
            ops[exit].kind = jump(ops.len() - exit - 1);
        }
    }
}

fn jump(length: usize) -> OpKind {
    OpKind::Unless(Test::NEVER, length)
}

fn chain(link: Link) -> OpKind {
    OpKind::Chain(Box::new(link))
}

fn op(kind: OpKind, statement: &Statement, cause: Cause) -> Op {
    let name = match &statement.action {
        Action::Let { name, .. } => Some(name.clone()),
        _ => None,
    };
    Op { kind, provenance: Box::new(Provenance { span: statement.span.clone(), cause, name }) }
}
