//! What the checker writes down for an editor: the meaning of each word that it resolves, and all
//! that it would accept in place of the word at the cursor.

use super::context::Context;
use super::symbols::Symbol;
use crate::lang::Lang;
use crate::source::{Span, key};
use crate::syntax::ast::Name;
use crate::vocabulary::{Kind, Spelt, Word, every_word};

#[derive(Clone)]
pub(super) enum Referent {
    Word(&'static Word),
    /// By the name in its declaration.
    Declared(Span),
}

pub(super) struct Notes {
    /// Of two for one place, the later holds.
    pub(super) found: Vec<(Span, Referent)>,
    /// For the words that an error kept the checker from.
    pub(super) guessed: Vec<(Span, Referent)>,
    /// Each `let` and argument.
    pub(super) locals: Vec<Span>,
    pub(super) cursor: Option<Span>,
    /// That of the file with the cursor.
    pub(super) spelling: Lang,
    /// The word at the cursor, and what may stand there.
    pub(super) typed: Option<Span>,
    pub(super) offers: Vec<Referent>,
}

impl Notes {
    pub(super) fn has_cursor_in(&self, span: &Span) -> bool {
        let cursor = self.cursor.as_ref().filter(|cursor| cursor.same_file(span));
        cursor.is_some_and(|cursor| span.range().contains(&cursor.range().start))
    }
}

impl<'c> Context<'c> {
    pub(super) fn note_word(&mut self, name: &Name, word: impl Into<&'static Word>) {
        if let Some(notes) = &mut self.notes {
            notes.found.push((name.span.clone(), Referent::Word(word.into())));
        }
    }

    pub(super) fn note_declared(&mut self, name: &Name, declaration: &Span) {
        if let Some(notes) = &mut self.notes {
            notes.found.push((name.span.clone(), Referent::Declared(declaration.clone())));
        }
    }

    pub(super) fn word_named<T: Spelt>(&mut self, name: &Name) -> Option<T> {
        T::named(&name.key).inspect(|word| self.note_word(name, word.entry()))
    }

    /// Code that is no longer in force goes on meaning by a name what has been removed.
    pub(super) fn global(&mut self, name: &Name) -> Option<&'c Symbol> {
        let symbols = self.symbols;
        if self.notes.is_some() {
            let removed = symbols.removed.get(&name.key).map(|removed| &removed.name);
            let declaration = symbols.global.declaration_of(&name.key).or(removed);
            declaration.into_iter().for_each(|declaration| self.note_declared(name, declaration));
        }
        symbols.global.get(&name.key)
    }

    pub(super) fn own_or_global(&mut self, name: &Name) -> Option<&'c Symbol> {
        match self.params.and_then(|own| own.get(&name.key).zip(own.declaration_of(&name.key))) {
            Some((symbol, declaration)) => {
                self.note_declared(name, declaration);
                Some(symbol)
            }
            None => self.global(name),
        }
    }

    pub(super) fn is_at_cursor(&self, name: &Name) -> bool {
        self.notes.as_ref().is_some_and(|notes| notes.has_cursor_in(&name.span))
    }

    /// That of the file with the cursor.
    pub(super) fn is_japanese(&self) -> bool {
        self.notes.as_ref().is_some_and(|notes| notes.spelling == Lang::Ja)
    }

    pub(super) fn offer(&mut self, name: &Name, offers: impl IntoIterator<Item = Referent>) {
        if let Some(notes) = self.notes.as_mut().filter(|notes| notes.has_cursor_in(&name.span)) {
            notes.typed = Some(name.span.clone());
            notes.offers.extend(offers);
        }
    }

    pub(super) fn offer_words(
        &mut self,
        name: &Name,
        words: impl IntoIterator<Item = &'static Word>,
    ) {
        self.offer(name, words.into_iter().map(Referent::Word));
    }

    /// Those of the words that may stand in this place.
    pub(super) fn offer_here(
        &mut self,
        name: &Name,
        words: impl IntoIterator<Item = &'static Word>,
    ) {
        let place = self.place;
        self.offer_words(name, words.into_iter().filter(|word| place.is_in(word.places)));
    }

    /// The same, for a word that is being typed just after something whole.
    pub(super) fn offer_after(
        &mut self,
        whole: &Span,
        words: impl IntoIterator<Item = &'static Word>,
    ) {
        if self.notes.as_ref().is_none_or(|notes| notes.cursor.is_none()) {
            return;
        }
        let rest = whole.source.span(whole.range().end..whole.source.text.len());
        let word = rest.text().trim_start_matches([' ', '\t', '　']);
        let start = rest.text().len() - word.len();
        let length = word.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(word.len());
        if start > 0 {
            self.offer_words(&Name::new(rest.part(start..start + length)), words);
        }
    }

    /// Tries every name and word in place of `name`, and offers those that cause no error.
    pub(super) fn offer_accepted(
        &mut self,
        name: &Name,
        accepts: impl Fn(&mut Self, &Name) -> bool,
    ) {
        let Some(notes) = self.notes.as_mut().filter(|notes| notes.has_cursor_in(&name.span))
        else {
            return;
        };
        let (cursor, spelling) = (notes.cursor.take(), notes.spelling);
        let tables = self.params.into_iter().chain([&self.symbols.global]);
        let mut keys: Vec<String> = tables.flat_map(|table| table.names()).collect();
        keys.extend(self.locals.slots.iter().map(|(local, _)| local.key.clone()));
        keys.extend(every_word().map(|word| key(word.spelt_in(spelling))));
        let mut accepted = Vec::new();
        for key in keys {
            let failures = self.failures;
            if accepts(self, &Name { key, span: name.span.clone() }) && self.failures == failures {
                let mut found = self.notes.iter().flat_map(|notes| &notes.found);
                let last = found.rfind(|(span, _)| span.range() == name.span.range());
                accepted.extend(last.map(|(_, referent)| referent.clone()));
            }
        }
        self.notes.iter_mut().for_each(|notes| notes.cursor = cursor.clone());
        self.offer(name, accepted);
    }

    pub(super) fn offer_declared(&mut self, name: &Name, kinds: &[Kind]) {
        self.offer_accepted(name, |context, name| {
            context.global(name).is_some_and(|symbol| symbol.is_any_of(kinds))
        });
    }
}
