//! The statements that set off more: gains that meet hooks, hooks' hits, and performances.
//!
//! None of the three can happen inside another of its own kind, so every step ends.

use super::effect::{Cause, Observer, Outcome};
use super::layout::Slot;
use super::machine::Machine;
use super::op::{Link, Op};
use super::operand::{Operand, safely_rounded};
use super::state::{Cell, Seat, Shape};
use super::{Fault, Play, Working};
use crate::ir::{Change, Performed, Target};
use crate::number::Number;
use crate::vocabulary::{Hook, Who};

/// Which of them are under way.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    pub(super) is_in_hook_hit: bool,
    is_gaining: bool,
    pub(super) is_performing: bool,
}

/// A change that is about to be made to one number.
pub(super) struct Assignment {
    pub(super) change: Change,
    pub(super) amount: i64,
    /// The working and the unrounded amount, if anyone is listening.
    pub(super) explained: Option<(Working, Number)>,
}

impl Assignment {
    fn rise(&self, before: i32) -> i64 {
        match self.change {
            Change::Set | Change::SetAtOnce => self.amount - i64::from(before),
            Change::Add => self.amount,
            Change::Subtract => -self.amount,
        }
    }
}

impl<'a, S: Shape, O: Observer> Machine<'a, S, O> {
    #[cold]
    #[inline(never)]
    pub(super) fn follow(
        &mut self,
        op: &'a Op,
        link: &'a Link,
        play: &mut Play,
    ) -> Result<(), Fault> {
        let holder = play.holder();
        match link {
            Link::Assign(who, target, change, amount) => {
                self.assign(op, (*who, *target, *change), amount, play)
            }
            Link::DealTo(victim, amount) => {
                let mut turned = *play;
                turned.aim_at(play.seat(*victim));
                self.strike(op, amount, play, &mut turned)
            }
            Link::HookHit(..) if self.nesting.is_in_hook_hit => Ok(()),
            Link::HookHit(victim, amount) => {
                let mut own = Play::free(holder, play.seat(*victim), None);
                let dealt = self.fighters[holder].get(Cell::DEALT);
                let nesting = Nesting { is_in_hook_hit: true, ..self.nesting };
                self.nested(nesting, |machine| machine.strike(op, amount, play, &mut own))?;
                self.fighters[holder].set(Cell::DEALT, dealt);
                Ok(())
            }
            Link::Perform(_) | Link::Refresh if self.nesting.is_performing => Ok(()),
            Link::Perform(performed) => self.perform(op, *performed, holder, play),
            Link::Refresh => {
                play.refreshes = true;
                Ok(())
            }
        }
    }

    /// Whatever was in flight outside is as it was afterwards.
    fn nested<T>(
        &mut self,
        nesting: Nesting,
        run: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let outside = (std::mem::replace(&mut self.nesting, nesting), self.in_flight);
        let result = run(self);
        (self.nesting, self.in_flight) = outside;
        result
    }

    /// A hit whose amount is worked out as `written` sees things, and whose hooks see `play`.
    fn strike(
        &mut self,
        op: &'a Op,
        amount: &Operand,
        written: &Play,
        play: &mut Play,
    ) -> Result<(), Fault> {
        self.set_out(op, amount, written, play.target())?;
        self.in_flight = self.value(amount, written)?;
        match self.through_hooks(play)? {
            Some(landed) => self.land(op, landed, play),
            None => Ok(()),
        }
    }

    fn perform(
        &mut self,
        op: &Op,
        performed: Performed,
        user: Seat,
        play: &Play,
    ) -> Result<(), Fault> {
        let program = self.programs[user];
        let technique = match performed {
            Performed::Named(technique) => Some(technique),
            Performed::Previous(who) => {
                self.fighters[play.seat(who)].previous_in(program.layout.previous)
            }
        };
        let Some(technique) = technique else { return Ok(()) };
        self.tell(op, user, || Outcome::Performed(technique));
        let code = &program.techniques[technique];
        let mut own = Play::free(user, user.other_if(code.at_opponent), Some(technique));
        own.decide(code.foregone);
        let dealt = self.fighters[user].get(Cell::DEALT);
        self.fighters[user].clear_dealt();
        self.nested(Nesting { is_performing: true, ..self.nesting }, |machine| {
            machine.in_own_frame(|machine| machine.run(&code.ops, &mut own))
        })?;
        self.fighters[user].set(Cell::DEALT, dealt);
        Ok(())
    }

