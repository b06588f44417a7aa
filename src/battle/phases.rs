//! The six phases, in the rulebook's order. docs/rulings.md settles what its text leaves open.

use std::hint::select_unpredictable;

use super::event::{Checkpoint, Event, Keys, Sink};
use super::rounds::{Actors, Halt, Round, Step};
use super::situation::Choice;
use super::state::{Battle, relay};
use crate::interpret::{Amount, Fault, Machine, Operand, Play, Program, Seat, Shape};
use crate::limits;
use crate::number::Number;
use crate::vocabulary::{Hook, Stage};

impl<'a, S: Shape, K: Sink<S>> Battle<'a, S, K> {
    #[cold]
    pub(super) fn open(&mut self) -> Step {
        self.checkpoint(Checkpoint::BattleStart);
        self.begin_turn()
    }

    // Phase 1: action points.

    #[inline(always)]
    pub(super) fn begin_turn(&mut self) -> Step {
        self.tell(|| Event::TurnBegan);
        let totals = [self.ap_with_gain(Seat::A)?, self.ap_with_gain(Seat::B)?];
        for seat in Seat::BOTH {
            self.machine.fighters.set_ap(seat, totals[seat]);
            self.lists[seat].begin_turn();
        }
        self.hook_step(Hook::TurnStart, [true; 2])?;
        self.checkpoint(Checkpoint::TurnStart);
        Ok(())
    }

    #[inline(always)]
    fn ap_with_gain(&mut self, seat: Seat) -> Result<i32, Fault> {
        let Program { ap_gain: formula, gains, .. } = self.machine.programs[seat];
        let before = self.ap(seat);
        let gain = match gains.get(self.turn() as usize - 1) {
            Some(&gain) if !K::EXPLAINS => gain,
            _ => formula.rounded(self.idle(seat))?,
        }
        .max(0);
        if gain > limits::VALUE - i64::from(before) {
            return Err(Fault::out_of_range(Some(&self.rules.ap_gain.span)));
        }
        let after = before + gain as i32;
        if K::EXPLAINS
            && let Some(explained) = formula.explained(&mut self.machine)?
        {
            self.tell(|| Event::Gained { seat, working: Box::new(explained.0), before, after });
        }
        Ok(after)
    }

    // Phase 2: who acts.

    /// Of those not waiting, whoever has more action points. A round in which the actor can only
    /// wait changes nothing else, so with `skips_idle_rounds` it is settled here and now.
    #[inline(always)]
    pub(super) fn leaders(&mut self, skips_idle_rounds: bool) -> Option<Actors> {
        const OUT: i32 = i32::MIN;
        let [a, b] = Seat::BOTH.map(|seat| {
            let is_idle = skips_idle_rounds & (self.shortlists[seat] == 0);
            select_unpredictable(self.lists[seat].waiting | is_idle, OUT, self.ap(seat))
        });
        if a == b {
            return (a != OUT).then(|| {
                self.tell(|| Event::Acts { seat: None, ahead: false });
                Actors::Both
            });
        }
        Some(if a > b { self.leads(Seat::A) } else { self.leads(Seat::B) })
    }

    #[inline(always)]
    fn leads(&mut self, seat: Seat) -> Actors {
        let ahead = self.ap(seat) > self.ap(seat.other());
        self.lists[seat.other()].waiting |= !ahead;
        self.tell(|| Event::Acts { seat: Some(seat), ahead });
        Actors::One(seat)
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self) -> Step {
        self.tell(|| Event::TurnEnded);
        if self.machine.anyone_has(Hook::Expire) {
            let lives = self.lives();
            self.machine.end_turn_with_expiry::<S>()?;
            self.check_life_if_fallen(lives)?;
        } else {
            self.hook_step(Hook::TurnEnd, [true; 2])?;
        }
        self.checkpoint(Checkpoint::TurnEnd);
        let turn = self.turn();
        if turn >= self.rules.turns {
            return Err(Halt::Over);
        }
        self.machine.fighters.set_turn(turn + 1);
        Ok(())
    }

