//! Results as text, tables, JSON and HTML, in two languages. Nothing here computes a result.

pub(crate) mod balance;
pub(crate) mod battle;
pub(crate) mod counter;
pub(crate) mod diff;
pub(crate) mod exchange;
mod formula;
pub(crate) mod html;
pub(crate) mod output;
pub(crate) mod rules;
pub(crate) mod scene;
pub(crate) mod sweep;
pub(crate) mod tournament;
pub(crate) mod verification;
