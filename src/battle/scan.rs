//! Phase 3's look down a list: the first unused copy that is usable now.

use super::entrant::Entrant;
use super::event::{Event, Obstacle, Sink};
use super::position::{Choice, List};
use super::state::Battle;
use crate::interpret::{Fault, History, Play, Seat, Shape};
use crate::ir::TechniqueId;
use crate::vocabulary::Hook;

impl<'a, S: Shape, K: Sink<S>> Battle<'a, S, K> {
    pub(crate) fn shortlist(&mut self) {
        self.shortlists = [self.candidates(Seat::A), self.candidates(Seat::B)];
    }

    /// The copies that a scan has to look at: all that it could choose, and perhaps more.
    fn candidates(&self, seat: Seat) -> u64 {
        match self.is_considering(seat) {
            true => self.lists[seat].ready,
            false => self.lists[seat].ready & self.entrants[seat].within_reach(self.ap(seat)),
        }
    }

    #[inline(always)]
    pub(crate) fn scan(&mut self, seat: Seat) -> Result<Option<Choice>, Fault> {
        let entrant = self.entrants[seat];
        // A log says why each copy is passed over, so it looks at them all.
        let candidates = if K::EXPLAINS { self.lists[seat].owned } else { self.shortlists[seat] };
        if candidates == 0 {
            return Ok(None);
        }
        if !K::EXPLAINS && !self.is_considering(seat) {
            let copy = candidates.trailing_zeros() as u8;
            if let (technique, cost @ 0..) = entrant.flat_choices[usize::from(copy)] {
                return Ok(Some(Choice { copy, technique, cost: cost.into() }));
            }
        }
        let found = self.scan_one_by_one(seat, candidates)?;
        Ok(found.map(|(copy, cost)| Choice {
            copy,
            technique: entrant.flat_choices[usize::from(copy & 63)].0,
            cost,
        }))
    }

    /// What another build of the same spread would choose in this seat. It is left sitting there.
    #[inline(always)]
    pub(crate) fn scan_for(
        &mut self,
        seat: Seat,
        entrant: &'a Entrant<'a, S>,
        list: &List<S>,
    ) -> Result<Option<Choice>, Fault> {
        self.substitute(seat, entrant, list);
        self.shortlists[seat] = self.candidates(seat);
        self.scan(seat)
    }

    /// The copy, and what it costs.
    #[inline(never)]
    fn scan_one_by_one(
        &mut self,
        seat: Seat,
        mut candidates: u64,
    ) -> Result<Option<(u8, i32)>, Fault> {
        while candidates != 0 {
            let copy = candidates.trailing_zeros() as u8;
            candidates &= candidates - 1;
            let technique = usize::from(self.entrants[seat].flat_choices[usize::from(copy)].0);
            let price = match self.lists[seat].ready >> copy & 1 {
                0 => Err(Obstacle::AlreadyUsed),
                _ => self.price(seat, technique, self.lists[seat].history(copy))?,
            };
            match price {
                Ok(cost) => {
                    self.tell(|| Event::Chose { seat, copy, technique, cost });
                    return Ok(Some((copy, cost)));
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
