//! Phase 3's look down a list: the first unused copy that is usable now.

use super::entrant::{Entrant, Reach};
use super::event::{Event, Obstacle, Sink};
use super::position::{Choice, List};
use super::state::Battle;
use crate::interpret::{Fault, History, Play, Seat, Shape};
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
        self.scan_one_by_one(seat, entrant, None, candidates)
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
        Ok(self.scan_one_by_one(seat, entrant, Some(list), candidates)?.unwrap_or(Choice::NOTHING))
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
    ) -> Result<Option<Choice>, Fault> {
        while candidates != 0 {
            let copy = candidates.trailing_zeros() as u8;
            candidates &= candidates - 1;
            let technique = entrant.technique_of(copy);
            let list = guest.unwrap_or(&self.lists[seat]);
            let price = match list.ready >> copy & 1 {
                0 => Err(Obstacle::AlreadyUsed),
                _ => self.price(seat, technique, list.history(copy))?,
            };
            match price {
                Ok(cost) => {
                    self.tell(|| Event::Chose { seat, copy, technique, cost });
                    return Ok(Some(Choice { copy, technique: technique as u16, cost }));
                }
                Err(obstacle) => {
                    self.tell(|| Event::PassedOver { seat, copy, technique, obstacle })
                }
            }
        }
        Ok(None)
    }

    /// What an unused copy would cost now, or why it cannot be used. Changes nothing.
    #[inline]
    pub(crate) fn price(
        &mut self,
        seat: Seat,
        technique: TechniqueId,
        history: History,
    ) -> Result<Result<i32, Obstacle>, Fault> {
        let code = &self.entrants[seat].program.techniques[technique];
        let cost = match code.flat_cost {
            Some(cost) if !self.is_considering(seat) => cost.into(),
            _ => {
                let mut play = Play::considered(seat, technique, history);
                if let Some(when) = &code.when
                    && !self.machine.holds(when, seat, &play)?
                {
                    return Ok(Err(Obstacle::ConditionUnmet));
                }
                self.machine.in_flight = self.machine.value(&code.cost, seat, &play)?;
                self.machine.fire(Hook::Consider, seat, &mut play)?;
                if play.stopped {
                    return Ok(Err(Obstacle::Skipped));
                }
                self.rules.rounding.apply(self.machine.in_flight).max(0)
            }
        };
        let ap = self.ap(seat);
        Ok(if cost <= ap.into() { Ok(cost as i32) } else { Err(Obstacle::TooCostly { cost, ap }) })
    }

    /// Whether a status may change what this fighter's techniques cost.
    pub(crate) fn is_considering(&self, seat: Seat) -> bool {
        self.machine.anyone_has(Hook::Consider) && self.machine.would_fire(Hook::Consider, seat)
    }
}
