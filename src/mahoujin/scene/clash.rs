//! What attacks, defences and hazards share: their sides, the SD's numbers, and the judging.

use super::cast::{Mention, Npcs, Party, Played, Taken};
use super::happening::{Clash, Happening, Resolution};
use super::play::ScenePlayer;
use super::record::{KeyValue, SceneKey, SceneRecord};
use super::team::Submission;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::lang::{Phrase, phrase};
use crate::mahoujin::exchange::{Blow, Exchange, ExchangeKind, Foe, Strength};
use crate::mahoujin::terms::{checked_scale, nothing_to_shift};
use crate::mahoujin::{Difficulty, Roll, judge, thresholds};
use crate::number::Number;
use crate::source::{Folded, Span, fold};

/// The actors' side of an exchange.
pub(super) struct Declaration<'a> {
    pub(super) record: &'a SceneRecord,
    pub(super) kind: ExchangeKind,
    pub(super) actors: String,
    /// The elements that they could submit.
    pub(super) left: i64,
    pub(super) submission: Submission,
    pub(super) roll: Roll,
}

/// The exchange to judge, or what it still lacks.
pub(super) type Prepared = Played<(Exchange, Vec<Phrase>)>;

/// What a judgement costs.
#[derive(Default)]
pub(super) struct Toll {
    pub(super) damage: i64,
    pub(super) fatigue: i64,
}

impl ScenePlayer<'_> {
    /// The exchange, without anything that the actors add to their elements.
    pub(super) fn exchange(&self, declared: &Declaration<'_>, foes: Vec<Foe>) -> Played<Exchange> {
        Ok(Exchange {
            kind: declared.kind,
            unit: self.unit()?,
            foes,
            difficulties: difficulties(declared.record)?,
            armour: 0,
            two_hands: 0,
            art: None,
            scale: declared.record.get(SceneKey::Scale).map_or(Ok(Number::ONE), scale)?,
        })
    }

    /// Judges the exchange if its elements are in, and otherwise tells what is known so far.
    pub(super) fn settle(
        &mut self,
        declared: &Declaration<'_>,
        others: String,
        prepared: Prepared,
    ) -> Played<Toll> {
        let Declaration { record, submission, .. } = declared;
        let is_awaited = |error: &Diagnostic| {
            error.0.code == Code::Unjudged
                || error.0.code == Code::MissingField && submission.elements.is_none()
        };
        let (stage, remarks) = match prepared {
            Ok((exchange, remarks)) => {
                let at = record.get(SceneKey::Dice).or(record.get(SceneKey::Level));
                let stage = self.stage(declared, exchange);
                (stage.map_err(|error| error.or_at(at.map(|entry| &entry.value)))?, remarks)
            }
            Err(error) if is_awaited(&error) => {
                (Resolution::Declared, vec![error.0.message.clone()])
            }
            Err(error) => return Err(error),
        };
        let toll = match &stage {
            Resolution::Judged { judgement, .. } => {
                Toll { damage: judgement.damage, fatigue: judgement.fatigue }
            }
            _ => {
                self.unjudged = Some(record.head.value.clone());
                Toll::default()
            }
        };
        self.happenings.push(Happening::Exchange(Box::new(Clash {
            kind: declared.kind,
            actors: declared.actors.clone(),
            others,
            remarks: [&submission.remarks[..], &remarks].concat(),
            stage,
        })));
        Ok(toll)
    }

    fn stage(&self, declared: &Declaration<'_>, mut exchange: Exchange) -> Played<Resolution> {
        let Declaration { submission, roll, left, .. } = declared;
        if submission.is_extracted {
            (exchange.armour, exchange.two_hands) = (0, 0);
        }
        let judgement = judge(self.rules, &exchange, submission.elements.unwrap_or(0), roll)?;
        if submission.elements.is_none() {
            let thresholds = thresholds(self.rules, &exchange, roll)?;
            return Ok(Resolution::Forecast {
                exchange,
                blank: judgement,
                thresholds,
                left: *left,
            });
        }
        let was_rolled = exchange.art.is_some() && matches!(roll, Roll::Seeded { .. });
        Ok(Resolution::Judged { exchange, judgement, seed: was_rolled.then_some(self.seed) })
    }
}

