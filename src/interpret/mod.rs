//! Runs one block against the state. Nothing here knows the phases.

mod affine;
mod bounds;
mod chains;
mod crossing;
mod effect;
mod evaluate;
mod expiry;
mod fault;
mod fold;
mod formula;
mod layout;
mod lookup;
mod lower;
mod machine;
mod merge;
mod op;
mod operand;
mod play;
mod program;
mod readings;
mod state;
mod table;
mod working;

pub(crate) use bounds::{Bounds, between, bounds_of, could_hold};
pub(crate) use effect::{Cause, Effect, Observer, Outcome};
pub(crate) use evaluate::{evaluate_constant, evaluate_on_stats, evaluate_with};
pub(crate) use fault::Fault;
pub(crate) use machine::Machine;
pub(crate) use op::{Op, Preparation};
pub(crate) use operand::Operand;
pub(crate) use play::Play;
pub(crate) use program::{Program, TechniqueCode};
pub(crate) use state::{Compact, Full, History, Medium, Seat, Shape, Vitals, with_shape};
pub(crate) use working::{Label, Working, explain_with};
