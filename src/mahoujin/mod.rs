//! Aの魔法陣 combat: its five fixed steps, on the same expressions as the other game.

mod dice;
mod difficulty;
mod exchange;
mod forecast;
mod scene;
mod steps;
mod terms;

pub(crate) use dice::Roll;
pub(crate) use difficulty::Difficulty;
pub(crate) use exchange::{Exchange, ExchangeKind};
pub(crate) use forecast::{Odds, Threshold, odds, thresholds};
#[cfg(test)]
pub(crate) use scene::form_keys;
pub(crate) use scene::{
    Clash, Elements, Happening, Member, Npcs, Party, Player, Resolution, Role, Scene,
};
pub(crate) use steps::{Figure, Judgement, WorkedFigure, judge, outcome};
pub(crate) use terms::Terms;