    fn assign(
        &mut self,
        op: &'a Op,
        (who, target, change): (Who, Target, Change),
        amount: &Operand,
        play: &Play,
    ) -> Result<(), Fault> {
        let explained = self.explain(amount, play)?;
        let amount = self.rounded(amount, play)?;
        let seat = play.seat(who);
        for slot in self.programs[seat].layout.slots(target) {
            if change == Change::SetAtOnce {
                self.set_at_once[seat] |= 1 << slot.cell.0;
            }
            let assignment = Assignment { change, amount, explained: explained.clone() };
            let before = self.fighters[seat].get(slot.cell);
            // A tag has many statuses, and those that stay at 0 need no work and no line in a log.
            if !matches!(target, Target::Tag(_)) || before != 0 || assignment.rise(before) > 0 {
                self.write_watched(op, play.holder(), seat, &slot, assignment)?;
            }
        }
        Ok(())
    }

    /// Writes to a number that a `gaining` hook may be watching. A test's `setup` fires nothing.
    #[cold]
    #[inline(never)]
    pub(super) fn write_watched(
        &mut self,
        op: &'a Op,
        holder: Seat,
        seat: Seat,
        slot: &Slot,
        assignment: Assignment,
    ) -> Result<(), Fault> {
        let rise = assignment.rise(self.fighters[seat].get(slot.cell));
        let meets_hooks = rise > 0
            && self.fighters[seat].held & slot.watched_by != 0
            && !self.nesting.is_gaining
            && op.provenance.cause != Cause::Game;
        if !meets_hooks {
            return self.write(op, holder, seat, slot, assignment);
        }
        match self.gain(op, holder, seat, *slot, rise)? {
            Some(left) => self.write(op, holder, seat, slot, left),
            None => Ok(()),
        }
    }

    /// What is left of a rise once the receiver's hooks have run. `None` if one negates it.
    fn gain(
        &mut self,
        op: &Op,
        giver: Seat,
        receiver: Seat,
        slot: Slot,
        rise: i64,
    ) -> Result<Option<Assignment>, Fault> {
        let program = self.programs[receiver];
        self.tell(op, giver, || Outcome::Rising {
            seat: receiver,
            field: program.layout.field(slot),
            amount: rise,
        });
        let mut play = Play::idle(receiver);
        let exact = self.nested(Nesting { is_gaining: true, ..self.nesting }, |machine| {
            machine.in_flight = Number::whole(rise);
            for &index in &program.layout.watchers[usize::from(slot.cell.0)] {
                let (bit, ops) = &program.gaining[usize::from(index)];
                if machine.fighters[receiver].held & bit != 0 && !play.stopped {
                    machine.in_own_frame(|machine| machine.execute::<false>(ops, &mut play))?;
                }
            }
            Ok(machine.in_flight.max(Number::ZERO))
        })?;
        let explained = O::EXPLAINS.then_some((Working::Number(exact), exact));
        Ok((!play.stopped).then(|| Assignment {
            change: Change::Add,
            amount: safely_rounded(exact, self.rounding),
            explained,
        }))
    }

    /// Whether anything happens between a technique's last block and the life check.
    #[inline]
    pub(crate) fn has_aftermath(&self) -> bool {
        self.anyone_has(Hook::Activated)
    }

    pub(crate) fn note_previous(&mut self, play: &Play) {
        if let Some(cell) = self.programs[play.user()].layout.previous {
            self.fighters[play.user()].set(cell, play.technique() as i32 + 1);
        }
    }
}
