//! Runs operations, hooks and hits against the two fighters.
//!
//! `#[cold]` marks what most operations skip, so that their loop keeps its values in registers.

use std::hint::select_unpredictable;

use super::chains::{Assignment, Nesting};
use super::effect::{Effect, Observer, Outcome};
use super::formula::Kept;
use super::layout::Slot;
use super::op::{Op, OpKind};
use super::operand::{Operand, safely_rounded};
use super::program::Program;
use super::state::{Cell, Seat, Shape, Vitals};
use super::{Fault, Play};
use crate::ir::{Change, Field};
use crate::limits;
use crate::number::{Arithmetic, Number};
use crate::source::Span;
use crate::vocabulary::{Hook, Quantity, Rounding, Signal};

pub(crate) struct Machine<'a, S: Shape, O> {
    pub(crate) fighters: [Vitals<S>; 2],
    pub(crate) programs: [&'a Program; 2],
    /// A bit for each hook that any status has, so that an unused hook costs one test.
    hooks_in_use: u16,
    /// For each hook, the statuses that have it, as bits in firing order.
    hooked: [u64; Hook::ALL.len()],
    pub(crate) reads_chosen: bool,
    pub(super) rounding: Rounding,
    pub(super) nesting: Nesting,
    /// For each fighter, a bit for each cell that this step has set with `:=`.
    pub(super) set_at_once: [u128; 2],
    pub(crate) observer: O,
    /// The fraction that hooks may adjust: a hit's damage, a gain, or the cost being considered.
    pub(crate) in_flight: Number,
    pub(super) locals: Vec<Number>,
    /// Where the running block's `let`s begin.
    pub(super) base: usize,
    pub(super) kept: Kept,
    /// How many hooks, formulas and prices it has had to work out: a measure of time.
    pub(crate) chores: u64,
    /// When explaining, the last statement to change a fighter: the place of a failed merge.
    pub(super) last_write: Option<&'a Span>,
}

