//! Characters as the page keeps them, and the battles between them.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::problem::{place, problems};
use super::shown::{Format, Presenter};
use super::supervisor::Host;
use super::texts::{TextFile, folder_of};
use crate::character::{
    Build, Character, Rejected, Roster, Spread, even_spread, parse_build, slots,
};
use crate::compile::Compiled;
use crate::diagnostic::{Error, both, problem};
use crate::interpret::evaluate_on_stats;
use crate::ir::DuelRules;
use crate::lang::{Lang, join, phrase};
use crate::report::Report;
use crate::report::battle::Detail;
use crate::report::html::Replay;
use crate::report::output::csv::as_text_cell;
use crate::report::output::text::written;
use crate::service;
use crate::source::{Source, excerpt};

/// Past this, a replay would hold up the page.
const MOST_EVENTS: usize = 50_000;

/// A character by names and numbers, so that it outlasts rules under which it is not legal.
#[derive(Serialize, Deserialize)]
pub(super) struct Sheet {
    name: String,
    stats: Vec<u8>,
    techniques: Vec<String>,
    notes: String,
}

/// A roster: characters, and texts to read more from.
#[derive(Deserialize)]
pub(super) struct Entries {
    sheets: Vec<Sheet>,
    texts: Vec<TextFile>,
}

impl Sheet {
    fn of(character: &Character, rules: &DuelRules) -> Sheet {
        let Character { name, build, notes, .. } = character;
        Sheet {
            name: if *name == build.spell(rules) { String::new() } else { name.clone() },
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
        let stats = join(self.stats.iter().map(u8::to_string), "/");
        if self.techniques.is_empty() {
            stats
        } else {
            format!("{stats}:{}", self.techniques.join(","))
        }
    }

    fn checked(&self, rules: &DuelRules) -> Result<Character, Error> {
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
        let mut character = parse_build(&Source::new("", &self.spelt()).whole(), rules)?;
        if !self.name.trim().is_empty() {
            character.name = self.name.trim().to_owned();
        }
        Ok(Character { notes: self.notes.clone(), ..character })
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

    /// What the rules make of it, legal or not, and what may be added.
    fn appraisal(&self, rules: &DuelRules, lang: Lang) -> Value {
        let mut stats = Spread::default();
        stats.iter_mut().zip(&self.stats).for_each(|(own, value)| *own = *value);
        let known = self.techniques.iter().filter_map(|name| rules.technique_named(name));
        let build = Build { stats, list: known.collect() };
        let slots = slots(rules, &stats).unwrap_or(0);
        let spent: i32 = stats[..rules.stats.len()].iter().copied().map(i32::from).sum();
        let fits = (0..rules.techniques.len()).map(|id| build.has_room_for(id, rules, slots));
        json!({
            "points_left": rules.points - spent,
            "slots": slots,
            "slots_used": build.slots_used(rules),
            "life": evaluate_on_stats(&rules.max_life, &stats).ok().map(|life| life.round()),

            "fits": fits.collect::<Value>(),
            "problems": problems(&self.checked(rules).err().map_or(vec![], |error| error.0), lang),
        })
    }
}

impl Entries {
    fn roster(&self, compiled: &Compiled) -> Result<Roster, Error> {
        let paths: Vec<PathBuf> = self.texts.iter().map(|text| text.name.clone().into()).collect();
        let mut roster = service::roster(compiled, &paths, folder_of(&self.texts).files())?;
        for sheet in &self.sheets {
            match sheet.checked(compiled.duel()?) {
                Ok(character) => roster.characters.push(character),
                Err(Error(errors)) => {
                    roster.rejected.push(Rejected {
                        name: Some(sheet.name.clone()),
                        span: None,
                        errors,
                    });
                }
            }
        }
        roster.warn_of_namesakes();
        Ok(roster)
    }
}

pub(super) fn appraise(sheets: &[Sheet], compiled: &Compiled, lang: Lang) -> Result<Value, Error> {
    let rules = compiled.duel()?;
    Ok(sheets.iter().map(|sheet| sheet.appraisal(rules, lang)).collect())
}

/// A legal character to start from.
pub(super) fn blank(compiled: &Compiled) -> Result<Sheet, Error> {
    let rules = compiled.duel()?;
    let build = Build::bare(even_spread(rules).unwrap_or_default());
    Ok(Sheet::of(&Character::unnamed(build, rules), rules))
}

/// How each entry was read.
pub(super) fn read(entries: &Entries, compiled: &Compiled, lang: Lang) -> Result<Value, Error> {
    let rules = compiled.duel()?;
    let roster = entries.roster(compiled)?;
    let entrant = |character: &Character| json!({ "sheet": Sheet::of(character, rules), "place": character.span.as_ref().and_then(place) });
    let rejected =
        |entry: &Rejected| json!({ "name": entry.name, "problems": problems(&entry.errors, lang) });
    Ok(json!({
        "entrants": roster.characters.iter().map(entrant).collect::<Value>(),
        "rejected": roster.rejected.iter().map(rejected).collect::<Value>(),
        "warnings": problems(&roster.warnings, lang),
    }))
}

/// A table that the command line reads as a roster.
pub(super) fn to_csv(sheets: &[Sheet], lang: Lang) -> String {
    written(|out| {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(lang.pick(["name", "build", "notes"], ["名前", "ビルド", "設定"]))?;
        for sheet in sheets {
            writer.write_record(
                [sheet.name.clone(), sheet.spelt(), sheet.notes.clone()].map(as_text_cell),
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
) -> Result<Value, Error> {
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
    Ok(json!({

        "battle": Replay::new(&story, report.fighters.each_ref(), with_reasons).0,
        "verdict": story.verdict(),
        "brief": story.brief(),
        "files": presenter.files(&report),
    }))
}

/// Entries with errors are left out and listed: the page has shown them before it asks.
pub(super) fn tournament(
    entries: &Entries,
    lists_matches: bool,
    compiled: &Arc<Compiled>,
    presenter: &Presenter,
    host: &Host,
) -> Result<Value, Error> {
    let roster = entries.roster(compiled)?;
    service::admit(&roster, true)?;
    let mut report = service::tournament(compiled, roster, lists_matches, host)?;
    if presenter.formats.contains(&Format::Html) {
        report.logs = service::pack_logs(&report, presenter.lang, host);
    }
    let files = presenter.files(&report);
    (report.logs, report.lists_matches) = (None, false);
    let results = &report.results;
    let entrants: Vec<_> =
        results.entrants.iter().map(|entrant| Sheet::of(entrant, &results.rules)).collect();
    let page = report.page(presenter.lang);
    Ok(json!({ "shown": presenter.show_page(&page, files), "entrants": entrants }))
}
