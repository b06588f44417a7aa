//! Questions about many battles. Each drives the one engine.

mod balance;
mod budget;
mod climb;
mod counter;
mod crowd;
mod diff;
mod field;
mod metagame;
mod parting;
mod pool;
mod scope;
mod search;
mod solver;
mod sweep;
mod tournament;

pub(crate) use balance::{Equilibrium, balance};
pub(crate) use budget::{Effort, Progress};
pub(crate) use counter::{Counters, SpreadCount, counter};
pub(crate) use diff::{Diff, Flip, diff, translated};
pub(crate) use metagame::Metagame;
pub(crate) use parting::Partings;
pub(crate) use sweep::{Point, Range, Sweep, sweep};
pub(crate) use tournament::{Match, Standing, matches, standings};
