//! The names in code, in a player's words.

use super::Workshop;
use crate::ir::About;
use crate::lang::{Lang, say};
use crate::number::{Arithmetic, Comparison};
use crate::source::key;
use crate::syntax::ast::{Path, Sign};
use crate::vocabulary::{
    Attribute, Gauge, Hook, JOINER, Literal, Quantity, Query, Spelt, Variable, Who,
};

/// How a sign is typed, and its words in English and Japanese.
pub(super) type Symbol = (&'static str, &'static str, &'static str);

pub(super) const OPERATORS: [Symbol; 4] =
    [("+", "+", "＋"), ("-", "−", "−"), ("*", "×", "×"), ("/", "÷", "÷")];
pub(super) const COMPARISONS: [Symbol; 6] = [
    ("<=", "is at most", "以下"),
    (">=", "is at least", "以上"),
    ("<", "is less than", "未満"),
    (">", "is more than", "より大きい"),
    ("==", "is", "と同じ"),
    ("!=", "is not", "以外"),
];
pub(super) const SIGNS: [Symbol; 6] = [
    ("+=", "rises by", "増やす"),
    ("-=", "falls by", "減らす"),
    ("*=", "is multiplied by", "倍にする"),
    ("/=", "is divided by", "で割る"),
    ("=", "becomes", "にする"),
    (":=", "becomes, at once,", "に同時にする"),
];

pub(super) fn operator(operator: Arithmetic) -> usize {
    [Arithmetic::Add, Arithmetic::Subtract, Arithmetic::Multiply]
        .iter()
        .position(|&known| known == operator)
        .unwrap_or(3)
}

pub(super) fn comparison(comparison: Comparison) -> Symbol {
    COMPARISONS[match comparison {
        Comparison::AtMost => 0,
        Comparison::AtLeast => 1,
        Comparison::Less => 2,
        Comparison::Greater => 3,
        Comparison::Equal => 4,
        Comparison::NotEqual => 5,
    }]
}

pub(super) fn sign(sign: Sign) -> Symbol {
    SIGNS[match sign {
        Sign::With(with) => operator(with),
        Sign::Plain => 4,
        Sign::AtOnce => 5,
    }]
}

pub(super) fn field_label(field: Attribute, lang: Lang) -> &'static str {
    match field {
        Attribute::When => lang.pick("usable when", "使える条件"),
        Attribute::Requires => lang.pick("can be learnt if", "習得できる条件"),
        Attribute::MaxCopies | Attribute::GameMaxCopies | Attribute::SchoolMaxCopies => {
            lang.pick("most copies", "習得できる数")
        }
        Attribute::Lasts => lang.pick("turns that it lasts", "続くターン数"),
        Attribute::MaxStacks => lang.pick("most stacks", "重ねられる数"),
        Attribute::Initial => lang.pick("stacks at the start", "最初から持つ数"),
        _ => field.entry().spelt_in(lang),
    }
}

impl Workshop<'_> {
    pub(super) fn abouts(&self) -> impl Iterator<Item = &About> {
        let rules = self.rules;
        let schools = rules.schools.iter().map(|school| &school.about);
        let techniques = rules.techniques.iter().map(|technique| &technique.about);
        let statuses = rules.statuses.iter().map(|status| &status.about);
        schools
            .chain(&rules.tags)
            .chain(techniques)
            .chain(statuses)
            .chain(rules.stats.iter().map(|stat| &stat.about))
    }

    pub(super) fn name_in_words(&self, name: &str) -> String {
        let (lang, key) = (self.lang, key(name));
        if let Some(about) = self.abouts().find(|about| about.is_called(name)) {
            return about.label(lang).to_owned();
        }
        let described =
            Variable::named(&key).map(Spelt::entry).or(Quantity::named(&key).map(Spelt::entry));
        let plain = [
            Gauge::named(&key).map(Spelt::entry),
            Query::named(&key).map(Spelt::entry),
            Who::named(&key).map(Spelt::entry),
            Literal::named(&key).map(Spelt::entry),
        ];
        let plain =
            plain.into_iter().flatten().next().map(|word| word.spelt_in(lang).replace('_', " "));
        described
            .map(|word| word.prose(lang).to_owned())
            .or(plain)
            .unwrap_or_else(|| name.to_owned())
    }

    pub(super) fn owned_in_words(&self, owner: Who, name: &str) -> String {
        let (whose, what) = (owner.entry().prose(self.lang), self.name_in_words(name));
        match self.rules.statuses.iter().any(|status| status.about.is_called(name)) {
            true => say!(self.lang, "{whose}stacks of {what}", "{whose}{what}の数"),
            false => format!("{whose}{what}"),
        }
    }

    pub(super) fn path_in_words(&self, path: &Path) -> String {
        let name = path.name.text();
        let is_declared = self.abouts().any(|about| about.is_called(&name));
        let joined = name.split_once(JOINER).filter(|_| !is_declared);
        let parts = path.owner.as_ref().map(|owner| (owner.key.as_str(), name.as_str())).or(joined);
        match parts.and_then(|(owner, name)| Some((Who::named(owner)?, name))) {
            Some((owner, name)) => self.owned_in_words(owner, name),
            None => self.name_in_words(&name),
        }
    }

    pub(super) fn hook_in_words(&self, hook: Hook, gained: Option<&str>) -> String {
        match gained.map(|name| self.name_in_words(name)) {
            Some(what) => {
                say!(self.lang, "when the holder is to gain {what}", "{what}が増えるとき")
            }
            None => hook.entry().prose(self.lang).to_owned(),
        }
    }
}
