//! Which column of a table holds what.

use std::cell::Cell;

use super::legend::Legends;
use super::list::{how_to_give_copies, is_a_plain_key};
use super::marker::{Key, Keys};
use super::resemblance::stands_alone;
use crate::diagnostic::{Diagnostic, Remedy, problem};
use crate::ir::DuelRules;
use crate::lang::phrase;
use crate::source::{Span, excerpt, fold, key};

const OF_A_CHARACTER: [&str; 6] = ["キャラ", "pc", "character", "fighter", "選手", "エントリー"];
/// As a whole heading, each stands over the characters' names.
const THE_CHARACTER: [&str; 6] = ["キャラ", "キャラクター", "pc", "character", "fighter", "選手"];
const OF_A_PERSON: [&str; 6] = ["お名前", "氏名", "本名", "あなた", "your", "real"];
const OF_A_PLAYER: [&str; 4] = ["プレイヤー", "プレーヤー", "pl", "player"];
const OF_A_NAME: [&str; 3] = ["名", "ネーム", "name"];
const OF_A_COUNT: [&str; 5] = ["数", "count", "copies", "quantity", "qty"];
/// Before a name, these make it the name of something else, or the reading of one.
const OF_SOMETHING_ELSE: [&str; 9] =
    ["ふりがな", "フリガナ", "よみ", "読み", "チーム", "ユーザー", "アカウント", "team", "user"];

/// The host's word on which column holds a key: `名前=HEADER`. An empty header means none.
#[derive(Clone, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ColumnChoice {
    pub(crate) key: String,
    pub(crate) header: String,
}

struct Chosen {
    key: Key,
    header: String,
    was_found: Cell<bool>,
}

/// Reads headings, for all the tables of one roster.
pub(super) struct Headings<'a> {
    keys: &'a Keys<'a>,
    rules: &'a DuelRules,
    chosen: Vec<Chosen>,
}

/// How surely a heading means its key. Of several for one key, the surest has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    is_chosen: bool,
    whose: Whose,
    wording: Wording,
}

/// What a column of names is about, from the least likely to be the entrant's name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Whose {
    SomethingElse,
    Unsaid,
    Character,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wording {
    /// The key is one word of a question.
    Sentence,
    WithRemark,
    Plain,
}

/// What a header row says.
pub(super) struct Columns {
    pub(super) headings: Vec<Span>,
    pub(super) keys: Vec<Option<Key>>,
    /// Those that hold a person's or some other name, which may be any word at all.
    pub(super) is_private: Vec<bool>,
    pub(super) doubts: Vec<Diagnostic>,
}

fn comparable(heading: &str) -> String {
    fold(&key(heading)).replace("\"\"", "\"").split_whitespace().collect()
}

fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        stands_alone(before, word, after)
    })
}

fn has_any(text: &str, words: &[&str]) -> bool {
    words
        .iter()
        .any(|word| if word.is_ascii() { has_word(text, word) } else { text.contains(word) })
}

fn count_of_copies(heading: &Span) -> Option<Diagnostic> {
    has_any(&fold(&key(heading.text())), &OF_A_COUNT).then(|| {
        let warning = problem!(
            UnreadLine,
            heading,
            "this column was not read, so each technique counts once",
            "この列は読んでいないので、どの術も1つずつとして扱います"
        );
        warning.help(how_to_give_copies())
    })
}

fn unheeded(heading: &Span) -> Option<Diagnostic> {
    (!is_a_plain_key(heading)).then(|| {
        problem!(UnreadLine, heading, "this column was read as part of the list, in the usual order, whatever else its heading says", "見出しの注記にかかわらず、この列も術のリストとして、書かれた順に読みました")
    })
}

/// The number in `術2` or `2つ目の術`.
pub(super) fn number_in(heading: &Span) -> Option<u32> {
    let folded = fold(heading.text());
    let numbers = folded.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.into_iter().next_back()?.parse().ok()
}

