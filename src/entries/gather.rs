//! A roster from builds, files and folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

use super::columns::{ColumnChoice, Headings};
use super::draft::{Draft, Rejected};
use super::ledger::Ledger;
use super::marker::Keys;
use super::roster::{Roster, name_of, span_of};
use super::{line, table, thread};
use crate::character::Character;
use crate::diagnostic::{Code, Diagnostic, Error, problem};
use crate::host::{Files, texts_in};
use crate::ir::DuelRules;
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::source::workbook::Worksheet;
use crate::source::{Source, Span, excerpt, fold, key};

/// What the host has said about how to read the entries.
#[derive(Default)]
pub(crate) struct Guidance {
    pub(crate) columns: Vec<ColumnChoice>,
    pub(crate) keeps_latest: bool,
}

struct Gatherer<'a> {
    rules: &'a DuelRules,
    keys: &'a Keys<'a>,
    headings: Headings<'a>,
    seen_headings: IndexSet<String>,
    keeps_latest: bool,
    /// Files that need not be read when they are met in a folder.
    visited: HashSet<PathBuf>,
    roster: Roster,
}

impl Roster {
    /// Each argument is a build, `FILE#NAME`, a file or a folder.
    pub(crate) fn gather(
        arguments: &[PathBuf],
        guidance: &Guidance,
        rules: &DuelRules,
        files: &dyn Files,
    ) -> Result<Roster, Error> {
        gathered(guidance, rules, |gatherer| {
            // A file that is named and is also in a folder counts once, whichever comes first.
            gatherer.visited.extend(arguments.iter().map(|path| files.identity(path)));
            arguments.iter().for_each(|argument| gatherer.add_argument(argument, files));
        })
    }

    /// Each file is its one text, or a workbook's sheets.
    #[cfg(any(test, feature = "page"))]
    pub(crate) fn of_files(
        files: Vec<Vec<Worksheet>>,
        guidance: &Guidance,
        rules: &DuelRules,
    ) -> Result<Roster, Error> {
        gathered(guidance, rules, |gatherer| {
            files.into_iter().for_each(|texts| gatherer.add_texts(texts, true))
        })
    }

    pub(crate) fn of_text(source: &Arc<Source>, rules: &DuelRules) -> Result<Roster, Error> {
        gathered(&Guidance::default(), rules, |gatherer| gatherer.add_text(source, true))
    }
}

