//! The lines of a scene: `key：value`, grouped under the key that starts each record.

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::lang::phrase;
use crate::limits;
use crate::mahoujin::terms::within_range;
use crate::source::{Folded, Span, excerpt, fold, normalized};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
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
    Power,
    Elements,
    Weapon,
    Armour,
    Count,
    AttackShare,
    DefenceShare,
    Submit,
    Opposing,
    Difficulty,
    Art,
    Level,
    Dice,
    Scale,
    Damage,
    Reason,
}

/// Each key's spellings, the usual Japanese first.
const KEYS: [(Key, &[&str]); 26] = [
    (Key::Unit, &["判定単位", "unit"]),
    (Key::Seed, &["シード", "seed"]),
    (Key::Note, &["メモ", "note"]),
    (Key::Character, &["pc", "キャラ", "キャラクター", "character"]),
    (Key::Npc, &["npc", "敵"]),
    (Key::Attack, &["攻撃", "attack"]),
    (Key::Defend, &["防御", "defend"]),
    (Key::Hazard, &["簡易戦闘", "危険", "hazard"]),
    (Key::Stop, &["停止", "stop"]),
    (Key::Equip, &["装備", "equip"]),
    (Key::Power, &["根源力", "power"]),
    (Key::Elements, &["成功要素", "elements"]),
    (Key::Weapon, &["武器", "weapon"]),
    (Key::Armour, &["鎧", "防具", "armour", "armor"]),
    (Key::Count, &["人数", "count"]),
    (Key::AttackShare, &["攻撃配分", "攻撃配分比", "attack_share"]),
    (Key::DefenceShare, &["防御配分", "防御配分比", "defence_share", "defense_share"]),
    (Key::Submit, &["提出", "submit"]),
    (Key::Opposing, &["対抗", "opposing"]),
    (Key::Difficulty, &["難易度", "前提変換", "difficulty"]),
    (Key::Art, &["絶技", "art"]),
    (Key::Level, &["レベル", "level"]),
    (Key::Dice, &["出目", "dice"]),
    (Key::Scale, &["倍率", "scale"]),
    (Key::Damage, &["ダメージ", "damage"]),
    (Key::Reason, &["理由", "reason"]),
];

impl Key {
    pub(super) fn word(self) -> &'static str {
        KEYS[self as usize].1[0]
    }

    /// What may follow a key that starts a record; `None` for the other keys.
    fn details(self) -> Option<&'static [Key]> {
        use Key::*;
        Some(match self {
            Unit | Seed | Note => &[],
            Character => &[Power, Elements, Weapon, Armour],
            Equip => &[Weapon, Armour],
            Npc => &[Power, Count, AttackShare, DefenceShare, Weapon],
            Attack => &[Submit, Opposing, Difficulty, Art, Level, Dice, Scale],
            Defend => &[Submit, Difficulty, Scale],
            Hazard => &[Submit, Difficulty, Damage, Scale],
            Stop => &[Reason],
            _ => return None,
        })
    }
}

pub(super) struct Entry {
    pub(super) key: Key,
    pub(super) key_span: Span,
    pub(super) value: Span,
}

pub(super) struct Record {
    pub(super) head: Entry,
    details: Vec<Entry>,
}

impl Entry {
    /// `term` names the range that the number must be in.
    pub(super) fn number(&self, term: &str) -> Result<i64, Diagnostic> {
        self.number_in(&self.value, term)
    }

