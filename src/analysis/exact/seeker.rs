//! One battle of an undecided list, played until it ends or needs a gap decided.

use super::pattern::{Pattern, TechniqueSet};
use super::scanner::{Scan, Scanner};
use super::setup::SpreadSetup;
use crate::battle::{Actors, Answer, Battle, Entrant, Halt, Lists, Sink, Situation};
use crate::interpret::{Fault, Seat, Shape};
use crate::ir::{DuelRules, TechniqueId};

/// The undecided build always takes this seat, which is no loss since seats never matter.
pub(super) const SEEKER: Seat = Seat::A;

/// The techniques that the seeker has activated.
pub(super) struct Activated<S: Shape>(pub(super) TechniqueSet<S>);

impl<S: Shape> Sink<S> for Activated<S> {
    #[inline]
    fn activated(&mut self, seat: Seat, technique: TechniqueId) {
        if seat == SEEKER {
            self.0.insert(technique);
        }
    }
}

/// A battle whose scan has reached a gap that may hold something usable.
#[derive(Clone, Copy)]
pub(super) struct Blocked<S: Shape> {
    pub(super) opponent: u32,
    actors: Actors,
    /// The techniques that the scan would take, were it to meet a copy that was never used.
    pub(super) usable: TechniqueSet<S>,
    activated: TechniqueSet<S>,
    position: Situation<S>,
}

pub(super) enum Stop<S: Shape> {
    Blocked(Actors, TechniqueSet<S>),
    Ended(Option<Seat>),
}

impl<S: Shape> Blocked<S> {
    /// The gap that blocks it, unless a known copy may answer first. It needs no look at the battle.
    #[inline]
    pub(super) fn gap(
        &self,
        pattern: &Pattern<S>,
        fitting: TechniqueSet<S>,
        reads_history: bool,
    ) -> Option<usize> {
        let ready = self.position.ready(SEEKER);
        let wanted = self.usable & fitting;
        for (gap, &techniques) in pattern.gaps().iter().enumerate() {
            if !(techniques & wanted).is_empty() {
                return Some(gap);
            }
            let known = pattern.known().get(gap)?;
            if ready >> known.copy & 1 != 0
                && (reads_history || self.usable.contains(known.technique.into()))
            {
                break;
            }
        }
        None
    }
}

pub(super) struct Seeker<'a, S: Shape> {
    scanner: &'a Scanner<S>,
    pub(super) battle: Battle<'a, S, Activated<S>>,
}

impl<'a, S: Shape> Seeker<'a, S> {
    pub(super) fn new(rules: &'a DuelRules, setup: &'a SpreadSetup<'a, S>) -> Self {
        let battle =
            Battle::new(rules, [&setup.openings[0].entrant; 2], Activated(TechniqueSet::empty()));
        Seeker { scanner: &setup.scanner, battle }
    }

    /// From the start, or from where it was blocked.
    #[inline]
    pub(super) fn play(
        &mut self,
        entrants: [&'a Entrant<'a, S>; 2],
        from: Option<&Blocked<S>>,
        pattern: &Pattern<S>,
    ) -> Result<Stop<S>, Fault> {
        let mut asking = from.map(|blocked| (blocked.actors, blocked.usable));
        match from {
            Some(blocked) => self.battle.resume(entrants, &blocked.position),
            None => self.battle.restart(entrants),
        }
        self.battle.sink().0 = from.map_or(TechniqueSet::empty(), |blocked| blocked.activated);
        let mut answer = Answer::Opening;
        loop {
            if let Some((actors, usable)) = asking.take() {
                let scan = self.scanner.scan(&mut self.battle, SEEKER, pattern, usable)?;
                let Scan::Answered(choice) = scan else {
                    return Ok(Stop::Blocked(actors, usable));
                };
                answer = match actors {
                    Actors::One(_) => Answer::Alone(SEEKER, choice),
                    Actors::Both => Answer::Together([choice, self.battle.scan(SEEKER.other())?]),
                };
            }
            match self.battle.step(answer, Lists::Seated) {
                Ok(Actors::One(seat)) if seat != SEEKER => {
                    answer = Answer::Alone(seat, self.battle.scan(seat)?)
                }
                Ok(actors) => {
                    asking = Some((actors, self.scanner.usable(&mut self.battle, SEEKER, pattern)))
                }
                Err(halt) => return self.ended(halt),
            }
        }
    }

    #[inline(always)]
    fn ended(&mut self, halt: Halt) -> Result<Stop<S>, Fault> {
        self.battle.judge(halt).map(Stop::Ended)
    }

    /// The battle as it stands, to be taken up again.
    #[inline]
    pub(super) fn parked(
        &mut self,
        opponent: u32,
        actors: Actors,
        usable: TechniqueSet<S>,
    ) -> Blocked<S> {
        Blocked {
            opponent,
            actors,
            usable,
            activated: self.battle.sink().0,
            position: self.battle.situation(),
        }
    }
}
