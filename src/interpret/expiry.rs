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

use super::effect::{Cause, Outcome};
use super::layout::Timed;
use super::machine::Machine;
use super::state::{Seat, Shape};
use super::{Fault, Play};
use crate::number::Number;
use crate::vocabulary::Hook;

impl Machine<'_> {
    /// The `turn_end` step, under rules in which something `lasts`.
    #[inline(never)]
    pub(crate) fn end_turn_with_expiry<S: Shape>(&mut self) -> Result<(), Fault> {
        self.hooks_at_once::<S>(Hook::TurnEnd, [true; 2], |machine, seat| {
            machine.take_up(Play::idle(seat));
            machine.fire(Hook::TurnEnd, seat)?;
            let program = machine.programs[seat];
            program.layout.timed.iter().try_for_each(|timed| machine.expire(timed, seat))
        })
    }

    #[inline(always)]
    fn expire(&mut self, Timed { status, slot, given }: &Timed, seat: Seat) -> Result<(), Fault> {
        let (mut left, mut later) = (0, 0);
        for &cell in given {
            let in_that_turn = self.fighters.get(seat, cell);
            left += i64::from(in_that_turn);
            self.fighters.set(seat, cell, std::mem::replace(&mut later, in_that_turn));
        }
        let before = self.fighters.get(seat, slot.cell);
        if left >= before.into() {
            return Ok(());
        }
        self.fighters.store(seat, slot, left);
        let cause = Cause::Status(*status, Hook::Expire);
        self.tell(cause, seat, move |_| Outcome::Expired { before, after: left as i32 });
        self.take_up(Play::idle(seat));
        self.in_flight = Number::whole(i64::from(before) - left);
        let rank = slot.bit.trailing_zeros() as usize;
        self.run(&self.programs[seat].hooks[Hook::Expire as usize][rank])
    }
}