    pub(super) fn number_in(&self, span: &Span, term: &str) -> Result<i64, Diagnostic> {
        let (text, key) = (excerpt(span.text()), self.key_span.text());
        let value = whole_number(span.text()).ok_or_else(|| {
            Diagnostic::at(
                Code::BadValue,
                span,
                phrase!(
                    "{key} takes a whole number, not `{text}`",
                    "{key}には整数を書きますが、「{text}」になっています"
                ),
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

impl Record {
    pub(super) fn get(&self, key: Key) -> Option<&Entry> {
        self.details.iter().find(|entry| entry.key == key)
    }

    pub(super) fn required(&self, key: Key) -> Result<&Entry, Diagnostic> {
        self.get(key).ok_or_else(|| {
            let (head, word) = (self.head.key_span.text(), key.word());
            Diagnostic::at(
                Code::MissingField,
                &self.head.key_span,
                phrase!(
                    "this {head} needs a line `{word}：`",
                    "この「{head}」には「{word}：」が必要です"
                ),
            )
        })
    }

    pub(super) fn number(&self, key: Key, term: &str) -> Result<Option<i64>, Diagnostic> {
        self.get(key).map(|entry| entry.number(term)).transpose()
    }
}

pub(super) fn read(text: &Span) -> Result<Vec<Record>, Error> {
    let (mut records, mut errors) = (Vec::<Record>::new(), Vec::new());
    for line in text.lines() {
        let added = entries(&line)
            .and_then(|entries| entries.into_iter().try_for_each(|entry| add(entry, &mut records)));
        errors.extend(added.err());
        if errors.len() >= limits::DIAGNOSTICS {
            break;
        }
    }
    if errors.is_empty() { Ok(records) } else { Err(Error(errors)) }
}

fn add(entry: Entry, records: &mut Vec<Record>) -> Result<(), Diagnostic> {
    if entry.key.details().is_some() {
        records.push(Record { head: entry, details: Vec::new() });
        return Ok(());
    }
    let fits = |head: Key| head.details().is_some_and(|details| details.contains(&entry.key));
    let key = entry.key_span.text();
    let Some(record) = records.last_mut().filter(|record| fits(record.head.key)) else {
        let heads: Vec<String> = KEYS
            .iter()
            .filter(|(head, _)| fits(*head))
            .map(|(head, _)| head.word().to_uppercase())
            .collect();
        let (en, ja) = (heads.join(" or "), heads.join("か"));
        return Err(Diagnostic::at(
            Code::Misplaced,
            &entry.key_span,
            phrase!("{key} belongs under {en}", "「{key}」は{ja}のあとに書きます"),
        ));
    };
    if let Some(first) = record.get(entry.key) {
        return Err(Diagnostic::at(
            Code::Duplicate,
            &entry.key_span,
            phrase!("{key} is given twice", "「{key}」が二度書かれています"),
        )
        .note(&first.key_span, phrase!("it is first given here", "最初の記述はここです")));
    }
    record.details.push(entry);
    Ok(())
}

/// A line holds one entry or several. A note or a reason takes the rest of its line.
fn entries(line: &Span) -> Result<Vec<Entry>, Diagnostic> {
    let folded = Folded::new(line);
    let mut rest = folded.text.trim().trim_start_matches(['・', '-', '*', ' ']);
    let mut entries = Vec::new();
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = rest.split_once(':').unwrap_or((rest, ""));
        let key_span = folded.span_of(word.trim());
        let Some(key) = key_named(word).filter(|_| word.len() < rest.len()) else {
            let (shown, first) = (excerpt(key_span.text()), word.split(' ').next().unwrap_or(word));
            let error = Diagnostic::at(
                Code::UnknownField,
                &key_span,
                phrase!(
                    "`{shown}` is not a key followed by a colon",
                    "「{shown}」は「項目：値」の形で読めません"
                ),
            );
            return Err(error
                .suggest(first, KEYS.iter().flat_map(|(_, words)| words.iter().copied()))
                .help(phrase!(
                    "start free text with `メモ：` or `#`",
                    "自由な文は「メモ：」か「#」のあとに書きます"
                )));
        };
        let end =
            if matches!(key, Key::Note | Key::Reason) { after.len() } else { value_length(after) };
        entries.push(Entry { key, key_span, value: folded.span_of(after[..end].trim()) });
        rest = after[end..].trim_start();
    }
    Ok(entries)
}

fn key_named(word: &str) -> Option<Key> {
    let word: String = normalized(word).chars().filter(|c| !c.is_whitespace()).collect();
    KEYS.iter().find(|(_, words)| words.contains(&word.as_str())).map(|(key, _)| *key)
}

/// Up to a comment, or to the word before the next colon outside 【】.
fn value_length(text: &str) -> usize {
    let (mut depth, mut word_start, mut after_space) = (0_i32, 0, true);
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
