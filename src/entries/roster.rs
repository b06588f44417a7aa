//! Everyone who was entered, and the account of how they were read.

use std::collections::HashMap;

use super::draft::Rejected;
use super::ledger::PassedOver;
use crate::character::Character;
use crate::diagnostic::{Diagnostic, Error, Remedy, problem};
use crate::ir::DuelRules;
use crate::lang::phrase;
use crate::source::{Span, excerpt, key};

pub(super) type Entry = Result<Character, Rejected>;

#[derive(Default)]
pub(crate) struct Roster {
    /// In the order that they were read.
    pub(crate) entries: Vec<Entry>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) passed_over: Vec<PassedOver>,
    pub(crate) replaced: Vec<Replacement>,
    /// The heading of each column of its tables, once.
    pub(crate) headings: Vec<String>,
}

/// An entry that gave way to a later one under the same name.
pub(crate) struct Replacement {
    pub(crate) name: String,
    pub(crate) old: Option<Span>,
    pub(crate) new: Option<Span>,
}

pub(super) fn name_of(entry: &Entry) -> Option<&str> {
    match entry {
        Ok(character) => Some(&character.name),
        Err(rejected) => rejected.name.as_deref(),
    }
}

pub(super) fn span_of(entry: &Entry) -> Option<&Span> {
    match entry {
        Ok(character) => character.span.as_ref(),
        Err(rejected) => rejected.span.as_ref(),
    }
}

impl Roster {
    pub(crate) fn of(characters: Vec<Character>) -> Roster {
        Roster { entries: characters.into_iter().map(Ok).collect(), ..Roster::default() }
    }

    pub(crate) fn characters(&self) -> impl Iterator<Item = &Character> {
        self.entries.iter().flatten()
    }

    pub(crate) fn rejected(&self) -> impl Iterator<Item = &Rejected> {
        self.entries.iter().filter_map(|entry| entry.as_ref().err())
    }

    pub(crate) fn errors(&self) -> Vec<Diagnostic> {
        self.rejected().flat_map(Rejected::named_errors).collect()
    }

    /// Those that were accepted, and those that were not.
    pub(crate) fn sorted(self) -> (Vec<Character>, Vec<Rejected>) {
        let (mut characters, mut rejected) = (Vec::new(), Vec::new());
        for entry in self.entries {
            match entry {
                Ok(character) => characters.push(character),
                Err(entry) => rejected.push(entry),
            }
        }
        (characters, rejected)
    }

    /// Refuses a roster with any bad entry.
    pub(crate) fn whole(self) -> Result<Vec<Character>, Error> {
        let errors = self.errors();
        if errors.is_empty() { Ok(self.sorted().0) } else { Err(Error(errors)) }
    }

    /// Keeps the last entry under each name, sound or not.
    pub(crate) fn keep_latest(&mut self, rules: &DuelRules) {
        let mut latest = HashMap::<String, Option<Span>>::new();
        let mut kept = Vec::new();
        let mut warnings = Vec::new();
        for entry in std::mem::take(&mut self.entries).into_iter().rev() {
            let name =
                entry.as_ref().map_or(name_of(&entry), |character| character.given_name(rules));
            let old = span_of(&entry).cloned();
            let Some((name, new)) = name.and_then(|name| Some((name, latest.get(&key(name))?)))
            else {
                latest.extend(name.map(|name| (key(name), old)));
                kept.push(entry);
                continue;
            };
            let shown = excerpt(name);
            let warning = problem!(
                Replaced,
                "this entry of `{shown}` is replaced by a later one",
                "この「{shown}」のエントリーは、あとのものに差し替えました"
            )
            .or_at(old.as_ref());
            let note = |warning: Diagnostic, new| {
                warning.note(new, phrase!("this one is kept", "採用したのはこちらです"))
            };
            warnings.push(new.iter().fold(warning, note));
            self.replaced.push(Replacement { name: name.to_owned(), old, new: new.clone() });
        }
        self.entries = kept.into_iter().rev().collect();
        self.warnings.extend(warnings.into_iter().rev());
        self.replaced.reverse();
    }

    /// Warns of entrants who share a name. They stay distinct.
    pub(crate) fn warn_of_namesakes(&mut self) {
        let mut first = HashMap::new();
        for character in self.entries.iter().flatten() {
            let earlier: &Character = first.entry(key(&character.name)).or_insert(character);
            if !std::ptr::eq(earlier, character) {
                let name = excerpt(&character.name);
                let warning = problem!(
                    SameName,
                    "there is more than one entrant called `{name}`; each is counted separately",
                    "「{name}」という名前の参加者が複数います。それぞれ別人として扱います"
                )
                .or_at(character.span.as_ref())
                .remedied_by(Remedy::KeepLatest);
                let note = |warning: Diagnostic, span| {
                    warning.note(span, phrase!("the first is here", "一人目はここです"))
                };
                self.warnings.push(earlier.span.iter().fold(warning, note));
            }
        }
    }
}
