//! Phase 3's look down a list: the first unused copy that is usable now.

use std::hint::select_unpredictable;

use super::entrant::{Entrant, Outlook, Reach};
use super::event::{Event, Obstacle, Sink};
use super::rounds::Round;
use super::situation::{Choice, List};
use super::state::Battle;
use crate::interpret::{Amount, Fault, History, Play, Roles, Seat, Shape};
use crate::ir::TechniqueId;
use crate::vocabulary::Hook;

impl<'a, S: Shape, K: Sink<S>> Battle<'a, S, K> {
    #[inline(always)]
    pub(super) fn shortlist(&mut self, round: Round) {
        for seat in Seat::BOTH {
            self.shortlists[seat] =
                self.entrants[seat].candidates(&self.lists[seat], self.outlook(seat, round));
        }
    }

    /// The fighter may be able to pay for anything, if a status may change the costs.
    #[inline(always)]
    pub(crate) fn outlook(&self, seat: Seat, round: Round) -> Outlook {
        let is_considering = round == Round::Any && self.is_considering(seat);
        let reach = Reach::of(select_unpredictable(is_considering, i32::MAX - 1, self.ap(seat)));
        Outlook { seat, reach, is_considering }
    }

    #[inline(always)]
    pub(crate) fn scan(&mut self, seat: Seat) -> Result<Option<Choice>, Fault> {
        self.scan_in(Round::Any, seat)
    }

    #[inline(always)]
    pub(super) fn scan_in(&mut self, round: Round, seat: Seat) -> Result<Option<Choice>, Fault> {
        let (entrant, outlook) = (self.entrants[seat], self.outlook(seat, round));
        Ok(match K::EXPLAINS {
            // A log says why each copy is passed over, so it looks at them all.
            true => self.scan_one_by_one(seat, entrant, None, self.lists[seat].owned)?.made(),
            false => self.scan_by_gates(outlook, entrant, None, self.shortlists[seat])?.made(),
        })
    }

    /// What another build of the same spread would choose in a seat.
    #[inline(always)]
    pub(crate) fn scan_for(
        &mut self,
        outlook: Outlook,
        entrant: &Entrant<'a, S>,
        list: &List<S>,
    ) -> Result<Choice, Fault> {
        self.scan_by_gates(outlook, entrant, Some(list), entrant.candidates(list, outlook))
    }

    /// Runs none of the rules' routines, until it comes to a copy that needs them.
    #[inline(always)]
    fn scan_by_gates(
        &mut self,
        Outlook { seat, is_considering, .. }: Outlook,
        entrant: &Entrant<'a, S>,
        guest: Option<&List<S>>,
        mut candidates: u64,
    ) -> Result<Choice, Fault> {
        if !is_considering {
            loop {
                let first = entrant.first(candidates);
                if candidates & candidates.wrapping_neg() & entrant.gated == 0 {
                    return Ok(first);
                }
                self.machine.chores += 1;
                if entrant.gates[usize::from(first.technique)]
                    .passes(&self.machine.fighters, Roles::of(seat))
                {
                    if first.cost < 0 {
                        break;
                    }
                    return Ok(first);
                }
                candidates &= candidates - 1;
            }
        }
        self.scan_one_by_one(seat, entrant, guest, candidates)
    }

    /// Without `guest`, of the list that is in the seat.
    #[inline(never)]
    fn scan_one_by_one(
        &mut self,
        seat: Seat,
        entrant: &Entrant<'a, S>,
        guest: Option<&List<S>>,
        mut candidates: u64,
    ) -> Result<Choice, Fault> {
        while candidates != 0 {
            let first @ Choice { copy, .. } = entrant.first(candidates);
            let technique = usize::from(first.technique);
            candidates &= candidates - 1;
            if K::EXPLAINS && self.rules.techniques[technique].passive.is_some() {
                continue;
            }
            let list = guest.unwrap_or(&self.lists[seat]);
            let price = match K::EXPLAINS && list.ready >> copy & 1 == 0 {
                true => Err(Obstacle::AlreadyUsed),
                false => self.price(seat, technique, list.history(copy))?,
            };
            match price {
                Ok(cost) => {
                    self.tell(|| Event::Chose { seat, copy, technique, cost });
                    return Ok(Choice { cost, ..first });
                }
                Err(obstacle) => {
                    self.tell(|| Event::PassedOver { seat, copy, technique, obstacle })
                }
            }
        }
        Ok(Choice::NOTHING)
    }

    /// What an unused copy would cost now, or why it cannot be used. Changes nothing.
    #[inline(always)]
    pub(crate) fn price(
        &mut self,
        seat: Seat,
        technique: TechniqueId,
        history: History,
    ) -> Result<Result<i32, Obstacle>, Fault> {
        let code = &self.entrants[seat].program.techniques[technique];
        let machine = &mut self.machine;
        machine.chores += 1;
        if let Some(cost) = code.flat_cost
            && cost <= machine.fighters.ap(seat)
            && !machine.would_fire(Hook::Consider, seat)
        {
            return Ok(Ok(cost));
        }
        if !code.gate.passes(&machine.fighters, Roles::of(seat)) {
            return Ok(Err(Obstacle::ConditionUnmet));
        }
        machine.take_up(Play::considering(seat, technique, history));
        if let Some(when) = &code.when
            && !when.holds(machine)?
        {
            return Ok(Err(Obstacle::ConditionUnmet));
        }
        let cost = if machine.would_fire(Hook::Consider, seat) {
            machine.in_flight = code.cost.exact(machine)?;
            machine.fire_held(Hook::Consider, seat)?;
            if machine.play.stopped {
                return Ok(Err(Obstacle::Skipped));
            }
            machine.rounding.apply(machine.in_flight)
        } else {
            code.cost.rounded(machine)?
        };
        let (cost, ap) = (cost.max(0), self.ap(seat));
        Ok(if cost <= ap.into() { Ok(cost as i32) } else { Err(Obstacle::TooCostly { cost, ap }) })
    }

    /// Whether a status may change what this fighter's techniques cost.
    #[inline(always)]
    pub(crate) fn is_considering(&self, seat: Seat) -> bool {
        self.machine.would_fire(Hook::Consider, seat)
    }
}
