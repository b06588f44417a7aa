//! The statements that set off more: gains and losses that meet hooks, hooks' hits, performances
//! and repetitions.
//!
//! None of them can happen inside another of its own kind, so every step ends.

use super::effect::{Cause, Observer, Outcome};
use super::layout::Slot;
use super::machine::Machine;
use super::op::{Link, Op};
use super::operand::{Operand, safely_rounded};
use super::state::{Cell, Seat, Shape};
use super::{Fault, Play, Working};
use crate::ir::{Change, Performed, Target, TechniqueId};
use crate::limits::REPEATS;
use crate::number::Number;
use crate::vocabulary::{Hook, Who};

/// Which of them are under way.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    pub(super) is_in_hook_hit: bool,
    is_gaining: bool,
    is_losing: bool,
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
            Link::Repeat(times, ops) => self.repeat(op, times, ops, play),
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
        self.log_strike(op, amount, written, play.target())?;
        self.in_flight = self.value(amount, written)?;
        match self.through_hooks(play)? {
            Some(landed) => self.land(op, landed, play),
            None => Ok(()),
        }
    }

    fn repeat(
        &mut self,
        op: &Op,
        times: &Operand,
        ops: &'a [Op],
        play: &mut Play,
    ) -> Result<(), Fault> {
        let explained = self.explain(times, play)?;
        let times = self.rounded(times, play)?.max(0);
        if times > REPEATS {
            return Err(Fault::too_many_repeats(&op.provenance.span));
        }
        if let Some((working, exact)) = explained {
            self.tell(op, play.holder(), || Outcome::Repeated { working, exact, times });
        }
        self.chores += times as u64;
        (0..times).try_for_each(|_| self.run(ops, play))
    }

    #[cold]
    #[inline(never)]
    pub(super) fn after_damage(&mut self, landed: i64, play: &mut Play) -> Result<(), Fault> {
        self.in_flight = Number::whole(landed);
        self.fire(Hook::Damaged, play.target(), play)?;
        self.after_loss(play.target(), landed, play.ignored)
    }

    fn after_loss(&mut self, holder: Seat, fall: i64, ignored: u64) -> Result<(), Fault> {
        if self.nesting.is_losing || !self.would_fire(Hook::Losing, holder) {
            return Ok(());
        }
        let mut play = Play::idle(holder);
        play.ignored = ignored;
        self.nested(Nesting { is_losing: true, ..self.nesting }, |machine| {
            machine.in_flight = Number::whole(fall);
            machine.fire_held(Hook::Losing, holder, &mut play)
        })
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
                self.fighters[play.seat(who)].technique_in(program.layout.extras.previous)
            }
        };
        let Some(technique) = technique else { return Ok(()) };
        self.tell(op, user, || Outcome::Performed(technique));
        let code = &program.techniques[technique];
        let mut own = Play::free(user, user.other_if(code.at_opponent), Some(technique));
        own.decide(code.predecided);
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

    /// Writes to a number that a hook may be watching, or that `lasts`. A test's `setup` fires nothing.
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
        let left =
            if meets_hooks { self.gain(op, holder, seat, *slot, rise)? } else { Some(assignment) };
        let Some(left) = left else { return Ok(()) };
        let before = self.fighters[seat].get(slot.cell);
        if let Some(given) = self.programs[seat].layout.given_now(slot) {
            self.fighters[seat].count_up(given, left.rise(before).max(0));
        }
        self.write(op, holder, seat, slot, left)?;
        let fall = i64::from(before) - i64::from(self.fighters[seat].get(slot.cell));
        match slot.cell == Cell::LIFE && fall > 0 && op.provenance.cause != Cause::Game {
            true => self.after_loss(seat, fall, 0),
            false => Ok(()),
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

    #[cold]
    pub(crate) fn note_chosen(&mut self, techniques: [Option<TechniqueId>; 2]) {
        let Some(cell) = self.programs[0].layout.extras.chosen else { return };
        for (fighter, technique) in self.fighters.iter_mut().zip(techniques) {
            fighter.set(cell, technique.map_or(0, |technique| technique as i32 + 1));
        }
    }

    /// Fires `targeted`, status by status, for as long as the technique is aimed at the other fighter.
    #[cold]
    #[inline(never)]
    pub(crate) fn warn_target(&mut self, play: &mut Play) -> Result<(), Fault> {
        let holder = play.user().other();
        let user = play.hand_to(holder);
        for (ops, rank) in self.programs[holder].hooks[Hook::Targeted as usize].iter().zip(0..) {
            if self.fighters[holder].held >> rank & 1_u64 != 0
                && play.target() == holder
                && !play.stopped
            {
                self.in_own_frame(|machine| machine.run(ops, play))?;
            }
        }
        play.hand_to(user);
        Ok(())
    }

    pub(crate) fn note_previous(&mut self, play: &Play) {
        if let Some(cell) = self.programs[play.user()].layout.extras.previous {
            self.fighters[play.user()].set(cell, play.technique() as i32 + 1);
        }
    }
}
