//! Characters: builds, and the sheets, tables and threads that people write them in.

mod build;
mod chatter;
mod draft;
mod line;
mod list;
mod marker;
mod roster;
mod sheet;
mod spread;
mod table;

pub(crate) use build::{Build, Character, Spread, slots};
pub(crate) use draft::Rejected;
pub(crate) use draft::stat_value;
pub(crate) use line::{parse_build, technique_mentions};
pub(crate) use roster::{Roster, find};
pub(crate) use spread::{even_spread, spreads, spreads_where};
