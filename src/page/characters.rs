//! Characters as the page keeps them, and the battles between them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::problem::{Problem, problems};
use super::shown::{Files, Presenter};
use crate::character::{Build, Character, Spread, even_spread, slots};
use crate::compile::Compiled;
use crate::diagnostic::{Error, both, problem};
use crate::entries::{parse_build, with_own_name};
use crate::interpret::evaluate_on_stats;
use crate::ir::DuelRules;
use crate::lang::{Lang, join, phrase};
use crate::report::battle::Detail;
use crate::report::html::Replay;
use crate::report::output::text::written;
use crate::service;
use crate::source::{Source, as_text_cell, excerpt};

/// Past this, a replay would hold up the page.
const MOST_EVENTS: usize = 50_000;

/// A character by names and numbers, so that it outlasts rules under which it is not legal.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Sheet {
    pub(super) name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    player: String,
    stats: Vec<u8>,
    techniques: Vec<String>,
    /// Its owner's name for each technique, where that is not empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    own_names: Vec<String>,
    notes: String,
}

/// What the rules make of a sheet, legal or not, and what may be added.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SheetCheck {
    points_left: i32,
    slots: usize,
    slots_used: usize,
    life: Option<i64>,
    /// For each technique in the catalogue, whether a copy may be added.
    fits: Vec<bool>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Fight {
    /// The replay's JSON.
    battle: String,
    verdict: String,
    brief: Vec<String>,
    files: Files,
}

fn unless_blank(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

impl Sheet {
    pub(super) fn of(character: &Character, rules: &DuelRules) -> Sheet {
        let Character { player, build, own_names, notes, .. } = character;
        let has_own_names = own_names.iter().any(Option::is_some);
        Sheet {
            name: character.given_name(rules).unwrap_or_default().to_owned(),
            player: player.clone().unwrap_or_default(),
            own_names: own_names
                .iter()
                .filter(|_| has_own_names)
                .map(|own| own.clone().unwrap_or_default())
                .collect(),
            stats: build.stats[..rules.stats.len()].to_vec(),
            techniques: build
                .list
                .iter()
                .map(|&id| rules.techniques[id].about.name.clone())
                .collect(),
            notes: notes.clone(),
        }
    }

    fn spelt(&self) -> String {
        self.spelt_with(&self.techniques)
    }

    fn spelt_with(&self, list: &[String]) -> String {
        let stats = join(self.stats.iter().map(u8::to_string), "/");
        if list.is_empty() { stats } else { format!("{stats}:{}", list.join(",")) }
    }

    pub(super) fn checked(&self, rules: &DuelRules) -> Result<Character, Error> {
        let own = self.stats.len();
        let wanted = rules.stats.len();
        if own != wanted {
            return Err(problem!(
                BadValue,
                "these rules have {wanted} stats, and this character has {own}",
                "このルールの能力値は{wanted}種類ですが、このキャラクターは{own}種類です"
            )
            .into());
        }
        let character = parse_build(&Source::new("", &self.spelt()).whole(), rules)?;
        Ok(Character {
            name: unless_blank(&self.name).unwrap_or(character.name),
            player: unless_blank(&self.player),
            own_names: self.own_names.iter().map(|own| unless_blank(own)).collect(),
            notes: self.notes.clone(),
            ..character
        })
    }

    /// Each error says whose it is.
    pub(super) fn character(&self, rules: &DuelRules) -> Result<Character, Error> {
        self.checked(rules).map_err(|mut error| {
            let name =
                excerpt(&if self.name.is_empty() { self.spelt() } else { self.name.clone() });
            for found in &mut error.0 {
                let [en, ja] = [Lang::En, Lang::Ja].map(|lang| found.message(lang));
                found.0.message = phrase!("{name}: {en}", "{name}：{ja}");
            }
            error
        })
    }

    fn check(&self, rules: &DuelRules, lang: Lang) -> SheetCheck {
        let mut stats = Spread::default();
        stats.iter_mut().zip(&self.stats).for_each(|(own, value)| *own = *value);
        let known = self.techniques.iter().filter_map(|name| rules.technique_named(name));
        let build = Build { stats, list: known.collect() };
        let slots = slots(rules, &stats).unwrap_or(0);
        let spent: i32 = stats[..rules.stats.len()].iter().copied().map(i32::from).sum();
        let fits = (0..rules.techniques.len()).map(|id| build.has_room_for(id, rules, slots));
        let life = evaluate_on_stats(&rules.max_life, &stats).ok();
        SheetCheck {
            points_left: rules.points - spent,
            slots,
            slots_used: build.slots_used(rules),
            life: life.map(|life| rules.rounding.apply(life)),
            fits: fits.collect(),
            problems: problems(&self.checked(rules).err().map_or(vec![], |error| error.0), lang),
        }
    }
}

pub(super) fn check(
    sheets: &[Sheet],
    compiled: &Compiled,
    lang: Lang,
) -> Result<Vec<SheetCheck>, Error> {
    let rules = compiled.duel()?;
    Ok(sheets.iter().map(|sheet| sheet.check(rules, lang)).collect())
}

/// A legal character to start from.
pub(super) fn blank(compiled: &Compiled) -> Result<Sheet, Error> {
    let rules = compiled.duel()?;
    let build = Build::bare(even_spread(rules).unwrap_or_default());
    Ok(Sheet::of(&Character::unnamed(build, rules), rules))
}

/// A table that the command line reads as a roster. It keeps those that the rules refuse.
pub(super) fn to_csv(sheets: &[Sheet], lang: Lang) -> String {
    written(|out| {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(
            lang.pick(["name", "player", "build", "notes"], ["名前", "PL", "ビルド", "設定"]),
        )?;
        for sheet in sheets {
            let own_name =
                |copy: usize| sheet.own_names.get(copy).and_then(|own| unless_blank(own));
            let item =
                |(copy, name): (usize, &String)| with_own_name(name, own_name(copy).as_deref());
            let build =
                sheet.spelt_with(&Vec::from_iter(sheet.techniques.iter().enumerate().map(item)));
            writer.write_record(
                [sheet.name.clone(), sheet.player.clone(), build, sheet.notes.clone()]
                    .map(as_text_cell),
            )?;
        }
        writer.flush()
    })
}

pub(super) fn fight(
    sheets: [Sheet; 2],
    with_reasons: bool,
    compiled: &Arc<Compiled>,
    presenter: &Presenter,
) -> Result<Fight, Error> {
    let rules = compiled.duel()?;
    let fighters = both(sheets.map(|sheet| sheet.character(rules)))?;
    let detail = if with_reasons { Detail::Reasons } else { Detail::Phases };
    let report = service::fight(compiled, fighters, detail)?;
    let events = report.log.events.len();
    if events > MOST_EVENTS {
        return Err(problem!(
            Limit,
            "this battle has {events} events, and the page replays at most {MOST_EVENTS}; the command line can print it",
            "この戦闘は出来事が{events}件あり、ページで再生できる上限（{MOST_EVENTS}件）を超えています。コマンドライン版なら出力できます"
        )
        .into());
    }
    let story = report.story(presenter.lang);
    Ok(Fight {
        battle: Replay::new(&story, report.fighters.each_ref(), with_reasons).0,
        verdict: story.verdict(),
        brief: story.brief(),
        files: presenter.files(&report),
    })
}
