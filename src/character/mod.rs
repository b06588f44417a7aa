//! Builds and their stats, as the engine takes them.

mod build;
mod spread;

pub(crate) use build::{Build, Character, Spread, may_learn, slots};
pub(crate) use spread::{SpreadLister, StatRanges, even_spread, spreads, spreads_where};
