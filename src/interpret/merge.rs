//! Steps that the two fighters take at once.

use super::effect::{Cause, Effect, Observer, Outcome};
use super::machine::Machine;
use super::state::{Seat, Shape, Vitals};
use super::{Fault, Play};
use crate::number::Number;
use crate::vocabulary::Hook;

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

    /// Whether one fighter's hooks may reach the other, so that each needs a copy of the state.
    /// A log takes no short cut, so that the tests can hold this one against it.
    #[inline(always)]
    pub(super) fn may_cross(&self, hook: Hook) -> bool {
        let held = self.fighters[0].held | self.fighters[1].held;
        O::EXPLAINS || held & self.programs[0].crossing[hook as usize] != 0
    }

    /// Fires a hook at once for those of `seats` who have it.
    #[inline(always)]
    pub(crate) fn fire_at_once(
        &mut self,
        hook: Hook,
        seats: [bool; 2],
        plays: &mut [Play; 2],
    ) -> Result<(), Fault> {
        let firing = Seat::BOTH.map(|seat| seats[seat] && self.would_fire(hook, seat));
        if self.may_cross(hook) {
            return self
                .at_once(firing, &mut |machine, seat| machine.fire(hook, seat, &mut plays[seat]));
        }
        for seat in Seat::BOTH {
            if firing[seat] {
                self.fire_held(hook, seat, &mut plays[seat])?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn both_at_once(
        &mut self,
        step: &mut impl FnMut(&mut Self, Seat) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let start = self.fighters;
        self.set_at_once = [0; 2];
        step(self, Seat::A)?;
        let mut first = std::mem::replace(&mut self.fighters, start);
        let set_by_first = std::mem::take(&mut self.set_at_once);
        step(self, Seat::B)?;
        if set_by_first != [0; 2] {
            self.take_means(set_by_first, &start, &mut first);
        }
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

    /// Makes each mean the second fighter's change alone, which adding up then keeps.
    #[cold]
    fn take_means(
        &mut self,
        set_by_first: [u128; 2],
        start: &[Vitals<S>; 2],
        first: &mut [Vitals<S>; 2],
    ) {
        for seat in Seat::BOTH {
            let set_by_both = set_by_first[seat] & self.set_at_once[seat];
            let fields = self.programs[seat].layout.fields.iter();
            for (field, slot) in fields.filter(|(_, slot)| set_by_both >> slot.cell.0 & 1 != 0) {
                let [before, one, other] = [&start[seat], &first[seat], &self.fighters[seat]]
                    .map(|vitals| vitals.get(slot.cell));
                let mean =
                    self.rounding.apply(Number::fraction(i64::from(one) + i64::from(other), 2));
                first[seat].store(slot, before.into());
                let after = self.fighters[seat].store(slot, mean).unwrap_or(other);
                self.tell_merged(
                    seat,
                    Outcome::Merged { is_mean: true, seat, field: *field, before, after },
                );
            }
        }
    }

    fn tell_merged(&mut self, by: Seat, outcome: Outcome) {
        if O::EXPLAINS {
            self.observer.effect(Effect { by, cause: Cause::Game, outcome, is_in_hook_hit: false });
        }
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
        for &cell in self.programs[seat].layout.timed.iter().flat_map(|timed| &timed.given) {
            self.fighters[seat].count_up(cell, (first.get(cell) - start.get(cell)).into());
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
                self.tell_merged(
                    seat,
                    Outcome::Merged { is_mean: false, seat, field: *field, before, after },
                );
            }
        }
        Ok(())
    }
}
