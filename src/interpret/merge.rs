//! Steps that the two fighters take at once.

use super::Fault;
use super::effect::{Cause, Effect, Observer, Outcome};
use super::machine::Machine;
use super::state::{Seat, Shape, Vitals};

impl<S: Shape, O: Observer> Machine<'_, S, O> {
    /// Runs `step` for each seat that takes part, each on its own copy of the state, and keeps
    /// both sets of changes. A lone participant needs no copy.
    #[inline(always)]
    pub(crate) fn at_once(
        &mut self,
        takes_part: [bool; 2],
        step: &mut impl FnMut(&mut Self, Seat) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        match takes_part {
            [false, false] => Ok(()),
            [true, true] => self.both_at_once(step),
            [_, second] => step(self, Seat::second_if(second)),
        }
    }

    fn both_at_once(
        &mut self,
        step: &mut impl FnMut(&mut Self, Seat) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let start = self.fighters;
        step(self, Seat::A)?;
        let first = std::mem::replace(&mut self.fighters, start);
        step(self, Seat::B)?;
        for seat in Seat::BOTH {
            let start = &start[seat];
            let first = &first[seat];
            let second = &mut self.fighters[seat];
            let cells = || start.cells.as_ref().iter().zip(first.cells.as_ref());
            let contested =
                cells().zip(second.cells.as_ref()).fold(false, |any, ((start, first), second)| {
                    any | (first != start) & (second != start)
                });
            if contested {
                self.merge_contested(seat, start, first)?;
            } else {
                // Each number was changed by one side at most, and so is within its limits.
                cells()
                    .zip(second.cells.as_mut())
                    .for_each(|((start, first), second)| *second ^= first ^ start);
                second.held ^= first.held ^ start.held;
            }
        }
        Ok(())
    }

    /// `dealt` is not a field, and only its own fighter's step changes it.
    #[inline(never)]
    fn merge_contested(
        &mut self,
        seat: Seat,
        start: &Vitals<S>,
        first: &Vitals<S>,
    ) -> Result<(), Fault> {
        use super::state::Cell;
        if seat == Seat::A {
            self.fighters[seat].set(Cell::DEALT, first.get(Cell::DEALT));
        }
        for (field, slot) in &self.programs[seat].layout.fields {
            let [before, one, other] =
                [start, first, &self.fighters[seat]].map(|vitals| vitals.get(slot.cell));
            if one == before {
                continue;
            }
            let sum = i64::from(one) + i64::from(other) - i64::from(before);
            let after = self.fighters[seat]
                .store(slot, sum)
                .ok_or_else(|| Fault::out_of_range(self.last_write))?;
            if O::EXPLAINS && other != before {
                let outcome = Outcome::Merged { seat, field: *field, before, after };
                self.observer.effect(Effect { by: seat, cause: Cause::Game, outcome });
            }
        }
        Ok(())
    }
}
