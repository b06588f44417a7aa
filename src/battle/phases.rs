//! The six phases, in the rulebook's order. docs/rulings.md settles what its text leaves open.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::hint::select_unpredictable;

use super::{Battle, Checkpoint, Choice, Event, Sink};
use crate::interpret::{Fault, Machine, Play, Seat, Shape};
use crate::ir::{Hook, Stage};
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

impl Actors {
    #[inline(always)]
    pub(crate) fn include(self, seat: Seat) -> bool {
        self != Actors::One(seat.other())
    }
}

impl<'a, S: Shape, K: Sink<S>> Battle<'a, S, K> {
    /// Plays from the start to the verdict, and gives the winner.
    #[inline(always)]
    pub(crate) fn play(&mut self) -> Result<Option<Seat>, Fault> {
        match self.open() {
            Ok(()) => self.play_on(),
            Err(halt) => self.judge(halt),
        }
    }

    /// The same, from the start of any round. All bulk work shares this one copy of the loop.
    #[inline(never)]
    pub(crate) fn play_on(&mut self) -> Result<Option<Seat>, Fault> {
        let Err(halt) = self.rounds();
        self.judge(halt)
    }

    #[inline(always)]
    fn rounds(&mut self) -> Step<Infallible> {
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
            self.lists[seat].refresh();
        }
        self.hook_step(Hook::TurnStart, [true; 2])?;
        self.checkpoint(Checkpoint::TurnStart);
        Ok(())
    }

    #[inline(always)]
    fn ap_with_gain(&mut self, seat: Seat) -> Result<i32, Fault> {
        let (formula, before) = (&self.machine.programs[seat].ap_gain, self.ap(seat));
        let gain = self.machine.rounded(formula, seat, &Play::IDLE)?.max(0);
        if gain > limits::VALUE - i64::from(before) {
            return Err(Fault::out_of_range(Some(&self.rules.ap_gain.span)));
        }
        let after = before + gain as i32;
        if let Some((working, _)) = self.machine.explain(formula, seat, &Play::IDLE)? {
            self.tell(|| Event::Gained { seat, working, before, after });
        }
        Ok(after)
    }

    // Phase 2: who acts.

    /// Goes on, through as many turns as it takes, until someone must look down their list.
    #[inline(always)]
    pub(crate) fn next_actors(&mut self) -> Step<Actors> {
        self.actors(!K::EXPLAINS)
    }

    /// The same, for a battle that stands for fighters with different lists.
    #[inline(always)]
    pub(crate) fn next_actors_whatever_their_lists(&mut self) -> Step<Actors> {
        self.actors(false)
    }

    #[inline(always)]
    fn actors(&mut self, may_skip_rounds: bool) -> Step<Actors> {
        let has_choose_hooks = self.machine.anyone_has(Hook::Choose);
        loop {
            let Some(actors) = self.leaders(may_skip_rounds && !has_choose_hooks) else {
                self.end_turn()?;
                self.begin_turn()?;
                continue;
            };
            if !has_choose_hooks {
                return Ok(actors);
            }
            if let Some(actors) = self.not_made_to_wait(actors)? {
                return Ok(actors);
            }
        }
    }

    /// Of those not waiting, whoever has more action points. A round in which the actor can only
    /// wait changes nothing else, so with `skips_idle_rounds` it is settled here and now.
    #[inline(always)]
    fn leaders(&mut self, skips_idle_rounds: bool) -> Option<Actors> {
        self.shortlist();
        let claim = |seat: Seat| {
            let is_out =
                self.lists[seat].waiting | (skips_idle_rounds & (self.shortlists[seat] == 0));
            select_unpredictable(is_out, i32::MIN, self.ap(seat))
        };
        let (a, b) = (claim(Seat::A), claim(Seat::B));
        if a == b {
            return (a != i32::MIN).then(|| {
                self.tell(|| Event::Acts { seat: None, ahead: false });
                Actors::Both
            });
        }
        let seat = Seat::second_if(b > a);
        let ahead = a.max(b) > self.ap(seat.other());
        self.lists[seat.other()].waiting |= !ahead;
        self.tell(|| Event::Acts { seat: Some(seat), ahead });
        Some(Actors::One(seat))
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

    #[inline(never)]
    fn not_made_to_wait(&mut self, actors: Actors) -> Step<Option<Actors>> {
        let acting = Seat::BOTH.map(|seat| actors.include(seat));
        let made_to_wait = self.hook_step(Hook::Choose, acting)?;
        self.shortlist();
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
    pub(super) fn shortlist(&mut self) {
        self.shortlists = [self.candidates(Seat::A), self.candidates(Seat::B)];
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
                self.pay_alone(seat, choice, &mut play)?;
                self.activate(seat, choice, &mut play)?;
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
                    self.activate(seat, choices[seat], &mut plays[seat])?;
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
    fn pay_alone(&mut self, seat: Seat, choice: Choice, play: &mut Play) -> Step {
        Self::spend(&mut self.machine, seat, choice);
        if !self.machine.would_fire(Hook::Pay, seat) {
            return Ok(());
        }
        let lives = self.lives();
        self.machine.fire(Hook::Pay, seat, play)?;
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
    fn activate(&mut self, seat: Seat, choice: Choice, play: &mut Play) -> Step {
        let code = &self.machine.programs[seat].techniques[usize::from(choice.technique)];
        self.begin_activation(seat, choice, play, code.at_opponent);
        self.machine.fire(Hook::Aim, seat, play)?;
        if !play.stopped {
            self.tell(|| Event::Aimed { seat, technique: play.technique(), target: play.target });
            self.machine.run(&code.ops, seat, play)?;
        }
        self.lists[seat].remove_if(play.vanished, choice.copy);
        self.check_life()
    }

    #[inline(always)]
    fn activate_together(&mut self, choices: [Choice; 2], plays: &mut [Play; 2]) -> Step {
        let codes =
            Seat::BOTH.map(|seat| &self.entrants[seat].program.techniques[plays[seat].technique()]);
        for seat in Seat::BOTH {
            self.begin_activation(seat, choices[seat], &mut plays[seat], codes[seat].at_opponent);
        }
        let aiming = Seat::BOTH.map(|seat| self.machine.would_fire(Hook::Aim, seat));
        self.machine.at_once(aiming, &mut |machine, seat| {
            machine.fire(Hook::Aim, seat, &mut plays[seat])
        })?;
        for play in plays.iter().filter(|play| !play.stopped) {
            self.tell(|| Event::Aimed {
                seat: play.user,
                technique: play.technique(),
                target: play.target,
            });
        }
        for stage in Stage::ALL {
            let blocks = Seat::BOTH
                .map(|seat| if plays[seat].stopped { &[] } else { codes[seat].stage(stage) });
            self.machine.at_once(blocks.map(|block| !block.is_empty()), &mut |machine, seat| {
                machine.run(blocks[seat], seat, &mut plays[seat])
            })?;
        }
        for seat in Seat::BOTH {
            self.lists[seat].remove_if(plays[seat].vanished, choices[seat].copy);
        }
        self.check_life()
    }

    #[inline(always)]
    fn begin_activation(&mut self, seat: Seat, choice: Choice, play: &mut Play, at_opponent: bool) {
        let (technique, turn) = (choice.technique.into(), self.turn());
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
        if !self.machine.anyone_has(hook) {
            return Ok([false; 2]);
        }
        let firing = Seat::BOTH.map(|seat| seats[seat] & self.machine.would_fire(hook, seat));
        if !(firing[0] | firing[1]) {
            return Ok(firing);
        }
        let lives = self.lives();
        let waits = self.fire_at_once(hook, firing)?;
        self.check_life_if_fallen(lives)?;
        Ok(waits)
    }

    #[inline(never)]
    fn fire_at_once(&mut self, hook: Hook, firing: [bool; 2]) -> Result<[bool; 2], Fault> {
        let mut plays = [Play::IDLE; 2];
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
        for (a, b) in self.entrants[0].program.judge.iter().zip(&self.entrants[1].program.judge) {
            let order = self.machine.value(a, Seat::A, &Play::IDLE)?.cmp(&self.machine.value(
                b,
                Seat::B,
                &Play::IDLE,
            )?);
            if let (Some(a), Some(b)) = (
                self.machine.explain(a, Seat::A, &Play::IDLE)?,
                self.machine.explain(b, Seat::B, &Play::IDLE)?,
            ) {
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