fn gathered(
    guidance: &Guidance,
    rules: &DuelRules,
    add: impl FnOnce(&mut Gatherer<'_>),
) -> Result<Roster, Error> {
    let keys = &Keys::new(rules);
    let mut gatherer = Gatherer {
        rules,
        keys,
        headings: Headings::new(keys, rules, &guidance.columns)?,
        seen_headings: IndexSet::new(),
        keeps_latest: guidance.keeps_latest,
        visited: HashSet::new(),
        roster: Roster::default(),
    };
    add(&mut gatherer);
    let mut roster =
        Roster { headings: gatherer.seen_headings.into_iter().collect(), ..gatherer.roster };
    let unmet = gatherer.headings.unmet_choices(&roster.headings);
    if !unmet.is_empty() {
        return Err(Error([unmet, roster.errors()].concat()));
    }
    if guidance.keeps_latest {
        roster.keep_latest(rules);
    }
    Ok(roster)
}

impl<'a> Gatherer<'a> {
    fn reject(&mut self, error: Diagnostic) {
        self.roster.entries.push(Err(Rejected {
            name: None,
            span: error.0.span.clone(),
            errors: vec![error],
        }));
    }

    fn add_argument(&mut self, path: &Path, files: &dyn Files) {
        let text = path.to_string_lossy();
        if let Some(draft) = line::draft(&Source::new("argument", &text).whole(), self.rules)
            .filter(|draft| draft.has_all_stats() || !files.exists(path))
        {
            return self.add_drafts(vec![draft], Ledger::new(self.rules));
        }
        let mut splits = text
            .rmatch_indices(['#', '＃'])
            .map(|(at, mark)| (Path::new(&text[..at]), &text[at + mark.len()..]));
        match splits.find(|(file, _)| files.exists(file)) {
            _ if files.exists(path) => self.add_path(path, files, true),
            Some((file, name)) => {
                let others = (std::mem::take(&mut self.roster), std::mem::take(&mut self.visited));
                self.add_path(file, files, true);
                self.visited = others.1;
                let all = std::mem::replace(&mut self.roster, others.0);
                self.add_named(all, name.trim(), file);
            }
            None => self.reject(
                Diagnostic::io(path, &std::io::ErrorKind::NotFound.into())
                    .help(line::form(self.rules)),
            ),
        }
    }

    /// `NAME#2` is the second of that name, unless someone is called just that.
    fn add_named(&mut self, mut all: Roster, wanted: &str, file: &Path) {
        let names: Vec<String> =
            all.entries.iter().filter_map(name_of).map(str::to_owned).collect();
        let is_taken = names.iter().any(|name| key(name) == key(wanted));
        let numbered = wanted.rsplit_once(['#', '＃']).filter(|_| !is_taken);
        let (name, number) = numbered
            .map(|(name, number)| (name, fold(number).parse::<usize>().ok()))
            .filter(|(_, number)| number.is_some())
            .unwrap_or((wanted, None));
        all.entries.retain(|entry| {
            name_of(entry).map_or(names.is_empty(), |other| key(other) == key(name))
        });
        if let Some(number) = number {
            all.entries = all
                .entries
                .into_iter()
                .zip(1..)
                .filter(|(_, place)| *place == number)
                .map(|(entry, _)| entry)
                .collect();
        } else if self.keeps_latest {
            all.keep_latest(self.rules);
        }
        if all.entries.is_empty() {
            let wanted = excerpt(wanted);
            let file = file.display();
            let error = problem!(
                NoCharacter,
                "`{file}` has no character called `{wanted}`",
                "「{file}」に「{wanted}」というキャラクターはいません"
            );
            return self
                .reject(error.offer(&wanted, &Vec::from_iter(IndexSet::<_>::from_iter(names))));
        }
        let concerns_them = |span: &Span| {
            let is_inside =
                |own: &Span| own.same_file(span) && own.range().contains(&span.range().start);
            span.first_line().contains(name)
                || all.entries.iter().take(100).filter_map(span_of).any(is_inside)
        };
        all.warnings.retain(|warning| warning.0.span.as_ref().is_some_and(concerns_them));
        self.roster.warnings.append(&mut all.warnings);
        self.roster.replaced.append(&mut all.replaced);
        self.roster.entries.append(&mut all.entries);
    }

    /// A file that was only found in a folder may well be something else, and is not an error.
    fn add_path(&mut self, path: &Path, files: &dyn Files, was_named: bool) {
        if !self.visited.insert(files.identity(path)) && !was_named {
            return;
        }
        match files.list(path) {
            Some(Ok(paths)) => {
                for path in paths.iter().filter(|path| !is_clutter(path)) {
                    self.add_path(path, files, false);
                }
            }
            Some(Err(error)) => self.reject(Diagnostic::io(path, &error)),
            None => {
                let bytes = files
                    .read(path, limits::ROSTER_BYTES + 1)
                    .map_err(|error| Diagnostic::io(path, &error));
                match bytes.and_then(|bytes| {
                    texts_in(path.display().to_string(), &bytes, files.encoding())
                }) {
                    Ok(texts) => self.add_texts(texts, was_named),
                    Err(error) => self.reject(error),
                }
            }
        }
    }

    /// Of a workbook's several sheets, some may be instructions or sums.
    fn add_texts(&mut self, texts: Vec<Worksheet>, was_named: bool) {
        let before = self.roster.entries.len();
        let is_a_table = |sheet: &Worksheet| {
            let table = table::read(&sheet.source.whole(), &self.headings, self.rules);
            !sheet.is_hidden
                && table.is_some_and(|table| table.drafts.iter().any(Draft::has_numbers))
        };
        let tables = Vec::from_iter(texts.iter().map(|sheet| texts.len() > 1 && is_a_table(sheet)));
        for (Worksheet { source, is_hidden, doubts }, is_a_table) in texts.iter().zip(&tables) {
            match is_hidden {
                false if !is_a_table && tables.contains(&true) => {
                    self.roster.warnings.push(problem!(
                        UnreadLine,
                        &source.span(0..0),
                        "this sheet has no table of entrants, so it was not read",
                        "参加者の表がないシートなので、読んでいません"
                    ))
                }
                true => self.roster.warnings.push(problem!(
                    UnreadLine,
                    &source.span(0..0),
                    "this sheet is hidden, so it was not read",
                    "非表示のシートなので、読んでいません"
                )),
                false => {
                    self.roster.warnings.extend(doubts.iter().map(|doubt| doubt.in_sheet(source)));
                    self.add_text(source, was_named && texts.len() == 1);
                }
            }
        }
        if let Some(first) =
            texts.first().filter(|_| was_named && self.roster.entries.len() == before)
        {
            self.reject(self.no_character(&first.source, Code::NoCharacter));
        }
    }

    fn add_text(&mut self, source: &Arc<Source>, was_named: bool) {
        let limit = limits::ROSTER_LINES;
        let text = source.whole();
        if let Some(line) = text.lines().filter(|line| !line.text().is_empty()).nth(limit) {
            let error = problem!(
                Limit,
                &line,
                "a roster file may have at most {limit} lines",
                "参加者のファイルは{limit}行までです"
            );
            return self.reject(error);
        }
        let (drafts, ledger) = self.read(&text);
        match (drafts.is_empty(), was_named) {
            (true, true) => self.reject(self.no_character(source, Code::NoCharacter)),
            (true, false) => self.roster.warnings.push(self.no_character(source, Code::UnreadLine)),
            (false, _) => {}
        }
        self.add_drafts(drafts, ledger);
    }

    /// As a table, unless what looked like its header was only a line of a thread.
    fn read(&mut self, text: &Span) -> (Vec<Draft>, Ledger<'a>) {
        let Some(table) = table::read(text, &self.headings, self.rules) else {
            return thread::read(text, self.keys, self.rules);
        };
        if !table.drafts.iter().any(Draft::has_numbers) {
            let (drafts, ledger) = thread::read(text, self.keys, self.rules);
            if drafts.iter().any(Draft::has_numbers) {
                return (drafts, ledger);
            }
        }
        self.seen_headings.extend(table.headings.iter().map(|heading| heading.text().to_owned()));
        (table.drafts, table.ledger)
    }

    fn add_drafts(&mut self, drafts: Vec<Draft>, mut ledger: Ledger<'_>) {
        let examples = ledger.lines_under_an_example();
        for draft in drafts {
            let mut doubts = doubts_about(&draft, &examples);
            let mut mismatches = Vec::new();
            let entry = draft.finish(self.rules, &mut mismatches);
            if let Ok(character) = &entry {
                let build = character.build.spell(self.rules);
                let how = phrase!("it was read as {build}", "{build} として読みました");
                doubts = doubts.into_iter().map(|doubt| doubt.help(how.clone())).collect();
            }
            doubts.into_iter().chain(mismatches).for_each(|warning| ledger.warn(warning));
            self.roster.entries.push(entry);
        }
        ledger
            .warnings
            .sort_by_key(|warning| warning.0.span.as_ref().map(|span| span.range().start));
        ledger.passed_over.sort_by_key(|passed| passed.span.range().start);
        self.roster.warnings.append(&mut ledger.warnings);
        self.roster.passed_over.append(&mut ledger.passed_over);
    }

    fn no_character(&self, source: &Arc<Source>, code: Code) -> Diagnostic {
        let message =
            phrase!("there is no character in this file", "このファイルにはキャラクターがいません");
        let Phrase { en, ja } = Phrase::from_fn(|lang| {
            lang.list(self.rules.stats.iter().map(|stat| format!("{}：", stat.about.name)))
        });
        Diagnostic::at(code, &source.span(0..0), message).help(phrase!(
            "a sheet has the lines 名前：, {en} and 術：, and a table has them as headings",
            "シートには 名前：、{ja}、術： の行を、表には同じ見出しを書きます"
        ))
    }
}

/// All in an entry that is not accounted for.
fn doubts_about(draft: &Draft, examples: &HashSet<usize>) -> Vec<Diagnostic> {
    let remarks = draft.items.remarks.iter().map(|remark| {
        problem!(
            UnreadLine,
            remark,
            "this remark changes neither the list nor its order",
            "この注記は、術のリストにも並び順にも反映していません"
        )
    });
    let marks = draft.items.odd_one_out().map(|item| {
        problem!(
            UnreadLine,
            item,
            "this is marked or numbered unlike a plain item, and that was passed over",
            "この術には、ほかと違う印や番号が付いていますが、反映していません"
        )
    });
    let example = examples.contains(&draft.span.line()).then(|| {
        problem!(
            UnreadLine,
            &draft.span,
            "this may be only an example, but it was entered",
            "記入例かもしれませんが、エントリーとして読みました"
        )
    });
    remarks.chain(marks).chain(example).collect()
}

/// What operating systems and editors leave in folders, and rules kept beside the sheets.
fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with(['.', '~'])
        || name.ends_with('~')
        || name.ends_with(".rules")
        || ["thumbs.db", "desktop.ini", "__macosx"].contains(&name.as_str())
}

