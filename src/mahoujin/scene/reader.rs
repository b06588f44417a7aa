//! The lines of a scene: `key：value`, grouped under the key that starts each record.

use super::record::{KEYS, KeyValue, SceneKey, SceneRecord, key_named};
use crate::diagnostic::{Diagnostic, problem};
use crate::lang::phrase;
use crate::source::{Folded, Span, closest, excerpt, fold};

const BULLETS: [char; 5] = ['・', '-', '*', ' ', '\t'];

type Read = Result<SceneRecord, Diagnostic>;

/// Each record once it is complete, and each line that cannot be read. A record that such a line
/// may belong to comes after it.
pub(super) fn read(text: &Span) -> impl Iterator<Item = Read> {
    let mut reader = Reader::default();
    text.lines().map(Some).chain([None]).flat_map(move |line| {
        match line {
            Some(line) => reader.line(&line),
            None => reader.close(),
        }
        std::mem::take(&mut reader.done)
    })
}

#[derive(Default)]
struct Reader {
    open: Option<SceneRecord>,
    /// The notes since an open exchange began, which do not end it.
    notes: Vec<SceneRecord>,
    /// After a head that cannot be read, its other lines have nowhere to go.
    is_headless: bool,
    done: Vec<Read>,
}

impl Reader {
    fn close(&mut self) {
        self.done.extend(self.open.take().into_iter().chain(self.notes.drain(..)).map(Ok));
    }

    fn line(&mut self, line: &Span) {
        let entries = entries(line).inspect_err(|_| {
            if !self.open.as_ref().is_some_and(|record| seems_to_continue(record, line)) {
                self.close();
                self.is_headless = true;
            }
        });
        let added =
            entries.and_then(|entries| entries.into_iter().try_for_each(|entry| self.add(entry)));
        self.done.extend(added.err().map(Err));
    }

    fn add(&mut self, entry: KeyValue) -> Result<(), Diagnostic> {
        let is_in_exchange = self.open.as_ref().is_some_and(SceneRecord::is_exchange);
        if entry.key == SceneKey::Note && is_in_exchange {
            self.notes.push(SceneRecord { head: entry, details: Vec::new() });
        } else if entry.key.details().is_some() {
            self.close();
            (self.open, self.is_headless) =
                (Some(SceneRecord { head: entry, details: Vec::new() }), false);
        } else if let Some(record) = self.open.as_mut().filter(|record| record.takes(entry.key)) {
            if let Some(first) = record.get(entry.key).filter(|_| entry.key != SceneKey::Submit) {
                return Err(entry.repeating(first));
            }
            record.details.push(entry);
        } else if !self.is_headless {
            self.close();
            self.is_headless = true;
            return Err(misplaced(&entry));
        }
        Ok(())
    }
}

/// Whether a line that cannot be read was meant as more of the record above it.
fn seems_to_continue(record: &SceneRecord, line: &Span) -> bool {
    let folded = fold(line.text());
    let word = folded.trim_start_matches(BULLETS).split([':', ' ']).next().unwrap_or_default();
    match closest(word, SceneKey::spellings().map(|(_, word)| word)).and_then(key_named) {
        Some(key) => record.takes(key),
        None => folded.starts_with(BULLETS) && !folded.contains(['→', '←']),
    }
}

fn misplaced(entry: &KeyValue) -> Diagnostic {
    let heads = KEYS.iter().filter(|(head, _)| head.takes(entry.key));
    let heads: Vec<String> = heads.map(|(head, _)| head.word().to_uppercase()).collect();
    let (key, en, ja) = (entry.key_span.text(), heads.join(" or "), heads.join("か"));
    problem!(
        Misplaced,
        &entry.key_span,
        "{key} belongs directly under {en}",
        "「{key}」は、{ja}に続けて書きます"
    )
}

fn unreadable(key_span: &Span, word: &str, has_colon: bool) -> Diagnostic {
    let shown = excerpt(key_span.text());
    let error = match has_colon {
        true => problem!(
            UnknownField,
            key_span,
            "there is no key `{shown}`",
            "「{shown}」という項目はありません"
        ),
        false => problem!(
            UnknownField,
            key_span,
            "`{shown}` is not a key followed by a colon",
            "「{shown}」は「項目：値」の形で読めません"
        ),
    };
    let spellings = || SceneKey::spellings().map(|(_, word)| word);
    match spellings().find(|key| !has_colon && word.starts_with(key)) {
        Some(key) => error.help(phrase!(
            "put a colon after `{key}`",
            "「{key}：」のようにコロンを付けてください"
        )),
        None => error.suggest(word.split(' ').next().unwrap_or(word), spellings()).help(phrase!(
            "start free text with `メモ：` or `#`",
            "自由な文は「メモ：」か「#」のあとに書きます"
        )),
    }
}

/// The number in a line such as `ラウンド2` or `第2ラウンド`, which needs no colon. It may be empty.
fn bare_round(line: &str) -> Option<&str> {
    let words = KEYS[SceneKey::Round as usize].1;
    let without =
        |word: &&str| line.strip_prefix(word).or(line.trim_start_matches('第').strip_suffix(word));
    words
        .iter()
        .find_map(without)
        .map(str::trim)
        .filter(|number| number.chars().all(|c| c.is_ascii_digit()))
}

/// A line holds one entry or several. A note or a reason takes the rest of its line.
fn entries(line: &Span) -> Result<Vec<KeyValue>, Diagnostic> {
    let folded = Folded::new(line);
    let mut rest = folded.text.trim().trim_start_matches(BULLETS);
    let mut entries = Vec::new();
    if let Some(number) = bare_round(rest) {
        let (key_span, value) = (folded.span_of(rest), folded.span_of(number));
        return Ok(vec![KeyValue { key: SceneKey::Round, key_span, value }]);
    }
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = rest.split_once(':').unwrap_or((rest, ""));
        let key_span = folded.span_of(word.trim());
        let has_colon = word.len() < rest.len();
        let key = key_named(word)
            .filter(|_| has_colon)
            .ok_or_else(|| unreadable(&key_span, word, has_colon))?;
        let end = if key.is_free_text() { after.len() } else { value_length(after) };
        entries.push(KeyValue { key, key_span, value: folded.span_of(after[..end].trim()) });
        rest = after[end..].trim_start_matches([' ', '\t', ',']);
    }
    Ok(entries)
}

/// Up to a comment, or to the word before the next colon outside 【】. A comma may stand for the
/// space before that word.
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
            ':' => {
                return text[word_start..at]
                    .rfind(',')
                    .map_or(word_start, |comma| word_start + comma);
            }
            _ if after_space && !c.is_whitespace() => word_start = at,
            _ => {}
        }
        after_space = c.is_whitespace();
    }
    text.len()
}
