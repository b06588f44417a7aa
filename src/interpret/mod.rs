//! Runs one block against the state. Nothing here knows the phases.

mod effect;
mod evaluate;
mod fault;
mod fold;
mod machine;
mod merge;
mod op;
mod operand;
mod play;
mod program;
mod state;
mod working;

pub(crate) use effect::{Cause, Effect, Observer, Outcome};
pub(crate) use evaluate::{evaluate_constant, evaluate_on_stats, evaluate_with};
pub(crate) use fault::Fault;
pub(crate) use machine::Machine;
pub(crate) use op::Op;
pub(crate) use play::{History, Play};
pub(crate) use program::{Preparation, Program};
pub(crate) use state::{Compact, Full, Medium, Seat, Shape, Vitals, with_shape};
pub(crate) use working::{Label, Working, explain_with};
