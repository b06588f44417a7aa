//! Results as text, tables, JSON and HTML, in two languages. Nothing here computes a result.

pub(crate) mod appraisal;
pub(crate) mod balance;
pub(crate) mod battle;
mod certainty;
pub(crate) mod check;
pub(crate) mod command;
pub(crate) mod counter;
pub(crate) mod diff;
pub(crate) mod exchange;
pub(crate) mod formula;
pub(crate) mod html;
pub(crate) mod json;
mod landscape;
pub(crate) mod output;
pub(crate) mod review;
pub(crate) mod roster;
pub(crate) mod rules;
pub(crate) mod scene;
mod shares;
pub(crate) mod sweep;
pub(crate) mod tournament;
pub(crate) mod tune;
pub(crate) mod verification;

use serde::Serialize;

use self::html::Page;
use self::output::Document;
use crate::lang::Lang;

/// A job's result, in each form that a front end may ask for.
pub(crate) trait Report {
    fn json(&self) -> impl Serialize;

    fn document(&self, lang: Lang) -> Document<'_>;

    fn page(&self, lang: Lang) -> Page<'_> {
        Page { document: self.document(lang), widget: None }
    }
}
