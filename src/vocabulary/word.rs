//! One row of the vocabulary.

use crate::lang::Lang;

/// English, then Japanese.
type Wording = [&'static str; 2];

const FIRST_RELEASE: &str = "0.1";

/// A set of places, a bit for each. place.rs names them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Places(pub(super) u32);

pub(crate) struct Word {
    /// In English, as JSON has it.
    pub(crate) spelling: &'static str,
    pub(crate) japanese: &'static str,
    pub(crate) since: &'static str,
    /// Where it may be read or done. Empty for a word that is not code, such as a field's name.
    pub(crate) places: Places,
    meaning: Wording,
    label: Option<Wording>,
    log: Option<Wording>,
    prose: Option<Wording>,
    alternative: Option<Wording>,
}

pub(super) const fn word(
    [spelling, japanese]: Wording,
    since: &'static str,
    meaning: Wording,
) -> Word {
    let places = Places(0);
    Word {
        spelling,
        japanese,
        since,
        places,
        meaning,
        label: None,
        log: None,
        prose: None,
        alternative: None,
    }
}

fn in_language([en, ja]: Wording, lang: Lang) -> &'static str {
    lang.pick(en, ja)
}

impl Word {
    pub(super) const fn at(self, places: Places) -> Word {
        Word { places, ..self }
    }

    /// Its short name in a table or a line of working.
    pub(super) const fn labelled(self, label: Wording) -> Word {
        Word { label: Some(label), ..self }
    }

    /// What a log says when it happens.
    pub(super) const fn logged(self, log: Wording) -> Word {
        Word { log: Some(log), ..self }
    }

    /// How the rulebook puts it.
    pub(super) const fn worded(self, prose: Wording) -> Word {
        Word { prose: Some(prose), ..self }
    }

    /// What to write in its stead where it may not stand.
    pub(super) const fn elsewhere(self, alternative: Wording) -> Word {
        Word { alternative: Some(alternative), ..self }
    }

    /// Several words share a spelling, such as the field `cost` and the reading.
    pub(crate) fn is_among(&self, mut words: impl Iterator<Item = &'static Word>) -> bool {
        words.any(|word| word.spelling == self.spelling && word.meaning == self.meaning)
    }

    pub(crate) fn spelt_in(&self, lang: Lang) -> &'static str {
        lang.pick(self.spelling, self.japanese)
    }

    /// In either language.
    pub(crate) fn is_spelt(&self, key: &str) -> bool {
        key == self.spelling || key.eq_ignore_ascii_case(self.japanese)
    }

    /// Whether a file's own name takes this spelling from it. Only the first release's are reserved,
    /// so that a file written before any other keeps its meaning.
    pub(crate) fn yields(&self, key: &str) -> bool {
        !self.is_original() || key != self.spelling
    }

    pub(crate) fn is_original(&self) -> bool {
        self.since == FIRST_RELEASE
    }

    pub(crate) fn meaning(&self, lang: Lang) -> &'static str {
        in_language(self.meaning, lang)
    }

    pub(crate) fn label(&self, lang: Lang) -> &'static str {
        self.label.map_or(self.spelling, |label| in_language(label, lang))
    }

    pub(crate) fn log(&self, lang: Lang) -> &'static str {
        self.log.map_or(self.prose(lang), |log| in_language(log, lang))
    }

    pub(crate) fn prose(&self, lang: Lang) -> &'static str {
        self.prose.map_or(self.label(lang), |prose| in_language(prose, lang))
    }

    pub(crate) fn alternative(&self, lang: Lang) -> Option<&'static str> {
        self.alternative.map(|alternative| in_language(alternative, lang))
    }
}

/// An enum whose variants are words.
pub(crate) trait Spelt: Copy + 'static {
    const EVERY: &[Self];

    fn entry(self) -> &'static Word;

    fn word(self) -> &'static str {
        self.entry().spelling
    }

    fn named(key: &str) -> Option<Self> {
        Self::EVERY.iter().copied().find(|known| known.is(key))
    }

    fn is(self, key: &str) -> bool {
        self.entry().is_spelt(key)
    }

    fn entries() -> impl Iterator<Item = &'static Word> {
        Self::EVERY.iter().map(|known| known.entry())
    }
}
