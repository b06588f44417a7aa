//! Characters: builds, and the sheets, tables and threads that people write them in.

mod build;
mod chatter;
mod draft;
mod line;
mod list;
mod marker;
mod roster;
mod sheet;
mod table;

pub(crate) use build::{Build, Character, Spread, slots, spreads};
pub(crate) use line::parse_build;
pub(crate) use roster::{Roster, find};
