//! The lines of a scene: `key：value`, grouped under the key that starts each record.

use crate::diagnostic::{Diagnostic, problem};
use crate::lang::phrase;
use crate::mahoujin::terms::within_range;
use crate::source::{Folded, Span, closest, excerpt, fold, normalized};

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

const BULLETS: [char; 5] = ['・', '-', '*', ' ', '\t'];

/// Each key's spellings, the usual Japanese first.
const KEYS: [(SceneKey, &[&str]); 32] = [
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

    /// What may follow a key that starts a record; `None` for the other keys.
    fn details(self) -> Option<&'static [SceneKey]> {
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

pub(super) struct KeyValue {
    pub(super) key: SceneKey,
    pub(super) key_span: Span,
    pub(super) value: Span,
}

pub(super) struct SceneRecord {
    pub(super) head: KeyValue,
    details: Vec<KeyValue>,
}

impl KeyValue {
    /// `term` names the range that the number must be in.
    pub(super) fn number(&self, term: &str) -> Result<i64, Diagnostic> {
        self.number_in(&self.value, term)
    }

    /// Where a sign could be taken to mean "so much more".
    pub(super) fn unsigned(&self, term: &str) -> Result<i64, Diagnostic> {
        let number = self.number(term)?;
        if !fold(self.value.text()).starts_with('+') {
            return Ok(number);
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

/// Also `2,000`, `3個` and `3人`.
pub(super) fn whole_number(text: &str) -> Option<i64> {
    let folded = fold(text);
    let mut groups = folded.trim().trim_end_matches(['個', '人', '点', '体', 'つ']).split(',');
    let first = groups.next()?.to_owned();
    groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group))?.parse().ok()
}

impl SceneRecord {
    pub(super) fn get(&self, key: SceneKey) -> Option<&KeyValue> {
        self.details.iter().find(|entry| entry.key == key)
    }

    /// Only 提出 may come more than once, for those who act together.
    pub(super) fn all(&self, key: SceneKey) -> impl Iterator<Item = &KeyValue> {
        self.details.iter().filter(move |entry| entry.key == key)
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

/// Each record once it is complete, and each line that cannot be read. A record that such a line
/// may belong to comes after it.
pub(super) fn read(text: &Span) -> impl Iterator<Item = Result<SceneRecord, Diagnostic>> {
    let mut open = None;
    // After a head that cannot be read, its other lines have nowhere to go.
    let mut is_headless = false;
    text.lines().map(Some).chain([None]).flat_map(move |line| {
        let Some(line) = line else { return Vec::from_iter(open.take().map(Ok)) };
        let mut closed = Vec::new();
        match entries(&line) {
            Ok(entries) => {
                let added = entries.into_iter().try_for_each(|entry| {
                    add(entry, &mut open).map(|record| closed.extend(record.map(Ok)))
                });
                closed.extend(added.err().filter(|_| open.is_some() || !is_headless).map(Err));
            }
            Err(error) => {
                if !seems_to_continue(&line) {
                    closed.extend(open.take().map(Ok));
                    is_headless = true;
                }
                closed.push(Err(error));
            }
        }
        closed
    })
}

/// Whether a line that cannot be read was meant as more of the record above it.
fn seems_to_continue(line: &Span) -> bool {
    let folded = fold(line.text());
    let word = folded.trim_start_matches(BULLETS).split([':', ' ']).next().unwrap_or_default();
    let spellings = KEYS.iter().flat_map(|(_, words)| words.iter().copied());
    match closest(word, spellings).and_then(key_named) {
        Some(key) => key.details().is_none(),
        None => folded.starts_with(BULLETS),
    }
}

/// Gives the record that this entry closes by starting another.
fn add(entry: KeyValue, open: &mut Option<SceneRecord>) -> Result<Option<SceneRecord>, Diagnostic> {
    if entry.key.details().is_some() {
        return Ok(open.replace(SceneRecord { head: entry, details: Vec::new() }));
    }
    let fits = |head: SceneKey| head.details().is_some_and(|details| details.contains(&entry.key));
    let key = entry.key_span.text();
    let Some(record) = open.as_mut().filter(|record| fits(record.head.key)) else {
        let heads: Vec<String> = KEYS
            .iter()
            .filter(|(head, _)| fits(*head))
            .map(|(head, _)| head.word().to_uppercase())
            .collect();
        let en = heads.join(" or ");
        let ja = heads.join("か");
        return Err(problem!(
            Misplaced,
            &entry.key_span,
            "{key} belongs under {en}",
            "「{key}」は{ja}のあとに書きます"
        ));
    };
    if let Some(first) = record.get(entry.key).filter(|_| entry.key != SceneKey::Submit) {
        return Err(entry.repeating(first));
    }
    record.details.push(entry);
    Ok(None)
}

/// A line holds one entry or several. A note or a reason takes the rest of its line.
fn entries(line: &Span) -> Result<Vec<KeyValue>, Diagnostic> {
    let folded = Folded::new(line);
    let mut rest = folded.text.trim().trim_start_matches(BULLETS);
    let mut entries = Vec::new();
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = rest.split_once(':').unwrap_or((rest, ""));
        let key_span = folded.span_of(word.trim());
        let Some(key) = key_named(word).filter(|_| word.len() < rest.len()) else {
            let shown = excerpt(key_span.text());
            let first = word.split(' ').next().unwrap_or(word);
            let error = problem!(
                UnknownField,
                &key_span,
                "`{shown}` is not a key followed by a colon",
                "「{shown}」は「項目：値」の形で読めません"
            );
            return Err(error
                .suggest(first, KEYS.iter().flat_map(|(_, words)| words.iter().copied()))
                .help(phrase!(
                    "start free text with `メモ：` or `#`",
                    "自由な文は「メモ：」か「#」のあとに書きます"
                )));
        };
        let end = if matches!(key, SceneKey::Note | SceneKey::Reason) {
            after.len()
        } else {
            value_length(after)
        };
        entries.push(KeyValue { key, key_span, value: folded.span_of(after[..end].trim()) });
        rest = after[end..].trim_start();
    }
    Ok(entries)
}

fn key_named(word: &str) -> Option<SceneKey> {
    let word: String = normalized(word).chars().filter(|c| !c.is_whitespace()).collect();
    KEYS.iter().find(|(_, words)| words.contains(&word.as_str())).map(|(key, _)| *key)
}

/// Up to a comment, or to the word before the next colon outside 【】.
fn value_length(text: &str) -> usize {
    let mut depth = 0_i32;
    let mut word_start = 0;
    let mut after_space = true;
    for (at, c) in text.char_indices() {
        match c {
            '【' => depth += 1,
            '】' => (depth, word_start) = (depth - 1, at + c.len_utf8()),
            _ if depth > 0 => {}
            '#' if after_space => return at,
            ':' => return word_start,
            _ if after_space && !c.is_whitespace() => word_start = at,
            _ => {}
        }
        after_space = c.is_whitespace();
    }
    text.len()
}
