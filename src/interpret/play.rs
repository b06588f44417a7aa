//! The technique in play, and what its blocks and the hooks have decided about it.

use super::state::{History, Seat};
use crate::ir::TechniqueId;
use crate::vocabulary::Who;

/// By [`Who`]: whom each word means to the code that is running.
#[derive(Clone, Copy)]
pub(crate) struct Roles([Seat; 4]);

impl Roles {
    /// For a fighter's own code, before anything is aimed.
    #[inline(always)]
    pub(crate) fn of(own: Seat) -> &'static Roles {
        use Seat::{A, B};
        static BY_SEAT: [Roles; 2] = [Roles([A, B, A, A]), Roles([B, A, B, B])];
        &BY_SEAT[own]
    }

    #[inline(always)]
    pub(super) fn seat(&self, who: Who) -> Seat {
        self.0[who as usize]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Play {
    pub(super) roles: Roles,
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
            roles: *Roles::of(user),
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

    /// For a copy that a look down a list has come to.
    #[inline]
    pub(crate) fn considering(user: Seat, technique: TechniqueId, history: History) -> Play {
        Play::new(user, technique as u16, -1, history)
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
        self.roles.seat(who)
    }

    /// Whose code is running.
    #[inline(always)]
    pub(super) fn holder(&self) -> Seat {
        self.seat(Who::Own)
    }

    /// Gives the one who held it before.
    #[inline(always)]
    pub(super) fn hand_to(&mut self, holder: Seat) -> Seat {
        self.roles.0[Who::Opponent as usize] = holder.other();
        std::mem::replace(&mut self.roles.0[Who::Own as usize], holder)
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
        self.roles.0[Who::Target as usize] = target;
    }
}
