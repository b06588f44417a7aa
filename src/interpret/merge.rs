//! Steps that the two fighters take at once.

use super::Fault;
use super::effect::{Cause, Outcome};
use super::fighters::Fighters;
use super::machine::Machine;
use super::state::{Cell, Seat, Shape};
use crate::number::Number;
use crate::vocabulary::Hook;

impl Machine<'_> {
    /// Runs `step` for each seat that takes part, each on its own copy of the state, and keeps
    /// both sets of changes. A lone participant needs no copy.
    #[inline(always)]
    pub(crate) fn at_once<S: Shape>(
        &mut self,
        takes_part: [bool; 2],
        step: &mut dyn FnMut(&mut Self, Seat) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        match takes_part {
            [false, false] => Ok(()),
            [true, true] => self.both_at_once::<S>(step),
            [_, second] => step(self, Seat::second_if(second)),
        }
    }

    /// The same for a step that fires a hook, which needs no copy unless one fighter's statuses
    /// may reach the other. A log takes no short cut, so that the tests can hold this one against it.
    #[inline(always)]
    pub(crate) fn hooks_at_once<S: Shape>(
        &mut self,
        hook: Hook,
        takes_part: [bool; 2],
        mut step: impl FnMut(&mut Self, Seat) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let held = self.fighters.held[0] | self.fighters.held[1];
        if self.explains || held & self.programs[0].crossing[hook as usize] != 0 {
            return self.at_once::<S>(takes_part, &mut step);
        }
        for seat in Seat::BOTH {
            if takes_part[seat] {
                step(self, seat)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn both_at_once<S: Shape>(
        &mut self,
        step: &mut dyn FnMut(&mut Self, Seat) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let start = self.fighters.saved::<S>();
        self.set_at_once = [0; 2];
        step(self, Seat::A)?;
        let mut first = self.fighters.saved::<S>();
        self.fighters.restore(&start);
        let set_by_first = std::mem::take(&mut self.set_at_once);
        step(self, Seat::B)?;
        if set_by_first != [0; 2] {
            self.take_means(set_by_first, &start, &mut first);
        }
        let cells = || start.numbers().iter().zip(first.numbers());
        let is_contested =
            cells().zip(&self.fighters.cells).fold(false, |any, ((start, first), second)| {
                any | (first != start) & (second != start)
            });
        if is_contested {
            return Seat::BOTH.into_iter().try_for_each(|seat| self.add_up(seat, &start, &first));
        }
        // Each number was changed by one side at most, and so is within its limits.
        cells()
            .zip(&mut self.fighters.cells)
            .for_each(|((start, first), second)| *second ^= first ^ start);
        for seat in Seat::BOTH {
            self.fighters.held[seat] ^= first.held[seat] ^ start.held[seat];
        }
        Ok(())
    }

    /// Makes each mean the second fighter's change alone, which adding up then keeps.
    #[cold]
    fn take_means<S: Shape>(
        &mut self,
        set_by_first: [u128; 2],
        start: &Fighters<S>,
        first: &mut Fighters<S>,
    ) {
        for seat in Seat::BOTH {
            let set_by_both = set_by_first[seat] & self.set_at_once[seat];
            let slots = self.programs[seat].layout.slots.iter();
            for slot in slots.filter(|slot| set_by_both >> slot.cell.index() & 1 != 0) {
                let (field, before) = (slot.field, start.get(seat, slot.cell));
                let (one, other) = (first.get(seat, slot.cell), self.fighters.get(seat, slot.cell));
                let mean =
                    self.rounding.apply(Number::fraction(i64::from(one) + i64::from(other), 2));
                first.store(seat, slot, before.into());
                let after = self.fighters.store(seat, slot, mean).unwrap_or(other);
                let merged =
                    |_: &Self| Outcome::Merged { is_mean: true, seat, field, before, after };
                self.tell(Cause::Game, seat, merged);
            }
        }
    }

    /// Adds what the first fighter's step did to one seat. `dealt` is not a field, and only its
    /// own fighter's step changes it.
    #[inline(never)]
    fn add_up<S: Shape>(
        &mut self,
        seat: Seat,
        start: &Fighters<S>,
        first: &Fighters<S>,
    ) -> Result<(), Fault> {
        if seat == Seat::A {
            self.fighters.set(seat, Cell::DEALT, first.get(seat, Cell::DEALT));
        }
        let layout = &self.programs[seat].layout;
        for &cell in layout.timed.iter().flat_map(|timed| &timed.given) {
            self.fighters.count_up(
                seat,
                cell,
                (first.get(seat, cell) - start.get(seat, cell)).into(),
            );
        }
        for slot in &layout.slots {
            let (before, one) = (start.get(seat, slot.cell), first.get(seat, slot.cell));
            if one == before {
                continue;
            }
            let (field, other) = (slot.field, self.fighters.get(seat, slot.cell));
            let sum = i64::from(one) + i64::from(other) - i64::from(before);
            let after = self.fighters.store(seat, slot, sum);
            let after = after.ok_or_else(|| Fault::out_of_range(self.last_write.as_ref()))?;
            if other != before {
                let merged =
                    |_: &Self| Outcome::Merged { is_mean: false, seat, field, before, after };
                self.tell(Cause::Game, seat, merged);
            }
        }
        Ok(())
    }
}
