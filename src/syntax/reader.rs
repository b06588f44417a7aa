//! Walking pest's pairs, with their places in the original text.

use std::collections::VecDeque;

use pest::iterators::Pair;

use super::ast::{Name, Path, Text};
use super::grammar::Rule;
use super::scan::too_deep;
use crate::diagnostic::{Diagnostic, problem};
use crate::limits;
use crate::source::{Folded, Span};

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
                    | let_word
                    | if_word
                    | else_word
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
    /// Where the text given to pest starts in the folded text.
    pub(super) offset: usize,
    pub(super) depth: usize,
}

impl Reader<'_> {
    /// pest's spans take in the blanks around optional parts; these do not.
    pub(super) fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        let end = self.offset + pair.as_span().start() + pair.as_str().trim_end().len();
        self.folded.span(end - pair.as_str().trim().len()..end)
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
