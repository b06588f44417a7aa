//! Entries, and the events that they play.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::characters::Sheet;
use super::problem::{place, problems};
use super::shown::{self, Presenter};
use super::supervisor::Host;
use super::texts::{TextFile, folder_of};
use crate::analysis::{Format, Seeding, Stages, TieBreak};
use crate::character::{
    Character, ColumnChoice, Guidance, Layout, PassedOver, Rejected, Roster, Why, written_as,
};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::host::texts_in;
use crate::lang::Lang;
use crate::report::Report;
use crate::report::output::Markup;
use crate::report::roster::{quotation, reason};
use crate::service::{self, TournamentRequest};

/// How much of what was passed over the page lists.
const MOST_PASSED_OVER: usize = 5_000;

/// A roster: characters, texts to read more from, and how to read them.
#[derive(Deserialize)]
pub(super) struct Entries {
    sheets: Vec<Sheet>,
    texts: Vec<TextFile>,
    columns: Vec<ColumnChoice>,
    keeps_latest: bool,
}

#[derive(Deserialize)]
pub(super) struct Plan {
    stages: Stages,
    seeding: Seeding,
    tie_breaks: Vec<TieBreak>,
    seed: u64,
    title: String,
    lists_matches: bool,
    /// The length of a post, if the text is wanted as posts.
    split: Option<usize>,
}

impl Entries {
    fn roster(&self, compiled: &Compiled) -> Result<Roster, Error> {
        let rules = compiled.duel()?;
        let paths: Vec<PathBuf> = self.texts.iter().map(|text| text.name.clone().into()).collect();
        let guidance = &Guidance { columns: self.columns.clone(), keeps_latest: false };
        let mut roster = service::roster(
            compiled,
            &paths,
            service::Entries { guidance, files: folder_of(&self.texts).files() },
        )?;
        roster.entries.extend(self.sheets.iter().map(|sheet| {
            let rejected =
                |Error(errors)| Rejected { name: Some(sheet.name.clone()), span: None, errors };
            sheet.checked(rules).map_err(rejected)
        }));
        if self.keeps_latest {
            roster.keep_latest(rules);
        }
        roster.warn_of_namesakes();
        Ok(roster)
    }
}

/// The text of a file of entries, or of each sheet of a workbook.
pub(super) fn unpack(name: String, bytes: &[u8]) -> Result<Value, Error> {
    let sheets = texts_in(name, bytes, None)?.into_iter();
    Ok(sheets.map(|sheet| json!({ "name": sheet.source.name, "text": sheet.source.text, "is_hidden": sheet.is_hidden })).collect())
}

/// How each entry was read.
pub(super) fn read(entries: &Entries, compiled: &Compiled, lang: Lang) -> Result<Value, Error> {
    let rules = compiled.duel()?;
    let roster = entries.roster(compiled)?;
    let entrant = |character: &Character| json!({ "sheet": Sheet::of(character, rules), "place": character.span.as_ref().and_then(place) });
    let rejected =
        |entry: &Rejected| json!({ "name": entry.name, "problems": problems(&entry.errors, lang) });
    let passed = |passed: &PassedOver| json!({ "place": place(&passed.span), "why": reason(passed.why, lang).1, "text": quotation(passed) });
    Ok(json!({
        "entrants": roster.characters().map(entrant).collect::<Value>(),
        "rejected": roster.rejected().map(rejected).collect::<Value>(),
        "warnings": problems(&roster.warnings, lang),
        "passed_over": roster.passed_over.iter().take(MOST_PASSED_OVER).map(passed).collect::<Value>(),
        "passed_over_count": roster.passed_over.len(),
        "has_unused_cells": roster.passed_over.iter().any(|passed| matches!(passed.why, Why::Column | Why::Row)),
        "headings": roster.headings,
        "stats": rules.stats.iter().map(|stat| [&stat.about.name, stat.about.label(lang)]).collect::<Vec<_>>(),
    }))
}

/// Those that were accepted, as clean sheets or CSV.
pub(super) fn tidy(
    entries: &Entries,
    as_csv: bool,
    compiled: &Compiled,
    lang: Lang,
) -> Result<String, Error> {
    let roster = entries.roster(compiled)?;
    let layout = if as_csv { Layout::Csv } else { Layout::Sheets };
    written_as(layout, &Vec::from_iter(roster.characters()), compiled.duel()?, lang)
}

/// Entries with errors are left out and listed: the page has shown them before it asks.
pub(super) fn tournament(
    entries: &Entries,
    plan: Plan,
    compiled: &Arc<Compiled>,
    presenter: &Presenter,
    host: &Host,
) -> Result<Value, Error> {
    let Plan { stages, seeding, tie_breaks, seed, title, lists_matches, split } = plan;
    let roster = entries.roster(compiled)?;
    service::admit(&roster, true)?;
    let request = TournamentRequest {
        format: Format { stages, seeding, tie_breaks, seed },
        title: Some(title),
        lists_matches,
    };
    let mut report = service::tournament(compiled, roster, request, host)?;
    if presenter.formats.contains(&shown::Format::Html) {
        report.logs = service::pack_logs(&report, presenter.lang, host);
    }
    let files = presenter.files(&report);
    let mut posts = Vec::new();
    if let Some(most) = split {
        let mut keep = |post: &str| {
            posts.push(post.to_owned());
            Ok(())
        };
        // Keeping a post cannot fail.
        let _ = report.document(presenter.lang).each_post(Markup::Text, most, &mut keep);
    }
    (report.logs, report.lists_matches) = (None, false);
    let results = &report.results;
    let entrants: Vec<_> =
        results.entrants.iter().map(|entrant| Sheet::of(entrant, &results.rules)).collect();
    let page = report.page(presenter.lang);
    Ok(json!({ "shown": presenter.show_page(&page, files), "entrants": entrants, "posts": posts }))
}
