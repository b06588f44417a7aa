//! The keys of a sheet or a table, and where they stand in a line.

use std::ops::Range;

use super::draft::stat_value;
use super::legend::Legends;
use super::list::{Items, is_bullet};
use crate::ir::{DuelRules, StatId};

use crate::source::{Folded, fold, key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Name,
    Player,
    Stat(StatId),
    /// All the stats in one value, as in `心/技/体：2/4/3`.
    Stats,
    Techniques,
    Notes,
    /// A one-line build.
    Build,
}

const WORDS: [(Key, &[&str]); 5] = [
    (
        Key::Player,
        &[
            "pl",
            "pl名",
            "プレイヤー",
            "プレイヤー名",
            "プレーヤー",
            "プレーヤー名",
            "player",
            "playername",
        ],
    ),
    (
        Key::Name,
        &[
            "名前",
            "お名前",
            "エントリー名",
            "選手名",
            "なまえ",
            "名",
            "氏名",
            "キャラ名",
            "キャラクター名",
            "キャラの名前",
            "キャラクターの名前",
            "pc名",
            "name",
            "charactername",
        ],
    ),
    (Key::Techniques, &["術", "術式", "習得術", "術リスト", "術一覧", "techniques", "technique"]),
    (Key::Notes, &["設定", "備考", "メモ", "notes", "note"]),
    (Key::Build, &["ビルド", "build"]),
];

/// Each is a key only with a legend after it, as in `能力値(心/技/体)`.
const FOR_ALL_STATS: [&str; 4] = ["能力値", "能力", "ステータス", "stats"];

pub(super) struct Keys<'r> {
    rules: &'r DuelRules,
    pub(super) legends: Legends,
    /// Longest first, so that `名前` is not read as `名`.
    pub(super) spellings: Vec<(String, Key)>,
    /// Their first letters, sorted. Most places in a line start no key, and this tells at once.
    initials: Vec<char>,
}

/// A key in a line of folded text.
pub(super) struct Marker {
    pub(super) key: Key,
    /// With its brackets and colon.
    pub(super) range: Range<usize>,
    /// Whether it has a colon or brackets, rather than only a number after it.
    pub(super) is_explicit: bool,
}

/// A line, cut at its markers.
pub(super) struct MarkedLine<'t> {
    pub(super) text: &'t str,
    pub(super) markers: Vec<Marker>,
    pub(super) has_every_stat: bool,
    /// Whether techniques follow the last stat, with no key of their own.
    pub(super) ends_in_a_list: bool,
}

impl<'t> MarkedLine<'t> {
    pub(super) fn value(&self, index: usize) -> &'t str {
        let end = self.markers.get(index + 1).map_or(self.text.len(), |next| next.range.start);
        trim_value(&self.text[self.markers[index].range.end..end])
    }

    /// Whether the value is a number, perhaps with the list after it.
    pub(super) fn is_numeric(&self, index: usize) -> bool {
        stat_value(self.value(index)).is_some()
            || self.has_every_stat
                && number_then_more(self.value(index)).is_some()
                && self.ends_in_a_list
    }

    pub(super) fn starts_with_a_key(&self) -> bool {
        self.markers
            .first()
            .is_some_and(|first| self.text[..first.range.start].chars().all(is_decoration))
    }
}

/// `7 渾身/斬撃` as its number and the rest.
pub(super) fn number_then_more(value: &str) -> Option<(&str, &str)> {
    let (number, more) = value.split_once([' ', '\t', ',', '/', ':', '|'])?;
    stat_value(number).map(|_| (number, more))
}

