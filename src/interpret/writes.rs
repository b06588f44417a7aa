//! Changes to the fighters' numbers, and the `gaining` and `losing` hooks that they meet.

use super::effect::{Cause, Outcome, Provenance};
use super::layout::Slot;
use super::machine::{Machine, Nesting};
use super::operand::{Amount, Explained, Operand, safely_rounded};
use super::state::Seat;
use super::{Fault, Play, Working};
use crate::ir::{Change, Field};
use crate::number::Number;
use crate::vocabulary::{Hook, Who};

/// An assignment, but for its field and its amount.
pub(super) struct Write {
    who: Who,
    pub(super) change: Change,
    /// What the old value and the amount count for: one sum serves `=`, `+=` and `-=`.
    weights: [i8; 2],
    at: Provenance,
}

impl Write {
    pub(super) fn new(who: Who, change: Change, at: Provenance) -> Write {
        let weights = match change {
            Change::Set | Change::SetAtOnce => [0, 1],
            Change::Add => [1, 1],
            Change::Subtract => [1, -1],
        };
        Write { who, change, weights, at }
    }

    #[inline(always)]
    fn wanted(&self, before: i32, amount: i64) -> i64 {
        i64::from(self.weights[0]) * i64::from(before) + i64::from(self.weights[1]) * amount
    }
}

impl Machine<'_> {
    /// To one field that does not last, when no log is listening.
    #[inline(always)]
    pub(super) fn write(&mut self, write: &Write, slot: &Slot, amount: i64) -> Result<(), Fault> {
        let seat = self.play.seat(write.who);
        if self.fighters.held[seat] & slot.watched_by != 0 {
            return self.write_watched(write, slot, amount, None);
        }
        let wanted = write.wanted(self.fighters.get(seat, slot.cell), amount);
        match self.fighters.store(seat, slot, wanted) {
            Some(_) => Ok(()),
            None => Err(Fault::out_of_range(Some(&write.at.span))),
        }
    }

    /// Any assignment: to one field, or else to each status that has a tag.
    pub(super) fn assign(
        &mut self,
        write: &Write,
        (slots, is_tag): (&[Slot], bool),
        amount: &Operand,
    ) -> Result<(), Fault> {
        let explained = amount.explained(self)?;
        let amount = amount.rounded(self)?;
        let seat = self.play.seat(write.who);
        for slot in slots {
            if write.change == Change::SetAtOnce {
                self.set_at_once[seat] |= 1 << slot.cell.index();
            }
            // A tag has many statuses, and those that stay at 0 need no work and no line in a log.
            if !is_tag || self.fighters.get(seat, slot.cell) != 0 || write.wanted(0, amount) > 0 {
                self.write_watched(write, slot, amount, explained.clone())?;
            }
        }
        Ok(())
    }

    /// To a number that a hook may be watching, or that `lasts`. A test's `setup` fires nothing.
    #[inline(never)]
    pub(super) fn write_watched(
        &mut self,
        write: &Write,
        slot: &Slot,
        amount: i64,
        mut explained: Explained,
    ) -> Result<(), Fault> {
        let (at, seat, mut change) = (&write.at, self.play.seat(write.who), write.change);
        let mut before = self.fighters.get(seat, slot.cell);
        let mut wanted = write.wanted(before, amount);
        if wanted > before.into()
            && self.fighters.held[seat] & slot.gain_watched_by != 0
            && !self.nesting.is_gaining
            && at.cause != Cause::Game
        {
            let rise = wanted - i64::from(before);
            let Some(left) = self.gain(at.cause, seat, slot, rise)? else { return Ok(()) };
            before = self.fighters.get(seat, slot.cell);
            wanted = i64::from(before) + safely_rounded(left, self.rounding);
            change = Change::Add;
            explained = explained.map(|_| Box::new((Working::Number(left), left)));
        }
        if let Some(given) = slot.given_now {
            self.fighters.count_up(seat, given, (wanted - i64::from(before)).max(0));
        }
        let after = self.fighters.store(seat, slot, wanted);
        let after = after.ok_or_else(|| Fault::out_of_range(Some(&at.span)))?;
        if let Some(explained) = explained {
            let ((working, exact), field) = (*explained, slot.field);
            self.last_write = Some(at.span.clone());
            let outcome = Outcome::Changed { seat, field, change, working, exact, before, after };
            self.tell(at.cause, self.play.holder(), |_| outcome);
        }
        match slot.field == Field::Life && after < before && at.cause != Cause::Game {
            true => self.after_loss(seat, i64::from(before) - i64::from(after), 0),
            false => Ok(()),
        }
    }

    /// What is left of a rise once the receiver's hooks have run. `None` if one negates it.
    fn gain(
        &mut self,
        cause: Cause,
        receiver: Seat,
        slot: &Slot,
        rise: i64,
    ) -> Result<Option<Number>, Fault> {
        let rising = |_: &Self| Outcome::Rising { seat: receiver, field: slot.field, amount: rise };
        self.tell(cause, self.play.holder(), rising);
        let program = self.programs[receiver];
        self.nested(Nesting { is_gaining: true, ..self.nesting }, |machine| {
            machine.take_up(Play::idle(receiver));
            machine.in_flight = Number::whole(rise);
            for &index in &program.layout.watchers[slot.cell.index()] {
                let (bit, hook) = &program.gaining[usize::from(index)];
                if machine.fighters.held[receiver] & bit != 0 && !machine.play.stopped {
                    machine.run(hook)?;
                }
            }
            Ok((!machine.play.stopped).then(|| machine.in_flight.greatest(Number::ZERO)))
        })
    }

    pub(super) fn after_loss(
        &mut self,
        holder: Seat,
        fall: i64,
        ignored: u64,
    ) -> Result<(), Fault> {
        if self.nesting.is_losing || !self.would_fire(Hook::Losing, holder) {
            return Ok(());
        }
        self.nested(Nesting { is_losing: true, ..self.nesting }, |machine| {
            machine.take_up(Play::idle(holder));
            machine.in_flight = Number::whole(fall);
            machine.play.ignored = ignored;
            machine.fire_held(Hook::Losing, holder)
        })
    }
}
