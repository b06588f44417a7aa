//! A battle's log, and what is needed to put it into words.

use crate::battle::Log;
use crate::character::Character;
use crate::interpret::{Cause, Effect, Outcome, Seat, Working};
use crate::ir::{DuelRules, Field, Reading, Target, TechniqueId};
use crate::lang::{Lang, say};
use crate::report::formula::{Term, field_name, status_name, worked};
use crate::source::printable;
use crate::vocabulary::Spelt;

#[derive(Clone)]
pub(crate) struct Story<'a> {
    pub(crate) rules: &'a DuelRules,
    pub(crate) log: &'a Log,
    pub(crate) names: [String; 2],
    pub(crate) lang: Lang,
    /// Whether hidden statuses are told of.
    pub(super) shows_hidden: bool,
    /// Whose own names for their techniques are shown.
    pub(super) owners: Option<&'a [Character; 2]>,
}

impl<'a> Story<'a> {
    pub(crate) fn new(rules: &'a DuelRules, log: &'a Log, names: [&str; 2], lang: Lang) -> Self {
        let mut names = names.map(printable);
        if names[0] == names[1] {
            names[0] += " (A)";
            names[1] += " (B)";
        }
        Story { rules, log, names, lang, shows_hidden: true, owners: None }
    }

    /// A technique that the copy at `place` is or performs, with its owner's name for it.
    pub(crate) fn copy(&self, seat: Seat, place: u8, technique: TechniqueId) -> String {
        let label = self.rules.techniques[technique].about.label(self.lang);
        let owner = self.owners.map(|owners| &owners[seat]);
        let owner =
            owner.filter(|owner| owner.build.list.get(usize::from(place)) == Some(&technique));
        match owner.and_then(|owner| owner.own_name(place.into())).map(printable) {
            Some(own) => say!(self.lang, "{own} ({label})", "{own}（{label}）"),
            None => label.to_owned(),
        }
    }

    pub(super) fn hides(&self, field: Field) -> bool {
        !self.shows_hidden && self.rules.is_hidden(field)
    }

    /// The status whose hook it is, unless that is hidden.
    pub(super) fn named_source(&self, effect: &Effect) -> Option<String> {
        let Cause::Status(status, _) = effect.cause else { return None };
        (!self.hides(Field::Stacks(status))).then(|| status_name(status, self.rules, self.lang))
    }

    /// Whether it is only a hidden status's bookkeeping. What such a status does to the rest is told.
    pub(super) fn leaves_out(&self, effect: &Effect) -> bool {
        let is_hidden_cause =
            matches!(effect.cause, Cause::Status(status, _) if self.hides(Field::Stacks(status)));
        match effect.outcome {
            Outcome::Changed { field, .. }
            | Outcome::Merged { field, .. }
            | Outcome::Rising { field, .. }
            | Outcome::Ignored(Target::Field(field)) => self.hides(field),
            Outcome::Consumed { .. } | Outcome::Expired { .. } | Outcome::Bound { .. } => {
                is_hidden_cause
            }
            _ => false,
        }
    }

    pub(super) fn term(&self, working: &Working) -> Term {
        let lang = self.lang;
        let name = |reading| match reading {
            Reading::Field(_, field) if self.hides(field) => String::new(),
            Reading::Tagged(who, tag) => {
                who.entry().label(lang).to_owned() + self.rules.tags[tag].label(lang)
            }
            Reading::Field(who, field) => {
                who.entry().label(lang).to_owned() + &field_name(field, self.rules, lang)
            }
            other => other.word().map_or("", |word| word.label(lang)).to_owned(),
        };
        worked(working, &name, lang)
    }

    pub(crate) fn verdict(&self) -> String {
        let turn = self.log.turn;
        match self.log.winner.map(|winner| &self.names[winner]) {
            Some(name) => {
                say!(self.lang, "{name} wins in turn {turn}", "{name}の勝利（{turn}ターン目）")
            }
            None => say!(self.lang, "A draw in turn {turn}", "引き分け（{turn}ターン目）"),
        }
    }

    pub(crate) fn title(&self) -> String {
        let [a, b] = &self.names;
        say!(self.lang, "{a} vs {b}", "{a} 対 {b}")
    }
}
