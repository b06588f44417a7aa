//! The seats, and the room for the fighters' numbers: flat, and no larger than the rules need.

use std::ops::{Index, IndexMut};

use crate::ir::{DuelRules, Field};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Seat {
    A,
    B,
}

impl Seat {
    pub(crate) const BOTH: [Seat; 2] = [Seat::A, Seat::B];

    pub(crate) fn second_if(second: bool) -> Seat {
        if second { Seat::B } else { Seat::A }
    }

    pub(crate) fn other(self) -> Seat {
        self.other_if(true)
    }

    pub(crate) fn other_if(self, switch: bool) -> Seat {
        Seat::second_if((self == Seat::B) ^ switch)
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

/// A fixed-size array, whatever its length.
pub(crate) trait Array<T>: Copy + Send + Sync + AsRef<[T]> + AsMut<[T]> {
    fn filled(value: T) -> Self;
}

impl<T: Copy + Send + Sync, const N: usize> Array<T> for [T; N] {
    fn filled(value: T) -> Self {
        [value; N]
    }
}

/// How much room a saved state has, so that small rules do not copy the room that large ones need.
pub(crate) trait Shape: Copy + Send + Sync + 'static {
    /// A power of two, so that masking an index replaces its bounds check.
    const CELLS: usize;
    const COPIES: usize;
    const TECHNIQUES: usize;
    const KEEPS_HISTORY: bool;
    type Cells: Array<i32>;
    /// Two for each cell.
    type PairedCells: Array<i32>;
    type Histories: Array<History>;
    /// Room for one more than `COPIES`.
    type PerCopy<T: Copy + Send + Sync>: Array<T>;
    /// A bit for each technique.
    type TechniqueBits: Array<u64>;

    fn fits(rules: &DuelRules, longest_list: usize) -> bool {
        Cell::count(rules) <= Self::CELLS
            && longest_list <= Self::COPIES
            && rules.techniques.len() <= Self::TECHNIQUES
            && (Self::KEEPS_HISTORY || !rules.reads_history())
    }

    fn array<T, A: Array<T>>(value: T) -> A {
        A::filled(value)
    }
}

macro_rules! shape {
    (
        $name:ident, cells $cells:literal, copies $copies:literal,
        histories $histories:literal, words $words:literal
    ) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name;

        impl Shape for $name {
            const CELLS: usize = $cells;
            const COPIES: usize = $copies;
            const TECHNIQUES: usize = $words * 64;
            const KEEPS_HISTORY: bool = $histories > 0;
            type Cells = [i32; $cells];
            type PairedCells = [i32; 2 * $cells];
            type Histories = [History; $histories];
            type PerCopy<T: Copy + Send + Sync> = [T; $copies + 1];
            type TechniqueBits = [u64; $words];
        }
    };
}

shape!(Compact, cells 16, copies 19, histories 0, words 1);
shape!(Medium, cells 32, copies 24, histories 24, words 1);
shape!(Full, cells 128, copies 64, histories 64, words 16);
// What a battle runs in: the largest, and the cells of the play in hand.
shape!(Running, cells 256, copies 64, histories 64, words 16);

/// Calls a function that is generic over [`Shape`] with the smallest shape that fits.
macro_rules! with_shape {
    ($rules:expr, $longest_list:expr, $function:ident $(::<$other:ty>)? ($($argument:expr),*)) => {{
        use $crate::interpret::{Compact, Full, Medium, Shape};
        if Compact::fits($rules, $longest_list) {
            $function::<Compact $(, $other)?>($($argument),*)
        } else if Medium::fits($rules, $longest_list) {
            $function::<Medium $(, $other)?>($($argument),*)
        } else {
            $function::<Full $(, $other)?>($($argument),*)
        }
    }};
}
pub(crate) use with_shape;

/// The place of one number in a fighter's state. The turn and `dealt` have cells too, so that
/// every common operand is read the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    /// Twice its index, which leaves the lowest bit to the seat.
    pair: u16,
}

impl Cell {
    pub(super) const LIFE: Cell = Cell::at(0);
    pub(super) const AP: Cell = Cell::at(1);
    pub(super) const MAX_LIFE: Cell = Cell::at(2);
    pub(super) const TURN: Cell = Cell::at(3);
    pub(super) const DEALT: Cell = Cell::at(4);
    const FIRST_STAT: usize = 5;
    /// Of the play in hand, so these are never saved. The technique is one more than its id, or 0.
    pub(super) const TECHNIQUE: Cell = Cell::of_play(0);
    pub(super) const USES: Cell = Cell::of_play(1);
    pub(super) const LAST_USED: Cell = Cell::of_play(2);

    /// With its lowest bit set, it is the same place for either seat.
    const fn of_play(index: usize) -> Cell {
        Cell { pair: Cell::at(Full::CELLS + index).pair | 1 }
    }

    pub(super) fn is_of_play(self) -> bool {
        self.index() >= Full::CELLS
    }

    const fn at(index: usize) -> Cell {
        Cell { pair: (2 * index) as u16 }
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.pair / 2)
    }

    /// Among both fighters' numbers.
    #[inline(always)]
    pub(super) fn place(self, seat: Seat) -> usize {
        usize::from(self.pair | seat as u16)
    }

    pub(super) fn count(rules: &DuelRules) -> usize {
        let turns_kept =
            rules.statuses.iter().filter_map(|status| status.lasts).map(|turns| turns - 1);
        Extras::of(rules).first_given.index() + turns_kept.sum::<usize>()
    }

    pub(super) fn after(self, cells: usize) -> Cell {
        Cell::at(self.index() + cells)
    }

    /// `stats` is how many stats the rules have.
    #[inline]
    pub(super) fn of(field: Field, stats: usize) -> Cell {
        match field {
            Field::Life => Cell::LIFE,
            Field::Ap => Cell::AP,
            Field::MaxLife => Cell::MAX_LIFE,
            Field::Stat(stat) => Cell::at(Cell::FIRST_STAT + stat),
            Field::Stacks(status) => Cell::at(Cell::FIRST_STAT + stats + status),
        }
    }
}

/// The cells after the statuses', which only some rules have.
#[derive(Clone, Copy)]
pub(super) struct Extras {
    /// These two hold one more than a technique, or 0.
    pub(super) previous: Option<Cell>,
    pub(super) chosen: Option<Cell>,
    /// Without a `life_limit`, that of `max_life`.
    pub(super) life_limit: Cell,
    /// From here, what each status with `lasts` has been given in its latest turns.
    pub(super) first_given: Cell,
}

impl Extras {
    pub(super) fn of(rules: &DuelRules) -> Extras {
        let mut next = Cell::of(Field::Stacks(rules.statuses.len()), rules.stats.len());
        let mut cell_if = |is_kept: bool| {
            let after = next.after(is_kept.into());
            Some(std::mem::replace(&mut next, after)).filter(|_| is_kept)
        };
        Extras {
            previous: cell_if(rules.reads_previous),
            chosen: cell_if(rules.reads_chosen),
            life_limit: cell_if(rules.life_limit.is_some()).unwrap_or(Cell::MAX_LIFE),
            first_given: next,
        }
    }
}

/// What one copy of a technique has done so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct History {
    pub(crate) uses: u16,
    pub(crate) last_used: u16,
}
