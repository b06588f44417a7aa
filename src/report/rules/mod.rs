//! The rules in words, generated from the IR so that they cannot go stale.

mod changes;
mod duel;
pub(crate) mod entries;
pub(crate) mod guide;
mod prose;

use std::collections::HashSet;
use std::sync::Arc;

use super::Report;
use super::json::rulebook::chapters;
use super::json::stamped;
use serde::Serialize;

pub(crate) use changes::{RuleChange, changes, changes_for};
pub(crate) use prose::Audience;

use self::entries::{Article, Chapter, sections};
use super::output::{Document, Table, words};
use crate::compile::Compiled;
use crate::ir::Game;
use crate::lang::Lang;
use crate::source::key;

pub(crate) struct Rulebook {
    pub(crate) compiled: Arc<Compiled>,
    /// From the game that it is a variant of.
    pub(crate) changes: Vec<RuleChange>,
}

impl Report for Rulebook {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, chapters(&self.compiled.game))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        rulebook(self, lang)
    }
}

fn table<'a>(section: &Chapter, lang: Lang) -> Table<'a> {
    let facts =
        || section.entries.iter().flat_map(|entry| &entry.facts).filter(|fact| fact.is_in_rulebook);
    let mut columns: Vec<(usize, &str)> =
        facts().map(|fact| (fact.order, fact.label.get(lang))).collect();
    columns.sort_by_key(|&(order, _)| order);
    let mut seen = HashSet::new();
    columns.retain(|column| seen.insert(*column));
    let row = |entry: &Article| {
        let cell = |&(_, label): &(usize, &str)| {
            words(
                entry
                    .facts
                    .iter()
                    .find(|fact| fact.is_in_rulebook && fact.label.get(lang) == label)
                    .map_or("", |fact| fact.text.get(lang)),
            )
        };
        std::iter::once(words(entry.title.get(lang))).chain(columns.iter().map(cell)).collect()
    };
    let headers = std::iter::once(lang.pick("name", "名前"))
        .chain(columns.iter().map(|&(_, label)| label))
        .map(str::to_owned)
        .collect();
    Table {
        headers,
        rows: Vec::from_iter(section.entries.iter().map(row)).into(),
        is_wordy: columns.len() > 2,
    }
}

fn rulebook(Rulebook { compiled, changes }: &Rulebook, lang: Lang) -> Document<'_> {
    let mut document = Document::new(lang.pick("Rulebook", "ルールブック"), &[compiled], lang);
    if !changes.is_empty() {
        document.heading("What these rules change", "元のルールからの変更点");
        document.bullets(changes.iter().map(|change| change.text.get(lang).to_owned()));
    }
    if let Game::Duel(rules) = &compiled.game {
        document.heading("Making a character", "キャラクターの作り方");
        document.bullets(guide::making_a_character(rules, lang));
        document.heading("How a battle runs", "対戦の進み方");
        document.bullets(guide::course_of_a_battle(rules, lang));
    }
    for section in sections(&compiled.game, Audience::Players)
        .iter()
        .filter(|section| !section.entries.is_empty())
    {
        document.heading(&section.title.en, &section.title.ja);
        match (section.key, &section.entries[..]) {
            ("game" | "combat", [only]) => {
                let facts = only.facts.iter().filter(|fact| fact.is_in_rulebook);
                document.bullets(facts.map(|fact| fact.line(lang)));
            }
            ("techniques", _) => document.main_table(table(section, lang)),
            _ => document.table(table(section, lang)),
        }
        if let Some(remark) = &section.remark {
            document.paragraph(remark.get(lang));
        }
    }
    document
}

/// What the rulebook says of one declaration, a line a fact, and then its params.
pub(crate) fn facts_of(game: &Game, name: &str, lang: Lang) -> Vec<String> {
    let articles =
        sections(game, Audience::Designers).into_iter().flat_map(|section| section.entries);
    let mut facts = articles
        .into_iter()
        .find(|article| key(&article.name) == key(name))
        .map_or(vec![], |article| article.facts);
    facts.sort_by_key(|fact| !fact.is_in_rulebook);
    facts.iter().map(|fact| fact.line(lang)).collect()
}
