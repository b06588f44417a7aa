//! Questions about many battles. Each drives the one engine.

mod archive;
mod balance;
mod budget;
mod contest;
mod counter;
mod diff;
mod equilibria;
mod estimate;
mod failure;
mod feats;
mod hunt;
mod margins;
mod metagame;
mod mutate;
mod niches;
mod opposition;
mod oracle;
mod parting;
mod plan;
mod pool;
mod race;
mod range;
mod runner;
mod scope;
mod search;
mod share_ranges;
mod shared;
mod solver;
mod starts;
mod sweep;
mod tournament;
mod tune;
mod usage;

#[cfg(any(test, feature = "page"))]
pub(crate) use balance::independent_run;
pub(crate) use balance::{Equilibrium, balance};
pub(crate) use budget::Effort;
pub(crate) use contest::{
    Bracket, Contest, Format, League, Pairing, Seeding, Stage, Stages, TieBreak,
};
pub(crate) use counter::{Counters, SpreadCount, counter};
pub(crate) use diff::{Basis, Diff, Flip, diff, translated};
pub(crate) use estimate::Estimate;
pub(crate) use failure::{FailedBattle, Failure};
pub(crate) use margins::Margin;
pub(crate) use metagame::{Metagame, Share};
pub(crate) use mutate::mutated;
pub(crate) use niches::Niches;
pub(crate) use parting::Parting;
pub(crate) use plan::{Certainty, SETTLED};
pub(crate) use range::SweepRange;
pub(crate) use scope::{Narrowing, Scope};
pub(crate) use search::{BuildCounter, Pattern, Scan, Scanner, TechniqueSet};
pub(crate) use starts::{Starts, StartsRead};
pub(crate) use sweep::{Point, Sweep, sweep};
pub(crate) use tournament::{Match, Standing};
pub(crate) use tune::{Adjustment, Measure, Miss, Targets, Tuning, Wishes, tune};
