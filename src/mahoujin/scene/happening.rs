//! What a scene's records lead to.

use crate::lang::Phrase;
use crate::mahoujin::{Exchange, ExchangeKind, Judgement, Threshold};

pub(crate) enum Happening {
    Note(String),
    Round(i64),
    Exchange(Box<Clash>),
    /// A character must stop this many more elements.
    Owes {
        name: String,
        more: i64,
    },
    /// One NPC's elements before and after a hit.
    Wounded {
        name: String,
        before: i64,
        after: i64,
    },
    Stopped(Elements),
    Recovered(Elements),
    Died {
        name: String,
    },
    Left {
        name: String,
        reason: String,
    },
    Returned {
        name: String,
        reason: String,
    },
}

/// Some of a character's elements, and how many are left once they have changed.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Elements {
    pub(crate) name: String,
    pub(crate) named: Vec<String>,
    pub(crate) unnamed: i64,
    pub(crate) reason: String,
    pub(crate) left: i64,
}

pub(crate) struct Clash {
    pub(crate) kind: ExchangeKind,
    pub(crate) actors: String,
    pub(crate) others: String,
    /// What the sums alone do not show.
    pub(crate) remarks: Vec<Phrase>,
    pub(crate) stage: Resolution,
}

/// How far an exchange has got.
pub(crate) enum Resolution {
    /// Not even its difficulty is known. The remarks say what is missing.
    Declared,
    /// It waits for elements, of which the actors have `left`.
    Forecast { exchange: Exchange, blank: Judgement, thresholds: Vec<Threshold>, left: i64 },
    /// With the seed, if the tool rolled the dice.
    Judged { exchange: Exchange, judgement: Judgement, seed: Option<u64> },
}
