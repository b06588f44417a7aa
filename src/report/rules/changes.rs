//! What differs between two sets of rules, in words fit for patch notes.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::entries::{Entry, Fact, Section, sections};
use crate::compile::Compiled;
use crate::lang::{Lang, Phrase, join, say};

pub(crate) struct Change {
    kind: &'static str,
    name: String,
    field: Option<String>,
    values: [Option<String>; 2],
    pub(crate) text: Phrase,
}

pub(crate) fn changes(old: &Compiled, new: &Compiled) -> Vec<Change> {
    let mut changes = Vec::new();
    for (old, new) in sections(&old.game).iter().zip(&sections(&new.game)) {
        let (before, after) = (by_name(old), by_name(new));
        changes.extend(
            old.entries
                .iter()
                .filter(|entry| !after.contains_key(entry.name.as_str()))
                .map(|entry| whole(entry, false)),
        );
        for entry in &new.entries {
            match before.get(entry.name.as_str()) {
                Some(earlier) => changes.extend(within(earlier, entry)),
                None => changes.push(whole(entry, true)),
            }
        }
        let kept = |section: &Section, others: &HashMap<&str, &Entry>| {
            join(
                section
                    .entries
                    .iter()
                    .map(|entry| &entry.name)
                    .filter(|name| others.contains_key(name.as_str())),
                ", ",
            )
        };
        let (was, is) = (kept(old, &after), kept(new, &before));
        if new.key == "statuses" && was != is {
            let text = Phrase::from_fn(|lang| {
                say!(lang, "statuses now fire in the order {is}", "状態の発動順を {is} に変更")
            });
            changes.push(Change {
                kind: "changed",
                name: "statuses".to_owned(),
                field: Some("order".to_owned()),
                values: [Some(was), Some(is)],
                text,
            });
        }
    }
    changes
}

fn by_name(section: &Section) -> HashMap<&str, &Entry> {
    section.entries.iter().map(|entry| (entry.name.as_str(), entry)).collect()
}

fn whole(entry: &Entry, is_added: bool) -> Change {
    let text = Phrase::from_fn(|lang| {
        let facts = entry.facts.iter().filter(|fact| fact.is_in_rulebook).map(|fact| {
            format!("{}{}{}", fact.label.get(lang), lang.pick(": ", "："), fact.text.get(lang))
        });
        let (name, facts) = (entry.title.get(lang), join(facts, lang.pick(" / ", "／")));
        if is_added {
            say!(lang, "{name} is added ({facts})", "{name}を追加（{facts}）")
        } else {
            say!(lang, "{name} is removed", "{name}を削除")
        }
    });
    Change {
        kind: if is_added { "added" } else { "removed" },
        name: entry.name.clone(),
        field: None,
        values: [None, None],
        text,
    }
}

fn within<'e>(old: &'e Entry, new: &'e Entry) -> Vec<Change> {
    let index = |entry: &'e Entry| {
        entry
            .facts
            .iter()
            .map(|fact| ((fact.key.as_str(), fact.is_in_rulebook), fact))
            .collect::<HashMap<_, _>>()
    };
    let (before, after) = (index(old), index(new));
    let gone = old
        .facts
        .iter()
        .filter(|fact| !after.contains_key(&(fact.key.as_str(), fact.is_in_rulebook)));
    let compare = |fact: &'e Fact| {
        let sides = [&before, &after].map(|facts| {
            facts.get(&(fact.key.as_str(), fact.is_in_rulebook)).map(|fact| &fact.text)
        });
        let text = Phrase::from_fn(|lang: Lang| {
            let [was, is] =
                sides.map(|text| text.map_or(lang.pick("none", "なし"), |text| text.get(lang)));
            let (name, label) = (new.title.get(lang), fact.label.get(lang));
            say!(lang, "{name}, {label}: {was} → {is}", "{name}の{label}：{was} → {is}")
        });
        let values = sides.map(|text| text.map(|text| text.en.clone()));
        (sides[0] != sides[1] && fact.key != "description").then(|| Change {
            kind: "changed",
            name: new.name.clone(),
            field: Some(fact.key.clone()),
            values,
            text,
        })
    };
    new.facts.iter().chain(gone).filter_map(compare).collect()
}

pub(crate) fn changes_json(changes: &[Change]) -> Vec<Value> {
    let entry = |change: &Change| {
        json!({
            "kind": change.kind,
            "name": change.name,
            "field": change.field,
            "old": change.values[0],
            "new": change.values[1],
            "text": change.text.en,
        })
    };
    changes.iter().map(entry).collect()
}
