//! Questions about many battles. Each drives the one engine.

mod appraise;
mod budget;
mod contest;
mod counter;
mod diff;
mod exact;
mod failure;
mod hunt;
mod landscape;
mod metagame;
mod opposition;
mod parting;
mod range;
mod review;
mod runner;
mod scope;
mod starts;
mod sweep;
mod tune;
mod usage;
mod victory;

#[cfg(any(test, feature = "page"))]
pub(crate) use appraise::sample_battle;
pub(crate) use appraise::{Appraisal, Attempt, Edge, Rating, appraise};
pub(crate) use budget::Effort;
pub(crate) use contest::tournament::{Match, Standing};
pub(crate) use contest::{
    Bracket, Contest, ContestPart, Format, League, Pairing, Seeding, Stages, TieBreak,
};
pub(crate) use counter::{Counters, SpreadCount, Winner, counter};
pub(crate) use diff::{Basis, Diff, Flip, diff, translated};
pub(crate) use exact::estimate::Estimate;
pub(crate) use exact::{BuildCounter, Pattern, Scan, Scanner, TechniqueSet};
pub(crate) use failure::{FailedBattle, Failure};
pub(crate) use hunt::mutate::mutated;
pub(crate) use hunt::niches::Niches;
pub(crate) use landscape::{Archetype, Landscape, Partnership, StandIn, landscape};
#[cfg(any(test, feature = "page"))]
pub(crate) use metagame::balance::independent_run;
pub(crate) use metagame::balance::{Equilibrium, balance};
pub(crate) use metagame::margins::Margin;
pub(crate) use metagame::plan::{Certainty, SETTLED};
pub(crate) use metagame::{Metagame, Share};
pub(crate) use parting::Parting;
pub(crate) use range::SweepRange;
pub(crate) use review::{Edit, Encounter, Improvement, Review, review};
pub(crate) use scope::{Narrowing, Scope};
#[cfg(any(test, feature = "page"))]
pub(crate) use starts::SpeltRun;
pub(crate) use starts::{Starts, StartsRead};
pub(crate) use sweep::{Point, Sweep, sweep};
pub(crate) use tune::{Adjustment, Measure, Miss, Targets, Tuning, Wishes, tune};
pub(crate) use victory::WayOfWinning;
