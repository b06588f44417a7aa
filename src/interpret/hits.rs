//! Hits, the hooks that they meet, and performed techniques.

use super::effect::{Cause, Outcome, Provenance};
use super::machine::{Machine, Nesting};
use super::operand::{Amount, safely_rounded};
use super::state::{Cell, Seat};
use super::{Fault, Play};
use crate::ir::Performed;
use crate::limits;
use crate::number::Number;
use crate::vocabulary::{Hook, Who};

impl Machine<'_> {
    /// A technique's hit on its target, when no log is listening.
    #[inline(always)]
    pub(super) fn hit(&mut self, at: &Provenance, amount: &impl Amount) -> Result<(), Fault> {
        let (user, target) = (self.play.user(), self.play.target());
        if self.would_fire(Hook::Attacking, user) | self.would_fire(Hook::Attacked, target) {
            self.in_flight = amount.exact(self)?;
            return self.strike(at);
        }
        let landed = amount.rounded(self)?.max(0);
        self.take_life(at, landed)?;
        self.after_hit(landed)
    }

    /// A technique's hit, on the fighter that it names or else on its target.
    pub(super) fn deal(
        &mut self,
        at: &Provenance,
        amount: &impl Amount,
        victim: Option<Who>,
    ) -> Result<(), Fault> {
        let target = self.play.seat(victim.unwrap_or(Who::Target));
        self.launch(at, amount, target)?;
        if victim.is_none() {
            return self.strike(at);
        }
        self.nested(self.nesting, |machine| {
            machine.play.aim_at(target);
            machine.strike(at)
        })
    }

    #[inline(always)]
    pub(super) fn hook_hit(
        &mut self,
        at: &Provenance,
        amount: &impl Amount,
        victim: Who,
    ) -> Result<(), Fault> {
        if self.nesting.is_in_hook_hit {
            return Ok(());
        }
        let (holder, target) = (self.play.holder(), self.play.seat(victim));
        let dealt = self.fighters.get(holder, Cell::DEALT);
        self.nested(Nesting { is_in_hook_hit: true, ..self.nesting }, |machine| {
            machine.launch(at, amount, target)?;
            machine.take_up(Play::free(holder, target, None));
            machine.strike(at)
        })?;
        self.fighters.set(holder, Cell::DEALT, dealt);
        Ok(())
    }

    /// Puts a hit in flight.
    #[inline(always)]
    fn launch(&mut self, at: &Provenance, amount: &impl Amount, target: Seat) -> Result<(), Fault> {
        if let Some(explained) = amount.explained(self)? {
            let (working, exact) = *explained;
            self.last_write = Some(at.span.clone());
            self.tell(at.cause, self.play.holder(), |_| Outcome::Struck { target, working, exact });
        }
        self.in_flight = amount.exact(self)?;
        Ok(())
    }

    /// Takes the hit in flight through its hooks, and lands it unless they negate it.
    #[inline(never)]
    fn strike(&mut self, at: &Provenance) -> Result<(), Fault> {
        self.fire(Hook::Attacking, self.play.user())?;
        self.fire(Hook::Attacked, self.play.target())?;
        if std::mem::take(&mut self.play.stopped) {
            return Ok(());
        }
        let landed = safely_rounded(self.in_flight, self.rounding).max(0);
        let before = self.take_life(at, landed)?;
        self.tell(at.cause, self.play.user(), move |machine| {
            let (target, exact) = (machine.play.target(), machine.in_flight);
            Outcome::Landed { target, exact, before, after: before - landed as i32 }
        });
        self.after_hit(landed)
    }

    /// Gives the target's life before.
    #[inline(always)]
    fn take_life(&mut self, at: &Provenance, landed: i64) -> Result<i32, Fault> {
        let (user, target) = (self.play.user(), self.play.target());
        let before = self.fighters.get(target, Cell::LIFE);
        let dealt = i64::from(self.fighters.get(user, Cell::DEALT)) + landed;
        if landed > i64::from(before) + limits::VALUE || dealt > i32::MAX.into() {
            return Err(Fault::out_of_range(Some(&at.span)));
        }
        self.fighters.set(target, Cell::LIFE, before - landed as i32);
        self.fighters.set(user, Cell::DEALT, dealt as i32);
        Ok(before)
    }

    #[inline(always)]
    fn after_hit(&mut self, landed: i64) -> Result<(), Fault> {
        let target = self.play.target();
        let is_watched =
            self.would_fire(Hook::Damaged, target) | self.would_fire(Hook::Losing, target);
        if is_watched && landed > 0 { self.after_damage(landed) } else { Ok(()) }
    }

    #[inline(never)]
    fn after_damage(&mut self, landed: i64) -> Result<(), Fault> {
        self.in_flight = Number::whole(landed);
        self.fire(Hook::Damaged, self.play.target())?;
        self.after_loss(self.play.target(), landed, self.play.ignored)
    }

    pub(super) fn perform(&mut self, cause: Cause, performed: Performed) -> Result<(), Fault> {
        let user = self.play.holder();
        let program = self.programs[user];
        let technique = match performed {
            Performed::Named(technique) => Some(technique),
            Performed::Previous(who) => {
                self.fighters.technique_in(self.play.seat(who), program.layout.extras.previous)
            }
        };
        let Some(technique) = technique.filter(|_| !self.nesting.is_performing) else {
            return Ok(());
        };
        self.tell(cause, user, |_| Outcome::Performed(technique));
        let code = &program.techniques[technique];
        let dealt = self.fighters.get(user, Cell::DEALT);
        self.fighters.clear_dealt(user);
        self.nested(Nesting { is_performing: true, ..self.nesting }, |machine| {
            machine.take_up(Play::free(user, user.other_if(code.at_opponent), Some(technique)));
            code.run(machine)
        })?;
        self.fighters.set(user, Cell::DEALT, dealt);
        Ok(())
    }
}