/// The one character that an argument names, and any warnings about how it was read.
pub(crate) fn find(
    argument: &Path,
    mut roster: Roster,
) -> Result<(Character, Vec<Diagnostic>), Error> {
    let file = argument.display();
    let count = roster.entries.len();
    if count > 1
        && let Some(last) = roster.characters().last()
    {
        let names: IndexSet<&str> = roster.entries.iter().filter_map(name_of).collect();
        let first = names.first().copied().unwrap_or_default();
        let namesakes = roster
            .entries
            .iter()
            .filter_map(name_of)
            .filter(|name| key(name) == key(first))
            .count();
        let is_named_already = key(&file.to_string()).ends_with(&format!("#{}", key(first)));
        let named = if is_named_already { file.to_string() } else { format!("{file}#{first}") };
        let help = match namesakes {
            1 => phrase!(
                "pick one by name, as in `{named}`",
                "「{named}」のように、名前で一人を選んでください"
            ),
            _ => phrase!(
                "pick one of those who share a name by number, as in `{named}#2`, or the last with `--latest`",
                "同じ名前の中からは「{named}#2」のように番号で選ぶか、--latest で最後の一人を選んでください"
            ),
        };
        let error = problem!(
            Ambiguous,
            "`{file}` holds {count} characters",
            "「{file}」にはキャラクターが{count}人います"
        );
        let choices = Vec::from_iter(names.iter().filter(|_| !is_named_already));
        let error = error.or_at(last.span.as_ref()).help(help).offer("", &choices);
        return Err(Error([vec![error], roster.errors()].concat()));
    }
    let warnings = std::mem::take(&mut roster.warnings);
    let nobody = || {
        problem!(
            NoCharacter,
            "there is no character in `{file}`",
            "「{file}」にはキャラクターがいません"
        )
    };
    Ok((roster.whole()?.pop().ok_or_else(nobody)?, warnings))
}
