//! Characters from files and folders.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build::Character;
use super::draft::Rejected;
use super::marker::Keys;
use super::{line, sheet, table};
use crate::diagnostic::{Code, Diagnostic, Error, problem};
use crate::host::Files;
use crate::ir::DuelRules;
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::source::{Source, excerpt, key};

#[derive(Default)]
pub(crate) struct Roster {
    pub(crate) characters: Vec<Character>,
    pub(crate) rejected: Vec<Rejected>,
    pub(crate) warnings: Vec<Diagnostic>,
    visited: HashSet<PathBuf>,
}

impl Roster {
    /// Each argument is a build, `FILE#NAME`, a file or a folder.
    pub(crate) fn gather(arguments: &[PathBuf], rules: &DuelRules, files: &dyn Files) -> Roster {
        let mut roster = Roster::default();
        for argument in arguments {
            roster.add_argument(argument, rules, files);
        }
        roster
    }

    pub(crate) fn of(characters: Vec<Character>) -> Roster {
        Roster { characters, ..Roster::default() }
    }

    pub(crate) fn of_text(source: &Arc<Source>, rules: &DuelRules) -> Roster {
        let mut roster = Roster::default();
        roster.add_text(source, rules, true);
        roster
    }

    /// Refuses a roster with any bad entry.
    pub(crate) fn whole(self) -> Result<Roster, Error> {
        if self.rejected.is_empty() { Ok(self) } else { Err(Error(self.errors())) }
    }

    pub(crate) fn errors(&self) -> Vec<Diagnostic> {
        self.rejected.iter().flat_map(|rejected| rejected.errors.iter().cloned()).collect()
    }

    fn reject(&mut self, error: Diagnostic) {
        self.rejected.push(Rejected {
            name: None,
            span: error.0.span.clone(),
            errors: vec![error],
        });
    }

    fn admit(&mut self, entry: Result<Character, Rejected>) {
        match entry {
            Ok(character) => self.characters.push(character),
            Err(rejected) => self.rejected.push(rejected),
        }
    }

    fn add_argument(&mut self, path: &Path, rules: &DuelRules, files: &dyn Files) {
        let text = path.to_string_lossy();
        if let Some(draft) = line::draft(&Source::new("argument", &text).whole(), rules)
            .filter(|draft| draft.has_all_stats() || !files.exists(path))
        {
            return self.admit(draft.finish(rules));
        }
        let mut splits = text
            .rmatch_indices(['#', '＃'])
            .map(|(at, mark)| (Path::new(&text[..at]), &text[at + mark.len()..]));
        match splits.find(|(file, _)| files.exists(file)) {
            _ if files.exists(path) => self.add_path(path, rules, files, true),
            Some((file, name)) => {
                let mut all = Roster::default();
                all.add_path(file, rules, files, true);
                self.add_named(all, name, file);
            }
            None => self.reject(
                Diagnostic::io(path, &std::io::ErrorKind::NotFound.into()).help(line::form(rules)),
            ),
        }
    }

    fn add_named(&mut self, all: Roster, name: &str, file: &Path) {
        let names = all.names();
        let wanted = |other: &str| key(other) == key(name.trim());
        let before = self.characters.len() + self.rejected.len();
        self.characters
            .extend(all.characters.into_iter().filter(|character| wanted(&character.name)));
        self.rejected.extend(
            all.rejected
                .into_iter()
                .filter(|rejected| rejected.name.as_deref().map_or(names.is_empty(), wanted)),
        );
        if self.characters.len() + self.rejected.len() == before {
            let name = excerpt(name);
            let file = file.display();
            self.reject(
                problem!(
                    NoCharacter,
                    "`{file}` has no character called `{name}`",
                    "「{file}」に「{name}」というキャラクターはいません"
                )
                .offer(&name, &names),
            );
        }
    }

    fn names(&self) -> Vec<String> {
        let rejected = self.rejected.iter().filter_map(|rejected| rejected.name.clone());
        self.characters.iter().map(|character| character.name.clone()).chain(rejected).collect()
    }

