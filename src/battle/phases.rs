//! The six phases, in the rulebook's order. docs/rulings.md settles what its text leaves open.

use std::cmp::Ordering;

use super::{Checkpoint, Choice, Entrant, Event, List, Position, Sink};
use crate::interpret::{Fault, Machine, Op, Play, Seat, Shape};
use crate::ir::{DuelRules, Hook, Stage};
use crate::limits;

/// Why the phases stop going round.
pub(crate) enum Halt {
    /// On to phase 6.
    Over,
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        Halt::Fault(fault)
    }
}

type Step<T = ()> = Result<T, Halt>;

/// Who looks down their list this round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Actors {
    One(Seat),
    Both,
}

pub(crate) struct Battle<'a, S: Shape, K> {
    rules: &'a DuelRules,
    pub(super) machine: Machine<'a, S, K>,
    pub(super) entrants: [&'a Entrant<'a, S>; 2],
    pub(crate) lists: [List<S>; 2],
}

impl<'a, S: Shape, K: Sink<S>> Battle<'a, S, K> {
    /// Plays from the start to the verdict, and gives the winner.
    #[inline(always)]
    pub(crate) fn play(&mut self) -> Result<Option<Seat>, Fault> {
        let Err(halt) = self.rounds();
        self.judge(halt)
    }

