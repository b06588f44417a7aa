//! A whole fight, replayed from a file that the SD extends as play goes on.

mod attack;
mod cast;
mod clash;
mod condition;
mod defence;
mod doubt;
mod elements;
mod entrance;
mod happening;
mod play;
mod reader;
mod record;
mod team;

use std::sync::Arc;

#[cfg(test)]
pub(crate) use self::record::form_keys;
pub(crate) use cast::{Member, Npcs, Party, Player, Role};
pub(crate) use happening::{Clash, Elements, Happening, Resolution};

use self::play::ScenePlayer;
use self::record::{SceneKey, SceneRecord};
use crate::diagnostic::{Diagnostic, problem};
use crate::ir::CombatRules;
use crate::limits;
use crate::source::{Source, Span};

/// A scene, as far as it plays. What happened in it is not kept, but played again when asked for.
pub(crate) struct Scene {
    text: Span,
    pub(crate) rules: Arc<CombatRules>,
    seed: u64,
    /// How many records were played, and how many of them came before the newest exchange.
    played: usize,
    before_newest: usize,
    pub(crate) parties: Vec<Party>,
    pub(crate) round: Option<i64>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// The first is where play stopped.
    pub(crate) errors: Vec<Diagnostic>,
}

impl Scene {
    /// `seed` serves until the file names one.
    pub(crate) fn play(source: &Arc<Source>, rules: &Arc<CombatRules>, seed: u64) -> Scene {
        let text = source.whole();
        let mut player = ScenePlayer::new(rules, seed);
        let (mut played, mut before_newest) = (0, 0);
        let mut errors = Vec::new();
        for record in reader::read(&text) {
            match record {
                _ if errors.len() == limits::DIAGNOSTICS => break,
                Ok(_) if !errors.is_empty() => {}
                Ok(record) => match player.play(&record) {
                    Ok(_) => {
                        before_newest = if record.is_exchange() { played } else { before_newest };
                        played += 1;
                    }
                    Err(error) => errors.push(error),
                },
                Err(error) => errors.push(error),
            }
        }
        if !errors.is_empty() {
            // A bad move may have been half made.
            player = ScenePlayer::new(rules, seed);
            sound_records(&text, played).for_each(|record| drop(player.play(&record)));
        } else if played == 0 {
            errors.push(problem!(
                NoCharacter,
                &source.span(0..0),
                "there is no one in this scene; start with `判定単位：` and `PC：`",
                "このシーンには誰もいません。「判定単位：」と「PC：」から書き始めてください"
            ));
        }
        let ScenePlayer { cast, round, warnings, .. } = player;
        let (parties, rules) = (cast.parties, rules.clone());
        Scene { text, rules, seed, played, before_newest, parties, round, warnings, errors }
    }

    /// Whether the text begins mostly with a scene's records, and has one that only a scene would.
    pub(crate) fn is_meant(source: &Arc<Source>) -> bool {
        let whole = source.whole();
        let (records, others): (Vec<_>, Vec<_>) =
            reader::read(&whole).take(limits::DIAGNOSTICS).partition(Result::is_ok);
        let is_telling = |record: &SceneRecord| {
            record.head.key == SceneKey::Unit || record.get(SceneKey::Power).is_some()
        };
        records.len() >= others.len() && records.iter().flatten().any(is_telling)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_blank(&self) -> bool {
        self.parties.is_empty() && self.happenings(false).next().is_none()
    }

    /// Each with its line in the file. With `from_newest`, they begin at the newest exchange.
    pub(crate) fn happenings(&self, from_newest: bool) -> impl Iterator<Item = (usize, Happening)> {
        let mut player = ScenePlayer::new(&self.rules, self.seed);
        let first = if from_newest { self.before_newest } else { 0 };
        sound_records(&self.text, self.played).enumerate().flat_map(move |(index, record)| {
            let line = record.head.key_span.line();
            let happenings = player.play(&record).ok().filter(|_| index >= first);
            happenings.into_iter().flatten().map(move |happening| (line, happening))
        })
    }
}

fn sound_records(text: &Span, count: usize) -> impl Iterator<Item = SceneRecord> {
    reader::read(text).flatten().take(count)
}
