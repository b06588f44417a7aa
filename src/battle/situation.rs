//! Everything that changes during a battle, as plain data to copy and resume from.

use crate::interpret::{Fighters, History, Seat, Shape};

#[derive(Clone, Copy)]
pub(crate) struct Situation<S: Shape> {
    pub(super) fighters: Fighters<S>,
    pub(super) lists: [List<S>; 2],
}

impl<S: Shape> Situation<S> {
    pub(crate) fn ready(&self, seat: Seat) -> u64 {
        self.lists[seat].ready
    }

    /// With the seats swapped.
    pub(crate) fn mirrored(mut self) -> Self {
        self.fighters = self.fighters.mirrored();
        self.lists.reverse();
        self
    }
}

/// The state of a fighter's copies, as bits.
#[derive(Clone, Copy)]
pub(crate) struct List<S: Shape> {
    /// Those that have not vanished.
    pub(super) owned: u64,
    /// Those of them not yet used this turn.
    pub(crate) ready: u64,
    /// 待機.
    pub(super) waiting: bool,
    /// Whether `refresh` has worked this turn.
    pub(crate) has_refreshed: bool,
    histories: S::Histories,
}

impl<S: Shape> List<S> {
    pub(super) fn new(copies: u64) -> List<S> {
        List {
            owned: copies,
            ready: copies,
            waiting: false,
            has_refreshed: false,
            histories: S::array(History::default()),
        }
    }

    pub(crate) fn begin_turn(&mut self) {
        (self.ready, self.waiting, self.has_refreshed) = (self.owned, false, false);
    }

    pub(crate) fn refresh_all_but(&mut self, copy: u8) {
        (self.ready, self.has_refreshed) = (self.owned & !(1 << (copy & 63)), true);
    }

    pub(crate) fn owns(&self, copy: u8) -> bool {
        self.owned >> (copy & 63) & 1 != 0
    }

    pub(crate) fn history(&self, copy: u8) -> History {
        self.histories.as_ref().get(usize::from(copy)).copied().unwrap_or_default()
    }

    /// With no turn, its history is not kept.
    #[inline(always)]
    pub(crate) fn mark_used(&mut self, copy: u8, turn: Option<i32>) {
        self.ready &= !(1 << (copy & 63));
        if let Some(turn) = turn
            && let Some(history) = self.histories.as_mut().get_mut(usize::from(copy))
        {
            *history = History { uses: history.uses + 1, last_used: turn as u16 };
        }
    }

    pub(crate) fn remove_if(&mut self, vanished: bool, copy: u8) {
        self.owned &= !(u64::from(vanished) << (copy & 63));
    }
}

/// The copy that a list answers with, and what it costs.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(8))]
pub(crate) struct Choice {
    pub(crate) copy: u8,
    pub(crate) technique: u16,
    pub(crate) cost: i32,
}

impl Choice {
    /// The answer of a list with no usable copy, where an `Option` would cost a branch.
    pub(crate) const NOTHING: Choice =
        Choice { copy: u64::BITS as u8, technique: u16::MAX, cost: 0 };

    pub(crate) fn made(self) -> Option<Choice> {
        (self.technique != Choice::NOTHING.technique).then_some(self)
    }
}
