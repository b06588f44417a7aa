//! A scene's keys, and the records that they make up.

use crate::diagnostic::{Diagnostic, problem};
use crate::lang::phrase;
use crate::mahoujin::terms::within_range;
use crate::source::{Span, excerpt, fold, normalized, whole_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SceneKey {
    Unit,
    Seed,
    Note,
    Character,
    Npc,
    Attack,
    Defend,
    Hazard,
    Stop,
    Equip,
    Recover,
    Leave,
    Return,
    Round,
    Power,
    Elements,
    Weapon,
    Armour,
    Count,
    AttackShare,
    DefenceShare,
    Submit,
    Extracted,
    Opposing,
    Difficulty,
    Shift,
    Art,
    Level,
    Dice,
    Scale,
    Damage,
    Reason,
}

/// Each key's spellings, the usual Japanese first.
pub(super) const KEYS: [(SceneKey, &[&str]); 32] = [
    (SceneKey::Unit, &["判定単位", "unit"]),
    (SceneKey::Seed, &["シード", "seed"]),
    (SceneKey::Note, &["メモ", "note"]),
    (SceneKey::Character, &["pc", "キャラ", "キャラクター", "character"]),
    (SceneKey::Npc, &["npc", "敵"]),
    (SceneKey::Attack, &["攻撃", "attack"]),
    (SceneKey::Defend, &["防御", "defend"]),
    (SceneKey::Hazard, &["簡易戦闘", "危険", "hazard"]),
    (SceneKey::Stop, &["停止", "stop"]),
    (SceneKey::Equip, &["装備", "equip"]),
    (SceneKey::Recover, &["回復", "recover"]),
    (SceneKey::Leave, &["退場", "離脱", "leave"]),
    (SceneKey::Return, &["再登場", "return"]),
    (SceneKey::Round, &["ラウンド", "ターン", "round"]),
    (SceneKey::Power, &["根源力", "power"]),
    (SceneKey::Elements, &["成功要素", "elements"]),
    (SceneKey::Weapon, &["武器", "weapon"]),
    (SceneKey::Armour, &["鎧", "防具", "armour", "armor"]),
    (SceneKey::Count, &["人数", "count"]),
    (SceneKey::AttackShare, &["攻撃配分", "攻撃配分比", "attack_share"]),
    (SceneKey::DefenceShare, &["防御配分", "防御配分比", "defence_share", "defense_share"]),
    (SceneKey::Submit, &["提出", "submit"]),
    (SceneKey::Extracted, &["抽出", "extracted"]),
    (SceneKey::Opposing, &["対抗", "opposing"]),
    (SceneKey::Difficulty, &["難易度", "difficulty"]),
    (SceneKey::Shift, &["前提変換", "shift"]),
    (SceneKey::Art, &["絶技", "art"]),
    (SceneKey::Level, &["レベル", "level"]),
    (SceneKey::Dice, &["出目", "dice"]),
    (SceneKey::Scale, &["倍率", "scale"]),
    (SceneKey::Damage, &["ダメージ", "damage"]),
    (SceneKey::Reason, &["理由", "reason"]),
];

impl SceneKey {
    pub(super) fn word(self) -> &'static str {
        KEYS[self as usize].1[0]
    }

    pub(super) fn takes(self, detail: SceneKey) -> bool {
        self.details().is_some_and(|details| details.contains(&detail))
    }

    /// Whether its value is the rest of its line.
    pub(super) fn is_free_text(self) -> bool {
        matches!(self, SceneKey::Note | SceneKey::Reason)
    }

    pub(super) fn spellings() -> impl Iterator<Item = (SceneKey, &'static str)> {
        KEYS.iter().flat_map(|&(key, words)| words.iter().map(move |&word| (key, word)))
    }

    /// What may follow a key that starts a record; `None` for the other keys.
    pub(super) fn details(self) -> Option<&'static [SceneKey]> {
        use SceneKey::*;
        Some(match self {
            Unit | Seed | Note | Round => &[],
            Character => &[Power, Elements, Weapon, Armour],
            Equip => &[Weapon, Armour],
            Npc => &[Power, Count, AttackShare, DefenceShare, Weapon],
            Attack => {
                &[Submit, Extracted, Opposing, Difficulty, Shift, Art, Level, Dice, Damage, Scale]
            }
            Defend | Hazard => &[Submit, Extracted, Difficulty, Shift, Damage, Scale],
            Stop | Recover | Leave | Return => &[Reason],
            _ => return None,
        })
    }
}

