//! One battle: the rulebook's six phases, for any techniques and statuses.

mod entrant;
mod event;
mod log;
mod phases;
mod position;
mod scan;
mod state;

pub(crate) use entrant::{Armory, Entrant};
pub(crate) use event::{Checkpoint, Event, FighterState, Obstacle, Silent, Sink};
pub(crate) use log::{Log, explain_fault, record};
pub(crate) use phases::{Actors, Halt};
pub(crate) use position::{List, Position};
pub(crate) use scan::Choice;
pub(crate) use state::Battle;