    #[inline(always)]
    fn rounds(&mut self) -> Step<std::convert::Infallible> {
        self.open()?;
        loop {
            match self.next_actors()? {
                Actors::One(seat) => {
                    let choice = self.scan(seat)?;
                    self.act_alone(seat, choice)?;
                }
                Actors::Both => {
                    let choices = [self.scan(Seat::A)?, self.scan(Seat::B)?];
                    self.act_together(choices)?;
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn open(&mut self) -> Step {
        self.checkpoint(Checkpoint::BattleStart);
        self.begin_turn()
    }

    // Phase 1: action points.

    #[inline(always)]
    fn begin_turn(&mut self) -> Step {
        self.tell(|| Event::TurnBegan);
        let totals = [self.ap_with_gain(Seat::A)?, self.ap_with_gain(Seat::B)?];
        for seat in Seat::BOTH {
            self.machine.fighters[seat].set_ap(totals[seat]);
            self.lists[seat].ready = self.lists[seat].owned;
            self.lists[seat].waiting = false;
        }
        self.hook_step(Hook::TurnStart, [true; 2])?;
        self.checkpoint(Checkpoint::TurnStart);
        Ok(())
    }

    #[inline(always)]
    fn ap_with_gain(&mut self, seat: Seat) -> Result<i32, Fault> {
        let (formula, before) = (&self.entrants[seat].program.ap_gain, self.ap(seat));
        let gain = self.machine.rounded(formula, seat, &Play::idle(seat))?.max(0);
        if gain > limits::VALUE - i64::from(before) {
            return Err(Fault::out_of_range(Some(&self.rules.ap_gain.span)));
        }
        let after = before + gain as i32;
        if let Some((working, _)) = self.machine.explain(formula, seat, &Play::idle(seat))? {
            self.tell(|| Event::Gained { seat, working, before, after });
        }
        Ok(after)
    }

    // Phase 2: who acts.

    /// Goes on, through as many turns as it takes, until someone must look down their list.
    #[inline(always)]
    pub(crate) fn next_actors(&mut self) -> Step<Actors> {
        loop {
            let [a, b] = Seat::BOTH
                .map(|seat| if self.lists[seat].waiting { i32::MIN } else { self.ap(seat) });
            let actors = if a != b {
                let seat = Seat::second_if(b > a);
                let ahead = self.ap(seat) > self.ap(seat.other());
                self.tell(|| Event::Acts { seat: Some(seat), ahead });
                Actors::One(seat)
            } else if a != i32::MIN {
                self.tell(|| Event::Acts { seat: None, ahead: false });
                Actors::Both
            } else {
                self.end_turn()?;
                self.begin_turn()?;
                continue;
            };
            if let Some(actors) = self.not_made_to_wait(actors)? {
                return Ok(actors);
            }
        }
    }

    #[inline(always)]
    fn end_turn(&mut self) -> Step {
        self.tell(|| Event::TurnEnded);
        self.hook_step(Hook::TurnEnd, [true; 2])?;
        self.checkpoint(Checkpoint::TurnEnd);
        let turn = self.turn();
        if turn >= self.rules.turns {
            return Err(Halt::Over);
        }
        self.machine.fighters.iter_mut().for_each(|fighter| fighter.set_turn(turn + 1));
        Ok(())
    }

    // Phase 3: what they do. The look down the list is in scan.rs.

    #[inline(always)]
    fn not_made_to_wait(&mut self, actors: Actors) -> Step<Option<Actors>> {
        if !(self.entrants[0].program.has(Hook::Choose)
            | self.entrants[1].program.has(Hook::Choose))
        {
            return Ok(Some(actors));
        }
        let acting = Seat::BOTH.map(|seat| actors != Actors::One(seat.other()));
        let made_to_wait = self.hook_step(Hook::Choose, acting)?;
        Seat::BOTH.into_iter().filter(|&seat| made_to_wait[seat]).for_each(|seat| self.wait(seat));
        Ok(match Seat::BOTH.map(|seat| acting[seat] && !made_to_wait[seat]) {
            [true, true] => Some(Actors::Both),
            [false, false] => {
                self.checkpoint(Checkpoint::RoundEnd);
                None
            }
            [_, second] => Some(Actors::One(Seat::second_if(second))),
        })
    }

    #[inline(always)]
    fn wait(&mut self, seat: Seat) {
        self.lists[seat].waiting = true;
        self.tell(|| Event::Waits { seat });
    }

    /// Phases 4 and 5 for one actor.
    #[inline(always)]
    pub(crate) fn act_alone(&mut self, seat: Seat, choice: Option<Choice>) -> Step {
        match choice {
            Some(choice) => {
                let mut play = self.play_of(seat, choice);
                self.pay_alone(choice, &mut play)?;
                self.activate(choice, &mut play)?;
            }
            None => self.wait(seat),
        }
        self.checkpoint(Checkpoint::RoundEnd);
        Ok(())
    }

    /// Phases 4 and 5 for a simultaneous action.
    #[inline(never)]
    pub(crate) fn act_together(&mut self, choices: [Option<Choice>; 2]) -> Step {
        let [Some(a), Some(b)] = choices else {
            let idle = Seat::second_if(choices[0].is_some());
            self.wait(idle);
            return self.act_alone(idle.other(), choices[idle.other()]);
        };
        let choices = [a, b];
        let mut plays = Seat::BOTH.map(|seat| self.play_of(seat, choices[seat]));
        self.pay_together(choices, &mut plays)?;
        let first = match self.ap(Seat::A).cmp(&self.ap(Seat::B)) {
            Ordering::Equal => None,
            order => Some(Seat::second_if(order.is_lt())),
        };
        self.tell(|| Event::Ordered { first });
        match first {
            Some(first) => {
                for seat in [first, first.other()] {
                    self.activate(choices[seat], &mut plays[seat])?;
                }
            }
            None => self.activate_together(choices, &mut plays)?,
        }
        self.checkpoint(Checkpoint::RoundEnd);
        Ok(())
    }

    // Phase 4: paying.

    #[inline(always)]
    fn spend(machine: &mut Machine<'a, S, K>, seat: Seat, choice: Choice) {
        let before = machine.fighters[seat].ap();
        let after = before - choice.cost;
        machine.fighters[seat].set_ap(after);
        machine.observer.paid(seat, choice);
        if K::EXPLAINS {
            machine.observer.event(Event::Paid {
                seat,
                technique: choice.technique.into(),
                before,
                after,
            });
        }
    }

    #[inline(always)]
    fn pay_alone(&mut self, choice: Choice, play: &mut Play) -> Step {
        Self::spend(&mut self.machine, play.user, choice);
        if !self.machine.would_fire(Hook::Pay, play.user) {
            return Ok(());
        }
        let lives = self.lives();
        self.machine.fire(Hook::Pay, play.user, play)?;
        self.check_life_if_fallen(lives)
    }

    #[inline(always)]
    fn pay_together(&mut self, choices: [Choice; 2], plays: &mut [Play; 2]) -> Step {
        if !Seat::BOTH.iter().any(|&seat| self.machine.would_fire(Hook::Pay, seat)) {
            Seat::BOTH
                .into_iter()
                .for_each(|seat| Self::spend(&mut self.machine, seat, choices[seat]));
            return Ok(());
        }
        let lives = self.lives();
        self.machine.at_once([true; 2], &mut |machine, seat| {
            Self::spend(machine, seat, choices[seat]);
            machine.fire(Hook::Pay, seat, &mut plays[seat])
        })?;
        self.check_life_if_fallen(lives)
    }

    // Phase 5: activation. (a) aim, (b) special, (c) attack, (d) after.

    #[inline(always)]
    fn activate(&mut self, choice: Choice, play: &mut Play) -> Step {
        let code = &self.entrants[play.user].program.techniques[play.technique];
        self.begin_activation(choice, play, code.at_opponent);
        self.machine.fire(Hook::Aim, play.user, play)?;
        if !play.stopped {
            self.tell(|| Event::Aimed {
                seat: play.user,
                technique: play.technique,
                target: play.target,
            });
            self.machine.run(&code.ops, play)?;
        }
        self.lists[play.user].remove_if(play.vanished, choice.copy);
        self.check_life()
    }

    #[inline(always)]
    fn activate_together(&mut self, choices: [Choice; 2], plays: &mut [Play; 2]) -> Step {
        let codes =
            Seat::BOTH.map(|seat| &self.entrants[seat].program.techniques[plays[seat].technique]);
        for seat in Seat::BOTH {
            self.begin_activation(choices[seat], &mut plays[seat], codes[seat].at_opponent);
        }
        let aiming = Seat::BOTH.map(|seat| self.machine.would_fire(Hook::Aim, seat));
        self.machine.at_once(aiming, &mut |machine, seat| {
            machine.fire(Hook::Aim, seat, &mut plays[seat])
        })?;
        for play in plays.iter().filter(|play| !play.stopped) {
            self.tell(|| Event::Aimed {
                seat: play.user,
                technique: play.technique,
                target: play.target,
            });
        }
        for stage in Stage::ALL {
            let blocks = Seat::BOTH
                .map(|seat| if plays[seat].stopped { &[] } else { codes[seat].stage(stage) });
            self.machine.at_once(blocks.map(|block| !block.is_empty()), &mut |machine, seat| {
                machine.run(blocks[seat], &mut plays[seat])
            })?;
        }
        for seat in Seat::BOTH {
            self.lists[seat].remove_if(plays[seat].vanished, choices[seat].copy);
        }
        self.check_life()
    }

    #[inline(always)]
    fn begin_activation(&mut self, choice: Choice, play: &mut Play, at_opponent: bool) {
        let (seat, technique, turn) = (play.user, play.technique, self.turn());
        play.target = seat.other_if(at_opponent);
        self.lists[seat].mark_used(choice.copy, turn);
        self.machine.fighters[seat].clear_dealt();
        self.machine.observer.activated(seat, technique);
        self.tell(|| Event::Activated { seat, technique });
    }

    // The life checks that lead to phase 6.

    /// Fires a hook for the given seats at once, and says whom it made wait.
    #[inline(always)]
    fn hook_step(&mut self, hook: Hook, seats: [bool; 2]) -> Step<[bool; 2]> {
        let firing = Seat::BOTH.map(|seat| seats[seat] & self.machine.would_fire(hook, seat));
        if firing == [false; 2] {
            return Ok(firing);
        }
        let lives = self.lives();
        let waits = self.fire_at_once(hook, firing)?;
        self.check_life_if_fallen(lives)?;
        Ok(waits)
    }

    #[inline(never)]
    fn fire_at_once(&mut self, hook: Hook, firing: [bool; 2]) -> Result<[bool; 2], Fault> {
        let mut plays = Seat::BOTH.map(Play::idle);
        self.machine
            .at_once(firing, &mut |machine, seat| machine.fire(hook, seat, &mut plays[seat]))?;
        Ok(plays.map(|play| play.waits))
    }

    #[inline(always)]
    fn check_life_if_fallen(&mut self, before: [i32; 2]) -> Step {
        let now = self.lives();
        let fell = |seat: Seat| (now[seat] < before[seat]) & (now[seat] <= 0);
        if fell(Seat::A) | fell(Seat::B) { self.check_life() } else { Ok(()) }
    }

    #[inline(always)]
    fn check_life(&mut self) -> Step {
        let anyone_down = |[a, b]: [i32; 2]| a.min(b) <= 0;
        if !anyone_down(self.lives()) {
            self.checkpoint(Checkpoint::LifeCheck);
            return Ok(());
        }
        let dying = Seat::BOTH
            .map(|seat| (self.lives()[seat] <= 0) & self.machine.would_fire(Hook::Dying, seat));
        if dying != [false; 2] {
            self.fire_at_once(Hook::Dying, dying)?;
        }
        self.checkpoint(Checkpoint::LifeCheck);
        if anyone_down(self.lives()) {
            self.tell(|| Event::KnockedOut);
            return Err(Halt::Over);
        }
        Ok(())
    }

    // Phase 6: the verdict.

    #[inline(always)]
    pub(crate) fn judge(&mut self, halt: Halt) -> Result<Option<Seat>, Fault> {
        if let Halt::Fault(fault) = halt {
            return Err(fault);
        }
        self.checkpoint(Checkpoint::BattleEnd);
        let (mut keys, mut winner) = (Vec::new(), None);
        let [as_a, as_b] = Seat::BOTH.map(Play::idle);
        for (a, b) in self.entrants[0].program.judge.iter().zip(&self.entrants[1].program.judge) {
            let order = self.machine.value(a, Seat::A, &as_a)?.cmp(&self.machine.value(
                b,
                Seat::B,
                &as_b,
            )?);
            if let (Some(a), Some(b)) =
                (self.machine.explain(a, Seat::A, &as_a)?, self.machine.explain(b, Seat::B, &as_b)?)
            {
                keys.push([a, b]);
            }
            if order.is_ne() {
                winner = Some(Seat::second_if(order.is_lt()));
                break;
            }
        }
        self.tell(|| Event::Judged { keys, winner });
        Ok(winner)
    }
}

/// Setting up, resuming and looking in.
impl<'a, S: Shape, K: Sink<S>> Battle<'a, S, K> {
    pub(crate) fn new(rules: &'a DuelRules, entrants: [&'a Entrant<'a, S>; 2], sink: K) -> Self {
        let machine = Machine::new(
            entrants.map(|entrant| entrant.vitals),
            entrants.map(|entrant| entrant.program),
            sink,
        );
        Battle {
            rules,
            machine,
            entrants,
            lists: entrants.map(|entrant| List::new(entrant.copies)),
        }
    }

    /// Sets up another battle in the same memory.
    #[inline(always)]
    pub(crate) fn restart(&mut self, entrants: [&'a Entrant<'a, S>; 2]) {
        self.seat(entrants);
        for seat in Seat::BOTH {
            self.machine.fighters[seat] = entrants[seat].vitals;
            self.lists[seat] = List::new(entrants[seat].copies);
        }
    }

    #[inline(always)]
    pub(crate) fn resume(&mut self, entrants: [&'a Entrant<'a, S>; 2], position: &Position<S>) {
        self.seat(entrants);
        (self.machine.fighters, self.lists) = (position.fighters, position.lists);
    }

    #[inline(always)]
    fn seat(&mut self, entrants: [&'a Entrant<'a, S>; 2]) {
        self.entrants = entrants;
        self.machine.programs = entrants.map(|entrant| entrant.program);
    }

    #[inline(always)]
    pub(crate) fn position(&self) -> Position<S> {
        Position { fighters: self.machine.fighters, lists: self.lists }
    }

    /// Runs a test's `setup`, in which `a` is the one who acts.
    pub(crate) fn set_up(&mut self, setup: &'a [Op]) -> Result<(), Fault> {
        self.machine.run(setup, &mut Play::idle(Seat::A))
    }

    pub(crate) fn sink(&mut self) -> &mut K {
        &mut self.machine.observer
    }

    pub(crate) fn fighters(&self) -> &[crate::interpret::Vitals<S>; 2] {
        &self.machine.fighters
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> i32 {
        self.machine.fighters[0].turn()
    }

    #[inline(always)]
    pub(crate) fn ap(&self, seat: Seat) -> i32 {
        self.machine.fighters[seat].ap()
    }

    #[inline(always)]
    pub(crate) fn lives(&self) -> [i32; 2] {
        [self.machine.fighters[0].life(), self.machine.fighters[1].life()]
    }

    #[inline(always)]
    fn play_of(&self, seat: Seat, choice: Choice) -> Play {
        Play::new(
            seat,
            choice.technique.into(),
            choice.cost.into(),
            self.lists[seat].history(choice.copy),
        )
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, event: impl FnOnce() -> Event) {
        if K::EXPLAINS {
            self.machine.observer.event(event());
        }
    }

    #[inline(always)]
    fn checkpoint(&mut self, at: Checkpoint) {
        self.machine.observer.checkpoint(at, &self.machine.fighters, &self.lists);
    }
}
