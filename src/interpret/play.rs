//! The technique in play, and what its blocks and the hooks have decided about it.

use super::state::{History, Seat};
use crate::ir::TechniqueId;
use crate::vocabulary::Who;

#[derive(Clone, Copy)]
pub(crate) struct Play {
    /// By [`Who`]: whom each word means to the code that is running.
    seats: [Seat; 4],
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
pub(crate) struct Predecided {
    pub(super) ignored: u64,
    pub(super) vanishes: bool,
}

impl Play {
    #[inline]
    pub(crate) fn new(user: Seat, technique: u16, paid: i32, history: History) -> Play {
        Play {
            seats: [user, user.other(), user, user],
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

    /// For a look down a list, which then says each copy that it comes to.
    #[inline]
    pub(crate) fn considering(user: Seat) -> Play {
        Play { paid: -1, ..Play::idle(user) }
    }

    #[inline]
    pub(crate) fn consider(&mut self, technique: TechniqueId, history: History) {
        (self.technique, self.history) = (technique as u16, history);
    }

    /// With no technique in play.
    #[inline]
    pub(crate) fn idle(holder: Seat) -> Play {
        Play::new(holder, u16::MAX, 0, History::default())
    }

    /// A hook's hit, or a performed technique, neither of which was paid for.
    pub(super) fn free(user: Seat, target: Seat, technique: Option<TechniqueId>) -> Play {
        let mut play = Play::idle(user);
        play.technique = technique.map_or(play.technique, |technique| technique as u16);
        play.aim_at(target);
        play
    }

    /// Once it is sure that the technique's blocks will run.
    #[inline]
    pub(crate) fn decide(&mut self, predecided: Predecided) {
        self.ignored |= predecided.ignored;
        self.vanished |= predecided.vanishes;
    }

    /// Before `activated`: `ignore` is only for hits.
    #[inline]
    pub(crate) fn finish(&mut self) {
        self.ignored = 0;
    }

    #[inline]
    pub(crate) fn technique(&self) -> TechniqueId {
        self.technique.into()
    }

    pub(super) fn paid(&self) -> Option<i32> {
        Some(self.paid).filter(|&paid| paid >= 0)
    }

    #[inline(always)]
    pub(super) fn seat(&self, who: Who) -> Seat {
        self.seats[who as usize]
    }

    /// Whose code is running.
    #[inline(always)]
    pub(super) fn holder(&self) -> Seat {
        self.seat(Who::Own)
    }

    /// Gives the one who held it before.
    #[inline(always)]
    pub(super) fn hand_to(&mut self, holder: Seat) -> Seat {
        self.seats[Who::Opponent as usize] = holder.other();
        std::mem::replace(&mut self.seats[Who::Own as usize], holder)
    }

    #[inline(always)]
    pub(crate) fn user(&self) -> Seat {
        self.seat(Who::User)
    }

    #[inline(always)]
    pub(crate) fn target(&self) -> Seat {
        self.seat(Who::Target)
    }

    #[inline(always)]
    pub(crate) fn aim_at(&mut self, target: Seat) {
        self.seats[Who::Target as usize] = target;
    }
}
