//! The technique in play, and what its blocks and the hooks have decided about it.

use std::hint::select_unpredictable;

use super::state::{History, Seat};
use crate::ir::TechniqueId;
use crate::vocabulary::Who;

#[derive(Clone, Copy)]
pub(crate) struct Play {
    pub(crate) user: Seat,
    pub(crate) target: Seat,
    technique: u16,
    pub(super) history: History,
    /// What was paid; negative while the copy is only being considered.
    paid: i32,
    pub(super) ignored: u64,
    /// Set by `negate`, `cancel` and `skip`.
    pub(crate) stopped: bool,
    pub(crate) vanished: bool,
    pub(crate) waits: bool,
    pub(crate) refreshes: bool,
}

/// What a technique's blocks decide every time, and so need no operations for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Foregone {
    pub(super) ignored: u64,
    pub(super) vanishes: bool,
}

impl Play {
    #[inline]
    pub(crate) const fn new(user: Seat, technique: u16, paid: i32, history: History) -> Play {
        Play {
            user,
            target: user,
            technique,
            history,
            paid,
            ignored: 0,
            stopped: false,
            vanished: false,
            waits: false,
            refreshes: false,
        }
    }

    #[inline]
    pub(crate) fn considered(user: Seat, technique: TechniqueId, history: History) -> Play {
        Play::new(user, technique as u16, -1, history)
    }

    /// With no technique in play.
    pub(crate) const IDLE: Play =
        Play::new(Seat::A, u16::MAX, 0, History { uses: 0, last_used: 0 });

    /// A hook's hit, or a performed technique, neither of which was paid for.
    pub(super) fn free(user: Seat, target: Seat, technique: Option<TechniqueId>) -> Play {
        let technique = technique.map_or(Play::IDLE.technique, |technique| technique as u16);
        Play { user, target, technique, ..Play::IDLE }
    }

    /// Once it is sure that the technique's blocks will run.
    #[inline]
    pub(crate) fn decide(&mut self, foregone: Foregone) {
        self.ignored |= foregone.ignored;
        self.vanished |= foregone.vanishes;
    }

    /// As `activated` sees it: `ignore` is only for hits.
    pub(crate) fn finished(&self) -> Play {
        Play { ignored: 0, ..*self }
    }

    #[inline]
    pub(crate) fn technique(&self) -> TechniqueId {
        self.technique.into()
    }

    pub(super) fn paid(&self) -> Option<i32> {
        Some(self.paid).filter(|&paid| paid >= 0)
    }

    #[inline]
    pub(super) fn seat(&self, who: Who, holder: Seat) -> Seat {
        let in_play = select_unpredictable(who == Who::Target, self.target, self.user);
        if matches!(who, Who::Own | Who::Opponent) {
            holder.other_if(who == Who::Opponent)
        } else {
            in_play
        }
    }
}