impl<'r> Keys<'r> {
    pub(super) fn new(rules: &'r DuelRules) -> Keys<'r> {
        let stats = rules.stats.iter().enumerate();
        let mut spellings: Vec<_> = stats
            .flat_map(|(id, stat)| {
                stat.about.spellings().map(move |name| (key(name), Key::Stat(id)))
            })
            .collect();
        spellings.extend(
            WORDS.iter().flat_map(|(key, words)| words.iter().map(|word| (word.to_string(), *key))),
        );
        spellings.sort_by_key(|(word, _)| std::cmp::Reverse(word.len()));
        let words = spellings.iter().map(|(word, _)| word.as_str()).chain(FOR_ALL_STATS);
        let mut initials: Vec<char> = words.filter_map(|word| word.chars().next()).collect();
        initials.sort_unstable();
        Keys { rules, legends: Legends::new(rules), spellings, initials }
    }

    /// What follows a key for all the stats, if one starts `text`.
    fn after_legend<'t>(&self, text: &'t str) -> Option<&'t str> {
        let in_brackets = |word: &str| {
            let inside = text.strip_prefix(word)?.trim_start().strip_prefix('(')?;
            self.legends.starting(inside.trim_start())?.1.trim_start().strip_prefix(')')
        };
        let alone = self.legends.starting(text).map(|(_, rest)| rest);
        alone.or_else(|| FOR_ALL_STATS.into_iter().find_map(in_brackets))
    }

    /// The key that starts `text`, perhaps spaced out or numbered, and what follows it.
    fn starting<'t>(&self, text: &'t str) -> impl Iterator<Item = (Key, &'t str)> {
        let is_possible = text.starts_with(|c| self.initials.binary_search(&c).is_ok());
        let legend = is_possible.then(|| self.after_legend(text)).flatten();
        let words = self.spellings.iter().take_while(move |_| is_possible);
        let words = words.filter_map(move |(word, key)| {
            let mut letters = word.chars();
            let rest = text.strip_prefix(letters.next()?)?;
            let rest = letters.try_fold(rest, |rest, letter| {
                rest.trim_start_matches([' ', '_'])
                    .strip_prefix(letter)
                    .or(rest.strip_prefix(letter))
            })?;
            let numbered =
                rest.trim_start_matches([' ', '_']).trim_start_matches(|c: char| c.is_numeric());
            let is_numbered = *key == Key::Techniques
                && numbered.len() < rest.trim_start_matches([' ', '_']).len();
            Some((*key, if is_numbered { numbered } else { rest }))
        });
        legend.map(|rest| (Key::Stats, rest)).into_iter().chain(words)
    }

    /// The key that is the whole of a column's heading, but for a remark in brackets.
    pub(super) fn heading(&self, cell: &str) -> Option<Key> {
        let folded = fold(cell).replace('\n', " ");
        let text = folded.trim_matches(|c: char| c.is_whitespace() || "*:【】[]\"".contains(c));
        self.starting(text).find(|(_, rest)| without_remark(rest).is_empty()).map(|(key, _)| key)
    }

    /// The markers, less those that stand inside the notes or a name.
    pub(super) fn fields<'t>(&self, text: &'t str, folded: &Folded) -> MarkedLine<'t> {
        let has_every_stat = |markers: &[Marker]| {
            (0..self.rules.stats.len())
                .all(|stat| markers.iter().any(|marker| marker.key == Key::Stat(stat)))
        };
        let mut markers = self.markers(text);
        // Notes run to the end of the line, unless another whole sheet follows.
        if let Some(notes) = markers.iter().position(|marker| marker.key == Key::Notes) {
            let next = (notes + 1..markers.len()).find(|&at| markers[at].key == Key::Name);
            markers.drain(
                notes + 1
                    ..next.filter(|&at| has_every_stat(&markers[at..])).unwrap_or(markers.len()),
            );
        }
        let after_last_stat = markers
            .last()
            .filter(|last| matches!(last.key, Key::Stat(_)))
            .and_then(|last| number_then_more(trim_value(&text[last.range.end..])));
        let has_every_stat = has_every_stat(&markers);
        let ends_in_a_list = has_every_stat
            && after_last_stat
                .is_some_and(|(_, more)| Items::read(&folded.span_of(more), self.rules).is_clean());
        let mut line = MarkedLine { text, has_every_stat, ends_in_a_list, markers };
        // A name may hold what looks like a stat, as in `技1号`.
        let mut index = 1;
        while index < line.markers.len() {
            let is_in_a_name = matches!(line.markers[index - 1].key, Key::Name | Key::Player)
                && !line.markers[index].is_explicit;
            if is_in_a_name && !(line.has_every_stat && line.is_numeric(index)) {
                line.markers.remove(index);
            } else {
                index += 1;
            }
        }
        line
    }

    pub(super) fn markers(&self, line: &str) -> Vec<Marker> {
        let mut markers = Vec::<Marker>::new();
        let mut at = 0;
        let mut may_start = true;
        let margin = line.len() - line.trim_start_matches(is_decoration).len();
        while let Some(c) = line[at..].chars().next() {
            let found = (may_start || is_opener(c))
                .then(|| self.marker(&line[at..], at <= margin))
                .flatten();
            if let Some((key, rest, is_explicit)) = found {
                let end = line.len() - rest.len();
                markers.push(Marker { key, range: at..end, is_explicit });
                (at, may_start) = (end, true);
            } else {
                let after_a_stat = c.is_ascii_digit()
                    && markers.last().is_some_and(|last| matches!(last.key, Key::Stat(_)));
                may_start = is_decoration(c) || ",;/|:(。!」』】》".contains(c) || after_a_stat;
                at += c.len_utf8();
            }
        }
        markers
    }

    fn marker<'t>(&self, text: &'t str, starts_line: bool) -> Option<(Key, &'t str, bool)> {
        let inside = text.strip_prefix(is_opener).map(str::trim_start);
        self.starting(inside.unwrap_or(text)).find_map(|(key, rest)| {
            let rest = match inside {
                Some(_) => rest
                    .trim_start()
                    .strip_prefix(['】', ']', '>', '〉', '》', '〕', '」', '』', '"'])?,
                None => rest.trim_start_matches('*'),
            };
            if let Some(value) = without_remark(rest).strip_prefix([':', '=', '∶', '…']) {
                return Some((
                    key,
                    value.strip_prefix("**").unwrap_or(value).trim_start_matches('…'),
                    true,
                ));
            }
            let value = rest.trim_start_matches([' ', '\t']);
            let is_stat = matches!(key, Key::Stat(_) | Key::Stats);
            let stands_apart = value.is_empty()
                || rest.starts_with(['\t', ',', ';'])
                || rest.starts_with(' ') && !is_stat && key != Key::Player;
            if inside.is_some() || starts_line && stands_apart {
                return Some((key, rest, inside.is_some()));
            }
            (is_stat && value.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()))
                .then_some((key, rest, false))
        })
    }
}

fn without_remark(text: &str) -> &str {
    let text = text.trim_start_matches([' ', '\t']);
    let remark = text.strip_prefix('(').and_then(|inside| {
        inside.char_indices().take(40).find(|(_, c)| *c == ')').map(|(end, _)| &inside[end + 1..])
    });
    remark.map_or(text, str::trim_start)
}

fn is_opener(c: char) -> bool {
    "【[<〈《〔「『\"".contains(c)
}

/// What may stand before a key at the start of a line.
pub(super) fn is_decoration(c: char) -> bool {
    c.is_whitespace() || c == '#' || is_bullet(c)
}

pub(super) fn trim_value(value: &str) -> &str {
    value.trim_matches([' ', '\t', ',', ';', '/', '|', '・', '。', '"', '*'])
}
