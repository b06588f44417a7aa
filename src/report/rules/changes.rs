//! What differs between two sets of rules, in words fit for patch notes.

use std::collections::{HashMap, HashSet};

use super::entries::{Article, Chapter, Fact, sections};
use super::prose::Audience;
use crate::compile::{Compiled, Setting};
use crate::lang::{Lang, Phrase, join, say};
use crate::number::Number;

pub(crate) struct RuleChange {
    pub(crate) kind: &'static str,
    pub(crate) name: String,
    pub(crate) field: Option<String>,
    pub(crate) values: [Option<String>; 2],
    pub(crate) text: Phrase,
    /// Its path, if it is a param.
    param: Option<String>,
}

pub(crate) fn changes(old: &Compiled, new: &Compiled) -> Vec<RuleChange> {
    changes_for(Audience::Designers, old, new)
}

/// A sentence that differs only through a param is left to that param's own line.
pub(crate) fn changes_for(audience: Audience, old: &Compiled, new: &Compiled) -> Vec<RuleChange> {
    let mut changes = differences(audience, old, new);
    let undoing = changes.iter().filter_map(RuleChange::undoing_param);
    if let Ok(with_old_params) = new.with_all(undoing) {
        let others = differences(audience, old, &with_old_params);
        let others: HashSet<_> = others.iter().map(|other| (&other.name, &other.field)).collect();
        changes.retain(|change| {
            change.param.is_some() || others.contains(&(&change.name, &change.field))
        });
    }
    changes
}

impl RuleChange {
    fn undoing_param(&self) -> Option<Setting> {
        let old = self.values[0].as_ref().filter(|_| self.values[1].is_some())?;
        Some(Setting::number(self.param.as_ref()?, Number::parse(old)?))
    }
}

fn differences(audience: Audience, old: &Compiled, new: &Compiled) -> Vec<RuleChange> {
    let mut changes = Vec::new();
    let [old, new] = [old, new].map(|rules| sections(&rules.game, audience));
    for (old, new) in old.iter().zip(&new) {
        let before = by_name(old);
        let after = by_name(new);
        changes.extend(
            old.entries
                .iter()
                .filter(|entry| !after.contains_key(entry.name.as_str()))
                .map(|entry| whole(entry, false)),
        );
        for entry in &new.entries {
            match before.get(entry.name.as_str()) {
                Some(earlier) => changes.extend(within(earlier, entry, new.key == "params")),
                None => changes.push(whole(entry, true)),
            }
        }
        let kept = |section: &Chapter, others: &HashMap<&str, &Article>| {
            join(
                section
                    .entries
                    .iter()
                    .map(|entry| &entry.name)
                    .filter(|name| others.contains_key(name.as_str())),
                ", ",
            )
        };
        let was = kept(old, &after);
        let is = kept(new, &before);
        if new.key == "statuses" && was != is {
            let text = Phrase::from_fn(|lang| {
                say!(lang, "statuses now fire in the order {is}", "状態の発動順を {is} に変更")
            });
            changes.push(RuleChange {
                kind: "changed",
                name: "statuses".to_owned(),
                field: Some("order".to_owned()),
                values: [Some(was), Some(is)],
                param: None,
                text,
            });
        }
    }
    changes
}

fn by_name(section: &Chapter) -> HashMap<&str, &Article> {
    section.entries.iter().map(|entry| (entry.name.as_str(), entry)).collect()
}

fn whole(entry: &Article, is_added: bool) -> RuleChange {
    let text = Phrase::from_fn(|lang| {
        let facts =
            entry.facts.iter().filter(|fact| fact.is_in_rulebook).map(|fact| fact.line(lang));
        let name = entry.title.get(lang);
        let facts = join(facts, lang.pick(" / ", "／"));
        if is_added {
            say!(lang, "{name} is added ({facts})", "{name}を追加（{facts}）")
        } else {
            say!(lang, "{name} is removed", "{name}を削除")
        }
    });
    RuleChange {
        kind: if is_added { "added" } else { "removed" },
        name: entry.name.clone(),
        field: None,
        values: [None, None],
        param: None,
        text,
    }
}

fn within<'e>(old: &'e Article, new: &'e Article, is_param: bool) -> Vec<RuleChange> {
    let index = |entry: &'e Article| {
        entry
            .facts
            .iter()
            .map(|fact| ((fact.key.as_str(), fact.is_in_rulebook), fact))
            .collect::<HashMap<_, _>>()
    };
    let before = index(old);
    let after = index(new);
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
            let name = new.title.get(lang);
            let label = fact.label.get(lang);
            say!(lang, "{name}, {label}: {was} → {is}", "{name}の{label}：{was} → {is}")
        });
        let values = sides.map(|text| text.map(|text| text.en.clone()));
        (sides[0] != sides[1] && fact.key != "description").then(|| RuleChange {
            kind: "changed",
            name: new.name.clone(),
            field: Some(fact.key.clone()),
            values,
            text,
            param: match is_param {
                true => Some(new.name.clone()),
                false => (!fact.is_in_rulebook).then(|| format!("{}.{}", new.name, fact.key)),
            },
        })
    };
    new.facts.iter().chain(gone).filter_map(compare).collect()
}
