//! Reads characters from the lines, sheets, tables and threads that people write them in.

mod columns;
mod draft;
mod gather;
mod ledger;
mod legend;
mod line;
mod list;
mod marker;
mod particulars;
mod resemblance;
mod roster;
mod rows;
mod table;
mod thread;
mod written;

pub(crate) use columns::ColumnChoice;
pub(crate) use draft::{Rejected, stat_value};
pub(crate) use gather::{Guidance, find};
pub(crate) use ledger::{PassedOver, Why};
pub(crate) use line::{parse_build, technique_mentions};
pub(crate) use roster::{Replacement, Roster};
#[cfg(any(feature = "page", test))]
pub(crate) use written::with_own_name;
pub(crate) use written::{Layout, listed, written_as};
