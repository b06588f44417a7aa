//! What a scene's records lead to.

use crate::mahoujin::{Exchange, Judgement};

pub(crate) enum Happening {
    Note(String),
    Exchange {
        actor: String,
        others: String,
        exchange: Exchange,
        judgement: Box<Judgement>,
        seed: Option<u64>,
    },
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
    Stopped {
        name: String,
        named: Vec<String>,
        unnamed: i64,
        reason: String,
        left: i64,
    },
    Died {
        name: String,
    },
}
