//! The round loop: it asks the lists, and hands their answers to the phases.
//!
//! What most rounds skip is kept out of line, so that the loop keeps its values in registers.

use super::event::Sink;
use super::situation::Choice;
use super::state::Battle;
use crate::interpret::{Fault, Seat, Shape};
use crate::ir::TechniqueId;
use crate::vocabulary::Hook;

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

pub(super) type Step<T = ()> = Result<T, Halt>;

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

    #[inline(always)]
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

/// Code that is given this as a constant is compiled without what a plain round has no need of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Round {
    /// Nothing but the lists has a say in what is chosen, and nothing reads what was.
    Plain,
    Any,
}

impl<'a, S: Shape, K: Sink<S>> Battle<'a, S, K> {
    /// Acts on an answer, and runs on until a list must answer again.
    #[inline(always)]
    pub(crate) fn step(&mut self, answer: Answer, lists: Lists) -> Step<Actors> {
        self.act(Round::Any, answer)?;
        loop {
            let asked = match self.round() {
                Round::Plain => self.ask(Round::Plain, lists)?,
                Round::Any => self.ask_with_care(lists)?,
            };
            if let Some(actors) = asked {
                return Ok(actors);
            }
        }
    }

    #[inline(never)]
    fn ask_with_care(&mut self, lists: Lists) -> Step<Option<Actors>> {
        self.ask(Round::Any, lists)
    }

    /// Lets the seated lists answer until the verdict, and gives the winner. It begins with those
    /// `asked`, or else with the battle's opening.
    #[inline(never)]
    pub(crate) fn play(&mut self, asked: Option<Actors>) -> Result<Option<Seat>, Fault> {
        match self.play_rounds(asked) {
            Ok(()) => Ok(None),
            Err(halt) => self.judge(halt),
        }
    }

    /// Ends well only if the sink has had enough.
    #[inline(always)]
    fn play_rounds(&mut self, mut asked: Option<Actors>) -> Step {
        match asked {
            Some(_) => self.shortlist(Round::Any),
            None => self.act(Round::Any, Answer::Opening)?,
        }
        while !self.sink().has_had_enough() {
            match self.round() {
                Round::Plain => self.go_round(Round::Plain, asked.take())?,
                Round::Any => self.go_round_with_care(asked.take())?,
            }
        }
        Ok(())
    }

    /// What the next one is.
    #[inline(always)]
    fn round(&self) -> Round {
        if self.machine.may_sway_choices() { Round::Any } else { Round::Plain }
    }

    #[inline(never)]
    fn go_round_with_care(&mut self, asked: Option<Actors>) -> Step {
        self.go_round(Round::Any, asked)
    }

    #[inline(always)]
    fn go_round(&mut self, round: Round, asked: Option<Actors>) -> Step {
        let asked = if asked.is_some() { asked } else { self.ask(round, Lists::Seated)? };
        // Each seat has code of its own, so that the processor learns each list's habits apart.
        match asked {
            Some(Actors::One(Seat::A)) => self.answer_alone(round, Seat::A),
            Some(Actors::One(Seat::B)) => self.answer_alone(round, Seat::B),
            Some(Actors::Both) => {
                let choices = [self.scan_in(round, Seat::A)?, self.scan_in(round, Seat::B)?];
                self.act(round, Answer::Together(choices))
            }
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn answer_alone(&mut self, round: Round, seat: Seat) -> Step {
        let choice = self.scan_in(round, seat)?;
        self.act(round, Answer::Alone(seat, choice))
    }

    /// Whose lists must answer. If no one's, the battle has moved on by itself.
    #[inline(always)]
    fn ask(&mut self, round: Round, lists: Lists) -> Step<Option<Actors>> {
        let has_choose_hooks = round == Round::Any
            && Seat::BOTH.into_iter().any(|seat| self.machine.would_fire(Hook::Choose, seat));
        if lists == Lists::Seated {
            self.shortlist(round);
        }
        match self.leaders(lists == Lists::Seated && !K::EXPLAINS && !has_choose_hooks) {
            Some(actors) if has_choose_hooks => self.not_made_to_wait(actors),
            Some(actors) => Ok(Some(actors)),
            None => {
                self.end_turn()?;
                self.begin_turn()?;
                Ok(None)
            }
        }
    }

    #[inline(always)]
    fn act(&mut self, round: Round, answer: Answer) -> Step {
        let reads_chosen = round == Round::Any && self.machine.reads_chosen;
        if reads_chosen {
            self.machine.note_chosen(answer.techniques());
        }
        match answer {
            Answer::Alone(seat, choice) => self.act_alone(seat, choice)?,
            Answer::Together(choices) => self.act_together(choices)?,
            Answer::Opening => self.open()?,
        }
        if reads_chosen {
            self.machine.note_chosen([None; 2]);
        }
        self.rounds += 1;
        Ok(())
    }
}