impl<'a, S: Shape, O: Observer> Machine<'a, S, O> {
    pub(crate) fn new(fighters: [Vitals<S>; 2], programs: [&'a Program; 2], observer: O) -> Self {
        Machine {
            fighters,
            programs,
            hooks_in_use: programs[0].hooks_in_use,
            hooked: programs[0].hooked,
            reads_chosen: programs[0].layout.extras.chosen.is_some(),
            rounding: programs[0].layout.rounding,
            nesting: Nesting::default(),
            set_at_once: [0; 2],
            observer,
            in_flight: Number::ZERO,
            locals: Vec::new(),
            base: 0,
            chores: 0,
            kept: [Number::ZERO; _],
            last_write: None,
        }
    }

    pub(crate) fn anyone_has(&self, hook: Hook) -> bool {
        self.hooks_in_use >> hook as u16 & 1 != 0
    }

    pub(super) fn tell(&mut self, op: &Op, by: Seat, outcome: impl FnOnce() -> Outcome) {
        if O::EXPLAINS {
            let is_in_hook_hit = self.nesting.is_in_hook_hit;
            self.observer.effect(Effect {
                by,
                cause: op.provenance.cause,
                outcome: outcome(),
                is_in_hook_hit,
            });
        }
    }

    /// Whether a status that `holder` holds has this hook.
    pub(crate) fn would_fire(&self, hook: Hook, holder: Seat) -> bool {
        self.fighters[holder].held & self.hooked[hook as usize] != 0
    }

    #[inline(always)]
    pub(crate) fn fire(&mut self, hook: Hook, holder: Seat, play: &mut Play) -> Result<(), Fault> {
        if self.would_fire(hook, holder) { self.fire_held(hook, holder, play) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn fire_held(
        &mut self,
        hook: Hook,
        holder: Seat,
        play: &mut Play,
    ) -> Result<(), Fault> {
        let blocks = &self.programs[holder].hooks[hook as usize][..];
        let mut waiting = self.hooked[hook as usize] & !play.ignored;
        let outer = play.hand_to(holder);
        self.in_own_frame(|machine| {
            // A hook may give or spend a later status, so the held set is read afresh each time.
            while let due @ 1.. = waiting & machine.fighters[holder].held
                && !play.stopped
            {
                // Strikes off this status and all before it: due 0b10100 clears 0b00111.
                waiting &= !(due ^ (due - 1));
                machine.chores += 1;
                machine.execute::<false>(&blocks[due.trailing_zeros() as usize], play)?;
            }
            play.hand_to(outer);
            Ok(())
        })
    }

    /// Runs code whose `let`s must not disturb those of the block that set it off.
    #[inline(always)]
    pub(super) fn in_own_frame(
        &mut self,
        run: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let outer = std::mem::replace(&mut self.base, self.locals.len());
        let result = run(self);
        self.locals.truncate(std::mem::replace(&mut self.base, outer));
        result
    }

    /// Runs a technique's blocks.
    #[inline(always)]
    pub(crate) fn run(&mut self, ops: &'a [Op], play: &mut Play) -> Result<(), Fault> {
        self.execute::<true>(ops, play)
    }

    /// A hook's hits are links of a chain, and saying so keeps hits out of its copy of this loop.
    #[inline(always)]
    pub(super) fn execute<const MAY_DEAL: bool>(
        &mut self,
        ops: &'a [Op],
        play: &mut Play,
    ) -> Result<(), Fault> {
        let mut ops = ops;
        while let [op, rest @ ..] = ops {
            ops = rest;
            match &op.kind {
                OpKind::Write(who, slot, change, amount) => {
                    let explained = self.explain(amount, play)?;
                    let amount = self.rounded(amount, play)?;
                    let assignment = || Assignment { change: *change, amount, explained };
                    let seat = play.seat(*who);
                    if self.fighters[seat].held & slot.watched_by == 0 {
                        self.write(op, play.holder(), seat, slot, assignment())?
                    } else {
                        self.write_watched(op, play.holder(), seat, slot, assignment())?
                    }
                }
                OpKind::Deal(amount) if MAY_DEAL => self.hit(op, amount, play)?,
                OpKind::Unless(test, length) => {
                    if !self.holds(test, play)? {
                        ops = &ops[*length..];
                    }
                }
                _ if MAY_DEAL => self.steer_out_of_line(op, play)?,
                _ => self.run_rare_op(op, play)?,
            }
        }
        Ok(())
    }

    /// Techniques seldom hold such operations, and with only three cases left their loop needs no jump table.
    #[cold]
    #[inline(never)]
    fn steer_out_of_line(&mut self, op: &'a Op, play: &mut Play) -> Result<(), Fault> {
        self.run_rare_op(op, play)
    }

    /// The operations that `execute` does not run by itself.
    #[inline(always)]
    fn run_rare_op(&mut self, op: &'a Op, play: &mut Play) -> Result<(), Fault> {
        let holder = play.holder();
        match &op.kind {
            OpKind::Write(..) | OpKind::Deal(_) | OpKind::Unless(..) => {}
            OpKind::Chain(link) => self.follow(op, link, play)?,
            OpKind::Adjust(quantity, operator, amount) => {
                self.adjust(op, (*quantity, *operator), amount, play)?
            }
            OpKind::Let(slot, value) => self.bind(op, *slot, value, play)?,
            OpKind::Mark(mark) => self.observer.reached(*mark),
            OpKind::Ignore(target, bits) => {
                play.ignored |= bits;
                self.tell(op, holder, || Outcome::Ignored(*target));
            }
            OpKind::Consume(slot) => self.consume(op, slot, holder),
            OpKind::Vanish => {
                play.vanished = true;
                // A performed technique has a play of its own, which is thrown away.
                if O::EXPLAINS && !self.nesting.is_performing {
                    self.tell(op, holder, || Outcome::Vanished(play.technique()));
                }
            }
            OpKind::Signal(signal) => {
                match signal {
                    Signal::Swap => play.aim_at(play.target().other()),
                    Signal::Wait => play.waits = true,
                    Signal::Negate | Signal::Cancel | Signal::Skip => play.stopped = true,
                }
                self.tell(op, holder, || Outcome::Signalled(*signal));
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn write(
        &mut self,
        op: &'a Op,
        holder: Seat,
        seat: Seat,
        slot: &Slot,
        Assignment { change, amount, explained }: Assignment,
    ) -> Result<(), Fault> {
        let before = self.fighters[seat].get(slot.cell);
        // One sum for `=`, `+=` and `-=`, with no branch to mispredict.
        let [kept, sign] = match change {
            Change::Set | Change::SetAtOnce => [0, 1],
            Change::Add => [1, 1],
            Change::Subtract => [1, -1],
        };
        let wanted = kept * i64::from(before) + sign * amount;
        let after = self.fighters[seat]
            .store(slot, wanted)
            .ok_or_else(|| Fault::out_of_range(Some(&op.provenance.span)))?;
        if let Some((working, exact)) = explained {
            let field = self.programs[holder].layout.field(*slot);
            self.last_write = Some(&op.provenance.span);
            self.tell(op, holder, || Outcome::Changed {
                seat,
                field,
                change,
                working,
                exact,
                before,
                after,
            });
        }
        Ok(())
    }

    fn consume(&mut self, op: &Op, slot: &Slot, holder: Seat) {
        let fighter = &mut self.fighters[holder];
        let before = fighter.get(slot.cell);
        let after = (before - 1).max(0);
        fighter.set(slot.cell, after);
        fighter.held &= !(if after == 0 { slot.bit } else { 0 });
        if O::EXPLAINS
            && let Field::Stacks(status) = self.programs[holder].layout.field(*slot)
        {
            self.tell(op, holder, || Outcome::Consumed { status, before, after });
        }
    }

    #[inline(always)]
    fn adjust(
        &mut self,
        op: &Op,
        (quantity, operator): (Quantity, Option<Arithmetic>),
        amount: &Operand,
        play: &mut Play,
    ) -> Result<(), Fault> {
        let explained = self.explain(amount, play)?;
        let amount = self.value(amount, play)?;
        let before = self.in_flight;
        let after = operator.map_or(Ok(amount), |operator| before.apply(operator, amount));
        let after = after.map_err(|error| Fault::math(error, &op.provenance.span))?;
        self.in_flight = after;
        if let Some((working, _)) = explained {
            self.tell(op, play.holder(), || Outcome::Adjusted {
                quantity,
                operator,
                working,
                before,
                after,
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn bind(&mut self, op: &Op, slot: usize, value: &Operand, play: &Play) -> Result<(), Fault> {
        if let Some((working, value)) = self.explain(value, play)? {
            self.tell(op, play.holder(), || Outcome::Bound {
                name: op.provenance.name.clone().unwrap_or_default(),
                working,
                value,
            });
        }
        let value = self.value(value, play)?;
        self.locals.truncate(self.base + slot);
        self.locals.push(value);
        Ok(())
    }

    #[inline(always)]
    fn hit(&mut self, op: &'a Op, amount: &Operand, play: &mut Play) -> Result<(), Fault> {
        let (user, target) = (play.user(), play.target());
        self.log_strike(op, amount, play, target)?;
        let landed = if O::EXPLAINS
            || self.would_fire(Hook::Attacking, user) | self.would_fire(Hook::Attacked, target)
        {
            self.in_flight = self.value(amount, play)?;
            let Some(landed) = self.through_hooks(play)? else { return Ok(()) };
            landed
        } else {
            self.rounded(amount, play)?.max(0)
        };
        self.land(op, landed, play)
    }

    #[inline(always)]
    pub(super) fn log_strike(
        &mut self,
        op: &'a Op,
        amount: &Operand,
        play: &Play,
        target: Seat,
    ) -> Result<(), Fault> {
        if let Some((working, exact)) = self.explain(amount, play)? {
            self.last_write = Some(&op.provenance.span);
            self.tell(op, play.holder(), || Outcome::Struck { target, working, exact });
        }
        Ok(())
    }

    /// What the hit in flight comes to. `None` if it is negated.
    #[inline(always)]
    pub(super) fn through_hooks(&mut self, play: &mut Play) -> Result<Option<i64>, Fault> {
        self.fire(Hook::Attacking, play.user(), play)?;
        self.fire(Hook::Attacked, play.target(), play)?;
        Ok((!std::mem::take(&mut play.stopped))
            .then(|| safely_rounded(self.in_flight, self.rounding).max(0)))
    }

    #[inline(always)]
    pub(super) fn land(&mut self, op: &Op, landed: i64, play: &mut Play) -> Result<(), Fault> {
        let (user, target) = (play.user(), play.target());
        let before = self.fighters[target].life();
        let dealt = i64::from(self.fighters[user].get(Cell::DEALT)) + landed;
        if landed > i64::from(before) + limits::VALUE || dealt > i32::MAX.into() {
            return Err(Fault::out_of_range(Some(&op.provenance.span)));
        }
        let after = before - landed as i32;
        let exact = self.in_flight;
        self.fighters[target].set(Cell::LIFE, after);
        self.fighters[user].set(Cell::DEALT, dealt as i32);
        self.tell(op, user, || Outcome::Landed { target, exact, before, after });
        if (self.would_fire(Hook::Damaged, target) | self.would_fire(Hook::Losing, target))
            && landed > 0
        {
            self.after_damage(landed, play)?;
        }
        Ok(())
    }
}

impl<S: Shape> Vitals<S> {
    /// Applies the field's limits and stores the value. `None` if it overflows even so.
    pub(super) fn store(&mut self, slot: &Slot, wanted: i64) -> Option<i32> {
        let high = slot.ceiling.map_or(slot.high, |ceiling| self.get(ceiling));
        let value = wanted.max(slot.low.into()).min(high.into());
        if !(-limits::VALUE..=limits::VALUE).contains(&value) {
            return None;
        }
        self.set(slot.cell, value as i32);
        self.held = self.held & !slot.bit | select_unpredictable(value > 0, slot.bit, 0);
        Some(value as i32)
    }
}
