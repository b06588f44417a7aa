//! A report as headings, paragraphs, tables and charts, before it takes any one format.
//!
//! Everything in a document is plain text. Each format escapes it in its own way, so that no
//! report can forget to.

mod chart;
pub(crate) mod csv;
mod document;
pub(crate) mod json;
mod lazy;
mod markdown;
mod posts;
mod site;
mod table;
pub(crate) mod text;

pub(crate) use chart::{Chart, Mark};
pub(crate) use document::{Document, Part, stamp};
pub(crate) use lazy::Lazy;
pub(crate) use posts::Markup;
pub(crate) use site::Site;
pub(crate) use table::{
    Cell, CellKind, Opens, Table, builds, figure, grouped, mark, percent, result, result_class,
    signed, words,
};
pub(crate) use text::padded;
