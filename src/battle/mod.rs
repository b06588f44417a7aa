//! One battle: the rulebook's six phases, for any techniques and statuses.

mod entrant;
mod event;
mod log;
mod phases;
mod rounds;
mod scan;
mod situation;
mod state;
mod summary;

pub(crate) use entrant::{Entrant, PreparedRules};
pub(crate) use event::{Checkpoint, Event, FighterState, HeldCopy, Obstacle, Silent, Sink};
pub(crate) use log::{Keep, Log, explain_fault, record};
pub(crate) use rounds::{Actors, Answer, Halt, Lists, Round};
pub(crate) use situation::{Choice, List, Situation};
pub(crate) use state::Battle;
pub(crate) use summary::{Agent, Blame, Foiled, Summary, Totals};
