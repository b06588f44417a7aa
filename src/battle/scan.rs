//! Phase 3's look down a list: the first unused copy that is usable now.

use super::entrant::{Entrant, Reach};
use super::event::{Event, Obstacle, Sink};
use super::situation::{Choice, List};
use super::state::Battle;
use crate::interpret::{Fault, History, Play, Seat, Shape, TechniqueCode};
use crate::ir::TechniqueId;
use crate::vocabulary::Hook;

impl<'a, S: Shape, K: Sink<S>> Battle<'a, S, K> {
    pub(crate) fn shortlist(&mut self) {
        for seat in Seat::BOTH {
            self.shortlists[seat] =
                self.entrants[seat].candidates(&self.lists[seat], self.flat_reach(seat));
        }
    }

    /// What the fighter can pay for, unless a status may change the costs.
    pub(crate) fn flat_reach(&self, seat: Seat) -> Option<Reach> {
        (!self.is_considering(seat)).then(|| Reach::of(self.ap(seat)))
    }

    #[inline(always)]
    pub(crate) fn scan(&mut self, seat: Seat) -> Result<Option<Choice>, Fault> {
        let entrant = self.entrants[seat];
        // A log says why each copy is passed over, so it looks at them all.
        let candidates = if K::EXPLAINS { self.lists[seat].owned } else { self.shortlists[seat] };
        if candidates == 0 {
            return Ok(None);
        }
        if !K::EXPLAINS
            && !self.is_considering(seat)
            && let Some(choice) = entrant.first_flat(candidates)
        {
            return Ok(Some(choice));
        }
        Ok(self.scan_one_by_one(seat, entrant, None, candidates)?.made())
    }

    /// What another build of the same spread would choose in this seat, given its `flat_reach`.
    #[inline(always)]
    pub(crate) fn scan_for(
        &mut self,
        seat: Seat,
        reach: Option<Reach>,
        entrant: &Entrant<'a, S>,
        list: &List<S>,
    ) -> Result<Choice, Fault> {
        let candidates = entrant.candidates(list, reach);
        if let Some(choice) = reach.and(entrant.first_flat(candidates)) {
            return Ok(choice);
        }
        self.scan_one_by_one(seat, entrant, Some(list), candidates)
    }

    /// Without `guest`, of the list that is in the seat.
    #[cold]
    #[inline(never)]
    fn scan_one_by_one(
        &mut self,
        seat: Seat,
        entrant: &Entrant<'a, S>,
        guest: Option<&List<S>>,
        mut candidates: u64,
    ) -> Result<Choice, Fault> {
        let codes = &entrant.program.techniques[..];
        let mut play = Play::considering(seat);
        while candidates != 0 {
            let copy = candidates.trailing_zeros() as u8;
            candidates &= candidates - 1;
            let technique = entrant.technique_of(copy);
            if K::EXPLAINS && self.rules.techniques[technique].passive.is_some() {
                continue;
            }
            let list = guest.unwrap_or(&self.lists[seat]);
            play.consider(technique, list.history(copy));
            let price = match K::EXPLAINS && list.ready >> copy & 1 == 0 {
                true => Err(Obstacle::AlreadyUsed),
                false => self.price_of(&codes[technique], &mut play)?,
            };
            match price {
                Ok(cost) => {
                    self.tell(|| Event::Chose { seat, copy, technique, cost });
                    return Ok(Choice { copy, technique: technique as u16, cost });
                }
                Err(obstacle) => {
                    self.tell(|| Event::PassedOver { seat, copy, technique, obstacle })
                }
            }
        }
        Ok(Choice::NOTHING)
    }

    /// What an unused copy would cost now, or why it cannot be used. Changes nothing.
    #[inline]
    pub(crate) fn price(
        &mut self,
        seat: Seat,
        technique: TechniqueId,
        history: History,
    ) -> Result<Result<i32, Obstacle>, Fault> {
        let mut play = Play::considering(seat);
        play.consider(technique, history);
        self.price_of(&self.entrants[seat].program.techniques[technique], &mut play)
    }

    #[inline(always)]
    fn price_of(
        &mut self,
        code: &TechniqueCode,
        play: &mut Play,
    ) -> Result<Result<i32, Obstacle>, Fault> {
        self.machine.chores += 1;
        if let Some(when) = &code.when
            && !self.machine.holds(when, play)?
        {
            return Ok(Err(Obstacle::ConditionUnmet));
        }
        let seat = play.user();
        let cost = if self.is_considering(seat) {
            self.machine.in_flight = self.machine.value(&code.cost, play)?;
            self.machine.fire(Hook::Consider, seat, play)?;
            if std::mem::take(&mut play.stopped) {
                return Ok(Err(Obstacle::Skipped));
            }
            self.rules.rounding.apply(self.machine.in_flight)
        } else {
            self.machine.rounded(&code.cost, play)?
        };
        let (cost, ap) = (cost.max(0), self.ap(seat));
        Ok(if cost <= ap.into() { Ok(cost as i32) } else { Err(Obstacle::TooCostly { cost, ap }) })
    }

    /// Whether a status may change what this fighter's techniques cost.
    pub(crate) fn is_considering(&self, seat: Seat) -> bool {
        self.machine.anyone_has(Hook::Consider) && self.machine.would_fire(Hook::Consider, seat)
    }
}
