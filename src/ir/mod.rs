//! The checked rules: indices in place of names, and no syntax left.
//!
//! The serialised form is the rules' meaning, which the fingerprint hashes. Fields that are only
//! layout or wording are therefore skipped.

mod check;
mod combat;
mod duel;
mod expr;
mod statement;

use std::sync::Arc;

use serde::Serialize;

pub(crate) use check::{Check, CheckBody, Claim, ExchangeTerm, Extreme, Moment, TermValue};
pub(crate) use combat::{Art, CombatRules, Grade};
pub(crate) use duel::{DuelRules, School, Stat, Status, StatusKind, Technique};
pub(crate) use expr::{Expr, Field, Function, Node, Reading, Subject, Type};
pub(crate) use statement::{Action, Block, Change, Performed, Statement, Target};

use crate::lang::Lang;
use crate::number::Number;
use crate::source::{Span, key};

pub(crate) type StatId = usize;
pub(crate) type SchoolId = usize;
pub(crate) type StatusId = usize;
pub(crate) type TagId = usize;
pub(crate) type TechniqueId = usize;

/// What every named declaration has.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct About {
    pub(crate) name: String,
    pub(crate) alias: Option<String>,
    pub(crate) params: Vec<Param>,
    /// The `##` lines, with their `{NAME}`s filled in.
    #[serde(skip)]
    pub(crate) description: Vec<String>,
    #[serde(skip)]
    pub(crate) span: Span,
}

impl About {
    /// The alias is the English name.
    pub(crate) fn label(&self, lang: Lang) -> &str {
        lang.pick(self.alias.as_ref().unwrap_or(&self.name), &self.name)
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.name.as_str()).chain(self.alias.as_deref())
    }

    pub(crate) fn is_called(&self, wanted: &str) -> bool {
        let wanted = key(wanted);
        self.spellings().any(|spelling| spelling.eq_ignore_ascii_case(&wanted))
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Param {
    pub(crate) name: String,
    #[serde(skip)]
    pub(crate) alias: Option<String>,
    pub(crate) value: Number,
    /// Whether its formula names something, which a plain number in its place would lose.
    #[serde(skip)]
    pub(crate) is_derived: bool,
}

impl Param {
    pub(crate) fn is_called(&self, wanted: &str) -> bool {
        [&self.name].into_iter().chain(&self.alias).any(|name| key(name) == key(wanted))
    }

    /// Whichever of its two names is in the language's script.
    pub(crate) fn label(&self, lang: Lang) -> &str {
        let suits = |name: &&String| name.is_ascii() == (lang == Lang::En);
        [&self.name].into_iter().chain(&self.alias).find(suits).unwrap_or(&self.name)
    }
}

/// The rules of one of the two games.
#[derive(Clone, Debug, Serialize)]
pub(crate) enum Game {
    Duel(Arc<DuelRules>),
    Combat(Arc<CombatRules>),
}
