//! A battle in progress: setting it up, resuming it, and looking in.

use super::entrant::Entrant;
use super::event::{Checkpoint, Event, Sink};
use super::rounds::Round;
use super::situation::{Choice, List, Situation};
use crate::interpret::{Amount, Fault, Fighters, Machine, Op, Play, Seat, Shape};
use crate::ir::DuelRules;
use crate::number::Number;

pub(crate) struct Battle<'a, S: Shape, K> {
    pub(super) rules: &'a DuelRules,
    pub(super) machine: Machine<'a>,
    pub(super) sink: K,
    pub(super) entrants: [&'a Entrant<'a, S>; 2],
    pub(crate) lists: [List<S>; 2],
    /// Each fighter's candidates for this round's scan.
    pub(super) shortlists: [u64; 2],
    /// The rules', one load nearer.
    remembering: u64,
    /// The rounds of every battle so far in this memory.
    pub(crate) rounds: u64,
    /// The copies that each fighter has paid for since the last restart.
    pub(crate) paid_for: [u64; 2],
}

impl<'a, S: Shape, K: Sink<S>> Battle<'a, S, K> {
    pub(crate) fn new(rules: &'a DuelRules, entrants: [&'a Entrant<'a, S>; 2], sink: K) -> Self {
        let mut machine = Machine::new(entrants.map(|entrant| entrant.program), K::EXPLAINS);
        machine.fighters.enter(entrants.map(|entrant| &entrant.vitals));
        Battle {
            rules,
            machine,
            sink,
            entrants,
            shortlists: [0; 2],
            remembering: rules.remembering,
            rounds: 0,
            paid_for: [0; 2],
            lists: entrants.map(|entrant| entrant.list()),
        }
    }

    /// Sets up another battle in the same memory.
    pub(crate) fn restart(&mut self, entrants: [&'a Entrant<'a, S>; 2]) {
        self.seat(entrants);
        self.paid_for = [0; 2];
        self.machine.fighters.enter(entrants.map(|entrant| &entrant.vitals));
        for seat in Seat::BOTH {
            self.lists[seat] = entrants[seat].list();
        }
    }

    pub(crate) fn resume(&mut self, entrants: [&'a Entrant<'a, S>; 2], position: &Situation<S>) {
        self.seat(entrants);
        self.rewind(position);
        self.shortlist(Round::Any);
    }

    pub(crate) fn rewind(&mut self, position: &Situation<S>) {
        self.machine.fighters.restore(&position.fighters);
        self.lists = position.lists;
    }

    /// Puts in another build of the same spread, whose choices so far have been the same.
    pub(crate) fn substitute(&mut self, seat: Seat, entrant: &'a Entrant<'a, S>, list: &List<S>) {
        let List { waiting, has_refreshed, .. } = self.lists[seat];
        (self.entrants[seat], self.lists[seat]) = (entrant, *list);
        (self.lists[seat].waiting, self.lists[seat].has_refreshed) = (waiting, has_refreshed);
    }

    fn seat(&mut self, entrants: [&'a Entrant<'a, S>; 2]) {
        self.entrants = entrants;
        self.machine.programs = [entrants[0].program, entrants[1].program];
    }

    pub(crate) fn situation(&self) -> Situation<S> {
        Situation { fighters: self.machine.fighters.saved(), lists: self.lists }
    }

    /// Runs a test's `setup`, in which `a` is the one who acts.
    pub(crate) fn set_up(&mut self, setup: &[Op]) -> Result<(), Fault> {
        self.machine.take_up(Play::idle(Seat::A));
        self.machine.run(setup)
    }

    /// Notes, by mark, each hook and branch that is entered from now on.
    pub(crate) fn note_marks_in(&mut self, reached: &'a mut [bool]) {
        self.machine.reached = reached;
    }

    pub(crate) fn sink(&mut self) -> &mut K {
        relay(&mut self.machine, &mut self.sink);
        &mut self.sink
    }

    /// Looks at the sink without changing it.
    pub(crate) fn heard(&self) -> &K {
        &self.sink
    }

    pub(crate) fn fighters(&self) -> &Fighters {
        &self.machine.fighters
    }

    pub(crate) fn turn(&self) -> i32 {
        self.machine.fighters.turn()
    }

    pub(crate) fn ap(&self, seat: Seat) -> i32 {
        self.machine.fighters.ap(seat)
    }

    pub(crate) fn lives(&self) -> [i32; 2] {
        self.machine.fighters.lives()
    }

    /// The work of every battle so far in this memory. A unit takes about as long in any game.
    pub(crate) fn work(&self) -> u64 {
        self.rounds + self.machine.chores
    }

    /// How far the first seat is ahead on the first of the `judge` keys.
    pub(crate) fn lead(&mut self) -> Result<f64, Fault> {
        let [a, b] = Seat::BOTH.map(|seat| match self.entrants[seat].program.judge.first() {
            Some(key) => key.exact(self.idle(seat)).map(Number::to_f64),
            None => Ok(0.0),
        });
        Ok(a? - b?)
    }

    /// The machine, ready for what a fighter works out with no technique in play.
    #[inline(always)]
    pub(super) fn idle(&mut self, seat: Seat) -> &mut Machine<'a> {
        self.machine.take_up(Play::idle(seat));
        &mut self.machine
    }

    #[inline(always)]
    pub(crate) fn keeps_history(&self, choice: Choice) -> bool {
        S::KEEPS_HISTORY && self.remembering >> (choice.technique % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn play_of(&mut self, seat: Seat, choice: Choice) -> Play {
        self.paid_for[seat] |= 1 << (choice.copy & 63);
        Play::new(seat, choice.technique, choice.cost, self.lists[seat].history(choice.copy))
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, event: impl FnOnce() -> Event) {
        if K::EXPLAINS {
            self.sink().event(event());
        }
    }

    #[inline(always)]
    pub(super) fn checkpoint(&mut self, at: Checkpoint) {
        relay(&mut self.machine, &mut self.sink);
        self.sink.checkpoint(at, &self.machine.fighters, &self.lists);
    }
}

/// Passes on what the machine has done. It comes before anything else that a sink is told.
#[inline(always)]
pub(super) fn relay<S: Shape, K: Sink<S>>(machine: &mut Machine<'_>, sink: &mut K) {
    if K::EXPLAINS {
        machine.effects.drain(..).for_each(|effect| sink.event(Event::Effect(Box::new(effect))));
    }
}
