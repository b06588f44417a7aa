//! What may be typed at a place: only that which the checker would accept there.

mod quoted;

use std::path::Path;

use serde::Serialize;

use super::highlight::Highlight;
use super::hover::{about_word, noun};
use super::position::{Position, Range};
use super::snippets::{self, snippets};
use super::workspace::{View, Workspace};
use crate::character::{Build, even_spread};
use crate::compile::{Cursor, Definition, DefinitionId, Expected, Index, Meaning, Role};
use crate::host::Files;
use crate::ir::Game;
use crate::lang::Lang;
use crate::source::{Span, key, normalized};
use crate::vocabulary::{Word, in_japanese};

/// Typed in at the cursor, so that the checker meets a name there, and one that means nothing.
const PLACEHOLDER: &str = "__";

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum CompletionKind {
    Keyword,
    Field,
    Name,
    Function,
    File,
    /// Its text has `${1:placeholders}`.
    Snippet,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Completion {
    pub(crate) label: String,
    pub(crate) text: String,
    /// What the typed letters are to be matched against: the alias, if they are its start.
    pub(crate) filter: String,
    pub(crate) kind: CompletionKind,
    pub(crate) detail: String,
    pub(crate) documentation: String,
}

struct Completer<'a> {
    view: &'a View,
    index: &'a Index,
    /// The whole word that is being typed, and the key of its part before the cursor.
    word: Span,
    typed: String,
    lang: Lang,
    spelling: Lang,
    found: Vec<Completion>,
}

impl Workspace {
    /// The range that each completion replaces, and the completions.
    pub(crate) fn completions(
        &self,
        path: &Path,
        position: Position,
    ) -> Option<(Range, Vec<Completion>)> {
        let view = self.view(path)?;
        let offset = position.offset(view.source());
        let spelling = view.syntax().spelling().unwrap_or(self.lang);
        let mut text = view.source().text.clone();
        text.insert_str(offset, PLACEHOLDER);
        let analysis = view.project.under(&self.files.with_text(path, &text)).analysis;
        let file = analysis.loaded.file_at(&self.files.identity(path))?;
        let place = analysis.loaded.files[file].parsed.source.span(offset..offset);
        let mut index = analysis.index(Some(Cursor { place, spelling }));
        let (word, expected) = index.expected.take()?;
        let word = view.source().span(word.range().start..word.range().end - PLACEHOLDER.len());
        let (lang, typed, found) = (self.lang, String::new(), Vec::new());
        let mut completer = Completer {
            view: &view,
            index: &index,
            word: word.clone(),
            typed,
            lang,
            spelling,
            found,
        };
        completer.start(word.clone(), offset);
        match expected {
            Expected::Code(meanings) => completer.code(meanings),
            Expected::Declaration(meanings) => {
                completer.code(meanings);
                completer.snippets();
            }
            Expected::File => completer.files(self, path, &word, offset),
            Expected::Build => completer.build(&word, offset)?,
        }
        Some((Range::of(&completer.word), completer.found))
    }
}

impl Completer<'_> {
    fn start(&mut self, word: Span, offset: usize) {
        self.typed = key(word.part(0..offset - word.range().start).text());
        self.word = word;
    }

    fn offer(&mut self, label: &str, kind: CompletionKind, detail: &str) -> &mut Completion {
        let [label, text, filter] = [label; 3].map(str::to_owned);
        let (detail, documentation) = (detail.to_owned(), String::new());
        self.found.push_mut(Completion { label, text, filter, kind, detail, documentation })
    }

    /// Its other spelling finds it too, unless this one matches what is typed.
    fn filter(&self, label: &str, other: Option<&str>) -> String {
        let is_by_label = !self.typed.is_empty() && key(label).contains(&self.typed);
        other.filter(|_| !is_by_label).map_or(label.to_owned(), |other| format!("{other} {label}"))
    }

    /// The rules' own names come before the language's words.
    fn code(&mut self, meanings: Vec<Meaning>) {
        self.names(meanings.iter().filter_map(|meaning| match meaning {
            Meaning::Name(id) => Some(*id),
            _ => None,
        }));
        for meaning in meanings {
            if let Meaning::Word(word) = meaning {
                self.word(word);
            }
        }
    }

    fn word(&mut self, word: &'static Word) {
        let label = word.spelt_in(self.spelling);
        if self.found.iter().any(|earlier| earlier.label == label) {
            return;
        }
        let kind = match Highlight::of_word(word) {
            Highlight::Function => CompletionKind::Function,
            Highlight::Property => CompletionKind::Field,
            _ => CompletionKind::Keyword,
        };
        let about = about_word(word, self.lang, self.spelling);
        let is_in_other_script =
            !self.typed.is_empty() && self.typed.is_ascii() != label.is_ascii();
        let other = word.spelt_in(self.spelling.pick(Lang::Ja, Lang::En));
        let filter = self.filter(label, is_in_other_script.then_some(other));
        let item = self.offer(label, kind, &about[0]);
        (item.documentation, item.filter) = (about[1..].join("\n"), filter);
    }

    fn names(&mut self, ids: impl IntoIterator<Item = DefinitionId>) {
        let mut ids = Vec::from_iter(ids);
        ids.sort_unstable();
        ids.dedup();
        for Definition { role, name, alias, .. } in
            ids.into_iter().map(|id| &self.index.definitions[id])
        {
            let name = normalized(name.text());
            let alias = alias.as_ref().map(|alias| normalized(alias.text()));
            let kind = if *role == Role::Function {
                CompletionKind::Function
            } else {
                CompletionKind::Name
            };
            let detail =
                Vec::from_iter([noun(*role, self.lang)].into_iter().chain(alias.as_deref()));
            let filter = self.filter(&name, alias.as_deref());
            self.offer(&name, kind, &detail.join(" ")).filter = filter;
        }
    }

    fn snippets(&mut self) {
        let Some(Game::Duel(rules)) = &self.view.project.analysis.game else { return };
        let stats = even_spread(rules).map(|spread| Build::bare(spread).spell_stats(rules));
        let (index, spelling) = (self.index, self.spelling);
        let is_a_name = |word: &str| {
            index.definitions.iter().any(|found| {
                found.name.text() == word && !matches!(found.role, Role::Local | Role::Param)
            })
        };
        let spelt = |code: &str| spelling.pick(code.to_owned(), in_japanese(code, is_a_name));
        for (keyword, text) in snippets(index, stats.as_deref(), self.lang) {
            let keyword = spelt(keyword);
            self.offer(&keyword, CompletionKind::Snippet, &snippets::detail(&keyword, self.lang))
                .text = spelt(&text);
        }
    }
}