impl<'a> Headings<'a> {
    pub(super) fn new(
        keys: &'a Keys<'a>,
        rules: &'a DuelRules,
        choices: &[ColumnChoice],
    ) -> Result<Headings<'a>, Diagnostic> {
        let chosen = |choice: &ColumnChoice| {
            let key = keys.heading(&choice.key).ok_or_else(|| {
                let typed = excerpt(&choice.key);
                let stats = rules.stats.iter().map(|stat| stat.about.name.as_str());
                let known: Vec<_> = ["名前", "PL"]
                    .into_iter()
                    .chain(stats)
                    .chain(["術", "設定", "ビルド"])
                    .collect();
                problem!(
                    Usage,
                    "no column can hold `{typed}`",
                    "「{typed}」は列に割り当てられる項目ではありません"
                )
                .offer(&typed, &known)
            })?;
            Ok(Chosen {
                key,
                header: choice.header.clone(),
                was_found: Cell::new(choice.header.is_empty()),
            })
        };
        Ok(Headings {
            keys,
            rules,
            chosen: choices.iter().map(chosen).collect::<Result<_, Diagnostic>>()?,
        })
    }

    pub(super) fn legends(&self) -> &Legends {
        &self.keys.legends
    }

    /// An error for each chosen header that no table had.
    pub(super) fn unmet_choices(&self, seen: &[String]) -> Vec<Diagnostic> {
        let unmet = self.chosen.iter().filter(|chosen| !chosen.was_found.get());
        let error = |chosen: &Chosen| {
            let header = excerpt(&chosen.header);
            problem!(
                Usage,
                "no table has a column headed `{header}`",
                "「{header}」という見出しの列は、どの表にもありません"
            )
            .offer(&header, seen)
        };
        unmet.map(error).collect()
    }

    fn choice_of(&self, heading: &Span) -> Option<&Chosen> {
        let is_it = |chosen: &&Chosen| {
            !chosen.header.is_empty() && comparable(&chosen.header) == comparable(heading.text())
        };
        self.chosen.iter().find(is_it)
    }

    fn claim(&self, heading: &Span) -> Option<(Key, Claim)> {
        if let Some(chosen) = self.choice_of(heading) {
            return Some((
                chosen.key,
                Claim { is_chosen: true, whose: Whose::Unsaid, wording: Wording::Plain },
            ));
        }
        let text = fold(&key(heading.text().get(..heading.text().floor_char_boundary(600))?));
        let (key, wording) = match self.keys.heading(&text) {
            Some(key) if text.contains('(') => (key, Wording::WithRemark),
            Some(key) => (key, Wording::Plain),
            None if THE_CHARACTER.contains(&text.trim()) => (Key::Name, Wording::Plain),
            None => (self.asked_for(&text)?, Wording::Sentence),
        };
        let is_of_a_character = has_any(&text, &OF_A_CHARACTER);
        let key = if key == Key::Name && !is_of_a_character && has_any(&text, &OF_A_PLAYER) {
            Key::Player
        } else {
            key
        };
        let whose = match key {
            Key::Name if has_any(&text, &OF_SOMETHING_ELSE) => Whose::SomethingElse,
            Key::Name if is_of_a_character => Whose::Character,
            Key::Name if has_any(&text, &OF_A_PERSON) => Whose::SomethingElse,
            _ => Whose::Unsaid,
        };
        let is_declined =
            self.chosen.iter().any(|chosen| chosen.key == key && chosen.header.is_empty());
        (!is_declined).then_some((key, Claim { is_chosen: false, whose, wording }))
    }

    /// The key that a form's question asks for, if it names only one before any explanation.
    fn asked_for(&self, text: &str) -> Option<Key> {
        let question = text.split(['(', '\n', '※', '。']).next()?;
        if self.legends().within(question).is_some() {
            return Some(Key::Stats);
        }
        let names_a_name = has_any(question, &OF_A_NAME) && !has_any(question, &OF_SOMETHING_ELSE);
        let is_someones = has_any(question, &OF_A_CHARACTER) || has_any(question, &OF_A_PLAYER);
        let is_plain = has_any(question, &["名前", "氏名", "name"]);
        let name = (names_a_name && (is_someones || is_plain)).then_some(Key::Name);
        let others = self.keys.spellings.iter().filter(|(word, key)| {
            let is_private = ["備考", "メモ", "note", "notes"].contains(&word.as_str());
            !matches!(key, Key::Name | Key::Player) && !is_private && has_word(question, word)
        });
        let mut keys: Vec<Key> = others.map(|(_, key)| *key).chain(name).collect();
        keys.dedup();
        match keys[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// `None` unless the cells are a header row.
    pub(super) fn columns(&self, cells: &[Span]) -> Option<Columns> {
        let claims: Vec<_> = cells.iter().map(|cell| self.claim(cell)).collect();
        if !self.make_a_header(&claims) {
            return None;
        }
        let is_private =
            claims.iter().map(|claim| matches!(claim, Some((Key::Name | Key::Player, _))));
        let mut columns = Columns {
            headings: cells.to_vec(),
            keys: vec![None; cells.len()],
            is_private: is_private.collect(),
            doubts: Vec::new(),
        };
        let mut keys = Vec::new();
        for (key, _) in claims.iter().flatten() {
            if !keys.contains(key) {
                keys.push(*key);
                self.award(*key, &claims, &mut columns);
            }
        }
        for (index, heading) in cells.iter().enumerate() {
            let follows_a_list = index > 0 && columns.keys[index - 1] == Some(Key::Techniques);
            columns.doubts.extend(match columns.keys[index] {
                Some(Key::Techniques) => self
                    .row_of_a_grid(heading)
                    .or_else(|| unheeded(heading).filter(|_| self.choice_of(heading).is_none())),
                None if follows_a_list => count_of_copies(heading),
                _ => None,
            });
        }
        Some(columns)
    }

    /// A form's grid gives each technique a column, as in `術 [短刀]`.
    fn row_of_a_grid(&self, heading: &Span) -> Option<Diagnostic> {
        let folded = fold(heading.text());
        self.rules
            .technique_named(folded.trim_end().strip_suffix(']')?.rsplit_once('[')?.1.trim())?;
        let error = problem!(
            Ambiguous,
            heading,
            "a table with a column for each technique cannot be read",
            "術ごとに列を分けた表は読み取れません"
        );
        Some(error.help(phrase!(
            "give each place in the list a column, and put the techniques' names in the cells",
            "「術1」「術2」のように順番ごとの列にして、セルに術の名前を入れてください"
        )))
    }

    /// Notes that the chosen headers in a table that is being read have been found.
    pub(super) fn use_choices(&self, columns: &Columns) {
        columns
            .headings
            .iter()
            .filter_map(|cell| self.choice_of(cell))
            .for_each(|chosen| chosen.was_found.set(true));
    }

    fn make_a_header(&self, claims: &[Option<(Key, Claim)>]) -> bool {
        let has = |wanted: Key| claims.iter().flatten().any(|(key, _)| *key == wanted);
        let sure: Vec<Key> = claims
            .iter()
            .flatten()
            .filter(|(_, claim)| claim.wording > Wording::Sentence)
            .map(|(key, _)| *key)
            .collect();
        let is_sure = sure.len() > 2
            || sure.len() == 2 && sure.iter().any(|key| matches!(key, Key::Build | Key::Stats));
        let has_stats = has(Key::Stats)
            || has(Key::Build)
            || (0..self.rules.stats.len()).all(|stat| has(Key::Stat(stat)));
        // A sheet that merely mentions its stats in a row is not a table.
        let has_more = has(Key::Name) || has(Key::Techniques) || has(Key::Build);
        has_more && (is_sure || has_stats && claims.iter().flatten().count() > 1)
    }

    /// Gives a key to the surest of the columns that claim it.
    fn award(&self, key: Key, claims: &[Option<(Key, Claim)>], columns: &mut Columns) {
        let may_be_several = matches!(key, Key::Techniques | Key::Notes);
        let rank = |claim: Claim| match may_be_several {
            true => Claim { wording: claim.wording.min(Wording::WithRemark), ..claim },
            false => claim,
        };
        let rivals = claims.iter().enumerate().filter_map(|(index, claim)| {
            Some((index, rank(claim.filter(|(claimed, _)| *claimed == key)?.1)))
        });
        let Some(surest) = rivals.clone().map(|(_, claim)| claim).max() else { return };
        let has_build = claims
            .iter()
            .flatten()
            .any(|(key, claim)| *key == Key::Build && claim.wording > Wording::Sentence);
        let has_stats = claims.iter().flatten().any(|(key, _)| matches!(key, Key::Stat(_)));
        let is_needless = has_build && matches!(key, Key::Techniques | Key::Stat(_))
            || has_stats && matches!(key, Key::Build | Key::Stats);
        if surest.wording == Wording::Sentence && is_needless {
            return;
        }
        let winners: Vec<usize> =
            rivals.filter(|(_, claim)| *claim == surest).map(|(index, _)| index).collect();
        let headings = &columns.headings;
        let are_a_series = winners.iter().all(|&index| number_in(&headings[index]).is_some())
            || winners.iter().all(|&index| headings[index].text() == headings[winners[0]].text());
        let choose = self.how_to_choose(key, &headings[winners[0]]);
        match (&winners[..], key) {
            ([_, second, ..], _) if !may_be_several => {
                let name = excerpt(headings[*second].text());
                let error = problem!(
                    Duplicate,
                    &headings[*second],
                    "{name} repeats an earlier column",
                    "「{name}」と同じ意味の列がすでにあります"
                );
                columns.doubts.push(error.remedied_by(choose));
            }
            ([_, second, ..], Key::Techniques) if !are_a_series && !surest.is_chosen => {
                let warning = problem!(
                    UnreadLine,
                    &headings[*second],
                    "this column was read as more of the same list",
                    "この列も、同じ術のリストの続きとして読みました"
                );
                columns.doubts.push(warning.remedied_by(choose));
            }
            ([only], Key::Name) if surest.whose == Whose::SomethingElse => {
                let is_a_name = |(index, heading): &(usize, &Span)| {
                    claims[*index].is_none() && has_any(&fold(heading.text()), &OF_A_NAME)
                };
                if let Some((_, other)) = headings.iter().enumerate().find(is_a_name) {
                    let taken = excerpt(headings[*only].text());
                    let warning = problem!(
                        UnreadLine,
                        other,
                        "the characters' names were taken from `{taken}`, and not from this column",
                        "キャラクターの名前は、この列ではなく「{taken}」から読みました"
                    );
                    columns.doubts.push(warning.remedied_by(self.how_to_choose(key, other)));
                }
            }
            _ => {}
        }
        winners.into_iter().for_each(|index| columns.keys[index] = Some(key));
    }

    fn how_to_choose(&self, key: Key, heading: &Span) -> Remedy {
        let key = match key {
            Key::Name => "名前",
            Key::Player => "PL",
            Key::Stat(stat) => &self.rules.stats[stat].about.name,
            Key::Techniques => "術",
            Key::Notes => "設定",
            Key::Stats | Key::Build => "ビルド",
        };
        Remedy::ChooseColumn { key: key.to_owned(), heading: excerpt(heading.text()) }
    }
}
