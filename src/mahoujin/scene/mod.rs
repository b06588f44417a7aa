//! A whole fight, replayed from a file that the SD extends as play goes on.

mod cast;
mod entrance;
mod play;
mod record;

use std::sync::Arc;

pub(crate) use cast::{Party, Role};

use super::{Exchange, Judgement};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::ir::CombatRules;
use crate::source::Source;

pub(crate) struct Replay {
    /// Each with its line in the file.
    pub(crate) happenings: Vec<(usize, Happening)>,
    pub(crate) parties: Vec<Party>,
}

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

/// `seed` serves until the file names one.
pub(crate) fn replay(
    source: &Arc<Source>,
    rules: &CombatRules,
    seed: u64,
) -> Result<Replay, Error> {
    let records = record::read(&source.whole())?;
    let mut stage = play::Stage::new(rules, seed);
    records.iter().try_for_each(|record| {
        stage.play(record).map_err(|error| error.or_at(Some(&record.head.key_span)))
    })?;
    if stage.cast.parties.is_empty() {
        let message = crate::lang::phrase!(
            "there is no one in this scene; start with `判定単位：` and `PC：`",
            "このシーンには誰もいません。「判定単位：」と「PC：」から書き始めてください"
        );
        return Err(Diagnostic::at(Code::NoCharacter, &source.span(0..0), message).into());
    }
    Ok(Replay { happenings: stage.happenings, parties: stage.cast.parties })
}