    // Phase 3: what they do. The look down the list is in scan.rs.

    #[cold]
    #[inline(never)]
    pub(super) fn not_made_to_wait(&mut self, actors: Actors) -> Step<Option<Actors>> {
        let acting = Seat::BOTH.map(|seat| actors.include(seat));
        let made_to_wait = self.hook_step(Hook::Choose, acting)?;
        self.shortlist(Round::Any);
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

    fn wait(&mut self, seat: Seat) {
        self.lists[seat].waiting = true;
        self.tell(|| Event::Waits { seat });
    }

    /// Phases 4 and 5 for one actor.
    #[inline(always)]
    pub(super) fn act_alone(&mut self, seat: Seat, choice: Option<Choice>) -> Step {
        match choice {
            Some(choice) => {
                let play = self.play_of(seat, choice);
                self.machine.take_up(play);
                self.pay_alone(seat, choice)?;
                self.activate(seat, choice)?;
            }
            None => self.wait(seat),
        }
        self.checkpoint(Checkpoint::RoundEnd);
        Ok(())
    }

    /// Phases 4 and 5 for a simultaneous action.
    #[inline(never)]
    pub(super) fn act_together(&mut self, choices: [Option<Choice>; 2]) -> Step {
        let [Some(a), Some(b)] = choices else {
            let idle = Seat::second_if(choices[0].is_some());
            self.wait(idle);
            return self.act_alone(idle.other(), choices[idle.other()]);
        };
        let choices = [a, b];
        let mut plays = [self.play_of(Seat::A, a), self.play_of(Seat::B, b)];
        self.pay_together(choices, &mut plays)?;
        let first = self.first_to_activate(&plays)?;
        match first {
            Some(first) => {
                for seat in [first, first.other()] {
                    self.machine.take_up(plays[seat]);
                    self.activate(seat, choices[seat])?;
                }
            }
            None => self.activate_together(choices, &mut plays)?,
        }
        self.checkpoint(Checkpoint::RoundEnd);
        Ok(())
    }

    #[inline(always)]
    fn first_to_activate(&mut self, plays: &[Play; 2]) -> Result<Option<Seat>, Fault> {
        let [Some(a), Some(b)] = self.machine.programs.map(|program| program.order.as_deref())
        else {
            let [a, b] = Seat::BOTH.map(|seat| self.ap(seat));
            let first = (a != b).then_some(Seat::second_if(a < b));
            self.tell(|| Event::Ordered { first, keys: None });
            return Ok(first);
        };
        self.first_by_keys([a, b], plays)
    }

    #[inline(always)]
    fn first_by_keys(
        &mut self,
        keys: [&[Operand]; 2],
        plays: &[Play; 2],
    ) -> Result<Option<Seat>, Fault> {
        let (first, keys) = self.higher(keys, plays)?;
        self.tell(|| Event::Ordered { first, keys: Some(keys) });
        Ok(first)
    }

    // Phase 4: paying.

    #[inline(always)]
    fn spend(machine: &mut Machine<'a>, sink: &mut K, seat: Seat, choice: Choice) {
        let before = machine.fighters.ap(seat);
        let after = before - choice.cost;
        machine.fighters.set_ap(seat, after);
        sink.paid(seat, choice);
        if K::EXPLAINS {
            relay(machine, sink);
            sink.event(Event::Paid { seat, technique: choice.technique.into(), before, after });
        }
    }

    #[inline(always)]
    fn pay_alone(&mut self, seat: Seat, choice: Choice) -> Step {
        Self::spend(&mut self.machine, &mut self.sink, seat, choice);
        if !self.machine.would_fire(Hook::Pay, seat) {
            return Ok(());
        }
        let lives = self.lives();
        self.machine.fire_held(Hook::Pay, seat)?;
        self.check_life_if_fallen(lives)
    }

    fn pay_together(&mut self, choices: [Choice; 2], plays: &mut [Play; 2]) -> Step {
        let lives = self.lives();
        self.machine.hooks_at_once::<S>(Hook::Pay, [true; 2], |machine, seat| {
            Self::spend(machine, &mut self.sink, seat, choices[seat]);
            machine.fire_for(Hook::Pay, &mut plays[seat])
        })?;
        self.check_life_if_fallen(lives)
    }

    // Phase 5: activation. (a) aim, (b) special, (c) attack, (d) after.

    /// Of the play that the machine has in hand.
    #[inline(always)]
    fn activate(&mut self, seat: Seat, choice: Choice) -> Step {
        let technique = usize::from(choice.technique);
        let code = &self.machine.programs[seat].techniques[technique];
        self.machine.play.aim_at(seat.other_if(code.at_opponent));
        self.begin_activation(seat, choice);
        self.machine.fire(Hook::Aim, seat)?;
        if self.machine.would_fire(Hook::Targeted, seat.other()) {
            self.machine.warn_target()?;
        }
        if !self.machine.play.stopped {
            let target = self.machine.play.target();
            self.tell(|| Event::Aimed { seat, technique, target });
            code.run(&mut self.machine)?;
            if self.machine.has_aftermath() {
                self.conclude(seat, choice, self.machine.play.refreshes);
                self.machine.play.finish();
                self.machine.fire(Hook::Activated, seat)?;
            }
        }
        self.lists[seat].remove_if(self.machine.play.vanished, choice.copy);
        self.check_life()
    }

    fn activate_together(&mut self, choices: [Choice; 2], plays: &mut [Play; 2]) -> Step {
        let codes =
            Seat::BOTH.map(|seat| &self.entrants[seat].program.techniques[plays[seat].technique()]);
        for seat in Seat::BOTH {
            plays[seat].aim_at(seat.other_if(codes[seat].at_opponent));
            self.begin_activation(seat, choices[seat]);
        }
        self.fire_for_both(Hook::Aim, [true; 2], plays)?;
        let warned = Seat::BOTH.map(|seat| self.machine.would_fire(Hook::Targeted, seat.other()));
        self.machine.at_once::<S>(warned, &mut |machine, seat| {
            machine.playing(&mut plays[seat], Machine::warn_target)
        })?;
        for play in plays.iter_mut().filter(|play| !play.stopped) {
            let (seat, target) = (play.user(), play.target());
            self.tell(|| Event::Aimed { seat, technique: play.technique(), target });
            play.decide(codes[seat].predecided);
        }
        for stage in Stage::ALL {
            let due = Seat::BOTH
                .map(|seat| if plays[seat].stopped { &[] } else { codes[seat].stage(stage) });
            self.machine.at_once::<S>(due.map(|ops| !ops.is_empty()), &mut |machine, seat| {
                machine.playing(&mut plays[seat], |machine| machine.run(due[seat]))
            })?;
        }
        if self.machine.has_aftermath() {
            let finished = plays.map(|play| !play.stopped);
            for seat in Seat::BOTH.into_iter().filter(|&seat| finished[seat]) {
                self.conclude(seat, choices[seat], plays[seat].refreshes);
                plays[seat].finish();
            }
            self.fire_for_both(Hook::Activated, finished, plays)?;
        }
        for seat in Seat::BOTH {
            self.lists[seat].remove_if(plays[seat].vanished, choices[seat].copy);
        }
        self.check_life()
    }

    #[inline(always)]
    fn fire_for_both(
        &mut self,
        hook: Hook,
        seats: [bool; 2],
        plays: &mut [Play; 2],
    ) -> Result<(), Fault> {
        let firing = Seat::BOTH.map(|seat| seats[seat] && self.machine.would_fire(hook, seat));
        self.machine.hooks_at_once::<S>(hook, firing, |machine, seat| {
            machine.fire_for(hook, &mut plays[seat])
        })
    }

    /// `previous` and `refresh`, for an activation that was not cancelled.
    #[inline(always)]
    fn conclude(&mut self, seat: Seat, choice: Choice, refreshes: bool) {
        self.machine.note_previous(seat, choice.technique.into());
        if refreshes && !self.lists[seat].has_refreshed {
            self.lists[seat].refresh_all_but(choice.copy);
            self.tell(|| Event::Refreshed { seat });
        }
    }

    #[inline(always)]
    fn begin_activation(&mut self, seat: Seat, choice: Choice) {
        let technique = choice.technique.into();
        let turn = self.keeps_history(choice).then_some(self.turn());
        self.lists[seat].mark_used(choice.copy, turn);
        self.machine.fighters.clear_dealt(seat);
        self.sink.activated(seat, technique);
        self.tell(|| Event::Activated { seat, technique });
    }

    // The life checks that lead to phase 6.

    /// Fires a hook for the given seats at once, and says whom it made wait.
    #[inline(always)]
    fn hook_step(&mut self, hook: Hook, seats: [bool; 2]) -> Step<[bool; 2]> {
        if !self.machine.anyone_has(hook) {
            return Ok([false; 2]);
        }
        let firing = Seat::BOTH.map(|seat| seats[seat] && self.machine.would_fire(hook, seat));
        if firing == [false; 2] {
            return Ok(firing);
        }
        let lives = self.lives();
        let waits = self.machine.fire_idle::<S>(hook, firing)?;
        self.check_life_if_fallen(lives)?;
        Ok(waits)
    }

    fn check_life_if_fallen(&mut self, before: [i32; 2]) -> Step {
        let now = self.lives();
        let fell = |seat: Seat| now[seat] < before[seat] && now[seat] <= 0;
        if fell(Seat::A) || fell(Seat::B) { self.check_life() } else { Ok(()) }
    }

    fn anyone_is_down(&self) -> bool {
        let [a, b] = self.lives();
        a.min(b) <= 0
    }

    #[inline(always)]
    fn check_life(&mut self) -> Step {
        if self.anyone_is_down() && self.machine.anyone_has(Hook::Dying) {
            let dying = Seat::BOTH
                .map(|seat| self.lives()[seat] <= 0 && self.machine.would_fire(Hook::Dying, seat));
            // Whoever falls in paying, and is brought back, goes on with the technique.
            let play = self.machine.play;
            self.machine.fire_idle::<S>(Hook::Dying, dying)?;
            self.machine.take_up(play);
        }
        self.checkpoint(Checkpoint::LifeCheck);
        if self.anyone_is_down() {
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
        let keys = self.entrants.map(|entrant| &entrant.program.judge[..]);
        let (winner, keys) = self.higher(keys, &Seat::BOTH.map(Play::idle))?;
        self.tell(|| Event::Judged { keys, winner });
        Ok(winner)
    }

    /// Who is higher on the first key that differs. The keys after it are not worked out.
    #[inline(always)]
    fn higher(
        &mut self,
        [a, b]: [&[Operand]; 2],
        plays: &[Play; 2],
    ) -> Result<(Option<Seat>, Keys), Fault> {
        let mut keys = Vec::new();
        for (a, b) in a.iter().zip(b) {
            let mut values = [Number::ZERO; 2];
            let mut workings = Vec::new();
            for (seat, key) in [(Seat::A, a), (Seat::B, b)] {
                self.machine.take_up(plays[seat]);
                values[seat] = key.exact(&mut self.machine)?;
                if K::EXPLAINS {
                    workings.extend(key.explained(&mut self.machine)?.map(|working| *working));
                }
            }
            keys.extend(<[_; 2]>::try_from(workings));
            let order = values[0].cmp(&values[1]);
            if order.is_ne() {
                return Ok((Some(Seat::second_if(order.is_lt())), keys));
            }
        }
        Ok((None, keys))
    }
}
