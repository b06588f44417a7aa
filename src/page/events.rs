//! Entries, and the events that they play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::characters::Sheet;
use super::problem::{Place, Problem, place, problems};
use super::shown::{self, Bilingual, Files, Presenter};
use super::supervisor::Host;
use crate::analysis::{Bracket, Format, Pairing, Seeding, Stages, Standing, TieBreak};
use crate::character::Character;
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::entries::{
    ColumnChoice, Guidance, Layout, PassedOver, Rejected, Roster, Why, written_as,
};
use crate::host::{decoded, texts_in};
use crate::lang::Lang;
use crate::limits;
use crate::report::Report;
use crate::report::output::{Markup, Site};
use crate::report::roster::{quotation, reason};
use crate::service::{self, TournamentRequest};
use crate::source::Source;
use crate::source::workbook::Worksheet;

/// How much of what was passed over the page lists.
const MOST_PASSED_OVER: usize = 5_000;

/// A roster: characters, texts to read more from, and how to read them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Entries {
    sheets: Vec<Sheet>,
    texts: Vec<EntryText>,
    columns: Vec<ColumnChoice>,
    keeps_latest: bool,
}

/// A file, or a workbook's sheet, which is named `book.xlsx[sheet]` if there are several.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EntryText {
    name: String,
    text: String,
    /// The sheet's row for each line, where a cell of several lines makes them differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rows: Vec<usize>,
}

impl EntryText {
    fn workbook(&self) -> Option<&str> {
        Some(self.name.strip_suffix(']')?.rsplit_once('[')?.0)
    }

