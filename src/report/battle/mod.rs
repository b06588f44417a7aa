//! One battle, told from its events alone, so that homebrew logs as well as the official rules.

mod brief;
mod events;
mod narrator;
mod states;

use serde_json::{Value, json};

pub(crate) use events::{event_json, event_kind};

use super::formula::{Term, field_name, worked};
use super::output::{Document, json, padded};
use crate::battle::{Event, Log};
use crate::character::Character;
use crate::compile::Compiled;
use crate::interpret::{Seat, Working};
use crate::ir::{DuelRules, Reading, TechniqueId, Who};
use crate::lang::{Lang, say};
use crate::source::{printable, width};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// A line an action.
    Brief,
    Phases,
    /// With the reason for each technique passed over.
    Reasons,
}

/// A battle's log, and what is needed to put it into words.
pub(crate) struct Story<'a> {
    pub(crate) rules: &'a DuelRules,
    pub(crate) log: &'a Log,
    pub(crate) names: [String; 2],
    pub(crate) lang: Lang,
}

impl<'a> Story<'a> {
    pub(crate) fn new(
        rules: &'a DuelRules,
        log: &'a Log,
        names: [&str; 2],
        lang: Lang,
    ) -> Story<'a> {
        let mut names = names.map(printable);
        if names[0] == names[1] {
            names[0] += " (A)";
            names[1] += " (B)";
        }
        Story { rules, log, names, lang }
    }

    fn technique(&self, technique: TechniqueId) -> &'a str {
        self.rules.techniques[technique].about.label(self.lang)
    }

    fn term(&self, working: &Working) -> Term {
        let lang = self.lang;
        let name = |reading| {
            let word = |en: &str, ja: &str| lang.pick(en, ja).to_owned();
            match reading {
                Reading::Field(who, field) => {
                    let whose = match who {
                        Who::Own => "",
                        Who::Opponent => lang.pick("opponent's ", "相手の"),
                        Who::User => lang.pick("user's ", "使用者の"),
                        Who::Target => lang.pick("target's ", "対象の"),
                    };
                    format!("{whose}{}", field_name(field, self.rules, lang))
                }
                Reading::Turn => word("turn", "ターン"),
                Reading::Cost => word("cost", "消費"),
                Reading::Uses => word("uses", "使用回数"),
                Reading::LastUsed => word("last used", "前回のターン"),
                Reading::Damage => word("damage", "ダメージ"),
                _ => word("dealt", "与ダメージ"),
            }
        };
        worked(working, &name, lang)
    }

    pub(crate) fn verdict(&self) -> String {
        let (lang, turn) = (self.lang, self.log.turn);
        match self.log.winner.map(|winner| &self.names[winner]) {
            Some(name) => {
                say!(lang, "{name} wins in turn {turn}", "{name}の勝利（{turn}ターン目）")
            }
            None => say!(lang, "A draw in turn {turn}", "引き分け（{turn}ターン目）"),
        }
    }

    pub(crate) fn title(&self) -> String {
        let [a, b] = &self.names;
        say!(self.lang, "{a} vs {b}", "{a} 対 {b}")
    }

    pub(crate) fn text(&self, detail: Detail) -> Vec<String> {
        match detail {
            Detail::Brief => self.brief(),
            _ => self.lines(detail == Detail::Reasons).into_iter().map(|line| line.text).collect(),
        }
    }

    pub(crate) fn document(
        &self,
        compiled: &Compiled,
        fighters: [&Character; 2],
        detail: Detail,
    ) -> Document {
        let mut document = Document::new(self.title(), &[compiled], self.lang);
        let columns = self.names.iter().map(|name| width(name)).max().unwrap_or(0);
        let named = Seat::BOTH
            .into_iter()
            .map(|seat| (seat, fighters[seat].build.spell(self.rules)))
            .filter(|(seat, build)| fighters[*seat].name != *build);
        let builds: Vec<String> = named
            .map(|(seat, build)| format!("{}  {build}", padded(&self.names[seat], columns)))
            .collect();
        if !builds.is_empty() {
            document.verbatim(builds);
        }
        document.verbatim(self.text(detail));
        document
    }
}

pub(crate) fn to_json(
    rules: &DuelRules,
    log: &Log,
    fighters: [&Character; 2],
    detail: Detail,
) -> Value {
    let fighter = |seat: Seat| {
        let (character, end) = (fighters[seat], &log.end[seat]);
        json!({
            "name": character.name,
            "build": character.build.spell(rules),
            "life": end.life,
            "ap": end.ap,
            "statuses": events::statuses(end, rules),
            "notes": character.notes,
        })
    };
    let events = log.events.iter().filter(|(_, event)| {
        detail == Detail::Reasons || !matches!(event, Event::PassedOver { .. })
    });
    json!({
        "winner": json::seat(log.winner),
        "turn": log.turn,
        "fighters": Seat::BOTH.map(fighter),
        "events": events.map(|(turn, event)| event_json(*turn, event, rules)).collect::<Vec<_>>(),
    })
}
