//! The rules in words, generated from the IR so that they cannot go stale.

mod changes;
mod duel;
pub(crate) mod entries;
mod prose;

use std::collections::HashSet;
use std::sync::Arc;

use super::Report;
use super::json::rulebook::chapters;
use super::json::stamped;
use serde::Serialize;

pub(crate) use changes::{RuleChange, changes};
pub(crate) use prose::Audience;

use self::entries::{Article, Chapter, sections};
use super::output::{Document, Table, words};
use crate::compile::Compiled;
use crate::ir::Game;
use crate::lang::Lang;
use crate::source::key;

pub(crate) struct Rulebook(pub(crate) Arc<Compiled>);

impl Report for Rulebook {
    fn json(&self) -> impl Serialize {
        stamped(&self.0, chapters(&self.0.game))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        rulebook(&self.0, lang)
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

fn rulebook(compiled: &Compiled, lang: Lang) -> Document<'_> {
    let mut document = Document::new(lang.pick("Rulebook", "ルールブック"), &[compiled], lang);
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
