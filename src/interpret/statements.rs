//! The routines of the statements that neither write to a field nor hit.

use super::Fault;
use super::effect::{Cause, Outcome, Provenance};
use super::layout::Slot;
use super::op::Op;
use super::operand::{Amount, Operand};
use crate::ir::{StatusId, Target};
use crate::limits::REPEATS;
use crate::number::Arithmetic;
use crate::vocabulary::{Quantity, Signal};

pub(super) fn repeat(at: Provenance, times: Operand, once: Vec<Op>) -> Op {
    Op::call(move |machine| {
        let explained = times.explained(machine)?;
        let times = times.rounded(machine)?.max(0);
        if times > REPEATS {
            return Err(Fault::too_many_repeats(&at.span));
        }
        if let Some(explained) = explained {
            let (working, exact) = *explained;
            let holder = machine.play.holder();
            machine.tell(at.cause, holder, |_| Outcome::Repeated { working, exact, times });
        }
        machine.chores += times as u64;
        (0..times).try_for_each(|_| machine.run(&once))
    })
}

pub(super) fn bind(cause: Cause, (slot, name): (usize, String), value: impl Amount) -> Op {
    Op::call(move |machine| {
        if let Some(explained) = value.explained(machine)? {
            let ((working, value), name) = (*explained, name.clone());
            machine.tell(cause, machine.play.holder(), |_| Outcome::Bound { name, working, value });
        }
        let value = value.exact(machine)?;
        machine.locals.truncate(machine.base + slot);
        machine.locals.push(value);
        Ok(())
    })
}

/// The operator is given by a closure, so that each is compiled in.
pub(super) fn adjust(
    at: Provenance,
    quantity: Quantity,
    operator: impl Fn() -> Option<Arithmetic> + Send + Sync + 'static,
    amount: impl Amount,
) -> Op {
    Op::call(move |machine| {
        let explained = amount.explained(machine)?;
        let amount = amount.exact(machine)?;
        let (before, operator) = (machine.in_flight, operator());
        let after = operator.map_or(Ok(amount), |operator| before.apply(operator, amount));
        let after = after.map_err(|error| Fault::math(error, &at.span))?;
        machine.in_flight = after;
        if let Some(explained) = explained {
            let outcome =
                Outcome::Adjusted { quantity, operator, working: explained.0, before, after };
            machine.tell(at.cause, machine.play.holder(), |_| outcome);
        }
        Ok(())
    })
}

pub(super) fn ignore(cause: Cause, target: Target, bits: u64) -> Op {
    Op::infallible(move |machine| {
        machine.play.ignored |= bits;
        machine.tell(cause, machine.play.holder(), |_| Outcome::Ignored(target));
    })
}

pub(super) fn consume(cause: Cause, status: StatusId, Slot { cell, bit, .. }: Slot) -> Op {
    Op::infallible(move |machine| {
        let holder = machine.play.holder();
        let before = machine.fighters.get(holder, cell);
        let after = (before - 1).max(0);
        machine.fighters.set(holder, cell, after);
        machine.fighters.held[holder] &= !std::hint::select_unpredictable(after == 0, bit, 0);
        machine.tell(cause, holder, move |_| Outcome::Consumed { status, before, after });
    })
}

pub(super) fn vanish(cause: Cause) -> Op {
    Op::infallible(move |machine| {
        machine.play.vanished = true;
        // A performed technique has a play of its own, which is thrown away.
        if !machine.nesting.is_performing {
            let holder = machine.play.holder();
            machine.tell(cause, holder, |machine| Outcome::Vanished(machine.play.technique()));
        }
    })
}

pub(super) fn give(cause: Cause, signal: Signal) -> Op {
    Op::infallible(move |machine| {
        let play = &mut machine.play;
        match signal {
            Signal::Swap => play.aim_at(play.target().other()),
            Signal::Wait => play.waits = true,
            Signal::Negate | Signal::Cancel | Signal::Skip => play.stopped = true,
        }
        machine.tell(cause, machine.play.holder(), move |_| Outcome::Signalled(signal));
    })
}
