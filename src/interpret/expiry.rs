//! Statuses with `lasts`.
//!
//! Stacks have no age of their own. A status keeps what it was given in each of its latest turns,
//! and as a turn ends it is cut to what has not yet run out. With `lasts = 3`, and 2 given in turn 1
//! and 1 in turn 2:
//!
//! | turn | given now, and a turn ago | cut to |
//! |---|---|---|
//! | 1 | 2, 0 | 2 |
//! | 2 | 1, 2 | 3 |
//! | 3 | 0, 1 | 1 |

use super::effect::{Cause, Effect, Observer, Outcome};
use super::layout::Timed;
use super::machine::Machine;
use super::state::{Cell, Seat, Shape, Vitals};
use super::{Fault, Play};
use crate::limits::VALUE;
use crate::number::Number;
use crate::vocabulary::Hook;

impl<S: Shape> Vitals<S> {
    /// No status can hold more than the limit, so a count past it says nothing more.
    pub(super) fn count_up(&mut self, cell: Cell, more: i64) {
        self.set(cell, i64::from(self.get(cell)).saturating_add(more).min(VALUE) as i32);
    }
}

impl<S: Shape, O: Observer> Machine<'_, S, O> {
    /// The `turn_end` step, under rules in which something `lasts`.
    #[cold]
    #[inline(never)]
    pub(crate) fn end_turn_with_expiry(&mut self) -> Result<(), Fault> {
        let mut step = |machine: &mut Self, seat| {
            machine.fire(Hook::TurnEnd, seat, &mut Play::idle(seat))?;
            let program = machine.programs[seat];
            program.layout.timed.iter().try_for_each(|timed| machine.expire(timed, seat))
        };
        match self.may_cross(Hook::TurnEnd) {
            true => self.at_once([true; 2], &mut step),
            false => Seat::BOTH.into_iter().try_for_each(|seat| step(self, seat)),
        }
    }

    fn expire(
        &mut self,
        &Timed { status, slot, ref given }: &Timed,
        seat: Seat,
    ) -> Result<(), Fault> {
        let fighter = &mut self.fighters[seat];
        let (mut left, mut later) = (0, 0);
        for &cell in given {
            let in_that_turn = fighter.get(cell);
            left += i64::from(in_that_turn);
            fighter.set(cell, std::mem::replace(&mut later, in_that_turn));
        }
        let before = fighter.get(slot.cell);
        if left >= before.into() {
            return Ok(());
        }
        fighter.store(&slot, left);
        if O::EXPLAINS {
            let outcome = Outcome::Expired { before, after: left as i32 };
            let cause = Cause::Status(status, Hook::Expire);
            self.observer.effect(Effect { by: seat, cause, outcome, is_in_hook_hit: false });
        }
        let ops =
            &self.programs[seat].hooks[Hook::Expire as usize][slot.bit.trailing_zeros() as usize];
        self.in_flight = Number::whole(i64::from(before) - left);
        self.in_own_frame(|machine| machine.run(ops, &mut Play::idle(seat)))
    }
}
