//! A whole fight, replayed from a file that the SD extends as play goes on.

mod cast;
mod entrance;
mod happening;
mod play;
mod record;

use std::sync::Arc;

pub(crate) use cast::{Party, Role};
pub(crate) use happening::Happening;

use self::play::ScenePlayer;
use self::record::SceneKey;
use crate::diagnostic::{Error, problem};
use crate::ir::CombatRules;
use crate::limits;
use crate::source::{Source, Span};

/// A scene that plays to its end. What happened in it is not kept, but played again when asked for.
pub(crate) struct Scene {
    text: Span,
    pub(crate) rules: Arc<CombatRules>,
    seed: u64,
    pub(crate) parties: Vec<Party>,
}

impl Scene {
    /// `seed` serves until the file names one.
    pub(crate) fn play(
        source: &Arc<Source>,
        rules: &Arc<CombatRules>,
        seed: u64,
    ) -> Result<Scene, Error> {
        let text = source.whole();
        let mut player = ScenePlayer::new(rules, seed);
        let mut bad_lines = Vec::new();
        let mut bad_move = None;
        for record in record::read(&text) {
            match record {
                Ok(record) if bad_lines.is_empty() && bad_move.is_none() => {
                    bad_move = player.play(&record).err()
                }
                Ok(_) => {}
                Err(_) if bad_lines.len() == limits::DIAGNOSTICS => break,
                Err(error) => bad_lines.push(error),
            }
        }
        // A line that cannot be read is the likely cause of a bad move.
        if !bad_lines.is_empty() {
            return Err(Error(bad_lines));
        }
        bad_move.map_or(Ok(()), Err)?;
        if player.cast.parties.is_empty() {
            return Err(problem!(
                NoCharacter,
                &source.span(0..0),
                "there is no one in this scene; start with `判定単位：` and `PC：`",
                "このシーンには誰もいません。「判定単位：」と「PC：」から書き始めてください"
            )
            .into());
        }
        Ok(Scene { parties: player.cast.parties, text, rules: rules.clone(), seed })
    }

    /// Whether the text has a record that only a scene would.
    pub(crate) fn is_meant(source: &Arc<Source>) -> bool {
        let whole = source.whole();
        let mut records = record::read(&whole).take(limits::DIAGNOSTICS).flatten();
        records.any(|record| {
            matches!(record.head.key, SceneKey::Unit | SceneKey::Npc)
                || record.get(SceneKey::Power).is_some()
        })
    }

    /// Each with its line in the file.
    pub(crate) fn happenings(&self) -> impl Iterator<Item = (usize, Happening)> {
        let mut player = ScenePlayer::new(&self.rules, self.seed);
        record::read(&self.text).flatten().flat_map(move |record| {
            let line = record.head.key_span.line();
            player.play(&record).into_iter().flatten().map(move |happening| (line, happening))
        })
    }
}
