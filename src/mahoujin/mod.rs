//! Aの魔法陣 combat: its five fixed steps, on the same expressions as the other game.

mod dice;
mod exchange;
mod forecast;
mod scene;
mod steps;
mod terms;

pub(crate) use dice::Roll;
pub(crate) use exchange::{Exchange, Kind};
pub(crate) use forecast::{Odds, Threshold, odds, thresholds};
pub(crate) use scene::{Happening, Party, Replay, Role, replay};
pub(crate) use steps::{Figure, Judgement, Step, judge};
pub(crate) use terms::Terms;
