//! The state that routines run against, and the firing of hooks.

use super::effect::{Cause, Effect, Outcome};
use super::fighters::Fighters;
use super::program::Program;
use super::state::{Cell, Seat, Shape};
use super::{Fault, Play};
use crate::ir::TechniqueId;
use crate::number::Number;
use crate::source::Span;
use crate::vocabulary::{Hook, Rounding};

/// The steps under way that may set off more. None can happen inside another of its own kind, so
/// every step ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    pub(super) is_in_hook_hit: bool,
    pub(super) is_gaining: bool,
    pub(super) is_losing: bool,
    pub(super) is_performing: bool,
}

pub(crate) struct Machine<'a> {
    pub(crate) fighters: Fighters,
    pub(crate) play: Play,
    pub(crate) programs: [&'a Program; 2],
    /// A bit for each hook that any status has, so that an unused hook costs one test.
    hooks_in_use: u16,
    /// For each hook, the statuses that have it, as bits in firing order.
    hooked: [u64; Hook::ALL.len()],
    /// Those with `choose` or `consider`.
    swaying: u64,
    pub(crate) reads_chosen: bool,
    pub(crate) rounding: Rounding,
    pub(super) nesting: Nesting,
    /// For each fighter, a bit for each cell that this step has set with `:=`.
    pub(super) set_at_once: [u128; 2],
    /// The fraction that hooks may adjust: a hit's damage, a gain, or the cost being considered.
    pub(crate) in_flight: Number,
    pub(super) locals: Vec<Number>,
    /// Where the running block's `let`s begin.
    pub(super) base: usize,
    /// How many hooks, fns and prices it has had to work out: a measure of time.
    pub(crate) chores: u64,
    /// Whether a log is listening.
    pub(super) explains: bool,
    /// What has happened since the log last took them.
    pub(crate) effects: Vec<Effect>,
    /// When explaining, the last statement to change a fighter: the place of a failed merge.
    pub(super) last_write: Option<Span>,
    /// By mark, the hooks and branches that have been entered. It is empty if no one asks.
    pub(crate) reached: &'a mut [bool],
}