    fn worksheet(&self) -> Result<Worksheet, Error> {
        let text = decoded(self.name.clone(), self.text.as_bytes(), limits::ROSTER_BYTES, None)?;
        let source = Source::of_rows(self.name.clone(), &text.text, self.rows.clone());
        Ok(Worksheet { source, is_hidden: false, doubts: Vec::new() })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Plan {
    stages: Stages,
    seeding: Seeding,
    tie_breaks: Vec<TieBreak>,
    seed: u64,
    has_third_place: bool,
    keeps_apart: bool,
    hides_results: bool,
    title: String,
    lists_matches: bool,
    /// The length of a post, if the text is wanted as posts.
    split: Option<usize>,
    /// Where they are to be posted, in its place.
    site: Option<Site>,
}

/// The text of a file of entries, or of one sheet of a workbook.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Unpacked {
    file: EntryText,
    is_hidden: bool,
    /// What the text does not show.
    warnings: Vec<Problem>,
}

/// How each entry was read.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RosterRead {
    entrants: Vec<Accepted>,
    rejected: Vec<Refused>,
    warnings: Vec<Problem>,
    /// The first few thousand.
    passed_over: Vec<Unread>,
    passed_over_count: usize,
    has_unused_cells: bool,
    headings: Vec<String>,
    /// Each stat's name and label.
    stats: Vec<[String; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Accepted {
    sheet: Sheet,
    place: Option<Place>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Refused {
    name: Option<String>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Unread {
    place: Option<Place>,
    why: &'static str,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PlayedEvent {
    shown: Bilingual,
    /// In the language that was asked for.
    files: Files,
    entrants: Vec<Sheet>,
    /// Those who have all met each other: a league, or the two of a bracket's match.
    met: Vec<Vec<usize>>,
    /// Each pairing of the bracket: its one or two entrants, and the one who goes on.
    rounds: Vec<Vec<(Vec<usize>, usize)>>,
    standings: Vec<Placing>,
    posts: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Placing {
    entrant: usize,
    rank: usize,
    wins: u32,
    draws: u32,
    losses: u32,
}

impl Entries {
    fn roster(&self, compiled: &Compiled) -> Result<Roster, Error> {
        let rules = compiled.duel()?;
        let books =
            self.texts.chunk_by(|a, b| a.workbook().is_some() && a.workbook() == b.workbook());
        let books = books.map(|sheets| sheets.iter().map(EntryText::worksheet).collect());
        let guidance = &Guidance { columns: self.columns.clone(), keeps_latest: false };
        let mut roster = Roster::of_files(books.collect::<Result<_, _>>()?, guidance, rules)?;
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

pub(super) fn unpack(name: String, bytes: &[u8], lang: Lang) -> Result<Vec<Unpacked>, Error> {
    let sheets = texts_in(name, bytes, None)?.into_iter().map(|sheet| Unpacked {
        file: EntryText {
            name: sheet.source.name.clone(),
            text: sheet.source.text.clone(),
            rows: sheet.source.uneven_rows().to_vec(),
        },
        is_hidden: sheet.is_hidden,
        warnings: problems(
            &Vec::from_iter(sheet.doubts.iter().map(|doubt| doubt.in_sheet(&sheet.source))),
            lang,
        ),
    });
    Ok(sheets.collect())
}

pub(super) fn read(
    entries: &Entries,
    compiled: &Compiled,
    lang: Lang,
) -> Result<RosterRead, Error> {
    let rules = compiled.duel()?;
    let roster = entries.roster(compiled)?;
    let accepted = |character: &Character| Accepted {
        sheet: Sheet::of(character, rules),
        place: character.span.as_ref().and_then(place),
    };
    let refused = |entry: &Rejected| Refused {
        name: entry.name.clone(),
        problems: problems(&entry.errors, lang),
    };
    let unread = |passed: &PassedOver| Unread {
        place: place(&passed.span),
        why: reason(passed.why, lang),
        text: quotation(passed),
    };
    let is_a_cell = |passed: &PassedOver| matches!(passed.why, Why::Column | Why::Row);
    let stats = rules
        .stats
        .iter()
        .map(|stat| [&stat.about.name, stat.about.label(lang)].map(str::to_owned));
    Ok(RosterRead {
        entrants: roster.characters().map(accepted).collect(),
        rejected: roster.rejected().map(refused).collect(),
        warnings: problems(&roster.warnings, lang),
        passed_over: roster.passed_over.iter().take(MOST_PASSED_OVER).map(unread).collect(),
        passed_over_count: roster.passed_over.len(),
        has_unused_cells: roster.passed_over.iter().any(is_a_cell),
        headings: roster.headings.to_vec(),
        stats: stats.collect(),
    })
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
) -> Result<PlayedEvent, Error> {
    let Plan { stages, seeding, tie_breaks, seed, has_third_place, keeps_apart, .. } = plan;
    let Plan { title, lists_matches, split, site, .. } = plan;
    let roster = entries.roster(compiled)?;
    service::admit(&roster, true)?;
    let request = TournamentRequest {
        format: Format { stages, seeding, tie_breaks, seed, has_third_place, keeps_apart },
        title: Some(title),
        lists_matches,
    };
    let mut report = service::tournament(compiled, roster, request, host)?;
    if presenter.formats.contains(&shown::Format::Html) {
        report.replays = service::pack_replays(&report, presenter.lang, host);
    }
    let files = presenter.files(&report);
    let mut posts = Vec::new();
    if split.is_some() || site.is_some() {
        let mut keep = |post: &str| {
            posts.push(post.to_owned());
            Ok(())
        };
        // Keeping a post cannot fail.
        let _ = report.document(presenter.lang).each_post(Markup::Text, (site, split), &mut keep);
    }
    (report.replays, report.lists_matches, report.hides_results) =
        (None, false, plan.hides_results);
    let results = &report.results;
    let entrants: Vec<_> =
        results.entrants.iter().map(|entrant| Sheet::of(entrant, &results.rules)).collect();
    let pairs = results
        .bracket
        .iter()
        .flat_map(Bracket::matches)
        .map(|(_, played)| played.entrants.to_vec());
    let drawn = |pairing: &Pairing| match *pairing {
        Pairing::Played { played, advances, .. } => {
            (played.entrants.to_vec(), played.entrants[advances])
        }
        Pairing::Bye { entrant, .. } => (vec![entrant], entrant),
    };
    let rounds = results.bracket.iter().flat_map(|bracket| &bracket.rounds);
    let rounds = rounds.map(|round| round.iter().map(drawn).collect()).collect();
    let standings =
        results.standings.iter().map(|&Standing { entrant, rank, wins, draws, losses, .. }| {
            Placing { entrant, rank, wins, draws, losses }
        });
    let met = results.leagues.iter().map(|league| league.members.clone()).chain(pairs).collect();
    let shown = presenter
        .in_both(|presenter| presenter.show_page(&report.page(presenter.lang), Vec::new()));
    Ok(PlayedEvent { shown, files, entrants, met, rounds, standings: standings.collect(), posts })
}