/// For the page's form: each key in English, then in Japanese, and what may follow it.
#[cfg(test)]
pub(crate) fn form_keys() -> impl serde::Serialize {
    let english = |key: &SceneKey| KEYS[*key as usize].1.iter().find(|word| word.is_ascii());
    let row = |(key, _): &(SceneKey, _)| {
        let details = key.details().map(|details| Vec::from_iter(details.iter().map(english)));
        Some((english(key)?, (key.word(), details)))
    };
    indexmap::IndexMap::<_, _>::from_iter(KEYS.iter().filter_map(row))
}

pub(super) struct KeyValue {
    pub(super) key: SceneKey,
    pub(super) key_span: Span,
    pub(super) value: Span,
}

pub(super) struct SceneRecord {
    pub(super) head: KeyValue,
    pub(super) details: Vec<KeyValue>,
}

impl KeyValue {
    /// `term` names the range that the number must be in.
    pub(super) fn number(&self, term: &str) -> Result<i64, Diagnostic> {
        self.number_in(&self.value, term)
    }

    /// Where a sign could be taken to mean "so much more".
    pub(super) fn unsigned(&self, term: &str) -> Result<i64, Diagnostic> {
        self.refuse_sign().and_then(|()| self.number(term))
    }

    pub(super) fn refuse_sign(&self) -> Result<(), Diagnostic> {
        if !fold(self.value.text()).starts_with('+') {
            return Ok(());
        }
        Err(problem!(
            BadValue,
            &self.value,
            "give the number itself here, with no sign",
            "ここには増減ではなく、値そのものを符号なしで書いてください"
        ))
    }

    pub(super) fn is_blank(&self) -> bool {
        self.value.text().is_empty()
    }

    pub(super) fn repeating(&self, first: &KeyValue) -> Diagnostic {
        let key = self.key_span.text();
        problem!(Duplicate, &self.key_span, "{key} is given twice", "「{key}」が二度書かれています")
            .note(&first.key_span, phrase!("it is first given here", "最初の記述はここです"))
    }

    pub(super) fn number_in(&self, span: &Span, term: &str) -> Result<i64, Diagnostic> {
        let key = self.key_span.text();
        let value = whole_number(span.text()).ok_or_else(|| {
            let text = excerpt(span.text());
            problem!(
                BadValue,
                span,
                "{key} takes a whole number, not `{text}`",
                "{key}には整数を書きますが、「{text}」になっています"
            )
        })?;
        within_range(term, key, value).map_err(|error| error.or_at(Some(span)))
    }
}

impl SceneRecord {
    pub(super) fn get(&self, key: SceneKey) -> Option<&KeyValue> {
        self.details.iter().find(|entry| entry.key == key)
    }

    /// Only 提出 may come more than once, for those who act together.
    pub(super) fn all(&self, key: SceneKey) -> impl Iterator<Item = &KeyValue> {
        self.details.iter().filter(move |entry| entry.key == key)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &KeyValue> {
        std::iter::once(&self.head).chain(&self.details)
    }

    pub(super) fn takes(&self, key: SceneKey) -> bool {
        self.head.key.takes(key)
    }

    pub(super) fn is_exchange(&self) -> bool {
        matches!(self.head.key, SceneKey::Attack | SceneKey::Defend | SceneKey::Hazard)
    }

    pub(super) fn reason(&self) -> String {
        self.get(SceneKey::Reason).map_or("", |reason| reason.value.text()).to_owned()
    }

    pub(super) fn required(&self, key: SceneKey) -> Result<&KeyValue, Diagnostic> {
        self.get(key).ok_or_else(|| self.missing(key))
    }

    pub(super) fn missing(&self, key: SceneKey) -> Diagnostic {
        let (head, word) = (self.head.key_span.text(), key.word());
        problem!(
            MissingField,
            &self.head.key_span,
            "this {head} needs a line `{word}：`",
            "この「{head}」には「{word}：」が必要です"
        )
    }

    pub(super) fn number(&self, key: SceneKey, term: &str) -> Result<Option<i64>, Diagnostic> {
        self.get(key).map(|entry| entry.number(term)).transpose()
    }
}

pub(super) fn key_named(word: &str) -> Option<SceneKey> {
    let word: String = normalized(word).chars().filter(|c| !c.is_whitespace()).collect();
    KEYS.iter().find(|(_, words)| words.contains(&word.as_str())).map(|(key, _)| *key)
}
