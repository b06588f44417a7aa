//! Rules files to checked rules: load, amend, resolve, check, lower.

mod about;
mod analysis;
mod catalog;
mod checks;
mod combat;
mod compiled;
mod constants;
mod context;
mod duel;
mod expression;
mod fields;
mod index;
mod lint;
mod load;
mod members;
mod misnomers;
mod names;
mod notes;
mod origin;
mod recipe;
mod schema;
mod setting;
mod statement;
mod status;
mod subjects;
mod survey;
mod symbols;
mod wording;
mod workload;
mod written;

pub(crate) use analysis::Analysis;
pub(crate) use compiled::Compiled;
pub(crate) use index::{
    Cursor, Definition, DefinitionId, Expected, Index, Meaning, Occurrence, Role,
};
pub(crate) use load::{FileId, Loaded, load};
pub(crate) use origin::{BUILT_INS, DEFAULT_COMBAT, DEFAULT_DUEL, Origin};
pub(crate) use recipe::Recipe;
pub(crate) use setting::Setting;
#[cfg(any(test, feature = "page"))]
pub(crate) use setting::amend_line;
#[cfg(any(test, feature = "page"))]
pub(crate) use written::names_in;
