//! What running a block did, for whoever listens.

use super::{Seat, Working};
use crate::ir::{Change, Field, StatusId, Target, TechniqueId};
use crate::number::{Arithmetic, Number};
use crate::source::Span;
use crate::vocabulary::{Hook, Quantity, Signal, Stage};

/// Whose code was running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Technique(TechniqueId, Stage),
    Status(StatusId, Hook),
    Game,
}

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    /// The technique's user, or the status's holder.
    pub(crate) by: Seat,
    pub(crate) cause: Cause,
    pub(crate) outcome: Outcome,
    /// Whether it is part of a hook's hit, which may come in the middle of another.
    pub(crate) is_in_hook_hit: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    Changed {
        seat: Seat,
        field: Field,
        change: Change,
        working: Working,
        exact: Number,
        before: i32,
        after: i32,
    },
    /// A rise sets out, and meets `gaining` hooks. It ends by being negated, or with `Changed`.
    Rising {
        seat: Seat,
        field: Field,
        amount: i64,
    },
    Performed(TechniqueId),
    Bound {
        name: String,
        working: Working,
        value: Number,
    },
    /// A hit sets out. It ends by being negated, or with `Landed`.
    Struck {
        target: Seat,
        working: Working,
        exact: Number,
    },
    Adjusted {
        quantity: Quantity,
        operator: Option<Arithmetic>,
        working: Working,
        before: Number,
        after: Number,
    },
    Landed {
        target: Seat,
        exact: Number,
        before: i32,
        after: i32,
    },
    /// Both sides of a simultaneous step changed this field.
    Merged {
        /// Whether they did so by `:=`, so that it is their mean and not their sum.
        is_mean: bool,
        seat: Seat,
        field: Field,
        before: i32,
        after: i32,
    },
    Consumed {
        status: StatusId,
        before: i32,
        after: i32,
    },
    /// Stacks have run out by `lasts`.
    Expired {
        before: i32,
        after: i32,
    },
    Repeated {
        working: Working,
        exact: Number,
        times: i64,
    },
    Ignored(Target),
    Vanished(TechniqueId),
    Signalled(Signal),
}

/// Where a statement is, for logs and faults.
pub(super) struct Provenance {
    pub(super) span: Span,
    pub(super) cause: Cause,
}

impl Outcome {
    pub(crate) fn working(&self) -> Option<&Working> {
        match self {
            Outcome::Changed { working, .. }
            | Outcome::Bound { working, .. }
            | Outcome::Struck { working, .. }
            | Outcome::Repeated { working, .. }
            | Outcome::Adjusted { working, .. } => Some(working),
            _ => None,
        }
    }
}
