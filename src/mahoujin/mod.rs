//! Aの魔法陣 combat: its five fixed steps, on the same expressions as the other game.

mod dice;
mod exchange;
mod forecast;
mod scene;
mod steps;
mod terms;

pub(crate) use dice::Roll;
pub(crate) use exchange::{Exchange, ExchangeKind};
pub(crate) use forecast::{Odds, Threshold, odds, thresholds};
pub(crate) use scene::{Happening, Party, Role, Scene};
pub(crate) use steps::{Figure, Judgement, WorkedFigure, judge};
pub(crate) use terms::Terms;