    /// A file that was only found in a folder may well be something else, and is not an error.
    fn add_path(&mut self, path: &Path, rules: &DuelRules, files: &dyn Files, was_named: bool) {
        if !self.visited.insert(files.identity(path)) && !was_named {
            return;
        }
        match files.list(path) {
            Some(Ok(paths)) => {
                for path in paths.iter().filter(|path| !is_clutter(path)) {
                    self.add_path(path, rules, files, false);
                }
            }
            Some(Err(error)) => self.reject(Diagnostic::io(path, &error)),
            None => match files.source(path, limits::ROSTER_BYTES) {
                Ok(source) => self.add_text(&source, rules, was_named),
                Err(error) => self.reject(error),
            },
        }
    }

    fn add_text(&mut self, source: &Arc<Source>, rules: &DuelRules, was_named: bool) {
        let limit = limits::ROSTER_LINES;
        if let Some(line) = source.whole().lines().filter(|line| !line.text().is_empty()).nth(limit)
        {
            let message = phrase!(
                "a roster file may have at most {limit} lines",
                "参加者のファイルは{limit}行までです"
            );
            return self.reject(Diagnostic::at(Code::Limit, &line, message));
        }
        let text = source.whole();
        let keys = Keys::new(rules);
        let drafts = table::read(&text, &keys, rules, &mut self.warnings);
        let drafts = drafts.unwrap_or_else(|| sheet::read(&text, &keys, rules, &mut self.warnings));
        if drafts.is_empty() {
            let start = source.span(0..0);
            let message = phrase!(
                "there is no character in this file",
                "このファイルにはキャラクターがいません"
            );
            let Phrase { en, ja } = Phrase::from_fn(|lang| {
                lang.list(rules.stats.iter().map(|stat| format!("{}：", stat.about.name)))
            });
            let help = phrase!(
                "a sheet has the lines 名前：, {en} and 術：",
                "シートには 名前：、{ja}、術： の行を書きます"
            );
            match was_named {
                true => self.reject(Diagnostic::at(Code::NoCharacter, &start, message).help(help)),
                false => self.warnings.push(Diagnostic::at(Code::UnreadLine, &start, message)),
            }
        }
        drafts.into_iter().for_each(|draft| self.admit(draft.finish(rules)));
    }

    /// Warns of entrants who share a name. They stay distinct.
    pub(crate) fn warn_of_namesakes(&mut self) {
        let mut first = HashMap::new();
        for character in &self.characters {
            let earlier: &Character = first.entry(key(&character.name)).or_insert(character);
            if !std::ptr::eq(earlier, character) {
                let name = excerpt(&character.name);
                let warning = problem!(
                    SameName,
                    "there is more than one entrant called `{name}`; each is counted separately",
                    "「{name}」という名前の参加者が複数います。それぞれ別人として扱います"
                )
                .or_at(character.span.as_ref());
                self.warnings.push(match &earlier.span {
                    Some(span) => {
                        warning.note(span, phrase!("the first is here", "一人目はここです"))
                    }
                    None => warning,
                });
            }
        }
    }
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
    rules: &DuelRules,
    files: &dyn Files,
) -> Result<(Character, Vec<Diagnostic>), Error> {
    let mut roster = Roster::gather(&[argument.to_owned()], rules, files);
    let count = roster.characters.len() + roster.rejected.len();
    let file = argument.display();
    if count > 1 && !roster.characters.is_empty() {
        let names = roster.names();
        let second = roster.characters.last().and_then(|character| character.span.as_ref());
        let error = problem!(
            Ambiguous,
            "`{file}` holds {count} characters",
            "「{file}」にはキャラクターが{count}人います"
        )
        .or_at(second);
        let first = &names[0];
        let help = phrase!(
            "pick one by a name that only it has, as in `{file}#{first}`",
            "「{file}#{first}」のように、ほかと重ならない名前で一人を選んでください"
        );
        let mut errors = roster.errors();
        errors.insert(0, error.help(help).offer("", &names));
        return Err(Error(errors));
    }
    match roster.characters.pop() {
        Some(character) => Ok((character, roster.warnings)),
        None if count == 0 => Err(problem!(
            NoCharacter,
            "there is no character in `{file}`",
            "「{file}」にはキャラクターがいません"
        )
        .into()),
        None => Err(Error(roster.errors())),
    }
}
