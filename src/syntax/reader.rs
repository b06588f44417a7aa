//! Walking pest's pairs, with their places in the original text.

use std::collections::VecDeque;

use pest::iterators::Pair;

use super::ast::{File, KeywordUse, Name, Path, Text};
use super::grammar::Rule;
use super::scan::too_deep;
use crate::diagnostic::{Diagnostic, problem};
use crate::lang::Lang;
use crate::limits;
use crate::source::{Folded, Span};
use crate::vocabulary::{CheckLine, Keyword, Kind, Query, Spelt, Variable, Verb};

pub(super) type Read<T> = Result<T, Diagnostic>;

/// The children of a pair, less the punctuation that carries no meaning.
pub(super) struct Parts<'t>(VecDeque<Pair<'t, Rule>>);

impl<'t> Parts<'t> {
    pub(super) fn new(pairs: impl Iterator<Item = Pair<'t, Rule>>) -> Parts<'t> {
        use Rule::*;
        let meaningful = |pair: &Pair<'t, Rule>| {
            !matches!(
                pair.as_rule(),
                separator
                    | open_brace
                    | close_brace
                    | open_bracket
                    | close_bracket
                    | close_paren
                    | equals
                    | comma
                    | colon
                    | use_word
                    | remove_word
                    | amend_word
                    | param_word
                    | fn_word
                    | on_word
                    | at_word
                    | turn_word
                    | nth_turn_word
                    | choice_word
                    | let_word
                    | if_word
                    | else_word
                    | repeat_word
                    | deal_word
                    | ignore_word
                    | using_word
                    | to_word
                    | perform_word
            )
        };
        Parts(pairs.filter(meaningful).collect())
    }

    pub(super) fn of(pair: Pair<'t, Rule>) -> Parts<'t> {
        Parts::new(pair.into_inner())
    }

    /// The next part, which the grammar guarantees.
    pub(super) fn next(&mut self) -> Read<Pair<'t, Rule>> {
        self.0.pop_front().ok_or_else(|| {
            problem!(Syntax, "a declaration is incomplete", "宣言が途中で終わっています")
        })
    }

    pub(super) fn take(&mut self, rule: Rule) -> Option<Pair<'t, Rule>> {
        self.0.front().filter(|pair| pair.as_rule() == rule)?;
        self.0.pop_front()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn rest<T>(self, read: impl FnMut(Pair<'t, Rule>) -> Read<T>) -> Read<Vec<T>> {
        self.0.into_iter().map(read).collect()
    }
}

pub(super) struct Reader<'f> {
    pub(super) folded: &'f Folded,
    pub(super) file: File,
    /// The first that the grammar let through, such as a number with too many digits.
    pub(super) error: Option<Diagnostic>,
    depth: usize,
}

impl<'f> Reader<'f> {
    pub(super) fn new(folded: &'f Folded) -> Reader<'f> {
        Reader { folded, file: File::default(), error: None, depth: 0 }
    }

    pub(super) fn note_keywords(&mut self, declaration: Pair<'_, Rule>) {
        for pair in declaration.into_inner().flatten() {
            let text = pair.as_str().trim_end();
            let is_a_word = pair.as_rule() != Rule::name && text.starts_with(char::is_alphabetic);
            if !is_a_word || pair.into_inner().next().is_some() {
                continue;
            }
            let words = Keyword::entries().chain(Kind::entries()).chain(CheckLine::entries());
            let mut words = words.chain(Verb::entries()).chain(Query::entries());
            let turn = Variable::Turn.is(text).then(|| Variable::Turn.entry());
            let spelling = if text.is_ascii() { Lang::En } else { Lang::Ja };
            if let Some(word) = words.find(|word| word.is_spelt(text)).or(turn) {
                self.file.keywords.push(KeywordUse {
                    span: self.folded.span_of(text),
                    word,
                    spelling,
                });
            }
        }
    }

    pub(super) fn alias(&self, parts: &mut Parts<'_>) -> Option<Name> {
        parts.take(Rule::open_paren)?;
        parts.take(Rule::name).map(|pair| self.name(&pair))
    }

    /// pest's spans take in the blanks around optional parts; these do not.
    pub(super) fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        self.folded.span_of(pair.as_str().trim_end().trim_start())
    }

    pub(super) fn name(&self, pair: &Pair<'_, Rule>) -> Name {
        Name::new(self.span(pair))
    }

    pub(super) fn text(&self, pair: &Pair<'_, Rule>) -> Text {
        Text { span: self.span(pair) }
    }

    pub(super) fn nested<T>(
        &mut self,
        span: &Span,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        if self.depth >= limits::NESTING {
            return Err(too_deep(span));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub(super) fn path(&self, parts: &mut Parts<'_>) -> Read<Path> {
        let first = self.name(&parts.next()?);
        Ok(match parts.take(Rule::dot) {
            Some(_) => Path { owner: Some(first), name: self.name(&parts.next()?) },
            None => Path { owner: None, name: first },
        })
    }
}
