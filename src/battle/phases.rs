//! The six phases, in the rulebook's order. docs/rulings.md settles what its text leaves open.
//!
//! `#[cold]` marks what most rounds skip, so that the round loop keeps its values in registers.

use super::event::{Checkpoint, Event, Keys, Sink};
use super::situation::Choice;
use super::state::Battle;
use crate::interpret::{Fault, Machine, Operand, Play, Seat, Shape};
use crate::ir::TechniqueId;
use crate::limits;
use crate::vocabulary::{Hook, Stage};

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

/// Whose lists must answer this round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Actors {
    One(Seat),
    Both,
}

impl Actors {
    pub(crate) fn include(self, seat: Seat) -> bool {
        self != Actors::One(seat.other())
    }

    /// With the seats swapped.
    pub(crate) fn mirrored(self) -> Actors {
        match self {
            Actors::One(seat) => Actors::One(seat.other()),
            Actors::Both => Actors::Both,
        }
    }
}

/// What the lists chose. With no choice, the fighter waits.
#[derive(Clone, Copy)]
pub(crate) enum Answer {
    /// Nothing has been asked yet.
    Opening,
    Alone(Seat, Option<Choice>),
    Together([Option<Choice>; 2]),
}

impl Answer {
    #[inline(always)]
    pub(crate) fn of(actors: Actors, choice: impl Fn(Seat) -> Option<Choice>) -> Answer {
        match actors {
            Actors::One(seat) => Answer::Alone(seat, choice(seat)),
            Actors::Both => Answer::Together([choice(Seat::A), choice(Seat::B)]),
        }
    }

    fn techniques(self) -> [Option<TechniqueId>; 2] {
        let choices = match self {
            Answer::Opening => [None; 2],
            Answer::Alone(actor, choice) => Seat::BOTH.map(|seat| choice.filter(|_| seat == actor)),
            Answer::Together(choices) => choices,
        };
        choices.map(|choice| choice.map(|choice| choice.technique.into()))
    }

    /// With the seats swapped.
    pub(crate) fn mirrored(self) -> Answer {
        match self {
            Answer::Opening => Answer::Opening,
            Answer::Alone(seat, choice) => Answer::Alone(seat.other(), choice),
            Answer::Together([a, b]) => Answer::Together([b, a]),
        }
    }
}

/// Which lists a battle stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lists {
    /// Those of the entrants in its seats, so that a round with nothing affordable can be skipped.
    Seated,
    Any,
}

