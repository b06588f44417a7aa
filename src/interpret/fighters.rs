//! The fighters' numbers.

use std::hint::select_unpredictable;

use super::layout::Slot;
use super::state::{Cell, Extras, Running, Seat, Shape};
use crate::ir::{DuelRules, Field, TechniqueId};
use crate::limits::VALUE;

/// One fighter's numbers before a battle.
pub(crate) struct Vitals<S: Shape> {
    pub(super) cells: S::Cells,
    pub(super) held: u64,
}

impl<S: Shape> Vitals<S> {
    pub(super) fn set(&mut self, cell: Cell, value: i32) {
        self.cells.as_mut()[cell.index()] = value;
    }

    pub(crate) fn numbers(&self) -> &[i32] {
        self.cells.as_ref()
    }
}

/// Both fighters' numbers. A running battle has room for any rules', and is saved in a smaller shape.
#[derive(Clone, Copy)]
pub(crate) struct Fighters<S: Shape = Running> {
    /// For each cell the first seat's number and then the second's, so that either is one load away.
    pub(super) cells: S::PairedCells,
    /// A bit for each status with a stack, in firing order.
    pub(super) held: [u64; 2],
}

impl Fighters {
    pub(super) const BLANK: Fighters = Fighters { cells: [0; _], held: [0; 2] };

    #[inline]
    pub(crate) fn enter<S: Shape>(&mut self, [a, b]: [&Vitals<S>; 2]) {
        let pairs = self.cells.as_chunks_mut().0.iter_mut();
        pairs.zip(a.numbers().iter().zip(b.numbers())).for_each(|(pair, (&a, &b))| *pair = [a, b]);
        self.held = [a.held, b.held];
    }

    #[inline]
    pub(crate) fn saved<S: Shape>(&self) -> Fighters<S> {
        let mut saved = Fighters::<S> { cells: S::array(0), held: self.held };
        saved.cells.as_mut().copy_from_slice(&self.cells[..2 * S::CELLS]);
        saved
    }

    #[inline]
    pub(crate) fn restore<S: Shape>(&mut self, saved: &Fighters<S>) {
        self.cells[..2 * S::CELLS].copy_from_slice(saved.cells.as_ref());
        self.held = saved.held;
    }
}

impl<S: Shape> Fighters<S> {
    #[inline(always)]
    pub(super) fn get(&self, seat: Seat, cell: Cell) -> i32 {
        self.cells.as_ref()[cell.place(seat) % (2 * S::CELLS)]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, seat: Seat, cell: Cell, value: i32) {
        self.cells.as_mut()[cell.place(seat) % (2 * S::CELLS)] = value;
    }

    /// Applies the field's limits and stores the value. `None` if it overflows even so.
    #[inline(always)]
    pub(super) fn store(&mut self, seat: Seat, slot: &Slot, wanted: i64) -> Option<i32> {
        let high = slot.ceiling.map_or(slot.high, |ceiling| self.get(seat, ceiling));
        let value = select_unpredictable(wanted < slot.low.into(), slot.low.into(), wanted);
        let value = select_unpredictable(value > high.into(), high.into(), value);
        if !(-VALUE..=VALUE).contains(&value) {
            return None;
        }
        self.set(seat, slot.cell, value as i32);
        let held = self.held[seat];
        self.held[seat] = select_unpredictable(value > 0, held | slot.bit, held & !slot.bit);
        Some(value as i32)
    }

    /// No status can hold more than the limit, so a count past it says nothing more.
    pub(super) fn count_up(&mut self, seat: Seat, cell: Cell, more: i64) {
        let count = i64::from(self.get(seat, cell)).saturating_add(more);
        self.set(seat, cell, count.min(VALUE) as i32);
    }

    pub(crate) fn field(&self, seat: Seat, field: Field, rules: &DuelRules) -> i32 {
        self.get(seat, Cell::of(field, rules.stats.len()))
    }

    pub(crate) fn previous(&self, seat: Seat, rules: &DuelRules) -> Option<TechniqueId> {
        self.technique_in(seat, Extras::of(rules).previous)
    }

    pub(crate) fn chosen(&self, seat: Seat, rules: &DuelRules) -> Option<TechniqueId> {
        self.technique_in(seat, Extras::of(rules).chosen)
    }

    pub(crate) fn life_limit(&self, seat: Seat, rules: &DuelRules) -> i32 {
        self.get(seat, Extras::of(rules).life_limit)
    }

    pub(super) fn technique_in(&self, seat: Seat, cell: Option<Cell>) -> Option<TechniqueId> {
        usize::try_from(self.get(seat, cell?) - 1).ok()
    }

    /// Keeps the greater of each number.
    pub(crate) fn raise_to(&mut self, other: &Fighters) {
        let cells = self.cells.as_mut().iter_mut().zip(&other.cells);
        cells.for_each(|(own, &other)| *own = other.max(*own));
    }

    /// With the seats swapped.
    pub(crate) fn mirrored(mut self) -> Self {
        self.cells.as_mut().as_chunks_mut::<2>().0.iter_mut().for_each(|pair| pair.reverse());
        self.held.reverse();
        self
    }

    /// All of them, to tell two states apart by.
    pub(crate) fn numbers(&self) -> &[i32] {
        self.cells.as_ref()
    }

    pub(crate) fn lives(&self) -> [i32; 2] {
        [self.get(Seat::A, Cell::LIFE), self.get(Seat::B, Cell::LIFE)]
    }

    pub(crate) fn ap(&self, seat: Seat) -> i32 {
        self.get(seat, Cell::AP)
    }

    pub(crate) fn turn(&self) -> i32 {
        self.get(Seat::A, Cell::TURN)
    }

    pub(crate) fn set_ap(&mut self, seat: Seat, ap: i32) {
        self.set(seat, Cell::AP, ap);
    }

    pub(crate) fn set_turn(&mut self, turn: i32) {
        Seat::BOTH.into_iter().for_each(|seat| self.set(seat, Cell::TURN, turn));
    }

    pub(crate) fn clear_dealt(&mut self, seat: Seat) {
        self.set(seat, Cell::DEALT, 0);
    }
}
