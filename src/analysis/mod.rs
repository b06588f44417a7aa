//! Questions about many battles. Each drives the one engine.

mod balance;
mod budget;
mod climb;
mod contest;
mod counter;
mod diff;
mod estimate;
mod failure;
mod margins;
mod metagame;
mod opposition;
mod oracle;
mod parting;
mod pool;
mod range;
mod runner;
mod scope;
mod search;
mod shared;
mod solver;
mod sweep;
mod tournament;
mod tune;
mod usage;

pub(crate) use balance::{Equilibrium, balance};
pub(crate) use budget::Effort;
pub(crate) use contest::{
    Bracket, Contest, Format, League, Pairing, Seeding, Stage, Stages, TieBreak,
};
pub(crate) use counter::{Counters, SpreadCount, counter};
pub(crate) use diff::{Diff, Flip, diff, translated};
pub(crate) use estimate::Estimate;
pub(crate) use failure::{FailedBattle, Failure};
pub(crate) use margins::Margin;
pub(crate) use metagame::Metagame;
pub(crate) use parting::Parting;
pub(crate) use range::SweepRange;
pub(crate) use scope::{Narrowing, Scope};
pub(crate) use search::{BuildCounter, Pattern, Scan, Scanner, TechniqueSet};
pub(crate) use sweep::{Point, Sweep, sweep};
pub(crate) use tournament::{Match, Standing};
pub(crate) use tune::{Adjustment, Measure, Miss, Targets, Tuning, Wishes, tune};