impl<'a, S: Shape, K: Sink<S>> Battle<'a, S, K> {
    /// The one round loop: acts on an answer, and runs on until a list must answer again.
    #[inline(always)]
    pub(crate) fn step(&mut self, answer: Answer, lists: Lists) -> Step<Actors> {
        if self.machine.reads_chosen {
            self.machine.note_chosen(answer.techniques());
        }
        match answer {
            Answer::Alone(seat, choice) => self.act_alone(seat, choice)?,
            Answer::Together(choices) => self.act_together(choices)?,
            Answer::Opening => self.open()?,
        }
        if self.machine.reads_chosen {
            self.machine.note_chosen([None; 2]);
        }
        self.rounds += 1;
        let has_choose_hooks = self.machine.anyone_has(Hook::Choose);
        let skips_idle_rounds = lists == Lists::Seated && !K::EXPLAINS && !has_choose_hooks;
        loop {
            if lists == Lists::Seated {
                self.shortlist();
            }
            let Some(actors) = self.leaders(skips_idle_rounds) else {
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

    /// Lets the seated lists answer until the verdict, and gives the winner. It begins with those
    /// `asked`, or else with the battle's opening.
    #[inline(never)]
    pub(crate) fn play(&mut self, mut asked: Option<Actors>) -> Result<Option<Seat>, Fault> {
        self.shortlist();
        while !self.sink().has_had_enough() {
            let answer = match asked {
                None => Answer::Opening,
                Some(Actors::One(seat)) => Answer::Alone(seat, self.scan(seat)?),
                Some(Actors::Both) => Answer::Together([self.scan(Seat::A)?, self.scan(Seat::B)?]),
            };
            match self.step(answer, Lists::Seated) {
                Ok(actors) => asked = Some(actors),
                Err(halt) => return self.judge(halt),
            }
        }
        Ok(None)
    }

    #[cold]
    fn open(&mut self) -> Step {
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
            self.lists[seat].begin_turn();
        }
        self.hook_step(Hook::TurnStart, [true; 2])?;
        self.checkpoint(Checkpoint::TurnStart);
        Ok(())
    }

    #[inline(always)]
    fn ap_with_gain(&mut self, seat: Seat) -> Result<i32, Fault> {
        let formula = &self.machine.programs[seat].ap_gain;
        let before = self.ap(seat);
        let gain = self.machine.rounded(formula, &Play::idle(seat))?.max(0);
        if gain > limits::VALUE - i64::from(before) {
            return Err(Fault::out_of_range(Some(&self.rules.ap_gain.span)));
        }
        let after = before + gain as i32;
        if let Some((working, _)) = self.machine.explain(formula, &Play::idle(seat))? {
            self.tell(|| Event::Gained { seat, working: Box::new(working), before, after });
        }
        Ok(after)
    }

    // Phase 2: who acts.

    /// Of those not waiting, whoever has more action points. A round in which the actor can only
    /// wait changes nothing else, so with `skips_idle_rounds` it is settled here and now.
    #[inline(always)]
    fn leaders(&mut self, skips_idle_rounds: bool) -> Option<Actors> {
        const OUT: i32 = i32::MIN;
        let [a, b] = Seat::BOTH.map(|seat| {
            let is_idle = skips_idle_rounds && self.shortlists[seat] == 0;
            if self.lists[seat].waiting || is_idle { OUT } else { self.ap(seat) }
        });
        if a == b {
            return (a != OUT).then(|| {
                self.tell(|| Event::Acts { seat: None, ahead: false });
                Actors::Both
            });
        }
        let seat = Seat::second_if(b > a);
        let ahead = self.ap(seat) > self.ap(seat.other());
        self.lists[seat.other()].waiting |= !ahead;
        self.tell(|| Event::Acts { seat: Some(seat), ahead });
        Some(Actors::One(seat))
    }

    #[inline(always)]
    fn end_turn(&mut self) -> Step {
        self.tell(|| Event::TurnEnded);
        if self.machine.anyone_has(Hook::Expire) {
            let lives = self.lives();
            self.machine.end_turn_with_expiry()?;
            self.check_life_if_fallen(lives)?;
        } else {
            self.hook_step(Hook::TurnEnd, [true; 2])?;
        }
        self.checkpoint(Checkpoint::TurnEnd);
        let turn = self.turn();
        if turn >= self.rules.turns {
            return Err(Halt::Over);
        }
        self.machine.fighters.iter_mut().for_each(|fighter| fighter.set_turn(turn + 1));
        Ok(())
    }

    // Phase 3: what they do. The look down the list is in scan.rs.

    #[cold]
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

    fn wait(&mut self, seat: Seat) {
        self.lists[seat].waiting = true;
        self.tell(|| Event::Waits { seat });
    }

    /// Phases 4 and 5 for one actor.
    #[inline(always)]
    fn act_alone(&mut self, seat: Seat, choice: Option<Choice>) -> Step {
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
    #[cold]
    #[inline(never)]
    fn act_together(&mut self, choices: [Option<Choice>; 2]) -> Step {
        let [Some(a), Some(b)] = choices else {
            let idle = Seat::second_if(choices[0].is_some());
            self.wait(idle);
            return self.act_alone(idle.other(), choices[idle.other()]);
        };
        let choices = [a, b];
        let mut plays = Seat::BOTH.map(|seat| self.play_of(seat, choices[seat]));
        self.pay_together(choices, &mut plays)?;
        let first = self.first_to_activate(&plays)?;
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

    #[cold]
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

    fn spend(machine: &mut Machine<'a, S, K>, seat: Seat, choice: Choice) {
        let before = machine.fighters[seat].ap();
        let after = before - choice.cost;
        machine.fighters[seat].set_ap(after);
        machine.observer.paid(seat, choice);
        if K::EXPLAINS {
            let technique = choice.technique.into();
            machine.observer.event(Event::Paid { seat, technique, before, after });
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

    fn pay_together(&mut self, choices: [Choice; 2], plays: &mut [Play; 2]) -> Step {
        if !Seat::BOTH.iter().any(|&seat| self.machine.would_fire(Hook::Pay, seat)) {
            for seat in Seat::BOTH {
                Self::spend(&mut self.machine, seat, choices[seat]);
            }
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
        if self.machine.anyone_has(Hook::Targeted) {
            self.machine.warn_target(play)?;
        }
        if !play.stopped {
            self.tell(|| Event::Aimed { seat, technique: play.technique(), target: play.target() });
            play.decide(code.predecided);
            self.machine.run(&code.ops, play)?;
            if self.machine.has_aftermath() {
                self.conclude(seat, choice, play);
                self.machine.fire(Hook::Activated, seat, play)?;
            }
        }
        self.lists[seat].remove_if(play.vanished, choice.copy);
        self.check_life()
    }

    fn activate_together(&mut self, choices: [Choice; 2], plays: &mut [Play; 2]) -> Step {
        let codes =
            Seat::BOTH.map(|seat| &self.entrants[seat].program.techniques[plays[seat].technique()]);
        for seat in Seat::BOTH {
            self.begin_activation(seat, choices[seat], &mut plays[seat], codes[seat].at_opponent);
        }
        self.machine.fire_at_once(Hook::Aim, [true; 2], plays)?;
        let warned = Seat::BOTH.map(|seat| self.machine.would_fire(Hook::Targeted, seat.other()));
        self.machine.at_once(warned, &mut |machine, seat| machine.warn_target(&mut plays[seat]))?;
        for play in plays.iter_mut().filter(|play| !play.stopped) {
            let (seat, target) = (play.user(), play.target());
            self.tell(|| Event::Aimed { seat, technique: play.technique(), target });
            play.decide(codes[seat].predecided);
        }
        for stage in Stage::ALL {
            let blocks = Seat::BOTH
                .map(|seat| if plays[seat].stopped { &[] } else { codes[seat].stage(stage) });
            self.machine.at_once(blocks.map(|block| !block.is_empty()), &mut |machine, seat| {
                machine.run(blocks[seat], &mut plays[seat])
            })?;
        }
        if self.machine.has_aftermath() {
            let finished = plays.map(|play| !play.stopped);
            for seat in Seat::BOTH.into_iter().filter(|&seat| finished[seat]) {
                self.conclude(seat, choices[seat], &mut plays[seat]);
            }
            self.machine.fire_at_once(Hook::Activated, finished, plays)?;
        }
        for seat in Seat::BOTH {
            self.lists[seat].remove_if(plays[seat].vanished, choices[seat].copy);
        }
        self.check_life()
    }

    /// `previous` and `refresh`, for an activation that was not cancelled.
    #[inline(always)]
    fn conclude(&mut self, seat: Seat, choice: Choice, play: &mut Play) {
        self.machine.note_previous(play);
        if play.refreshes && !self.lists[seat].has_refreshed {
            self.lists[seat].refresh_all_but(choice.copy);
            self.tell(|| Event::Refreshed { seat });
        }
        play.finish();
    }

    fn begin_activation(&mut self, seat: Seat, choice: Choice, play: &mut Play, at_opponent: bool) {
        let technique = choice.technique.into();
        let turn = self.turn();
        play.aim_at(seat.other_if(at_opponent));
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
        let firing = Seat::BOTH.map(|seat| seats[seat] && self.machine.would_fire(hook, seat));
        if firing == [false; 2] {
            return Ok(firing);
        }
        let lives = self.lives();
        let waits = self.fire_at_once(hook, firing)?;
        self.check_life_if_fallen(lives)?;
        Ok(waits)
    }

    #[cold]
    #[inline(never)]
    fn fire_at_once(&mut self, hook: Hook, firing: [bool; 2]) -> Result<[bool; 2], Fault> {
        let mut plays = Seat::BOTH.map(Play::idle);
        self.machine.fire_at_once(hook, firing, &mut plays)?;
        Ok(plays.map(|play| play.waits))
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
            self.fire_at_once(Hook::Dying, dying)?;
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
            let first = self.machine.value(a, &plays[0])?;
            let second = self.machine.value(b, &plays[1])?;
            if let Some(a) = self.machine.explain(a, &plays[0])? {
                keys.extend(self.machine.explain(b, &plays[1])?.map(|b| [a, b]));
            }
            if first != second {
                return Ok((Some(Seat::second_if(first < second)), keys));
            }
        }
        Ok((None, keys))
    }
}
