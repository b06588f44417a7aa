//! Phase 3's look down a list: the first unused copy that is usable now.

use super::{Battle, Event, Obstacle, Sink};
use crate::interpret::{Fault, History, Play, Seat, Shape};
use crate::ir::{Hook, TechniqueId};

#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) copy: u8,
    pub(crate) technique: u16,
    pub(crate) cost: i32,
}

impl<S: Shape, K: Sink<S>> Battle<'_, S, K> {
    #[inline(always)]
    pub(crate) fn scan(&mut self, seat: Seat) -> Result<Option<Choice>, Fault> {
        let (entrant, list) = (self.entrants[seat], &self.lists[seat]);
        if K::EXPLAINS || self.machine.would_fire(Hook::Consider, seat) {
            return self.scan_one_by_one(seat, if K::EXPLAINS { list.owned } else { list.ready });
        }
        let candidates = list.ready & entrant.within_reach(self.machine.fighters[seat].ap());
        if candidates == 0 {
            return Ok(None);
        }
        let copy = candidates.trailing_zeros() as u8;
        let technique = entrant.techniques[usize::from(copy)];
        match entrant.program.techniques[usize::from(technique)].flat_cost {
            Some(cost) if entrant.priced_live >> copy & 1 == 0 => {
                Ok(Some(Choice { copy, technique, cost }))
            }
            _ => self.scan_one_by_one(seat, candidates),
        }
    }

    #[inline(never)]
    fn scan_one_by_one(
        &mut self,
        seat: Seat,
        mut candidates: u64,
    ) -> Result<Option<Choice>, Fault> {
        while candidates != 0 {
            let copy = candidates.trailing_zeros() as u8;
            candidates &= candidates - 1;
            let id = self.entrants[seat].techniques[usize::from(copy)];
            let technique = usize::from(id);
            let price = match self.lists[seat].ready >> copy & 1 {
                0 => Err(Obstacle::AlreadyUsed),
                _ => self.price(seat, technique, self.lists[seat].history(copy))?,
            };
            match price {
                Ok(cost) => {
                    self.tell(|| Event::Chose { seat, technique, cost });
                    return Ok(Some(Choice { copy, technique: id, cost }));
                }
                Err(obstacle) => self.tell(|| Event::PassedOver { seat, technique, obstacle }),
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
                let mut play = Play::new(seat, technique, 0.into(), history);
                if let Some(when) = &code.when
                    && !self.machine.holds(when, seat, &play)?
                {
                    return Ok(Err(Obstacle::ConditionUnmet));
                }
                play.cost = self.machine.value(&code.cost, seat, &play)?;
                self.machine.fire(Hook::Consider, seat, &mut play)?;
                if play.stopped {
                    return Ok(Err(Obstacle::Skipped));
                }
                play.cost.round().max(0)
            }
        };
        let ap = self.ap(seat);
        Ok(if cost <= ap.into() { Ok(cost as i32) } else { Err(Obstacle::TooCostly { cost, ap }) })
    }

    /// Whether a status may change what this fighter's techniques cost.
    #[inline(always)]
    pub(crate) fn is_considering(&self, seat: Seat) -> bool {
        self.machine.would_fire(Hook::Consider, seat)
    }
}