fn scale(entry: &KeyValue) -> Played<Number> {
    entry.refuse_sign()?;
    let scale = Number::parse(&fold(entry.value.text())).ok_or_else(|| {
        problem!(
            BadValue,
            "write a number such as `1/2` or `2`",
            "「1/2」や「2」のような数を書いてください"
        )
    });
    scale
        .and_then(|scale| checked_scale(Some(scale)))
        .map_err(|error| error.or_at(Some(&entry.value)))
}

fn difficulty_entries(record: &SceneRecord) -> impl Iterator<Item = &KeyValue> {
    [SceneKey::Difficulty, SceneKey::Shift].into_iter().filter_map(|key| record.get(key))
}

fn difficulties(record: &SceneRecord) -> Played<Vec<Difficulty>> {
    let read = |entry: &KeyValue| match Difficulty::shift_in(entry.value.text()) {
        Some(shift) => Ok(Difficulty::Shifted(shift)),
        None => entry.unsigned("difficulty").map(Difficulty::Outright),
    };
    difficulty_entries(record).map(read).collect()
}

/// For an exchange whose difficulty cannot be worked out.
pub(super) fn require_difficulty(
    record: &SceneRecord,
    missing: impl FnOnce() -> Diagnostic,
) -> Played {
    match difficulties(record)?.first() {
        Some(Difficulty::Outright(_)) => Ok(()),
        Some(Difficulty::Shifted(_)) => {
            Err(nothing_to_shift()
                .or_at(difficulty_entries(record).next().map(|entry| &entry.value)))
        }
        None => Err(missing()),
    }
}

/// The base damage that the SD names, in place of the one worked out.
pub(super) fn named_blow(record: &SceneRecord) -> Played<Option<Blow>> {
    record.get(SceneKey::Damage).map(|entry| entry.unsigned("damage").map(Blow::Flat)).transpose()
}

/// Some NPCs' part in an exchange.
pub(super) struct Opposition {
    pub(super) members: Vec<usize>,
    pub(super) strength: Option<Strength>,
    pub(super) remark: Option<Phrase>,
}

impl Opposition {
    /// `share` is the key of the 配分 that counts. Attackers are all who can, and a target is one.
    pub(super) fn of(
        (party, npcs): (&Party, &Npcs),
        mention: &Mention,
        share: SceneKey,
        record: &SceneRecord,
        taken: &mut Taken,
    ) -> Played<Opposition> {
        let (value, unstated) = match share {
            SceneKey::AttackShare => (npcs.attack_share, usize::MAX),
            _ => (npcs.defence_share, 1),
        };
        let members = npcs.picked(mention, unstated, taken)?;
        let (name, word) = (&party.name, share.word());
        if value.is_none() {
            require_difficulty(record, || {
                problem!(
                    MissingField,
                    "{name} has no {word}: give it one, or give this exchange a 難易度",
                    "{name}に{word}がありません。{word}を書くか、この判定に難易度を書いてください"
                )
            })?;
        }
        let is_hurt = members.iter().any(|&member| npcs.left[member] < npcs.total);
        let remark = (is_hurt && value.is_some()).then(|| {
            phrase!(
                "{name} is hurt, but the difficulty comes from its 根源力 and does not change",
                "{name}は負傷しているが、難易度は根源力で決まるので変わらない"
            )
        });
        let strength = value.map(|share| Strength::Npc { power: party.power, share });
        Ok(Opposition { members, strength, remark })
    }
}

/// The two sides of `A → B` or `A ← B`; `arrow` is the one that this record takes.
pub(super) fn sides(head: &KeyValue, arrow: &str) -> Played<(Span, Span)> {
    let folded = Folded::new(&head.value);
    let spellings = if arrow == "→" {
        ["→", "⇒", "->", "=>", "ー>", ">"]
    } else {
        ["←", "⇐", "<-", "<=", "<ー", "<"]
    };
    let halves = spellings.iter().find_map(|spelling| folded.text.split_once(spelling));
    let (left, right) = halves.ok_or_else(|| {
        let key = head.key_span.text();
        problem!(
            Syntax,
            &head.value,
            "write both sides with this arrow between: `{key}：PC {arrow} opponent`",
            "「{key}：PC {arrow} 相手」の形で、矢印もこの向きで書いてください"
        )
    })?;
    Ok((folded.span_of(left.trim()), folded.span_of(right.trim())))
}