impl<'a> Machine<'a> {
    pub(crate) fn new(programs: [&'a Program; 2], explains: bool) -> Self {
        let hooked = programs[0].hooked;
        Machine {
            fighters: Fighters::BLANK,
            play: Play::idle(Seat::A),
            programs,
            hooks_in_use: programs[0].hooks_in_use,
            hooked,
            swaying: hooked[Hook::Choose as usize] | hooked[Hook::Consider as usize],
            reads_chosen: programs[0].layout.extras.chosen.is_some(),
            rounding: programs[0].layout.rounding,
            nesting: Nesting::default(),
            set_at_once: [0; 2],
            in_flight: Number::ZERO,
            locals: Vec::new(),
            base: 0,
            chores: 0,
            explains,
            effects: Vec::new(),
            last_write: None,
            reached: &mut [],
        }
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, cause: Cause, by: Seat, outcome: impl FnOnce(&Self) -> Outcome) {
        if self.explains {
            self.write_down(cause, by, outcome);
        }
    }

    #[cold]
    #[inline(never)]
    fn write_down(&mut self, cause: Cause, by: Seat, outcome: impl FnOnce(&Self) -> Outcome) {
        let is_in_hook_hit = self.nesting.is_in_hook_hit;
        self.effects.push(Effect { by, cause, outcome: outcome(self), is_in_hook_hit });
    }

    #[inline(always)]
    pub(crate) fn anyone_has(&self, hook: Hook) -> bool {
        self.hooks_in_use >> hook as u16 & 1 != 0
    }

    /// Whether a status that `holder` holds has this hook.
    #[inline(always)]
    pub(crate) fn would_fire(&self, hook: Hook, holder: Seat) -> bool {
        self.fighters.held[holder] & self.hooked[hook as usize] != 0
    }

    /// Whether anything but the lists has a say in what is chosen, or reads what was.
    #[inline(always)]
    pub(crate) fn may_sway_choices(&self) -> bool {
        let [a, b] = self.fighters.held;
        (a | b) & self.swaying != 0 || self.reads_chosen
    }

    #[inline(always)]
    pub(crate) fn fire(&mut self, hook: Hook, holder: Seat) -> Result<(), Fault> {
        if self.would_fire(hook, holder) { self.fire_held(hook, holder) } else { Ok(()) }
    }

    #[inline(never)]
    pub(crate) fn fire_held(&mut self, hook: Hook, holder: Seat) -> Result<(), Fault> {
        let outer = self.play.hand_to(holder);
        self.fire_own(hook, holder)?;
        self.play.hand_to(outer);
        Ok(())
    }

    /// Fires a hook at once for these seats, with no technique in play. Says whom it made wait.
    #[inline(never)]
    pub(crate) fn fire_idle<S: Shape>(
        &mut self,
        hook: Hook,
        seats: [bool; 2],
    ) -> Result<[bool; 2], Fault> {
        let mut waits = [false; 2];
        self.hooks_at_once::<S>(
            hook,
            seats,
            #[inline(always)]
            |machine, seat| {
                machine.take_up(Play::idle(seat));
                machine.fire_own(hook, seat)?;
                waits[seat] = machine.play.waits;
                Ok(())
            },
        )?;
        Ok(waits)
    }

    #[inline(always)]
    fn fire_own(&mut self, hook: Hook, holder: Seat) -> Result<(), Fault> {
        let blocks = &self.programs[holder].hooks[hook as usize];
        let mut waiting = self.hooked[hook as usize] & !self.play.ignored;
        // A hook may give or spend a later status, so the held set is read afresh each time.
        while let due @ 1.. = waiting & self.fighters.held[holder]
            && !self.play.stopped
        {
            // Strikes off this status and all before it: due 0b10100 clears 0b00111.
            waiting &= !(due ^ (due - 1));
            self.chores += 1;
            self.execute::<false>(&blocks[due.trailing_zeros() as usize])?;
        }
        Ok(())
    }

    /// Fires the user's hook for one of two plays that are under way at once.
    #[inline(always)]
    pub(crate) fn fire_for(&mut self, hook: Hook, play: &mut Play) -> Result<(), Fault> {
        let user = play.user();
        match self.would_fire(hook, user) {
            true => self.playing(play, |machine| machine.fire_held(hook, user)),
            false => Ok(()),
        }
    }

    /// Fires `targeted`, status by status, for as long as the technique is aimed at the other fighter.
    pub(crate) fn warn_target(&mut self) -> Result<(), Fault> {
        let holder = self.play.user().other();
        let user = self.play.hand_to(holder);
        for (hook, rank) in self.programs[holder].hooks[Hook::Targeted as usize].iter().zip(0..) {
            if self.fighters.held[holder] >> rank & 1_u64 != 0
                && self.play.target() == holder
                && !self.play.stopped
            {
                self.run(hook)?;
            }
        }
        self.play.hand_to(user);
        Ok(())
    }

    /// Runs code whose locals begin at `first`, and must not disturb those before it.
    #[inline(always)]
    pub(super) fn in_frame_from<T>(&mut self, first: usize, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.base, first);
        let result = run(self);
        self.locals.truncate(std::mem::replace(&mut self.base, outer));
        result
    }

    /// Whatever was in play and in flight outside is as it was afterwards.
    #[inline(always)]
    pub(super) fn nested<T>(&mut self, nesting: Nesting, run: impl FnOnce(&mut Self) -> T) -> T {
        let outside = (std::mem::replace(&mut self.nesting, nesting), self.in_flight, self.play);
        let result = run(self);
        (self.nesting, self.in_flight) = (outside.0, outside.1);
        self.take_up(outside.2);
        result
    }

    #[inline(always)]
    pub(crate) fn take_up(&mut self, play: Play) {
        self.play = play;
        self.fighters.set(
            Seat::A,
            Cell::TECHNIQUE,
            (play.technique() as u16).wrapping_add(1).into(),
        );
        self.fighters.set(Seat::A, Cell::USES, play.history.uses.into());
        self.fighters.set(Seat::A, Cell::LAST_USED, play.history.last_used.into());
    }

    /// Takes up one of two plays that are under way at once, and puts it down again.
    #[inline(always)]
    pub(crate) fn playing<T>(&mut self, play: &mut Play, run: impl FnOnce(&mut Self) -> T) -> T {
        self.take_up(*play);
        let result = run(self);
        *play = self.play;
        result
    }

    /// Whether anything happens between a technique's last block and the life check.
    #[inline(always)]
    pub(crate) fn has_aftermath(&self) -> bool {
        self.anyone_has(Hook::Activated)
    }

    #[cold]
    pub(crate) fn note_chosen(&mut self, techniques: [Option<TechniqueId>; 2]) {
        let Some(cell) = self.programs[0].layout.extras.chosen else { return };
        for seat in Seat::BOTH {
            self.fighters.set(seat, cell, techniques[seat].map_or(0, |id| id as i32 + 1));
        }
    }

    #[inline(always)]
    pub(crate) fn note_previous(&mut self, user: Seat, technique: TechniqueId) {
        if let Some(cell) = self.programs[0].layout.extras.previous {
            self.fighters.set(user, cell, technique as i32 + 1);
        }
    }
}
